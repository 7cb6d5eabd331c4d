//! Which patches are occupied, as a tree of 4 × 4 nodes. Searches that span many patches go down it.

use super::block::Block;
use super::{BIAS, Grid, Key, Level, Rect};
use crate::index::set_bits;
use crate::util::{Arrange, Each};
use smallvec::SmallVec;

/// Enough for the 20 bits of a patch's number.
const TIERS: u32 = 10;

/// A search that goes best first, and may lose interest in what is far.
pub(super) trait Seeker {
    /// How far off the nearest part of a region is, or `None` if nothing in it is of interest.
    fn rank(&self, region: Rect) -> Option<f32>;
    fn visit(&mut self, grid: &Grid, patch: &Block);
}

/// The node of a tier above a patch, and the bit in it that leads to the patch.
fn ancestor(patch: Key, tier: u32) -> (Key, u16) {
    let [x, y] = patch.place().each(|number| number >> (2 * tier - 2));
    (Key::new(patch.class(), tier, [x >> 2, y >> 2]), 1 << ((y & 3) * 4 + (x & 3)))
}

impl Grid {
    pub(super) fn mark_occupied(&mut self, patch: Key) {
        for (node, bit) in (1..=TIERS).map(|tier| ancestor(patch, tier)) {
            let children = self.nodes.entry(node).or_default();
            *children |= bit;
            if *children != bit {
                return;
            }
        }
    }

    pub(super) fn mark_empty(&mut self, patch: Key) {
        for (node, bit) in (1..=TIERS).map(|tier| ancestor(patch, tier)) {
            let children = self.nodes.entry(node).or_default();
            *children &= !bit;
            if *children != 0 {
                return;
            }
            self.nodes.remove(&node);
        }
    }

    /// Searches the patches from `first` to `last`, starting at the tier where they span at most 2 × 2 nodes.
    pub(super) fn descend(&self, level: &Level, first: [u32; 2], last: [u32; 2], seeker: &mut dyn Seeker) {
        let span = (last[0] - first[0]).max(last[1] - first[1]);
        let tier = (u32::BITS - span.leading_zeros()).div_ceil(2).min(TIERS);
        let [first, last] = [first, last].each(|patch| patch.each(|number| number >> (2 * tier)));
        let places = (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| [x, y]));
        self.visit_nodes(level, tier, places, seeker);
    }

    fn visit_nodes(&self, level: &Level, tier: u32, places: impl Iterator<Item = [u32; 2]>, seeker: &mut dyn Seeker) {
        let mut ranked: SmallVec<[(f32, [u32; 2]); 16]> =
            places.filter_map(|place| Some((seeker.rank(region(level, tier, place))?, place))).collect();
        ranked.arrange_by(|a, b| a.0.total_cmp(&b.0));
        for (_, place) in ranked {
            if seeker.rank(region(level, tier, place)).is_some() {
                self.visit_node(level, tier, place, seeker);
            }
        }
    }

    fn visit_node(&self, level: &Level, tier: u32, [x, y]: [u32; 2], seeker: &mut dyn Seeker) {
        if tier == 0 {
            self.visit_patch(level, [x, y], seeker);
        } else if let Some(&children) = self.nodes.get(&Key::new(level.class, tier, [x, y])) {
            let places = set_bits(children).map(|bit| [x * 4 + bit as u32 % 4, y * 4 + bit as u32 / 4]);
            self.visit_nodes(level, tier - 1, places, seeker);
        }
    }
}

/// All that the boxes under a node can cover.
fn region(level: &Level, tier: u32, place: [u32; 2]) -> Rect {
    let border = |number: u32| level.border(number << (2 * tier));
    Rect { min: place.each(border), max: [0, 1].each(|axis| border(place[axis] + 1) + level.reach[axis]) }.padded(0.0)
}

impl Level {
    /// Where a patch starts.
    #[inline]
    pub(super) fn border(&self, patch: u32) -> f32 {
        ((4 * patch as i32 - BIAS) as f32 - 0.5) * self.cell
    }
}
