//! A collider's shape, with the sizes of the simple ones laid open for an inspector.

#[cfg(feature = "serde")]
mod stored;

use bevy_math::Vec2;
#[cfg(feature = "reflect")]
use bevy_reflect::prelude::*;
use hitwell::{Shape, ShapeView};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(no_auto_register, Clone, Debug, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "reflect", type_path = "bevy_hitwell")]
pub(crate) enum Form {
    Circle(f32),
    Rect(Vec2),
    Capsule(Vec2),
    Other(SharedShape),
}

/// A shape of points or cells. It is dear to build and to compare, so clones share it.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(opaque, no_auto_register, Clone, Debug, PartialEq),
    type_path = "bevy_hitwell"
)]
pub(crate) struct SharedShape(Shape);

impl Form {
    pub fn to_shape(&self) -> Shape {
        match *self {
            Form::Circle(radius) => Shape::circle(radius),
            Form::Rect(size) => Shape::rect(size),
            Form::Capsule(size) => Shape::capsule(size),
            Form::Other(SharedShape(ref shape)) => shape.clone(),
        }
    }
}

impl From<Shape> for Form {
    fn from(shape: Shape) -> Form {
        match shape.view() {
            ShapeView::Circle(radius) => Form::Circle(radius),
            ShapeView::Rect(size) => Form::Rect(size.to()),
            ShapeView::Capsule(size) => Form::Capsule(size.to()),
            _ => Form::Other(SharedShape(shape)),
        }
    }
}

impl PartialEq for SharedShape {
    fn eq(&self, other: &SharedShape) -> bool {
        use ShapeView::{Polygon, Polyline, Tiles};
        let is_shared = match (self.0.view(), other.0.view()) {
            (Polygon(a), Polygon(b)) | (Polyline(a), Polyline(b)) => std::ptr::eq(a, b),
            (Tiles(a), Tiles(b)) => std::ptr::eq(a, b),
            _ => false,
        };
        is_shared || self.0 == other.0
    }
}
