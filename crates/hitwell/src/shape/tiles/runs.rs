//! Neighbouring cells of a row, taken together. A body on a grid of pixels then meets a few bars, and not a hundred
//! squares.

use super::cells::WORD;
use super::{Block, Tiles};
use crate::math::ones;
use std::ops::{ControlFlow, Range};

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

    /// Visits each run that has a cell in a block, once.
    #[inline]
    pub(crate) fn each_run(&self, block: Block, mut visit: impl FnMut(Run) -> ControlFlow<()>) -> ControlFlow<()> {
        if block.count() == 0 {
            return ControlFlow::Continue(());
        }
        for part in self.parts(block) {
            for first in (part.min[0] / LONGEST_RUN * LONGEST_RUN..part.max[0]).step_by(LONGEST_RUN as usize) {
                let wanted = part.min[0].max(first) - first..(part.max[0] - first).min(LONGEST_RUN);
                for row in part.min[1]..part.max[1] {
                    let filled = self.cells.filled_in_row(row, first, self.size[0].min(first + LONGEST_RUN));
                    let shaped = self.shaped_among(filled, [first, row]);
                    for bit in ones(shaped).filter(|bit| wanted.contains(bit)) {
                        visit(Run::Shaped([first + bit, row]))?;
                    }
                    for bits in stretches(filled & !shaped) {
                        // It belongs to the part that has the first of its cells in the block.
                        let start = bits.start.max(block.min[0].saturating_sub(first));
                        if start < bits.end && wanted.contains(&start) {
                            visit(Run::Full([first + bits.start, row], bits.end - bits.start))?;
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Which of the filled cells of a row, given as bits from a first cell, are not full.
    #[inline]
    fn shaped_among(&self, filled: u64, [first, row]: [u32; 2]) -> u64 {
        let unsure = if self.legend.is_all_full { 0 } else { filled };
        ones(unsure).filter(|bit| !self.is_full([first + bit, row])).fold(0, |shaped, bit| shaped | 1 << bit)
    }
}
