//! What is around an actor where it stands, for the calls that move several actors.

use crate::collide::Hull;
use crate::filter::Barriers;
use crate::math::{Aabb, V};
use crate::shape_cast::{Caster, Contacts, Stop, WorldView};
use crate::sort::Sort;
use crate::store::{ColliderView, Store, Wanted};
use crate::{ActorId, ActorKind};

pub(super) fn position(store: &Store, actor: ActorId) -> V {
    store.actor_at(actor.index).at().into()
}

/// Lends a caster whose body is an actor, which goes on through whatever it is dropping through. A caster is too large
/// to be returned.
#[inline]
pub(super) fn with_caster<T>(mut view: WorldView<'_>, actor: ActorId, work: impl FnOnce(&mut Caster<'_>) -> T) -> T {
    let store = view.store;
    view.dropped.extend_from_slice(store.dropping(actor));
    let mut caster = Caster::new(view);
    caster.add_actor(store.actor_at(actor.index), Barriers::ALL);
    work(&mut caster)
}

pub(super) fn contacts_of(view: WorldView<'_>, actor: ActorId) -> Contacts {
    let at = position(view.store, actor);
    contacts_at(view, actor, at)
}

pub(super) fn contacts_at(view: WorldView<'_>, actor: ActorId, at: V) -> Contacts {
    let mut contacts = Contacts::none();
    with_caster(view, actor, |caster| caster.contacts(at, &mut contacts));
    contacts
}

/// What would stop an actor on a straight line.
pub(super) fn stop_of(view: WorldView<'_>, actor: ActorId, from: V, by: V) -> Option<Stop> {
    with_caster(view, actor, |caster| caster.sweep(from, by))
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
        store.movers_along([bounds.center(), by, bounds.half()], Wanted::SOLIDS, &mut |collider| {
            if collider.kind() == ActorKind::Mobile && collider.is_solid() {
                let theirs = collider.placed().bounds();
                let grown = Hull::upright(Aabb { min: theirs.min - bounds.max, max: theirs.max - bounds.min });
                let is_met = grown.reached(V::ZERO, way, 0.0).is_some_and(|distance| distance <= length);
                if is_met {
                    actors.push(collider.actor());
                }
            }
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
