//! The hitwell world, and which entity each of its parts stands for.
//!
//! Every tag is an entity's bits, so an event still names its entities after they are gone.

use crate::error::{Error, Result};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use hitwell::{ActorId, ColliderId, Pose};
use std::ops::Deref;
use std::sync::Arc;

/// The resource to ask what is where. It dereferences to a y-up [`hitwell::World`], so it has all of that one's queries.
///
/// A component that is inserted or removed counts at once, and so does a [`Mover`](crate::Mover)'s move. One that is
/// changed in place counts from [`HitwellSystems::Follow`](crate::HitwellSystems::Follow).
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*};
/// use bevy_hitwell::{Actor, Collisions, hitwell::Filter};
///
/// fn shoot(gun: Single<(Entity, &Transform), With<Actor>>, collisions: Res<Collisions>, mut commands: Commands) -> Result {
///     let from = gun.1.translation.truncate();
///     let filter = Filter::new().exclude(collisions.actor_id(gun.0)?);
///     if let Some(hit) = collisions.ray(from, [from.x + 500.0, from.y], filter)? {
///         commands.entity(collisions.actor_entity(hit.actor())?).despawn();
///     }
///     Ok(())
/// }
/// # bevy_ecs::system::assert_is_system::<(), (), _>(shoot);
/// ```
#[derive(Resource, Debug)]
pub struct Collisions {
    pub(crate) world: hitwell::World,
    pub(crate) actors: EntityHashMap<ActorLink>,
    pub(crate) colliders: EntityHashMap<ColliderLink>,
    /// Platforms whose `Transform` has gone ahead of them.
    pub(crate) travelling: Vec<Entity>,
    /// Actors that have gone ahead of their `Transform`.
    pub(crate) moved: Vec<ActorId>,
    /// How often the transforms have been followed.
    pub(crate) round: u64,
}

#[derive(Debug)]
pub(crate) struct ActorLink {
    pub id: ActorId,
    /// What its transforms last said. Only a change in this moves it, so rounding in them cannot make it drift.
    pub seen: Pose,
    /// Its own `Transform`'s part in that.
    pub translation: Vec2,
    pub first_round: u64,
}

#[derive(Debug)]
pub(crate) struct ColliderLink {
    pub id: ColliderId,
    pub given: Arc<hitwell::Collider>,
    /// Where its entity is, as its actor sees it.
    pub seat: Pose,
}

impl Collisions {
    pub(crate) fn new(world: hitwell::World) -> Collisions {
        let (actors, colliders) = Default::default();
        Collisions { world, actors, colliders, travelling: Vec::new(), moved: Vec::new(), round: 0 }
    }

    /// Lends the resource beside the entities. Unlike `resource_scope`, it never leaves the resource missing for a
    /// queued command to find.
    pub(crate) fn scope(entities: &mut World, work: impl FnOnce(&mut Collisions, &mut World)) {
        let Some(mut resource) = entities.get_resource_mut::<Collisions>() else { return };
        let mut collisions = std::mem::replace(&mut *resource, Collisions::new(hitwell::World::y_up()));
        work(&mut collisions, entities);
        *entities.resource_mut::<Collisions>() = collisions;
    }

    /// The actor that this entity is.
    pub fn actor_id(&self, entity: Entity) -> Result<ActorId> {
        self.actors.get(&entity).map(|link| link.id).ok_or(Error::NoActor(entity))
    }

    /// The collider that this entity has.
    pub fn collider_id(&self, entity: Entity) -> Result<ColliderId> {
        self.colliders.get(&entity).map(|link| link.id).ok_or(Error::NoCollider(entity))
    }

    /// The entity that is this actor.
    pub fn actor_entity(&self, actor: ActorId) -> Result<Entity> {
        Ok(Entity::from_bits(self.world.actor(actor)?.tag()))
    }

    /// The entity that has this collider.
    pub fn collider_entity(&self, collider: ColliderId) -> Result<Entity> {
        Ok(Entity::from_bits(self.world.collider(collider)?.tag()))
    }
}

impl Deref for Collisions {
    type Target = hitwell::World;

    fn deref(&self) -> &hitwell::World {
        &self.world
    }
}
