//! Makes transforms say where moves have left their actors.

use crate::{Collisions, pose};
use bevy_ecs::prelude::*;
use bevy_math::{Mat2, Vec2};
use bevy_transform::components::Transform;
use hitwell::{ActorId, Pose};

pub(crate) fn write_back(entities: &mut World) {
    Collisions::scope(entities, |collisions, entities| {
        let mut children = Vec::new();
        for actor in std::mem::take(&mut collisions.moved) {
            if let Some(entity) = collisions.write_back(entities, actor) {
                children.extend(entities.get::<Children>(entity).into_iter().flatten());
            }
        }
        // Some of them may be actors of their own.
        collisions.follow(entities, children);
    });
}

impl Collisions {
    /// Returns the actor's entity, if its transform was written.
    fn write_back(&mut self, entities: &mut World, actor: ActorId) -> Option<Entity> {
        let (entity, at) = (self.actor_entity(actor).ok()?, self.world.actor(actor).ok()?.at());
        let link = self.actors.get_mut(&entity)?;
        let own = *entities.get::<Transform>(entity)?;
        if own.translation.truncate() != link.translation {
            // The game has teleported it meanwhile, and that wins.
            return None;
        }
        // A parent's move that has not been followed yet is kept for when it is.
        let unfollowed = pose::in_world(entities, entity).at() - link.seen.at();
        let parent = pose::combined(entities, pose::lineage(entities, entity).skip(1));
        let plane = Mat2::from_cols(parent.x_axis.truncate(), parent.y_axis.truncate());
        let origin = parent.transform_point3(own.translation.with_x(0.0).with_y(0.0)).truncate();
        let translation = plane.inverse() * ((at + unfollowed).to::<Vec2>() - origin);
        if !translation.is_finite() || translation == link.translation {
            return None;
        }
        entities.get_mut::<Transform>(entity)?.translation = translation.extend(own.translation.z);
        link.translation = translation;
        link.seen = Pose::new(pose::in_world(entities, entity).at() - unfollowed).with_angle(link.seen.angle());
        Some(entity)
    }
}
