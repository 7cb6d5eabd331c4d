//! All that the broad phase keeps of a world, and the calls that keep it in step with the colliders.
//!
//! A group of movers has no grid until something searches it, and loses it after some ticks in which nothing does. So
//! bullets that nobody looks for cost nothing. A grid holds fat AABBs, so most moves leave it as it is.

use super::changes::Changes;
use super::groups::{Groups, Kind};
use super::movers::{Movers, Proxy};
use super::{Admits, Found, Grid, Rect, Scenery, Scratch, Segment, larger, smaller};
use crate::ActorId;
use crate::math::{Aabb, V};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// For how many moves ahead a fat AABB is stretched, unless that is more than half the mover's size.
const MOVES_AHEAD: f32 = 16.0;

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// The tolerance near the origin.
    slack: f32,
    pub fixed: Groups<Scenery>,
    pub(super) moving: Groups<LazyGrid>,
    pub movers: Movers,
    pub(super) changes: Changes,
    /// Whether any group of movers may have a grid.
    has_grids: Flag,
    /// Nothing needs to hear that a mover was placed: not the next tick, not a grid and not a journal.
    unwatched: Scratch<AtomicBool>,
}

#[derive(Clone, Default)]
pub(super) struct LazyGrid {
    /// It holds the movers' rows.
    grid: OnceLock<Arc<Grid>>,
    is_searched: Flag,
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
    pub fn add_fixed(&mut self, collider: u32, kind: Kind, bounds: Rect, pieces: usize) -> u8 {
        let group = self.fixed.join(kind);
        self.fixed.index_mut(group).insert(collider, pieces, bounds.padded(self.slack));
        self.edit_fixed(bounds);
        group
    }

    pub fn remove_fixed(&mut self, collider: u32, kind: Kind, bounds: Rect) {
        let group = self.fixed.group_of(kind);
        self.fixed.index_mut(group).remove(collider);
        self.fixed.leave(kind);
        self.edit_fixed(bounds);
    }

    /// Says that something fixed has changed within these bounds.
    pub fn edit_fixed(&mut self, bounds: Rect) {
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
        self.moving.indexes_mut().for_each(|(lazy, _)| *lazy = LazyGrid::default());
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
        let (row, slot) = (self.movers.add(actor_row, proxy, collider, group), &mut self.moving.index_mut(group).grid);
        match slot.get_mut() {
            Some(grid) if grid.is_outgrown() => *slot = OnceLock::new(),
            Some(grid) => Arc::make_mut(grid).insert(row, self.movers.fat_aabb(row).padded(self.slack)),
            None => {}
        }
        self.changes.renew(collider, row, self.movers.rows());
        row
    }

    pub fn remove_mover(&mut self, row: u32, kind: Kind) {
        if let Some(grid) = self.moving.index_mut(self.movers.group[row as usize]).grid.get_mut() {
            Arc::make_mut(grid).remove(row);
        }
        self.moving.leave(kind);
        self.changes.renew(self.movers.collider[row as usize], row, self.movers.rows());
        self.movers.remove(row);
    }

    /// Follows a mover's collider that has been turned, or whose tiles have changed.
    pub fn reshape(&mut self, row: u32, proxy: Proxy) {
        self.movers.turn(row, proxy);
        self.changes.reshape(self.movers.collider[row as usize], row);
        self.update_grid(row);
    }

    /// Puts a mover at a checked position.
    #[inline(always)]
    pub fn shift(&mut self, id: ActorId, to: [f32; 2]) -> Shifted {
        let Some(row) = self.movers.row_of(id) else { return Shifted::NotAMover };
        let from = std::mem::replace(&mut self.movers.at[row], to);
        self.changes.actor(id.index);
        let holds = |leeway: &Rect| leeway.holds(Rect::point(to));
        if !*self.has_grids.0.get_mut() || self.movers.leeway.get(row).is_some_and(holds) {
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
        movers.leeway.resize(movers.at.len(), Rect::EMPTY);
        let spot = Rect::point(movers.at[actor_row]);
        movers.leeway[actor_row] = spot.stretched(step.map(|step| step * moves), 0.25 * speed * moves);
        rows.iter().for_each(|&row| self.update_grid(row));
    }

    #[inline]
    fn update_grid(&mut self, row: u32) {
        let lazy = self.moving.index_mut(self.movers.group[row as usize]);
        if let Some(grid) = lazy.grid.get_mut() {
            Arc::make_mut(grid).update(row, self.movers.fat_aabb(row).padded(self.slack));
            lazy.updates_since_search += 1;
        }
    }

    /// [`shift`](Self::shift), if that takes no more than writing a mover's position. Returns whether it did.
    #[inline(always)]
    pub fn shift_unwatched(&mut self, id: ActorId, to: [f32; 2]) -> bool {
        *self.unwatched.0.get_mut() && self.movers.position_mut(id).map(|at| *at = to).is_some()
    }

    /// Opens that short way if it can be. It closes at a tick, at the making of a grid and at [`watch`](Self::watch).
    #[inline]
    pub fn unwatch(&mut self) {
        *self.unwatched.0.get_mut() = self.changes.many & !*self.has_grids.0.get_mut();
    }

    pub fn watch(&self) {
        self.unwatched.0.store(false, Relaxed);
    }

    /// Forgets the changes, and the grids that have cost more to keep up since their last search than to build.
    pub fn finish_tick(&mut self) {
        self.changes.clear();
        self.watch();
        let mut has_grids = false;
        for (lazy, members) in self.moving.indexes_mut() {
            if std::mem::take(lazy.is_searched.0.get_mut()) {
                lazy.updates_since_search = 0;
            } else if lazy.updates_since_search > 2 * members as usize + self.movers.rows() / 16 || members == 0 {
                *lazy = LazyGrid::default();
            }
            has_grids |= lazy.grid.get().is_some();
        }
        *self.has_grids.0.get_mut() = has_grids;
        if !has_grids {
            self.movers.leeway.clear();
        }
    }
}

/// Searches among the movers. Each gives the indices of colliders, in the groups that may hold what is wanted.
impl Index {
    #[inline]
    pub fn may_hold_movers(&self, wanted: impl Admits) -> bool {
        self.moving.matching(wanted).next().is_some()
    }

    /// Adds those whose fat AABBs come within the tolerance of a box.
    #[inline(always)]
    pub fn movers_near(&self, rect: Rect, wanted: impl Admits, found: &mut Found) {
        let start = found.len();
        for group in self.moving.matching(wanted) {
            self.grid(group).near(rect, found);
        }
        found[start..].iter_mut().for_each(|row| *row = self.movers.collider[*row as usize]);
    }

    /// As [`Grid::along`].
    #[inline]
    pub fn movers_along(
        &self,
        segment: impl Fn() -> Segment,
        mut limit: f64,
        wanted: impl Admits,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for group in self.moving.matching(wanted) {
            let segment = segment();
            self.grid(group).along(&segment, limit, &mut |row| {
                if segment.enters(self.movers.aabb(row).rect(self.slack), limit) {
                    limit = smaller(visit(self.movers.collider[row as usize]), limit);
                }
                limit
            });
        }
    }

    /// As [`Grid::around`].
    pub fn movers_around(&self, point: V, mut limit: f64, wanted: impl Admits, mut visit: impl FnMut(u32) -> f64) {
        for group in self.moving.matching(wanted) {
            self.grid(group).around([point.x, point.y], limit, &mut |row| {
                if Aabb::from(self.movers.aabb(row).rect(self.slack)).distance(Aabb::of([point])) <= limit {
                    limit = smaller(visit(self.movers.collider[row as usize]), limit);
                }
                limit
            });
        }
    }

    #[inline]
    fn grid(&self, group: u8) -> &Grid {
        let lazy = self.moving.index(group);
        lazy.is_searched.raise();
        lazy.grid.get_or_init(|| self.new_grid(group))
    }

    #[cold]
    fn new_grid(&self, group: u8) -> Arc<Grid> {
        self.has_grids.raise();
        self.watch();
        let movers = &self.movers;
        let rows = (0..movers.rows()).filter(|&row| movers.group[row] == group && !movers.local[row].is_absent());
        let boxes: Vec<_> = rows.map(|row| (row as u32, movers.fat_aabb(row as u32).padded(self.slack))).collect();
        Arc::new(Grid::new(&boxes))
    }
}

/// A flag that a search can raise through a shared reference.
#[derive(Default)]
struct Flag(AtomicBool);

impl Flag {
    #[inline]
    fn raise(&self) {
        // Only writing when needed keeps the line shared between threads that search.
        if !self.0.load(Relaxed) {
            self.0.store(true, Relaxed);
        }
    }
}

impl Clone for Flag {
    fn clone(&self) -> Flag {
        Flag(self.0.load(Relaxed).into())
    }
}
