//! From the editor's pixels, y down, to the world's units and axes.

use super::Point;
use hitwell::{Angle, Vec2};

/// Where the editor's pixels land in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub at: Point,
    pub scale: f64,
    pub y_up: bool,
}

impl Placement {
    pub fn point(&self, point: Point) -> Vec2 {
        let [x, y] = self.scaled(point);
        [(self.at[0] + x) as f32, (self.at[1] + y) as f32].into()
    }

    pub fn vector(&self, vector: Point) -> [f32; 2] {
        // Adding zero turns -0 into 0.
        self.scaled(vector).map(|value| value as f32 + 0.0)
    }

    pub fn size(&self, size: Point) -> [f32; 2] {
        self.vector(size).map(f32::abs)
    }

    pub fn angle(&self, clockwise_degrees: f64) -> Angle {
        let degrees = clockwise_degrees % 360.0;
        Angle::degrees(if self.y_up { -degrees } else { degrees } as f32 + 0.0)
    }

    fn scaled(&self, [x, y]: Point) -> Point {
        [x * self.scale, if self.y_up { -y } else { y } * self.scale]
    }
}
