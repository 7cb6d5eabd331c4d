//! Saving and restoring, in the steps that a rollback library takes.
//!
//! Such a library spawns anew the entities that were despawned, with other ids. So a checkpoint's entities can be
//! mapped, and a restore gives the world its new tags.

use crate::changes::TakesPart;
use crate::error::Result;
use crate::mirror::{Links, Mirror, report};
use crate::structure::active;
use crate::{Actor, Collider, Collisions, Overlapping};
use bevy_ecs::component::Mutable;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use hitwell::Snapshot;
use std::sync::Arc;

/// [`Collisions`] as it was, with the `Transform`, [`Actor`], [`Collider`] and [`Overlapping`] of its entities, and the
/// `Transform` of their ancestors.
///
/// After a restore the same play gives the same moves, events and [hash](Collisions::hash). A clone shares all of it.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_transform::prelude::*};
/// use bevy_hitwell::{Actor, Checkpoint, HitwellPlugin};
///
/// let mut app = App::new();
/// let world = app.add_plugins(HitwellPlugin::new()).world_mut();
/// let hero = world.spawn(Actor::Mobile).id();
/// let then = Checkpoint::save(world);
/// world.entity_mut(hero).insert(Transform::from_xyz(50.0, 0.0, 0.0));
/// then.restore(world);
/// assert_eq!(world.get::<Transform>(hero), Some(&Transform::IDENTITY));
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Checkpoint(Option<Arc<Saved>>);

#[derive(Clone, Debug)]
struct Saved {
    snapshot: Snapshot,
    links: Links,
    components: EntityHashMap<Components>,
}

type Components = (Option<Transform>, Option<Actor>, Option<Collider>, Option<Overlapping>);

/// A system that saves to the [`Checkpoint`] resource.
pub fn save_checkpoint(entities: &mut World) {
    let checkpoint = Checkpoint::save(entities);
    entities.insert_resource(checkpoint);
}

/// A system that restores from the [`Checkpoint`] resource, if there is one.
pub fn restore_checkpoint(entities: &mut World) {
    if let Some(checkpoint) = entities.get_resource::<Checkpoint>().cloned() {
        checkpoint.restore(entities);
    }
}

impl Checkpoint {
    /// Saves. The cost follows the number of actors and colliders: grids and polygons are shared, not copied.
    pub fn save(entities: &mut World) -> Checkpoint {
        // Moves that have not reached their transforms do so first.
        Collisions::scope(entities, |_, _| {});
        let mut query =
            entities.query_filtered::<(Entity, AnyOf<(&Transform, &Actor, &Collider, &Overlapping)>), TakesPart>();
        let components = query.iter(entities).map(|(entity, (transform, actor, collider, list))| {
            (entity, (transform.copied(), actor.copied(), collider.cloned(), list.cloned()))
        });
        Checkpoint(entities.get_resource::<Collisions>().map(|collisions| {
            let (snapshot, links) = (collisions.save(), collisions.mirror().links.clone());
            // A pivot or a level's root has no collider of its own, but says where others are.
            let groups = links.groups.iter().map(|&it| (it, (entities.get(it).copied(), None, None, None)));
            let components = groups.chain(components).collect();
            Arc::new(Saved { snapshot, links, components })
        }))
    }

    /// Goes back. It spawns, despawns, inserts and removes nothing: that is for the game to undo first.
    ///
    /// An entity that is missing counts as just despawned, and one that is new as just spawned.
    pub fn restore(&self, entities: &mut World) {
        let Some(saved) = &self.0 else { return };
        Collisions::scope(entities, |mirror, entities| {
            mirror.world.restore(&saved.snapshot);
            mirror.links.clone_from(&saved.links);
            (mirror.ahead, mirror.followed) = Default::default();
            let mut strays = Vec::new();
            for (&entity, (transform, actor, collider, list)) in &saved.components {
                put(entities, entity, transform);
                put(entities, entity, actor);
                put(entities, entity, collider);
                put(entities, entity, &Some(list.clone().unwrap_or_default()));
                report(entity, mirror.retag(entity));
                strays.extend(active(entities, entity).is_none().then_some(entity));
            }
            let mut present = entities.query_filtered::<Entity, TakesPart>();
            for entity in Vec::from_iter(present.iter(entities).filter(|it| !saved.components.contains_key(it))) {
                put(entities, entity, &Some(Overlapping::default()));
                strays.push(entity);
            }
            mirror.follow(entities, strays);
        });
    }
}

fn put<C: Component<Mutability = Mutable> + Clone + PartialEq>(
    entities: &mut World,
    entity: Entity,
    saved: &Option<C>,
) {
    if let (Some(mut component), Some(saved)) = (entities.get_mut::<C>(entity), saved) {
        component.set_if_neq(saved.clone());
    }
}

impl Mirror {
    fn retag(&mut self, entity: Entity) -> Result<()> {
        let tag = entity.to_bits();
        if let Ok(actor) = self.actor_id(entity)
            && self.world.actor(actor)?.tag() != tag
        {
            self.world.set_tag(actor, tag)?;
        }
        if let Ok(collider) = self.collider_id(entity)
            && self.world.collider(collider)?.tag() != tag
        {
            self.world.set(collider, |it| it.tag(tag))?;
        }
        Ok(())
    }
}

impl MapEntities for Checkpoint {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let Some(Saved { links, components, .. }) = self.0.as_mut().map(Arc::make_mut) else { return };
        links.actors = links.actors.drain(..).map(|(entity, link)| (mapper.get_mapped(entity), link)).collect();
        map_keys(&mut links.colliders, mapper);
        map_keys(&mut links.ancestors, mapper);
        map_keys(components, mapper);
        links.groups = links.groups.iter().map(|&group| mapper.get_mapped(group)).collect();
        links.travelling.map_entities(mapper);
        for crushed in &mut links.crushed {
            (crushed.entity, crushed.platform) =
                (mapper.get_mapped(crushed.entity), mapper.get_mapped(crushed.platform));
        }
        components.values_mut().flat_map(|it| &mut it.3).for_each(|list| Component::map_entities(list, mapper));
    }
}

fn map_keys<T>(map: &mut EntityHashMap<T>, mapper: &mut impl EntityMapper) {
    *map = map.drain().map(|(entity, value)| (mapper.get_mapped(entity), value)).collect();
}
