//! The component that gives an entity a shape.

use crate::form::Form;
use bevy_ecs::component::Component;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use hitwell::{Angle, ColliderParts, Pose, Shape, ShapeView, Tiles};
#[cfg(feature = "reflect")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

/// A [`hitwell::Collider`] as a component, built in the same way or converted from one. The default is a unit square.
///
/// It belongs to the nearest [`Actor`](crate::Actor) on its entity or above it. With none, its entity is a fixed actor
/// by itself. One that is not valid is logged as an error and left out.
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(no_auto_register, Component, Clone, Debug, Default, PartialEq)
)]
#[require(Transform)]
#[must_use]
pub struct Collider {
    pub(crate) shape: Form,
    offset: Vec2,
    degrees: f32,
    layers: u64,
    mask: u64,
    blocked_by: u64,
    sensor: bool,
    strict: bool,
    one_way: bool,
    enabled: bool,
    show_debug: bool,
}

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
            hitwell::Collider::from(&self).$name($name).into()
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

    /// Its shape and its settings, to read.
    pub fn parts(&self) -> ColliderParts {
        hitwell::Collider::from(self).into_parts()
    }

    /// The collider as its actor has it, given where its entity is as that actor sees it.
    pub(crate) fn seated(&self, seat: Pose) -> hitwell::Collider {
        let collider = hitwell::Collider::from(self);
        if seat == Pose::default() {
            return collider;
        }
        collider.offset(seat.to_world(self.offset)).angle(seat.angle() + Angle::degrees(self.degrees))
    }

    pub(crate) fn may_be_one_way(&self) -> bool {
        self.one_way || matches!(self.shape.to_shape().view(), ShapeView::Tiles(_))
    }
}

impl Default for Collider {
    fn default() -> Collider {
        Collider::rect([1.0, 1.0])
    }
}

/// The tag is not kept: the plugin uses tags for entities.
impl From<hitwell::Collider> for Collider {
    fn from(collider: hitwell::Collider) -> Collider {
        let parts = collider.into_parts();
        let ColliderParts { layers, mask, blocked_by, sensor, strict, one_way, enabled, show_debug, .. } = parts;
        let (shape, offset, degrees) = (parts.shape.into(), parts.offset.into(), parts.angle.to_degrees());
        Collider { shape, offset, degrees, layers, mask, blocked_by, sensor, strict, one_way, enabled, show_debug }
    }
}

impl From<&Collider> for hitwell::Collider {
    fn from(collider: &Collider) -> hitwell::Collider {
        hitwell::Collider::new(collider.shape.to_shape())
            .offset(collider.offset)
            .angle(Angle::degrees(collider.degrees))
            .layers(collider.layers)
            .mask(collider.mask)
            .blocked_by(collider.blocked_by)
            .sensor(collider.sensor)
            .strict(collider.strict)
            .one_way(collider.one_way)
            .enabled(collider.enabled)
            .show_debug(collider.show_debug)
    }
}
