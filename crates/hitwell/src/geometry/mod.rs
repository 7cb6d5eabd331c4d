//! Shapes, and what two of them do. Knows no world.
//!
//! Every shape is a list of convex pieces, each a point, a segment or a convex polygon with a radius. Callers give and
//! get 32-bit numbers; the work in between is done in 64 bits and rounded once.

mod angle;
mod bounds;
mod contact;
mod convex;
mod digest;
mod escape;
mod gap;
mod grown;
mod line;
mod outline;
mod overlap;
mod placed;
mod pose;
mod search;
mod shape;
mod sweep;
mod tiles;
mod tolerance;
mod v;
mod vec2;

pub use angle::Angle;
pub(crate) use angle::Rot;
pub(crate) use bounds::Bounds;
pub use contact::Contact;
pub(crate) use contact::contact;
pub(crate) use convex::Convex;
pub(crate) use digest::digest_of;
pub(crate) use escape::{Escape, FULL_EFFORT, Start, is_buried};
pub(crate) use gap::{Core, distance_within, gap, nearest_on_segment};
pub(crate) use grown::{Edge, Gap, Grown, witnesses};
pub(crate) use line::{Line, Span};
pub(crate) use overlap::{overlaps, pairs, pieces_overlap};
pub(crate) use placed::{Piece, PieceKey, Placed};
pub use pose::Pose;
pub use shape::{Shape, ShapeView};
pub(crate) use sweep::Hull;
pub(crate) use tiles::Block;
pub use tiles::{Tile, Tiles};
pub(crate) use tolerance::Tolerance;
pub(crate) use v::{V, max, min};
pub use vec2::Vec2;
