//! The colliders of an actor that has more than two, in the order attached. Any of them can be removed in constant time.

use super::records::NONE;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A list up to this long is quicker to read through than to look up in.
const SHORT: usize = 64;

#[derive(Clone, Default)]
pub(super) struct ColliderList {
    /// `NONE` where one has been removed.
    slots: SmallVec<[u32; 4]>,
    len: usize,
    /// The slot of each collider, once one has been removed from a long list.
    places: FxHashMap<u32, u32>,
}

impl ColliderList {
    pub fn of(first: [u32; 2]) -> ColliderList {
        ColliderList { slots: SmallVec::from_slice(&first), len: 2, places: FxHashMap::default() }
    }

    /// The slots, and how many of them are not `NONE`.
    #[inline]
    pub fn slots(&self) -> (&[u32], usize) {
        (&self.slots, self.len)
    }

    /// The colliders, if just two are left.
    pub fn last_two(&self) -> Option<[u32; 2]> {
        (self.len == 2).then(|| [self.slots[0], self.slots[1]])
    }

    pub fn push(&mut self, collider: u32) {
        if !self.places.is_empty() {
            self.places.insert(collider, self.slots.len() as u32);
        }
        self.slots.push(collider);
        self.len += 1;
    }

    pub fn remove(&mut self, collider: u32) {
        self.len -= 1;
        if self.slots.len() <= SHORT || self.slots.len() > 2 * self.len {
            self.slots.retain(|&mut index| index != NONE && index != collider);
            self.places = FxHashMap::default();
            return;
        }
        if self.places.is_empty() {
            self.places.extend(self.slots.iter().copied().zip(0..));
        }
        self.places.remove(&collider).into_iter().for_each(|place| self.slots[place as usize] = NONE);
    }
}

#[test]
fn it_keeps_the_order_that_a_plain_list_does() {
    let (mut rng, mut list, mut plain) = (fastrand::Rng::with_seed(1), ColliderList::of([0, 1]), vec![0, 1]);
    for next in 2..6000 {
        if plain.len() == 2 || rng.u8(..10) < [8, 1][next as usize / 750 % 2] {
            list.push(next);
            plain.push(next);
        } else {
            list.remove(plain.remove(rng.usize(..plain.len())));
        }
        assert!(list.slots.iter().filter(|&&index| index != NONE).eq(&plain) && list.len == plain.len());
        assert_eq!(list.last_two(), plain.as_array().copied());
    }
}
