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
            sort(self.len(), &mut (self, compare));
        }
    }
}

/// A list and its order, whatever their types.
trait Sortable {
    fn compare(&self, a: u32, b: u32) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, F: Fn(&T, &T) -> Ordering> Sortable for (&mut [T], F) {
    fn compare(&self, a: u32, b: u32) -> Ordering {
        self.1(&self.0[a as usize], &self.0[b as usize])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort(count: usize, list: &mut dyn Sortable) {
    if (1..count as u32).all(|place| list.compare(place - 1, place).is_le()) {
        return;
    }
    let mut sources = SmallVec::<[u32; 64]>::new();
    (0..count as u32).for_each(|place| sources.push(place));
    sources.sort_unstable_by(|&a, &b| list.compare(a, b).then(a.cmp(&b)));
    for place in 0..count {
        // What belongs here has been swapped away if it began in an earlier place.
        while (sources[place] as usize) < place {
            sources[place] = sources[sources[place] as usize];
        }
        list.swap(place, sources[place] as usize);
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
