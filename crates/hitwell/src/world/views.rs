//! Reading actors and colliders back.

use crate::error::Result;
use crate::sort::Sort;
use crate::store::{ActorView, ColliderView};
use crate::{ActorId, ActorKind, Angle, Collider, ColliderId, Pose, Shape, Vec2, World};
use std::fmt;

impl World {
    /// Reads an actor back.
    #[inline]
    pub fn actor(&self, actor: ActorId) -> Result<ActorRef<'_>> {
        Ok(ActorRef { world: self, owner: self.store.actor(actor)? })
    }

    /// Reads a collider back.
    #[inline]
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_>> {
        Ok(ColliderRef { world: self, collider: self.store.collider(collider)? })
    }

    /// Every actor, in the order of their handles.
    pub fn actors(&self) -> impl Iterator<Item = ActorRef<'_>> {
        self.store.actors().map(|owner| ActorRef { world: self, owner })
    }

    /// Every collider, in the order of their handles.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'_>> {
        self.store.colliders().map(|collider| ColliderRef { world: self, collider })
    }
}

/// An actor as it is in a world.
#[derive(Clone, Copy)]
pub struct ActorRef<'a> {
    world: &'a World,
    owner: ActorView<'a>,
}

impl<'a> ActorRef<'a> {
    /// Its handle.
    pub fn id(&self) -> ActorId {
        self.owner.id()
    }

    /// Its position.
    #[inline]
    pub fn at(&self) -> Vec2 {
        self.owner.at().into()
    }

    /// Its angle.
    pub fn angle(&self) -> Angle {
        self.owner.angle()
    }

    /// Its position and angle together.
    pub fn pose(&self) -> Pose {
        Pose::new(self.at()).with_angle(self.angle())
    }

    /// Its kind.
    pub fn kind(&self) -> ActorKind {
        self.owner.kind()
    }

    /// Its tag.
    pub fn tag(&self) -> u64 {
        self.owner.tag()
    }

    /// Its colliders, in the order attached.
    pub fn colliders(&self) -> impl ExactSizeIterator<Item = ColliderId> + use<'a> {
        self.owner.colliders().map(ColliderView::id)
    }

    /// The colliders that any of its own overlapped at the last tick, each once, in the order of their handles.
    ///
    /// One that has been removed since is still listed.
    pub fn overlaps(&self) -> impl Iterator<Item = ColliderId> + use<'a> {
        let world = self.world;
        let mut others: Vec<_> =
            self.owner.colliders().flat_map(|collider| ColliderRef { world, collider }.overlaps()).collect();
        others.order();
        others.dedup();
        others.into_iter()
    }
}

/// A collider as it is in a world. See [`Collider`] for what each value means.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    pub(super) world: &'a World,
    pub(super) collider: ColliderView<'a>,
}

impl<'a> ColliderRef<'a> {
    /// Its handle.
    pub fn id(&self) -> ColliderId {
        self.collider.id()
    }

    /// The actor that it is attached to.
    pub fn actor(&self) -> ActorId {
        self.collider.actor()
    }

    /// Its shape.
    pub fn shape(&self) -> &'a Shape {
        self.collider.shape()
    }

    /// Its offset from its actor.
    pub fn offset(&self) -> Vec2 {
        self.collider.offset().into()
    }

    /// Its own angle, without its actor's.
    pub fn angle(&self) -> Angle {
        self.collider.angle()
    }

    /// Where its shape is in the world, and how it is turned.
    pub fn pose(&self) -> Pose {
        let turn = self.world.store.actor_at(self.actor().index).angle();
        let angle = Angle::degrees(turn.to_degrees() % 360.0 + self.angle().to_degrees() % 360.0);
        Pose::new(self.collider.placed().at.round()).with_angle(angle)
    }

    /// Its own tag.
    pub fn tag(&self) -> u64 {
        self.collider.side().collider_tag()
    }

    /// Its actor's tag.
    pub fn actor_tag(&self) -> u64 {
        self.collider.side().tag()
    }

    /// The layers that it is on.
    pub fn layers(&self) -> u64 {
        self.collider.layers()
    }

    /// The layers that it meets.
    pub fn mask(&self) -> u64 {
        self.collider.mask()
    }

    /// The layers that stop it.
    pub fn blocked_by(&self) -> u64 {
        self.collider.blocked_by()
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.collider.is_sensor()
    }

    /// Whether it leaves out mere touches.
    pub fn is_strict(&self) -> bool {
        self.collider.is_strict()
    }

    /// Whether it blocks only from above.
    pub fn is_one_way(&self) -> bool {
        self.collider.is_one_way()
    }

    /// Whether it is enabled.
    pub fn is_enabled(&self) -> bool {
        self.collider.is_enabled()
    }

    /// Whether debug drawing shows it.
    pub fn shows_debug(&self) -> bool {
        self.collider.shows_debug()
    }

    /// The colliders that it overlapped at the last tick, in the order of their handles.
    ///
    /// One that has been removed since is still listed.
    pub fn overlaps(&self) -> impl Iterator<Item = ColliderId> + use<'a> {
        let world = self.world;
        world.overlaps.of(self.id().index).map(move |other| world.store.collider_at(other).id())
    }

    /// The description that would attach a collider just like it.
    pub fn to_collider(&self) -> Collider {
        self.collider.to_collider()
    }
}

impl fmt::Debug for ActorRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActorRef")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("at", &self.at())
            .field("tag", &self.tag())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef")
            .field("id", &self.id())
            .field("actor", &self.actor())
            .field("shape", self.shape())
            .finish_non_exhaustive()
    }
}
