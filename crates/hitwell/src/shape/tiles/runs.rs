//! Neighbouring cells of a row, taken together. A body on a grid of pixels then meets a few bars, and not a hundred
//! squares.

use super::cells::WORD;
use super::{Block, Tiles};
use crate::math::ones;
use std::ops::Range;

/// A run never crosses a multiple of this many columns, so it is the same run whichever search finds it.
const LONGEST_RUN: u32 = WORD;

/// Cells of one row.
pub(crate) enum Run {
    /// So many full cells, from this one on.
    Full([u32; 2], u32),
    /// A cell that is neither full nor empty.
    Shaped([u32; 2]),
}

/// The stretches of bits that are set, lowest first.
#[inline]
fn stretches(word: u64) -> impl Iterator<Item = Range<u32>> {
    ones(word & !(word << 1)).map(move |start| start..start + (word >> start).trailing_ones())
}

impl Tiles {
    /// Visits stretches of filled cells, each a row and some columns, that together are all those of a block.
    pub(crate) fn each_stretch(&self, block: Block, mut visit: impl FnMut(u32, Range<u32>)) {
        for part in self.parts(block.clip(self.whole())) {
            for row in part.min[1]..part.max[1] {
                let (start, word) = (part.min[0], self.cells.filled_in_row(row, part.min[0], part.max[0]));
                stretches(word).for_each(|bits| visit(row, start + bits.start..start + bits.end));
            }
        }
    }

    /// Whether a run that has a cell in a block passes a test. None is tested twice.
    #[inline]
    pub(crate) fn any_run(&self, block: Block, mut test: impl FnMut(Run) -> bool) -> bool {
        let mut in_row = |part: Block, first: u32, row: u32| {
            let wanted = part.min[0].max(first) - first..(part.max[0] - first).min(LONGEST_RUN);
            let filled = self.cells.filled_in_row(row, first, self.size[0].min(first + LONGEST_RUN));
            let shaped = self.shaped_among(filled, [first, row]);
            ones(shaped).any(|bit| wanted.contains(&bit) && test(Run::Shaped([first + bit, row])))
                || stretches(filled & !shaped).any(|bits| {
                    // It belongs to the part that has the first of its cells in the block.
                    let start = bits.start.max(block.min[0].saturating_sub(first));
                    let run = Run::Full([first + bits.start, row], bits.end - bits.start);
                    start < bits.end && wanted.contains(&start) && test(run)
                })
        };
        block.count() > 0
            && self.parts(block).any(|part| {
                let mut firsts = (part.min[0] / LONGEST_RUN * LONGEST_RUN..part.max[0]).step_by(LONGEST_RUN as usize);
                firsts.any(|first| (part.min[1]..part.max[1]).any(|row| in_row(part, first, row)))
            })
    }

    /// Which of the filled cells of a row, given as bits from a first cell, are not full.
    #[inline]
    fn shaped_among(&self, filled: u64, [first, row]: [u32; 2]) -> u64 {
        let unsure = if self.legend.is_all_full { 0 } else { filled };
        ones(unsure).filter(|bit| !self.is_full([first + bit, row])).fold(0, |shaped, bit| shaped | 1 << bit)
    }
}
