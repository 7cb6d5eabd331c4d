//! Asking what is where, in terms of entities.

use crate::error::Result;
use crate::mirror::Mirror;
use bevy_ecs::prelude::*;
use hitwell::{ActorId, ColliderId, Filter, Hit, Journal, Pose, Shape};
use std::ops::Deref;

const LENT: &str = "no system or observer runs while the mirror is lent";

/// The resource to ask what is where. It dereferences to a y-up [`hitwell::World`], so it has all of that one's queries.
///
/// A component that is inserted or removed counts at once, and so does a [`Mover`](crate::Mover)'s move. One that is
/// changed in place counts from the next system with a `Mover`, or [`HitwellSystems::Follow`](crate::HitwellSystems::Follow).
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*};
/// use bevy_hitwell::{Actor, Collisions, HitEntities};
///
/// fn shoot(gun: Single<(Entity, &Transform), With<Actor>>, collisions: Res<Collisions>, mut commands: Commands) -> Result {
///     let from = gun.1.translation.truncate();
///     let filter = collisions.excluding(gun.0)?;
///     if let Some(hit) = collisions.ray(from, [from.x + 500.0, from.y], filter)? {
///         commands.entity(hit.actor_entity()).despawn();
///     }
///     Ok(())
/// }
/// # bevy_ecs::system::assert_is_system::<(), (), _>(shoot);
/// ```
#[derive(Resource, Debug)]
pub struct Collisions {
    mirror: Option<Box<Mirror>>,
}

impl Collisions {
    pub(crate) fn new(world: hitwell::World) -> Collisions {
        Collisions { mirror: Some(Box::new(Mirror::new(world))) }
    }

    #[inline]
    pub(crate) fn mirror(&self) -> &Mirror {
        self.mirror.as_deref().expect(LENT)
    }

    #[inline]
    pub(crate) fn mirror_mut(&mut self) -> &mut Mirror {
        self.mirror.as_deref_mut().expect(LENT)
    }

    /// Lends the mirror beside the entities, and then writes back what has moved. Unlike `resource_scope`, this applies
    /// no queued command, which would find the resource missing.
    pub(crate) fn scope(entities: &mut World, work: impl FnOnce(&mut Mirror, &mut World)) {
        let Some(mut mirror) = entities.get_resource_mut::<Collisions>().and_then(|mut it| it.mirror.take()) else {
            return;
        };
        work(&mut mirror, entities);
        mirror.write_back(entities);
        entities.resource_mut::<Collisions>().mirror = Some(mirror);
    }

    /// The actor that this entity is.
    pub fn actor_id(&self, entity: Entity) -> Result<ActorId> {
        self.mirror().actor_id(entity)
    }

    /// The collider that this entity has.
    pub fn collider_id(&self, entity: Entity) -> Result<ColliderId> {
        self.mirror().collider_id(entity)
    }

    /// The entity that is this actor.
    pub fn actor_entity(&self, actor: ActorId) -> Result<Entity> {
        self.mirror().actor_entity(actor)
    }

    /// The entity that has this collider.
    pub fn collider_entity(&self, collider: ColliderId) -> Result<Entity> {
        Ok(Entity::from_bits(self.collider(collider)?.tag()))
    }

    /// A filter that leaves out one actor, such as the one that shoots.
    pub fn excluding(&self, actor: Entity) -> Result<Filter> {
        Ok(Filter::new().exclude(self.actor_id(actor)?))
    }

    /// As [`hitwell::World::point`], giving the entities that have the colliders.
    pub fn entities_at(&self, at: impl Into<[f32; 2]>, filter: Filter) -> Result<Vec<Entity>> {
        self.point(at, filter)?.into_iter().map(|collider| self.collider_entity(collider)).collect()
    }

    /// As [`hitwell::World::region`], giving the entities that have the colliders.
    pub fn entities_in(&self, shape: &Shape, pose: impl Into<Pose>, filter: Filter) -> Result<Vec<Entity>> {
        self.region(shape, pose, filter)?.into_iter().map(|collider| self.collider_entity(collider)).collect()
    }

    /// As [`hitwell::World::hash`], but the same whatever ids the entities have: they differ from machine to machine.
    pub fn hash(&self) -> u64 {
        self.hash_without_tags()
    }

    /// As [`hitwell::World::start_journal`].
    pub fn start_journal(&mut self) -> Journal {
        self.mirror_mut().world.start_journal()
    }

    /// Records all that happens from now on, as a scene for `hitwell run` and `hitwell view`.
    #[cfg(feature = "record")]
    pub fn record(&mut self, path: impl AsRef<std::path::Path>) -> std::io::Result<hitwell_scene::Recording> {
        hitwell_scene::Recording::start(&mut self.mirror_mut().world, path)
    }
}

impl Deref for Collisions {
    type Target = hitwell::World;

    #[inline]
    fn deref(&self) -> &hitwell::World {
        &self.mirror().world
    }
}

/// Says which entities a ray, a cast, a move or a turn has hit, even if they are gone.
///
/// A hit in a `hitwell::World` of the game's own names no entity.
pub trait HitEntities {
    /// The entity of the actor.
    fn actor_entity(&self) -> Entity;

    /// The entity that has the collider: the actor's, or a descendant.
    fn collider_entity(&self) -> Entity;
}

impl HitEntities for Hit {
    fn actor_entity(&self) -> Entity {
        Entity::try_from_bits(self.tag()).unwrap_or(Entity::PLACEHOLDER)
    }

    fn collider_entity(&self) -> Entity {
        Entity::try_from_bits(self.collider_tag()).unwrap_or(Entity::PLACEHOLDER)
    }
}
