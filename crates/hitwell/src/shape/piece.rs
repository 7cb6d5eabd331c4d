//! A convex piece as searches hand it over: borrowed, and with its bounds worked out.

use super::{Convex, Core, Points};
use crate::math::{Aabb, Tolerance, V, min};

/// A piece is searched for along its length if its AABB has twice this many times its area.
const SLENDER: f64 = 4.0;

/// Tells the pieces of one shape apart, and puts them in order: row, column, part and index.
pub(crate) type PieceKey = [u32; 4];

/// One tile of a grid: its cell, and which of that cell's tiles it is. Any other shape counts as a single tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileKey {
    pub cell: Option<[u32; 2]>,
    pub part: u32,
}

/// One convex part of a shape, in the world's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    /// The bounds of the core, without the radius.
    pub core: Aabb,
    /// The core's corners, which turn from +x toward +y. None if the core is just the box of its bounds.
    pub corners: &'a [V],
    pub radius: f64,
    pub cell: Option<[u32; 2]>,
    /// Whether its tile is one-way. The collider's own flag is not included.
    pub one_way: bool,
    /// Which shape of its cell it belongs to.
    pub part: u32,
    /// Which piece of that shape it is.
    pub index: u32,
}

impl<'a> Piece<'a> {
    /// A piece that is not in a grid.
    #[inline]
    pub fn new(core: Aabb, corners: &'a [V], radius: f64, index: u32) -> Piece<'a> {
        Piece { core, corners, radius, cell: None, one_way: false, part: 0, index }
    }

    #[inline]
    pub(super) fn of(core: Core<'a>) -> Piece<'a> {
        match core.upright() {
            Some(bounds) => Piece::new(bounds, &[], core.radius, 0),
            None => Piece::new(Aabb::of_list(core.points), core.points, core.radius, 0),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    /// Whether it is a line or a point, or a box that is less than twice this thick.
    #[inline]
    pub fn is_thin(&self, half: f64) -> bool {
        let own = if self.corners.is_empty() { min(self.core.half().x, self.core.half().y) } else { 0.0 };
        self.corners.len() <= 2 && own + self.radius < half
    }

    /// The start, extent and padding of a line that meets whatever touches it, if most of an AABB of this half size is
    /// far from it.
    pub fn beam(&self, half: V, tol: Tolerance) -> Option<[V; 3]> {
        let (from, by, half_width) = self.to_core(&mut [V::ZERO; 4]).spine();
        let is_slender = SLENDER * half_width * by.length() < half.x * half.y;
        is_slender.then(|| [from, by, V::splat(half_width + tol.within(self.bounds()))])
    }

    #[inline]
    pub fn tile(&self) -> TileKey {
        TileKey { cell: self.cell, part: self.part }
    }

    #[inline]
    pub fn key(&self) -> PieceKey {
        let [column, row] = self.cell.unwrap_or_default();
        [row, column, self.part, self.index]
    }

    /// A copy that has its corners even if it is a box.
    pub fn convex(&self) -> Convex {
        Convex { points: Points::from_slice(self.to_core(&mut [V::ZERO; 4]).points), radius: self.radius }
    }

    /// The core with its corners, which for a box are written to `spare`.
    #[inline]
    pub fn to_core<'s>(self, spare: &'s mut [V; 4]) -> Core<'s>
    where
        'a: 's,
    {
        if !self.corners.is_empty() {
            return Core { points: self.corners, radius: self.radius };
        }
        let Aabb { min, max } = self.core;
        let (is_wide, is_high) = (min.x < max.x, min.y < max.y);
        *spare = [min, if is_wide & is_high { V::new(max.x, min.y) } else { max }, max, V::new(min.x, max.y)];
        let count = if is_wide & is_high { 4 } else { 1 + usize::from(is_wide | is_high) };
        Core { points: &spare[..count], radius: self.radius }
    }
}
