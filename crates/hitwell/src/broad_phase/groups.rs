//! Sorts colliders by their layers and mask, so that those which cannot meet are never compared.
//!
//! A group has no grid until something searches it. From then on writes keep the grid current, until so many have
//! gone by without a search that building it again would be cheaper. So bullets that nobody looks for cost nothing.

use super::{Grid, Rect};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// With more kinds of collider than this, the last group takes all the rest.
pub const MAX_GROUPS: usize = 16;

/// For each group, the groups that it can meet, a bit each.
pub type Meetings = [u16; MAX_GROUPS];

/// Which colliders a search is for.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Their layers must share a bit with this.
    pub mask: u64,
    /// Their mask must share a bit with this.
    pub layers: Option<u64>,
}

/// Picks colliders by their layers and mask.
pub trait Admits: Copy {
    fn admits(self, layers: u64, mask: u64) -> bool;
}

/// Admits even a collider that is on no layer.
#[derive(Clone, Copy)]
pub struct Everything;

impl Admits for Everything {
    fn admits(self, _: u64, _: u64) -> bool {
        true
    }
}

impl Admits for Wanted {
    #[inline]
    fn admits(self, layers: u64, mask: u64) -> bool {
        (layers & self.mask != 0) & self.layers.is_none_or(|mine| mine & mask != 0)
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

#[derive(Clone, Default)]
struct Group {
    layers: u64,
    mask: u64,
    /// Its members differ, and `layers` and `mask` are the union of theirs.
    mixed: bool,
    members: u32,
    grid: OnceLock<Arc<Grid>>,
    searched: Flag,
    updates_since_search: usize,
}

#[derive(Clone, Default)]
pub struct Groups {
    groups: Vec<Group>,
    indexed: Flag,
}

impl Groups {
    /// Counts in a collider, and says which group it is in.
    pub fn join(&mut self, layers: u64, mask: u64) -> u8 {
        let same = self.groups.iter().position(|group| (group.layers, group.mask) == (layers, mask));
        let place = same.unwrap_or_else(|| self.make_room(layers, mask));
        self.groups[place].members += 1;
        place as u8
    }

    fn make_room(&mut self, layers: u64, mask: u64) -> usize {
        let fresh = Group { layers, mask, ..Group::default() };
        if self.groups.len() < MAX_GROUPS {
            self.groups.push(fresh);
        } else if let Some(place) = self.groups.iter().position(|group| group.members == 0) {
            self.groups[place] = fresh;
            return place;
        } else {
            let last = &mut self.groups[MAX_GROUPS - 1];
            (last.layers, last.mask, last.mixed) = (last.layers | layers, last.mask | mask, true);
        }
        self.groups.len() - 1
    }

    /// Adds a collider that has just joined to its group's grid, if there is one.
    pub fn insert(&mut self, group: u8, id: u32, rect: impl FnOnce() -> Rect) {
        let slot = &mut self.groups[usize::from(group)].grid;
        match slot.get_mut() {
            Some(grid) if grid.is_outgrown() => *slot = OnceLock::new(),
            Some(grid) => Arc::make_mut(grid).insert(id, rect()),
            None => {}
        }
    }

    pub fn leave(&mut self, group: u8, id: u32) {
        let group = &mut self.groups[usize::from(group)];
        group.members -= 1;
        if let Some(grid) = group.grid.get_mut() {
            Arc::make_mut(grid).remove(id);
        }
    }

    /// Follows a collider that has moved. `rows` is how many a new grid would have to be picked from.
    #[inline]
    pub fn update(&mut self, group: u8, id: u32, rows: usize, rect: impl FnOnce() -> Rect) {
        let group = &mut self.groups[usize::from(group)];
        let Some(grid) = group.grid.get_mut() else { return };
        Arc::make_mut(grid).update(id, rect());
        group.updates_since_search += 1;
        if group.updates_since_search > 8 * group.members as usize + rows / 4 + 256 {
            group.updates_since_search = 0;
            if !std::mem::take(group.searched.0.get_mut()) {
                group.grid = OnceLock::new();
                *self.indexed.0.get_mut() = self.groups.iter().any(|group| group.grid.get().is_some());
            }
        }
    }

    /// Whether any group may have a grid to keep current.
    #[inline]
    pub fn is_indexed(&mut self) -> bool {
        *self.indexed.0.get_mut()
    }

    /// The grid of a group, built from `members` if need be.
    #[inline]
    pub fn grid(&self, group: u8, members: impl Fn() -> Vec<(u32, Rect)>) -> &Grid {
        let group = &self.groups[usize::from(group)];
        group.searched.raise();
        group.grid.get().unwrap_or_else(|| self.build_grid(group, &members))
    }

    #[cold]
    #[inline(never)]
    fn build_grid<'a>(&self, group: &'a Group, members: &dyn Fn() -> Vec<(u32, Rect)>) -> &'a Arc<Grid> {
        self.indexed.raise();
        group.grid.get_or_init(|| Arc::new(Grid::new(&members())))
    }

    /// The groups that may hold what is wanted.
    #[inline]
    pub fn matching(&self, wanted: impl Admits) -> impl Iterator<Item = u8> {
        let groups = self.groups.iter().zip(0..);
        groups.filter(move |(group, _)| group.members > 0 && wanted.admits(group.layers, group.mask)).map(|(_, at)| at)
    }

    /// What the members of a group may meet.
    #[inline]
    pub fn wanted_by(&self, group: u8) -> Wanted {
        let group = &self.groups[usize::from(group)];
        Wanted { mask: group.mask, layers: Some(group.layers) }
    }

    pub fn meetings(&self) -> Meetings {
        let mut meetings = Meetings::default();
        for (meets, at) in meetings.iter_mut().zip(0..self.groups.len() as u8) {
            let wanted = self.wanted_by(at);
            let met = self.groups.iter().map(|other| wanted.admits(other.layers, other.mask));
            *meets = met.zip(0..).fold(0, |bits, (met, other)| bits | u16::from(met) << other);
        }
        meetings
    }

    /// The groups with a member that may meet a member of the others, a bit each.
    pub fn meets(&self, others: &Groups) -> u16 {
        let meets = |&group: &u8| others.matching(self.wanted_by(group)).next().is_some();
        self.matching(Everything).filter(meets).fold(0, |bits, group| bits | 1 << group)
    }

    /// Whether two colliders may be in groups that meet, and yet not meet themselves.
    pub fn is_mixed(&self) -> bool {
        self.groups.last().is_some_and(|group| group.mixed)
    }
}
