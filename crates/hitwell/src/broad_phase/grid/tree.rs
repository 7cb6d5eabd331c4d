//! Which patches are occupied, as a tree of 4 × 4 nodes. Searches that span many patches go down it.

use super::block::Block;
use super::{Aabb32, BIAS, Grid, Key, Level};
use crate::broad_phase::aabb_x16::Ranking;
use crate::broad_phase::simd::baseline;
use crate::math::Both;

/// Enough for the 20 bits of a patch's number.
const TIERS: u32 = 10;

/// A search that goes best first, and may lose interest in what is far.
pub(super) trait Seeker {
    /// How far off the nearest part of a region is, or `None` if nothing in it is of interest.
    fn rank(&self, region: Aabb32) -> Option<f32>;
    fn visit(&mut self, grid: &Grid, patch: &Block);
}

/// The node of a tier above a patch, and the bit in it that leads to the patch.
fn ancestor(patch: Key, tier: u32) -> (Key, u32) {
    let [x, y] = patch.place().both(|number| number >> (2 * tier - 2));
    (Key::new(patch.class(), tier, [x >> 2, y >> 2]), 1 << ((y & 3) * 4 + (x & 3)))
}

impl Grid {
    pub(super) fn mark_occupied(&mut self, patch: Key) {
        for (node, bit) in (1..=TIERS).map(|tier| ancestor(patch, tier)) {
            let children = self.nodes.get(&node).copied().unwrap_or(0);
            self.nodes.insert(node, children | bit);
            if children != 0 {
                return;
            }
        }
    }

    pub(super) fn mark_empty(&mut self, patch: Key) {
        for (node, bit) in (1..=TIERS).map(|tier| ancestor(patch, tier)) {
            let children = self.nodes.get(&node).copied().unwrap_or(0) & !bit;
            if children != 0 {
                self.nodes.insert(node, children);
                return;
            }
            self.nodes.remove(&node);
        }
    }

    /// Searches the patches from `first` to `last`, starting at the tier where they span at most 2 × 2 nodes.
    pub(super) fn descend(&self, level: &Level, first: [u32; 2], last: [u32; 2], seeker: &mut dyn Seeker) {
        let span = (last[0] - first[0]).max(last[1] - first[1]);
        let tier = (u32::BITS - span.leading_zeros()).div_ceil(2).min(TIERS);
        let [first, last] = [first, last].both(|patch| patch.both(|number| number >> (2 * tier)));
        let [across, down] = [0, 1].both(|axis| u16::from(last[axis] > first[axis]));
        self.visit_nodes(level, tier, first, (1 | across << 1) * (1 | down << 4), seeker);
    }

    /// Visits some of the 4 × 4 nodes of a tier that start at a corner, a bit each, nearest first.
    fn visit_nodes(&self, level: &Level, tier: u32, corner: [u32; 2], nodes: u16, seeker: &mut dyn Seeker) {
        let place = |bit: usize| [corner[0] + bit as u32 % 4, corner[1] + bit as u32 / 4];
        let mut ranking = Ranking::of(baseline(), nodes, |bit| seeker.rank(region(level, tier, place(bit))));
        while let Some(place) = ranking.take(f32::INFINITY).map(place) {
            if seeker.rank(region(level, tier, place)).is_none() {
                continue;
            } else if tier == 0 {
                self.visit_patch(level, place, seeker);
            } else if let Some(&children) = self.nodes.get(&Key::new(level.class, tier, place)) {
                self.visit_nodes(level, tier - 1, place.both(|number| number * 4), children as u16, seeker);
            }
        }
    }
}

/// All that the boxes under a node can cover.
fn region(level: &Level, tier: u32, place: [u32; 2]) -> Aabb32 {
    let border = |number: u32| level.border(number << (2 * tier));
    Aabb32 { min: place.both(border), max: [0, 1].both(|axis| border(place[axis] + 1) + level.reach[axis]) }.padded(0.0)
}

impl Level {
    /// Where a patch starts.
    #[inline]
    pub(super) fn border(&self, patch: u32) -> f32 {
        ((4 * patch as i32 - BIAS) as f32 - 0.5) * self.cell
    }
}
