//! Geometry in the editor's pixels, y down, and the way from there to the world's shapes.

mod affine;
mod figure;
mod lattice;
mod placement;
mod repair;

pub(crate) use affine::{Affine, Point};
pub(crate) use figure::{Figure, Part, Realized};
pub(crate) use lattice::{Lattice, Layout, Slot};
pub(crate) use placement::Placement;
