//! What ties one actor's moves to another actor: riding by choice, and dropping through a one-way collider.
//!
//! Few worlds have any at a given moment, and a move in the others learns so from one test.

use super::Store;
use crate::{ActorId, ColliderId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A one-way collider, or one cell of it if it is a grid.
pub(crate) type Shelf = (ColliderId, Option<[u32; 2]>);

/// A drop through one-way surfaces that is not yet over.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dropping {
    /// Where the actor's last move ended. Once it has been put anywhere else, the drop is over.
    pub at: [f32; 2],
    pub through: Vec<Shelf>,
}

#[derive(Clone, Default)]
pub(super) struct Ties {
    /// Each rider's carrier. Both are in the world, and the rider is mobile.
    pub carriers: BTreeMap<ActorId, ActorId>,
    /// The same pairs, carrier first.
    riders: BTreeSet<(ActorId, ActorId)>,
    pub drops: BTreeMap<ActorId, Dropping>,
}

impl Store {
    #[inline]
    pub fn has_ties(&self) -> bool {
        self.ties.is_some()
    }

    /// Whether an actor has riders by choice or a drop to go on with.
    pub fn is_tied(&self, actor: ActorId) -> bool {
        self.ties.as_ref().is_some_and(|ties| ties.drops.contains_key(&actor) || self.riders_of(actor).next().is_some())
    }

    /// What an actor rides by choice.
    pub fn carrier_of(&self, rider: ActorId) -> Option<ActorId> {
        self.ties.as_ref()?.carriers.get(&rider).copied()
    }

    /// Whether an actor rides another by choice, itself or through those that it rides.
    #[inline]
    pub fn rides(&self, rider: ActorId, carrier: ActorId) -> bool {
        std::iter::successors(self.carrier_of(rider), |&next| self.carrier_of(next)).any(|next| next == carrier)
    }

    /// Whether a ride would make no circle. An actor with no riders can close none, so long chains cost nothing to extend.
    pub fn may_ride(&self, rider: ActorId, carrier: ActorId) -> bool {
        rider != carrier && (self.riders_of(rider).next().is_none() || !self.rides(carrier, rider))
    }

    /// Who rides an actor by choice, by handle.
    pub fn riders_of(&self, carrier: ActorId) -> impl Iterator<Item = ActorId> {
        let from = self.ties.iter().flat_map(move |ties| ties.riders.range((carrier, ActorId::from_bits(0))..));
        from.take_while(move |pair| pair.0 == carrier).map(|pair| pair.1)
    }

    pub fn set_carrier(&mut self, rider: ActorId, carrier: Option<ActorId>) {
        if self.carrier_of(rider) != carrier {
            self.edit_ties(|ties| {
                if let Some(old) = ties.carriers.remove(&rider) {
                    ties.riders.remove(&(old, rider));
                }
                ties.carriers.extend(carrier.map(|carrier| (rider, carrier)));
                ties.riders.extend(carrier.map(|carrier| (carrier, rider)));
            });
        }
    }

    /// What a live actor is still dropping through.
    pub fn dropping(&self, actor: ActorId) -> &[Shelf] {
        let dropping = self.ties.as_ref().and_then(|ties| ties.drops.get(&actor));
        dropping.filter(|dropping| dropping.at == self.actor_at(actor.index).at()).map_or(&[], |it| &it.through)
    }

    pub fn set_dropping(&mut self, actor: ActorId, dropping: Option<Dropping>) {
        if self.ties.as_ref().and_then(|ties| ties.drops.get(&actor)) != dropping.as_ref() {
            self.edit_ties(|ties| {
                ties.drops.remove(&actor);
                ties.drops.extend(dropping.map(|dropping| (actor, dropping)));
            });
        }
    }

    /// For an actor that is no longer mobile.
    pub(super) fn let_go(&mut self, actor: ActorId) {
        self.set_carrier(actor, None);
        self.set_dropping(actor, None);
    }

    /// For an actor that is despawned.
    pub(super) fn untie(&mut self, actor: ActorId) {
        self.let_go(actor);
        Vec::from_iter(self.riders_of(actor)).into_iter().for_each(|rider| self.set_carrier(rider, None));
    }

    fn edit_ties(&mut self, edit: impl FnOnce(&mut Ties)) {
        let ties = Arc::make_mut(self.ties.get_or_insert_default());
        edit(ties);
        if ties.carriers.is_empty() && ties.drops.is_empty() {
            self.ties = None;
        }
    }
}
