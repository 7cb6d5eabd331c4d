//! What ties one actor's moves to another actor: riding by choice, and dropping through a one-way collider.
//!
//! Few worlds have any at a given moment, and a move in the others learns so from one test.

use super::Store;
use crate::shape::TileKey;
use crate::sort::Sort;
use crate::{ActorId, ColliderId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A one-way collider, or one tile of it if it is a grid.
pub(crate) type OneWayId = (ColliderId, TileKey);

/// A drop through one-way surfaces that is not yet over.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dropping {
    /// Where the actor was last moved or pushed to. Once it has been placed anywhere else, the drop is over.
    pub at: [f32; 2],
    pub through: Vec<OneWayId>,
}

/// Of the actors that have any.
pub(super) type Ties = FxHashMap<ActorId, Tie>;

#[derive(Clone, Default)]
pub(super) struct Tie {
    /// Both are in the world, and the rider is mobile.
    pub carrier: Option<ActorId>,
    /// By handle.
    riders: Vec<ActorId>,
    pub dropping: Option<Dropping>,
}

impl Store {
    #[inline]
    pub fn has_ties(&self) -> bool {
        self.ties.is_some()
    }

    /// Whether an actor has riders by choice or a drop to go on with.
    pub fn is_tied(&self, actor: ActorId) -> bool {
        self.tie(actor).is_some_and(|tie| tie.dropping.is_some() || !tie.riders.is_empty())
    }

    /// What an actor rides by choice.
    pub fn carrier_of(&self, rider: ActorId) -> Option<ActorId> {
        self.tie(rider)?.carrier
    }

    /// Whether an actor rides another by choice, itself or through those that it rides.
    #[inline]
    pub fn rides(&self, rider: ActorId, carrier: ActorId) -> bool {
        std::iter::successors(self.carrier_of(rider), |&next| self.carrier_of(next)).any(|next| next == carrier)
    }

    /// Whether a ride would make no circle. An actor with no riders can close none, so long chains cost nothing to extend.
    pub fn may_ride(&self, rider: ActorId, carrier: ActorId) -> bool {
        rider != carrier && (self.riders_of(rider).is_empty() || !self.rides(carrier, rider))
    }

    /// Who rides an actor by choice, by handle.
    pub fn riders_of(&self, carrier: ActorId) -> &[ActorId] {
        self.tie(carrier).map_or(&[], |tie| &tie.riders)
    }

    pub fn set_carrier(&mut self, rider: ActorId, carrier: Option<ActorId>) {
        let old = self.carrier_of(rider);
        if old == carrier {
            return;
        }
        let place = |tie: &Tie| tie.riders.partition_point(|&other| other < rider);
        if let Some(old) = old {
            self.edit_tie(old, &mut |tie| _ = tie.riders.remove(place(tie)));
        }
        if let Some(carrier) = carrier {
            self.edit_tie(carrier, &mut |tie| tie.riders.insert(place(tie), rider));
        }
        self.edit_tie(rider, &mut |tie| tie.carrier = carrier);
    }

    /// What a live actor is still dropping through.
    pub fn dropping(&self, actor: ActorId) -> &[OneWayId] {
        let dropping = self.tie(actor).and_then(|tie| tie.dropping.as_ref());
        dropping.filter(|dropping| dropping.at == self.actor_at(actor.index).at()).map_or(&[], |it| &it.through)
    }

    pub fn set_dropping(&mut self, actor: ActorId, mut dropping: Option<Dropping>) {
        if self.tie(actor).and_then(|tie| tie.dropping.as_ref()) != dropping.as_ref() {
            self.edit_tie(actor, &mut |tie| tie.dropping = dropping.take());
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
        while let Some(&rider) = self.riders_of(actor).last() {
            self.set_carrier(rider, None);
        }
    }

    /// By handle.
    pub(super) fn all_ties(&self) -> Vec<(ActorId, &Tie)> {
        let mut all = Vec::new();
        self.ties.as_ref().inspect(|ties| ties.iter().for_each(|(&actor, tie)| all.push((actor, tie))));
        all.order_by_key(|it| it.0);
        all
    }

    fn tie(&self, actor: ActorId) -> Option<&Tie> {
        self.ties.as_ref()?.get(&actor)
    }

    fn edit_tie(&mut self, actor: ActorId, edit: &mut dyn FnMut(&mut Tie)) {
        let ties = Arc::make_mut(self.ties.get_or_insert_default());
        let tie = ties.entry(actor).or_default();
        edit(tie);
        if tie.carrier.is_none() && tie.riders.is_empty() && tie.dropping.is_none() {
            ties.remove(&actor);
        }
        if ties.is_empty() {
            self.ties = None;
        }
    }
}
