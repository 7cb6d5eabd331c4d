//! The one small length that absorbs rounding, and every epsilon that derives from it.

use super::{V, max};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    /// The tolerance near the origin.
    pub base: f64,
}

impl Tolerance {
    pub const DEFAULT: Tolerance = Tolerance { base: 1.0 / 512.0 };

    /// Far from the origin the tolerance is this share of the largest coordinate: four to eight steps of an `f32`.
    pub const RELATIVE: f64 = 1.0 / (1 << 21) as f64;

    /// Shapes overlap up to this share of the tolerance apart. Rounding leaves a resting actor a little off its floor,
    /// so it has to be most of it.
    pub const TOUCH: f64 = 0.875;

    /// The tolerance for a contact at this place.
    #[inline]
    pub fn at(self, place: V) -> f64 {
        max(self.base, place.largest() * Tolerance::RELATIVE)
    }
}
