//! Sets the cells whose centres are in a convex region, a row at a time.

use super::cells::WORD;
use super::{Block, Tiles};
use crate::error::{Error, Result};
use crate::math::{Aabb, V};

impl Tiles {
    pub(crate) fn number_of(&self, symbol: char) -> Result<u16> {
        self.legend.number(symbol).ok_or(Error::NotInLegend { symbol })
    }

    /// Counts the cells that change. `span` gives the region's least and greatest x at a y, in the grid's axes.
    pub(crate) fn fill(
        &mut self,
        bounds: Aabb,
        y_up: bool,
        number: u16,
        span: impl Fn(f64) -> Option<[f64; 2]>,
    ) -> u32 {
        self.fill_block(self.centred_in(bounds, y_up), y_up, number, &span)
    }

    fn fill_block(&mut self, block: Block, y_up: bool, number: u16, span: &impl Fn(f64) -> Option<[f64; 2]>) -> u32 {
        if block.count() == 0 || number == 0 && !self.cells.may_have_any(block) {
            return 0;
        }
        if block.side(1) > WORD {
            let middle = block.min[1] + block.side(1) / 2;
            let halves =
                [Block { max: [block.max[0], middle], ..block }, Block { min: [block.min[0], middle], ..block }];
            return self.fill_block(halves[0], y_up, number, span) + self.fill_block(halves[1], y_up, number, span);
        }
        let mut changed = 0;
        for row in block.min[1]..block.max[1] {
            let y = self.center([0, row], y_up).y;
            let Some([left, right]) = span(y) else { continue };
            let run = self.centred_in(Aabb { min: V::new(left, y), max: V::new(right, y) }, y_up);
            for start in (run.min[0]..run.max[0]).step_by(WORD as usize) {
                let end = run.max[0].min(start + WORD);
                let wanted = match number {
                    0 => self.cells.filled_in_row(row, start, end),
                    _ => u64::MAX >> (WORD - (end - start)),
                };
                changed += self.write([start, row], wanted, number);
            }
        }
        changed
    }
}
