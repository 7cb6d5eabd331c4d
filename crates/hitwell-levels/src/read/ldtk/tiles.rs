//! The tiles of a layer, placed by hand or by rules, as cells.
//!
//! LDtk can stack tiles in a cell, and any of them may be the one that is picked. So each height in the stacks
//! is a patch of its own.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Catalog, CellsWriter, Content, FLIP_BITS, FLIPPED_X, FLIPPED_Y, Patch, STRIP};
use crate::plane::Lattice;
use crate::read::tree::Node;
use serde_json::value::RawValue;
use std::sync::Arc;

/// Its numbers stay as text, to be read like those of the tree: `7.0` and `"7"` are 7.
#[derive(serde::Deserialize)]
struct Written<'a> {
    #[serde(borrow)]
    px: [&'a RawValue; 2],
    t: &'a RawValue,
    f: Option<&'a RawValue>,
}

/// A tile's row, its column and its number in a cell.
type Placed = (u32, u32, u32);

/// `None` if the layer has no tiles.
pub(super) fn read_tiles(
    layer: &Node,
    catalog: &Arc<Catalog>,
    lattice: &Lattice,
    budget: &mut Budget,
) -> Result<Option<Content>> {
    let size = [layer.required_whole("__cWid")?, layer.required_whole("__cHei")?];
    let mut placed = Vec::new();
    for key in ["autoLayerTiles", "gridTiles"] {
        if let Some(Node::Cells(text)) = layer.get(key) {
            read_list(text, size, lattice, &mut placed).map_err(|error| error.within(key))?;
        }
    }
    placed.sort_by_key(|(row, column, _)| (*row, *column));
    let mut heights: Vec<Vec<Placed>> = Vec::new();
    for stack in placed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        heights.resize_with(heights.len().max(stack.len()), Vec::new);
        heights.iter_mut().zip(stack).for_each(|(height, tile)| height.push(*tile));
    }
    let mut writer = CellsWriter::new(catalog, lattice);
    for (height, tiles) in heights.iter().enumerate() {
        // The lowest patch is the whole layer, so that any cell can be filled in play.
        let patch = if height == 0 { Patch { corner: [0; 2], size } } else { bounds(tiles) };
        budget.declare_cells(patch.size)?;
        write_patch(patch, tiles, &mut writer)?;
    }
    let cells = writer.finish();
    budget.spend_points(cells.palette.len())?;
    Ok((!heights.is_empty()).then(|| Content::Cells(cells, catalog.clone())))
}

fn read_list(text: &str, size: [u32; 2], lattice: &Lattice, placed: &mut Vec<Placed>) -> Result<()> {
    let list = format!("[{text}]");
    let tiles: Vec<Written> = serde_json::from_str(&list).map_err(|error| {
        let cause: String = error.to_string().split(" at line ").take(1).flat_map(str::chars).take(200).collect();
        Error::bad_file(format!("a tile cannot be read: {cause}"))
    })?;
    for Written { px, t, f } in tiles {
        let [x, y] = px.map(|side| Node::of_raw(side.get()).as_number("px"));
        let (px, id) = ([x?, y?], Node::of_raw(t.get()).as_whole("t")?);
        let flips = f.map_or(Ok(0), |flips| Node::of_raw(flips.get()).as_whole("f"))?;
        if id >= !FLIP_BITS {
            return Err(Error::bad_file(format!("tile id {id} is outside every tileset")));
        }
        // A rule can move a tile off the grid, or past the level's edge.
        let [column, row] = [0, 1].map(|axis| (px[axis] / lattice.cell[axis]).round());
        if (0.0..size[0].into()).contains(&column) && (0.0..size[1].into()).contains(&row) {
            let flip = |bit: u32, flag: u32| if flips & bit == 0 { 0 } else { flag };
            placed.push((row as u32, column as u32, (id + 1) | flip(1, FLIPPED_X) | flip(2, FLIPPED_Y)));
        }
    }
    Ok(())
}

fn bounds(tiles: &[Placed]) -> Patch {
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for &(row, column, _) in tiles {
        (low, high) = ([low[0].min(column), low[1].min(row)], [high[0].max(column), high[1].max(row)]);
    }
    Patch { corner: low.map(|side| side as i32), size: [0, 1].map(|axis| high[axis] - low[axis] + 1) }
}

fn write_patch(patch: Patch, tiles: &[Placed], writer: &mut CellsWriter) -> Result<()> {
    let [left, top] = patch.corner.map(|side| side as u32);
    let place = |&(row, column, code): &Placed| (((row - top) * patch.size[0] + column - left) as usize, code);
    let mut tiles = tiles.iter().map(place).peekable();
    writer.begin(patch);
    for start in (0..patch.cell_count()).step_by(STRIP) {
        let mut strip = [0; STRIP];
        while let Some((place, code)) = tiles.next_if(|(place, _)| *place < start + STRIP) {
            strip[place - start] = code;
        }
        writer.write(&strip[..STRIP.min(patch.cell_count() - start)])?;
    }
    Ok(())
}
