//! Searches a grid by box, along a segment and around a point. A small search goes straight to its patches.

use super::block::Block;
use super::tree::Seeker;
use super::{Aabb32, Grid, Key, Level};
use crate::broad_phase::aabb::{larger, smaller};
use crate::broad_phase::aabb_x16::LANES;
use crate::broad_phase::probe::{NearestFirst, Point, Probe, SweptBox, rounded_up};
use crate::broad_phase::set_bits;
use crate::broad_phase::simd::{Simd, dispatch, prefetch};
use crate::math::Both;
use smallvec::SmallVec;

/// A box that spans more patches than this, across and down together, goes down the tree.
const WIDE_BOX: u32 = 8;
/// And so does a segment that spans more than this.
const LONG_SEGMENT: u32 = 32;
/// One that spans no more than this looks at every patch in its bounds.
const SHORT_SEGMENT: u32 = 3;

/// The ids that a search by box has found.
pub type Found = SmallVec<[u32; 64]>;

impl Level {
    /// The first and last patch on an axis whose boxes can reach a span.
    #[inline]
    fn patches(&self, axis: usize, [min, max]: [f32; 2]) -> [u32; 2] {
        let clamp = |value: f32| smaller(larger(value, self.extent.min[axis]), self.extent.max[axis]);
        [self.cell_of(clamp(min - self.reach[axis])) >> 2, self.cell_of(clamp(max)) >> 2]
    }

    /// The first and last patch whose boxes can reach a box, or `None` if none can.
    #[inline]
    fn patches_near(&self, rect: Aabb32) -> Option<[[u32; 2]; 2]> {
        let [x, y] = [0, 1].both(|axis| self.patches(axis, [rect.min[axis], rect.max[axis]]));
        self.extent.meets(rect).then_some([[x[0], y[0]], [x[1], y[1]]])
    }
}

impl Grid {
    /// Adds the boxes that meet this one.
    pub fn near(&self, rect: Aabb32, found: &mut Found) {
        let mut seeker = Near { rect, found };
        for level in &self.levels {
            if let Some([first, last]) = level.patches_near(rect) {
                self.visit_patches(level, first, last, &mut seeker);
            }
        }
    }

    #[inline]
    fn visit_patches(&self, level: &Level, first: [u32; 2], last: [u32; 2], seeker: &mut impl Seeker) {
        if last[0] - first[0] + last[1] - first[1] > WIDE_BOX {
            return self.descend(level, first, last, seeker);
        }
        for y in first[1]..last[1] + 1 {
            for x in first[0]..last[0] + 1 {
                self.visit_patch(level, [x, y], seeker);
            }
        }
    }

    /// Visits the boxes that a segment enters by the share `limit` of its length, which `visit` may lower.
    pub fn along(&self, segment: &SweptBox, limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let mut seeker = NearestFirst::new(segment, limit, visit);
        for level in &self.levels {
            let [x, y] = [0, 1].both(|axis| segment.covers(axis, 0.0, seeker.limit));
            let swept = Aabb32 { min: [x[0], y[0]], max: [x[1], y[1]] };
            let Some([first, last]) = level.patches_near(swept) else { continue };
            let span = last[0] - first[0] + last[1] - first[1];
            let stout = segment.start.longest_side() > 8.0 * level.cell;
            if span <= SHORT_SEGMENT {
                for y in onward([first[1], last[1]], segment.by[1]) {
                    for x in onward([first[0], last[0]], segment.by[0]) {
                        self.visit_patch(level, [x, y], &mut seeker);
                    }
                }
            } else if span <= if stout { WIDE_BOX } else { LONG_SEGMENT } {
                self.step_along(level, first, last, &mut seeker);
            } else {
                self.descend(level, first, last, &mut seeker);
            }
        }
        seeker.exact_limit
    }

    /// Takes one line of patches at a time, across the way that the segment mostly goes.
    #[inline]
    fn step_along(&self, level: &Level, first: [u32; 2], last: [u32; 2], seeker: &mut NearestFirst<'_, SweptBox>) {
        let segment = seeker.probe;
        let main = usize::from(segment.by[1].abs() > segment.by[0].abs());
        for line in onward([first[main], last[main]], segment.by[main]) {
            let near_side = level.border(line);
            let [enters, leaves] = segment.inside(main, near_side, near_side + 4.0 * level.cell + level.reach[main]);
            if enters > seeker.limit {
                return;
            }
            let span = segment.covers(1 - main, larger(enters, 0.0), smaller(leaves, seeker.limit));
            for across in onward(level.patches(1 - main, span), segment.by[1 - main]) {
                let place = if main == 0 { [line, across] } else { [across, line] };
                self.visit_patch(level, place, seeker);
            }
        }
    }

    /// Visits the boxes within `limit` of a point, which `visit` may lower.
    pub fn around(&self, point: [f64; 2], limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let point = Point::new(point);
        let mut seeker = NearestFirst::new(&point, limit, visit);
        for level in &self.levels {
            // The point's own patch mostly holds something so near that few others are left to look at.
            let own = [0, 1].both(|axis| level.patches(axis, [point.0.max[axis]; 2])[1]);
            self.visit_patch(level, own, &mut seeker);
            if let Some([first, last]) = level.patches_near(point.0.padded(rounded_up(seeker.exact_limit))) {
                self.visit_patches(level, first, last, &mut Except(Key::new(level.class, 0, own), &mut seeker));
            }
        }
        seeker.exact_limit
    }

    /// The chain of blocks that starts with one.
    #[inline]
    fn chain(&self, head: u32) -> impl Iterator<Item = &Block> {
        std::iter::successors(self.blocks.get(head as usize), |block| self.blocks.get(block.next as usize))
    }
}

/// The numbers from `first` to `last`, backward if `way` is negative.
#[inline]
fn onward([first, last]: [u32; 2], way: f32) -> impl Iterator<Item = u32> {
    let (start, step) = if way < 0.0 { (last, u32::MAX) } else { (first, 1) };
    (0..(last + 1).saturating_sub(first)).map(move |nth| start.wrapping_add(nth.wrapping_mul(step)))
}

struct Near<'a> {
    rect: Aabb32,
    found: &'a mut Found,
}

impl Seeker for Near<'_> {
    fn rank(&self, region: Aabb32) -> Option<f32> {
        region.meets(self.rect).then_some(0.0)
    }

    #[inline]
    fn visit(&mut self, grid: &Grid, patch: &Block) {
        let met = patch.meeting(self.rect);
        let (mut block, mut boxes, mut links) = (patch, met & !patch.links, set_bits(met & patch.links));
        loop {
            set_bits(boxes).for_each(|lane| self.found.push(block.ids[lane % LANES]));
            let next = grid.blocks.get(block.next as usize);
            let Some(next) = next.or_else(|| grid.blocks.get(patch.ids[links.next()? % LANES] as usize)) else { break };
            (block, boxes) = (next, next.meeting(self.rect));
        }
    }
}

impl<P: Probe> Seeker for NearestFirst<'_, P> {
    fn rank(&self, region: Aabb32) -> Option<f32> {
        self.probe.rank(region, self.limit)
    }

    #[inline]
    fn visit(&mut self, grid: &Grid, patch: &Block) {
        dispatch!(simd => self.visit_cells(simd, grid, patch));
    }
}

impl<P: Probe> NearestFirst<'_, P> {
    #[inline(always)]
    fn visit_cells(&mut self, simd: impl Simd, grid: &Grid, patch: &Block) {
        // They lie past the boxes, and are wanted next.
        prefetch(&patch.ids[LANES - 1]);
        let mut cells = self.ranking(simd, &patch.boxes, patch.filled);
        while let Some(lane) = cells.take(self.limit) {
            if patch.links >> lane & 1 == 0 {
                self.visit_box(patch.ids[lane]);
                continue;
            }
            for block in grid.chain(patch.ids[lane]) {
                let mut boxes = self.ranking(simd, &block.boxes, block.filled);
                while let Some(lane) = boxes.take(self.limit) {
                    self.visit_box(block.ids[lane]);
                }
            }
        }
    }
}

/// A search that passes over a patch that it has already been to.
struct Except<'a, S>(Key, &'a mut S);

impl<S: Seeker> Seeker for Except<'_, S> {
    fn rank(&self, region: Aabb32) -> Option<f32> {
        self.1.rank(region)
    }

    #[inline]
    fn visit(&mut self, grid: &Grid, patch: &Block) {
        if patch.key != self.0 {
            self.1.visit(grid, patch);
        }
    }
}
