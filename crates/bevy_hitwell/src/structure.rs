//! Follows an insertion or removal as soon as it is complete, so that a new entity can be moved in the same frame.

use crate::{Actor, Collider, Collisions};
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;

type Structure = (Actor, Collider, ChildOf, Transform);

pub(crate) fn observe_structure(entities: &mut World) {
    entities.add_observer(observe::<Insert, Structure>);
    entities.add_observer(observe::<Remove, Structure>);
    observe_disabling(entities);
}

/// Adds observers for the disabling components that have none yet. A game may register one at any time.
pub(crate) fn observe_disabling(entities: &mut World) {
    let observed = entities.resource::<Collisions>().mirror().disabling;
    for component in Vec::from_iter(disabling(entities).skip(observed)) {
        entities.spawn(Observer::new(observe::<Insert, ()>).with_component(component));
        entities.spawn(Observer::new(observe::<Remove, ()>).with_component(component));
        let mirror = entities.resource_mut::<Collisions>().into_inner().mirror_mut();
        (mirror.disabling, mirror.followed) = (mirror.disabling + 1, None);
    }
}

fn observe<E: EntityEvent, B: Bundle>(event: On<E, B>, mut entities: DeferredWorld) {
    let entity = event.event_target();
    let is_ancestor = |collisions: &Collisions| collisions.mirror().links.ancestors.contains_key(&entity);
    if takes_part(&entities, entity) || entities.get_resource().is_some_and(is_ancestor) {
        entities.commands().queue(move |entities: &mut World| {
            Collisions::scope(entities, |mirror, entities| {
                // A system's `Commands` may be applied before its `Mover`, whose calls were made first.
                mirror.write_back(entities);
                mirror.follow(entities, vec![entity]);
            });
        });
    }
}

pub(crate) fn disabling(entities: &World) -> impl Iterator<Item = ComponentId> {
    entities.get_resource::<DefaultQueryFilters>().into_iter().flat_map(DefaultQueryFilters::disabling_ids)
}

/// Whether an entity has an actor or a collider, even if it is disabled.
pub(crate) fn takes_part(entities: &World, entity: Entity) -> bool {
    entities.get_entity(entity).is_ok_and(|entity| entity.contains::<Collider>() || entity.contains::<Actor>())
}

/// The entity, unless it is gone or disabled.
pub(crate) fn active(entities: &World, entity: Entity) -> Option<EntityRef<'_>> {
    entities.get_entity(entity).ok().filter(|entity| !disabling(entities).any(|it| entity.contains_id(it)))
}
