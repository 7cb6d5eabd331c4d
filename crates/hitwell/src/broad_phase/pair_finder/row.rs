//! The fixed colliders that one mover overlaps.

use super::{Difference, Found, Pair};
use smallvec::SmallVec;
use std::ops::Range;

/// In place of the only collider that a row overlaps.
pub(super) const NOTHING: u32 = u32::MAX;
pub(super) const SEVERAL: u32 = u32::MAX - 1;

#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Row {
    /// Its own collider, and in order the fixed ones that it overlaps.
    pub collider: u32,
    pub overlaps: SmallVec<[u32; 4]>,
    pub candidates: Range<u32>,
    /// The candidates that it overlaps, a bit each, if those bits alone decided `overlaps`.
    pub bits: Option<u32>,
    /// Its actor's position at the last test, and the tick of that.
    pub tested: Option<([f32; 2], u32)>,
}

impl Row {
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.overlaps.iter().map(|&other| Pair::new(self.collider, other))
    }

    /// Takes its overlaps from the pairs of its actor's colliders.
    #[inline(never)]
    pub fn take_pairs(&mut self, pairs: &[Pair], only: &mut u32, difference: &mut Difference) {
        let mut now = Found::new();
        pairs.iter().filter_map(|pair| pair.other(self.collider)).for_each(|other| now.push(other));
        self.set_overlaps(&mut now, only, difference);
    }

    /// `now` may be in any order.
    #[inline]
    pub fn set_overlaps(&mut self, now: &mut Found, only: &mut u32, difference: &mut Difference) {
        let Row { collider, overlaps, .. } = self;
        if now.iter().eq(&*overlaps) {
            return;
        }
        if now.len() > 1 {
            now.sort_unstable();
            now.edit().dedup();
        }
        let pair = |&other: &u32| Pair::new(*collider, other);
        difference.lost.extend(overlaps.iter().filter(|old| now.binary_search(old).is_err()).map(pair));
        difference.found.extend(now.iter().filter(|new| overlaps.binary_search(new).is_err()).map(pair));
        overlaps.clear();
        now.iter().for_each(|&new| overlaps.push(new));
        *only = match now[..] {
            [] => NOTHING,
            [one] => one,
            _ => SEVERAL,
        };
    }
}
