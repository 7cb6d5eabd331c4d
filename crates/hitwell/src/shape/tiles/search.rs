//! Finds the cells that a search wants, without looking at empty stretches.

use super::cells::{Block, Cells};
use super::{Tile, Tiles};
use crate::math::{Aabb, V};
use crate::shape::search::{Search, best_first};

struct Walk<'a, S, F> {
    tiles: &'a Tiles,
    y_up: bool,
    search: &'a S,
    /// The cells whose tiles can reach the search's span.
    wanted: Block,
    visit: F,
}

impl Tiles {
    /// Visits each wanted cell that is not empty, with its centre and its tiles.
    #[inline]
    pub(in crate::shape) fn search(&self, y_up: bool, search: &impl Search, visit: impl FnMut([u32; 2], V, &[Tile])) {
        let wanted = self.cells_reaching(search.span(), y_up);
        if wanted.count() > 0 {
            Walk { tiles: self, y_up, search, wanted, visit }.descend(&self.cells, self.whole());
        }
    }

    /// The cells whose tiles can reach some bounds, given in the grid's axes.
    pub(crate) fn cells_reaching(&self, span: Aabb, y_up: bool) -> Block {
        let (low, high) = (span.min - self.legend.reach.max, span.max - self.legend.reach.min);
        let (top, bottom) = if y_up { (-high.y, -low.y) } else { (low.y, high.y) };
        // The cells whose centres are in a range. The margin is for rounding in the division.
        let range = |low: f64, high: f64, size: f32| match f64::from(size) {
            0.0 => (0, u32::MAX),
            size => ((low / size + 0.499_999) as u32, (high / size + 0.500_001) as u32),
        };
        let (x, y) = (range(low.x, high.x, self.cell_size.x), range(top, bottom, self.cell_size.y));
        Block { min: [x.0, y.0], max: [x.1, y.1] }.clip(self.whole())
    }
}

impl<S: Search, F: FnMut([u32; 2], V, &[Tile])> Walk<'_, S, F> {
    fn rank(&self, block: Block) -> f64 {
        self.search.rank(self.tiles.bounds_of(block, self.y_up))
    }

    fn descend(&mut self, mut node: &Cells, mut block: Block) {
        while let Cells::Halves(halves) = node {
            let blocks = block.halves();
            let is_before = |a: [u32; 2], b: [u32; 2]| (a[0] < b[0]) & (a[1] < b[1]);
            let (in_first, in_second) =
                (is_before(self.wanted.min, blocks[0].max), is_before(blocks[1].min, self.wanted.max));
            if in_first & in_second {
                let rank = |i: usize| {
                    if halves[i].is_empty() { f64::INFINITY } else { self.rank(blocks[i].clip(self.wanted)) }
                };
                return best_first(self.search, [0, 1].map(rank), |half| self.descend(&halves[half], blocks[half]));
            }
            // Which way it goes cannot be predicted, so there is no branch on it.
            (node, block) = (&halves[usize::from(in_second)], blocks[usize::from(in_second)]);
        }
        if !node.is_empty() {
            self.scan(node, block, block.clip(self.wanted));
        }
    }

    fn scan(&mut self, leaf: &Cells, block: Block, part: Block) {
        if part.count() > S::BLOCK {
            let halves = part.halves();
            let ranks = halves.map(|half| self.rank(half));
            return best_first(self.search, ranks, |half| self.scan(leaf, block, halves[half]));
        }
        for row in part.min[1]..part.max[1] {
            for column in part.min[0]..part.max[0] {
                let number = leaf.get(block, [column, row]);
                if number != 0 {
                    let center = self.tiles.center([column, row], self.y_up);
                    (self.visit)([column, row], center, self.tiles.legend.tiles(number));
                }
            }
        }
    }
}
