//! Which bounds are near which. Knows no shapes, and nothing that a caller sees depends on it or on its history.
//!
//! There are two indexes, for two jobs. A [`Grid`] is current after every write, and answers one search at a time. A
//! [`SortedGrid`] is built in one go, and lists every pair of neighbours several times faster than searching for each.
//! What is fixed is in a [`Scenery`], piece by piece.

mod aabb;
mod box_overlap;
mod escapes;
mod grid;
mod groups;
mod hull_overlap;
mod lanes;
mod margins;
mod pair_finder;
mod scenery;
mod simd;
mod sorted_grid;
#[cfg(test)]
mod tests;
pub mod threads;

pub use aabb::{CenteredBox, Rect, larger, smaller};
pub use grid::{Found, Grid, Segment};
pub use groups::{Admits, Everything, Groups, Meetings, Wanted};
pub use hull_overlap::Hull;
pub(crate) use pair_finder::{Difference, Pair, PairFinder, PairSet};
pub(crate) use scenery::{Item, Scenery, Searchable, Seen};
pub use simd::prefetch;
pub use sorted_grid::{PairList, SortedGrid};
#[cfg(test)]
pub use {box_overlap::Reach, hull_overlap::convex_overlap};

/// The positions of the bits that are set, lowest first.
#[inline]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// Working memory that is kept only to spare allocations. A clone starts without it.
#[derive(Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Scratch<T> {
        Scratch::default()
    }
}
