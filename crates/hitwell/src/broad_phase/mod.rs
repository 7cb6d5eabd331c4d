//! Which bounds are near which. Nothing that a caller sees depends on it or on its history.
//!
//! The [`Index`] sorts colliders into groups by their layers, and answers one search at a time: from a [`FixedIndex`] for
//! each group of fixed colliders, and a [`Bvh`] for each group of movers. The [`PairFinder`] serves the
//! tick. It lists all neighbouring movers at once with a [`SortedGrid`], several times faster than by searching for each.

mod aabb;
mod aabb_x16;
mod box_gaps;
mod box_overlap;
mod bvh;
mod changes;
mod escapes;
mod fixed_index;
mod groups;
mod hull_overlap;
mod index;
mod known_overlaps;
mod lanes;
mod margins;
mod mover_search;
mod mover_tree;
mod movers;
mod pair_finder;
mod probe;
mod simd;
mod sorted_grid;
#[cfg(test)]
mod tests;
pub mod threads;

pub use aabb::{Aabb32, CenteredBox};
pub(crate) use aabb::{larger, smaller};
use bvh::Bvh;
pub(crate) use fixed_index::{FixedIndex, Item, Searchable, Seen};
pub use groups::{Admits, CollisionMatrix, Everything, Kind, Wanted, matrix};
pub use hull_overlap::Hull;
pub(crate) use index::{Index, Shifted};
pub(crate) use movers::Proxy;
pub(crate) use pair_finder::{Colliders, Difference, Pair, PairFinder, PairSet};
pub use probe::SweptBox;
pub use simd::{prefetch, prefetch_to_write};
pub use sorted_grid::{Lists, PairList, SortedGrid};
#[cfg(test)]
pub use {box_gaps::Reach, hull_overlap::convex_overlap};

/// The ids that a search by box has found.
pub type Found = crate::list::List<u32, 64>;

/// The lanes that are set in a mask, lowest first.
#[inline]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    crate::math::ones(bits.into()).map(|lane| lane as usize)
}

/// Working memory that is kept only to spare allocations. A clone starts without it.
#[derive(Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Scratch<T> {
        Scratch::default()
    }
}
