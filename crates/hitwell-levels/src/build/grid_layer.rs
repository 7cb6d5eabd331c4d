//! A layer of cells in play: what is in a cell now, and changing it.

use super::plan::Picked;
use super::sheets::Sheet;
use super::symbols;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Catalog, Layer, Tile, fold};
use crate::options::Role;
use crate::pick::{Rules, Thing, Verdict};
use hitwell::{ColliderId, Shape, ShapeView, Tiles, World};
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
    /// Each with the first of its tiles.
    pub(super) groups: Vec<(Group, u32)>,
    pub(super) grids: Vec<Grid>,
}

impl Group {
    pub fn of(tile: Tile, verdict: Verdict) -> Group {
        let key =
            || if tile.art.is_some() { SensorKey::Class(fold(&tile.label.class)) } else { SensorKey::Value(tile.code) };
        Group { sensor: (verdict.role == Role::Sensor).then(key), layers: verdict.layers, mask: verdict.mask }
    }
}

impl GridLayer {
    /// The class or identifier that all the cells of a grid of sensors share.
    pub fn class_of(&self, grid: usize) -> &str {
        let (group, code) = &self.groups[self.grids[grid].group];
        self.catalog.tile(*code).ok().filter(|_| group.sensor.is_some()).map_or("", |tile| &tile.label.class)
    }

    /// The editor's cell at a cell of a grid, and the tile that the world has there now.
    pub fn look(&self, world: &World, grid: usize, cell: [u32; 2]) -> Option<([i32; 2], Option<Tile<'_>>)> {
        let code = symbols::to_code(grid_in(world, self.colliders[grid]).ok()?.get(cell)?, &self.palette);
        let cell = self.layer.0.lattice.cell_in(self.grids[grid].sheet.slot_of(cell));
        Some((cell, code.and_then(|code| self.catalog.tile(code).ok())))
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
        let verdict = tile.and_then(|tile| rules.judge(&Thing::tile(&self.layer, tile)));
        let mut filled = None;
        if let Some((tile, verdict)) = tile.zip(verdict) {
            let wanted = Group::of(tile, verdict);
            let Some(&(_, collider, _)) = places.iter().find(|(group, ..)| self.groups[*group].0 == wanted) else {
                let cause = "it had no tile of that sort when it was loaded";
                return Err(Error::bad_option(format!("it has no collider for {}: {cause}", tile.describe())));
            };
            filled = Some((collider, self.teach(world, collider, tile, verdict)?));
        }
        for (_, collider, at) in places {
            let symbol = filled.filter(|(chosen, _)| *chosen == collider).map_or(symbols::EMPTY, |(_, symbol)| symbol);
            world.set_tile(collider, at, symbol)?;
        }
        Ok(())
    }

    /// The character of a tile, which is added to the grid's legend if it is new there.
    fn teach(&self, world: &mut World, collider: ColliderId, tile: Tile, verdict: Verdict) -> Result<char> {
        let symbol = symbols::of_code(tile.code, &self.palette).ok_or_else(|| {
            Error::too_large(format!("{} is not in the layer, and only ids below 61440 can be added", tile.describe()))
        })?;
        let grid = grid_in(world, collider)?;
        if !grid.legend_entries().any(|(known, _)| known == symbol) {
            let budget = &mut Budget::new();
            let shapes = Picked::tile(tile, &self.layer, verdict, budget)
                .and_then(|picked| Ok(picked.legend(picked.realize(&self.layer, budget)?)))
                .map_err(|error| error.within(tile.describe()))?;
            let grid = shapes.into_iter().fold(grid.clone(), |grid, shape| grid.legend(symbol, shape));
            world.set(collider, |collider| collider.shape(Shape::tiles(grid)))?;
        }
        Ok(symbol)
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
