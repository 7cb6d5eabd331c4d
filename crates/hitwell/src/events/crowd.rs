//! Finds what has changed when much is moving: a Verlet list, with strays handled on the side.
//!
//! Each mover is given a home, a box that it should stay in for some ticks. Pairs whose homes meet are listed once,
//! with a bit each for whether they overlap. A tick is then one vector pass, and the changes are the bits that flip.
//!
//! A mover that is outside its home, or new, is a stray: its listed pairs count as apart, and it is looked up afresh.
//! When strays have cost more than a new list would, a new list is made.

use super::Difference;
use super::forecast::{Forecast, Outcome};
use crate::geometry::Tolerance;
use crate::index::{Atlas, Blob, Candidates, Meetings, Reach, Rect, Scratch, set_bits, sift};
use crate::store::{Pair, Store};

#[derive(Clone, Default)]
pub(super) struct Crowd {
    cast: Cast,
    /// By mover row.
    homes: Vec<Rect>,
    atlas: Atlas,
    meetings: Meetings,
    listed: Candidates,
    /// A bit for each listed pair.
    overlapping: Vec<u64>,
    /// How much of the cast the list uses.
    listed_cast: usize,
    /// The overlapping pairs that have a stray in them.
    astray: Vec<Pair>,
    forecast: Forecast,
    /// The actors' positions at the last tick.
    before: Vec<[f32; 2]>,
    /// Ticks since the list was made, and strays in all of them. No ticks means no list.
    ticks: u32,
    strays_so_far: usize,
    work: Scratch<Work>,
}

/// All that is tested: the movers by row, the fixed colliders near them, and then the same again for strays.
#[derive(Clone, Default)]
struct Cast {
    blobs: Vec<Blob>,
    colliders: Vec<u32>,
}

#[derive(Default)]
struct Work {
    strays: Vec<u32>,
    rects: Vec<Rect>,
    groups: Vec<u8>,
    atlas: Atlas,
    candidates: Candidates,
    bits: Vec<u64>,
}

impl Crowd {
    pub fn compare(&mut self, store: &Store, difference: &mut Difference) {
        let mut work = std::mem::take(&mut self.work.0);
        difference.lost.append(&mut self.astray);
        let meetings = store.moving_groups().meetings();
        let usable = self.ticks > 0 && !store.changes().unsettled && meetings == self.meetings;
        if usable && self.find_strays(store, &mut work.strays) {
            self.test_listed(store, &mut work.bits, difference);
            self.test_strays(store, &mut work);
            difference.found.extend(&self.astray);
        } else {
            difference.lost.extend(self.overlapping());
            self.meetings = meetings;
            self.list(store);
            self.test_listed(store, &mut work.bits, difference);
        }
        self.ticks = self.ticks.saturating_add(1);
        self.before.clone_from(&store.movers().at);
        self.work.0 = work;
    }

    /// The pairs that overlapped at the last tick, in no order.
    pub fn overlapping(&self) -> impl Iterator<Item = Pair> {
        self.cast.pairs(&self.listed, &self.overlapping).chain(self.astray.iter().copied())
    }

    /// Brings the movers' bounds up to date and lists the strays. Returns false if a new list would be cheaper.
    fn find_strays(&mut self, store: &Store, strays: &mut Vec<u32>) -> bool {
        let movers = store.movers();
        for &row in &store.changes().renewed {
            if let Some(home) = self.homes.get_mut(row as usize) {
                *home = Rect::EMPTY;
            }
        }
        strays.clear();
        let rows = self.cast.blobs.iter_mut().zip(&self.homes).zip(movers.local.iter().zip(&movers.actor_row));
        for (row, ((blob, home), (local, &actor))) in rows.enumerate() {
            *blob = local.shifted(movers.at[actor as usize]);
            if blob.sticks_out_of(*home) {
                *blob = Blob::ABSENT;
                strays.push(row as u32);
            }
        }
        let newcomers = self.homes.len() as u32..movers.rows() as u32;
        strays.extend(newcomers.filter(|&row| !movers.local[row as usize].is_absent()));
        // Strays get more with time. The cost a tick is least if the list is renewed once this tick's is above average.
        let worth_it = strays.len() as u64 * u64::from(self.ticks) <= (movers.rows() / 2 + self.strays_so_far) as u64;
        self.strays_so_far = self.strays_so_far.saturating_add(strays.len());
        worth_it
    }

    /// Gives every mover a new home, and lists the pairs whose homes meet.
    fn list(&mut self, store: &Store) {
        let movers = store.movers();
        let rows = 0..movers.rows() as u32;
        self.cast.blobs.clear();
        self.cast.blobs.extend(rows.clone().map(|row| movers.blob(row)));
        self.cast.colliders.clone_from(&movers.collider);

        let step = |row: usize| {
            let actor = movers.actor_row[row] as usize;
            let (now, before) = (movers.at[actor], *self.before.get(actor).unwrap_or(&movers.at[actor]));
            [now[0] - before[0], now[1] - before[1]]
        };
        let pairs_a_mover = self.listed.len() as f32 / self.homes.len().max(1) as f32;
        let outcome = (self.ticks > 0).then_some(Outcome { ticks: self.ticks, pairs_a_mover });
        self.forecast.renew(outcome, &self.cast.blobs, step);
        let wobble = |row: usize| movers.wobble.get(row).copied().unwrap_or(0.0);
        self.homes.clear();
        let blobs = self.cast.blobs.iter().enumerate();
        self.homes.extend(blobs.map(|(row, &blob)| self.forecast.home(blob, step(row), wobble(row))));

        self.listed.clear();
        self.atlas.build(&self.homes, &movers.group, 0, &self.meetings, store.slack());
        self.atlas.pairs_within(&mut self.listed);
        self.cast.weed(store, &mut self.listed, |row| row);
        self.cast.add_fixed(store, &self.homes, &movers.group, 0, &mut self.listed);
        self.listed_cast = self.cast.blobs.len();
        self.overlapping.clear();
        (self.ticks, self.strays_so_far) = (0, 0);
    }

    fn test_listed(&mut self, store: &Store, bits: &mut Vec<u64>, difference: &mut Difference) {
        self.cast.test(store, &self.listed, bits);
        self.overlapping.resize(bits.len(), 0);
        for (word, (&now, before)) in bits.iter().zip(&mut self.overlapping).enumerate() {
            let pair = |bit: usize| self.cast.pair(&self.listed, word * 64 + bit);
            difference.lost.extend(set_bits(*before & !now).map(pair));
            difference.found.extend(set_bits(now & !*before).map(pair));
            *before = now;
        }
    }

    fn test_strays(&mut self, store: &Store, work: &mut Work) {
        let Work { strays, rects, groups, atlas, candidates, bits } = work;
        if strays.is_empty() {
            return;
        }
        let (movers, first) = (store.movers(), self.listed_cast as u32);
        self.cast.blobs.extend(strays.iter().map(|&row| movers.blob(row)));
        self.cast.colliders.extend(strays.iter().map(|&row| movers.collider[row as usize]));
        rects.clear();
        rects.extend(self.cast.blobs[self.listed_cast..].iter().map(|blob| blob.tight()));
        groups.clear();
        groups.extend(strays.iter().map(|&row| movers.group[row as usize]));

        candidates.clear();
        atlas.build(rects, groups, first, &self.meetings, store.slack());
        atlas.pairs_within(candidates);
        atlas.pairs_with(&self.atlas, candidates);
        self.cast.weed(store, candidates, |id| id.checked_sub(first).map_or(id, |nth| strays[nth as usize]));
        self.cast.add_fixed(store, rects, groups, first, candidates);
        self.cast.test(store, candidates, bits);
        self.astray.extend(self.cast.pairs(candidates, bits));
        self.cast.blobs.truncate(self.listed_cast);
        self.cast.colliders.truncate(self.listed_cast);
    }
}

impl Cast {
    /// Drops the pairs of movers that cannot meet, for reasons that their groups do not show.
    fn weed(&self, store: &Store, candidates: &mut Candidates, row_of: impl Fn(u32) -> u32) {
        if store.moving_groups().is_mixed() {
            let body = |id: u32| store.body(self.colliders[id as usize]);
            candidates.retain(|a, b| body(a).can_meet(body(b)));
        } else if store.has_compounds() {
            let actor = |id: u32| store.movers().actor_row[row_of(id) as usize];
            candidates.retain(|a, b| actor(a) != actor(b));
        }
    }

    /// Finishes a list, pairing movers whose ids count up from `first` with the fixed colliders near their boxes.
    fn add_fixed(&mut self, store: &Store, boxes: &[Rect], groups: &[u8], first: u32, candidates: &mut Candidates) {
        let moving = store.moving_groups();
        let boxes = if store.fixed_groups().is_empty() { &[] } else { boxes };
        for ((rect, &group), id) in boxes.iter().zip(groups).zip(first..).filter(|((rect, _), _)| !rect.min[0].is_nan())
        {
            store.near_fixed(rect.padded(0.0), moving.wanted_by(group), |fixed| {
                if !moving.is_mixed() || fixed.can_meet(store.body(self.colliders[id as usize])) {
                    candidates.push(id, self.add(fixed.blob(), fixed.id().index));
                }
            });
        }
        candidates.fill_up(self.add(Blob::ABSENT, 0));
    }

    fn add(&mut self, blob: Blob, collider: u32) -> u32 {
        self.blobs.push(blob);
        self.colliders.push(collider);
        self.blobs.len() as u32 - 1
    }

    /// Sets a bit for each candidate that overlaps.
    fn test(&self, store: &Store, candidates: &Candidates, bits: &mut Vec<u64>) {
        let reach = Reach { surely: store.slack() * Tolerance::TOUCH as f32, at_most: store.slack() };
        let body = |id: u32| store.body(self.colliders[id as usize]);
        bits.resize(candidates.len().div_ceil(64), 0);
        sift(&self.blobs, candidates.columns(), reach, bits, &|a, b| body(a).overlaps(body(b)));
    }

    #[inline]
    fn pair(&self, candidates: &Candidates, nth: usize) -> Pair {
        let [a, b] = candidates.get(nth).map(|id| self.colliders[id as usize]);
        Pair::new(a, b)
    }

    /// The candidates whose bits are set.
    fn pairs(&self, candidates: &Candidates, bits: &[u64]) -> impl Iterator<Item = Pair> {
        let words = bits.iter().enumerate();
        words.flat_map(move |(word, &bits)| set_bits(bits).map(move |bit| self.pair(candidates, word * 64 + bit)))
    }
}
