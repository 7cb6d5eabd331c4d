//! The verbs that move actors and change grids, for a system.

use crate::Collisions;
use crate::caught_up::CaughtUp;
use crate::error::Result;
use crate::mirror::Mirror;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use hitwell::{ActorId, Angle, Carried, ColliderId, Move, Moved, Pose, Push, Pushed, Resized, Shape, Turned};
use std::marker::PhantomData;
use std::ops::Deref;

/// The system parameter that moves actors. It dereferences to [`Collisions`], so a system needs only one of the two.
///
/// It starts from the components as earlier systems left them, and to that end its system runs alone. A call counts at
/// once for later calls and queries. It reaches `Transform` and [`Collider`](crate::Collider) when the system ends, so
/// the system is free to query them too. What the system writes to them counts as its last change: to teleport or turn
/// before a move, call [`place`](Self::place) or [`set_angle`](Self::set_angle).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_hitwell::{Mover, hitwell::Move};
/// # use bevy_math::Vec2;
///
/// #[derive(Component)]
/// struct Velocity(Vec2);
///
/// fn fall(mut bodies: Query<(Entity, &mut Velocity)>, mut mover: Mover) -> Result {
///     for (entity, mut velocity) in &mut bodies {
///         velocity.0 = mover.move_by(entity, velocity.0 - Vec2::Y * 0.3, Move::walk())?.velocity().to();
///     }
///     Ok(())
/// }
/// # bevy_ecs::system::assert_is_system::<(), (), _>(fall);
/// ```
#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    collisions: CaughtUp<'w>,
    state: PhantomData<&'s ()>,
}

impl Mover<'_, '_> {
    /// As [`hitwell::World::move_by`].
    pub fn move_by(&mut self, actor: Entity, by: impl Into<[f32; 2]>, how: Move) -> Result<Moved> {
        let (mirror, id) = self.moving(actor)?;
        let moved = mirror.world.move_by(id, by, how)?;
        mirror.note_moved(moved.shoved());
        Ok(moved)
    }

    /// As [`hitwell::World::move_all`].
    pub fn move_all<P: Into<[f32; 2]>>(
        &mut self,
        moves: impl IntoIterator<Item = (Entity, P, Move)>,
    ) -> Result<Vec<Moved>> {
        let moves = moves.into_iter().map(|(actor, by, how)| Ok((self.moving(actor)?.1, by, how)));
        let (moves, mirror) = (moves.collect::<Result<Vec<_>>>()?, self.mirror_mut());
        let moved = mirror.world.move_all(moves)?;
        moved.iter().for_each(|moved| mirror.note_moved(moved.shoved()));
        Ok(moved)
    }

    /// As [`hitwell::World::turn`].
    pub fn turn(&mut self, actor: Entity, by: Angle, how: Move) -> Result<Turned> {
        let (mirror, id) = self.moving(actor)?;
        // The result does not list the riders.
        mirror.ahead.any_actor = true;
        Ok(mirror.world.turn(id, by, how)?)
    }

    /// As [`hitwell::World::push_out`].
    pub fn push_out(&mut self, actor: Entity, how: Push) -> Result<Pushed> {
        let (mirror, id) = self.moving(actor)?;
        Ok(mirror.world.push_out(id, how)?)
    }

    /// As [`hitwell::World::place`]: a teleport that counts at once. This is how a platform leaves its riders behind.
    pub fn place(&mut self, actor: Entity, at: impl Into<[f32; 2]>) -> Result<()> {
        let (mirror, id) = self.moving(actor)?;
        Ok(mirror.world.place(id, at)?)
    }

    /// As [`hitwell::World::place_all`].
    pub fn place_all<P: Into<[f32; 2]>>(&mut self, places: impl IntoIterator<Item = (Entity, P)>) -> Result<()> {
        let places = places.into_iter().map(|(actor, at)| Ok((self.moving(actor)?.1, at)));
        let places = places.collect::<Result<Vec<_>>>()?;
        Ok(self.mirror_mut().world.place_all(places)?)
    }

    /// As [`hitwell::World::set_angle`]: a turn that counts at once, which nothing blocks and nobody rides.
    pub fn set_angle(&mut self, actor: Entity, angle: Angle) -> Result<()> {
        let (id, mirror) = (self.actor_id(actor)?, self.mirror_mut());
        mirror.note_reshaped(actor);
        Ok(mirror.world.set_angle(id, angle)?)
    }

    /// As [`hitwell::World::move_platform`]. [`Crushed`](crate::Crushed) follows as it would a change of `Transform`.
    pub fn move_platform(&mut self, platform: Entity, by: impl Into<[f32; 2]>) -> Result<Carried> {
        let (mirror, id) = self.moving(platform)?;
        Ok(mirror.world.move_platform(id, by).inspect(|carried| mirror.note_carried(platform, carried))?)
    }

    /// As [`hitwell::World::turn_platform`]. [`Crushed`](crate::Crushed) follows as it would a change of `Transform`.
    pub fn turn_platform(&mut self, platform: Entity, by: Angle) -> Result<Carried> {
        let (mirror, id) = self.moving(platform)?;
        Ok(mirror.world.turn_platform(id, by).inspect(|carried| mirror.note_carried(platform, carried))?)
    }

    /// As [`hitwell::World::ride`].
    pub fn ride(&mut self, actor: Entity, on: Option<Entity>) -> Result<()> {
        let (actor, on) = (self.actor_id(actor)?, on.map(|on| self.actor_id(on)).transpose()?);
        Ok(self.mirror_mut().world.ride(actor, on)?)
    }

    /// As [`hitwell::World::ignore`].
    pub fn ignore(&mut self, actor: Entity, other: Entity) -> Result<()> {
        let (actor, other) = (self.actor_id(actor)?, self.actor_id(other)?);
        Ok(self.mirror_mut().world.ignore(actor, other)?)
    }

    /// As [`hitwell::World::unignore`].
    pub fn unignore(&mut self, actor: Entity, other: Entity) -> Result<bool> {
        let (Ok(actor), Ok(other)) = (self.actor_id(actor), self.actor_id(other)) else { return Ok(false) };
        Ok(self.mirror_mut().world.unignore(actor, other)?)
    }

    /// As [`hitwell::World::resize`].
    pub fn resize(&mut self, collider: Entity, shape: Shape, keep: impl Into<[f32; 2]>) -> Result<Resized> {
        let (mirror, id) = self.editing(collider)?;
        mirror.note_reshaped(mirror.actor_entity(mirror.world.collider(id)?.actor())?);
        Ok(mirror.world.resize(id, shape, keep)?)
    }

    /// As [`hitwell::World::set_tile`].
    pub fn set_tile(&mut self, grid: Entity, cell: [u32; 2], to: char) -> Result<()> {
        let (mirror, id) = self.editing(grid)?;
        Ok(mirror.world.set_tile(id, cell, to)?)
    }

    /// As [`hitwell::World::fill`].
    pub fn fill(&mut self, grid: Entity, shape: &Shape, pose: impl Into<Pose>, to: char) -> Result<u32> {
        let (mirror, id) = self.editing(grid)?;
        Ok(mirror.world.fill(id, shape, pose, to)?)
    }

    /// As [`hitwell::World::shift`]. Entities that are not actors or below one, such as the camera, stay where they are.
    pub fn shift(&mut self, by: impl Into<[f32; 2]>) -> Result<()> {
        let mirror = self.mirror_mut();
        mirror.world.shift(by)?;
        (mirror.ahead.any_actor, mirror.ahead.shifted) = (true, true);
        Ok(())
    }

    #[inline]
    fn mirror_mut(&mut self) -> &mut Mirror {
        self.collisions.0.mirror_mut()
    }

    /// Finds an actor, and lists it for writing back. That changes nothing if the call is then refused.
    #[inline]
    fn moving(&mut self, actor: Entity) -> Result<(&mut Mirror, ActorId)> {
        let mirror = self.mirror_mut();
        let id = mirror.actor_id(actor)?;
        mirror.ahead.actors.push(actor);
        Ok((mirror, id))
    }

    /// The same for a collider's shape.
    fn editing(&mut self, collider: Entity) -> Result<(&mut Mirror, ColliderId)> {
        let (id, mirror) = (self.collider_id(collider)?, self.mirror_mut());
        mirror.ahead.shapes.push(collider);
        Ok((mirror, id))
    }
}

impl Deref for Mover<'_, '_> {
    type Target = Collisions;

    #[inline]
    fn deref(&self) -> &Collisions {
        &self.collisions.0
    }
}
