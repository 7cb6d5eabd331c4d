//! Finds the convex pieces of a placed shape: near a box, along a line, or best first.
//!
//! Every search gives a piece the same bits, since which one is used depends on the history of the broad phase.

use super::search::{Goal, Near, Ranked, Search};
use super::{Core, Kind, Piece, Placed, Points, Shape, Tile};
use crate::math::{Aabb, Rot, Tolerance, V, min};
use std::cell::Cell;

/// The bounds of a piece are quick to search if it spans no more than this many cells, or average pieces of an outline.
const FEW: f64 = 32.0;

impl Placed<'_> {
    /// The only piece of an upright circle, rectangle or capsule.
    #[inline]
    pub fn box_piece(&self) -> Option<Piece<'static>> {
        let (half, radius) = self.rounded_box()?;
        Some(Piece::new(Aabb::around(self.at, half - V::splat(radius)), &[], radius, 0))
    }

    /// Visits the pieces whose bounds meet `near`, and perhaps a few more.
    #[inline]
    pub fn each_piece(&self, near: Aabb, visit: &mut impl FnMut(&Piece)) {
        self.any_piece(near, &mut |piece| {
            visit(piece);
            false
        });
    }

    /// Whether any of those passes a test.
    pub fn any_piece(&self, near: Aabb, test: &mut dyn FnMut(&Piece) -> bool) -> bool {
        let Kind::Tiles(tiles) = &self.shape.0 else { return self.any_piece_of_part(near, test) };
        let near = self.bounds_in_shape(near);
        tiles.any_near(near, self.y_up, |cell, center, parts| self.any_in_cell(cell, center, parts, near, test))
    }

    /// The same for a shape that is no grid.
    fn any_piece_of_part(&self, near: Aabb, test: &mut dyn FnMut(&Piece) -> bool) -> bool {
        if let Some(piece) = self.box_piece() {
            return test(&piece);
        }
        let mut points = Points::new();
        if let Some(radius) = self.core_into(&mut points) {
            return test(&Piece::of(Core { points: &points, radius }));
        }
        let search = Search(Near(self.bounds_in_shape(near)), &Cell::new(0.0));
        self.search_part(self.shape, V::ZERO, &search, &mut |piece| {
            if search.limit() == 0.0 && test(piece) {
                search.1.set(-1.0);
            }
        });
        search.limit() < 0.0
    }

    /// The same for one cell of a grid, with `near` in the grid's axes.
    #[inline(always)]
    pub(super) fn any_in_cell(
        &self,
        cell: [u32; 2],
        center: V,
        parts: &[Tile],
        near: Aabb,
        test: &mut dyn FnMut(&Piece) -> bool,
    ) -> bool {
        let (search, mut passes) = (Search(Near(near), &Cell::new(0.0)), false);
        self.search_cell(cell, center, parts, &search, &mut |piece| passes = passes || test(piece));
        passes
    }

    /// The [beam](Piece::beam) of a piece of another shape, if it lies slanted across many pieces of this one.
    #[inline(always)]
    pub fn beam_across(&self, piece: &Piece, tol: Tolerance) -> Option<[V; 3]> {
        let length = || (piece.core.max - piece.core.min).largest();
        let is_across_many = match &self.shape.0 {
            Kind::Tiles(tiles) => length() > FEW * f64::from(tiles.cell_size().x),
            Kind::Polygon(outline) | Kind::Polyline(outline) => {
                let count = outline.piece_count() as f64;
                count > FEW && length() * count > FEW * 2.0 * outline.bounds.half().largest()
            }
            _ => false,
        };
        if is_across_many { piece.beam(self.bounds_in_shape(piece.bounds()).half(), tol) } else { None }
    }

    /// Visits the pieces near a line fattened by `pad`, roughly nearest first. `visit` returns the share of `by` that
    /// is still of interest, and so does this.
    #[inline]
    pub fn pieces_along(&self, from: V, by: V, pad: V, mut visit: impl FnMut(&Piece) -> f64) -> f64 {
        match self.box_piece() {
            Some(piece) => visit(&piece),
            None => self.search_along(from, by, pad, &mut visit),
        }
    }

    fn search_along(&self, from: V, by: V, pad: V, visit: &mut dyn FnMut(&Piece) -> f64) -> f64 {
        self.search(&Search(self.line_in_shape(from, by, pad), &Cell::new(1.0)), visit)
    }

    /// Visits pieces roughly in the order of `rank`, which gives the least that anything in a box of the world can
    /// score. Most of those above `limit` are skipped. `visit` returns a new limit, and so does this.
    pub fn pieces_ranked(&self, limit: f64, rank: &dyn Fn(Aabb) -> f64, visit: &mut dyn FnMut(&Piece) -> f64) -> f64 {
        if let Some(piece) = self.box_piece() {
            return visit(&piece);
        }
        let ranked = Ranked(|bounds| rank(self.bounds_in_world(bounds)));
        self.search(&Search(ranked, &Cell::new(min(limit, f64::MAX))), visit)
    }

    #[inline(always)]
    fn search(&self, search: &Search<'_, impl Goal>, visit: &mut dyn FnMut(&Piece) -> f64) -> f64 {
        let visit = &mut |piece: &Piece| {
            if search.limit() >= 0.0 {
                search.1.set(min(visit(piece), search.limit()));
            }
        };
        match &self.shape.0 {
            Kind::Tiles(tiles) => {
                tiles.search(self.y_up, search, |cell, center, parts| {
                    self.search_cell(cell, center, parts, search, visit)
                });
            }
            _ => self.search_part(self.shape, V::ZERO, search, visit),
        }
        search.limit()
    }

    /// The tiles of a grid that is not turned mostly only have to be shifted.
    #[inline(always)]
    fn search_cell(
        &self,
        cell: [u32; 2],
        center: V,
        parts: &[Tile],
        search: &Search<'_, impl Goal>,
        visit: &mut (impl FnMut(&Piece) + ?Sized),
    ) {
        const MOST: usize = 8;
        for (tile, part) in parts.iter().zip(0..) {
            let (origin, cell, one_way) = (center + tile.shape_offset().into(), Some(cell), tile.is_one_way());
            let (at, is_unturned) = (origin + self.at, self.rot == Rot::NONE);
            if is_unturned && let Some((half, radius)) = tile.shape().rounded_box() {
                let core = Aabb::around(at, half - V::splat(radius));
                visit(&Piece { core, corners: &[], radius, cell, one_way, part, index: 0 });
            } else if is_unturned
                && let Kind::Polygon(outline) = &tile.shape().0
                && let Some(corners) = outline.whole().filter(|corners| (3..=MOST).contains(&corners.len()))
                && outline.is_coarse(at.largest())
            {
                let mut shifted = [V::ZERO; MOST];
                shifted.iter_mut().zip(corners).for_each(|(to, &corner)| *to = corner + at);
                let (core, corners) = (outline.bounds.shifted(at), &shifted[..corners.len()]);
                visit(&Piece { core, corners, radius: 0.0, cell, one_way, part, index: 0 });
            } else {
                self.search_part(tile.shape(), origin, search, &mut |piece| {
                    visit(&Piece { cell, one_way, part, ..*piece });
                });
            }
        }
    }

    /// Searches the whole shape or one tile of it, which is at `origin` in the shape's axes.
    fn search_part(&self, part: &Shape, origin: V, search: &Search<'_, impl Goal>, visit: &mut dyn FnMut(&Piece)) {
        if !search.wants(part.own_bounds(self.y_up).shifted(origin)) {
            return;
        }
        let mut points = Points::new();
        let mut found = |index: u32, core: &[V], radius: f64| {
            points.clear();
            self.place(core, origin, &mut points);
            visit(&Piece { index, ..Piece::of(Core { points: &points, radius }) });
        };
        match &part.0 {
            Kind::Polygon(outline) | Kind::Polyline(outline) => {
                outline.search(origin, search, &mut |index, core| found(index, core, 0.0));
            }
            _ => _ = part.with_core(|core, radius| found(0, core, radius)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::math::{Aabb, V};
    use crate::shape::Piece;
    use crate::{Angle, Pose, Shape};

    #[test]
    fn every_search_gives_the_same_piece() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [x, y, width, height] = [(); 4].map(|()| random.choice([1e-30, 1e-9, 1e-3, 7.3, 96.0, 1e5]).unwrap());
            let (rect, capsule) = (Shape::rect([width, height]), Shape::capsule([width, height]));
            let shapes = [rect, capsule, Shape::circle(width), Shape::segment([0.0, 0.0], [width, height])];
            let shape = random.choice(&shapes).unwrap();
            let pose = Pose::new([x, y]).with_angle(Angle::degrees(random.choice([0.0, 90.0, 180.0, 33.0]).unwrap()));
            let placed = shape.checked_at(pose, false).unwrap();

            let mut found = Vec::new();
            let mut note = |piece: &Piece| {
                found.push(format!("{piece:?}"));
                1.0
            };
            placed.each_piece(Aabb::EVERYWHERE, &mut |piece| _ = note(piece));
            placed.pieces_along(placed.at, V::UP, V::splat(1.0), &mut note);
            placed.pieces_ranked(1.0, &|_| 0.0, &mut note);
            assert_eq!(found, vec![found[0].clone(); 3], "{shape:?} at {pose:?}");
        }
    }
}
