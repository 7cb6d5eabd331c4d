//! The camera that follows the player.

use crate::area::Area;
use hitwell::{Camera, Vec2};

/// The share of the way to the player that the camera makes up in a step.
const EAGERNESS: f32 = 0.12;
const ZOOM_STEP: f32 = 1.25;
const FIRST_ZOOM: f32 = 2.0;
const MOST_NOTCHES: i32 = 12;

pub struct View {
    pub focus: Vec2,
    /// The player's unit of length.
    unit: f32,
    notches: i32,
}

impl View {
    pub fn new(focus: Vec2, unit: f32) -> View {
        View { focus, unit, notches: 0 }
    }

    pub fn follow(&mut self, player: Vec2) {
        self.focus += (player - self.focus) * EAGERNESS;
    }

    pub fn zoom(&mut self, notches: i32) {
        self.notches = (self.notches + notches).clamp(-MOST_NOTCHES, MOST_NOTCHES);
    }

    /// It shows as little outside the area as it can, but never loses sight of the player.
    pub fn camera(&self, area: Area, picture: Vec2) -> Camera {
        let zoom = FIRST_ZOOM * ZOOM_STEP.powi(self.notches) / self.unit;
        let center = |focus: f32, middle: f32, size: f32, pixels: f32| {
            let seen = pixels / zoom;
            let (slack, leash) = (((size - seen) / 2.0).max(0.0), seen * 0.47);
            focus.clamp(middle - slack, middle + slack).clamp(focus - leash, focus + leash)
        };
        let x = center(self.focus.x, area.center.x, area.size.x, picture.x);
        let y = center(self.focus.y, area.center.y, area.size.y, picture.y);
        Camera::new([x, y], picture).zoom(zoom)
    }
}
