//! A grid as bytes: its legend, then each square of cells that is not empty, in runs.
//!
//! Empty space costs nothing and plain ground next to nothing. A run never leaves its square, so a few bytes cannot
//! ask for a huge amount of memory.

use super::layout::SQUARE;
use super::{Reader, ShapeTable, Writer};
use crate::error::Result;
use crate::math::Both;
use crate::sort::Sort;
use crate::{Shape, Tile, Tiles};
use rustc_hash::FxHashMap;

const CELLS: usize = (SQUARE * SQUARE) as usize;

/// A cell is stored as its place in this list: empty, full, then the legend's other characters in order.
fn palette(legend: impl Iterator<Item = char>) -> Vec<char> {
    let mut palette = vec!['.', '#'];
    palette.extend(legend.filter(|&symbol| symbol != '#'));
    palette.dedup();
    palette
}

impl Writer {
    pub fn grid(&mut self, tiles: &Tiles, table: &mut ShapeTable) {
        self.point(tiles.cell_size());
        self.whole(tiles.columns());
        self.whole(tiles.rows());
        self.count(tiles.legend_entries().count());
        for (symbol, tile) in tiles.legend_entries() {
            self.whole(symbol);
            self.byte(tile.is_one_way().into());
            self.point(tile.shape_offset());
            self.shape(tile.shape(), &mut |shape| table.number(shape));
        }
        let mut squares = squares(tiles);
        squares.order_by_key(|square| square.0);
        self.count(squares.len());
        let mut next = 0;
        for (number, cells) in &squares {
            self.whole(number - next);
            next = number + 1;
            cells.chunk_by(|a, b| a == b).for_each(|run| self.run(run[0], run.len()));
        }
    }

    fn run(&mut self, value: u16, length: usize) {
        self.whole(u32::from(value) << 1 | u32::from(length > 1));
        if length > 1 {
            self.byte((length - 1) as u8);
        }
    }
}

/// The squares that are not empty, each with its number, which counts row by row.
fn squares(tiles: &Tiles) -> Vec<(u32, [u16; CELLS])> {
    let palette = palette(tiles.legend_entries().map(|(symbol, _)| symbol));
    let across = tiles.columns().div_ceil(SQUARE);
    let (mut places, mut squares, mut last) = (FxHashMap::default(), Vec::new(), (u32::MAX, 0));
    for ([column, row], symbol) in tiles.filled() {
        let number = row / SQUARE * across + column / SQUARE;
        if number != last.0 {
            last = (number, *places.entry(number).or_insert(squares.len() as u32) as usize);
        }
        if last.1 == squares.len() {
            squares.push((number, [0; CELLS]));
        }
        let value = palette[2..].binary_search(&symbol).map_or(1, |place| place + 2);
        squares[last.1].1[(row % SQUARE * SQUARE + column % SQUARE) as usize] = value as u16;
    }
    squares
}

impl Reader<'_> {
    /// The grid is not yet checked.
    pub fn grid(&mut self, table: &[Shape]) -> Result<Tiles> {
        let (cell_size, size) = (self.point()?, [self.whole_32()?, self.whole_32()?]);
        self.require(Shape::tiles(Tiles::empty(cell_size, size)).check().is_ok(), "a grid is out of range")?;
        let legend = self.list(|reader| reader.legend_entry(table))?;
        self.require(legend.is_sorted_by_key(|&(symbol, _)| symbol), "a legend is out of order")?;
        let palette = palette(legend.iter().map(|&(symbol, _)| symbol));

        let [across, down] = size.both(|side| side.div_ceil(SQUARE));
        let (count, mut next, mut fault) = (self.count()?, 0, None);
        let mut read_square = || {
            let number = next + self.below(across * down - next, "a square is outside its grid")?;
            next = number + 1;
            self.square([number % across * SQUARE, number / across * SQUARE], &palette)
        };
        let cells = (0..count).map_while(|_| read_square().map_err(|error| fault = Some(error)).ok()).flatten();
        let tiles = Tiles::from_cells(cell_size, size, cells);
        fault.map_or(Ok(()), Err)?;
        Ok(legend.into_iter().fold(tiles, |tiles, (symbol, tile)| tiles.legend(symbol, tile)))
    }

    fn legend_entry(&mut self, table: &[Shape]) -> Result<(char, Tile)> {
        let symbol = char::from_u32(self.whole_32()?).ok_or_else(|| self.damaged("a tile has no character"))?;
        let (one_way, offset) = (self.flag()?, self.point()?);
        Ok((symbol, Tile::new(self.shape(table)?).offset(offset).one_way(one_way)))
    }

    /// The cells that are not empty.
    fn square(&mut self, [left, top]: [u32; 2], palette: &[char]) -> Result<Vec<([u32; 2], char)>> {
        let (mut filled, mut done) = (Vec::new(), 0);
        while done < CELLS as u32 {
            let code = self.whole_32()?;
            let end = done + 1 + u32::from(self.or(0, code & 1 == 1, Reader::byte)?);
            self.require(end <= CELLS as u32, "a run of cells leaves its square")?;
            let symbol = *palette.get(code as usize >> 1).ok_or_else(|| self.damaged("a cell is not in the legend"))?;
            if symbol != '.' {
                filled.extend((done..end).map(|nth| ([left + nth % SQUARE, top + nth / SQUARE], symbol)));
            }
            done = end;
        }
        Ok(filled)
    }
}
