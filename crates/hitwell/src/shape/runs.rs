//! The pieces of a fine grid, with full cells side by side as one rectangle.

use super::tiles::Run;
use super::{Block, Core, Kind, Piece, Placed, Points, Shape, Tiles};
use crate::math::{Aabb, Both, Rot, V};

/// Set in the index of a piece that is a run. The other bits are its length, and its cell is the first.
const RUN: u32 = 1 << 31;

/// A grid is fine beside a body that is more than this many cells wide.
const FINE: f64 = 5.0;

impl Shape {
    /// Whether it is a grid that a body of this width had better meet in runs.
    #[inline]
    pub(crate) fn is_fine(&self, width: f64) -> bool {
        matches!(&self.0, Kind::Tiles(tiles) if f64::from(tiles.cell_size().x) * FINE < width)
    }
}

impl Placed<'_> {
    /// [`any_piece`](Self::any_piece), by runs if it is a grid.
    pub fn any_run(&self, near: Aabb, test: &mut dyn FnMut(&Piece) -> bool) -> bool {
        let Kind::Tiles(tiles) = &self.shape.0 else { return self.any_piece(near, test) };
        let near = self.bounds_in_shape(near);
        tiles.any_run(tiles.cells_reaching(near, self.y_up), |run| match run {
            Run::Full(first, length) => self.with_bar(tiles, first, length, &mut *test),
            Run::Shaped(cell) => {
                self.any_in_cell(cell, tiles.center(cell, self.y_up), tiles.tiles_at(cell), near, test)
            }
        })
    }

    #[inline]
    pub fn each_run(&self, near: Aabb, visit: &mut impl FnMut(&Piece)) {
        self.any_run(near, &mut |piece| {
            visit(piece);
            false
        });
    }

    /// [`pieces_along`](Self::pieces_along) by runs. A run may be visited more than once.
    pub fn runs_along(&self, from: V, by: V, pad: V, visit: &mut dyn FnMut(&Piece) -> f64) -> f64 {
        let Kind::Tiles(tiles) = &self.shape.0 else { return 1.0 };
        let mut last = (0, 0..0);
        self.pieces_along(from, by, pad, |piece| {
            let (cell @ [column, row], mut share) = (piece.cell.unwrap_or_default(), 1.0);
            if row != last.0 || !last.1.contains(&column) {
                tiles.any_run(Block { min: cell, max: [column + 1, row + 1] }, |run| {
                    share = match run {
                        Run::Full(first, length) => {
                            last = (row, first[0]..first[0] + length);
                            self.with_bar(tiles, first, length, &mut *visit)
                        }
                        Run::Shaped(_) => visit(piece),
                    };
                    false
                });
            }
            share
        })
    }

    /// Calls `with` on the rectangle that so many cells of a row make.
    #[inline]
    fn with_bar<T>(&self, tiles: &Tiles, first: [u32; 2], length: u32, with: impl FnOnce(&Piece) -> T) -> T {
        let [start, end] = [first, [first[0] + length - 1, first[1]]].both(|cell| tiles.center(cell, self.y_up));
        let (half, cell, index) = (V::from(tiles.cell_size()) * 0.5, Some(first), RUN | length);
        let bar = Piece { cell, ..Piece::new(Aabb { min: start - half, max: end + half }, &[], 0.0, index) };
        if self.rot == Rot::NONE {
            return with(&Piece { core: bar.core.shifted(self.at), ..bar });
        }
        let mut points = Points::new();
        self.place(bar.to_core(&mut [V::ZERO; 4]).points, V::ZERO, &mut points);
        with(&Piece { cell, index, ..Piece::of(Core { points: &points, radius: 0.0 }) })
    }
}

/// The cell of a piece at a point of that piece. The grid is only asked for if the piece is a run.
#[inline(always)]
pub(crate) fn cell_at<'a>(
    cell: Option<[u32; 2]>,
    index: u32,
    point: V,
    grid: impl FnOnce() -> Placed<'a>,
) -> Option<[u32; 2]> {
    let [first, row] = cell?;
    Some([if index < RUN { first } else { column_at(&grid(), point).clamp(first, first + (index - RUN) - 1) }, row])
}

fn column_at(grid: &Placed<'_>, point: V) -> u32 {
    let Kind::Tiles(tiles) = &grid.shape.0 else { return 0 };
    (grid.rot.undo(point - grid.at).x / f64::from(tiles.cell_size().x)) as u32
}
