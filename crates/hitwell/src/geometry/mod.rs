//! Shapes, and what two of them do. Knows no world.
//!
//! Every shape is a list of convex pieces, each a point, a segment or a convex polygon with a radius. Callers give and
//! get 32-bit numbers; the work in between is done in 64 bits and rounded once.

mod angle;
mod bounds;
mod convex;
mod gap;
mod grown;
mod outline;
mod overlap;
mod placed;
mod pose;
mod search;
mod shape;
mod tiles;
mod tolerance;
mod v;
mod vec2;

pub use angle::Angle;
pub(crate) use angle::Rot;
pub(crate) use bounds::Bounds;
pub(crate) use convex::Convex;
pub(crate) use grown::{Edge, Gap, Grown, witnesses};
pub(crate) use overlap::overlaps;
pub(crate) use placed::{Piece, Placed};
pub use pose::Pose;
pub use shape::{Shape, ShapeView};
pub use tiles::{Tile, Tiles};
pub(crate) use tolerance::Tolerance;
pub(crate) use v::{V, max, min};
pub use vec2::Vec2;
