//! The actors that one move takes along. They travel together, so they do not meet each other on the way.

use super::rest::give_back;
use super::within_limits;
use crate::ActorId;
use crate::math::{Tolerance, V};
use crate::shape_cast::{Caster, Contacts, Touches, WorldView};
use crate::store::Store;

#[derive(Default)]
pub(super) struct Passengers {
    /// Each actor, by handle, with the corners of its path.
    members: Vec<(ActorId, Vec<V>)>,
}

impl Passengers {
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.members.iter().map(|(actor, _)| *actor)
    }

    /// How many times anyone has been shifted.
    pub fn steps(&self) -> usize {
        self.members.iter().map(|(_, path)| path.len() - 1).sum()
    }

    fn slot(&self, actor: ActorId) -> Result<usize, usize> {
        self.members.binary_search_by_key(&actor, |(actor, _)| *actor)
    }

    /// Where an actor was before the move.
    pub fn start(&self, store: &Store, actor: ActorId) -> V {
        self.slot(actor).map_or_else(|_| store.actor_at(actor.index).at().into(), |index| self.members[index].1[0])
    }

    /// How far the move has taken it.
    pub fn went(&self, store: &Store, actor: ActorId) -> V {
        V::from(store.actor_at(actor.index).at()) - self.start(store, actor)
    }

    pub fn shift(&mut self, store: &mut Store, actor: ActorId, to: V) {
        let (from, to) = (V::from(store.actor_at(actor.index).at()), within_limits(to).round());
        if from != to.into() {
            match self.slot(actor) {
                Ok(index) => self.members[index].1.push(to.into()),
                Err(index) => self.members.insert(index, (actor, vec![from, to.into()])),
            }
            store.shift(actor, to.into());
        }
    }

    /// Once everyone is in place: gives back the depth that rounding has left, and records what was touched.
    ///
    /// `leader` has caused it all by following `path`. If it `keeps_step` with the others, it does not meet them.
    pub fn arrive(&self, store: &mut Store, leader: ActorId, path: &[V], keeps_step: bool) {
        let mut touches = Touches::none();
        let is_fellow = |actor| actor == leader || self.slot(actor).is_ok();
        touches.follow(store, store.actor_at(leader.index), path, &|actor| keeps_step && is_fellow(actor));
        for (actor, path) in &self.members {
            touches.follow(store, store.actor_at(actor.index), path, &is_fellow);
            if let Some(to) = eased(store, *actor) {
                store.shift(*actor, within_limits(to).round().into());
            }
        }
        touches.record(store);
    }
}

/// A better place for an actor that is a little deep in something. One that is crushed stays.
fn eased(store: &Store, actor: ActorId) -> Option<V> {
    let (owner, mut contacts) = (store.actor_at(actor.index), Contacts::none());
    let at = V::from(owner.at());
    let mut caster = Caster::new(WorldView::new(store));
    caster.add_actor(owner, !0);
    caster.contacts(at, &mut contacts);
    let is_shallow = (Tolerance::SETTLED..=1.0).contains(&(contacts.depth() / caster.tol(at)));
    is_shallow.then(|| give_back(&mut caster, at, &mut contacts, store.up_of(actor), 0.5))
}
