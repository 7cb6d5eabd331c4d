//! Turns a loaded map into entities.

use super::{MapCollider, MapObject, SpawnedMap};
use crate::{Actor, Collider, pose};
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec2};
use bevy_transform::components::Transform;
use hitwell::Pose;
use hitwell_levels::Object;

/// Spawns a child for each actor, and then for each marker, in the order of the file.
pub(super) fn children(map: &SpawnedMap, root: Entity, commands: &mut Commands) -> Vec<Entity> {
    let (mut children, mut objects, world) = (Vec::new(), Vec::new(), &map.0.1);
    for (actor, source) in map.actors().filter_map(|id| world.actor(id).ok().zip(map.actor_source(id))) {
        let name = Name::new(source.object().map_or(source.layer().name(), name_of).to_owned());
        let mut child = commands.spawn((ChildOf(root), name, transform(actor.pose()), Actor::Fixed));
        for collider in actor.colliders().filter_map(|id| world.collider(id).ok()) {
            let bundle = (Collider::from(collider.to_collider()), MapCollider { map: map.clone(), id: collider.id() });
            match actor.colliders().len() {
                1 => child.insert(bundle),
                _ => child.with_child(bundle),
            };
        }
        objects.extend(source.object().map(|object| (child.id(), MapObject(object.clone()))));
        children.push(child.id());
    }
    for marker in map.markers() {
        let transform = transform(Pose::new(marker.at()).with_angle(marker.angle()));
        let child = commands.spawn((ChildOf(root), Name::new(name_of(marker).to_owned()), transform)).id();
        objects.push((child, MapObject(marker.clone())));
        children.push(child);
    }
    // These come last, so that an observer of one finds the whole level there.
    objects.into_iter().for_each(|(child, object)| _ = commands.entity(child).try_insert(object));
    children
}

fn name_of(object: &Object) -> &str {
    if object.name().is_empty() { object.class() } else { object.name() }
}

fn transform(pose: Pose) -> Transform {
    let rotation = pose::rotation_to(pose.angle(), &Transform::IDENTITY, Affine3A::IDENTITY);
    Transform::from_translation(pose.at().to::<Vec2>().extend(0.0)).with_rotation(rotation)
}
