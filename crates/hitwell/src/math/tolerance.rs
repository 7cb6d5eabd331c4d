//! The one small length that absorbs rounding, and every epsilon that derives from it.

use super::{Aabb, V, max, min};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    /// The tolerance near the origin.
    pub base: f64,
}

impl Default for Tolerance {
    fn default() -> Tolerance {
        Tolerance::DEFAULT
    }
}

/// For shapes, queries and push-outs. Unless it says otherwise, each is a share of the tolerance.
impl Tolerance {
    /// Neighbouring points of an outline are one if they differ by this share of their coordinates.
    pub const WELD: f64 = 1.0 / (1 << 22) as f64;

    /// What a few 64-bit operations can lose, as a share of their operands.
    pub const ROUNDING: f64 = 1e-15;

    /// An edge shorter than this share of its coordinates has no direction to rely on.
    pub const NOISE: f64 = 1e-11;

    /// A length that counts as none, wherever it is.
    pub const SPECK: f64 = 1e-30;

    /// Two faces are parallel if they part by no more than this.
    pub const LEVEL: f64 = 1.0 / 16.0;

    /// How far around a contact its neighbours matter.
    pub const NEARBY: f64 = 8.0;

    /// Half the width that a point or a line is given, so that it does not fit down a seam.
    pub const HAIR: f64 = 1.0 / 4.0;

    /// A shape up to twice this thick may lie on a seam and be no deeper than the tolerance in any piece.
    pub const SLENDER: f64 = 2.0;

    /// The share of an allowed depth that is not a depth at all.
    pub const EXACT: f64 = 1.0 / 1024.0;

    /// Directions that differ by less than this, in radians, are the same: 32-bit input can do no better.
    pub const PARALLEL: f64 = 1e-6;

    /// A one-way surface blocks if its normal and its collider's up have this cosine or more: 60°, included.
    pub const ONE_WAY: f64 = 0.5 - Tolerance::PARALLEL;

    /// How far a piece covers beyond its sides. It is under 1/√2, so a square corner stays within the tolerance.
    pub const COVER: f64 = 0.6875;

    /// The largest tolerance anywhere in these bounds.
    #[inline]
    pub fn within(self, bounds: Aabb) -> f64 {
        self.at(bounds.min.abs().max(bounds.max.abs()))
    }

    /// The least tolerance anywhere in these bounds.
    #[inline]
    pub fn least_within(self, bounds: Aabb) -> f64 {
        self.at(V::ZERO.max(bounds.min).min(bounds.max))
    }

    /// Bounds that meet whatever touches these.
    #[inline]
    pub fn around(self, bounds: Aabb) -> Aabb {
        bounds.padded(self.within(bounds))
    }
}

impl Tolerance {
    pub const DEFAULT: Tolerance = Tolerance { base: 1.0 / 512.0 };

    /// Far from the origin the tolerance is this share of the largest coordinate: four to eight steps of an `f32`.
    pub const RELATIVE: f64 = 1.0 / (1 << 21) as f64;

    /// Shapes overlap up to this share of the tolerance apart. Rounding leaves a resting actor a little off its floor,
    /// so it has to be most of it.
    pub const TOUCH: f64 = 0.875;

    pub fn new(base: f32) -> Result<Tolerance> {
        match (1e-9..=1e3).contains(&base) {
            true => Ok(Tolerance { base: base.into() }),
            false => Err(Error::BadNumber { name: "tolerance", value: base, allowed: "from 1e-9 to 1e3" }),
        }
    }

    /// The tolerance for a contact at this place.
    #[inline]
    pub fn at(self, place: V) -> f64 {
        max(self.base, place.largest() * Tolerance::RELATIVE)
    }
}

/// For casts and moves. Unless it says otherwise, each is a share of the tolerance.
impl Tolerance {
    /// A line that gets no deeper than this into a piece only grazes it. That is what hides seams. A push-out may end as
    /// deep, which lets an actor into a gap that rounding has made a little too narrow.
    pub const GRAZE: f64 = 0.5;

    /// A turn is blocked by what it would get this deep into. It finds that to within `LEVEL`, and still only grazes.
    pub const BITE: f64 = Tolerance::GRAZE - 2.0 * Tolerance::LEVEL;

    /// More than rounding a position can move it. An actor this near a surface, in or out, is on it and is left alone.
    pub const SETTLED: f64 = 0.25;

    /// The least half thickness of a moving piece: enough to be caught by a seam, yet to touch what it rests on.
    pub const THIN: f64 = 0.6875;

    /// A path touches what it passes this near. It is less than `TOUCH`, so a tick never disagrees about where it ends.
    pub const BRUSH: f64 = 0.75;

    /// A contact this near the end of a face is at its corner.
    pub const CORNER: f64 = 2.0;

    /// How far to look along a surface to learn how it goes on.
    pub const PROBE: f64 = 16.0;

    /// A share of the tolerance that only 64-bit rounding can account for.
    pub const DUST: f64 = 1e-6;

    /// The sine of an angle, or a share of a coordinate, that only 64-bit rounding can account for.
    pub const ASKEW: f64 = 1e-12;

    /// Unit vectors whose dot product is this near to one are the same direction.
    pub const ALIKE: f64 = 1e-10;

    /// Degrees by which a slope may pass a limit, since its corners were rounded.
    pub const SLANT: f64 = 0.01;

    /// How near a path must pass to touch something, or if either is strict, minus how deep it must get.
    #[inline]
    pub fn on_path(is_strict: bool) -> f64 {
        if is_strict { -1.125 } else { Tolerance::BRUSH }
    }

    /// How far along an axis something of this half size may go, and search all the bounds of its path rather than
    /// follow its line: that costs little, and one tolerance suits all of it. Even a point may go some way.
    #[inline(always)]
    pub fn short(self, half: f64) -> f64 {
        min(max(16.0 * half, 8192.0 * self.base), self.base / Tolerance::RELATIVE)
    }

    #[inline(always)]
    pub fn is_short(self, by: V, half: V) -> bool {
        (by.x.abs() <= self.short(half.x)) & (by.y.abs() <= self.short(half.y))
    }
}
