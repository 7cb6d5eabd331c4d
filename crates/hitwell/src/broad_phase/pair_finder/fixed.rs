//! Keeps up which fixed colliders each mover overlaps.
//!
//! A mover that has not moved costs nothing, and one that a move has swept brings the answer with it. Any other has a
//! Verlet list of its own: the fixed pieces that meet its fat AABB. That is renewed only when the mover leaves it or
//! something fixed changes inside it, so there is never a tick in which all are listed anew.

use super::{Colliders, Difference, Pair};
use crate::broad_phase::box_overlap::{Reach, test_against};
use crate::broad_phase::hull_overlap::convex_overlap;
use crate::broad_phase::{CenteredBox, Found, Grid, Item, Rect, Scratch, larger, set_bits, smaller};
use crate::math::Aabb;
use crate::shape::{Core, PieceRef};
use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use std::ops::{ControlFlow, Range};

/// For how many ticks a fat AABB should last, at the least. Some last half as long again, so that they run out in turn.
const HORIZON: usize = 24;
/// With more pieces than this in a fat AABB, a collider is one candidate, and its own shape is asked.
const MAX_PIECES: usize = 32;

type Indices = SmallVec<[u32; 4]>;

#[derive(Clone, Default)]
pub(super) struct FixedPairs {
    /// By mover row. There are none while no mover can meet anything fixed.
    rows: Vec<Row>,
    /// The candidates of all rows, and the collider of each. A row's are side by side, in whole eights.
    boxes: Vec<CenteredBox>,
    colliders: Vec<u32>,
    /// How many of those still belong to a row.
    in_use: usize,
    /// The moving groups that can meet anything fixed, a bit each.
    groups: u16,
    stale: Scratch<FixedBitSet>,
}

#[derive(Clone)]
struct Row {
    /// Its actor's position when it was last looked at.
    at: [f32; 2],
    /// Its own collider, and in order the fixed ones that it overlaps.
    collider: u32,
    overlaps: Indices,
    fat_aabb: Rect,
    candidates: Range<u32>,
    /// The candidates that it overlaps, a bit each, if those bits alone decided `overlaps`.
    bits: Option<u32>,
}

impl Row {
    fn new(collider: u32) -> Row {
        Row {
            at: [f32::NAN; 2],
            collider,
            overlaps: Indices::new(),
            fat_aabb: Rect::EMPTY,
            candidates: 0..0,
            bits: None,
        }
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.overlaps.iter().map(|&other| Pair::new(self.collider, other))
    }

    fn candidates(&self) -> Range<usize> {
        self.candidates.start as usize..self.candidates.end as usize
    }

    /// `now` may be in any order.
    #[inline]
    fn set_overlaps(&mut self, mut now: Indices, difference: &mut Difference) {
        if now.iter().eq(&self.overlaps) {
            return;
        }
        now.sort_unstable();
        now.dedup();
        let only_in = |one: &[u32], other: &[u32], pairs: &mut Vec<Pair>| {
            let indices = one.iter().filter(|index| other.binary_search(index).is_err());
            pairs.extend(indices.map(|&index| Pair::new(self.collider, index)));
        };
        only_in(&self.overlaps, &now, &mut difference.lost);
        only_in(&now, &self.overlaps, &mut difference.found);
        self.overlaps = now;
    }
}

impl FixedPairs {
    pub fn list_overlapping(&self, pairs: &mut Vec<Pair>) {
        self.rows.iter().for_each(|row| pairs.extend(row.pairs()));
    }

    #[inline]
    pub fn contains(&self, row: u32, pair: Pair) -> bool {
        let has = |row: &Row| pair.other(row.collider).is_some_and(|other| row.overlaps.binary_search(&other).is_ok());
        self.rows.get(row as usize).is_some_and(has)
    }

    pub fn update(&mut self, world: &impl Colliders, difference: &mut Difference) {
        let (movers, changes) = (&world.index().movers, &world.index().changes);
        let groups = world.index().moving.meeting(&world.index().fixed);
        if groups == 0 {
            return std::mem::take(self).list_overlapping(&mut difference.lost);
        }
        let mut stale = std::mem::take(&mut self.stale.0);
        stale.clone_from(&changes.reshaped);
        stale.grow(movers.rows());
        self.rows.resize(movers.rows(), Row::new(0));
        let newly_meeting = groups & !std::mem::replace(&mut self.groups, groups);
        for row in changes.renewed.ones() {
            self.restart(world, row, difference);
        }
        if newly_meeting != 0 {
            for row in (0..movers.rows()).filter(|&row| newly_meeting >> movers.group[row] & 1 != 0) {
                self.restart(world, row, difference);
                stale.insert(row);
            }
        }
        self.forget_near_edits(world, &mut stale);
        stale.ones().for_each(|row| self.test(world, row, difference));
        self.stale.0 = stale;

        if changes.many {
            (0..movers.rows()).for_each(|row| self.follow(world, row, difference));
        } else {
            let moved = changes.actors.iter().flat_map(|&actor| world.of_actor(actor));
            moved
                .filter_map(|collider| world.row(collider))
                .for_each(|row| self.follow(world, row as usize, difference));
        }
        if self.boxes.len() > 2 * (self.in_use + self.rows.len()) {
            self.compact();
        }
    }

    /// Hands a row to the collider that has it now.
    fn restart(&mut self, world: &impl Colliders, row: usize, difference: &mut Difference) {
        let old = std::mem::replace(&mut self.rows[row], Row::new(world.index().movers.collider[row]));
        difference.lost.extend(old.pairs());
        self.in_use -= old.candidates.len();
    }

    /// Drops the fat AABBs of the movers near which something fixed has changed, and adds their rows to `stale`.
    fn forget_near_edits(&mut self, world: &impl Colliders, stale: &mut FixedBitSet) {
        let edits = &world.index().changes.fixed;
        let Some(all) = edits.iter().copied().reduce(Rect::join) else { return };
        let grid = Grid::new(&(0..).zip(edits.iter().copied()).collect::<Vec<_>>());
        let is_edited = |rect: Rect| {
            all.meets(rect) && {
                let mut found = Found::new();
                grid.near(rect, &mut found);
                !found.is_empty()
            }
        };
        for (row, state) in self.rows.iter_mut().enumerate() {
            if is_edited(state.fat_aabb) || is_edited(world.index().movers.aabb(row as u32).tight()) {
                state.fat_aabb = Rect::EMPTY;
                stale.insert(row);
            }
        }
    }

    /// Catches up with a mover that may have been moved, while nothing else about it has changed.
    #[inline(always)]
    fn follow(&mut self, world: &impl Colliders, row: usize, difference: &mut Difference) {
        let (movers, state) = (&world.index().movers, &mut self.rows[row]);
        let actor_row = movers.actor_row[row];
        let at = movers.at[actor_row as usize];
        if self.groups >> movers.group[row] & 1 == 0 || at == state.at {
            return;
        }
        if let Some(pairs) = world.index().changes.swept.0.get(actor_row, at) {
            (state.at, state.bits) = (at, None);
            if !(pairs.is_empty() & state.overlaps.is_empty()) {
                state.set_overlaps(pairs.iter().filter_map(|pair| pair.other(state.collider)).collect(), difference);
            }
        } else if state.candidates.is_empty()
            && state.overlaps.is_empty()
            && state.fat_aabb.holds(movers.aabb(row as u32).tight())
        {
            state.at = at;
        } else {
            self.test(world, row, difference);
        }
    }

    /// Tests a mover against its candidates, which are first found anew if need be.
    fn test(&mut self, world: &impl Colliders, row: usize, difference: &mut Difference) {
        let movers = &world.index().movers;
        let (at, aabb) = (movers.at[movers.actor_row[row] as usize], movers.aabb(row as u32));
        let before = std::mem::replace(&mut self.rows[row].at, at);
        if aabb.is_absent() {
            return;
        } else if !self.rows[row].fat_aabb.holds(aabb.tight()) {
            let step = if before[0].is_nan() { [0.0; 2] } else { [at[0] - before[0], at[1] - before[1]] };
            self.renew(world, row, aabb.tight(), step);
        }
        let (state, reach) = (&mut self.rows[row], Reach::new(world.tolerance()));
        let (boxes, colliders) = (&self.boxes[state.candidates()], &self.colliders[state.candidates()]);
        let (mut now, mut bits) = (Indices::new(), Some(0));
        for (boxes, colliders) in boxes.chunks(32).zip(colliders.chunks(32)) {
            let [sure, unsure] = test_against(aabb, boxes, reach);
            bits = (unsure == 0 && state.candidates.len() <= 32).then_some(sure);
            if bits.is_some() && bits == state.bits {
                return;
            }
            let (mine, mut decided) = (state.collider, None);
            for nth in set_bits(sure | unsure) {
                if decided == Some(colliders[nth]) {
                    continue;
                }
                let other = colliders[nth];
                let verdict = if world.is_strict(other) {
                    bits = None;
                    None
                } else if sure >> nth & 1 != 0 {
                    Some(true)
                } else {
                    convex_overlap((movers.hull(row as u32), aabb), (None, boxes[nth]), reach)
                };
                // One piece that is apart says nothing of the collider's others.
                if verdict != Some(false) {
                    decided = Some(other);
                    now.extend(
                        decided.filter(|_| {
                            world.can_meet(mine, other) && (verdict.is_some() || world.overlaps(mine, other))
                        }),
                    );
                }
            }
        }
        state.bits = bits;
        state.set_overlaps(now, difference);
    }

    /// Gives a mover a new fat AABB, stretched the way that it last went, and lists the pieces that meet it.
    fn renew(&mut self, world: &impl Colliders, row: usize, tight: Rect, step: [f32; 2]) {
        let (state, start) = (&self.rows[row], self.boxes.len());
        // A jump must not sweep up half the level, so only in the open may a fat AABB grow far beyond its mover.
        let open = if state.candidates.is_empty() { larger(state.fat_aabb.longest_side(), 0.0) } else { 0.0 };
        let (size, speed) = (tight.longest_side(), larger(step[0].abs(), step[1].abs()));
        let ticks = smaller(2.0 * (size + open) / speed, (HORIZON + row % (HORIZON / 2)) as f32);
        let fat_aabb = tight.stretched(step.map(|step| step * ticks), (size + speed * ticks) / 8.0);
        let bounds = world.tolerance().around(fat_aabb.padded(0.0).into());
        let wanted = world.index().moving.wanted_by(world.index().movers.group[row]);
        world.fixed_near(bounds, wanted, |item| match item {
            Item::Piece(collider, piece) => _ = self.add(start, collider, &piece, bounds),
            Item::Whole(collider) => {
                let placed = world.placed(collider);
                _ = placed.pieces(bounds, |piece| self.add(start, collider, &piece.borrowed(), bounds));
            }
        });
        let end = self.boxes.len().next_multiple_of(8);
        self.boxes.resize(end, CenteredBox::ABSENT);
        self.colliders.resize(end, 0);
        let state = &mut self.rows[row];
        self.in_use = self.in_use + (end - start) - state.candidates.len();
        (state.fat_aabb, state.candidates, state.bits) = (fat_aabb, start as u32..end as u32, None);
    }

    /// Adds a piece to the candidates from `start` on, unless it is clear of the bounds that they are for. Breaks once
    /// the last candidate stands for all of the collider.
    #[inline]
    fn add(&mut self, start: usize, collider: u32, piece: &PieceRef, bounds: Aabb) -> ControlFlow<()> {
        if self.colliders[start..].iter().rev().nth(MAX_PIECES - 1) == Some(&collider) {
            self.boxes.last_mut().into_iter().for_each(|last| *last = CenteredBox::around(bounds));
            return ControlFlow::Break(());
        }
        if !is_clear_of(piece, bounds) {
            self.boxes.push(CenteredBox::of_piece(piece));
            self.colliders.push(collider);
        }
        ControlFlow::Continue(())
    }

    fn compact(&mut self) {
        let (mut boxes, mut colliders) = (Vec::with_capacity(self.boxes.len()), Vec::with_capacity(self.boxes.len()));
        for row in &mut self.rows {
            let start = boxes.len() as u32;
            boxes.extend_from_slice(&self.boxes[row.candidates()]);
            colliders.extend_from_slice(&self.colliders[row.candidates()]);
            row.candidates = start..boxes.len() as u32;
        }
        (self.boxes, self.colliders) = (boxes, colliders);
    }
}

/// Whether a box is wholly outside one of a piece's edges. Most of the AABB of a slanted bar is.
#[inline]
fn is_clear_of(piece: &PieceRef, bounds: Aabb) -> bool {
    !piece.corners.is_empty()
        && Core { points: piece.corners, radius: 0.0 }.sides().any(|(from, to)| {
            let normal = (from - to).perp();
            let clear = (bounds.center() - to).dot(normal) - bounds.half().dot(normal.abs());
            clear > 0.0 && clear * clear > piece.radius * piece.radius * normal.dot(normal)
        })
}
