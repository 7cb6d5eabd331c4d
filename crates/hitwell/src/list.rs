//! A `SmallVec` that tells the compiler how rarely it is on the heap.
//!
//! Left to guess, the compiler jumps over the heap's case at each use, which makes a move 3 to 6% slower.

use smallvec::SmallVec;
use std::fmt;
use std::hint::black_box;
use std::ops::{Deref, DerefMut};

#[derive(Clone, PartialEq)]
pub struct List<T, const N: usize>(SmallVec<[T; N]>);

/// Marks the branch that calls it as seldom taken.
#[cold]
#[inline(always)]
fn rare() {}

/// Evaluates one expression in two branches, in each of which the compiler then knows where the list is.
macro_rules! either_way {
    ($list:expr, $work:expr) => {
        if $list.spilled() {
            rare();
            $work
        } else {
            $work
        }
    };
}

impl<T, const N: usize> List<T, N> {
    #[inline(always)]
    pub fn new() -> Self {
        List(SmallVec::new())
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        either_way!(self.0, self.0.clear())
    }

    /// For the less usual changes.
    #[inline]
    pub fn edit(&mut self) -> &mut SmallVec<[T; N]> {
        &mut self.0
    }
}

impl<T: Copy, const N: usize> List<T, N> {
    pub fn from_slice(values: &[T]) -> Self {
        List(SmallVec::from_slice(values))
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        // Without a copy of its own for the rare case, the value would be put together on the stack in both.
        if self.0.spilled() || self.0.len() == N { self.spill(&black_box(value)) } else { self.0.push(value) }
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self, value: &T) {
        self.0.push(*value);
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        either_way!(self.0, &self.0)
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        either_way!(self.0, &mut self.0)
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        List::new()
    }
}

impl<T: Copy, const N: usize> FromIterator<T> for List<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = List::new();
        values.into_iter().for_each(|value| list.push(value));
        list
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
