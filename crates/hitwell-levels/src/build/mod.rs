//! From a [`Draft`] and its rules to actors. They are all made before the first is spawned.

mod grid_layer;
mod grids;
mod plan;
mod sheets;
mod symbols;

pub(crate) use grid_layer::GridLayer;

use crate::budget::Budget;
use crate::error::{Result, quoted};
use crate::model::{Content, Draft, DraftObject, Label, Layer, Warnings};
use crate::object::Object;
use crate::options::Role;
use crate::pick::{Rules, Verdict};
use crate::plane::Realized;
use hitwell::{Actor, Collider};
use plan::Picked;
use std::collections::BTreeMap;

/// What an actor was made from, as a place in [`Built::objects`] or [`Built::grid_layers`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Object(usize),
    Cells(usize),
}

#[derive(Default)]
pub(crate) struct Built {
    pub actors: Vec<(Actor, Origin)>,
    pub objects: Vec<Object>,
    pub grid_layers: Vec<GridLayer>,
    /// For each object with colliders that are labelled shapes of its tile, their labels in the order of the colliders,
    /// and whether each gives its class.
    pub shapes: BTreeMap<usize, Vec<(Label, bool)>>,
    pub warnings: Warnings,
}

struct Builder<'a> {
    rules: &'a mut Rules,
    budget: &'a mut Budget,
    built: Built,
}

pub(crate) fn build(draft: Draft, rules: &mut Rules, budget: &mut Budget) -> Result<Built> {
    let plan = |(layer, content): &(Layer, Content)| {
        plan::of_layer(layer, content, rules, budget).map_err(|error| layer.blame(error))
    };
    let plans: Vec<_> = draft.layers.iter().map(plan).collect::<Result<_>>()?;

    let mut builder = Builder { rules, budget, built: Built { warnings: draft.warnings, ..Built::default() } };
    for ((layer, content), picked) in draft.layers.into_iter().zip(plans) {
        let added = match content {
            Content::Nothing => Ok(()),
            Content::Cells(cells, catalog) => builder.add_cells(&layer, &cells, catalog, picked),
            Content::Objects(objects) => objects.iter().zip(picked).try_for_each(|(object, picked)| {
                builder.add_object(&layer, object, picked).map_err(|error| error.within(object.describe()))
            }),
        };
        added.map_err(|error| layer.blame(error))?;
    }
    builder.warn_of_idle_selectors();
    Ok(builder.built)
}

impl Builder<'_> {
    fn add_object(&mut self, layer: &Layer, draft: &DraftObject, picked: Vec<Picked>) -> Result<()> {
        let (object, index) = (Object::new(layer, draft), self.built.objects.len());
        let mut actor = Actor::fixed(object.at()).angle(object.angle());
        for piece in &picked {
            let (realized, verdict) = (piece.realize(layer, self.budget)?, piece.verdict);
            self.warn(layer, &draft.describe(), &realized);
            if let Some((tile, shape)) = draft.tile().zip(verdict.shape) {
                let label = (tile.shapes()[shape.index].label.clone(), shape.gives_class);
                self.built.shapes.entry(index).or_default().extend(vec![label; realized.shapes.len()]);
            }
            let colliders = realized.shapes.into_iter().map(|(shape, offset)| {
                dress(Collider::new(shape).offset(offset), verdict).one_way(verdict.role == Role::OneWay)
            });
            actor = colliders.fold(actor, Actor::with);
        }
        if !picked.is_empty() {
            self.built.actors.push((actor, Origin::Object(index)));
            self.rules.credit(picked.iter().map(|piece| piece.verdict), 0, 1);
        }
        self.built.objects.push(object);
        Ok(())
    }

    fn warn(&mut self, layer: &Layer, subject: &str, realized: &Realized) {
        for repair in &realized.repairs {
            self.built.warnings.add(format!("{}: {subject}: {repair}", layer.describe_in_level()));
        }
    }

    fn warn_of_idle_selectors(&mut self) {
        let given = self.rules.picks().iter().filter(|pick| pick.reason().is_none());
        for pick in given.filter(|pick| pick.cells() + pick.objects() == 0) {
            let cause = "it picks only markers, or what others decide";
            self.built.warnings.add(format!("the selector {} made no collider: {cause}", quoted(pick.selector())));
        }
    }
}

/// Gives a collider what a verdict says of it as a whole.
fn dress(collider: Collider, verdict: Verdict) -> Collider {
    let collider = verdict.layers.into_iter().fold(collider, Collider::layers);
    verdict.mask.into_iter().fold(collider, Collider::mask).sensor(verdict.role == Role::Sensor)
}
