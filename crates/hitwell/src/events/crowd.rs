//! Finds what has changed when much is moving: a Verlet list, with strays handled on the side.
//!
//! Each mover is given a home, a box that it should stay in for some ticks. Pairs whose homes meet are listed once,
//! with a bit each for whether they overlap. A tick is then one vector pass, and the changes are the bits that flip.
//!
//! A mover that is outside its home, or new, is a stray: its listed pairs count as apart, and it is looked up afresh.
//! When strays have cost more than a new list would, a new list is made.

use super::Difference;
use super::cast::Cast;
use crate::broad_phase::{Atlas, Blob, Candidates, Forecast, Meetings, Outcome, Rect, Scratch, roll_call};
use crate::store::{Pair, Store};

/// With more strays than the movers divided by this, the list is given up at once.
const STRAYS_AT_MOST: usize = 4;
/// A new list costs as much as looking up the movers divided by this.
const STRAYS_A_LIST: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Crowd {
    cast: Cast,
    /// By mover row.
    homes: Vec<Rect>,
    atlas: Atlas,
    has_atlas: bool,
    meetings: Meetings,
    listed: Candidates,
    /// A bit for each listed pair.
    overlapping: Vec<u64>,
    /// How much of the cast the list uses.
    listed_cast: usize,
    /// The overlapping pairs that have a stray in them.
    astray: Vec<Pair>,
    forecast: Forecast,
    /// The actors' positions at an earlier tick.
    before: Vec<[f32; 2]>,
    ticks_since_before: u32,
    /// Ticks since the list was made, and strays in all of them. No ticks means no list.
    ticks: u32,
    strays_so_far: u64,
    work: Scratch<Work>,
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
        let usable = self.has_atlas && !store.changes().unsettled && meetings == self.meetings;
        let strays = self.find_strays(store, &mut work.strays);
        if usable && strays <= store.movers().rows() / STRAYS_AT_MOST {
            self.test_listed(store, &mut work.bits, difference);
            self.test_strays(store, &mut work);
            difference.found.extend(&self.astray);
            let is_worn_out = self.is_worn_out(strays);
            self.strays_so_far += strays as u64;
            if is_worn_out {
                // Doing this before the old list fails spares comparing the two.
                self.list(store, &work.strays);
            }
        } else {
            self.list_overlapping(&mut difference.lost);
            self.meetings = meetings;
            self.has_atlas = self.ticks > 0;
            self.list(store, &work.strays);
            if !self.has_atlas {
                // The first list knows no speeds, so it cannot last, and the flood of first events needs the memory.
                self.atlas = Atlas::default();
            }
            self.list_overlapping(&mut difference.found);
        }
        self.ticks += 1;
        self.ticks_since_before += 1;
        // Speeds are only needed for a new list, so they are only measured closely when one is likely.
        if self.is_worn_out(strays + strays / 2) {
            self.before.clone_from(&store.movers().at);
            self.ticks_since_before = 0;
        }
        self.work.0 = work;
    }

    /// Lists the pairs that overlapped at the last tick, in no order.
    pub fn list_overlapping(&self, pairs: &mut Vec<Pair>) {
        self.cast.list(&self.listed, self.overlapping.iter().copied(), pairs);
        pairs.extend(&self.astray);
    }

    /// How many pairs that would list.
    pub fn count(&self) -> usize {
        self.overlapping.iter().map(|bits| bits.count_ones() as usize).sum::<usize>() + self.astray.len()
    }

    /// Brings the movers' bounds up to date, and lists and counts the strays.
    fn find_strays(&mut self, store: &Store, strays: &mut Vec<u32>) -> usize {
        let movers = store.movers();
        for &row in &store.changes().renewed {
            if let Some(home) = self.homes.get_mut(row as usize) {
                *home = Rect::EMPTY;
            }
        }
        strays.clear();
        roll_call(&movers.local, &movers.actor_row, &movers.at, &self.homes, &mut self.cast.blobs, strays);
        let newcomers = self.homes.len() as u32..movers.rows() as u32;
        strays.extend(newcomers.filter(|&row| !movers.local[row as usize].is_absent()));
        strays.len()
    }

    /// Strays get more with time, so the cost a tick is least if the list is renewed once it is above its average.
    fn is_worn_out(&self, strays: usize) -> bool {
        let so_far = (self.homes.len() / STRAYS_A_LIST) as u64 + self.strays_so_far;
        self.forecast.has_run_out(self.ticks) || strays as u64 * u64::from(self.ticks) > so_far
    }

    /// Gives every mover a new home, and lists the pairs whose homes meet.
    fn list(&mut self, store: &Store, strays: &[u32]) {
        let movers = store.movers();
        self.cast.blobs.truncate(self.homes.len());
        self.cast.blobs.resize(movers.rows(), Blob::ABSENT);
        strays.iter().for_each(|&row| self.cast.blobs[row as usize] = movers.blob(row));
        self.cast.colliders.clone_from(&movers.collider);

        self.before.extend(&movers.at[self.before.len()..]);
        let (before, per_tick) = (&self.before[..movers.at.len()], 1.0 / (self.ticks_since_before as f32 + 1.0));
        let step = |row: usize| {
            let actor = movers.actor_row[row] as usize;
            [0, 1].map(|axis| (movers.at[actor][axis] - before[actor][axis]) * per_tick)
        };
        let pairs_a_mover = self.listed.len() as f32 / self.homes.len().max(1) as f32;
        let outcome = (self.ticks > 0).then_some(Outcome { ticks: self.ticks, pairs_a_mover });
        self.forecast.renew(outcome, &self.cast.blobs, &step);
        self.forecast.homes(&self.cast.blobs, step, &movers.wobble, &mut self.homes);

        self.listed.clear();
        self.atlas.build(&self.homes, &movers.group, 0, &self.meetings, store.slack());
        self.atlas.pairs_within(&mut self.listed);
        self.cast.weed(store, &mut self.listed, &|row| row);
        self.cast.add_fixed(store, &self.homes, &movers.group, 0, &mut self.listed);
        self.listed_cast = self.cast.blobs.len();
        self.astray.clear();
        self.cast.test(store, &self.listed, &listed_row(&self.homes), &mut self.overlapping);
        (self.ticks, self.strays_so_far) = (0, 0);
    }

    fn test_listed(&mut self, store: &Store, bits: &mut Vec<u64>, difference: &mut Difference) {
        self.cast.test(store, &self.listed, &listed_row(&self.homes), bits);
        self.cast.list(
            &self.listed,
            self.overlapping.iter().zip(&*bits).map(|(was, is)| was & !is),
            &mut difference.lost,
        );
        self.cast.list(
            &self.listed,
            self.overlapping.iter().zip(&*bits).map(|(was, is)| is & !was),
            &mut difference.found,
        );
        std::mem::swap(&mut self.overlapping, bits);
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
        self.cast.weed(store, candidates, &|id| id.checked_sub(first).map_or(id, |nth| strays[nth as usize]));
        self.cast.add_fixed(store, rects, groups, first, candidates);
        let listed_row = listed_row(&self.homes);
        let row_of = |id: u32| listed_row(id).or_else(|| strays.get(id.checked_sub(first)? as usize).copied());
        self.cast.test(store, candidates, &row_of, bits);
        self.cast.list(candidates, bits.iter().copied(), &mut self.astray);
        self.cast.blobs.truncate(self.listed_cast);
        self.cast.colliders.truncate(self.listed_cast);
    }
}

/// The row of a member of the cast, if it is a mover with a home.
fn listed_row(homes: &[Rect]) -> impl Fn(u32) -> Option<u32> + use<> {
    let rows = homes.len() as u32;
    move |id| (id < rows).then_some(id)
}
