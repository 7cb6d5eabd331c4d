//! A shape somewhere in the world.

use super::convex::{Points, half_width};
use super::search::Along;
use super::{Block, Kind, Shape, Tile};
use crate::math::{Aabb, Both, Rot, Tolerance, V, min};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub shape: &'a Shape,
    pub at: V,
    pub rot: Rot,
    pub y_up: bool,
}

impl Shape {
    /// The half size of the bounds and the radius of a circle, rectangle or capsule.
    #[inline]
    pub(crate) fn rounded_box(&self) -> Option<(V, f64)> {
        match self.0 {
            Kind::Circle(radius) => Some((V::splat(radius.into()), radius.into())),
            Kind::Rect(size) => Some((V::from(size) * 0.5, 0.0)),
            Kind::Capsule(size) => Some((V::from(size) * 0.5, f64::from(min(size.x, size.y)) * 0.5)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn own_bounds(&self, y_up: bool) -> Aabb {
        match &self.0 {
            Kind::Segment(ends) => Aabb::of(ends.both(V::from)),
            Kind::Polygon(outline) | Kind::Polyline(outline) => outline.bounds,
            Kind::Tiles(tiles) => tiles.bounds(y_up),
            _ => Aabb::around(V::ZERO, self.rounded_box().map_or(V::ZERO, |(half, _)| half)),
        }
    }

    /// Calls `with` on the core and radius of a shape that is a single piece.
    #[inline]
    pub(super) fn with_core<T>(&self, with: impl FnOnce(&[V], f64) -> T) -> Option<T> {
        let four;
        let (core, radius): (&[V], f64) = match &self.0 {
            Kind::Segment(ends) => {
                four = [ends[0].into(), ends[1].into(), V::ZERO, V::ZERO];
                (&four[..2], 0.0)
            }
            Kind::Polygon(outline) | Kind::Polyline(outline) => (outline.whole()?, 0.0),
            _ => {
                let (half, radius) = self.rounded_box()?;
                let V { x, y } = half - V::splat(radius);
                let has_area = x > 0.0 && y > 0.0;
                four = [V::new(-x, -y), V::new(x, if has_area { -y } else { y }), V::new(x, y), V::new(-x, y)];
                (&four[..if has_area { 4 } else { 1 + usize::from(x + y > 0.0) }], radius)
            }
        };
        Some(with(core, radius))
    }
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn shifted(&self, by: V) -> Placed<'a> {
        Placed { at: self.at + by, ..*self }
    }

    /// Tight for a single piece, and perhaps loose for a turned shape of many.
    pub fn bounds(&self) -> Aabb {
        if let Some((half, radius)) = self.shape.rounded_box() {
            return Aabb::around(self.at, turned(half - V::splat(radius), self.rot) + V::splat(radius));
        }
        let of_core = |core: &[V], _| Aabb::of(core.iter().map(|&point| self.rot.apply(point))).shifted(self.at);
        let tight = if self.rot.is_upright() { None } else { self.shape.with_core(of_core) };
        tight.unwrap_or_else(|| self.bounds_in_world(self.shape.own_bounds(self.y_up)))
    }

    /// Tight for all but a grid, at the cost of looking at every piece of a turned outline.
    pub fn tight_bounds(&self) -> Aabb {
        if self.rot.is_upright() || matches!(self.shape.0, Kind::Tiles(_)) {
            return self.bounds();
        }
        let mut bounds = Aabb::EMPTY;
        self.each_piece(Aabb::EVERYWHERE, &mut |piece| bounds = bounds.join(piece.bounds()));
        bounds
    }

    /// For a grid: bounds that hold whatever the cells whose centres are in a box may be set to.
    pub fn bounds_of_cells_near(&self, near: Aabb) -> Aabb {
        let Kind::Tiles(tiles) = &self.shape.0 else { return self.bounds() };
        let Block { min, max } = tiles.cells_reaching(self.bounds_in_shape(near), self.y_up);
        self.bounds_of_cells(min, max.both(|end| end.saturating_sub(1)))
    }

    /// For a grid: bounds that hold whatever the cells from `first` to `last` may be set to.
    pub fn bounds_of_cells(&self, first: [u32; 2], last: [u32; 2]) -> Aabb {
        let Kind::Tiles(tiles) = &self.shape.0 else { return self.bounds() };
        self.bounds_in_world(tiles.bounds_of(Block { min: first, max: last.both(|end| end + 1) }, self.y_up))
    }

    /// The world's up.
    #[inline]
    pub fn up(&self) -> V {
        V::up(self.y_up)
    }

    /// Whether it is so thin that it could lie in a seam without being deep in the pieces on either side.
    pub fn is_thin(&self, tol: f64) -> bool {
        let is_thin = |core: &[V], radius: f64| radius + half_width(core).0 <= tol * Tolerance::SLENDER;
        self.shape.with_core(is_thin).unwrap_or(matches!(self.shape.0, Kind::Polyline(_)))
    }

    /// Whether it is likely to have fewer pieces, which makes it the better one to loop over.
    pub fn is_simpler_than(&self, other: &Placed) -> bool {
        let size = |placed: &Placed| if placed.is_one_piece() { 0.0 } else { placed.bounds().half().largest() };
        size(self) < size(other)
    }

    /// For an upright circle, rectangle or capsule: the half size of its bounds, and its radius.
    #[inline]
    pub fn rounded_box(&self) -> Option<(V, f64)> {
        let (half, radius) = self.shape.rounded_box()?;
        if self.rot.sin == 0.0 || matches!(self.shape.0, Kind::Circle(_)) {
            return Some((half, radius));
        }
        (self.rot.cos == 0.0).then_some((V::new(half.y, half.x), radius))
    }

    /// Whether it is a single piece, and so has no seams.
    pub fn is_one_piece(&self) -> bool {
        self.shape.with_core(|_, _| ()).is_some()
    }

    /// Whether its pieces add up to a convex shape.
    pub fn is_convex(&self) -> bool {
        self.is_one_piece() || matches!(&self.shape.0, Kind::Polygon(outline) if outline.is_convex)
    }

    /// For a shape that is a single piece: adds its core to `points` and gives its radius.
    pub fn core_into(&self, points: &mut Points) -> Option<f64> {
        self.shape.with_core(|core, radius| {
            self.place(core, V::ZERO, points);
            radius
        })
    }

    /// For a single piece of up to eight corners: those, with the last repeated to make eight, and its radius.
    #[inline]
    pub fn eight_corners(&self) -> Option<([V; 8], f64)> {
        let eight = |core: &[V]| [0, 1, 2, 3, 4, 5, 6, 7].map(|nth| self.in_world(core[nth.min(core.len() - 1)]));
        self.shape.with_core(|core, radius| (core.len() <= 8).then(|| (eight(core), radius)))?
    }

    /// For a grid: whether any of the tiles near a box passes a test.
    #[inline]
    pub fn any_tile(&self, near: impl FnOnce() -> Aabb, mut test: impl FnMut(&Placed) -> bool) -> Option<bool> {
        let Kind::Tiles(tiles) = &self.shape.0 else { return None };
        Some(tiles.any_near(self.bounds_in_shape(near()), self.y_up, |_, center, parts| {
            let at = |tile: &Tile| self.in_world(center + tile.shape_offset().into());
            parts.iter().any(|tile| test(&Placed { shape: tile.shape(), at: at(tile), ..*self }))
        }))
    }

    /// Whether its bounds meet a box or, for a grid, those of any of its tiles may.
    pub fn may_meet(&self, near: Aabb) -> bool {
        self.any_tile(|| near, |_| true).unwrap_or_else(|| self.bounds().meets(near))
    }

    #[inline]
    pub(super) fn line_in_shape(&self, from: V, by: V, pad: V) -> Along {
        Along::new(self.rot.undo(from - self.at), self.rot.undo(by), turned(pad, self.rot))
    }

    /// An edge so short that rounding has decided its direction is left out.
    pub(super) fn place(&self, core: &[V], origin: V, points: &mut Points) {
        let in_world = |point: V| self.in_world(point + origin);
        let apart = |a: V, b: V| (a - b).largest() > a.largest() * Tolerance::NOISE + Tolerance::SPECK;
        let first = in_world(core[0]);
        let mut last = first;
        points.push(first);
        for &point in &core[1..] {
            let point = in_world(point);
            if apart(point, last) {
                points.push(point);
                last = point;
            }
        }
        if points.len() > 2 && !apart(first, last) {
            points.edit().pop();
        }
    }

    #[inline]
    pub fn in_world(&self, point: V) -> V {
        self.rot.apply(point) + self.at
    }

    pub(super) fn bounds_in_world(&self, bounds: Aabb) -> Aabb {
        turned_bounds(bounds, self.rot).shifted(self.at)
    }

    #[inline]
    pub fn bounds_in_shape(&self, bounds: Aabb) -> Aabb {
        turned_bounds(bounds.shifted(-self.at), Rot { sin: -self.rot.sin, ..self.rot })
    }
}

/// The half size of the bounds of a turned box.
#[inline]
fn turned(half: V, rot: Rot) -> V {
    let (cos, sin) = (rot.cos.abs(), rot.sin.abs());
    V::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y)
}

#[inline]
fn turned_bounds(bounds: Aabb, rot: Rot) -> Aabb {
    if rot == Rot::NONE {
        return bounds;
    }
    // Corner by corner, so that a far side does not blur a near one. Infinity times zero would not be a number.
    let Aabb { min, max } = bounds.clip(Aabb::EVERYWHERE);
    if min.x > max.x || min.y > max.y {
        return Aabb::EMPTY;
    }
    Aabb::of([min, V::new(max.x, min.y), max, V::new(min.x, max.y)].map(|corner| rot.apply(corner)))
}
