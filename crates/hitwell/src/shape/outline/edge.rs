//! One side of a polygon, as a sweep from left to right sees it.

use crate::math::V;

/// An edge, with its ends in the order that the sweep meets them.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: V,
    pub to: V,
    /// 1 if the outline runs this way, and -1 if it runs the other.
    pub winding: i32,
}

impl Edge {
    pub fn way(&self) -> V {
        self.to - self.from
    }

    /// Positive on the side of greater y.
    pub fn side(&self, point: V) -> f64 {
        self.way().cross(point - self.from)
    }

    pub fn slope(&self) -> f64 {
        self.way().y / self.way().x
    }

    pub fn runs_along(&self, other: &Edge) -> bool {
        self.side(other.from) == 0.0 && self.side(other.to) == 0.0
    }

    pub fn crossing(&self, other: &Edge) -> Option<V> {
        let parts = |a: &Edge, b: &Edge| a.side(b.from) * a.side(b.to) < 0.0;
        let (before, after) = (self.side(other.from), self.side(other.to));
        (parts(self, other) && parts(other, self)).then(|| other.from + other.way() * (before / (before - after)))
    }
}
