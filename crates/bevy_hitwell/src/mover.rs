//! Moving actors from a system.

use crate::Collisions;
use crate::error::Result;
use crate::write_back::write_back;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use hitwell::{ActorId, Move, Moved, Push, Pushed};
use std::ops::Deref;

/// The system parameter that moves actors. It dereferences to [`Collisions`], so a system needs only one of the two.
///
/// A move counts at once for later moves and queries. It reaches `Transform` with the system's commands, so the system
/// is free to query `Transform` too. If the game has changed that translation meanwhile, the game's change wins.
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
    collisions: ResMut<'w, Collisions>,
    commands: Commands<'w, 's>,
}

impl Mover<'_, '_> {
    /// As [`hitwell::World::move_by`].
    pub fn move_by(&mut self, actor: Entity, by: impl Into<[f32; 2]>, how: Move) -> Result<Moved> {
        let actor = self.actor_id(actor)?;
        let moved = self.collisions.world.move_by(actor, by, how)?;
        self.note(actor);
        self.collisions.moved.extend(moved.shoved());
        Ok(moved)
    }

    /// As [`hitwell::World::push_out`].
    pub fn push_out(&mut self, actor: Entity, how: Push) -> Result<Pushed> {
        let actor = self.actor_id(actor)?;
        let pushed = self.collisions.world.push_out(actor, how)?;
        self.note(actor);
        Ok(pushed)
    }

    /// As [`hitwell::World::place`]: a teleport that counts at once. This is how a platform leaves its riders behind.
    pub fn place(&mut self, actor: Entity, at: impl Into<[f32; 2]>) -> Result<()> {
        let actor = self.actor_id(actor)?;
        self.collisions.world.place(actor, at)?;
        self.note(actor);
        Ok(())
    }

    fn note(&mut self, actor: ActorId) {
        self.collisions.moved.push(actor);
        self.commands.queue(|entities: &mut World| {
            // The first of a system's commands does the work of them all.
            if entities.get_resource::<Collisions>().is_some_and(|collisions| !collisions.moved.is_empty()) {
                write_back(entities);
            }
        });
    }
}

impl Deref for Mover<'_, '_> {
    type Target = Collisions;

    fn deref(&self) -> &Collisions {
        &self.collisions
    }
}
