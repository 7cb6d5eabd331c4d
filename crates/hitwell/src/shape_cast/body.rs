//! The thing that moves, as convex parts around the origin.

use super::Blockers;
use crate::collide::Hull;
use crate::math::{Aabb, V, min};
use crate::shape::{Convex, Placed};
use crate::store::{ActorView, Wanted};
use smallvec::SmallVec;

/// A convex piece. An upright rounded box, as most are, needs no points; the rest keep theirs in a shared list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// The bounds, without the radius.
    pub core: Aabb,
    pub radius: f64,
    points: [u32; 2],
}

impl Form {
    #[inline]
    pub fn upright(core: Aabb, radius: f64) -> Form {
        Form { core, radius, points: [0, 0] }
    }

    /// The form of an upright circle, rectangle or capsule.
    #[inline]
    pub fn of_rounded_box(placed: &Placed<'_>) -> Option<Form> {
        let (half, radius) = placed.rounded_box()?;
        Some(Form::upright(Aabb::around(placed.at, half - V::splat(radius)), radius))
    }

    pub fn new<const N: usize>(convex: &Convex, points: &mut SmallVec<[V; N]>) -> Form {
        if let Some(core) = convex.upright_core() {
            return Form::upright(core, convex.radius);
        }
        let start = points.len() as u32;
        points.extend_from_slice(&convex.points);
        let core = Aabb::of_list(&convex.points);
        Form { core, radius: convex.radius, points: [start, points.len() as u32] }
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        self.points[1] == 0
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    /// The bounds of this core grown by the mirrored core of `body`.
    #[inline]
    pub fn grown_by(&self, body: &Form) -> Aabb {
        Aabb { min: self.core.min - body.core.max, max: self.core.max - body.core.min }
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

    pub fn convex(&self, points: &[V]) -> Convex {
        let Aabb { min, max } = self.core;
        let points = match (min.x < max.x, min.y < max.y) {
            _ if !self.is_upright() => SmallVec::from_slice(&points[self.points[0] as usize..self.points[1] as usize]),
            (true, true) => SmallVec::from_slice(&[min, V::new(max.x, min.y), max, V::new(min.x, max.y)]),
            (false, false) => SmallVec::from_slice(&[min]),
            _ => SmallVec::from_slice(&[min, max]),
        };
        Convex { points, radius: self.radius }
    }

    /// The point that is farthest along a unit vector.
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
    pub blockers: Blockers,
}

impl Part {
    #[inline]
    pub fn upright(form: Form, blockers: Blockers) -> Part {
        let half = form.core.half();
        Part { form, half_thickness: min(half.x, half.y) + form.radius, blockers }
    }
}

pub(super) struct Body {
    pub parts: SmallVec<[Part; 4]>,
    pub points: SmallVec<[V; 16]>,
    /// The bounds of the parts.
    pub solid: Aabb,
    /// The bounds of all that moves, sensors too.
    pub whole: Aabb,
    /// What any of that can meet.
    pub wanted: Wanted,
}

impl Body {
    #[inline]
    pub fn empty() -> Body {
        let wanted = Wanted { mask: 0, layers: Some(0) };
        Body { parts: SmallVec::new(), points: SmallVec::new(), solid: Aabb::EMPTY, whole: Aabb::EMPTY, wanted }
    }

    #[inline]
    pub fn add_actor(&mut self, owner: ActorView<'_>, mask: u64) {
        for collider in owner.colliders().filter(|collider| collider.is_enabled()) {
            let (placed, blockers) = (collider.placed_at(V::ZERO), Blockers::of(collider, mask));
            if collider.is_sensor() {
                self.include(placed.bounds(), blockers.wanted);
            } else {
                self.add_shape(&placed, blockers);
            }
        }
    }

    #[inline]
    pub fn add_shape(&mut self, placed: &Placed<'_>, blockers: Blockers) {
        match Form::of_rounded_box(placed) {
            Some(form) => self.add_upright(form, blockers),
            None => self.add_pieces(placed, blockers),
        }
    }

    #[inline]
    pub fn add_upright(&mut self, form: Form, blockers: Blockers) {
        self.add(Part::upright(form, blockers));
    }

    fn add_pieces(&mut self, placed: &Placed<'_>, blockers: Blockers) {
        placed.each_piece(Aabb::EVERYWHERE, |piece| {
            let form = Form::new(&piece.convex, &mut self.points);
            self.add(Part { form, half_thickness: piece.convex.half_thickness(), blockers });
        });
    }

    fn add(&mut self, part: Part) {
        self.solid = self.solid.join(part.form.bounds());
        self.include(part.form.bounds(), part.blockers.wanted);
        self.parts.push(part);
    }

    #[inline]
    fn include(&mut self, bounds: Aabb, wanted: Wanted) {
        self.whole = self.whole.join(bounds);
        self.wanted.mask |= wanted.mask;
        self.wanted.layers = self.wanted.layers.zip(wanted.layers).map(|(ours, more)| ours | more);
    }
}
