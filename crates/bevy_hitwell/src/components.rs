//! The components that a game puts on its entities.

use bevy_ecs::component::Component;
use bevy_transform::components::Transform;
use hitwell::{ActorKind, Angle, Shape, Tiles};
use std::sync::Arc;

/// Makes an entity an actor: the owner of its own [`Collider`] and of those on its descendants.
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

/// A [`hitwell::Collider`] as a component, built in the same way or converted from one.
///
/// It belongs to the nearest [`Actor`] on its entity or above it. With none, its entity is a fixed actor by itself.
/// One that is not valid is logged as an error and left out.
///
/// It follows its entity's position and turn in the x-y plane. Scale moves children, and so a negative one flips them
/// to the other side, but it never resizes or mirrors a shape.
///
/// ```
/// use bevy_hitwell::Collider;
///
/// let mut sword = Collider::rect([30.0, 4.0]).sensor(true).enabled(false);
/// sword.set(|sword| sword.enabled(true));
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[must_use]
pub struct Collider(
    /// Every change makes a new allocation, so the pointer tells whether the world has seen this value.
    pub(crate) Arc<hitwell::Collider>,
);

macro_rules! constructors {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("As [`hitwell::Collider::", stringify!($name), "`].")]
        pub fn $name($($argument: $type),*) -> Collider {
            hitwell::Collider::$name($($argument),*).into()
        }
    )*};
}

macro_rules! setters {
    ($($name:ident($type:ty);)*) => {$(
        #[doc = concat!("As [`hitwell::Collider::", stringify!($name), "`].")]
        pub fn $name(self, $name: $type) -> Collider {
            Arc::unwrap_or_clone(self.0).$name($name).into()
        }
    )*};
}

impl Collider {
    constructors! {
        new(shape: Shape);
        circle(radius: f32);
        rect(size: impl Into<[f32; 2]>);
        capsule(size: impl Into<[f32; 2]>);
        segment(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>);
        polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>);
        polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>);
        tiles(tiles: Tiles);
    }

    setters! {
        shape(Shape);
        offset(impl Into<[f32; 2]>);
        angle(Angle);
        layers(u64);
        mask(u64);
        blocked_by(u64);
        sensor(bool);
        strict(bool);
        one_way(bool);
        enabled(bool);
        show_debug(bool);
    }

    /// Changes it in place. A pair that overlaps both before and after gets no event.
    pub fn set(&mut self, change: impl FnOnce(Collider) -> Collider) {
        *self = change(self.clone());
    }
}

/// The tag is not kept: the plugin uses tags for entities.
impl From<hitwell::Collider> for Collider {
    fn from(collider: hitwell::Collider) -> Collider {
        Collider(Arc::new(collider))
    }
}
