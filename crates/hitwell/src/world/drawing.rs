//! The verbs that turn a world into lines to draw.

use crate::debug::{self, Lens};
use crate::error::Result;
use crate::{Camera, Drawing, Outline, Vec2, World};

impl World {
    /// The outline of each enabled collider with `show_debug` that the camera sees, in pixels, by handle.
    ///
    /// ```
    /// use hitwell::{Actor, Camera, Collider, World};
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::rect([100.0, 40.0])))?;
    /// let outlines = world.outlines(&Camera::new([0.0, 0.0], [800.0, 600.0]))?;
    /// let lines: Vec<_> = outlines.iter().flat_map(|outline| outline.segments()).collect();
    /// assert_eq!(lines.len(), 4);
    /// assert_eq!(lines[0], [[350.0, 280.0].into(), [450.0, 280.0].into()]);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn outlines(&self, camera: &Camera) -> Result<Vec<Outline>> {
        self.outlines_with(camera, Drawing::new())
    }

    /// The same as [`outlines`](World::outlines), for some layers only or followed by the contacts.
    pub fn outlines_with(&self, camera: &Camera, drawing: Drawing) -> Result<Vec<Outline>> {
        let mut outlines = Vec::new();
        self.outlines_into(camera, drawing, &mut outlines).map(|()| outlines)
    }

    /// The same as [`outlines_with`](World::outlines_with), in place of what a list held. The list and its outlines
    /// keep their memory from frame to frame.
    pub fn outlines_into(&self, camera: &Camera, drawing: Drawing, outlines: &mut Vec<Outline>) -> Result<()> {
        debug::outlines(&self.store, camera, drawing, outlines)
    }
}

impl Camera {
    /// A picture of this size that shows every collider that is drawn, with a small margin.
    pub fn fit(world: &World, size: impl Into<[f32; 2]>) -> Camera {
        Camera::fitted(&world.store, size.into())
    }

    /// Where a point of this world is in the picture.
    pub fn to_pixel(&self, world: &World, point: impl Into<[f32; 2]>) -> Vec2 {
        Lens::new(self, world.is_y_up()).pixel(point.into().into()).round()
    }

    /// The point of this world that a pixel shows.
    pub fn to_world(&self, world: &World, pixel: impl Into<[f32; 2]>) -> Vec2 {
        Lens::new(self, world.is_y_up()).point(pixel.into().into()).round()
    }
}
