//! Which actors ignore each other. A world where none do keeps nothing, and asking costs it one comparison.

use super::Store;
use super::paged::Paged;
use crate::{ActorId, ActorKind};
use smallvec::SmallVec;

#[derive(Clone, Default)]
pub(super) struct Ignores {
    /// For each actor, the indices of those that it ignores, in order. All are alive, and each pair is listed both ways.
    lists: Paged<SmallVec<[u32; 4]>>,
    pairs: usize,
}

impl Ignores {
    #[inline]
    fn of(&self, actor: u32) -> &[u32] {
        self.lists.get(actor).map_or(&[], |list| list)
    }

    #[inline(never)]
    fn contains(&self, a: u32, b: u32) -> bool {
        self.of(a).binary_search(&b).is_ok()
    }

    /// Says whether that changed anything.
    pub(super) fn set(&mut self, a: u32, b: u32, ignore: bool) -> bool {
        if a == b || self.contains(a, b) == ignore {
            return false;
        }
        for (actor, other) in [(a, b), (b, a)] {
            let list = self.lists.get_mut(actor);
            match list.binary_search(&other) {
                Ok(place) => _ = list.remove(place),
                Err(place) => list.insert(place, other),
            }
        }
        self.pairs = if ignore { self.pairs + 1 } else { self.pairs - 1 };
        true
    }

    pub(super) fn forget(&mut self, actor: u32) {
        while let Some(&other) = self.of(actor).last() {
            self.set(actor, other, false);
        }
    }
}

impl Store {
    #[inline]
    pub fn has_ignores(&self) -> bool {
        self.ignores.pairs > 0
    }

    /// For live actors.
    #[inline]
    pub fn ignores(&self, a: ActorId, b: ActorId) -> bool {
        self.has_ignores() && self.ignores.contains(a.index, b.index)
    }

    pub fn set_ignore(&mut self, a: ActorId, b: ActorId, ignore: bool) {
        let is_changed = self.ignores.set(a.index, b.index, ignore);
        // The next tick must look afresh at the pairs of one of the two. That costs least for a mover with few colliders.
        let movers = [a, b].into_iter().filter(|actor| self.actor_at(actor.index).kind() != ActorKind::Fixed);
        let mover = movers.min_by_key(|actor| self.actor_at(actor.index).colliders().len());
        if let Some(mover) = mover.filter(|_| is_changed) {
            for index in self.collider_indices(mover) {
                self.remove_proxy(index);
                self.add_proxy(index);
            }
        }
    }

    /// The indices of each two actors that ignore each other, in order and the lower first.
    pub(super) fn ignored_pairs(&self) -> Vec<[u32; 2]> {
        let mut pairs = Vec::with_capacity(self.ignores.pairs);
        for a in 0..self.actor_slots.end {
            self.ignores.of(a).iter().filter(|&&b| a < b).for_each(|&b| pairs.push([a, b]));
        }
        pairs
    }
}
