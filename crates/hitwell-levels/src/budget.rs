//! Keeps a load's time and memory in proportion to the bytes it has read.
//!
//! A few bytes can stand for much more: compressed cells, a template placed many times, a map that a
//! world repeats. Whatever multiplies is paid for here before it is made.

use crate::error::{Error, Result};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;
pub(crate) const MAX_GROUP_DEPTH: usize = 64;
pub(crate) const MAX_NAME_BYTES: usize = 1024;
const MAX_CELLS: u64 = 1 << 28;
/// A value in a file's tree takes many times the memory of its text, so the file's size is not limit enough.
const MAX_VALUES: u64 = 1 << 22;
/// An element or a JSON object may become a layer, a tile or an object, so it counts as this many values.
pub(crate) const OBJECT_VALUES: usize = 4;

/// What a load may still spend.
#[derive(Clone)]
pub(crate) struct Budget {
    values: u64,
    cells: u64,
    grid_cells: u64,
    points: u64,
    steps: u64,
}

impl Budget {
    pub fn new() -> Budget {
        Budget { values: MAX_VALUES, cells: MAX_CELLS, grid_cells: 2 * MAX_CELLS, points: 1 << 21, steps: 1 << 26 }
    }

    /// A larger file may ask for more.
    pub fn earn(&mut self, bytes_read: usize) {
        self.points += 2 * bytes_read as u64;
        self.steps += 64 * bytes_read as u64;
    }

    /// Values and points that are read from a file.
    pub fn spend_values(&mut self, count: usize) -> Result<()> {
        spend(&mut self.values, count as u64, || {
            format!("the map has too much in it: the limit is {MAX_VALUES} (2^22) values besides its cells")
        })
    }

    /// Gives back values that were not kept.
    pub fn refund_values(&mut self, count: usize) {
        self.values += count as u64;
    }

    /// Cells that a layer or chunk declares.
    pub fn declare_cells(&mut self, [columns, rows]: [u32; 2]) -> Result<()> {
        spend(&mut self.cells, u64::from(columns) * u64::from(rows), || {
            format!("{columns} × {rows} cells take the map past the limit of {MAX_CELLS} (2^28) in all its layers")
        })
    }

    /// Room in grid colliders. That is more than the cells themselves where grids lie over each other.
    pub fn spend_grid_cells(&mut self, count: u64) -> Result<()> {
        spend(&mut self.grid_cells, count, || "the map's grid colliders would hold more than 2^29 cells".into())
    }

    /// Memory, in points of shapes.
    pub fn spend_points(&mut self, count: usize) -> Result<()> {
        spend(&mut self.points, count as u64, || "the map makes too many shapes for a file of its size".into())
    }

    /// Time, in steps of about one comparison.
    pub fn spend_steps(&mut self, count: usize) -> Result<()> {
        spend(&mut self.steps, count as u64, || "the map takes too much work for a file of its size".into())
    }
}

fn spend(left: &mut u64, count: u64, excuse: impl FnOnce() -> String) -> Result<()> {
    *left = left.checked_sub(count).ok_or_else(|| Error::too_large(excuse()))?;
    Ok(())
}
