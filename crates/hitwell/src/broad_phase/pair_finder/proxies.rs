//! The movers as a pair list numbers them: first all by row, and then once more those that have escaped.

use super::{Colliders, Pair};
use crate::broad_phase::box_gaps::Reach;
use crate::broad_phase::box_overlap::test_boxes;
use crate::broad_phase::hull_overlap::convex_overlap;
use crate::broad_phase::{CenteredBox, PairList, set_bits};

#[derive(Clone, Default)]
pub(super) struct Proxies {
    pub boxes: Vec<CenteredBox>,
    pub colliders: Vec<u32>,
}

impl Proxies {
    /// Drops the pairs that cannot meet, for reasons that their groups do not show. `row_of` gives a mover's row.
    pub fn drop_filtered(&self, world: &impl Colliders, candidates: &mut PairList, row_of: &impl Fn(u32) -> u32) {
        let movers = &world.index().movers;
        if world.index().moving.is_mixed() || world.has_ignores() {
            candidates.retain(|a, b| world.can_meet(self.colliders[a as usize], self.colliders[b as usize]));
        } else if world.has_compounds() {
            let actor = |id: u32| movers.actor_row[row_of(id) as usize];
            candidates.retain(|a, b| actor(a) != actor(b));
        }
        candidates.fill_up();
    }

    /// Sets a bit for each candidate that overlaps.
    pub fn test(
        &self,
        world: &impl Colliders,
        candidates: &PairList,
        row_of: &(impl Fn(u32) -> u32 + Sync),
        bits: &mut Vec<u64>,
    ) {
        let reach = Reach::new(world.tolerance());
        let collider = |id: u32| self.colliders[id as usize];
        let convex = |id: u32| (world.index().movers.hull(row_of(id)), self.boxes[id as usize]);
        let decide = |a, b| {
            convex_overlap(convex(a), convex(b), reach).unwrap_or_else(|| world.overlaps(collider(a), collider(b)))
        };
        bits.resize(candidates.len().div_ceil(64), 0);
        test_boxes(&self.boxes, candidates, reach, bits, &decide);
    }

    /// Lists the candidates whose bits are set.
    pub fn list(&self, candidates: &PairList, bits: impl Iterator<Item = u64>, pairs: &mut Vec<Pair>) {
        let start = pairs.len();
        // First only their places, so that a wrong guess about a bit does not hold up reading who they are.
        for (word, bits) in (0..).zip(bits) {
            set_bits(bits).for_each(|bit| pairs.push(Pair(word * 64 + bit as u64)));
        }
        for pair in &mut pairs[start..] {
            let [a, b] = candidates.get(pair.0 as usize);
            *pair = Pair::new(self.colliders[a as usize], self.colliders[b as usize]);
        }
    }
}
