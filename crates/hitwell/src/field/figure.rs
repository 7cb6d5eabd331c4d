//! The thing that moves, as convex parts around the origin.

use super::Sight;
use crate::geometry::{Bounds, Convex, Hull, Placed, V, min};
use crate::store::{Owner, Wanted};
use smallvec::SmallVec;

/// A convex piece. An upright rounded box, as most are, needs no points; the rest keep theirs in a shared list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// The bounds, without the radius.
    pub core: Bounds,
    pub radius: f64,
    points: [u32; 2],
}

impl Form {
    #[inline]
    pub fn upright(core: Bounds, radius: f64) -> Form {
        Form { core, radius, points: [0, 0] }
    }

    /// The form of an upright circle, rectangle or capsule.
    #[inline]
    pub fn of_rounded_box(placed: &Placed<'_>) -> Option<Form> {
        let (half, radius) = placed.rounded_box()?;
        Some(Form::upright(Bounds::around(placed.at, half - V::splat(radius)), radius))
    }

    #[inline(never)]
    pub fn new<const N: usize>(convex: &Convex, points: &mut SmallVec<[V; N]>) -> Form {
        if let Some(core) = convex.upright_core() {
            return Form::upright(core, convex.radius);
        }
        let start = points.len() as u32;
        points.extend_from_slice(&convex.points);
        let core = Bounds::of_list(&convex.points);
        Form { core, radius: convex.radius, points: [start, points.len() as u32] }
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        self.points[1] == 0
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.core.padded(self.radius)
    }

    /// The bounds of this core grown by the mirrored core of `body`.
    #[inline]
    pub fn grown_by(&self, body: &Form) -> Bounds {
        Bounds { min: self.core.min - body.core.max, max: self.core.max - body.core.min }
    }

    /// Where another form, at this position, meets the side of this one that has this normal. Both are upright.
    #[inline]
    pub fn point_met(&self, other: &Form, at: V, normal: V) -> V {
        let middle = self.core.clip(other.core.shifted(at)).center().max(self.core.min).min(self.core.max);
        let corner = Hull::upright(self.core).farthest(normal);
        let x = if normal.x == 0.0 { middle.x } else { corner.x };
        let y = if normal.y == 0.0 { middle.y } else { corner.y };
        V::new(x, y) + normal * self.radius
    }

    #[inline(never)]
    pub fn convex(&self, points: &[V]) -> Convex {
        let Bounds { min, max } = self.core;
        let points = match (min.x < max.x, min.y < max.y) {
            _ if !self.is_upright() => SmallVec::from_slice(&points[self.points[0] as usize..self.points[1] as usize]),
            (true, true) => SmallVec::from_slice(&[min, V::new(max.x, min.y), max, V::new(min.x, max.y)]),
            (false, false) => SmallVec::from_slice(&[min]),
            _ => SmallVec::from_slice(&[min, max]),
        };
        Convex { points, radius: self.radius }
    }

    /// The point that is farthest along a unit vector.
    #[inline(never)]
    pub fn farthest(&self, points: &[V], way: V) -> V {
        let corners = points[self.points[0] as usize..self.points[1] as usize].iter().copied();
        let corner = corners.reduce(|best, corner| if (corner - best).dot(way) > 0.0 { corner } else { best });
        corner.unwrap_or_else(|| Hull::upright(self.core).farthest(way)) + way * self.radius
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub form: Form,
    pub half_thickness: f64,
    pub sight: Sight,
}

impl Part {
    #[inline]
    pub fn upright(form: Form, sight: Sight) -> Part {
        let half = form.core.half();
        Part { form, half_thickness: min(half.x, half.y) + form.radius, sight }
    }
}

pub(super) struct Figure {
    pub parts: SmallVec<[Part; 4]>,
    pub points: SmallVec<[V; 16]>,
    /// The bounds of the parts.
    pub solid: Bounds,
    /// The bounds of all that moves, sensors too.
    pub whole: Bounds,
    /// What any of that can meet.
    pub wanted: Wanted,
}

impl Figure {
    #[inline]
    pub fn empty() -> Figure {
        let wanted = Wanted { mask: 0, layers: Some(0) };
        Figure { parts: SmallVec::new(), points: SmallVec::new(), solid: Bounds::EMPTY, whole: Bounds::EMPTY, wanted }
    }

    #[inline]
    pub fn add_actor(&mut self, owner: Owner<'_>, mask: u64) {
        for body in owner.colliders().filter(|body| body.is_enabled()) {
            let (placed, sight) = (body.placed_at(V::ZERO), Sight::of(body, mask));
            if body.is_sensor() {
                self.include(placed.bounds(), sight.wanted);
            } else {
                self.add_shape(&placed, sight);
            }
        }
    }

    #[inline]
    pub fn add_shape(&mut self, placed: &Placed<'_>, sight: Sight) {
        match Form::of_rounded_box(placed) {
            Some(form) => self.add_upright(form, sight),
            None => self.add_pieces(placed, sight),
        }
    }

    #[inline]
    pub fn add_upright(&mut self, form: Form, sight: Sight) {
        self.add(Part::upright(form, sight));
    }

    fn add_pieces(&mut self, placed: &Placed<'_>, sight: Sight) {
        placed.each_piece(Bounds::EVERYWHERE, |piece| {
            let form = Form::new(&piece.convex, &mut self.points);
            self.add(Part { form, half_thickness: piece.convex.half_thickness(), sight });
        });
    }

    #[inline(never)]
    fn add(&mut self, part: Part) {
        self.solid = self.solid.join(part.form.bounds());
        self.include(part.form.bounds(), part.sight.wanted);
        self.parts.push(part);
    }

    #[inline]
    fn include(&mut self, bounds: Bounds, wanted: Wanted) {
        self.whole = self.whole.join(bounds);
        self.wanted.mask |= wanted.mask;
        self.wanted.layers = self.wanted.layers.zip(wanted.layers).map(|(ours, more)| ours | more);
    }
}
