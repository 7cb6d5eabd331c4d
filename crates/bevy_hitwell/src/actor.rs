//! The component that owns colliders.

use bevy_ecs::component::Component;
use bevy_transform::components::Transform;
use hitwell::ActorKind;
#[cfg(feature = "reflect")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

/// Makes an entity an actor: the owner of its own [`Collider`](crate::Collider) and of those on its descendants.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*};
/// use bevy_hitwell::{Actor, Collider};
///
/// fn spawn_knight(mut commands: Commands) {
///     let sword = (Collider::rect([30.0, 4.0]).sensor(true), Transform::from_xyz(20.0, 0.0, 0.0));
///     commands.spawn((Actor::Mobile, Collider::capsule([12.0, 24.0]))).with_child(sword);
/// }
/// # bevy_ecs::system::assert_is_system(spawn_knight);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(no_auto_register, Component, Clone, Debug, Default, PartialEq, Hash)
)]
#[require(Transform)]
#[non_exhaustive]
pub enum Actor {
    /// A player, an enemy or a bullet. [`Mover`](crate::Mover) moves it, and a change of its `Transform` is a teleport.
    #[default]
    Mobile,
    /// A wall or a trigger zone. Two fixed actors never meet.
    Fixed,
    /// A lift, a door or a crusher. A change of its `Transform` carries its riders and pushes what is in its way.
    Platform,
}

impl Actor {
    pub(crate) fn kind(self) -> ActorKind {
        match self {
            Actor::Mobile => ActorKind::Mobile,
            Actor::Fixed => ActorKind::Fixed,
            Actor::Platform => ActorKind::Platform,
        }
    }
}
