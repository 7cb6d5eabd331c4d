//! Keeps the walls from undoing what an actor has yielded.
//!
//! A step that glances off a neighbour may head into a wall, and the slide along that then takes the actor into the
//! neighbour after all. A little of that breaks the arch in a door. Unchecked, it stirs the crowd for ever.

use super::member::Member;
use crate::math::V;
use crate::motion::{Move, Moved, run};
use crate::store::Store;

/// Where a step would really take a member, if a wall is in its way.
pub(super) fn deflected(store: &Store, me: &Member, how: &Move, step: V) -> Option<V> {
    let (owner, mut moved) = (store.actor_at(me.actor), Moved::free(step.round()));
    moved.at = owner.at().into();
    if run::is_free(store, owner, how, &moved) {
        return None;
    }
    run::preview_alone(store, owner, how, &mut moved).ok()?;
    (!moved.hits().is_empty()).then(|| V::from(moved.at) - owner.at().into())
}
