//! The narrow phase: overlap, distance, time of impact and penetration of shapes. Knows no world.

mod box_sum;
#[cfg(test)]
mod collinear_tests;
mod contact;
mod distance;
mod fill;
mod line;
mod minkowski;
pub(crate) mod one_way;
mod overlap;
mod penetration;
mod sums;
mod swing;
mod time_of_impact;

pub(crate) use box_sum::add_box_sum;
pub use contact::Contact;
pub(crate) use contact::contact;
pub(crate) use distance::{are_opposite, distance_within, gap, nearest_on_segment, separating_axis};
pub(crate) use fill::{GridPlace, fill};
pub(crate) use line::{Line, Span, crossing_at};
pub(crate) use minkowski::{Edge, Edges, Gap, Minkowski, add_mirrored, add_sum, witnesses};
pub(crate) use overlap::{any_pair, overlaps, pieces_overlap};
pub(crate) use penetration::{FULL_EFFORT, Middle, Penetration, Solids, Start, is_buried, tolerance_among};
pub(crate) use sums::each_sum;
pub(crate) use swing::{Impact, Swing};
pub(crate) use time_of_impact::{Entry, Hull};
