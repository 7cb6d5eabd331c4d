//! The standard library's sort, compiled once for lists of every type.
//!
//! It is some kilobytes for each type and order that it is called with, which came to a sixth of the WebAssembly module.
//! So only long lists of plain numbers, sorted every frame, call it directly.

use smallvec::SmallVec;
use std::cmp::Ordering;

/// Stable sorts.
pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order_by_float(&mut self, key: impl Fn(&T) -> f64) {
        self.order_by(|a, b| key(a).total_cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    #[inline]
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let mut swaps = Swaps::new();
            find_swaps(self.len(), &|a, b| compare(&self[a], &self[b]), &mut swaps);
            swaps.iter().enumerate().for_each(|(place, &other)| self.swap(place, other as usize));
        }
    }
}

/// For each place in turn, the place to swap it with.
type Swaps = SmallVec<[u32; 64]>;

#[inline(never)]
fn find_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering, swaps: &mut Swaps) {
    swaps.extend(0..count as u32);
    swaps.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    for place in 0..count {
        // What belongs here has been swapped away if it began in an earlier place.
        while (swaps[place] as usize) < place {
            swaps[place] = swaps[swaps[place] as usize];
        }
    }
}

#[test]
fn it_orders_as_the_standard_stable_sort_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for count in 0..300 {
        let mut ours: Vec<(u8, usize)> = (0..count).map(|nth| (rng.u8(..20), nth)).collect();
        let mut theirs = ours.clone();
        ours.order_by_key(|item| item.0);
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
