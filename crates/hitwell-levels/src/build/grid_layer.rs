//! A layer of cells in play: what is in a cell now, and changing it.

use super::plan::{self, Picked};
use super::sheets::Sheet;
use super::symbols;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Catalog, FLIP_BITS, Layer, Tile, fold};
use crate::options::Role;
use crate::pick::{Rules, Thing, Verdict};
use crate::source::Source;
use hitwell::{ColliderId, Shape, ShapeView, Tiles, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The cells that can share a collider.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    sensor: Option<SensorKey>,
    layers: Option<u64>,
    mask: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SensorKey {
    Class(String),
    Value(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub group: usize,
    pub sheet: Sheet,
}

/// What is kept of a layer of cells after the load.
#[derive(Clone, Debug)]
pub(crate) struct GridLayer {
    pub layer: Layer,
    /// One for each grid, once they are spawned.
    pub colliders: Vec<ColliderId>,
    pub(super) catalog: Arc<Catalog>,
    pub(super) palette: Vec<u32>,
    /// Each with the class that its sensors share, as it was first written.
    pub(super) groups: Vec<(Group, Arc<str>)>,
    pub(super) grids: Vec<Grid>,
}

impl Group {
    pub fn of(tile: Tile, verdict: Verdict) -> Group {
        let key = || {
            if tile.art.is_some() {
                SensorKey::Class(fold(verdict.class_of(tile)))
            } else {
                SensorKey::Value(tile.code)
            }
        };
        Group { sensor: (verdict.role == Role::Sensor).then(key), layers: verdict.layers, mask: verdict.mask }
    }

    pub fn is_sensor(&self) -> bool {
        self.sensor.is_some()
    }
}

impl GridLayer {
    /// The class or identifier that all the cells of a grid of sensors share.
    pub fn class_of(&self, grid: usize) -> &str {
        &self.groups[self.grids[grid].group].1
    }

    /// The editor's cell at a cell of a grid, and what the world has there now.
    pub fn look(&self, world: &World, rules: &Rules, grid: usize, cell: [u32; 2]) -> Option<Source<'_>> {
        let code = symbols::to_code(grid_in(world, self.colliders[grid]).ok()?.get(cell)?, &self.palette);
        let tile = code.and_then(|code| self.catalog.tile(code).ok());
        let whole =
            Source::of_cell(&self.layer, self.layer.0.lattice.cell_in(self.grids[grid].sheet.slot_of(cell)), tile);
        let Some(tile) = tile.filter(Tile::has_labelled_shapes) else { return Some(whole) };
        // A hit does not say which shape of a cell it met, so this is the first that the grid holds.
        let verdicts = rules.judge_pieces(&Thing::tile(&self.layer, tile));
        let own = verdicts.iter().find(|verdict| Group::of(tile, **verdict) == self.groups[self.grids[grid].group].0);
        Some(
            own.and_then(|verdict| verdict.shape)
                .map_or(whole, |shape| whole.in_shape(&tile.shapes()[shape.index].label, shape.gives_class)),
        )
    }

    pub fn set_tile(&self, world: &mut World, rules: &Rules, cell: [i32; 2], code: u32) -> Result<()> {
        let slot = self.layer.0.lattice.slot_of(cell);
        let places = self.grids.iter().zip(&self.colliders);
        let places: Vec<_> =
            places.filter_map(|(grid, collider)| Some((grid.group, *collider, grid.sheet.cell_at(slot)?))).collect();
        if places.is_empty() {
            return Err(Error::bad_option(format!("cell {cell:?} is outside its colliders")));
        }
        for (_, collider, at) in &places {
            grid_in(world, *collider)?.get(*at).ok_or_else(replaced)?;
        }
        let code = self.catalog.tidy(code, &self.layer.0.lattice);
        let tile = (code != 0).then(|| self.catalog.tile(code)).transpose()?;
        let mut filled = Vec::new();
        if let Some(tile) = tile {
            if tile.is_uncounted() && !self.palette.iter().any(|known| (known ^ code) & !FLIP_BITS == 0) {
                return Err(Error::bad_file(format!("{} is outside every tileset", tile.describe())));
            }
            let picked = plan::of_tile(tile, &self.layer, rules, &mut Budget::new())
                .map_err(|error| error.within(tile.describe()))?;
            let mut pieces: BTreeMap<ColliderId, Vec<Picked>> = BTreeMap::new();
            for piece in picked {
                let wanted = Group::of(tile, piece.verdict);
                let Some((_, collider, _)) = places.iter().find(|(group, ..)| self.groups[*group].0 == wanted) else {
                    let cause = "it had no tile of that sort when it was loaded";
                    return Err(Error::bad_option(format!("it has no collider for {}: {cause}", tile.describe())));
                };
                pieces.entry(*collider).or_default().push(piece);
            }
            // Every grid is made ready before the first is changed, since a shape may be refused.
            let ready = pieces
                .iter()
                .map(|(collider, pieces)| Ok((*collider, self.with_legend(world, *collider, tile, pieces)?)));
            for (collider, (symbol, taught)) in ready.collect::<Result<Vec<_>>>()? {
                if let Some(grid) = taught {
                    world.set(collider, |collider| collider.shape(Shape::tiles(grid)))?;
                }
                filled.push((collider, symbol));
            }
        }
        for (_, collider, at) in places {
            let symbol =
                filled.iter().find(|(chosen, _)| *chosen == collider).map_or(symbols::EMPTY, |(_, symbol)| *symbol);
            world.set_tile(collider, at, symbol)?;
        }
        Ok(())
    }

    /// The character of a tile, and the grid with the tile added to its legend if it is new there.
    fn with_legend(
        &self,
        world: &World,
        collider: ColliderId,
        tile: Tile,
        pieces: &[Picked],
    ) -> Result<(char, Option<Tiles>)> {
        let symbol = symbols::of_code(tile.code, &self.palette).ok_or_else(|| {
            Error::too_large(format!("{} is not in the layer, and only ids below 61440 can be added", tile.describe()))
        })?;
        let grid = grid_in(world, collider)?;
        if grid.legend_entries().any(|(known, _)| known == symbol) {
            return Ok((symbol, None));
        }
        let (mut grid, budget) = (grid.clone(), &mut Budget::new());
        for piece in pieces {
            let realized = piece.realize(&self.layer, budget).map_err(|error| error.within(tile.describe()))?;
            grid = piece.legend(realized).into_iter().fold(grid, |grid, shape| grid.legend(symbol, shape));
        }
        Ok((symbol, Some(grid)))
    }
}

fn grid_in(world: &World, collider: ColliderId) -> Result<&Tiles> {
    match world.collider(collider)?.shape().view() {
        ShapeView::Tiles(tiles) => Ok(tiles),
        _ => Err(replaced()),
    }
}

fn replaced() -> Error {
    Error::bad_option("one of its grids has been given another shape")
}
