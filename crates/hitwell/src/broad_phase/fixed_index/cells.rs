//! Searches a uniform grid whose cells' entries lie side by side, row after row, in one array.

use crate::broad_phase::{Aabb32, SweptBox, prefetch};
use crate::math::{Aabb, Both, Dda, V, min};
use std::ops::ControlFlow;

/// Set in the id of an entry that stands for a finer grid of the small pieces in its cell.
pub(super) const NESTED: u32 = 1 << 31;

/// Marks an entry that stands for a whole collider.
pub(super) const WHOLE: u32 = u32::MAX;

pub(super) struct Cells {
    /// The bounds of all the pieces.
    pub extent: Aabb,
    /// The least corner of the first cell.
    pub origin: V,
    pub size: f64,
    pub per_cell: f64,
    /// A piece that reaches no farther than this share of a cell into it is left out, and searches make up for that.
    /// So a tile that fills one cell is not also in the eight around it.
    pub margin: f64,
    /// The last column and the last row.
    pub last: V,
    pub columns: usize,
    pub rows: u32,
    /// Where each cell's entries start, and where those of the last end.
    pub starts: Vec<u32>,
    /// A bit for each cell that has entries, and a spare word. It stays in the cache when they do not.
    pub occupied: Vec<u64>,
    pub entries: Vec<Entry>,
    pub nested: Vec<Cells>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub min: [f32; 2],
    pub max: [f32; 2],
    pub id: u32,
    /// Its collider, and where its corners start or else `WHOLE`, so that both can be fetched along with the piece.
    pub collider: u32,
    pub corners: u32,
}

impl Entry {
    #[inline]
    fn rect(&self) -> Aabb32 {
        Aabb32 { min: self.min, max: self.max }
    }
}

impl Cells {
    /// A point in units of cells.
    #[inline]
    pub fn locate(&self, point: V) -> V {
        (point - self.origin) * self.per_cell
    }

    /// The column and row nearest to a point in units of cells.
    #[inline]
    pub fn cell(&self, point: V) -> [usize; 2] {
        (point - V::splat(0.5)).max(V::ZERO).min(self.last).nearest_whole().both(|it| it as usize)
    }

    /// Visits the pieces that meet a box, some perhaps several times.
    #[inline(always)]
    pub fn near(&self, bounds: Aabb, visit: &mut (impl FnMut(&Entry) -> ControlFlow<()> + ?Sized)) -> ControlFlow<()> {
        let (margin, rect) = (V::splat(2.0 * self.margin), Aabb32::from(bounds));
        let [left, top] = self.cell(self.locate(bounds.min) - margin);
        let [right, bottom] = self.cell(self.locate(bounds.max) + margin);
        let [upper, lower] = [top, bottom].both(|row| row * self.columns + left);
        // Whether it takes one row or two is a toss-up, and in the open need not be asked.
        let empty = (self.occupied_from(upper) | self.occupied_from(lower)).trailing_zeros() as usize;
        if (bottom <= top + 1) & (empty + left > right) {
            return ControlFlow::Continue(());
        }
        // Rows lie far apart in memory, so the later ones are asked for before the first is waited on.
        let mut first = lower.max(upper);
        while first > upper {
            self.entries.get(self.starts[first] as usize).into_iter().for_each(prefetch);
            first -= self.columns;
        }
        while first <= lower {
            let run = self.starts[first] as usize..self.starts[first + (right + 1).saturating_sub(left)] as usize;
            for entry in self.entries.get(run).unwrap_or_default() {
                if entry.rect().meets(rect) {
                    match entry.id & NESTED {
                        0 => visit(entry)?,
                        _ => self.nested[(entry.id - NESTED) as usize].all_near(bounds, &mut |it| visit(it))?,
                    }
                }
            }
            first += self.columns;
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    pub fn all_near(&self, bounds: Aabb, visit: &mut dyn FnMut(&Entry) -> ControlFlow<()>) -> ControlFlow<()> {
        self.near(bounds, visit)
    }

    /// Which of the 64 cells from a place on have entries, a bit each.
    #[inline(always)]
    fn occupied_from(&self, place: usize) -> u64 {
        let words = &self.occupied[place / 64..][..2];
        ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (place % 64)) as u64
    }

    /// The bounds of the cell in a column and row.
    #[inline]
    pub fn bounds_of(&self, [column, row]: [u32; 2]) -> Aabb {
        let min = self.origin + V::new(column.into(), row.into()) * self.size;
        Aabb { min, max: min + V::splat(self.size) }
    }

    /// Visits the occupied cells that a fat line passes by the share `limit` of its length, with the place of each.
    /// `visit` is told the share that is still of interest and returns a new one, and so does this.
    #[inline(always)]
    pub fn cells_along(&self, line: [V; 3], mut limit: f64, mut visit: impl FnMut([u32; 2], usize, f64) -> f64) -> f64 {
        let (from, by) = (self.locate(line[0]), line[1] * self.per_cell);
        // The last part is for rounding on a line that is very long beside a cell.
        let pad = line[2] * self.per_cell + V::splat(2.0 * self.margin + (from.abs() + by.abs()).largest() * 1e-15);
        let dda = Dda { low: from - pad, high: from + pad, by };
        let place = |column: u32, row: u32| row as usize * self.columns + column as usize;
        dda.walk(
            dda.range(limit, [[0, 0], [self.columns as u32, self.rows]]),
            limit,
            |row, start, end| self.occupied_from(place(start, row)) & u64::MAX >> (64 - (end - start)),
            #[inline(always)]
            |cell| {
                limit = visit(cell, place(cell[0], cell[1]), limit);
                limit
            },
        )
    }

    /// Visits those pieces of a cell whose bounds a fat line enters by the share `limit` of its length.
    #[inline]
    pub fn pieces_along(
        &self,
        cell: usize,
        line: &[V; 3],
        mut limit: f64,
        visit: &mut (impl FnMut(u32) -> f64 + ?Sized),
    ) -> f64 {
        let segment = SweptBox::along(*line);
        for entry in &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
            if segment.enters(entry.rect(), limit) {
                limit = match entry.id & NESTED {
                    0 => min(limit, visit(entry.id)),
                    _ => self.nested[(entry.id - NESTED) as usize].all_along(line, limit, &mut |id| visit(id)),
                };
            }
        }
        limit
    }

    #[cold]
    fn all_along(&self, line: &[V; 3], limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        self.cells_along(*line, limit, |_, cell, limit| self.pieces_along(cell, line, limit, visit))
    }
}
