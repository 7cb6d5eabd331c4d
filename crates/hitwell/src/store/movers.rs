//! The hot data of all that is not fixed, in flat arrays that a tick streams through.
//!
//! Rows are private to one world's memory: they are not saved, and nothing that a caller sees depends on them.

use super::records::NONE;
use crate::index::Blob;

#[derive(Clone, Default)]
pub(crate) struct Movers {
    /// Positions, by actor row.
    pub at: Vec<[f32; 2]>,
    free_actor_rows: Vec<u32>,

    /// The rest go by collider row. Only enabled colliders have one.
    pub actor_row: Vec<u32>,
    /// Bounds as seen from the actor's position; absent in a free row.
    pub local: Vec<Blob>,
    pub collider: Vec<u32>,
    pub group: Vec<u8>,
    /// How far the latest turn shifted the bounds. Only as long as the last row that has turned.
    pub wobble: Vec<f32>,
    free_rows: Vec<u32>,
}

impl Movers {
    pub fn rows(&self) -> usize {
        self.local.len()
    }

    /// The bounds in the world.
    #[inline]
    pub fn blob(&self, row: u32) -> Blob {
        self.local[row as usize].shifted(self.at[self.actor_row[row as usize] as usize])
    }

    pub(super) fn add_actor(&mut self, at: [f32; 2]) -> u32 {
        let row = self.free_actor_rows.pop().unwrap_or(self.at.len() as u32);
        put(&mut self.at, row, at);
        row
    }

    pub(super) fn remove_actor(&mut self, row: u32) {
        self.free_actor_rows.push(row);
    }

    pub(super) fn add(&mut self, actor_row: u32, local: Blob, collider: u32, group: u8) -> u32 {
        let row = self.free_rows.pop().unwrap_or(self.rows() as u32);
        put(&mut self.actor_row, row, actor_row);
        put(&mut self.local, row, local);
        put(&mut self.collider, row, collider);
        put(&mut self.group, row, group);
        row
    }

    pub(super) fn remove(&mut self, row: u32) {
        self.local[row as usize] = Blob::ABSENT;
        self.collider[row as usize] = NONE;
        if let Some(wobble) = self.wobble.get_mut(row as usize) {
            *wobble = 0.0;
        }
        self.free_rows.push(row);
    }

    pub(super) fn turn(&mut self, row: u32, local: Blob) {
        let row = row as usize;
        if row >= self.wobble.len() {
            self.wobble.resize(row + 1, 0.0);
        }
        self.wobble[row] = std::mem::replace(&mut self.local[row], local).farthest_edge_from(local);
    }
}

fn put<T>(column: &mut Vec<T>, row: u32, value: T) {
    match column.get_mut(row as usize) {
        Some(slot) => *slot = value,
        None => column.push(value),
    }
}
