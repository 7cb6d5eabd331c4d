//! Grids of tiles: making and reading them as shapes, and changing them in a world.

use crate::arguments::*;
use crate::handles::hw_collider;
use crate::lists::{hw_filled_cell_list, list};
use crate::math::*;
use crate::shapes::{SHAPES, hw_shape};
use crate::status::*;
use crate::world::hw_world;
use hitwell::{Shape, ShapeView, Tile, Tiles};
use std::ffi::c_char;

/// An entry of a grid's legend.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_tile {
    pub version: u32,
    /// The Unicode character that it is for.
    pub symbol: u32,
    /// Any shape but a grid, about the middle of its cell.
    pub shape: hw_shape,
    pub offset: hw_vec2,
    pub one_way: bool,
    pub reserved: [u64; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_filled_cell {
    pub cell: hw_cell,
    pub symbol: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_tiles_info {
    pub cell_size: hw_vec2,
    pub columns: u32,
    pub rows: u32,
    pub legend_count: usize,
    pub reserved: [u64; 4],
}

fn with_tiles<T>(shape: hw_shape, read: impl FnOnce(&Tiles) -> Result<T>) -> Result<T> {
    match shape.read()?.view() {
        ShapeView::Tiles(tiles) => read(tiles),
        _ => Err(refuse(HW_BAD_INPUT, "the shape is not a grid of tiles")),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_tile_new(symbol: u32, shape: hw_shape) -> hw_tile {
    hw_tile { version: VERSION, symbol, shape, offset: hw_vec2::default(), one_way: false, reserved: [0; _] }
}

/// A grid from rows of characters, the top one first. Its top-left corner is at the origin.
///
/// '#' is a full cell, '.' and ' ' are empty, and any other character needs hw_tiles_legend. Short rows end in empty cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_tiles_from_rows(
    cell_size: hw_vec2,
    rows: *const *const c_char,
    count: usize,
    tiles: Option<&mut hw_shape>,
) -> hw_status {
    answer(tiles, "tiles", || {
        let rows = read_each(unsafe { array(rows, count, "rows") }?, |&row| unsafe { text(row, "the row") })?;
        hw_shape::add(Tiles::from_rows(cell_size, rows).into())
    })
}

/// A grid from the character of each cell, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_tiles_from_array(
    cell_size: hw_vec2,
    size: hw_cell,
    symbols: *const u32,
    count: usize,
    tiles: Option<&mut hw_shape>,
) -> hw_status {
    answer(tiles, "tiles", || {
        let cells = u64::from(size.column) * u64::from(size.row);
        check_room("symbols", count, cells)?;
        let symbols = read_each(unsafe { array(symbols, cells as usize, "symbols") }?, |&code| symbol(code))?;
        let at = |[column, row]: [u32; 2]| symbols[row as usize * size.column as usize + column as usize];
        hw_shape::add(Tiles::from_fn(cell_size, size.into(), at).into())
    })
}

/// A grid that is empty but for these cells. Its cost follows the cells given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_tiles_from_cells(
    cell_size: hw_vec2,
    size: hw_cell,
    cells: *const hw_filled_cell,
    count: usize,
    tiles: Option<&mut hw_shape>,
) -> hw_status {
    answer(tiles, "tiles", || {
        let cells = unsafe { array(cells, count, "cells") }?;
        let cells = read_each(cells, |filled| Ok((filled.cell.into(), symbol(filled.symbol)?)))?;
        hw_shape::add(Tiles::from_cells(cell_size, size.into(), cells).into())
    })
}

/// Adds to a grid's legend. Naming a character again adds another shape to its cells. Colliders that were already given
/// the grid stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_tiles_legend(tiles: hw_shape, entries: *const hw_tile, count: usize) -> hw_status {
    run(|| {
        let entries = read_each(unsafe { array(entries, count, "entries") }?, |tile| {
            check_version(tile.version, "hw_tile")?;
            Ok((symbol(tile.symbol)?, Tile::new(tile.shape.read()?).offset(tile.offset).one_way(tile.one_way)))
        })?;
        let grid = with_tiles(tiles, |grid| Ok(grid.clone()))?;
        let grid = entries.into_iter().fold(grid, |grid, (symbol, tile)| grid.legend(symbol, tile));
        *SHAPES.get_mut(tiles.id)? = Shape::tiles(grid);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_get_tiles(tiles: hw_shape, info: Option<&mut hw_tiles_info>) -> hw_status {
    answer(info, "info", || {
        with_tiles(tiles, |tiles| {
            let (cell_size, legend_count) = (tiles.cell_size().into(), tiles.legend_entries().count());
            Ok(hw_tiles_info {
                cell_size,
                columns: tiles.columns(),
                rows: tiles.rows(),
                legend_count,
                reserved: [0; _],
            })
        })
    })
}

/// The character of a cell, which is '.' for an empty one, or HW_OUTSIDE.
#[unsafe(no_mangle)]
pub extern "C" fn hw_tiles_get(tiles: hw_shape, cell: hw_cell, symbol: Option<&mut u32>) -> hw_status {
    answer(symbol, "symbol", || with_tiles(tiles, |tiles| Ok(tiles.get(cell.into()).map_or(HW_OUTSIDE, u32::from))))
}

/// In place of a character, where there is no cell.
pub const HW_OUTSIDE: u32 = 0x7fff_ffff;

/// Each cell that is not empty. The order is not row by row.
#[unsafe(no_mangle)]
pub extern "C" fn hw_tiles_filled(tiles: hw_shape, cells: Option<&mut hw_filled_cell_list>) -> hw_status {
    let filled = |(cell, symbol): ([u32; 2], char)| hw_filled_cell { cell: cell.into(), symbol: symbol.into() };
    list(cells, "cells", || with_tiles(tiles, |tiles| Ok(tiles.filled().map(filled).collect::<Vec<_>>())))
}

/// An entry of the legend, in the order of their characters. Its shape must be freed.
#[unsafe(no_mangle)]
pub extern "C" fn hw_tiles_legend_entry(tiles: hw_shape, index: usize, entry: Option<&mut hw_tile>) -> hw_status {
    answer(entry, "entry", || {
        with_tiles(tiles, |tiles| {
            let missing = || refuse(HW_BAD_INPUT, format_args!("the legend has no entry {index}"));
            let (symbol, tile) = tiles.legend_entries().nth(index).ok_or_else(missing)?;
            let plain = hw_tile_new(symbol.into(), hw_shape::add(tile.shape().clone())?);
            Ok(hw_tile { offset: tile.shape_offset().into(), one_way: tile.is_one_way(), ..plain })
        })
    })
}

/// Changes a cell of a grid in a world to '#', '.' or a character of its legend.
#[unsafe(no_mangle)]
pub extern "C" fn hw_set_tile(world: hw_world, grid: hw_collider, cell: hw_cell, to: u32) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.set_tile(family.collider(grid)?, cell.into(), symbol(to)?)?)
    })
}

/// Changes every cell of a grid whose centre is in a shape, which is placed in the world. `changed` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_fill(
    world: hw_world,
    grid: hw_collider,
    shape: hw_shape,
    pose: hw_pose,
    to: u32,
    changed: Option<&mut u32>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        give(changed, world.fill(family.collider(grid)?, &shape.read()?, pose.read(), symbol(to)?)?);
        Ok(())
    })
}
