//! A bounding volume hierarchy that is built in one go and never changed: a packed Hilbert R-tree.
//!
//! Boxes are put in order along a Hilbert curve. Each sixteen in a row make a leaf, each sixteen leaves a node, and so
//! on. That takes a few nanoseconds a box, whatever their sizes and wherever they are.

mod hilbert;

use super::aabb_x16::{Aabb32x16, LANES};
use super::lanes::{Aabb32x8, Picks};
use super::probe::{NearestFirst, Probe};
use super::simd::{Simd, dispatch, u32x8};
use super::{Aabb32, CenteredBox, Found, Scratch};
use hilbert::Sorter;

/// Enough for all the ids that there can be.
const DEPTH: usize = 8;

/// Is told of the boxes of a leaf before any of them is visited.
pub(super) type Prefetch<'a> = &'a dyn Fn(&[u32]);

#[derive(Clone, Default)]
pub(super) struct Bvh {
    /// The leaves, then each level above them. The last is the root.
    nodes: Vec<Node>,
    leaves: usize,
    len: usize,
    work: Scratch<Work>,
}

#[derive(Clone, Default)]
struct Node {
    boxes: Aabb32x16,
    /// Those of the boxes in a leaf, or else the places of nodes.
    ids: [u32; LANES],
    filled: u16,
}

#[derive(Default)]
struct Work {
    boxes: Vec<CenteredBox>,
    ids: Vec<u32>,
    sorter: Sorter,
}

impl Bvh {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Holds these boxes, padded by the tolerance, in place of what it held.
    #[inline]
    pub fn build(&mut self, boxes: impl Iterator<Item = (u32, CenteredBox)>, slack: f32) {
        let work = &mut self.work.0;
        work.ids.clear();
        work.boxes.clear();
        boxes.for_each(|(id, aabb)| {
            work.ids.push(id);
            work.boxes.push(aabb);
        });
        (self.len, self.leaves) = (work.ids.len(), work.ids.len().div_ceil(LANES));
        self.nodes.clear();
        dispatch!(simd => {
            self.add_leaves(simd, slack);
            self.add_parents(simd);
        });
    }

    #[inline(always)]
    fn add_leaves<S: Simd>(&mut self, simd: S, slack: f32) {
        let Work { boxes, ids, sorter } = &mut self.work.0;
        let order = sorter.order(boxes);
        // Spare lanes repeat a box, and so leave the bounds as they are.
        order.resize(self.leaves * LANES, order.last().copied().unwrap_or(0));
        let picks = Picks::new(simd, boxes, order.as_chunks().0);
        for (nth, places) in order.as_chunks::<LANES>().0.iter().enumerate() {
            let low = Aabb32x8::of_centered(picks.columns(simd, 2 * nth)).padded(slack);
            let high = Aabb32x8::of_centered(picks.columns(simd, 2 * nth + 1)).padded(slack);
            let (ids, filled) = (places.map(|place| ids[place as usize]), first_lanes(self.len - nth * LANES));
            self.nodes.push(Node { boxes: Aabb32x16::new([low, high]), ids, filled });
        }
    }

    #[inline(always)]
    fn add_parents<S: Simd>(&mut self, simd: S) {
        let mut level = 0..self.leaves;
        while level.len() > 1 {
            for first in level.clone().step_by(LANES) {
                let mut parent = Node { filled: first_lanes(level.end - first), ..Node::default() };
                for lane in 0..LANES {
                    let child = (first + lane).min(level.end - 1);
                    parent.boxes.set(lane, self.nodes[child].boxes.bounds(simd));
                    parent.ids[lane] = child as u32;
                }
                self.nodes.push(parent);
            }
            level = level.end..self.nodes.len();
        }
    }

    /// Adds the boxes that meet this one.
    #[inline]
    pub fn near(&self, rect: Aabb32, found: &mut Found) {
        if self.len > 0 {
            dispatch!(simd => self.descend(simd, rect, found));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, rect: Aabb32, found: &mut Found) {
        let (mut stack, mut height) = ([0; DEPTH * LANES], 1);
        let (mut ids, mut count) = ([0; 3 * LANES], 0);
        stack[0] = self.nodes.len() as u32 - 1;
        while height > 0 {
            height -= 1;
            let place = stack[height] as usize;
            if place >= self.leaves {
                height = self.nodes[place].push_meeting(simd, rect, &mut stack, height);
                continue;
            }
            count = self.nodes[place].push_meeting(simd, rect, &mut ids, count);
            if count > 2 * LANES {
                found.extend_from_slice(&ids[..std::mem::take(&mut count)]);
            }
        }
        found.extend_from_slice(&ids[..count]);
    }

    /// Makes a search, roughly nearest first, and returns the limit that it ends with.
    #[inline]
    pub fn nearest_first<P: Probe>(&self, mut search: NearestFirst<'_, P>, prefetch: Prefetch<'_>) -> f64 {
        if let Some(root) = self.nodes.len().checked_sub(1) {
            self.visit(root, &mut search, prefetch);
        }
        search.exact_limit
    }

    fn visit<P: Probe>(&self, place: usize, search: &mut NearestFirst<'_, P>, prefetch: Prefetch<'_>) {
        let node = &self.nodes[place];
        if place < self.leaves {
            prefetch(&node.ids);
        }
        dispatch!(simd => {
            let mut ranking = search.ranking(simd, &node.boxes, node.filled);
            while let Some(lane) = ranking.take(search.limit) {
                match place < self.leaves {
                    true => search.visit_box(node.ids[lane]),
                    false => self.visit(node.ids[lane] as usize, search, prefetch),
                }
            }
        });
    }
}

impl Node {
    /// Writes the ids of the boxes that meet one from `at` on, with no branch, and returns where they end.
    #[inline(always)]
    fn push_meeting<S: Simd>(&self, simd: S, rect: Aabb32, out: &mut [u32], at: usize) -> usize {
        let [low, high] = self.boxes.meeting(simd, self.filled, rect).to_le_bytes();
        let middle = at + low.count_ones() as usize;
        u32x8::from_slice(simd, &self.ids, 0).compress_into(low, out, at);
        u32x8::from_slice(simd, &self.ids, 8).compress_into(high, out, middle);
        middle + high.count_ones() as usize
    }
}

/// A bit for each of so many lanes, or for all.
#[inline]
fn first_lanes(count: usize) -> u16 {
    u16::MAX >> LANES.saturating_sub(count)
}
