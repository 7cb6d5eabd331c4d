//! Decides what becomes a collider, and pays for all the shapes before the first is made.
//!
//! Making shapes is the slow part, so a map that asks for too many is refused without that wait.

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Content, DraftObject, Layer, Tile};
use crate::options::Role;
use crate::pick::{Rules, Thing, Verdict};
use crate::plane::{Affine, Part, Realized};
use hitwell::Shape;

/// What a different tile takes in a grid's legend besides its shapes, in points of shapes.
const LEGEND_POINTS: usize = 16;

/// An object, a tile or one shape of a tile that gets a collider, with its parts as its actor or its grid's cell sees them.
pub(super) struct Picked {
    pub verdict: Verdict,
    parts: Vec<Part>,
}

/// What is picked of each object of a layer, or of each tile in its palette after the empty one.
pub(super) fn of_layer(
    layer: &Layer,
    content: &Content,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Vec<Picked>>> {
    match content {
        Content::Nothing => Ok(Vec::new()),
        Content::Cells(cells, catalog) => {
            let plan = |&(code, _): &(u32, u64)| {
                let tile = catalog.tile(code)?;
                of_tile(tile, layer, rules, budget).map_err(|error| error.within(tile.describe()))
            };
            cells.palette[1..].iter().map(plan).collect()
        }
        Content::Objects(objects) => {
            let plan =
                |object| of_object(object, layer, rules, budget).map_err(|error| error.within(object.describe()));
            objects.iter().map(plan).collect()
        }
    }
}

pub(super) fn of_tile(tile: Tile, layer: &Layer, rules: &Rules, budget: &mut Budget) -> Result<Vec<Picked>> {
    let into_grid = Affine::turn(-layer.0.lattice.slant());
    let parts = || tile.parts_in_cell(&layer.0.lattice).iter().map(|part| part.then(into_grid)).collect();
    let picked = pick(Thing::tile(layer, tile), layer, parts, rules, budget)?;
    budget.spend_points(LEGEND_POINTS * picked.len())?;
    Ok(picked)
}

fn of_object(object: &DraftObject, layer: &Layer, rules: &Rules, budget: &mut Budget) -> Result<Vec<Picked>> {
    if !object.outline.figure.has_size() {
        return Ok(Vec::new());
    }
    let parts = || {
        // The actor stands in the middle of the object and turns with it, so that an upright shape stays a simple one.
        let into_actor = Affine::turn(-object.rotation).shifted_back(object.upright_bounds().0);
        match object.tile().map_or(&[][..], |tile| tile.shapes()) {
            [] => vec![object.outline.then(into_actor)],
            shapes => shapes.iter().map(|shape| shape.part.then(object.outline.transform.then(into_actor))).collect(),
        }
    };
    pick(Thing::object(layer, object), layer, parts, rules, budget)
}

/// `parts` gives one part for each shape of the thing's tile, or else its one outline.
fn pick(
    whole: Thing,
    layer: &Layer,
    parts: impl FnOnce() -> Vec<Part>,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Picked>> {
    whole.pieces().try_for_each(|piece| budget.spend_steps(rules.cost(&piece)))?;
    let verdicts = rules.judge_pieces(&whole);
    let parts = if verdicts.is_empty() { Vec::new() } else { parts() };
    let pay = |verdict: Verdict| {
        let parts = verdict.shape.map_or(&parts[..], |shape| &parts[shape.index..=shape.index]).to_vec();
        parts.iter().try_for_each(|part| part.pay(&layer.0.placement, budget))?;
        Ok(Picked { verdict, parts })
    };
    verdicts.into_iter().map(pay).collect()
}

impl Picked {
    pub fn realize(&self, layer: &Layer, budget: &mut Budget) -> Result<Realized> {
        let mut realized = Realized::default();
        self.parts.iter().try_for_each(|part| part.realize(&layer.0.placement, budget, &mut realized))?;
        Ok(realized)
    }

    /// Its shapes, as a grid's legend takes them.
    pub fn legend(&self, realized: Realized) -> Vec<hitwell::Tile> {
        let tile = |(shape, offset): (Shape, [f32; 2])| {
            hitwell::Tile::new(shape).offset(offset).one_way(self.verdict.role == Role::OneWay)
        };
        realized.shapes.into_iter().map(tile).collect()
    }
}
