//! A layer of cells as grid colliders: one for its solids, and one for each class or value of sensor.

use super::grid_layer::{Grid, GridLayer, Group};
use super::plan::Picked;
use super::sheets::{self, Sheet};
use super::{Builder, Origin, dress, symbols};
use crate::error::Result;
use crate::model::{Catalog, Cells, Layer, STRIP};
use crate::plane::{Affine, Layout};
use hitwell::{Actor, Collider, Tiles};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Where a grid has cells in one strip of so many, going through all its cells is quicker than placing those one by one.
const DENSE: usize = 4;

impl Builder<'_> {
    pub(super) fn add_cells(
        &mut self,
        layer: &Layer,
        cells: &Cells,
        catalog: Arc<Catalog>,
        picked: Vec<Vec<Picked>>,
    ) -> Result<()> {
        let (mut groups, mut verdicts, mut numbers) = (Vec::new(), Vec::new(), BTreeMap::new());
        let mut groups_of = vec![Vec::new(); cells.palette.len()];
        let mut legends: BTreeMap<(usize, usize), Vec<hitwell::Tile>> = BTreeMap::new();
        for ((entry, &(code, count)), picked) in cells.palette.iter().enumerate().skip(1).zip(picked) {
            let tile = catalog.tile(code)?;
            self.rules.credit(picked.iter().map(|piece| piece.verdict), count, 0);
            for piece in picked {
                let realized = piece.realize(layer, self.budget).map_err(|error| error.within(tile.describe()))?;
                self.warn(layer, &tile.describe(), &realized);
                let group = *numbers.entry(Group::of(tile, piece.verdict)).or_insert_with_key(|group| {
                    let class = piece.verdict.class_of(tile);
                    groups.push((group.clone(), if group.is_sensor() { class.clone() } else { Arc::default() }));
                    verdicts.push(piece.verdict);
                    groups.len() - 1
                });
                let legend = legends.entry((group, entry)).or_insert_with(|| {
                    groups_of[entry].push(group);
                    Vec::new()
                });
                legend.extend(piece.legend(realized));
            }
        }
        if groups.is_empty() {
            return Ok(());
        }

        let (lattice, placement) = (layer.0.lattice, layer.0.placement);
        let (mut actor, mut grids) = (Actor::fixed(layer.to_world([0.0; 2])), Vec::new());
        let mut is_wanted = vec![false; cells.palette.len()];
        for ((group, sheet), share) in sheets::share_out(cells, &lattice, &groups_of, self.budget)? {
            share.entries.iter().for_each(|entry| is_wanted[usize::from(*entry)] = true);
            let mut tiles = fill(layer, cells, sheet, &share.strips, |entry| is_wanted[usize::from(entry)]);
            for entry in share.entries.into_iter().map(usize::from) {
                is_wanted[entry] = false;
                let legend = &legends[&(group, entry)];
                self.budget.spend_points(legend.len())?;
                tiles = legend.iter().fold(tiles, |tiles, tile| tiles.legend(symbols::of_entry(entry), tile.clone()));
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

/// The grid on a sheet, without its legend, of the cells in these strips whose palette entries are `wanted`.
fn fill(layer: &Layer, cells: &Cells, sheet: Sheet, strips: &[usize], wanted: impl Fn(u16) -> bool) -> Tiles {
    let lattice = layer.0.lattice;
    let cell_size = layer.0.placement.size(lattice.step());
    let is_plain = lattice.layout == Layout::Orthogonal && cells.patches.len() == 1;
    // The table of symbols must be worth making too.
    let work = sheet.size[0] as usize * sheet.size[1] as usize + cells.palette.len();
    if is_plain && strips.len() * STRIP >= work / DENSE {
        let symbol = |entry: u16| if wanted(entry) { symbols::of_entry(entry.into()) } else { symbols::EMPTY };
        let table: Vec<char> = (0..).take(cells.palette.len()).map(symbol).collect();
        let mut entry_at = cells.reader();
        return Tiles::from_fn(cell_size, sheet.size, move |cell| table[usize::from(entry_at(cell))]);
    }
    let filled = (strips.iter().flat_map(|strip| cells.wanted_in(&cells.strips[*strip], &wanted)))
        .filter_map(|(cell, entry)| Some((sheet.cell_at(lattice.slot_of(cell))?, symbols::of_entry(entry.into()))));
    Tiles::from_cells(cell_size, sheet.size, filled)
}
