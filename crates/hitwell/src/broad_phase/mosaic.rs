//! A bitmap of scenery that is mostly equal rectangles side by side, as a level made of one collider a tile is.
//!
//! A ray reads one word for each row that it crosses, and learns which tile it meets first without reading anything
//! else about it. That keeps rays quick in a level far larger than the processor's caches.

use super::aabb::{larger, smaller, typical};
use super::{CenteredBox, Rect};

/// There may be this many cells for each box.
const SPARSEST: usize = 16;
/// A line that spans more cells than this is left to the grid, which skips empty space in larger steps.
const LONGEST: f64 = 512.0;
/// How many bits one read gives, wherever in a byte they start.
const WORD: usize = 56;
const EMPTY: u32 = u32::MAX;
/// For a cell that is reached by anything but one tile.
const MIXED: u32 = u32::MAX - 1;

pub struct Mosaic {
    /// The corner of the first cell. The cells round the edge are empty.
    origin: [f64; 2],
    size: [f64; 2],
    per_cell: [f64; 2],
    counts: [usize; 2],
    /// Both go row by row.
    bits: Vec<u8>,
    ids: Vec<u32>,
}

/// One of the boxes to make a mosaic of.
pub struct Stone {
    pub id: u32,
    pub aabb: CenteredBox,
    /// Whether it may be given as a tile, if it is an upright rectangle.
    pub is_plain: bool,
}

/// What a line meets first.
pub enum First {
    Nothing,
    Tile { id: u32, center: [f64; 2], half: [f64; 2] },
    Unknown,
}

impl Mosaic {
    /// `None` unless most of the stones are tiles, and they are not too scattered.
    pub fn new(stones: &[Stone], slack: f32) -> Option<Mosaic> {
        let half = |stone: &Stone| (stone.is_plain && stone.aabb.radius() == Some(0.0)).then(|| stone.aabb.half());
        let usual = |axis: usize| typical(stones.len(), |nth| Some(half(&stones[nth])?[axis]));
        let usual = [usual(0)?, usual(1)?];
        let is_usual = |stone: &Stone| half(stone) == Some(usual);
        let model = stones[stones.len() / 2..].iter().find(|stone| is_usual(stone))?.aabb.center().map(f64::from);
        let all = stones.iter().fold(Rect::EMPTY, |all, stone| all.join(stone.aabb.rect(slack)));

        let size = usual.map(|half| 2.0 * f64::from(half));
        let before = [0, 1].map(|axis| ((model[axis] - f64::from(all.min[axis])) / size[axis]).ceil() + 1.5);
        let origin = [0, 1].map(|axis| model[axis] - before[axis] * size[axis]);
        let counts = [0, 1].map(|axis| ((f64::from(all.max[axis]) - origin[axis]) / size[axis]).ceil() + 2.0);
        let is_compact = counts[0] * counts[1] <= (SPARSEST * stones.len()) as f64;
        let counts = is_compact.then(|| counts.map(|count| count as usize))?;
        let (ids, per_cell) = (vec![EMPTY; counts[0] * counts[1]], size.map(|size| 1.0 / size));
        let mut mosaic = Mosaic { origin, size, per_cell, counts, bits: vec![0; ids.len() / 8 + 8], ids };

        let (mut tiles, mut cells_left) = (0, SPARSEST * stones.len());
        for stone in stones {
            let (center, rect) = (stone.aabb.center().map(f64::from), stone.aabb.rect(slack));
            let cell = mosaic.cell_of(center);
            if is_usual(stone) && mosaic.center_of(cell) == center {
                mosaic.mark(cell, stone.id);
                tiles += 1;
                continue;
            }
            let [first, last] = [rect.min, rect.max].map(|corner| mosaic.cell_of(corner.map(f64::from)));
            cells_left = cells_left.checked_sub((last[0] - first[0] + 1) * (last[1] - first[1] + 1))?;
            (first[1]..=last[1]).for_each(|y| (first[0]..=last[0]).for_each(|x| mosaic.mark([x, y], MIXED)));
        }
        (2 * tiles > stones.len()).then_some(mosaic)
    }

    /// The first cell in use that a line comes within `pad` of.
    #[inline]
    pub fn first(&self, from: [f64; 2], by: [f64; 2], pad: f64) -> First {
        let [x, y] = [0, 1].map(|axis| (from[axis] - self.origin[axis]) * self.per_cell[axis]);
        let ([dx, dy], pad) = ([0, 1].map(|axis| by[axis] * self.per_cell[axis]), self.per_cell.map(|per| per * pad));
        if dx.abs() + dy.abs() + pad[0] + pad[1] > LONGEST {
            return First::Unknown;
        }
        let [left, right] = self.span(0, [x + smaller(dx, 0.0) - pad[0], x + larger(dx, 0.0) + pad[0]]);
        let [top, bottom] =
            self.span(1, [y + smaller(dy, 0.0) - pad[1], y + larger(dy, 0.0) + pad[1]]).map(|y| y as i32);
        let slope = dx / larger(dy.abs(), pad[1] / 1024.0).copysign(dy);
        let room = pad[0] + pad[1] * slope.abs();
        let (back, on) = (x + smaller(slope, 0.0) - room, x + larger(slope, 0.0) + room);
        let (start, step) = if dy < 0.0 { (bottom, -1) } else { (top, 1) };
        for row in (0..bottom - top + 1).map(|nth| start + nth * step) {
            let shift = (f64::from(row) - y) * slope;
            let columns = [back, on].map(|x| smaller(larger(x + shift, left), right) as i32 as usize);
            if let Some(column) = self.first_in_row(row as usize, columns, dx < 0.0) {
                return self.occupant([column, row as usize]);
            }
        }
        First::Nothing
    }

    /// The part of a span of an axis that is within the cells.
    #[inline]
    fn span(&self, axis: usize, span: [f64; 2]) -> [f64; 2] {
        span.map(|at| smaller(larger(at, 0.0), self.counts[axis] as f64 - 1.0))
    }

    #[inline]
    fn first_in_row(&self, row: usize, [mut from, to]: [usize; 2], backward: bool) -> Option<usize> {
        let mut found = None;
        loop {
            let at = row * self.counts[0] + from;
            let word = u64::from_le_bytes(*self.bits[at / 8..].first_chunk()?) >> (at % 8);
            let word = word & ((1 << (to - from + 1).min(WORD)) - 1);
            if word != 0 {
                let bit = if backward { word.ilog2() } else { word.trailing_zeros() };
                found = found.filter(|_| !backward).or(Some(from + bit as usize));
            }
            from += WORD;
            if from > to {
                return found;
            }
        }
    }

    #[inline]
    fn occupant(&self, cell: [usize; 2]) -> First {
        match self.ids[cell[1] * self.counts[0] + cell[0]] {
            MIXED => First::Unknown,
            id => First::Tile { id, center: self.center_of(cell), half: self.size.map(|size| size * 0.5) },
        }
    }

    fn cell_of(&self, point: [f64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| ((point[axis] - self.origin[axis]) * self.per_cell[axis]) as usize)
    }

    #[inline]
    fn center_of(&self, cell: [usize; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + (f64::from(cell[axis] as u32) + 0.5) * self.size[axis])
    }

    fn mark(&mut self, [x, y]: [usize; 2], id: u32) {
        let at = y * self.counts[0] + x;
        self.ids[at] = if self.ids[at] == EMPTY { id } else { MIXED };
        self.bits[at / 8] |= 1 << (at % 8);
    }
}
