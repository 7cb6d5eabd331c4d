//! Makes the hitwell world say what the components say.
//!
//! Whatever happened to an entity, the remedy is the same: compare it and its descendants with their links.

use crate::collisions::{ActorLink, ColliderLink};
use crate::error::Result;
use crate::{Actor, Collider, Collisions, Crushed, pose};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_transform::components::Transform;
use hitwell::{ActorKind, ColliderId, Pose};
use std::sync::Arc;

type Concerned = Or<(With<Actor>, With<Collider>, With<Children>)>;
type Touched = Or<(Changed<Transform>, Changed<Actor>, Changed<Collider>)>;
type Structure = (Actor, Collider, ChildOf, Transform, Disabled);

/// Follows an insertion or removal as soon as it is complete, so that a new entity can be moved in the same frame.
pub(crate) fn observe<E: EntityEvent>(
    event: On<E, Structure>,
    concerned: Query<(), (Concerned, Allow<Disabled>)>,
    mut commands: Commands,
) {
    let entity = event.event_target();
    if concerned.contains(entity) {
        commands.queue(move |entities: &mut World| {
            Collisions::scope(entities, |collisions, entities| collisions.follow(entities, vec![entity]));
        });
    }
}

/// Follows what was changed in place, and then lets the platforms catch up with their transforms.
pub(crate) fn follow_changes(entities: &mut World, touched: &mut QueryState<Entity, (Concerned, Touched)>) {
    let touched = touched.iter(entities).collect();
    let mut crushed = Vec::new();
    Collisions::scope(entities, |collisions, entities| {
        collisions.follow(entities, touched);
        for platform in std::mem::take(&mut collisions.travelling) {
            report(platform, collisions.travel(platform, &mut crushed));
        }
        collisions.round += 1;
    });
    for crushed in crushed {
        entities.write_message(crushed);
        entities.trigger(crushed);
    }
}

fn report(entity: Entity, result: Result<()>) {
    if let Err(error) = result {
        log::error!("hitwell cannot follow entity {entity}: {error}");
    }
}

fn active<C: Component>(entities: &World, entity: Entity) -> Option<&C> {
    entities.get::<C>(entity).filter(|_| entities.get::<Disabled>(entity).is_none())
}

/// The entity whose actor a collider on this one belongs to.
fn owner(entities: &World, entity: Entity) -> Entity {
    pose::lineage(entities, entity).find(|&above| entities.get::<Actor>(above).is_some()).unwrap_or(entity)
}

impl Collisions {
    /// Follows these entities and their descendants: all actors first, since a collider needs its actor.
    pub(crate) fn follow(&mut self, entities: &World, mut family: Vec<Entity>) {
        let mut known: EntityHashSet = family.iter().copied().collect();
        let mut next = 0;
        while let Some(&entity) = family.get(next) {
            family.extend(entities.get::<Children>(entity).into_iter().flatten().filter(|&&child| known.insert(child)));
            next += 1;
        }
        family.iter().for_each(|&entity| report(entity, self.follow_actor(entities, entity)));
        family.iter().for_each(|&entity| report(entity, self.follow_collider(entities, entity)));
    }

    fn follow_actor(&mut self, entities: &World, entity: Entity) -> Result<()> {
        let stands_alone = || active::<Collider>(entities, entity).is_some() && owner(entities, entity) == entity;
        let Some(actor) = active(entities, entity).copied().or_else(|| stands_alone().then_some(Actor::Fixed)) else {
            if let Some(link) = self.actors.remove(&entity) {
                self.world.despawn(link.id)?;
            }
            return Ok(());
        };
        let (kind, seen) = (actor.kind(), pose::in_world(entities, entity));
        let translation = entities.get::<Transform>(entity).map(|own| own.translation.truncate()).unwrap_or_default();
        let Some(link) = self.actors.get_mut(&entity) else {
            let id =
                self.world.spawn(hitwell::Actor::new(kind, seen.at()).angle(seen.angle()).tag(entity.to_bits()))?;
            self.actors.insert(entity, ActorLink { id, seen, translation, first_round: self.round });
            return Ok(());
        };
        if self.world.actor(link.id)?.kind() != kind {
            self.world.set_kind(link.id, kind)?;
        }
        if seen.angle() != link.seen.angle() {
            self.world.set_angle(link.id, seen.angle())?;
        }
        if seen.at() != link.seen.at() {
            // A new platform may get its transform or its parent a command later, and must not sweep its way there.
            if kind == ActorKind::Platform && link.first_round != self.round {
                self.travelling.push(entity);
            } else {
                self.world.place(link.id, seen.at())?;
            }
        }
        (link.seen, link.translation) = (seen, translation);
        Ok(())
    }

    fn follow_collider(&mut self, entities: &World, entity: Entity) -> Result<()> {
        let wanted = active::<Collider>(entities, entity).and_then(|Collider(given)| {
            let owner = owner(entities, entity);
            Some((given, self.actors.get(&owner)?.id, pose::seat(entities, entity, owner)))
        });
        let Some((given, actor, seat)) = wanted else { return self.forget_collider(entity) };
        let tagged = || hitwell::Collider::clone(given).tag(entity.to_bits());
        let on_actor = |link: &&ColliderLink| self.world.collider(link.id).is_ok_and(|known| known.actor() == actor);
        let id = match self.colliders.get(&entity).filter(on_actor) {
            Some(link) if Arc::ptr_eq(&link.given, given) && link.seat == seat => return Ok(()),
            Some(link) => link.id,
            None => {
                self.forget_collider(entity)?;
                self.world.attach(actor, tagged())?
            }
        };
        self.colliders.insert(entity, ColliderLink { id, given: given.clone(), seat });
        let seated = self.seat(id, tagged(), seat);
        if seated.is_err() {
            self.forget_collider(entity)?;
        }
        seated
    }

    /// Sets a collider, with its own offset and angle taken from its entity and not from its actor.
    fn seat(&mut self, id: ColliderId, collider: hitwell::Collider, seat: Pose) -> Result<()> {
        self.world.set(id, |_| collider)?;
        if seat != Pose::default() {
            let own = self.world.collider(id)?;
            let (offset, angle) = (seat.to_world(own.offset()), seat.angle() + own.angle());
            self.world.set(id, |collider| collider.offset(offset).angle(angle))?;
        }
        Ok(())
    }

    fn forget_collider(&mut self, entity: Entity) -> Result<()> {
        if let Some(link) = self.colliders.remove(&entity) {
            self.world.detach(link.id)?;
        }
        Ok(())
    }

    fn travel(&mut self, platform: Entity, crushed: &mut Vec<Crushed>) -> Result<()> {
        let Some(&ActorLink { id, seen, .. }) = self.actors.get(&platform) else { return Ok(()) };
        let actor = self.world.actor(id)?;
        if actor.kind() == ActorKind::Platform {
            let carried = self.world.move_platform(id, seen.at() - actor.at())?;
            self.moved.extend(carried.moved().iter().chain(carried.crushed()));
            for &actor in carried.crushed() {
                crushed.push(Crushed { entity: self.actor_entity(actor)?, platform });
            }
        }
        // A very long way can round to another end.
        if (seen.at() - self.world.actor(id)?.at()).length() > self.world.tolerance() {
            self.world.place(id, seen.at())?;
        }
        Ok(())
    }
}
