//! Keeps up which fixed colliders each mover overlaps.
//!
//! A mover that a move has swept brings the answer with it. Any other has a Verlet list of its own: the fixed pieces
//! that meet its fat AABB. That is renewed only when the mover leaves it or something fixed changes inside it, so there
//! is never a tick in which all are listed anew. Each test also says how far the mover can go before the next is due.

use super::candidates::Candidates;
use super::row::{NOTHING, Row, SEVERAL};
use super::{Colliders, Difference, Pair};
use crate::broad_phase::aabb::{ROUNDING, larger, smaller};
use crate::broad_phase::box_gaps::Reach;
use crate::broad_phase::box_overlap::test_with_room;
use crate::broad_phase::hull_overlap::convex_overlap;
use crate::broad_phase::{Aabb32, Bvh, CenteredBox, Found, Index, Scratch, prefetch, set_bits};
use crate::math::Both;
use fixedbitset::FixedBitSet;

/// For how many ticks a fat AABB should last, at the least. Rows add up to half as many, so that they expire in turn.
const HORIZON: usize = 24;

/// A row is fetched so many turns before it is needed.
const AHEAD: usize = 8;

#[derive(Clone, Default)]
pub(super) struct FixedPairs {
    /// These go by mover row, and are empty while no mover can meet anything fixed. The first holds the positions of
    /// the actor at which the row's overlaps stay as they are, and is all that a tick reads of most rows.
    leeway: Vec<Aabb32>,
    /// Empty where the candidates cannot be trusted.
    fat_aabbs: Vec<Aabb32>,
    /// The one collider that each overlaps, or else `NOTHING` or `SEVERAL`. It spares most moves a visit to their row.
    only: Vec<u32>,
    rows: Vec<Row>,

    candidates: Candidates,
    /// The moving groups that can meet anything fixed, a bit each.
    groups: u16,
    /// Some candidates may be strict, or unable to meet their mover, so each collider must be asked.
    has_exceptions: bool,
    tick: u32,
    /// The rows that must be tested however little they have moved, and all that are to be tested.
    work: Scratch<(FixedBitSet, Vec<u32>)>,
}

/// Where something fixed has changed since the last tick.
struct Edits(Option<(Aabb32, Bvh)>);

impl Edits {
    fn new(edits: &[Aabb32]) -> Edits {
        Edits(edits.iter().copied().reduce(Aabb32::join).map(|all| {
            let mut each = Bvh::default();
            each.build(0..edits.len() as u32, |nth| edits[nth as usize], 0.0);
            (all, each)
        }))
    }

    #[inline(always)]
    fn meet(&self, rect: impl FnOnce() -> Aabb32) -> bool {
        let Some((all, each)) = &self.0 else { return false };
        Some(rect()).filter(|&rect| all.meets(rect)).is_some_and(|rect| {
            let mut found = Found::new();
            each.near(rect, &mut found);
            !found.is_empty()
        })
    }
}

impl FixedPairs {
    pub fn list_overlapping(&self, pairs: &mut Vec<Pair>) {
        self.rows.iter().for_each(|row| pairs.extend(row.pairs()));
    }

    #[inline]
    pub fn contains(&self, row: u32, fixed: u32) -> bool {
        match self.only.get(row as usize) {
            Some(&SEVERAL) => self.rows[row as usize].overlaps.binary_search(&fixed).is_ok(),
            only => only == Some(&fixed),
        }
    }

    pub fn update(&mut self, world: &impl Colliders, difference: &mut Difference) {
        let index = world.index();
        let groups = index.moving.meeting(&index.fixed);
        if groups == 0 {
            return std::mem::take(self).list_overlapping(&mut difference.lost);
        }
        let ((mut stale, mut due), edits) = (std::mem::take(&mut self.work.0), Edits::new(&index.changes.fixed));
        self.has_exceptions |=
            index.fixed.has_strict() | index.fixed.is_mixed() | index.moving.is_mixed() | world.has_ignores();
        self.find_stale(world, groups, &edits, &mut stale, difference);
        stale.ones().for_each(|row| self.test(world, row, difference));

        self.list_due(world, &edits, &mut due, difference);
        for (nth, &row) in due.iter().enumerate() {
            // Rows are scattered, and so are their candidates, so each is asked for before it is needed.
            let ahead = |by: usize| due.get(nth + by).map(|&row| &self.rows[row as usize]);
            ahead(AHEAD).into_iter().for_each(prefetch);
            if let Some(row) = ahead(4) {
                self.candidates.get(&row.candidates).0.as_chunks::<4>().0.iter().for_each(prefetch);
            }
            self.test(world, row as usize, difference);
        }
        self.candidates.compact(self.rows.iter_mut().map(|row| &mut row.candidates));
        (self.work.0, self.tick) = ((stale, due), self.tick.wrapping_add(1));
    }

    /// Lists the rows that have changed otherwise than by moving, or near which something fixed has.
    fn find_stale(
        &mut self,
        world: &impl Colliders,
        groups: u16,
        edits: &Edits,
        stale: &mut FixedBitSet,
        difference: &mut Difference,
    ) {
        let (movers, changes) = (&world.index().movers, &world.index().changes);
        stale.clone_from(&changes.reshaped);
        stale.grow(movers.rows());
        self.leeway.resize(movers.rows(), Aabb32::EMPTY);
        self.fat_aabbs.resize(movers.rows(), Aabb32::EMPTY);
        self.only.resize(movers.rows(), NOTHING);
        self.rows.resize_with(movers.rows(), Row::default);

        // A row whose group can no longer meet anything fixed is not looked at again, so it must end its overlaps now.
        let changed = groups ^ std::mem::replace(&mut self.groups, groups);
        let in_changed =
            (0..if changed == 0 { 0 } else { movers.rows() }).filter(|&row| changed >> movers.group[row] & 1 != 0);
        for row in changes.renewed.ones().chain(in_changed) {
            let old = std::mem::replace(&mut self.rows[row], Row { collider: movers.collider[row], ..Row::default() });
            difference.lost.extend(old.pairs());
            self.candidates.release(old.candidates);
            (self.fat_aabbs[row], self.only[row]) = (Aabb32::EMPTY, NOTHING);
            stale.insert(row);
        }
        for (row, fat_aabb) in self.fat_aabbs.iter_mut().enumerate().take_while(|_| edits.0.is_some()) {
            if edits.meet(|| if fat_aabb.min[0].is_finite() { *fat_aabb } else { movers.aabb(row as u32).tight() }) {
                *fat_aabb = Aabb32::EMPTY;
                stale.insert(row);
            }
        }
    }

    /// Lists the rows that can meet something fixed, have gone beyond their leeway, and did not bring their overlaps.
    fn list_due(&mut self, world: &impl Colliders, edits: &Edits, due: &mut Vec<u32>, difference: &mut Difference) {
        let (index, groups) = (world.index(), self.groups);
        let (movers, changes) = (&index.movers, &index.changes);
        due.clear();
        if !changes.many {
            let colliders = changes.actors.iter().flat_map(|&actor| world.of_actor(actor));
            let rows = colliders.filter_map(|collider| world.row(collider));
            return self.take_from_moves(index, rows.map(|row| row as usize), edits, due, difference);
        } else if changes.known_overlaps.0.has_any {
            return self.take_from_moves(index, 0..movers.rows(), edits, due, difference);
        }
        // Which rows have left their leeway cannot be predicted, so this loop does not branch.
        due.resize(movers.rows(), 0);
        let mut count = 0;
        for (row, ((leeway, &actor_row), &group)) in
            self.leeway.iter().zip(&movers.actor_row).zip(&movers.group).enumerate()
        {
            due[count] = row as u32;
            count +=
                usize::from(!leeway.holds(Aabb32::point(movers.at[actor_row as usize])) & (groups >> group & 1 != 0));
        }
        due.truncate(count);
    }

    /// Takes the overlaps of some rows from the moves that brought them where they are, and lists those that had none.
    fn take_from_moves(
        &mut self,
        index: &Index,
        rows: impl Iterator<Item = usize>,
        edits: &Edits,
        due: &mut Vec<u32>,
        difference: &mut Difference,
    ) {
        let (movers, known_overlaps, count) = (&index.movers, &index.changes.known_overlaps.0, index.movers.rows());
        // Cut to one length, they need one check of bounds between them.
        let (groups, actor_rows, colliders) =
            (&movers.group[..count], &movers.actor_row[..count], &movers.collider[..count]);
        let (leeway, fat_aabbs, only) =
            (&mut self.leeway[..count], &mut self.fat_aabbs[..count], &mut self.only[..count]);
        // A row that has changed waits here while it is fetched.
        let (mut waiting, mut turn) = ([None; AHEAD], 0);
        for row in rows {
            let at = movers.at[actor_rows[row] as usize];
            if self.groups >> groups[row] & 1 == 0 || leeway[row].holds(Aabb32::point(at)) {
                continue;
            }
            let pairs = known_overlaps.get(actor_rows[row], at);
            let Some(pairs) = pairs.filter(|_| !edits.meet(|| movers.aabb(row as u32).tight())) else {
                due.push(row as u32);
                continue;
            };
            (leeway[row], fat_aabbs[row]) = (Aabb32::point(at), Aabb32::EMPTY);
            match pairs {
                [] if only[row] == NOTHING => {}
                [pair] if *pair == Pair::new(colliders[row], only[row]) => {}
                _ => {
                    prefetch(&self.rows[row]);
                    if let Some((row, pairs)) = waiting[turn % AHEAD].replace((row, pairs)) {
                        self.rows[row].take_pairs(pairs, &mut only[row], difference);
                    }
                    turn += 1;
                }
            }
        }
        for (row, pairs) in waiting.into_iter().flatten() {
            self.rows[row].take_pairs(pairs, &mut only[row], difference);
        }
    }

    /// Tests a mover against its candidates, which are first found anew if need be.
    fn test(&mut self, world: &impl Colliders, row: usize, difference: &mut Difference) {
        let movers = &world.index().movers;
        let (at, aabb) = (movers.at[movers.actor_row[row] as usize], movers.aabb(row as u32));
        if aabb.is_absent() {
            self.leeway[row] = Aabb32::EVERYWHERE;
            return;
        } else if !self.fat_aabbs[row].holds(aabb.tight()) {
            self.renew(world, row, at, aabb.tight());
        }
        self.rows[row].tested = Some((at, self.tick));
        let free = self.compare(world, row, aabb, difference);
        let (fat, tight, rounding) = (self.fat_aabbs[row], aabb.tight(), Aabb32::point(at).magnitude() * ROUNDING);
        let room = |to_edge: f32, free: f32| larger(smaller(to_edge, free) - rounding, 0.0);
        self.leeway[row] = Aabb32 {
            min: [0, 1].both(|axis| at[axis] - room(tight.min[axis] - fat.min[axis], free[axis])),
            max: [0, 1].both(|axis| at[axis] + room(fat.max[axis] - tight.max[axis], free[2 + axis])),
        };
    }

    /// Brings a row's overlaps up to date. Returns how far it can go toward -x, -y, +x and +y with no change to them.
    #[inline]
    fn compare(
        &mut self,
        world: &impl Colliders,
        row: usize,
        aabb: CenteredBox,
        difference: &mut Difference,
    ) -> [f32; 4] {
        let (state, reach) = (&mut self.rows[row], Reach::new(world.tolerance()));
        let (boxes, colliders) = self.candidates.get(&state.candidates);
        let (mut now, mut bits, mut free, mut decided) = (Found::new(), Some(0), [f32::INFINITY; 4], None);
        for (boxes, colliders) in boxes.chunks(32).zip(colliders.chunks(32)) {
            let ([sure, unsure], room) = test_with_room(aabb, boxes, reach);
            free = if unsure == 0 { std::array::from_fn(|way| smaller(free[way], room[way])) } else { [0.0; 4] };
            bits = (unsure == 0 && state.candidates.len() <= 32).then_some(sure);
            if bits.is_some() && bits == state.bits {
                return free;
            }
            for nth in set_bits(sure | unsure) {
                let other = colliders[nth];
                let verdict = if decided == Some(other) {
                    continue;
                } else if self.has_exceptions && world.is_strict(other) {
                    (bits, free) = (None, [0.0; 4]);
                    None
                } else if sure >> nth & 1 != 0 {
                    Some(true)
                } else {
                    convex_overlap((world.index().movers.hull(row as u32), aabb), (None, boxes[nth]), reach)
                };
                // One piece that is apart says nothing of the collider's others.
                if verdict != Some(false) {
                    decided = Some(other);
                    if (!self.has_exceptions || world.can_meet(state.collider, other))
                        && (verdict.is_some() || world.overlaps(state.collider, other))
                    {
                        now.push(other);
                    }
                }
            }
        }
        state.bits = bits;
        state.set_overlaps(&mut now, &mut self.only[row], difference);
        free
    }

    /// Gives a mover a new fat AABB, stretched the way that it has been going, and lists the pieces that meet it.
    fn renew(&mut self, world: &impl Colliders, row: usize, at: [f32; 2], tight: Aabb32) {
        let (index, state) = (world.index(), &mut self.rows[row]);
        let (from, then) = state.tested.unwrap_or((at, self.tick));
        let step = [0, 1].both(|axis| (at[axis] - from[axis]) / self.tick.wrapping_sub(then).max(1) as f32);
        // A jump must not sweep up half the level, so only in the open may a fat AABB grow far beyond its mover.
        let open = if state.candidates.is_empty() { larger(self.fat_aabbs[row].longest_side(), 0.0) } else { 0.0 };
        let (size, speed) = (tight.longest_side(), larger(step[0].abs(), step[1].abs()));
        let ticks = smaller(2.0 * (size + open) / speed, (HORIZON + row % (HORIZON / 2)) as f32);
        self.fat_aabbs[row] = tight.stretched(step.both(|step| step * ticks), (size + speed * ticks) / 8.0);
        let bounds = world.tolerance().around(self.fat_aabbs[row].padded(0.0).into());
        let run = self.candidates.list(world, bounds, index.moving.wanted_by(index.movers.group[row]));
        self.candidates.release(std::mem::replace(&mut state.candidates, run));
        state.bits = None;
    }
}
