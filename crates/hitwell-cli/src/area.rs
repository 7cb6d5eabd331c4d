//! An upright rectangle of the world.

use hitwell::{Camera, Vec2, World};

#[derive(Clone, Copy)]
pub struct Area {
    pub center: Vec2,
    pub size: Vec2,
}

impl Area {
    /// Around everything that is drawn, with a margin.
    pub fn of(world: &World) -> Area {
        // A picture that is all but endless one way is fitted by the other.
        let (wide, high) = (Camera::fit(world, [1.0, 1e4]), Camera::fit(world, [1e4, 1.0]));
        Area { center: wide.center(), size: Vec2::new(1.0 / wide.zoom_factor(), 1.0 / high.zoom_factor()) }
    }
}
