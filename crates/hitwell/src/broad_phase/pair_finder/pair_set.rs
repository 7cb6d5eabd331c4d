//! Overlapping pairs, kept so that one collider's can be listed without looking at the others.

use super::Pair;

/// A page that grows to twice this is split.
const PAGE: usize = 64;

/// Holds each pair both ways round, in order, in pages that are never empty.
#[derive(Clone, Default)]
pub(crate) struct PairSet(Vec<Vec<Pair>>);

fn both_ways(pair: Pair) -> [Pair; 2] {
    [pair, Pair(pair.0.rotate_left(32))]
}

impl PairSet {
    pub fn new(pairs: &[Pair]) -> PairSet {
        let mut entries = Vec::with_capacity(2 * pairs.len());
        pairs.iter().for_each(|&pair| entries.extend_from_slice(&both_ways(pair)));
        entries.sort_unstable();
        PairSet(entries.chunks(PAGE).map(<[Pair]>::to_vec).collect())
    }

    /// The page and the place in it of the first entry that is not before this one, or of the end.
    fn find(&self, entry: Pair) -> (usize, usize) {
        let page = self.0.partition_point(|page| page[page.len() - 1] < entry).min(self.0.len().saturating_sub(1));
        (page, self.0.get(page).map_or(0, |page| page.partition_point(|&other| other < entry)))
    }

    /// In order.
    pub fn of(&self, collider: u32) -> impl Iterator<Item = u32> {
        let (mut page, mut place) = self.find(Pair(u64::from(collider) << 32));
        std::iter::from_fn(move || {
            let [mine, other] = self.0.get(page)?.get(place)?.indices();
            (page, place) = if place + 1 < self.0[page].len() { (page, place + 1) } else { (page + 1, 0) };
            (mine == collider).then_some(other)
        })
    }

    /// Lists each pair once, in order.
    pub fn list(&self, pairs: &mut Vec<Pair>) {
        for page in &self.0 {
            pairs.extend(page.iter().filter(|entry| entry.indices()[0] < entry.indices()[1]));
        }
    }

    /// Those that have ended must be in it, and those that have begun must not.
    pub fn apply(&mut self, ended: &[Pair], begun: &[Pair]) {
        ended.iter().for_each(|&pair| both_ways(pair).into_iter().for_each(|entry| self.remove(entry)));
        begun.iter().for_each(|&pair| both_ways(pair).into_iter().for_each(|entry| self.insert(entry)));
    }

    fn remove(&mut self, entry: Pair) {
        let (page, place) = self.find(entry);
        debug_assert_eq!(self.0[page][place], entry);
        self.0[page].remove(place);
        if self.0[page].is_empty() {
            self.0.remove(page);
        }
    }

    fn insert(&mut self, entry: Pair) {
        let (page, place) = self.find(entry);
        let Some(entries) = self.0.get_mut(page) else { return self.0.push(vec![entry]) };
        debug_assert_ne!(entries.get(place), Some(&entry));
        entries.insert(place, entry);
        if entries.len() == 2 * PAGE {
            let rest = entries.split_off(PAGE);
            self.0.insert(page + 1, rest);
        }
    }
}

#[test]
fn it_holds_what_a_set_does() {
    let (mut rng, mut set) = (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
    let mut pair_set = PairSet::default();
    for round in 0..20_000 {
        let (a, b) = (rng.u32(..40), rng.u32(40..80));
        let (pair, is_filling) = (Pair::new(a, b), round / 5000 % 2 == 0);
        if is_filling && set.insert(pair) {
            pair_set.apply(&[], &[pair]);
        } else if !is_filling && set.remove(&pair) {
            pair_set.apply(&[pair], &[]);
        }
        assert!(pair_set.of(b).eq((0..40).filter(|&a| set.contains(&Pair::new(a, b)))));
        if round % 3000 == 0 {
            let mut pairs = Vec::new();
            pair_set.list(&mut pairs);
            assert!(pairs.iter().eq(&set));
            pair_set = PairSet::new(&pairs);
        }
    }
}
