//! A bounding volume hierarchy of boxes that come, go and move: a few packed trees, from large to small (the logarithmic
//! method of Bentley and Saxe).
//!
//! A box that stays near its leaf is changed in place, and the bounds above it are widened. Any other goes to the last
//! tree, which is a single leaf. When that is full it is packed together with the trees before it, up to the first that
//! is far larger. So a box is packed only a few times on its way up, and no tree is ever split or balanced.

mod hilbert;
mod pack;
mod search;

pub(super) use search::Prefetch;

use super::aabb_x16::{Aabb32x16, LANES};
use super::{Aabb32, Scratch, set_bits};
use pack::Packer;

/// A tree is left alone while it has more than this many times the boxes of all those after it.
const RATIO: usize = 12;
/// A tree is packed anew once so many of its boxes have been widened, for each leaf that it has.
const WIDENINGS_A_LEAF: usize = 8;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Bvh {
    /// Tree after tree: its leaves, and then each level above them up to its root.
    nodes: Vec<Node>,
    trees: Vec<Tree>,
    /// Where each id is: its leaf times the lanes, plus its lane. Empty until the first change, since many a BVH is only
    /// searched and then packed anew.
    spots: Vec<u32>,
    packer: Scratch<Packer>,
}

#[derive(Clone, Copy)]
struct Tree {
    first: usize,
    leaves: usize,
    root: usize,
    /// How many boxes it has now.
    len: usize,
    widenings: usize,
}

#[derive(Clone, Default)]
struct Node {
    boxes: Aabb32x16,
    /// Those of the boxes in a leaf, or else the places of nodes.
    ids: [u32; LANES],
    /// For a leaf: where its boxes may go without leaving it.
    room: Aabb32,
    filled: u16,
    is_leaf: bool,
}

impl Bvh {
    /// Holds the boxes of these ids, padded by the tolerance, in place of what it held.
    #[inline]
    pub fn build(&mut self, ids: impl Iterator<Item = u32>, box_of: impl Fn(u32) -> Aabb32, slack: f32) {
        self.nodes.clear();
        self.trees.clear();
        self.spots.clear();
        self.packer.0.add_all(ids, box_of);
        self.trees.extend(self.packer.0.pack(&mut self.nodes, Some(slack)));
    }

    /// Adds a box, or changes the one that has this id.
    pub fn put(&mut self, id: u32, rect: Aabb32) {
        if let Some((tree, leaf, lane)) = self.locate(id) {
            if self.nodes[leaf].room.holds(rect) {
                self.nodes[leaf].boxes.set(lane, rect);
                return self.refit(tree, leaf, rect);
            }
            self.remove(id);
        }
        let count = self.trees.len();
        let Some(last) = self.trees.last_mut().filter(|last| last.leaves == 1 && last.len < LANES) else {
            self.packer.0.add(id, rect);
            return self.merge(count - usize::from(self.trees.last().is_some_and(|last| last.leaves == 1)));
        };
        let leaf = &mut self.nodes[last.root];
        let lane = leaf.filled.trailing_ones() as usize;
        leaf.boxes.set(lane, rect);
        (leaf.ids[lane], leaf.filled, last.len) = (id, leaf.filled | 1 << lane, last.len + 1);
        note_spot(&mut self.spots, id, last.root * LANES + lane);
    }

    /// Widens the boxes above a leaf until they hold this one.
    fn refit(&mut self, nth: usize, mut node: usize, rect: Aabb32) {
        let tree = &mut self.trees[nth];
        let mut level = tree.first..tree.first + tree.leaves;
        while node < tree.root {
            let (parent, lane) = (level.end + (node - level.start) / LANES, (node - level.start) % LANES);
            let bounds = self.nodes[parent].boxes.rect(lane);
            if bounds.holds(rect) {
                break;
            }
            self.nodes[parent].boxes.set(lane, bounds.join(rect));
            (node, level) = (parent, level.end..level.end + level.len().div_ceil(LANES));
            tree.widenings += 1;
        }
        if tree.widenings > WIDENINGS_A_LEAF * tree.leaves {
            self.merge(nth);
        }
    }

    /// Says whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        let Some((nth, leaf, lane)) = self.locate(id) else { return false };
        let tree = &mut self.trees[nth];
        self.nodes[leaf].filled &= !(1 << lane);
        (self.spots[id as usize], tree.len) = (NOWHERE, tree.len - 1);
        if 2 * tree.len < (tree.leaves - 1) * LANES {
            self.merge(nth);
        }
        true
    }

    /// Which tree, leaf and lane a box is in.
    fn locate(&mut self, id: u32) -> Option<(usize, usize, usize)> {
        if self.spots.is_empty() {
            self.note_spots_of_last();
        }
        let spot = *self.spots.get(id as usize).filter(|&&spot| spot != NOWHERE)? as usize;
        Some((self.trees.iter().filter(|tree| tree.root < spot / LANES).count(), spot / LANES, spot % LANES))
    }

    fn note_spots_of_last(&mut self) {
        let Some(&Tree { first, leaves, .. }) = self.trees.last() else { return };
        for (leaf, node) in (first..).zip(&self.nodes[first..first + leaves]) {
            set_bits(node.filled).for_each(|lane| note_spot(&mut self.spots, node.ids[lane], leaf * LANES + lane));
        }
    }

    /// Makes one tree of the packer's boxes, the trees from `from` on, and the earlier trees that are not far larger.
    fn merge(&mut self, from: usize) {
        let packer = &mut self.packer.0;
        while let Some(&Tree { first, leaves, len, .. }) = self.trees.last()
            && (self.trees.len() > from || len <= RATIO * packer.len())
        {
            for node in &self.nodes[first..first + leaves] {
                set_bits(node.filled).for_each(|lane| packer.add(node.ids[lane], node.boxes.rect(lane)));
            }
            self.nodes.truncate(first);
            self.trees.pop();
        }
        if let Some(tree) = packer.pack(&mut self.nodes, None) {
            self.trees.push(tree);
            self.note_spots_of_last();
        }
    }
}

#[inline]
fn note_spot(spots: &mut Vec<u32>, id: u32, spot: usize) {
    if id as usize >= spots.len() {
        spots.resize(id as usize + 1, NOWHERE);
    }
    spots[id as usize] = spot as u32;
}
