//! Which part of the world a picture shows.

use crate::Vec2;
use crate::error::{Error, Result, check_length};
use crate::math::{Aabb, Both, V};
use crate::store::Store;

/// Which part of the world a picture shows. Pixels count from the picture's top-left corner, and up is up on either axis.
///
/// ```
/// use hitwell::{Camera, World};
/// let camera = Camera::new([100.0, 100.0], [800.0, 600.0]).zoom(2.0);
/// assert_eq!(camera.to_pixel(&World::new(), [110.0, 110.0]), [420.0, 320.0].into());
/// assert_eq!(camera.to_pixel(&World::y_up(), [110.0, 110.0]), [420.0, 280.0].into());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    center: Vec2,
    size: Vec2,
    scale: f32,
}

impl Camera {
    /// A picture of this size in pixels, with a point of the world in its middle, at one pixel to a unit.
    pub fn new(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Camera {
        Camera { center: center.into().into(), size: size.into().into(), scale: 1.0 }
    }

    pub(crate) fn fitted(store: &Store, size: [f32; 2]) -> Camera {
        let camera = Camera::new(Vec2::ZERO, size);
        let drawn = store.colliders().filter(|collider| collider.is_enabled() && collider.shows_debug());
        let Some(bounds) = drawn.map(|collider| collider.placed().tight_bounds()).reduce(Aabb::join) else {
            return camera;
        };
        let (half, size) = (bounds.half(), V::from(camera.size));
        let scale = (0.45 / V::new(half.x / size.x, half.y / size.y).largest()) as f32;
        Camera { center: bounds.center().round(), scale: if scale.is_normal() { scale } else { 1.0 }, ..camera }
    }

    /// Sets how many pixels a unit of the world takes.
    #[must_use]
    pub fn zoom(self, zoom: f32) -> Camera {
        Camera { scale: zoom, ..self }
    }

    /// The point of the world in the middle of the picture.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many pixels a unit of the world takes: what [`zoom`](Camera::zoom) has set.
    pub fn zoom_factor(&self) -> f32 {
        self.scale
    }

    pub(super) fn check(&self) -> Result<&Camera> {
        check_length("the picture's width", self.size.x)?;
        check_length("the picture's height", self.size.y)?;
        // A far collider can reach past the limit for positions, and a camera may follow it there.
        if let Some(value) = [self.center.x, self.center.y].into_iter().find(|value| !value.is_finite()) {
            return Err(Error::BadNumber { name: "the camera's position", value, allowed: "a finite number" });
        }
        if !(self.scale.is_finite() && self.scale > 0.0) {
            return Err(Error::BadNumber { name: "zoom", value: self.scale, allowed: "a finite number above 0" });
        }
        Ok(self)
    }
}

/// A camera on a particular world.
pub(crate) struct Lens {
    center: V,
    size: V,
    pub scale: f64,
    flip: f64,
}

impl Lens {
    /// Outlines are cut off this many pixels outside the picture, so that no cut end shows.
    const BORDER: f64 = 8.0;

    pub fn new(camera: &Camera, y_up: bool) -> Lens {
        let flip = if y_up { -1.0 } else { 1.0 };
        Lens { center: camera.center.into(), size: camera.size.into(), scale: camera.scale.into(), flip }
    }

    pub fn pixel(&self, point: V) -> V {
        let offset = (point - self.center) * self.scale;
        V::new(offset.x, offset.y * self.flip) + self.size * 0.5
    }

    pub fn point(&self, pixel: V) -> V {
        let offset = (pixel - self.size * 0.5) / self.scale;
        V::new(offset.x, offset.y * self.flip) + self.center
    }

    /// The picture and its border, in pixels.
    pub fn frame(&self) -> Aabb {
        Aabb { min: V::ZERO, max: self.size }.padded(Lens::BORDER)
    }

    /// The same in the world.
    pub fn view(&self) -> Aabb {
        Aabb::of([self.frame().min, self.frame().max].both(|pixel| self.point(pixel)))
    }
}
