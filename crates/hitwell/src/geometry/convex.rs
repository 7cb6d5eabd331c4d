//! The one kind of thing that every shape is made of.

use super::{Bounds, V};
use smallvec::SmallVec;

/// Everything within `radius` of a core: a point, a segment or a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Convex {
    /// No point repeats, and a polygon's turn from +x toward +y.
    pub points: SmallVec<[V; 8]>,
    pub radius: f64,
}

impl Convex {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points.iter().copied()).padded(self.radius)
    }
}
