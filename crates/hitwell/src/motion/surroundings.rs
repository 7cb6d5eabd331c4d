//! What is around an actor where it stands, for the calls that move several actors.

use crate::collide::Hull;
use crate::filter::Barriers;
use crate::math::{Aabb, V};
use crate::shape_cast::{Caster, Contacts, WorldView};
use crate::sort::Sort;
use crate::store::{ColliderView, Store, Wanted};
use crate::{ActorId, ActorKind};

pub(super) fn position(store: &Store, actor: ActorId) -> V {
    store.actor_at(actor.index).at().into()
}

/// A caster whose body is an actor, which goes on through whatever it is dropping through.
pub(super) fn caster_for(mut view: WorldView<'_>, actor: ActorId) -> Caster<'_> {
    let store = view.store;
    view.dropped.extend_from_slice(store.dropping(actor));
    let mut caster = Caster::new(view);
    caster.add_actor(store.actor_at(actor.index), Barriers::ALL);
    caster
}

pub(super) fn contacts_of(view: WorldView<'_>, actor: ActorId) -> Contacts {
    let (at, mut contacts) = (position(view.store, actor), Contacts::none());
    caster_for(view, actor).contacts(at, &mut contacts);
    contacts
}

/// For each of an actor's solids, bounds that meet whatever touches it.
pub(super) fn solid_bounds(store: &Store, actor: ActorId) -> impl Iterator<Item = Aabb> {
    let solids = store.actor_at(actor.index).colliders().filter(|collider| collider.is_solid());
    solids.map(|collider| touching_bounds(store, collider))
}

pub(super) fn touching_bounds(store: &Store, collider: ColliderView<'_>) -> Aabb {
    store.tolerance().around(store.tolerance().around(collider.placed().bounds()))
}

/// The other mobile actors whose bounds are within a margin of those of an actor's solids, by handle.
pub(super) fn mobiles_near(store: &Store, actor: ActorId, margin: f64) -> Vec<ActorId> {
    let mut near = mobiles_along(store, &mut solid_bounds(store, actor).map(|bounds| bounds.padded(margin)), V::ZERO);
    near.retain(|&other| other != actor);
    near
}

/// The mobile actors whose bounds some boxes run into, by handle. It lists none besides, so nothing depends on the broad phase.
pub(super) fn mobiles_along(store: &Store, boxes: &mut dyn Iterator<Item = Aabb>, by: V) -> Vec<ActorId> {
    let (length, mut actors) = (by.length(), Vec::new());
    let way = if length > 0.0 { by / length } else { V::ZERO };
    for bounds in boxes {
        store.along(bounds.center(), by, bounds.half(), Wanted::SOLIDS, &mut |collider| {
            if collider.kind() == ActorKind::Mobile && collider.is_solid() {
                let theirs = collider.placed().bounds();
                let grown = Hull::upright(Aabb { min: theirs.min - bounds.max, max: theirs.max - bounds.min });
                let is_met = grown.reached(V::ZERO, way, 0.0).is_some_and(|distance| distance <= length);
                if is_met {
                    actors.push(collider.actor());
                }
            }
            1.0
        });
    }
    by_handle(&mut actors);
    actors
}

/// Puts actors in order, each once.
pub(super) fn by_handle(actors: &mut Vec<ActorId>) {
    actors.order();
    actors.dedup();
}
