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

/// An object or a tile that gets a collider, with its parts as its actor or its grid's cell sees them.
pub(super) struct Picked {
    pub verdict: Verdict,
    parts: Vec<Part>,
}

/// What becomes of each object of a layer, or of each tile in its palette after the empty one.
pub(super) fn of_layer(
    layer: &Layer,
    content: &Content,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Option<Picked>>> {
    let judge =
        |thing: Thing, budget: &mut Budget| budget.spend_steps(rules.cost(&thing)).map(|()| rules.judge(&thing));
    match content {
        Content::Nothing => Ok(Vec::new()),
        Content::Cells(cells, catalog) => {
            let plan = |&(code, _): &(u32, u64)| {
                let tile = catalog.tile(code)?;
                let verdict = judge(Thing::tile(layer, tile), budget)?;
                let picked = verdict.map(|verdict| Picked::tile(tile, layer, verdict, budget));
                picked.transpose().map_err(|error| error.within(tile.describe()))
            };
            cells.palette[1..].iter().map(plan).collect()
        }
        Content::Objects(objects) => {
            let plan = |object: &DraftObject| {
                let verdict = judge(Thing::object(layer, object), budget)?.filter(|_| object.outline.figure.has_size());
                let picked = verdict.map(|verdict| Picked::object(object, layer, verdict, budget));
                picked.transpose().map_err(|error| error.within(object.describe()))
            };
            objects.iter().map(plan).collect()
        }
    }
}

impl Picked {
    pub fn tile(tile: Tile, layer: &Layer, verdict: Verdict, budget: &mut Budget) -> Result<Picked> {
        budget.spend_points(LEGEND_POINTS)?;
        let into_grid = Affine::turn(-layer.0.lattice.slant());
        let parts = tile.parts_in_cell(&layer.0.lattice).iter().map(|part| part.then(into_grid)).collect();
        Picked { verdict, parts }.paid_for(layer, budget)
    }

    fn object(object: &DraftObject, layer: &Layer, verdict: Verdict, budget: &mut Budget) -> Result<Picked> {
        // The actor stands in the middle of the object and turns with it, so that an upright shape stays a simple one.
        let into_actor = Affine::turn(-object.rotation).shifted_back(object.upright_bounds().0);
        let parts = match &object.shapes {
            Some((shapes, transform)) => shapes.iter().map(|part| part.then(transform.then(into_actor))).collect(),
            None => vec![object.outline.then(into_actor)],
        };
        Picked { verdict, parts }.paid_for(layer, budget)
    }

    fn paid_for(self, layer: &Layer, budget: &mut Budget) -> Result<Picked> {
        self.parts.iter().try_for_each(|part| part.pay(&layer.0.placement, budget))?;
        Ok(self)
    }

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
