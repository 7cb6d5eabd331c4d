//! Keeps up which movers overlap each other while many are moving: one Verlet list for them all.
//!
//! Each mover is given a fat AABB, which it should stay in for some ticks. Pairs whose fat AABBs meet are listed once,
//! with a bit each for whether they overlap. A tick is then one vector pass, and the changes are the bits that flip.
//!
//! A mover that is outside its fat AABB, or new, has escaped: its listed pairs count as apart, and it is looked up
//! afresh at each tick. When that has cost more than a new list would, a new list is made.

use super::proxies::Proxies;
use super::{Colliders, Difference, Pair};
use crate::broad_phase::aabb::{ROUNDING, larger};
use crate::broad_phase::box_gaps::Reach;
use crate::broad_phase::escapes::find_escaped;
use crate::broad_phase::hull_overlap::is_clear_of;
use crate::broad_phase::margins::{Margins, Outcome};
use crate::broad_phase::{Aabb32, CenteredBox, CollisionMatrix, PairList, Scratch, SortedGrid};
use crate::math::Both;
use fixedbitset::FixedBitSet;

/// With more escaped movers than the movers divided by this, the list is given up at once.
const ESCAPED_AT_MOST: usize = 4;
/// A new list costs as much as looking up the movers divided by this.
const ESCAPED_A_LIST: usize = 4;

#[derive(Clone, Default)]
pub(super) struct MovingPairs {
    proxies: Proxies,
    /// By mover row.
    fat_aabbs: Vec<Aabb32>,
    grid: SortedGrid,
    has_grid: bool,
    matrix: CollisionMatrix,
    listed: PairList,
    /// A bit for each listed pair.
    overlapping: Vec<u64>,
    /// The rows with pairs that their hull ruled out at its present angle. One that turns counts as escaped.
    must_not_turn: FixedBitSet,
    /// The overlapping pairs that have an escaped mover in them.
    escaped_overlaps: Vec<Pair>,
    margins: Margins,
    /// The actors' positions at an earlier tick.
    before: Vec<[f32; 2]>,
    ticks_since_before: u32,
    /// Ticks since the list was made, and escaped movers in all of them. No ticks means no list.
    ticks: u32,
    escaped_so_far: u64,
    work: Scratch<Work>,
}

#[derive(Default)]
struct Work {
    escaped: Vec<u32>,
    rects: Vec<Aabb32>,
    groups: Vec<u8>,
    grid: SortedGrid,
    candidates: PairList,
    bits: Vec<u64>,
}

impl MovingPairs {
    pub fn update(&mut self, world: &impl Colliders, difference: &mut Difference) {
        let mut work = std::mem::take(&mut self.work.0);
        difference.lost.append(&mut self.escaped_overlaps);
        let matrix = world.index().moving.matrix();
        let usable = self.has_grid && self.matrix == matrix;
        self.matrix = matrix;
        let escaped = self.find_escaped(world, &mut work.escaped);
        if usable && escaped <= world.index().movers.rows() / ESCAPED_AT_MOST {
            self.test_listed(world, &mut work.bits, difference);
            self.test_escaped(world, &mut work);
            difference.found.extend(&self.escaped_overlaps);
            let is_worn_out = self.is_worn_out(escaped);
            self.escaped_so_far += escaped as u64;
            if is_worn_out {
                // Doing this before the old list fails spares comparing the two.
                self.list(world, &work.escaped);
            }
        } else {
            self.list_overlapping(&mut difference.lost);
            self.has_grid = self.ticks > 0;
            self.list(world, &work.escaped);
            if !self.has_grid {
                // The first list knows no speeds, so it cannot last, and the flood of first events needs the memory.
                self.grid = SortedGrid::default();
            }
            self.list_overlapping(&mut difference.found);
        }
        self.ticks += 1;
        self.ticks_since_before += 1;
        // Speeds are only needed for a new list, so they are only measured closely when one is likely.
        if self.is_worn_out(escaped + escaped / 2) {
            self.before.clone_from(&world.index().movers.at);
            self.ticks_since_before = 0;
        }
        self.work.0 = work;
    }

    /// Lists the pairs that overlapped at the last tick, in no order.
    pub fn list_overlapping(&self, pairs: &mut Vec<Pair>) {
        self.proxies.list(&self.listed, self.overlapping.iter().copied(), pairs);
        pairs.extend(&self.escaped_overlaps);
    }

    /// Brings the movers' bounds up to date, and lists and counts the escaped movers.
    fn find_escaped(&mut self, world: &impl Colliders, escaped: &mut Vec<u32>) -> usize {
        let movers = &world.index().movers;
        let changes = &world.index().changes;
        for row in changes.renewed.ones().chain(self.must_not_turn.intersection(&changes.reshaped)) {
            if let Some(fat_aabb) = self.fat_aabbs.get_mut(row) {
                *fat_aabb = Aabb32::EMPTY;
            }
        }
        escaped.clear();
        find_escaped(&movers.local, &movers.actor_row, &movers.at, &self.fat_aabbs, &mut self.proxies.boxes, escaped);
        let newcomers = self.fat_aabbs.len() as u32..movers.rows() as u32;
        escaped.extend(newcomers.filter(|&row| !movers.local[row as usize].is_absent()));
        // Those that meet no mover, as shots mostly do not, never get a fat AABB and are not looked up.
        escaped.retain(|&row| self.matrix[usize::from(movers.group[row as usize])] != 0);
        escaped.len()
    }

    /// Escapes grow with the list's age, so it is renewed once a tick costs more than the mean so far, building included.
    fn is_worn_out(&self, escaped: usize) -> bool {
        let so_far = (self.fat_aabbs.len() / ESCAPED_A_LIST) as u64 + self.escaped_so_far;
        self.margins.has_run_out(self.ticks) || escaped as u64 * u64::from(self.ticks) > so_far
    }

    /// Gives every mover a new fat AABB, and lists the pairs whose fat AABBs meet.
    fn list(&mut self, world: &impl Colliders, escaped: &[u32]) {
        let movers = &world.index().movers;
        self.proxies.boxes.resize(movers.rows(), CenteredBox::ABSENT);
        escaped.iter().for_each(|&row| self.proxies.boxes[row as usize] = movers.aabb(row));
        self.proxies.colliders.clone_from(&movers.collider);

        self.before.extend(&movers.at[self.before.len()..]);
        let (before, per_tick) = (&self.before[..movers.at.len()], 1.0 / (self.ticks_since_before as f32 + 1.0));
        let step = |row: usize| {
            let actor = movers.actor_row[row] as usize;
            [0, 1].both(|axis| (movers.at[actor][axis] - before[actor][axis]) * per_tick)
        };
        let pairs_a_mover = self.listed.len() as f32 / self.fat_aabbs.len().max(1) as f32;
        let outcome = (self.ticks > 0).then_some(Outcome { ticks: self.ticks, pairs_a_mover });
        self.margins.renew(outcome, &self.proxies.boxes, &step);
        self.margins.fat_aabbs(&self.proxies.boxes, step, &movers.wobble, &mut self.fat_aabbs);

        self.listed.clear();
        self.grid.build(&self.fat_aabbs, &movers.group, 0, &self.matrix, world.tolerance().base as f32);
        self.grid.pairs_within(&mut self.listed);
        self.drop_clear_of_hulls(world);
        self.proxies.drop_filtered(world, &mut self.listed, &|row| row);
        self.escaped_overlaps.clear();
        self.proxies.test(world, &self.listed, &|row| row, &mut self.overlapping);
        (self.ticks, self.escaped_so_far) = (0, 0);
    }

    /// Drops the pairs of a large hull and a small mover that cannot reach it while both keep to their fat AABBs.
    fn drop_clear_of_hulls(&mut self, world: &impl Colliders) {
        let (movers, reach) = (&world.index().movers, Reach::new(world.tolerance()));
        self.must_not_turn.clear();
        let mut is_clear = |large: u32, small: u32| {
            let Some(hull) = movers.hull(large).filter(|_| !movers.turns(large)) else { return false };
            let (aabb, fat) = (self.proxies.boxes[large as usize], self.fat_aabbs[large as usize]);
            let play = larger(fat.size()[0] - aabb.tight().size()[0], fat.size()[1] - aabb.tight().size()[1]);
            let room = self.fat_aabbs[small as usize].padded(play + fat.magnitude() * ROUNDING);
            let is_clear = is_clear_of((Some(hull), aabb), CenteredBox::around(room.into()), reach);
            if is_clear {
                self.must_not_turn.grow_and_insert(large as usize);
            }
            is_clear
        };
        if movers.has_hulls() {
            self.listed.retain(|a, b| !is_clear(a, b) && !is_clear(b, a));
        }
    }

    fn test_listed(&mut self, world: &impl Colliders, bits: &mut Vec<u64>, difference: &mut Difference) {
        self.proxies.test(world, &self.listed, &|row| row, bits);
        self.proxies.list(
            &self.listed,
            self.overlapping.iter().zip(&*bits).map(|(was, is)| was & !is),
            &mut difference.lost,
        );
        self.proxies.list(
            &self.listed,
            self.overlapping.iter().zip(&*bits).map(|(was, is)| is & !was),
            &mut difference.found,
        );
        std::mem::swap(&mut self.overlapping, bits);
    }

    fn test_escaped(&mut self, world: &impl Colliders, work: &mut Work) {
        let Work { escaped, rects, groups, grid, candidates, bits } = work;
        if escaped.is_empty() {
            return;
        }
        let (movers, first) = (&world.index().movers, self.fat_aabbs.len());
        self.proxies.boxes.extend(escaped.iter().map(|&row| movers.aabb(row)));
        self.proxies.colliders.extend(escaped.iter().map(|&row| movers.collider[row as usize]));
        rects.clear();
        rects.extend(self.proxies.boxes[first..].iter().map(|aabb| aabb.tight()));
        groups.clear();
        groups.extend(escaped.iter().map(|&row| movers.group[row as usize]));

        candidates.clear();
        grid.build(rects, groups, first as u32, &self.matrix, world.tolerance().base as f32);
        grid.pairs_within(candidates);
        grid.pairs_with(&self.grid, candidates);
        let row_of = |id: u32| (id as usize).checked_sub(first).map_or(id, |nth| escaped[nth]);
        self.proxies.drop_filtered(world, candidates, &row_of);
        self.proxies.test(world, candidates, &row_of, bits);
        self.proxies.list(candidates, bits.iter().copied(), &mut self.escaped_overlaps);
        self.proxies.boxes.truncate(first);
        self.proxies.colliders.truncate(first);
    }
}
