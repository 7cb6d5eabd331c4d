//! What is kept until the next tick: pairs that moves touched, who removed colliders were, and how riders have slipped.
//!
//! A removed collider keeps its slot until that tick. So an index names one collider from tick to tick, and a pair is
//! just two indices.

use super::{Pair, Store};
use crate::ActorId;
use crate::broad_phase::Scratch;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many colliders may be both added and removed between two ticks before their touches are forgotten.
const MAX_FLEETING: usize = 1 << 16;
/// The log of touches starts with room for this many.
const LEAST_ROOM: usize = 512;

#[derive(Clone, Default)]
pub(crate) struct Pending {
    pub touches: TouchLog,
    /// In the order removed.
    pub removed: Vec<u32>,
    /// The layers at the last tick, where they have changed. An end reports these, so it matches its begin.
    pub former_layers: FxHashMap<u32, u64>,
    /// How many collider slots were in use after the last tick.
    pub colliders_at_tick: u32,
    /// By the actor's index.
    pub slips: FxHashMap<u32, Slip>,
}

/// How a platform's move kept an actor from the place that it would have had, had all around it moved alike.
#[derive(Clone, Copy)]
pub(crate) struct Slip {
    pub actor: ActorId,
    /// Where that left it. Anywhere else, this no longer counts.
    pub at: [f32; 2],
    /// From there to its place.
    pub back: [f32; 2],
    /// The move.
    pub by: [f32; 2],
    /// The first platform that made it.
    pub first: ActorId,
    /// Whether the actor's floor has made it.
    pub is_carried: bool,
}

/// The pairs that moves have touched, in order. Repeats are only weeded out when they would pile up.
#[derive(Clone, Default)]
pub(crate) struct TouchLog {
    pairs: Vec<Pair>,
    seen: Scratch<FxHashSet<Pair>>,
}

impl TouchLog {
    #[inline]
    pub fn push(&mut self, pair: Pair) {
        if self.pairs.len() == self.pairs.capacity() {
            self.make_room();
        }
        self.pairs.push(pair);
    }

    #[cold]
    fn make_room(&mut self) {
        self.drop_repeats();
        if 4 * self.pairs.len() >= self.pairs.capacity() {
            self.pairs.reserve(LEAST_ROOM.max(4 * self.pairs.len()));
            self.seen.0.reserve(LEAST_ROOM);
        }
    }

    /// Leaves each pair where it was first touched, and gives what is left.
    pub fn drop_repeats(&mut self) -> &[Pair] {
        self.seen.0.clear();
        self.pairs.retain(|&pair| self.seen.0.insert(pair));
        &self.pairs
    }

    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    pub fn with_repeats(&self) -> &[Pair] {
        &self.pairs
    }
}

impl Store {
    /// Notes that a move touched the colliders in two slots. Call it in the order touched.
    #[inline]
    pub fn touch_at(&mut self, [a, b]: [u32; 2]) {
        self.pending.touches.push(Pair::new(a, b));
    }

    /// Notes all that is in another log.
    pub fn touch_all(&mut self, log: &TouchLog) {
        log.pairs.iter().for_each(|&pair| self.pending.touches.push(pair));
    }

    /// Lets a caller that must sift or order the touches of a move put a log of its own in place of the store's.
    pub fn swap_touches(&mut self, log: &mut TouchLog) {
        std::mem::swap(&mut self.pending.touches, log);
    }

    pub fn slip(&self, actor: ActorId) -> Option<Slip> {
        self.pending.slips.get(&actor.index).copied().filter(|slip| slip.actor == actor)
    }

    pub fn set_slip(&mut self, actor: ActorId, slip: Option<Slip>) {
        match slip {
            Some(slip) => self.pending.slips.insert(actor.index, slip),
            None => self.pending.slips.remove(&actor.index),
        };
    }

    /// Forgets all that the tick has just reported.
    pub fn finish_tick(&mut self) {
        self.index.finish_tick();
        let mut removed = std::mem::take(&mut self.pending.removed);
        removed.drain(..).for_each(|index| self.release(index));
        let pending = &mut self.pending;
        removed.shrink_to(self.collider_slots.in_use() as usize);
        pending.removed = removed;
        pending.touches.clear();
        pending.former_layers.clear();
        pending.slips.clear();
        pending.colliders_at_tick = self.collider_slots.in_use();
    }

    /// Whether a game that does not tick has removed so many colliders that they should be let go.
    pub fn holds_too_many_removed(&self) -> bool {
        self.pending.removed.len() > self.pending.colliders_at_tick as usize + MAX_FLEETING
    }

    /// Frees the removed colliders that no end is owed for, and drops their touches.
    pub fn forget_removed(&mut self, is_owed_an_end: impl Fn(u32) -> bool) {
        let (kept, mut forgotten): (Vec<u32>, Vec<u32>) =
            self.pending.removed.iter().partition(|&&index| is_owed_an_end(index));
        self.pending.removed = kept;
        for &index in &forgotten {
            self.pending.former_layers.remove(&index);
            self.release(index);
        }
        forgotten.sort_unstable();
        let is_kept = |index: &u32| forgotten.binary_search(index).is_err();
        self.pending.touches.pairs.retain(|pair| pair.indices().iter().all(is_kept));
    }

    fn release(&mut self, index: u32) {
        self.collider_slots.give_back(index, self.colliders[index].generation);
    }
}
