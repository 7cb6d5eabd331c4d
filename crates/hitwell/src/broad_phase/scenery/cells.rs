//! Searches a uniform grid whose cells' entries lie side by side, row after row, in one array.

use crate::broad_phase::{Found, Rect, Segment};
use crate::math::{Aabb, V, max, min};

/// Set in the id of an entry that stands for a finer grid of the small pieces in its cell.
pub(super) const NESTED: u32 = 1 << 31;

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
    /// Where each cell's entries start, and where those of the last end.
    pub starts: Vec<u32>,
    /// A bit for each cell that has entries. It stays in the cache when they do not.
    pub occupied: Vec<u64>,
    pub entries: Vec<Entry>,
    pub nested: Vec<Cells>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub min: [f32; 2],
    pub max: [f32; 2],
    pub id: u32,
}

impl Entry {
    #[inline]
    fn rect(&self) -> Rect {
        Rect { min: self.min, max: self.max }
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
        let V { x, y } = point.max(V::ZERO).min(self.last);
        [x as i32 as usize, y as i32 as usize]
    }

    /// Adds the pieces that meet a box, some perhaps several times. `rect` is the box in 32 bits.
    #[inline]
    pub fn near(&self, bounds: Aabb, rect: Rect, found: &mut Found) {
        let margin = V::splat(2.0 * self.margin);
        let [left, top] = self.cell(self.locate(bounds.min) - margin);
        let [right, bottom] = self.cell(self.locate(bounds.max) + margin);
        for row in top..bottom + 1 {
            let first = row * self.columns;
            let run = self.starts[first + left] as usize..self.starts[first + right + 1] as usize;
            for entry in self.entries.get(run).unwrap_or_default() {
                if entry.rect().meets(rect) {
                    match entry.id & NESTED {
                        0 => found.push(entry.id),
                        _ => self.near_nested(entry.id, bounds, rect, found),
                    }
                }
            }
        }
    }

    #[cold]
    fn near_nested(&self, id: u32, bounds: Aabb, rect: Rect, found: &mut Found) {
        self.nested[(id - NESTED) as usize].near(bounds, rect, found);
    }

    /// Visits the pieces whose bounds a fat line enters by the share `limit` of its length, some perhaps several times.
    /// It takes a row at a time, and in each only the occupied cells.
    pub fn along(&self, line: [V; 3], segment: &Segment, mut limit: f64, visit: &mut impl FnMut(u32) -> f64) -> f64 {
        let (from, by) = (self.locate(line[0]), line[1] * self.per_cell);
        // The last part is for rounding on a line that is very long beside a cell.
        let pad = line[2] * self.per_cell + V::splat(2.0 * self.margin + (from.abs() + by.abs()).largest() * 1e-15);
        let inverse = |by: f64| (1.0 / max(by.abs(), 1e-100)).copysign(by);
        let per = V::new(inverse(by.x), inverse(by.y));
        // The shares of the line at which it enters and leaves cells from `first` to `last`, along each axis.
        let shares = |first: V, last: V| {
            let (low, high) = (first - pad - from, last + V::splat(1.0) + pad - from);
            let (low, high) = (V::new(low.x * per.x, low.y * per.y), V::new(high.x * per.x, high.y * per.y));
            (low.min(high), low.max(high))
        };
        let between = |start: f64, end: f64| {
            let (start, end) = (from + by * start, from + by * end);
            [self.cell(start.min(end) - pad), self.cell(start.max(end) + pad)]
        };
        let (enters, leaves) = shares(V::ZERO, self.last);
        let (start, end) = (max(max(enters.x, enters.y), 0.0), min(min(leaves.x, leaves.y), limit));
        if start > end {
            return limit;
        }
        let [[_, top], [_, bottom]] = between(start, end);
        for nth in 0..bottom - top + 1 {
            let row = if per.y < 0.0 { bottom - nth } else { top + nth };
            let corner = V::new(0.0, f64::from(row as i32));
            let (enters, leaves) = shares(corner, corner);
            if enters.y > limit {
                break;
            }
            let [[left, _], [right, _]] = between(max(enters.y, start), min(leaves.y, end));
            let first = row * self.columns;
            let mut cells = [first + left, first + right + 1];
            while let Some(cell) = self.take_occupied(&mut cells, per.x < 0.0) {
                let corner = V::new(f64::from((cell - first) as i32), 0.0);
                if shares(corner, corner).0.x > limit {
                    break;
                }
                for entry in &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
                    if segment.enters(entry.rect(), limit) {
                        let share = match entry.id & NESTED {
                            0 => visit(entry.id),
                            _ => self.nested[(entry.id - NESTED) as usize].along(line, segment, limit, visit),
                        };
                        limit = min(limit, share);
                    }
                }
            }
        }
        limit
    }

    /// The first or last occupied cell from `start` up to `end`, which are moved past it.
    #[inline]
    fn take_occupied(&self, [start, end]: &mut [usize; 2], is_backward: bool) -> Option<usize> {
        while *start < *end {
            if is_backward {
                let (last, word) = ((*end - 1) % 64, self.occupied[(*end - 1) / 64]);
                let empty = (word << (63 - last)).leading_zeros() as usize;
                *end -= empty.min(last) + 1;
                if empty <= last {
                    return (*start <= *end).then_some(*end);
                }
            } else {
                let (left, word) = (63 - *start % 64, self.occupied[*start / 64]);
                let empty = (word >> (*start % 64)).trailing_zeros() as usize;
                *start += empty.min(left) + 1;
                if empty <= left {
                    return (*start <= *end).then(|| *start - 1);
                }
            }
        }
        None
    }
}
