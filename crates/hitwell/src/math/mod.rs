//! Vectors, angles, poses, bounding boxes and the tolerance.
//!
//! Callers give and get 32-bit numbers. The work in between is done in 64 bits and rounded once.

mod aabb;
mod angle;
mod arc;
mod bits;
mod both;
mod dda;
mod pose;
mod rigid;
mod tolerance;
mod v;
mod vec2;

pub(crate) use aabb::Aabb;
pub use angle::Angle;
pub(crate) use angle::Rot;
pub(crate) use arc::{MAX_BULGE, check_spread, chord_ends};
pub(crate) use bits::ones;
pub(crate) use both::Both;
pub(crate) use dda::Dda;
pub use pose::Pose;
pub(crate) use rigid::Rigid;
pub(crate) use tolerance::Tolerance;
pub(crate) use v::{V, max, min};
pub use vec2::Vec2;
