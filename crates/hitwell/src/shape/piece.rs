//! A convex piece as searches hand it over: borrowed, and with its bounds worked out.

use super::search::{Limited, Near, Search};
use super::{Convex, Core, Kind, Piece, PieceKey, Placed, Points, Tile};
use crate::math::{Aabb, Rot, V, min};
use std::cell::Cell;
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
    fn of(core: Core<'a>) -> PieceRef<'a> {
        match core.upright() {
            Some(bounds) => PieceRef::new(bounds, &[], core.radius, 0),
            None => PieceRef::new(Aabb::of_list(core.points), core.points, core.radius, 0),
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

    #[inline]
    pub fn key(&self) -> PieceKey {
        let [column, row] = self.cell.unwrap_or_default();
        [row, column, self.part, self.index]
    }

    pub fn to_piece(self) -> Piece {
        let PieceRef { radius, cell, one_way, part, index, .. } = self;
        let points = Points::from_slice(self.to_core(&mut [V::ZERO; 4]).points);
        Piece { convex: Convex { points, radius }, cell, one_way, part, index }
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
        PieceRef { cell, one_way, part, index, ..PieceRef::of(convex.core()) }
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
    #[inline(always)]
    pub fn refs_near(&self, near: Aabb, mut visit: impl FnMut(&PieceRef)) {
        match self.box_piece() {
            Some(piece) => visit(&piece),
            None => self.other_refs_near(near, &mut visit),
        }
    }

    /// Visits all its pieces.
    #[inline]
    pub fn each_ref(&self, mut visit: impl FnMut(&PieceRef)) {
        self.other_refs_near(Aabb::EVERYWHERE, &mut visit);
    }

    fn other_refs_near(&self, near: Aabb, visit: &mut dyn FnMut(&PieceRef)) {
        let Kind::Tiles(tiles) = &self.shape.0 else {
            let mut points = Points::new();
            return match self.core_into(&mut points) {
                Some(radius) => visit(&PieceRef::of(Core { points: &points, radius })),
                None => self.each_piece(near, &mut |piece| visit(&piece.borrowed())),
            };
        };
        let search = Limited(Near(self.bounds_in_shape(near)), &Cell::new(0.0));
        _ = tiles.each_near(search.0.0, self.y_up, |cell, center, parts| {
            self.refs_of_cell(cell, center, parts, &search, visit);
            ControlFlow::Continue(())
        });
    }

    /// Visits the pieces near a line fattened by `pad`, roughly nearest first. `visit` returns the share of `by` that
    /// is still of interest, and so does this.
    #[inline]
    pub fn refs_along(&self, from: V, by: V, pad: V, mut visit: impl FnMut(&PieceRef) -> f64) -> f64 {
        match self.box_piece() {
            Some(piece) => visit(&piece),
            None => self.other_refs_along(from, by, pad, &mut visit),
        }
    }

    pub(super) fn other_refs_along(&self, from: V, by: V, pad: V, visit: &mut dyn FnMut(&PieceRef) -> f64) -> f64 {
        let limit = Cell::new(1.0);
        let mut visit = |piece: &PieceRef| {
            limit.set(min(visit(piece), limit.get()));
        };
        let search = Limited(self.line_in_shape(from, by, pad), &limit);
        match &self.shape.0 {
            Kind::Tiles(tiles) => tiles.search(self.y_up, &search, |cell, center, parts| {
                self.refs_of_cell(cell, center, parts, &search, &mut visit);
            }),
            _ => self
                .search_part(self.shape, V::ZERO, &search, &mut Piece::blank(), &mut |piece| visit(&piece.borrowed())),
        }
        limit.get()
    }

    /// The tiles of a grid that is not turned mostly only have to be shifted.
    #[inline(always)]
    pub(super) fn refs_of_cell(
        &self,
        cell: [u32; 2],
        center: V,
        parts: &[Tile],
        search: &impl Search,
        visit: &mut (impl FnMut(&PieceRef) + ?Sized),
    ) {
        const MOST: usize = 8;
        for (tile, part) in parts.iter().zip(0..) {
            let (origin, cell, one_way) = (center + tile.shape_offset().into(), Some(cell), tile.is_one_way());
            let (at, is_unturned) = (origin + self.at, self.rot == Rot::NONE);
            if is_unturned && let Some((half, radius)) = tile.shape().rounded_box() {
                let core = Aabb::around(at, half - V::splat(radius));
                visit(&PieceRef { core, corners: &[], radius, cell, one_way, part, index: 0 });
            } else if is_unturned
                && let Kind::Polygon(outline) = &tile.shape().0
                && let Some(corners) = outline.whole().filter(|corners| (3..=MOST).contains(&corners.len()))
                && outline.is_coarse(at.largest())
            {
                let mut shifted = [V::ZERO; MOST];
                shifted.iter_mut().zip(corners).for_each(|(to, &corner)| *to = corner + at);
                let (core, corners) = (outline.bounds.shifted(at), &shifted[..corners.len()]);
                visit(&PieceRef { core, corners, radius: 0.0, cell, one_way, part, index: 0 });
            } else {
                let mut piece = Piece { cell, one_way, part, ..Piece::blank() };
                self.search_part(tile.shape(), origin, search, &mut piece, &mut |piece| visit(&piece.borrowed()));
            }
        }
    }
}
