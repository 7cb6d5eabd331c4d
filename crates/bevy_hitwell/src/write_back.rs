//! Makes the components say what calls have made of their actors and colliders.
//!
//! Where the game has changed the same thing meanwhile, its change wins.

use crate::form::Form;
use crate::mirror::{Below, Mirror};
use crate::{Collider, pose};
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec2};
use bevy_transform::components::Transform;
use hitwell::{ActorKind, Pose};
use std::mem::take;

impl Mirror {
    pub fn write_back(&mut self, entities: &mut World) {
        while !self.ahead.is_empty() {
            take(&mut self.ahead.shapes).into_iter().for_each(|entity| _ = self.write_shape(entities, entity));
            if take(&mut self.ahead.any_actor) {
                self.find_moved(entities);
            }
            let mut moved = take(&mut self.ahead.actors);
            moved.retain(|&entity| self.write_transform(entities, entity) == Some(true));
            self.ahead.shifted = false;
            self.follow(entities, moved);
        }
    }

    fn find_moved(&mut self, entities: &World) {
        let may_move = |kind| kind == ActorKind::Mobile || self.ahead.shifted;
        let moved = self.links.actors.iter().filter(|(_, link)| {
            may_move(link.kind) && self.world.actor(link.id).is_ok_and(|actor| actor.at() != link.known.at())
        });
        // Parents go first, since a child's transform is worked out from theirs.
        let mut moved: Vec<_> = moved.map(|(&it, link)| (pose::lineage(entities, it).count(), link.id, it)).collect();
        moved.sort_unstable();
        self.ahead.actors.splice(0..0, moved.into_iter().map(|(.., entity)| entity));
    }

    fn write_shape(&mut self, entities: &mut World, entity: Entity) -> Option<()> {
        let link = self.links.colliders.get_mut(&entity)?;
        let edited = Form::from(self.world.collider(link.id).ok()?.shape().clone());
        let given = std::mem::replace(&mut link.given.shape, edited.clone());
        entities.get_mut::<Collider>(entity).filter(|component| component.shape == given)?.shape = edited;
        Some(())
    }

    /// Returns whether the entity's descendants must follow.
    #[inline]
    fn write_transform(&mut self, entities: &mut World, entity: Entity) -> Option<bool> {
        let link = self.links.actors.get_mut(&entity)?;
        let pose = self.world.actor(link.id).ok()?.pose();
        let known = std::mem::replace(&mut link.known, pose);
        let (moves, turns) =
            (pose.at() != known.at() && !link.must_move, pose.angle() != known.angle() && !link.must_turn);
        if !moves && !turns {
            return None;
        }
        let (mut parent, mut unfollowed) = (Affine3A::IDENTITY, Vec2::ZERO);
        if !link.is_root {
            parent = pose::combined(entities, pose::lineage(entities, entity).skip(1));
            // A parent's move that has not been followed yet is kept for when it is, but a shift has moved both.
            if !self.ahead.shifted {
                unfollowed = (pose::in_world(entities, entity).at() - link.seen.at()).to();
            }
        }
        let mut own = entities.get_mut::<Transform>(entity)?;
        let (present, before) = (*own, link.own);
        let at = pose.at().to::<Vec2>() + unfollowed;
        let translation = if link.is_root { at } else { pose::translation_to(at, &present, parent) };
        let is_free = present.translation.truncate() == before.translation.truncate();
        if moves && is_free && translation.is_finite() {
            own.translation = translation.extend(present.translation.z);
            link.own.translation = own.translation;
            let at = if link.is_root { at } else { (parent * own.compute_affine()).translation.truncate() };
            link.seen = Pose::new(at - unfollowed).with_angle(link.seen.angle());
        }
        if turns && present.rotation == before.rotation {
            let rotation = pose::rotation_to(pose.angle(), &present, parent);
            if rotation.is_finite() {
                (own.rotation, link.own.rotation) = (rotation, rotation);
                link.seen = link.seen.with_angle(pose::flatten(parent * own.compute_affine()).angle());
            }
        }
        let is_lost = moves && !is_free && translation != present.translation.truncate() && !self.ahead.shifted;
        if is_lost && !std::mem::replace(&mut self.has_warned_of_lost_move, true) {
            log::warn!(
                "entity {entity} was moved with a Mover, and its Transform written before the move had reached it. The \
                 write counts as the later. To teleport before a move, call Mover::place; if two systems did it, order them"
            );
        }
        Some(link.below > if turns { Below::Nothing } else { Below::Colliders })
    }
}
