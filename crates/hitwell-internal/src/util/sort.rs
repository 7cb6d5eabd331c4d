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
        if self.len() <= FEW {
            for mut at in 1..self.len() {
                while at > 0 && order(&self[at], &self[at - 1]).is_lt() {
                    self.swap(at, at - 1);
                    at -= 1;
                }
            }
            return;
        }
        for [a, b] in swaps(sorted_places(self.len(), &|a, b| order(&self[a], &self[b]))) {
            self.swap(a, b);
        }
    }
}

/// The swaps that bring each item from its source. Each cycle of the permutation is followed once.
#[inline(never)]
fn swaps(mut sources: Vec<usize>) -> Vec<[usize; 2]> {
    let mut swaps = Vec::with_capacity(sources.len());
    for start in 0..sources.len() {
        let mut at = start;
        while sources[at] != start {
            swaps.push([at, sources[at]]);
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
    swaps
}

/// A merge sort, from the bottom up.
#[inline(never)]
fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut places, mut merged) = ((0..count).collect::<Vec<_>>(), vec![0; count]);
    let mut run = 1;
    while run < count {
        for (from, to) in places.chunks(2 * run).zip(merged.chunks_mut(2 * run)) {
            let (mut left, mut right) = (0, run);
            for place in to {
                let is_right = right < from.len() && (left == run || order(from[right], from[left]).is_lt());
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
