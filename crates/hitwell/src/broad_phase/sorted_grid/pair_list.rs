//! A list of pairs that may overlap, laid out for vectors to write and read.

use crate::broad_phase::simd::{Simd, mask32x8, u32x8};
use crate::math::Both;

/// How many places are made ready at a time.
const STRIDE: usize = 256;

#[derive(Default)]
pub struct PairList {
    /// Both run on past `len`, so that eight can always be stored at once.
    first: Vec<u32>,
    second: Vec<u32>,
    len: usize,
    /// Room for putting them in order.
    spare: (Vec<u32>, Vec<(u32, u32)>),
}

impl PairList {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn get(&self, nth: usize) -> [u32; 2] {
        [self.first[nth], self.second[nth]]
    }

    /// Makes room for adding up to so many.
    #[inline(always)]
    pub(super) fn writer(&mut self, most: usize) -> Writer<'_> {
        self.make_room(most);
        let end = self.len + most;
        Writer { first: &mut self.first[..end], second: &mut self.second[..end], at: self.len, len: &mut self.len }
    }

    pub(super) fn append(&mut self, more: &mut PairList) {
        for (column, theirs) in [(&mut self.first, &more.first), (&mut self.second, &more.second)] {
            column.truncate(self.len);
            column.extend(&theirs[..more.len]);
        }
        self.len += std::mem::take(&mut more.len);
    }

    /// Puts the pairs from `start` on roughly in the order of their second ids, which are under `ids`.
    pub(super) fn order_by_second(&mut self, start: usize, ids: usize) {
        const IDS_A_BUCKET: usize = 16;
        let (first, second) = (&mut self.first[start..self.len], &mut self.second[start..self.len]);
        let (nexts, unordered) = &mut self.spare;
        nexts.clear();
        nexts.resize(ids / IDS_A_BUCKET + 1, 0);
        second.iter().for_each(|&id| nexts[id as usize / IDS_A_BUCKET] += 1);
        nexts.iter_mut().fold(0, |sum, next| sum + std::mem::replace(next, sum));
        unordered.extend(first.iter().copied().zip(second.iter().copied()));
        for (a, b) in unordered.drain(..) {
            let next = &mut nexts[b as usize / IDS_A_BUCKET];
            (first[*next as usize], second[*next as usize]) = (a, b);
            *next += 1;
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(u32, u32) -> bool) {
        let mut kept = 0;
        for nth in 0..self.len {
            let [first, second] = self.get(nth);
            (self.first[kept], self.second[kept]) = (first, second);
            kept += usize::from(keep(first, second));
        }
        self.len = kept;
    }

    /// Repeats the last pair up to a whole number of eights, past the end of the list.
    pub fn fill_up(&mut self) {
        self.make_room(8);
        if let Some(last) = self.len.checked_sub(1) {
            for column in [&mut self.first, &mut self.second] {
                let id = column[last];
                column[self.len..self.len + 8].fill(id);
            }
        }
    }

    /// The first ids and the second, as [`fill_up`](Self::fill_up) has left them.
    pub fn in_eights(&self) -> [&[u32]; 2] {
        [&self.first, &self.second].both(|column| &column[..self.len.next_multiple_of(8)])
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.len + more > self.first.len() {
            self.lengthen(self.len + more + STRIDE);
        }
    }

    #[cold]
    fn lengthen(&mut self, len: usize) {
        self.first.resize(len, 0);
        self.second.resize(len, 0);
    }
}

pub(super) struct Writer<'a> {
    first: &'a mut [u32],
    second: &'a mut [u32],
    at: usize,
    len: &'a mut usize,
}

impl Writer<'_> {
    /// Pairs one with those of eight others that are picked.
    #[inline(always)]
    pub fn push_picked<S: Simd>(&mut self, first: u32, others: u32x8<S>, picked: mask32x8<S>) {
        self.first[self.at..self.at + 8].copy_from_slice(&[first; 8]);
        others.compress_into(picked.to_bitmask(), self.second, self.at);
        self.at += picked.to_bitmask().count_ones() as usize;
        *self.len = self.at;
    }
}

impl Clone for PairList {
    fn clone(&self) -> PairList {
        let [first, second] = self.in_eights().both(<[u32]>::to_vec);
        PairList { first, second, len: self.len, spare: Default::default() }
    }
}
