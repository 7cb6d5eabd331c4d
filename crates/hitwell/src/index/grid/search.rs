//! Searches a grid by box, along a segment and around a point. A small search goes straight to its cells.

use super::block::{Block, LANES};
use super::tree::Seeker;
use super::{BIAS, Grid, Key, Level, Rect};
use crate::index::blob::{ROUNDING, larger, smaller};
use crate::index::set_bits;

/// A box that spans more cells than this, across and down together, goes down the tree.
const WIDE_BOX: u32 = 10;
/// And so does a segment that spans more than this.
const LONG_SEGMENT: u32 = 40;

/// A box moving in a straight line.
pub(crate) struct Segment {
    /// The box at the start, with room for rounding anywhere on the way.
    pub(super) start: Rect,
    by: [f32; 2],
    /// One over `by`, but finite.
    pub(super) per: [f32; 2],
}

impl Segment {
    #[inline]
    pub fn new(from: [f64; 2], by: [f64; 2], pad: [f64; 2]) -> Segment {
        let [from, by, pad] = [from, by, pad].map(|pair| pair.map(|value| value as f32));
        let half = [0, 1].map(|axis| pad[axis] + (from[axis].abs() + by[axis].abs() + pad[axis]) * ROUNDING);
        Segment {
            start: Rect {
                min: [0, 1].map(|axis| from[axis] - half[axis]),
                max: [0, 1].map(|axis| from[axis] + half[axis]),
            },
            by,
            per: by.map(|by| (1.0 / larger(by.abs(), 1e-25)).copysign(by)),
        }
    }

    /// The least and the greatest coordinate that it covers on an axis, between two shares of its length.
    #[inline]
    fn covers(&self, axis: usize, from: f32, to: f32) -> [f32; 2] {
        let (from, to) = (self.by[axis] * from, self.by[axis] * to);
        [self.start.min[axis] + smaller(from, to), self.start.max[axis] + larger(from, to)]
    }

    /// The shares of its length between which it is inside a span of an axis.
    #[inline]
    fn inside(&self, axis: usize, min: f32, max: f32) -> [f32; 2] {
        let (low, high) =
            ((min - self.start.max[axis]) * self.per[axis], (max - self.start.min[axis]) * self.per[axis]);
        [smaller(low, high), larger(low, high)]
    }
}

impl Level {
    /// The first and last cell on an axis whose boxes can reach a span.
    #[inline]
    fn cells(&self, axis: usize, [min, max]: [f32; 2]) -> [u32; 2] {
        let clamp = |value: f32| smaller(larger(value, self.extent.min[axis]), self.extent.max[axis]);
        [self.cell_of(clamp(min - self.reach[axis])), self.cell_of(clamp(max))]
    }

    /// The first and last cell whose boxes can reach a box, or `None` if none can.
    #[inline]
    fn cells_near(&self, rect: Rect) -> Option<[[u32; 2]; 2]> {
        let [x, y] = [0, 1].map(|axis| self.cells(axis, [rect.min[axis], rect.max[axis]]));
        self.extent.meets(rect).then_some([[x[0], y[0]], [x[1], y[1]]])
    }
}

impl Grid {
    /// Visits the boxes that meet this one.
    #[inline]
    pub fn near(&self, rect: Rect, visit: impl FnMut(u32)) {
        let mut seeker = Near { rect, visit };
        for level in &self.levels {
            let Some([first, last]) = level.cells_near(rect) else { continue };
            if last[0] - first[0] + last[1] - first[1] > WIDE_BOX {
                self.descend(level, first, last, &mut seeker);
                continue;
            }
            for y in first[1]..last[1] + 1 {
                for x in first[0]..last[0] + 1 {
                    self.blocks_of(Key::new(level.class, 0, [x, y])).for_each(|block| seeker.visit(block));
                }
            }
        }
    }

    /// Visits the boxes that a segment enters by the share `limit` of its length, which `visit` may lower.
    pub fn along(&self, segment: &Segment, limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let mut seeker = Along { segment, queue: Queue::new(limit, visit) };
        for level in &self.levels {
            let [x, y] = [0, 1].map(|axis| segment.covers(axis, 0.0, seeker.queue.limit));
            let swept = Rect { min: [x[0], y[0]], max: [x[1], y[1]] };
            let Some([first, last]) = level.cells_near(swept) else { continue };
            let stout = segment.start.longest_side() > 2.0 * level.cell;
            if last[0] - first[0] + last[1] - first[1] > if stout { WIDE_BOX } else { LONG_SEGMENT } {
                self.descend(level, first, last, &mut seeker);
            } else {
                self.step_along(level, first, last, &mut seeker);
            }
        }
        seeker.queue.exact_limit
    }

    /// Takes one line of cells at a time, across the way that the segment mostly goes.
    #[inline]
    fn step_along(&self, level: &Level, first: [u32; 2], last: [u32; 2], seeker: &mut Along<'_>) {
        let segment = seeker.segment;
        let main = usize::from(segment.by[1].abs() > segment.by[0].abs());
        let (mut line, step) = if segment.by[main] < 0.0 { (last[main] as i32, -1) } else { (first[main] as i32, 1) };
        for _ in first[main]..last[main] + 1 {
            let near_side = level.border(line - BIAS);
            let [enters, leaves] = segment.inside(main, near_side, near_side + level.cell + level.reach[main]);
            if enters > seeker.queue.limit {
                return;
            }
            let span = segment.covers(1 - main, larger(enters, 0.0), smaller(leaves, seeker.queue.limit));
            let [from, to] = level.cells(1 - main, span);
            for across in from..to + 1 {
                let place = if main == 0 { [line as u32, across] } else { [across, line as u32] };
                self.blocks_of(Key::new(level.class, 0, place)).for_each(|block| seeker.gather(block));
            }
            seeker.queue.flush();
            line += step;
        }
    }

    /// Visits the boxes within `limit` of a point, which `visit` may lower.
    pub fn around(&self, point: [f64; 2], limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let mut seeker = Around { point: Rect::covering(point, point).padded(0.0), queue: Queue::new(limit, visit) };
        for level in &self.levels {
            if let Some([first, last]) = level.cells_near(seeker.point.padded(seeker.queue.limit)) {
                self.descend(level, first, last, &mut seeker);
            }
        }
        seeker.queue.exact_limit
    }
}

struct Near<F> {
    rect: Rect,
    visit: F,
}

impl<F: FnMut(u32)> Seeker for Near<F> {
    fn rank(&self, region: Rect) -> Option<f32> {
        region.meets(self.rect).then_some(0.0)
    }

    #[inline]
    fn visit(&mut self, block: &Block) {
        set_bits(block.meeting(self.rect)).for_each(|lane| (self.visit)(block.ids[lane % LANES]));
    }
}

struct Along<'a> {
    segment: &'a Segment,
    queue: Queue<'a>,
}

impl Along<'_> {
    #[inline]
    fn gather(&mut self, block: &Block) {
        let (crossed, ranks) = block.crossed(self.segment, self.queue.limit);
        set_bits(crossed).for_each(|lane| self.queue.push(ranks[lane % LANES], block.ids[lane % LANES]));
    }
}

impl Seeker for Along<'_> {
    fn rank(&self, region: Rect) -> Option<f32> {
        let [x, y] = [0, 1].map(|axis| self.segment.inside(axis, region.min[axis], region.max[axis]));
        let enters = larger(larger(x[0], y[0]), 0.0);
        (enters <= smaller(smaller(x[1], y[1]), self.queue.limit)).then_some(enters)
    }

    fn visit(&mut self, block: &Block) {
        self.gather(block);
        self.queue.flush();
    }
}

struct Around<'a> {
    point: Rect,
    queue: Queue<'a>,
}

impl Seeker for Around<'_> {
    fn rank(&self, region: Rect) -> Option<f32> {
        let Rect { min, max } = self.point;
        let [x, y] = [0, 1].map(|axis| larger(larger(region.min[axis] - max[axis], min[axis] - region.max[axis]), 0.0));
        Some((x * x + y * y).sqrt()).filter(|&distance| distance <= self.queue.limit)
    }

    fn visit(&mut self, block: &Block) {
        for lane in set_bits(block.filled()) {
            if let Some(rank) = self.rank(block.rect(lane)) {
                self.queue.push(rank, block.ids[lane]);
            }
        }
        self.queue.flush();
    }
}

/// A few boxes waiting to be visited nearest first, so that the first visit may spare the others.
struct Queue<'a> {
    /// A rank's bits above an id. Ranks are not negative, so these sort as they do.
    waiting: [u64; 16],
    len: usize,
    exact_limit: f64,
    /// A little more than the exact one.
    limit: f32,
    visit: &'a mut dyn FnMut(u32) -> f64,
}

impl<'a> Queue<'a> {
    #[inline]
    fn new(limit: f64, visit: &'a mut dyn FnMut(u32) -> f64) -> Queue<'a> {
        Queue { waiting: [0; 16], len: 0, exact_limit: limit, limit: rounded_up(limit), visit }
    }

    #[inline]
    fn push(&mut self, rank: f32, id: u32) {
        if self.len == self.waiting.len() {
            self.flush();
        }
        self.waiting[self.len] = u64::from(rank.abs().to_bits()) << 32 | u64::from(id);
        self.len += 1;
    }

    #[inline]
    fn flush(&mut self) {
        let waiting = &mut self.waiting[..std::mem::take(&mut self.len)];
        while let Some(nearest) = waiting.iter().copied().min()
            && f32::from_bits((nearest >> 32) as u32) <= self.limit
        {
            // As a rank that is NaN, which no limit admits.
            waiting.iter_mut().for_each(|entry| *entry = if *entry == nearest { u64::MAX } else { *entry });
            let limit = (self.visit)(nearest as u32);
            if limit < self.exact_limit {
                (self.exact_limit, self.limit) = (limit, rounded_up(limit));
            }
        }
    }
}

#[inline]
fn rounded_up(limit: f64) -> f32 {
    larger(limit as f32, 0.0) * (1.0 + ROUNDING)
}
