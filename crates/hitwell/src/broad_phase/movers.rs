//! The hot data of all that is not fixed, in flat arrays that a tick streams through.
//!
//! Rows are private to one world's memory: they are not saved, and nothing that a caller sees depends on them.

use super::{Aabb32, CenteredBox, Hull};
use crate::ActorId;

/// No collider.
const NONE: u32 = u32::MAX;
const RUN: u32 = 32;
/// Far past any row.
const NO_RUN: u32 = u32::MAX - RUN;
/// So many free rows are never worth numbering the others anew.
const SPARE_ROWS: usize = 512;

/// A collider's bounds as seen from its actor's position, and its hull if they are not the whole of it.
pub(crate) type Proxy = (CenteredBox, Option<Hull>);

#[derive(Clone, Default)]
pub(crate) struct Movers {
    /// Positions, by actor row.
    pub at: Vec<[f32; 2]>,
    /// The generation of the mover in each actor row, or 0.
    generations: Vec<u32>,
    /// The groups that it has had a collider in, a bit each.
    pub groups_of_actor: Vec<u16>,
    /// Where each run of actor indices has its rows, once it has had a mover. Runs of fixed actors take no rows.
    runs: Vec<u32>,
    /// The positions at which each actor is inside the fat AABBs that the trees hold. Empty while there is no tree.
    pub(super) leeway: Vec<Aabb32>,

    /// The rest go by collider row. Only enabled colliders have one.
    pub actor_row: Vec<u32>,
    /// Bounds as seen from the actor's position; absent in a free row.
    pub local: Vec<CenteredBox>,
    pub collider: Vec<u32>,
    pub group: Vec<u8>,
    /// How far the latest turn shifted the bounds. Only as long as the last row that has turned.
    pub wobble: Vec<f32>,
    /// Only as long as the last row that has had one.
    hulls: Vec<Hull>,
    free_rows: Vec<u32>,
}

impl Movers {
    pub fn rows(&self) -> usize {
        self.local.len()
    }

    /// The bounds in the world.
    #[inline]
    pub fn aabb(&self, row: u32) -> CenteredBox {
        self.local[row as usize].shifted(self.at[self.actor_row[row as usize] as usize])
    }

    #[inline]
    pub(super) fn of_group(&self, group: u8) -> impl Iterator<Item = u32> {
        let rows = self.group.iter().zip(&self.collider).enumerate();
        rows.filter(move |&(_, (&own, &collider))| own == group && collider != NONE).map(|(row, _)| row as u32)
    }

    pub(super) fn is_in_group(&self, row: u32, group: u8) -> bool {
        self.group[row as usize] == group && self.collider[row as usize] != NONE
    }

    /// The bounds of all the places that it may be in without its tree hearing of it.
    #[inline(always)]
    pub(super) fn fat_aabb(&self, row: u32) -> Aabb32 {
        let (local, actor) = (self.local[row as usize], self.actor_row[row as usize] as usize);
        let Some(leeway) = self.leeway.get(actor) else { return local.shifted(self.at[actor]).tight() };
        let Aabb32 { min, max } = leeway.join(Aabb32::point(self.at[actor]));
        local.shifted(min).tight().join(local.shifted(max).tight())
    }

    /// Takes the leeway of the actors that have been in a group.
    pub(super) fn tighten(&mut self, group: u8) {
        let members = self.leeway.iter_mut().zip(&self.groups_of_actor).filter(|(_, groups)| *groups >> group & 1 != 0);
        members.for_each(|(leeway, _)| *leeway = Aabb32::EMPTY);
    }

    /// Whether a row has been turned since its collider took it.
    pub(super) fn turns(&self, row: u32) -> bool {
        self.wobble.get(row as usize).is_some_and(|&wobble| wobble > 0.0)
    }

    pub(super) fn has_hulls(&self) -> bool {
        !self.hulls.is_empty()
    }

    /// Whether most rows are free, as after a burst of sparks.
    pub(super) fn is_sparse(&self) -> bool {
        self.free_rows.len() > 2 * (self.rows() - self.free_rows.len()) + SPARE_ROWS
    }

    /// Each actor, with its position.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, [f32; 2])> {
        let runs = self.runs.iter().zip(0..).filter(|&(&first, _)| first != NO_RUN);
        let rows = runs.flat_map(|(&first, run)| (0..RUN).map(move |nth| (run * RUN + nth, (first + nth) as usize)));
        let actors = rows.map(|(index, row)| (ActorId { index, generation: self.generations[row] }, self.at[row]));
        actors.filter(|(id, _)| id.generation != 0)
    }

    #[inline]
    pub fn hull(&self, row: u32) -> Option<&Hull> {
        self.hulls.get(row as usize).filter(|hull| hull.is_some())
    }

    /// `None` unless this is a live mover.
    #[inline(always)]
    pub(super) fn position_mut(&mut self, id: ActorId) -> Option<&mut [f32; 2]> {
        let row = self.row_of(id)?;
        self.at.get_mut(row)
    }

    #[inline(always)]
    pub fn row_of(&self, id: ActorId) -> Option<usize> {
        let row = (self.runs.get((id.index / RUN) as usize)? + id.index % RUN) as usize;
        (*self.generations.get(row)? == id.generation && id.generation != 0).then_some(row)
    }

    pub fn add_actor(&mut self, id: ActorId, at: [f32; 2]) -> u32 {
        let run = (id.index / RUN) as usize;
        if run >= self.runs.len() {
            self.runs.resize(run + 1, NO_RUN);
        }
        if self.runs[run] == NO_RUN {
            self.runs[run] = self.at.len() as u32;
            self.at.extend_from_slice(&[[0.0; 2]; RUN as usize]);
            self.generations.extend_from_slice(&[0; RUN as usize]);
            self.groups_of_actor.extend_from_slice(&[0; RUN as usize]);
        }
        let row = self.runs[run] + id.index % RUN;
        (self.at[row as usize], self.generations[row as usize]) = (at, id.generation);
        self.groups_of_actor[row as usize] = 0;
        self.leeway.get_mut(row as usize).into_iter().for_each(|leeway| *leeway = Aabb32::EMPTY);
        row
    }

    /// Does nothing if it is not a mover.
    pub fn remove_actor(&mut self, id: ActorId) {
        if let Some(row) = self.row_of(id) {
            self.generations[row] = 0;
        }
    }

    pub(super) fn add(&mut self, actor_row: u32, (local, hull): Proxy, collider: u32, group: u8) -> u32 {
        let row = self.free_rows.pop().unwrap_or(self.rows() as u32);
        put(&mut self.actor_row, row, actor_row);
        put(&mut self.local, row, local);
        put(&mut self.collider, row, collider);
        put(&mut self.group, row, group);
        self.groups_of_actor[actor_row as usize] |= 1 << group;
        self.set_hull(row as usize, hull);
        row
    }

    pub(super) fn remove(&mut self, row: u32) {
        self.local[row as usize] = CenteredBox::ABSENT;
        self.collider[row as usize] = NONE;
        if let Some(wobble) = self.wobble.get_mut(row as usize) {
            *wobble = 0.0;
        }
        self.free_rows.push(row);
    }

    #[inline]
    pub(super) fn turn(&mut self, row: u32, (local, hull): Proxy) {
        let row = row as usize;
        if row >= self.wobble.len() {
            self.wobble.resize(row + 1, 0.0);
        }
        self.wobble[row] = std::mem::replace(&mut self.local[row], local).farthest_edge_from(local);
        self.set_hull(row, hull);
    }

    #[inline]
    fn set_hull(&mut self, row: usize, hull: Option<Hull>) {
        if hull.is_some() && row >= self.hulls.len() {
            self.hulls.resize(row + 1, Hull::NONE);
        }
        if let Some(slot) = self.hulls.get_mut(row) {
            *slot = hull.unwrap_or(Hull::NONE);
        }
    }
}

fn put<T>(column: &mut Vec<T>, row: u32, value: T) {
    match column.get_mut(row as usize) {
        Some(slot) => *slot = value,
        None => column.push(value),
    }
}
