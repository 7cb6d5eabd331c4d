//! All that the broad phase keeps of a world, and the calls that keep it in step with the colliders.
//!
//! Movers are not indexed until something searches their group. One that moves afterwards gets a fat AABB, which most of
//! its moves leave as it is.

use super::changes::Changes;
use super::groups::{Groups, Kind};
use super::mover_tree::MoverTree;
use super::movers::{Movers, Proxy};
use super::{Aabb32, FixedIndex, Pair, Scratch, larger, smaller};
use crate::ActorId;
use crate::math::Both;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

/// For how many moves ahead a fat AABB is stretched, unless that is more than half the mover's size.
const MOVES_AHEAD: f32 = 16.0;

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// The tolerance near the origin.
    pub(super) slack: f32,
    pub fixed: Groups<FixedIndex>,
    pub(super) moving: Groups<MoverTree>,
    pub movers: Movers,
    pub(super) changes: Changes,
    /// After `moving`, so that a clone that takes a tree from a search on another thread takes its bit too.
    pub(super) indexed: Indexed,
    /// Nothing needs to hear that a mover was placed: not the next tick, not a tree and not a journal.
    unwatched: Scratch<AtomicBool>,
}

/// The groups of movers whose trees must hear of each change, a bit each. A search adds to them.
#[derive(Default)]
pub(super) struct Indexed(pub AtomicU16);

impl Clone for Indexed {
    fn clone(&self) -> Indexed {
        Indexed(self.0.load(Relaxed).into())
    }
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
        self.moving.indexes_mut().for_each(|tree| *tree = MoverTree::default());
        self.indexed = Indexed::default();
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
        self.follow(row);
        self.changes.renew(collider, row, self.movers.rows());
        row
    }

    pub fn remove_mover(&mut self, row: u32, kind: Kind) {
        self.follow(row);
        self.moving.leave(kind);
        self.changes.renew(self.movers.collider[row as usize], row, self.movers.rows());
        self.movers.remove(row);
    }

    /// Follows a mover's collider that has been turned, or whose tiles have changed.
    pub fn reshape(&mut self, row: u32, proxy: Proxy) {
        self.movers.turn(row, proxy);
        self.changes.reshape(self.movers.collider[row as usize], row);
        self.follow(row);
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
        let indexed = *self.indexed.0.get_mut();
        if indexed == 0
            || indexed & self.movers.groups_of_actor[row] == 0
            || self.movers.leeway.get(row).is_some_and(holds)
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
        rows.iter().for_each(|&row| self.follow(row));
    }

    /// Tells a row's tree, if it has one, that the row has come, gone or changed.
    #[inline]
    fn follow(&mut self, row: u32) {
        let (group, indexed) = (self.movers.group[row as usize], self.indexed.0.get_mut());
        if *indexed >> group & 1 != 0 {
            let members = self.moving.members(group);
            if !self.moving.index_mut(group).follow(row, members, self.movers.rows()) {
                *indexed &= !(1 << group);
                if *indexed == 0 { self.movers.leeway.clear() } else { self.movers.tighten(group) }
            }
        }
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
        *self.unwatched.0.get_mut() = self.changes.many & (*self.indexed.0.get_mut() == 0);
    }

    pub fn watch(&self) {
        self.unwatched.0.store(false, Relaxed);
    }

    pub fn finish_tick(&mut self) {
        self.changes.clear();
        self.watch();
    }
}
