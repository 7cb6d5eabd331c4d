//! A layer of cells as grid colliders: one for its solids, and one for each class or value of sensor.
//!
//! Each different tile has a character of its own in the grid. So the world alone knows what is in a cell, and the
//! answer stays right when tiles are changed or the world is rolled back.

use super::sheets::{self, Sheet};
use super::{Builder, Origin, dress, realize};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Catalog, Cells, FLIP_BITS, Layer, STRIP, Tile, fold};
use crate::options::Role;
use crate::pick::{Rules, Thing, Verdict};
use crate::plane::{Affine, Layout, Part, Realized};
use hitwell::{Actor, Collider, ColliderId, Shape, ShapeView, Tiles, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The character of the palette's entry 0. These are clear of all that a person would type in a grid.
const FIRST_SYMBOL: u32 = 0x1_0000;
/// From here on, a character spells out the id and flips of a tile that the layer did not have when it was loaded.
const FIRST_LATE_SYMBOL: u32 = 0x2_0000;
const FLIPS: u32 = FLIP_BITS.count_ones();
/// What a different tile takes in a grid's legend besides its shapes, in points of shapes.
const LEGEND_POINTS: usize = 16;
/// Where a grid has cells in one strip of so many, going through all its cells is quicker than placing those one by one.
const DENSE: usize = 4;

/// The cells that can share a collider.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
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
struct Grid {
    group: usize,
    sheet: Sheet,
}

/// What is kept of a layer of cells after the load.
#[derive(Clone, Debug)]
pub(crate) struct GridLayer {
    pub layer: Layer,
    /// One for each grid, once they are spawned.
    pub colliders: Vec<ColliderId>,
    catalog: Arc<Catalog>,
    palette: Vec<u32>,
    /// Each with the first of its tiles.
    groups: Vec<(Group, u32)>,
    grids: Vec<Grid>,
}

impl Group {
    fn of(tile: Tile, verdict: Verdict) -> Group {
        let key =
            || if tile.art.is_some() { SensorKey::Class(fold(&tile.label.class)) } else { SensorKey::Value(tile.code) };
        Group { sensor: (verdict.role == Role::Sensor).then(key), layers: verdict.layers, mask: verdict.mask }
    }
}

impl Builder<'_> {
    pub(super) fn add_cells(&mut self, layer: &Layer, cells: &Cells, catalog: Arc<Catalog>) -> Result<()> {
        let (mut groups, mut verdicts, mut numbers) = (Vec::new(), Vec::new(), BTreeMap::new());
        let (mut group_of, mut legends) = (vec![None; cells.palette.len()], vec![Vec::new(); cells.palette.len()]);
        for (entry, &(code, count)) in cells.palette.iter().enumerate().skip(1) {
            let tile = catalog.tile(code)?;
            let Some(verdict) = self.judge(&Thing::tile(layer, tile))? else { continue };
            self.budget.spend_points(LEGEND_POINTS)?;
            self.rules.credit(verdict, count, 0);
            let realized = realize_tile(tile, layer, self.budget)?;
            self.warn(layer, &describe(tile), &realized);
            legends[entry] = legend(realized, verdict);
            group_of[entry] = Some(*numbers.entry(Group::of(tile, verdict)).or_insert_with_key(|group| {
                groups.push((group.clone(), code));
                verdicts.push(verdict);
                groups.len() - 1
            }));
        }
        if groups.is_empty() {
            return Ok(());
        }

        let (lattice, placement) = (layer.0.lattice, layer.0.placement);
        let (mut actor, mut grids) = (Actor::fixed(layer.to_world([0.0; 2])), Vec::new());
        // Without an `Option`, telling a cell's group takes no branch.
        let group_or_none: Vec<usize> = group_of.iter().map(|group| group.unwrap_or(usize::MAX)).collect();
        for ((group, sheet), share) in sheets::share_out(cells, &lattice, &group_of, self.budget)? {
            let mut tiles =
                fill(layer, cells, sheet, &share.strips, |entry| group_or_none[usize::from(entry)] == group);
            for entry in share.entries.into_iter().map(usize::from) {
                self.budget.spend_points(legends[entry].len())?;
                tiles = legends[entry].iter().fold(tiles, |tiles, tile| tiles.legend(symbol_of(entry), tile.clone()));
            }
            let to_corner = Affine::SAME.shifted_back(lattice.step().map(|side| side / 2.0)).turned(lattice.slant());
            let corner = placement.vector(to_corner.shifted(lattice.center(sheet.first)).by);
            actor = actor.with(
                dress(Collider::tiles(tiles), verdicts[group]).offset(corner).angle(placement.angle(lattice.slant())),
            );
            grids.push(Grid { group, sheet });
        }
        let palette = cells.palette.iter().map(|(code, _)| *code).collect();
        self.built.actors.push((actor, Origin::Cells(self.built.grid_layers.len())));
        self.built.grid_layers.push(GridLayer {
            layer: layer.clone(),
            colliders: Vec::new(),
            catalog,
            palette,
            groups,
            grids,
        });
        Ok(())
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
        let collider = world.collider(self.colliders[grid]).ok()?;
        let ShapeView::Tiles(tiles) = collider.shape().view() else { return None };
        let code = match u32::from(tiles.get(cell)?) {
            symbol @ FIRST_LATE_SYMBOL.. => Some((symbol - FIRST_LATE_SYMBOL).rotate_right(FLIPS)),
            symbol @ FIRST_SYMBOL.. => self.palette.get((symbol - FIRST_SYMBOL) as usize).copied(),
            _ => None,
        };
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
        let mut filled = None;
        if let Some((tile, verdict)) = tile.and_then(|tile| Some((tile, rules.judge(&Thing::tile(&self.layer, tile))?)))
        {
            let wanted = Group::of(tile, verdict);
            let (_, collider, _) =
                places.iter().find(|(group, ..)| self.groups[*group].0 == wanted).ok_or_else(|| {
                    Error::bad_option(format!(
                        "it has no collider for {}: it had no tile of that sort when it was loaded",
                        describe(tile)
                    ))
                })?;
            filled = Some((*collider, self.teach(world, *collider, tile, verdict)?));
        }
        for (_, collider, at) in places {
            world.set_tile(
                collider,
                at,
                filled.filter(|(chosen, _)| *chosen == collider).map_or('.', |(_, symbol)| symbol),
            )?;
        }
        Ok(())
    }

    /// The character of a tile, which is added to the grid's legend if it is new there.
    fn teach(&self, world: &mut World, collider: ColliderId, tile: Tile, verdict: Verdict) -> Result<char> {
        let late = || tile.code.rotate_left(FLIPS).checked_add(FIRST_LATE_SYMBOL).and_then(char::from_u32);
        let symbol =
            self.palette.iter().position(|code| *code == tile.code).map(symbol_of).or_else(late).ok_or_else(|| {
                Error::too_large(format!(
                    "{} is not in the layer, and only ids below 61440 can be added",
                    describe(tile)
                ))
            })?;
        let grid = grid_in(world, collider)?;
        if !grid.legend_entries().any(|(known, _)| known == symbol) {
            let shapes = legend(realize_tile(tile, &self.layer, &mut Budget::new())?, verdict);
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

/// The grid on a sheet, without its legend, of the cells in these strips whose palette entries are `wanted`.
fn fill(layer: &Layer, cells: &Cells, sheet: Sheet, strips: &[usize], wanted: impl Fn(u16) -> bool) -> Tiles {
    let lattice = layer.0.lattice;
    let cell_size = layer.0.placement.size(lattice.step());
    let is_plain = lattice.layout == Layout::Orthogonal && cells.patches.len() == 1;
    // The table of symbols must be worth making too.
    let work = sheet.size[0] as usize * sheet.size[1] as usize + cells.palette.len();
    if is_plain && strips.len() * STRIP >= work / DENSE {
        let symbol = |entry: u16| if wanted(entry) { symbol_of(entry.into()) } else { '.' };
        let symbols: Vec<char> = (0..).take(cells.palette.len()).map(symbol).collect();
        let mut entry_at = cells.reader();
        return Tiles::from_fn(cell_size, sheet.size, move |cell| symbols[usize::from(entry_at(cell))]);
    }
    let filled = (strips.iter().flat_map(|strip| cells.wanted_in(&cells.strips[*strip], &wanted)))
        .filter_map(|(cell, entry)| Some((sheet.cell_at(lattice.slot_of(cell))?, symbol_of(entry.into()))));
    Tiles::from_cells(cell_size, sheet.size, filled)
}

#[inline]
fn symbol_of(entry: usize) -> char {
    char::from_u32(FIRST_SYMBOL + entry as u32).unwrap_or('#')
}

fn realize_tile(tile: Tile, layer: &Layer, budget: &mut Budget) -> Result<Realized> {
    let into_grid = Affine::turn(-layer.0.lattice.slant());
    let parts: Vec<Part> = tile.parts_in_cell(&layer.0.lattice).iter().map(|part| part.then(into_grid)).collect();
    realize(&parts, layer, budget).map_err(|error| error.within(describe(tile)))
}

fn legend(realized: Realized, verdict: Verdict) -> Vec<hitwell::Tile> {
    let tile = |(shape, offset): (Shape, [f32; 2])| {
        hitwell::Tile::new(shape).offset(offset).one_way(verdict.role == Role::OneWay)
    };
    realized.shapes.into_iter().map(tile).collect()
}

fn describe(tile: Tile) -> String {
    match tile.art {
        Some((tileset, _)) => {
            format!("tile id {} (tileset {})", tile.code & !FLIP_BITS, crate::error::quoted(&tileset.name))
        }
        None => format!("value {}", tile.code),
    }
}
