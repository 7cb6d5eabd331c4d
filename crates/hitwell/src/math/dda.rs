//! Follows a line through a grid, a whole row at each step (a DDA), and in each row only the occupied cells.

use super::{Both, V, max, min};

/// A box that moves along a line, in units of cells. Cell `[0, 0]` reaches from 0 to 1.
///
/// The box must be a millionth of a cell larger all round than what it stands for, which covers rounding here.
#[derive(Clone, Copy)]
pub(crate) struct Dda {
    pub low: V,
    pub high: V,
    pub by: V,
}

/// The first column and row of some cells, and those just past the last.
type CellRange = [[u32; 2]; 2];

/// Rounds a number from 0 to 2^32 to the nearest whole one. A cast would truncate, and takes several times as long.
#[inline(always)]
fn whole(number: f64) -> u32 {
    (number + (1u64 << 52) as f64).to_bits() as u32
}

impl Dda {
    /// The cells within the bounds of its path, up to the share `limit` of that.
    #[inline(always)]
    pub fn range(&self, limit: f64, within: CellRange) -> CellRange {
        let ([least, most], by) = (within.both(|[x, y]| V::new(x.into(), y.into())), self.by * limit);
        let ends = [self.low + by.min(V::ZERO) - V::splat(0.5), self.high + by.max(V::ZERO) + V::splat(0.5)];
        ends.both(|end| end.max(least).min(most)).both(|end| [whole(end.x), whole(end.y)])
    }

    /// Visits the occupied cells that it passes by the share `limit` of its path, in that order. `visit` returns the
    /// share that is still of interest, and so does this.
    ///
    /// `range` is from [`Dda::range`]. `occupied` gives a bit for each of up to 64 cells of a row, from one column up
    /// to another.
    #[inline(always)]
    pub fn walk(
        &self,
        mut range: CellRange,
        mut limit: f64,
        occupied: impl Fn(u32, u32, u32) -> u64,
        mut visit: impl FnMut([u32; 2]) -> f64,
    ) -> f64 {
        let (Dda { low, high, by }, [[_, top], [_, bottom]]) = (*self, range);
        let (is_leftward, is_upward) = (by.x < 0.0, by.y < 0.0);
        let (mut row, step) = if is_upward { (bottom.wrapping_sub(1), -1) } else { (top, 1) };
        // How many rows it has gone when it enters the first, and when it leaves that.
        let enter = if is_upward { low.y - f64::from(bottom) } else { f64::from(top) - high.y };
        let (leave, slope) = (enter + (1.0 + high.y - low.y), by.x / max(by.y.abs(), 1e-9));
        let mut left = low.x - 0.5 + min(enter * slope, leave * slope);
        let mut right = high.x + 0.5 + max(enter * slope, leave * slope);
        while (range[0][1]..range[1][1]).contains(&row) {
            let column = |x: f64| whole(min(max(x, range[0][0].into()), range[1][0].into()));
            let (mut start, mut end) = (column(left), column(right));
            if start >= end && if is_leftward { end == range[0][0] } else { start == range[1][0] } {
                break;
            }
            while start < end {
                let count = (end - start).min(u64::BITS);
                let first = if is_leftward { end - count } else { start };
                let mut passed = [first, first + count];
                if let Some(bits) = std::num::NonZeroU64::new(occupied(row, first, first + count)) {
                    let column = first + if is_leftward { bits.ilog2() } else { bits.trailing_zeros() };
                    let share = visit([column, row]);
                    if share < limit {
                        if share < 0.0 {
                            return share;
                        }
                        (limit, range) = (share, self.range(share, range));
                        (start, end) = (start.max(range[0][0]), end.min(range[1][0]));
                    }
                    passed = [column, column + 1];
                } else if count < u64::BITS {
                    break;
                }
                (start, end) = if is_leftward { (start, passed[0].min(end)) } else { (passed[1].max(start), end) };
            }
            (row, left, right) = (row.wrapping_add_signed(step), left + slope, right + slope);
        }
        limit
    }
}
