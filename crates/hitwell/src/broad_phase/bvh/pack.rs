//! Builds a packed Hilbert R-tree.
//!
//! Boxes are put in order along a Hilbert curve. Each sixteen in a row make a leaf, each sixteen leaves a node, and so
//! on. That takes a few nanoseconds a box, whatever their sizes and wherever they are.

use super::hilbert::Sorter;
use super::{Node, Tree};
use crate::broad_phase::Aabb32;
use crate::broad_phase::aabb_x16::{Aabb32x16, LANES};
use crate::broad_phase::lanes::{Aabb32x8, Picks};
use crate::broad_phase::simd::{Simd, dispatch};

/// How far the boxes of a leaf may go beyond its first bounds, as a share of the size of those.
const ROOM: f32 = 0.5;

/// The boxes for the next tree.
#[derive(Default)]
pub(super) struct Packer {
    boxes: Vec<Aabb32>,
    ids: Vec<u32>,
    sorter: Sorter,
}

impl Packer {
    #[inline]
    pub fn add(&mut self, id: u32, rect: Aabb32) {
        self.ids.push(id);
        self.boxes.push(rect);
    }

    /// For an empty packer.
    #[inline]
    pub fn add_all(&mut self, ids: impl Iterator<Item = u32>, box_of: impl Fn(u32) -> Aabb32) {
        ids.for_each(|id| self.ids.push(id));
        self.boxes.extend(self.ids.iter().map(move |&id| box_of(id)));
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Moves its boxes, if it has any, into a tree at the end of the nodes. It pads them by a tolerance if that is given.
    pub fn pack(&mut self, nodes: &mut Vec<Node>, slack: Option<f32>) -> Option<Tree> {
        let (first, len) = (nodes.len(), Some(self.len()).filter(|&len| len > 0)?);
        dispatch!(simd => {
            self.add_leaves(simd, nodes, slack);
            add_parents(simd, nodes, first);
        });
        self.ids.clear();
        self.boxes.clear();
        Some(Tree { first, leaves: len.div_ceil(LANES), root: nodes.len() - 1, len, widenings: 0 })
    }

    #[inline(always)]
    fn add_leaves<S: Simd>(&mut self, simd: S, nodes: &mut Vec<Node>, slack: Option<f32>) {
        let Packer { boxes, ids, sorter } = self;
        let order = sorter.order(boxes);
        // Spare lanes repeat a box, and so leave the bounds as they are.
        order.resize(order.len().next_multiple_of(LANES), order[order.len() - 1]);
        let picks = Picks::new(simd, boxes, order.as_chunks().0);
        for (nth, places) in order.as_chunks::<LANES>().0.iter().enumerate() {
            let mut halves =
                [Aabb32x8::new(picks.columns(simd, 2 * nth)), Aabb32x8::new(picks.columns(simd, 2 * nth + 1))];
            if let Some(slack) = slack {
                halves = [halves[0].padded(slack), halves[1].padded(slack)];
            }
            let (filled, ids) = (first_lanes(ids.len() - nth * LANES), places.map(|place| ids[place as usize]));
            nodes.push(Node { boxes: Aabb32x16::new(halves), ids, room: Aabb32::EVERYWHERE, filled, is_leaf: true });
        }
    }
}

/// Adds the levels above the leaves, which start at `first`.
#[inline(always)]
fn add_parents<S: Simd>(simd: S, nodes: &mut Vec<Node>, first: usize) {
    let mut level = first..nodes.len();
    while level.len() > 1 {
        for first in level.clone().step_by(LANES) {
            let mut parent = Node { filled: first_lanes(level.end - first), ..Node::default() };
            for lane in 0..LANES {
                let child = (first + lane).min(level.end - 1);
                let bounds = nodes[child].boxes.bounds(simd);
                nodes[child].room = bounds.stretched([0.0; 2], ROOM * bounds.longest_side());
                parent.boxes.set(lane, bounds);
                parent.ids[lane] = child as u32;
            }
            nodes.push(parent);
        }
        level = level.end..nodes.len();
    }
}

/// A bit for each of so many lanes, or for all.
#[inline]
fn first_lanes(count: usize) -> u16 {
    u16::MAX >> LANES.saturating_sub(count)
}
