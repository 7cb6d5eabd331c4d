//! All that the broad phase keeps of a world, and the calls that keep it in step with the colliders.
//!
//! Movers are not indexed until something searches them, so bullets that nobody looks for cost nothing. That search
//! packs their group into a BVH. A mover that changes afterwards comes loose from it, and goes in a grid of fat AABBs,
//! which most moves leave as it is. When many change with no search in between, both are dropped: packing anew is quicker.

use super::bvh::Bvh;
use super::changes::Changes;
use super::groups::{Groups, Kind};
use super::lazy::{Flag, Flags, Lazy};
use super::movers::{Movers, Proxy};
use super::{Aabb32, FixedIndex, Grid, Pair, Scratch, larger, smaller};
use crate::ActorId;
use crate::math::Both;
use fixedbitset::FixedBitSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// For how many moves ahead a fat AABB is stretched, unless that is more than half the mover's size.
const MOVES_AHEAD: f32 = 16.0;
/// Following one change costs about as much as packing this many movers.
const PACKED_A_CHANGE: usize = 32;
/// Or as passing over this many of other groups.
const SKIPPED_A_CHANGE: usize = 256;
/// And starting to pack, as much as following this many changes.
const FEW_CHANGES: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// The tolerance near the origin.
    pub(super) slack: f32,
    pub fixed: Groups<FixedIndex>,
    pub(super) moving: Groups<MoverIndex>,
    pub movers: Movers,
    pub(super) changes: Changes,
    /// The groups of movers that may have a BVH or a grid.
    pub(super) indexed: Flags,
    /// Whether movers have been searched since one last changed.
    pub(super) is_searched: Flag,
    /// How many more changes are followed unless there is a search.
    patience: usize,
    /// Whether `patience` has run out since the last search. If so at the end of a busy tick, the next `expects_many`.
    has_run_out: bool,
    expects_many: bool,
    /// The rows that have changed while there was an index, and how many they are. Their grids have them, and a BVH's
    /// entry for one is out of date.
    pub(super) loose: FixedBitSet,
    pub(super) loose_count: usize,
    /// Nothing needs to hear that a mover was placed: not the next tick, not a grid and not a journal.
    unwatched: Scratch<AtomicBool>,
}

/// The rows of one group of movers.
#[derive(Clone, Default)]
pub(super) struct MoverIndex {
    pub packed: Lazy<Bvh>,
    /// How many have come loose since it was packed, or a few more.
    stale: usize,
    pub loose: Lazy<Grid>,
    /// Whether it has been searched since the last tick.
    pub is_searched: Flag,
    updates_since_search: usize,
}

/// What is left to do after [`Index::shift`].
pub(crate) enum Shifted {
    NotAMover,
    Done,
    /// The actor in this row has left its fat AABBs by this step, and needs [`Index::refit`].
    Escaped(usize, [f32; 2]),
}

impl Index {
    pub fn new(slack: f32) -> Index {
        Index { slack, ..Index::default() }
    }

    /// Adds a fixed collider of so many pieces, and returns its group.
    pub fn add_fixed(&mut self, collider: u32, kind: Kind, bounds: Aabb32, pieces: usize) -> u8 {
        let group = self.fixed.join(kind);
        self.fixed.index_mut(group).insert(collider, pieces, bounds.padded(self.slack));
        self.edit_fixed(bounds);
        group
    }

    pub fn remove_fixed(&mut self, collider: u32, kind: Kind, bounds: Aabb32) {
        let group = self.fixed.group_of(kind);
        self.fixed.index_mut(group).remove(collider);
        self.fixed.leave(kind);
        self.edit_fixed(bounds);
    }

    /// Says that something fixed has changed within these bounds.
    pub fn edit_fixed(&mut self, bounds: Aabb32) {
        // Once for the rounding of each of the two boxes that will be compared.
        self.changes.edit_fixed(bounds.padded(self.slack).padded(self.slack));
    }

    /// Adds a mover's collider, and returns its row.
    pub fn add_mover(&mut self, collider: u32, kind: Kind, actor_row: u32, proxy: Proxy) -> u32 {
        let group = self.moving.join(kind);
        self.add_row(collider, group, actor_row, proxy)
    }

    /// Drops all rows, for each actor and collider to be added again by [`restore_mover`](Self::restore_mover).
    pub fn take_movers(&mut self) -> Movers {
        self.unindex();
        self.moving.indexes_mut().for_each(|(group, _)| *group = MoverIndex::default());
        self.loose = FixedBitSet::new();
        self.changes = Changes::default();
        std::mem::take(&mut self.movers)
    }

    pub fn restore_mover(&mut self, collider: u32, kind: Kind, actor_row: u32, proxy: Proxy) -> u32 {
        self.add_row(collider, self.moving.group_of(kind), actor_row, proxy)
    }

    /// Whether the movers should be taken and restored: most rows are free, or their groups have changed.
    pub fn needs_new_rows(&mut self) -> bool {
        self.moving.regroup() | self.movers.is_sparse()
    }

    fn add_row(&mut self, collider: u32, group: u8, actor_row: u32, proxy: Proxy) -> u32 {
        let row = self.movers.add(actor_row, proxy, collider, group);
        // All the rows of an actor that has a leeway must be loose.
        if self.follows_change(|movers| movers.groups_of_actor[actor_row as usize]) {
            self.loosen(row);
            self.insert_in_grid(row);
        }
        self.changes.renew(collider, row, self.movers.rows());
        row
    }

    pub fn remove_mover(&mut self, row: u32, kind: Kind) {
        if self.follows_change(|movers| 1 << movers.group[row as usize])
            && !self.loosen(row)
            && let Some(grid) = self.group_mut(row).loose.get_mut()
        {
            grid.remove(row);
        }
        self.moving.leave(kind);
        self.changes.renew(self.movers.collider[row as usize], row, self.movers.rows());
        self.movers.remove(row);
    }

    /// Follows a mover's collider that has been turned, or whose tiles have changed.
    pub fn reshape(&mut self, row: u32, proxy: Proxy) {
        self.movers.turn(row, proxy);
        self.changes.reshape(self.movers.collider[row as usize], row);
        if self.follows_change(|movers| 1 << movers.group[row as usize]) {
            self.update_grid(row);
        }
    }

    /// Puts a mover at a checked position, where it may be known to have just these pairs with fixed colliders.
    #[inline(always)]
    pub fn shift(&mut self, id: ActorId, to: [f32; 2], fixed: Option<&[Pair]>) -> Shifted {
        let Some(row) = self.movers.row_of(id) else { return Shifted::NotAMover };
        if let Some(pairs) = fixed {
            self.changes.known_overlaps.0.note([row, self.movers.at.len()], to, pairs);
        }
        let from = std::mem::replace(&mut self.movers.at[row], to);
        self.changes.actor(id.index);
        let holds = |leeway: &Aabb32| leeway.holds(Aabb32::point(to));
        if !self.follows_change(|movers| movers.groups_of_actor[row]) || self.movers.leeway.get(row).is_some_and(holds)
        {
            return Shifted::Done;
        }
        Shifted::Escaped(row, [to[0] - from[0], to[1] - from[1]])
    }

    /// Gives the colliders of an actor, by their rows, fat AABBs that are stretched the way that it has just gone.
    pub fn refit(&mut self, actor_row: usize, step: [f32; 2], rows: &[u32]) {
        let (movers, speed) = (&mut self.movers, larger(step[0].abs(), step[1].abs()));
        let size = rows.iter().map(|&row| movers.local[row as usize].tight().longest_side()).reduce(smaller);
        let moves = smaller(0.5 * size.unwrap_or(0.0) / speed, MOVES_AHEAD);
        let moves = if moves < 1.0 { 0.0 } else { moves };
        movers.leeway.resize(movers.at.len(), Aabb32::EMPTY);
        let spot = Aabb32::point(movers.at[actor_row]);
        movers.leeway[actor_row] = spot.stretched(step.both(|step| step * moves), 0.25 * speed * moves);
        rows.iter().for_each(|&row| self.update_grid(row));
    }

    #[inline]
    fn update_grid(&mut self, row: u32) {
        if self.loosen(row) {
            return self.insert_in_grid(row);
        }
        let group = self.moving.index_mut(self.movers.group[row as usize]);
        if let Some(grid) = group.loose.get_mut() {
            grid.update(row, self.movers.fat_aabb(row).padded(self.slack));
            group.updates_since_search += 1;
        }
    }

    fn insert_in_grid(&mut self, row: u32) {
        let loose = &mut self.moving.index_mut(self.movers.group[row as usize]).loose;
        match loose.get_mut() {
            Some(grid) if grid.is_outgrown() => loose.clear(),
            Some(grid) => grid.insert(row, self.movers.fat_aabb(row).padded(self.slack)),
            None => {}
        }
    }

    /// Returns whether the row was not loose before.
    #[inline]
    fn loosen(&mut self, row: u32) -> bool {
        let is_new = !self.loose.contains(row as usize);
        if is_new {
            self.loose.grow_and_insert(row as usize);
            self.loose_count += 1;
            self.group_mut(row).stale += 1;
        }
        is_new
    }

    #[inline]
    fn group_mut(&mut self, row: u32) -> &mut MoverIndex {
        self.moving.index_mut(self.movers.group[row as usize])
    }

    /// Says whether there is an index that must hear of a change to a mover in some groups, given a bit each.
    #[inline(always)]
    fn follows_change(&mut self, groups: impl FnOnce(&Movers) -> u16) -> bool {
        self.indexed.get() != 0 && self.indexed.get() & groups(&self.movers) != 0 && self.is_patient()
    }

    /// Counts such a change, and says whether the indexes are still worth keeping.
    #[inline]
    fn is_patient(&mut self) -> bool {
        if self.is_searched.take() {
            // Those that are loose are likely to come loose again, and a grid is dear to fill.
            let worth = self.moving.members(self.indexed.get()) / PACKED_A_CHANGE + self.loose_count / 2;
            let worth = worth + self.movers.rows() / SKIPPED_A_CHANGE;
            self.patience = FEW_CHANGES + if std::mem::take(&mut self.expects_many) { 0 } else { worth };
            self.has_run_out = false;
        } else if self.patience == 0 {
            self.unindex();
            self.has_run_out = true;
            return false;
        }
        self.patience -= 1;
        true
    }

    #[cold]
    fn unindex(&mut self) {
        for (group, _) in self.moving.indexes_mut() {
            group.packed.clear();
            group.loose.clear();
            (group.stale, group.updates_since_search) = (0, 0);
        }
        self.indexed = Flags::default();
        self.loose.clear();
        self.loose_count = 0;
        self.movers.leeway.clear();
    }

    /// [`shift`](Self::shift), if that takes no more than writing a mover's position. Returns whether it did.
    #[inline(always)]
    pub fn shift_unwatched(&mut self, id: ActorId, to: [f32; 2]) -> bool {
        *self.unwatched.0.get_mut() && self.movers.position_mut(id).map(|at| *at = to).is_some()
    }

    /// The same for as much of a list as it can. Returns the rest.
    pub fn shift_all_unwatched<'a>(&mut self, places: &'a [(ActorId, [f32; 2])]) -> &'a [(ActorId, [f32; 2])] {
        &places[places.iter().take_while(|&&(id, to)| self.shift_unwatched(id, to)).count()..]
    }

    /// Enables `shift_unwatched` if nothing tracks moves, until a tick, the making of an index or [`watch`](Self::watch).
    #[inline]
    pub fn unwatch(&mut self) {
        *self.unwatched.0.get_mut() = self.changes.many & (self.indexed.get() == 0);
    }

    pub fn watch(&self) {
        self.unwatched.0.store(false, Relaxed);
    }

    /// Forgets the changes, the BVHs that are mostly out of date, and the grids that have cost more to keep up since
    /// their last search than to build.
    pub fn finish_tick(&mut self) {
        self.expects_many = std::mem::take(&mut self.has_run_out) & self.changes.many;
        self.changes.clear();
        self.watch();
        if self.indexed.get() == 0 {
            return;
        }
        for (group, members) in self.moving.indexes_mut() {
            if group.packed.get().is_none_or(|packed| 2 * group.stale > packed.len() && packed.len() > 0) {
                group.packed.clear();
                group.stale = 0;
            }
            if group.is_searched.take() {
                group.updates_since_search = 0;
            } else if group.updates_since_search > 2 * members as usize + self.movers.rows() / 16 || members == 0 {
                group.loose.clear();
            }
        }
    }
}
