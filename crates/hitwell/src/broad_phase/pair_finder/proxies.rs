//! All that a pair finder tests, numbered in one list: the movers by row, the fixed colliders near them, and then the same
//! again for escaped movers.

use crate::broad_phase::{CenteredBox, Hull, PairList, Reach, Rect, hulls_overlap, set_bits, test_boxes};
use crate::math::Tolerance;
use crate::store::{Pair, Store};

#[derive(Clone, Default)]
pub(super) struct Proxies {
    pub boxes: Vec<CenteredBox>,
    pub colliders: Vec<u32>,
}

impl Proxies {
    /// Drops the pairs of movers that cannot meet, for reasons that their groups do not show.
    pub fn drop_filtered(&self, store: &Store, candidates: &mut PairList, row_of: &dyn Fn(u32) -> u32) {
        if store.moving_groups().is_mixed() || store.has_ignores() {
            let collider = |id: u32| store.collider_at(self.colliders[id as usize]);
            candidates.retain(|a, b| collider(a).can_meet(collider(b)));
        } else if store.has_compounds() {
            let actor = |id: u32| store.movers().actor_row[row_of(id) as usize];
            candidates.retain(|a, b| actor(a) != actor(b));
        }
    }

    /// Finishes a list, pairing movers whose ids count up from `first` with the fixed colliders near their boxes.
    pub fn add_fixed(&mut self, store: &Store, boxes: &[Rect], groups: &[u8], first: u32, candidates: &mut PairList) {
        let moving = store.moving_groups();
        let boxes = if store.fixed_groups().is_empty() { &[] } else { boxes };
        for ((rect, &group), id) in boxes.iter().zip(groups).zip(first..).filter(|((rect, _), _)| !rect.min[0].is_nan())
        {
            store.near_fixed(rect.padded(0.0), moving.wanted_by(group), |fixed| {
                if !(moving.is_mixed() || store.has_ignores())
                    || fixed.can_meet(store.collider_at(self.colliders[id as usize]))
                {
                    candidates.push(id, self.add(fixed.aabb(), fixed.id().index));
                }
            });
        }
        candidates.fill_up(self.add(CenteredBox::ABSENT, 0));
    }

    fn add(&mut self, aabb: CenteredBox, collider: u32) -> u32 {
        self.boxes.push(aabb);
        self.colliders.push(collider);
        self.boxes.len() as u32 - 1
    }

    /// Sets a bit for each candidate that overlaps. `row_of` gives a mover's row.
    pub fn test(
        &self,
        store: &Store,
        candidates: &PairList,
        row_of: &(dyn Fn(u32) -> Option<u32> + Sync),
        bits: &mut Vec<u64>,
    ) {
        let reach = reach(store);
        let collider = |id: u32| store.collider_at(self.colliders[id as usize]);
        bits.resize(candidates.len().div_ceil(64), 0);
        let by_hulls = |ids: [u32; 2]| {
            let ([a, b], mut spare) = (ids.map(|id| self.boxes[id as usize]), [None, None]);
            let [spare_a, spare_b] = &mut spare;
            let hull = |id: u32| store.movers().hull(row_of(id)?);
            let hull_a = hull(ids[0]).or_else(|| Some(spare_a.insert(Hull::of(a)?)))?;
            let hull_b = hull(ids[1]).or_else(|| Some(spare_b.insert(Hull::of(b)?)))?;
            hulls_overlap((hull_a, a), (hull_b, b), reach)
        };
        let decide = |a, b| by_hulls([a, b]).unwrap_or_else(|| collider(a).overlaps(collider(b)));
        test_boxes(&self.boxes, candidates.columns(), reach, bits, &decide);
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

pub fn reach(store: &Store) -> Reach {
    let [near_origin, relative] =
        [store.tolerance().base, Tolerance::RELATIVE].map(|tol| (tol * Tolerance::TOUCH) as f32);
    Reach { near_origin, relative }
}
