//! Grids of tiles: a character a cell, and a legend that says what shape each stands for.

mod block;
mod cells;
mod fill;
mod legend;
mod runs;
mod search;

use super::lengths;
use crate::error::{Error, Result, check_length};
use crate::math::{Aabb, Both, V, Vec2, ones};
pub(crate) use block::Block;
use cells::Cells;
pub use legend::Tile;
use legend::{Legend, Numbering};
pub(crate) use runs::Run;
use std::fmt;
use std::sync::{Arc, OnceLock};

const MAX_CELLS: u64 = 1 << 28;

/// A grid of tiles. Its top-left corner is at its collider's position, and its first row is the top one.
///
/// Cells are `[column, row]`, and there may be 2^28 of them. `#` is a full cell, `.` and space are empty, and any other
/// character needs a [`legend`](Tiles::legend). A cell takes a byte or two, and empty stretches take nothing.
///
/// ```
/// use hitwell::{Shape, Tiles};
/// let ramp = Shape::polygon([[-8.0, 8.0], [8.0, -8.0], [8.0, 8.0]]);
/// let map = Tiles::from_rows([16.0, 16.0], ["../#", "####"]).legend('/', ramp);
/// assert_eq!((map.columns(), map.rows(), map.get([2, 0])), (4, 2, Some('/')));
/// ```
#[derive(Clone)]
pub struct Tiles {
    cell_size: Vec2,
    /// The inverse of each side of a cell.
    per_cell: V,
    size: [u32; 2],
    cells: Cells,
    legend: Arc<Legend>,
    /// Kept true by every change, once it has been asked for.
    pub(super) digest: OnceLock<u64>,
}

impl Tiles {
    /// A grid of so many columns and rows, all empty.
    pub fn empty(cell_size: impl Into<[f32; 2]>, size: [u32; 2]) -> Tiles {
        Tiles::sized(cell_size.into(), size.both(u64::from))
    }

    /// A grid from rows of characters. Short rows end in empty cells.
    pub fn from_rows(cell_size: impl Into<[f32; 2]>, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Tiles {
        let (mut kept, mut columns) = (Vec::new(), 0);
        for row in rows {
            columns = columns.max(row.as_ref().chars().count() as u64);
            kept.push(row);
            if columns.max(1) * kept.len() as u64 > MAX_CELLS {
                break;
            }
        }
        let mut tiles = Tiles::sized(cell_size.into(), [columns, kept.len() as u64]);
        let mut rest = "".chars();
        tiles.ask_each(|[column, row]| {
            if column == 0 {
                rest = kept[row as usize].as_ref().chars();
            }
            rest.next().unwrap_or('.')
        });
        tiles
    }

    /// A grid of so many columns and rows, asking for the character of each cell row by row.
    pub fn from_fn(cell_size: impl Into<[f32; 2]>, size: [u32; 2], symbol: impl FnMut([u32; 2]) -> char) -> Tiles {
        let mut tiles = Tiles::empty(cell_size, size);
        tiles.ask_each(symbol);
        tiles
    }

    /// A grid of so many columns and rows that is empty but for these cells. Its cost follows the cells given.
    pub fn from_cells(
        cell_size: impl Into<[f32; 2]>,
        size: [u32; 2],
        cells: impl IntoIterator<Item = ([u32; 2], char)>,
    ) -> Tiles {
        let mut tiles = Tiles::empty(cell_size, size);
        if tiles.check().is_ok() {
            let mut numbering = Numbering::new(Arc::make_mut(&mut tiles.legend));
            let numbers = cells.into_iter().filter_map(|(cell, symbol)| {
                if cell[0] >= size[0] || cell[1] >= size[1] {
                    numbering.legend.refuse(Error::NoSuchCell { cell, size });
                    return None;
                }
                Some((cell, numbering.of(symbol, cell)))
            });
            tiles.cells.write(numbers, |_, _| {});
        }
        tiles
    }

    fn sized(cell_size: [f32; 2], [columns, rows]: [u64; 2]) -> Tiles {
        let cell_size = lengths(cell_size);
        let mut legend = Legend::new(cell_size);
        let count = columns.saturating_mul(rows).max(columns).max(rows);
        let checked = check_length("a cell's width", cell_size.x).and(check_length("a cell's height", cell_size.y));
        let size = match checked {
            Ok(_) if count <= MAX_CELLS => [columns as u32, rows as u32],
            _ => {
                legend.refuse(checked.err().unwrap_or(Error::TooMany { name: "cells", count, limit: MAX_CELLS }));
                [0, 0]
            }
        };
        let per_cell = V::new(1.0 / f64::from(cell_size.x), 1.0 / f64::from(cell_size.y));
        Tiles { cell_size, per_cell, size, cells: Cells::new(size), legend: Arc::new(legend), digest: OnceLock::new() }
    }

    fn ask_each(&mut self, mut symbol: impl FnMut([u32; 2]) -> char) {
        let [columns, rows] = self.size;
        let mut numbering = Numbering::new(Arc::make_mut(&mut self.legend));
        for row in 0..rows {
            let numbers =
                (0..columns).map(|column| ([column, row], numbering.of(symbol([column, row]), [column, row])));
            self.cells.write(numbers.filter(|&(_, number)| number != 0), |_, _| {});
        }
    }

    /// Says what a character stands for. Naming the same character again adds another shape to its cells.
    /// A grid may have 65,535 different characters.
    #[must_use]
    pub fn legend(mut self, symbol: char, tile: impl Into<Tile>) -> Tiles {
        Arc::make_mut(&mut self.legend).add(symbol, tile.into());
        self.digest.take();
        self
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// How many columns it has.
    pub fn columns(&self) -> u32 {
        self.size[0]
    }

    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        self.size[1]
    }

    /// The character of a cell, which is `.` for an empty one, or `None` outside the grid.
    pub fn get(&self, cell: [u32; 2]) -> Option<char> {
        self.number(cell).map(|number| self.legend.symbol(number))
    }

    /// Each cell that is not empty, with its character. Grids of one size give them in the same order, which is not
    /// row by row.
    pub fn filled(&self) -> impl Iterator<Item = ([u32; 2], char)> {
        self.cells.filled().map(|(cell, number)| (cell, self.legend.symbol(number)))
    }

    /// What was given to [`legend`](Tiles::legend): by character, and for each in the order given.
    pub fn legend_entries(&self) -> impl Iterator<Item = (char, &Tile)> {
        self.legend.given().into_iter()
    }

    fn whole(&self) -> Block {
        Block { min: [0, 0], max: self.size }
    }

    fn number(&self, cell: [u32; 2]) -> Option<u16> {
        (cell[0] < self.size[0] && cell[1] < self.size[1]).then(|| self.cells.get(cell))
    }

    /// Whether a cell holds just a solid rectangle of its own size.
    pub(crate) fn is_full(&self, cell: [u32; 2]) -> bool {
        self.number(cell).is_some_and(|number| self.legend.is_full(number))
    }

    pub(crate) fn tiles_at(&self, cell: [u32; 2]) -> &[Tile] {
        self.number(cell).filter(|&number| number != 0).map_or(&[], |number| self.legend.tiles(number))
    }

    pub(super) fn check(&self) -> Result<()> {
        self.legend.check()
    }

    pub(crate) fn set(&mut self, cell: [u32; 2], symbol: char) -> Result<()> {
        self.number(cell).ok_or(Error::NoSuchCell { cell, size: self.size })?;
        let number = self.legend.number(symbol).ok_or(Error::UnknownTile { symbol, cell })?;
        self.write(cell, 1, number);
        Ok(())
    }

    /// Gives one number to cells of a row, a bit each from a first one, and counts those that had another.
    fn write(&mut self, [first, row]: [u32; 2], cells: u64, number: u16) -> u32 {
        let (mut digest, mut changed) = (self.digest.get_mut(), 0);
        self.cells.write(ones(cells).map(|bit| ([first + bit, row], number)), |cell, numbers| {
            changed += 1;
            if let Some(digest) = &mut digest {
                let [old, new] = numbers.both(|number| super::digest::of_cell(cell, self.legend.symbol(number)));
                **digest = digest.wrapping_sub(old).wrapping_add(new);
            }
        });
        changed
    }

    /// Bounds that hold whatever its cells may be set to.
    pub(super) fn bounds(&self, y_up: bool) -> Aabb {
        let whole = Block { min: [0, 0], max: self.size.both(|side| side.max(1)) };
        self.bounds_of(whole, y_up)
    }

    /// The same for a block of its cells.
    #[inline]
    pub(super) fn bounds_of(&self, block: Block, y_up: bool) -> Aabb {
        let (first, last) = (self.center(block.min, y_up), self.center(block.max.both(|end| end - 1), y_up));
        Aabb { min: first.min(last) + self.legend.reach.min, max: first.max(last) + self.legend.reach.max }
    }

    #[inline]
    pub(crate) fn center(&self, [column, row]: [u32; 2], y_up: bool) -> V {
        let size = V::from(self.cell_size);
        V::new((f64::from(column) + 0.5) * size.x, (f64::from(row) + 0.5) * if y_up { -size.y } else { size.y })
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Tiles) -> bool {
        std::ptr::eq(self, other)
            || (self.cell_size, self.size) == (other.cell_size, other.size)
                && self.legend.given() == other.legend.given()
                && self.filled().eq(other.filled())
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tiles");
        fields.field("cell_size", &self.cell_size).field("columns", &self.size[0]).field("rows", &self.size[1]);
        fields.finish_non_exhaustive()
    }
}
