//! A stable sort that is compiled once, and not again for each kind of item and each order.

use std::cmp::Ordering;

/// Up to this many are sorted in place, with no allocation.
const FEW: usize = 24;

pub trait Arrange<T> {
    fn arrange_by(&mut self, order: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, order: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            sort(self.len(), &mut (self, order));
        }
    }
}

/// Things to sort, by their places.
trait Items {
    fn is_less(&self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, F: Fn(&T, &T) -> Ordering> Items for (&mut [T], F) {
    fn is_less(&self, a: usize, b: usize) -> bool {
        self.1(&self.0[a], &self.0[b]).is_lt()
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort(count: usize, items: &mut dyn Items) {
    if count <= FEW {
        for mut at in 1..count {
            while at > 0 && items.is_less(at, at - 1) {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let mut sources = sorted_places(count, items);
    // Each cycle of the permutation is followed once.
    for start in 0..count {
        let mut at = start;
        while sources[at] != start {
            items.swap(at, sources[at]);
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
}

/// A merge sort, from the bottom up.
fn sorted_places(count: usize, items: &dyn Items) -> Vec<usize> {
    let (mut places, mut merged) = ((0..count).collect::<Vec<_>>(), vec![0; count]);
    let mut run = 1;
    while run < count {
        for (from, to) in places.chunks(2 * run).zip(merged.chunks_mut(2 * run)) {
            let (mut left, mut right) = (0, run);
            for place in to {
                let is_right = right < from.len() && (left == run || items.is_less(from[right], from[left]));
                let next = if is_right { &mut right } else { &mut left };
                *place = from[std::mem::replace(next, *next + 1)];
            }
        }
        (places, merged, run) = (merged, places, 2 * run);
    }
    places
}

#[test]
fn it_sorts_as_the_standard_stable_sort_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for count in 0..200 {
        let mut ours: Vec<(u8, usize)> = (0..count).map(|nth| (rng.u8(..20), nth)).collect();
        let mut theirs = ours.clone();
        ours.arrange_by_key(|item| item.0);
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
