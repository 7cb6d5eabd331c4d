//! Finds the cells that a search wants, without looking at empty stretches.
//!
//! A small block of cells is read a row at a time, as bits. A large one is halved until it is small, or empty.

use super::cells::WORD;
use super::{Block, Tile, Tiles};
use crate::math::{Aabb, Both, Dda, V};
use crate::shape::search::{Along, Goal, Search, best_first};

/// The share of a cell that covers the rounding in finding it.
const MARGIN: f64 = 1e-6;

/// A line is followed row by row through so many cells, and empty stretches of a longer one are skipped.
const LONGEST_WALK: u32 = 256;

/// It is given a filled cell, with its centre and its tiles.
pub(crate) trait TestCell: FnMut([u32; 2], V, &[Tile]) -> bool {}

impl<F: FnMut([u32; 2], V, &[Tile]) -> bool> TestCell for F {}

impl Tiles {
    /// Whether a filled cell passes a test, of those whose tiles can reach a box in the grid's axes.
    #[inline]
    pub(crate) fn any_near(&self, near: Aabb, y_up: bool, mut visit: impl TestCell) -> bool {
        self.any_filled(self.cells_reaching(near, y_up), y_up, &mut visit)
    }

    /// Visits each filled cell that a search wants, with its centre and its tiles.
    #[inline]
    pub(in crate::shape) fn search(
        &self,
        y_up: bool,
        search: &Search<'_, impl Goal>,
        mut visit: impl FnMut([u32; 2], V, &[Tile]),
    ) {
        match search.0.line().filter(|_| self.per_cell.largest().is_finite()) {
            Some(line) => {
                let dda = self.dda(line, y_up);
                let [min, max] = dda.range(search.limit(), [[0, 0], self.size]);
                self.descend(Block { min, max }, y_up, search, LONGEST_WALK, &mut |block| {
                    let occupied = |row, start, end| self.cells.filled_in_row(row, start, end);
                    dda.walk([block.min, block.max], search.limit(), occupied, |cell| {
                        visit(cell, self.center(cell, y_up), self.legend.tiles(self.cells.get(cell)));
                        search.limit()
                    });
                });
            }
            None => self.descend(self.whole(), y_up, search, 2, &mut |block| {
                self.any_filled(block, y_up, &mut |cell, center, tiles: &[Tile]| {
                    visit(cell, center, tiles);
                    false
                });
            }),
        }
    }

    /// A line as the box, in units of cells, that covers the cells whose tiles can reach it.
    #[inline]
    fn dda(&self, line: &Along, y_up: bool) -> Dda {
        let scale = V::new(self.per_cell.x, if y_up { -self.per_cell.y } else { self.per_cell.y });
        let in_cells = |point: V| V::new(point.x * scale.x, point.y * scale.y);
        let a = in_cells(line.from - line.pad - self.legend.reach.max);
        let b = in_cells(line.from + line.pad - self.legend.reach.min);
        let inset = V::splat(0.5 - MARGIN);
        Dda { low: a.min(b) + inset, high: a.max(b) - inset, by: in_cells(line.by) }
    }

    /// The cells whose tiles can reach some bounds, given in the grid's axes.
    #[inline]
    pub(crate) fn cells_reaching(&self, span: Aabb, y_up: bool) -> Block {
        let Aabb { min, max } =
            self.in_cells(Aabb { min: span.min - self.legend.reach.max, max: span.max - self.legend.reach.min }, y_up);
        // Cells of no size all lie at zero. Zero times infinity is not a number, which `min` and `max` pass over.
        let count = V::new(self.size[0].into(), self.size[1].into());
        let (start, end) =
            ((min - V::splat(MARGIN)).max(V::ZERO).min(count), (max + V::splat(MARGIN)).min(count).max(V::ZERO));
        Block { min: start.nearest_whole(), max: end.nearest_whole() }
    }

    /// The cells whose centres are in some bounds.
    pub(super) fn centred_in(&self, bounds: Aabb, y_up: bool) -> Block {
        let Aabb { min, max } = self.in_cells(bounds, y_up).shifted(V::splat(0.5));
        let count = V::new(self.size[0].into(), self.size[1].into());
        let [min, max] = [min.max(V::ZERO).min(count), max.min(count)].both(|it| [it.x as u32, it.y as u32]);
        Block { min, max }
    }

    /// Bounds in units of columns and rows.
    #[inline]
    fn in_cells(&self, Aabb { min, max }: Aabb, y_up: bool) -> Aabb {
        let (top, bottom) = if y_up { (-max.y, -min.y) } else { (min.y, max.y) };
        let V { x, y } = self.per_cell;
        Aabb { min: V::new(min.x * x, top * y), max: V::new(max.x * x, bottom * y) }
    }

    #[inline]
    fn any_filled(&self, block: Block, y_up: bool, visit: &mut (impl TestCell + ?Sized)) -> bool {
        if !is_small(block) {
            return self.any_filled_in_parts(block, y_up, &mut |cell, center, tiles| visit(cell, center, tiles));
        }
        self.cells.any_filled(block, |cell, number| visit(cell, self.center(cell, y_up), self.legend.tiles(number)))
    }

    #[cold]
    fn any_filled_in_parts(&self, block: Block, y_up: bool, visit: &mut dyn TestCell) -> bool {
        self.parts(block).any(|part| self.any_filled(part, y_up, visit))
    }

    /// Cuts a block into parts no wider than a word, and leaves out most of those that are empty.
    #[inline]
    pub(super) fn parts(&self, block: Block) -> impl Iterator<Item = Block> {
        let (mut whole, mut left) = if is_small(block) { (Some(block), Vec::new()) } else { (None, vec![block]) };
        std::iter::from_fn(move || if left.is_empty() { whole.take() } else { self.next_part(&mut left) })
    }

    #[cold]
    fn next_part(&self, left: &mut Vec<Block>) -> Option<Block> {
        loop {
            match left.pop()? {
                block if block.count() == 0 || !self.cells.may_have_any(block) => {}
                block if is_small(block) => return Some(block),
                block => left.extend_from_slice(&[block.halves()[1], block.halves()[0]]),
            }
        }
    }

    /// Scans those parts of a block, with sides up to `longest`, that the search wants and that may have filled cells.
    #[inline]
    fn descend(
        &self,
        block: Block,
        y_up: bool,
        search: &Search<'_, impl Goal>,
        longest: u32,
        scan: &mut impl FnMut(Block),
    ) {
        match block.side(0).max(block.side(1)) {
            _ if block.count() == 0 => {}
            side if side <= longest => scan(block),
            side if side <= WORD && !self.cells.has_any(block) => {}
            _ => self.descend_halves(block, y_up, search, longest, scan),
        }
    }

    fn descend_halves(
        &self,
        block: Block,
        y_up: bool,
        search: &Search<'_, impl Goal>,
        longest: u32,
        scan: &mut impl FnMut(Block),
    ) {
        if self.cells.may_have_any(block) {
            let halves = block.halves();
            let ranks = halves.both(|half| search.0.rank(self.bounds_of(half, y_up)));
            best_first(search, ranks, |half| self.descend(halves[half], y_up, search, longest, scan));
        }
    }
}

#[inline]
fn is_small(block: Block) -> bool {
    block.side(0).max(block.side(1)) <= WORD
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use fastrand::Rng;
    use std::cell::Cell;

    #[test]
    fn a_search_finds_each_cell_that_looking_at_them_all_does_and_finds_it_once() {
        let (mut rng, mut found) = (Rng::with_seed(1), 0);
        for round in 0..200 {
            let size = [[1, 3000], [3000, 1], [20, 15], [700, 530], [33, 300], [5000, 9]][round % 6];
            let cell_size = [[16.0, 16.0], [1.0, 3.0], [0.1, 0.1], [0.0, 4.0]][rng.usize(..4)];
            let cells: Vec<_> = (0..rng.usize(..400)).map(|_| (size.map(|side| rng.u32(..side)), 'o')).collect();
            let tile = Tile::new(Shape::rect(cell_size)).offset([[0.0, 0.0], [20.0, -7.0]][rng.usize(..2)]);
            let (tiles, y_up) = (Tiles::from_cells(cell_size, size, cells).legend('o', tile), rng.bool());
            let bounds = |cell: [u32; 2]| tiles.bounds_of(Block { min: cell, max: cell.map(|at| at + 1) }, y_up);
            for _ in 0..30 {
                let [from, to] = [(); 2].map(|()| bounds(size.map(|side| rng.u32(..side + 2))).min);
                let to = [to, V::new(from.x, to.y), V::new(to.x, from.y), from][rng.usize(..4)];
                let limit = Cell::new([1.0, rng.f64()][rng.usize(..2)]);
                let line = Search(Along::new(from, to - from, V::splat([0.002, 30.0][rng.usize(..2)])), &limit);
                let (mut along, mut near, span) = (Vec::new(), Vec::new(), Aabb::of([from, to]).padded(line.0.pad.x));
                tiles.search(y_up, &line, |cell, _, _| along.push(cell));
                tiles.any_near(span, y_up, |cell, _, _| {
                    near.push(cell);
                    false
                });
                for (cell, _) in tiles.filled() {
                    let times = |list: &[[u32; 2]]| list.iter().filter(|&&other| other == cell).count();
                    assert!((line.wants(bounds(cell)).into()..=1).contains(&times(&along)), "{round}: {cell:?}");
                    assert!((span.meets(bounds(cell)).into()..=1).contains(&times(&near)), "{round}: {cell:?}");
                }
                found += along.len();
            }
        }
        assert!(found > 20_000, "{found}");
    }
}
