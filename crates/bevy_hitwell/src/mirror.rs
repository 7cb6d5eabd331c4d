//! The hitwell world, and what it was last told of each entity.
//!
//! Every tag is an entity's bits, so an event still names its entities after they are gone.

use crate::error::{Error, Result};
use crate::{Collider, Crushed};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet, EntityIndexMap};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use hitwell::{ActorId, ActorKind, ColliderId, Pose, Vec2};

#[derive(Debug)]
pub(crate) struct Mirror {
    pub world: hitwell::World,
    pub links: Links,
    pub ahead: Ahead,
    /// Components that last changed at this tick or before have been followed. With none, all must be compared.
    pub followed: Option<Tick>,
    /// How many of the disabling components have observers.
    pub disabling: usize,
    /// While observers hear of an overlap, its two actors.
    pub focus: Option<[Entity; 2]>,
    pub has_warned_of_lost_move: bool,
}

/// All that a rollback must bring back, besides the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// Mostly in the order in which Bevy lists them, since both add at the end and fill a gap with the last.
    pub actors: EntityIndexMap<ActorLink>,
    pub colliders: EntityHashMap<ColliderLink>,
    /// The ancestors of actors and colliders. No other entity's children are ever looked at.
    pub ancestors: EntityHashMap<Below>,
    /// Those of them with no actor or collider of their own, whose transforms no query would find.
    pub groups: EntityHashSet,
    /// Platforms whose `Transform` has gone ahead of them.
    pub travelling: Vec<Entity>,
    pub crushed: Vec<Crushed>,
    /// How often [`HitwellSystems::Follow`](crate::HitwellSystems::Follow) has run.
    pub round: u64,
}

/// Where the world may have gone ahead of the components.
#[derive(Debug, Default)]
pub(crate) struct Ahead {
    pub actors: Vec<Entity>,
    pub shapes: Vec<Entity>,
    /// A call may have moved actors without saying which.
    pub any_actor: bool,
    /// Every actor has moved alike.
    pub shifted: bool,
}

/// The most that an entity's descendants are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Below {
    #[default]
    Nothing,
    Colliders,
    Actors,
}

#[derive(Clone, Debug)]
pub(crate) struct ActorLink {
    pub id: ActorId,
    pub kind: ActorKind,
    /// What its transforms last said. Only a change in this moves it, so rounding in them cannot make it drift.
    pub seen: Pose,
    /// Its own `Transform`'s part in that.
    pub own: Transform,
    /// Where the world had it then. Only a change in this is written back.
    pub known: Pose,
    pub is_root: bool,
    pub below: Below,
    /// It has had a collider that may be one-way, so a change to it may move those who stand on it.
    pub is_shelf: bool,
    /// A platform has yet to go to the position in `seen`.
    pub must_move: bool,
    /// A platform has yet to turn to the angle in `seen`.
    pub must_turn: bool,
    pub first_round: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct ColliderLink {
    pub id: ColliderId,
    pub given: Collider,
    /// Where its entity is, as its actor sees it.
    pub seat: Pose,
}

impl Mirror {
    pub fn new(world: hitwell::World) -> Mirror {
        let (links, ahead) = Default::default();
        Mirror { world, links, ahead, followed: None, disabling: 0, focus: None, has_warned_of_lost_move: false }
    }

    #[inline]
    pub fn actor_id(&self, entity: Entity) -> Result<ActorId> {
        self.links.actors.get(&entity).map(|link| link.id).ok_or(Error::NoActor(entity))
    }

    pub fn collider_id(&self, entity: Entity) -> Result<ColliderId> {
        self.links.colliders.get(&entity).map(|link| link.id).ok_or(Error::NoCollider(entity))
    }

    pub fn actor_entity(&self, actor: ActorId) -> Result<Entity> {
        Ok(Entity::from_bits(self.world.actor(actor)?.tag()))
    }

    /// Notes actors that a call says it has moved.
    #[inline]
    pub fn note_moved(&mut self, actors: &[ActorId]) {
        for &actor in actors {
            self.ahead.actors.extend(self.actor_entity(actor));
        }
    }

    /// Notes a new shape or angle. The library keeps whoever stands on a one-way collider on top, without saying who.
    pub fn note_reshaped(&mut self, actor: Entity) {
        self.ahead.actors.push(actor);
        self.ahead.any_actor |= self.links.actors.get(&actor).is_some_and(|link| link.is_shelf);
    }
}

impl ActorLink {
    /// Notes that the transforms and the world agree on a new position.
    #[inline]
    pub fn note_place(&mut self, at: Vec2) {
        self.seen = Pose::new(at).with_angle(self.seen.angle());
        self.known = Pose::new(at).with_angle(self.known.angle());
    }
}

impl Ahead {
    pub fn is_empty(&self) -> bool {
        self.actors.is_empty() && self.shapes.is_empty() && !self.any_actor
    }
}

/// For what goes wrong where there is no caller to tell.
#[inline]
pub(crate) fn report(entity: Entity, result: Result<()>) {
    if let Err(error) = result {
        log::error!("hitwell cannot follow entity {entity}: {error}");
    }
}
