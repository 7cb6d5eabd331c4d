//! 2D game collision and movement.

mod error;
mod geometry;
mod handle;

pub use error::Error;
pub use geometry::{Angle, Pose, Shape, ShapeView, Tile, Tiles, Vec2};
pub use handle::{ActorId, ColliderId};
