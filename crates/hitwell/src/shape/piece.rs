//! A convex piece as searches hand it over: borrowed, and with its bounds worked out.

use super::{Core, Kind, Piece, PieceKey, Placed};
use crate::math::{Aabb, Rot, V};
use std::ops::ControlFlow;

/// One convex part of a shape, in the world's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceRef<'a> {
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

impl<'a> PieceRef<'a> {
    /// A piece that is not in a grid.
    #[inline]
    pub fn new(core: Aabb, corners: &'a [V], radius: f64, index: u32) -> PieceRef<'a> {
        PieceRef { core, corners, radius, cell: None, one_way: false, part: 0, index }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    #[inline]
    pub fn key(&self) -> PieceKey {
        let [column, row] = self.cell.unwrap_or_default();
        [row, column, self.part, self.index]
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

impl Piece {
    #[inline]
    pub fn borrowed(&self) -> PieceRef<'_> {
        let Piece { ref convex, cell, one_way, part, index } = *self;
        let (core, corners) = match convex.upright_core() {
            Some(core) => (core, &[][..]),
            None => (Aabb::of_list(&convex.points), &convex.points[..]),
        };
        PieceRef { core, corners, radius: convex.radius, cell, one_way, part, index }
    }
}

impl Placed<'_> {
    /// The only piece of an upright circle, rectangle or capsule.
    #[inline]
    pub fn box_piece(&self) -> Option<PieceRef<'static>> {
        let (half, radius) = self.rounded_box()?;
        Some(PieceRef::new(Aabb::around(self.at, half - V::splat(radius)), &[], radius, 0))
    }

    /// Visits the pieces whose bounds meet `near`, and perhaps a few more.
    #[inline]
    pub fn refs_near(&self, near: Aabb, mut visit: impl FnMut(&PieceRef)) {
        match self.box_piece() {
            Some(piece) => visit(&piece),
            None => self.other_refs_near(near, &mut visit),
        }
    }

    /// The tiles of a grid that is not turned only have to be shifted.
    #[inline(never)]
    fn other_refs_near(&self, near: Aabb, visit: &mut impl FnMut(&PieceRef)) {
        let (Kind::Tiles(tiles), Rot::NONE) = (&self.shape.0, self.rot) else {
            return self.each_piece(near, |piece| visit(&piece.borrowed()));
        };
        let mut shifted = [V::ZERO; 8];
        _ = tiles.each_near(near.shifted(-self.at), self.y_up, |cell, center, parts| {
            for (tile, part) in parts.iter().zip(0..) {
                let own = Placed { shape: tile.shape(), at: center + tile.shape_offset().into() + self.at, ..*self };
                let mut found =
                    |piece: PieceRef| visit(&PieceRef { cell: Some(cell), one_way: tile.is_one_way(), part, ..piece });
                if let Some(piece) = own.box_piece() {
                    found(piece);
                } else if let Kind::Polygon(outline) = &own.shape.0
                    && let Some(corners) =
                        outline.whole().filter(|corners| (3..=shifted.len()).contains(&corners.len()))
                    && outline.is_coarse(self.at.largest() + center.largest())
                {
                    shifted.iter_mut().zip(corners).for_each(|(to, &corner)| *to = corner + own.at);
                    found(PieceRef::new(outline.bounds.shifted(own.at), &shifted[..corners.len()], 0.0, 0));
                } else {
                    own.each_piece(near, |piece| found(piece.borrowed()));
                }
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits the pieces near a line fattened by `pad`, roughly nearest first. `visit` returns the share of `by` that
    /// is still of interest, and so does this.
    #[inline]
    pub fn refs_along(&self, from: V, by: V, pad: V, mut visit: impl FnMut(&PieceRef) -> f64) -> f64 {
        if let Some(piece) = self.box_piece() {
            return visit(&piece);
        }
        let mut limit = 1.0;
        self.pieces_along(from, by, pad, |piece| {
            limit = visit(&piece.borrowed());
            limit
        });
        limit
    }
}
