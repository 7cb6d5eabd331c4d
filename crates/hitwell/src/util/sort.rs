//! A stable sort that is compiled once, and not again for each kind of item and each order.

use std::cmp::Ordering;

/// Up to this many are sorted in place, with no allocation.
const FEW: usize = 24;

pub(crate) trait Arrange<T> {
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
        let mut sources = sorted_places(self.len(), &|a, b| order(&self[a], &self[b]));
        // Each cycle of the permutation is followed once.
        for start in 0..self.len() {
            let mut at = start;
            while sources[at] != start {
                self.swap(at, sources[at]);
                at = std::mem::replace(&mut sources[at], at);
            }
            sources[at] = at;
        }
    }
}

fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| order(a, b));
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
