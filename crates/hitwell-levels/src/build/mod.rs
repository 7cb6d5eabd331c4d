//! From a [`Draft`] and its rules to actors. They are all made before the first is spawned.

mod grid_layer;
mod grids;
mod plan;
mod sheets;
mod symbols;

pub(crate) use grid_layer::GridLayer;

use crate::budget::Budget;
use crate::error::{Result, quoted};
use crate::model::{Content, Draft, DraftObject, Layer};
use crate::object::Object;
use crate::options::Role;
use crate::pick::{Rules, Verdict};
use crate::plane::Realized;
use hitwell::{Actor, Collider};
use plan::Picked;
use std::collections::BTreeSet;

const MAX_WARNINGS: usize = 1000;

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
    pub warnings: Vec<String>,
}

struct Builder<'a> {
    rules: &'a mut Rules,
    budget: &'a mut Budget,
    built: Built,
    warned: BTreeSet<String>,
}

pub(crate) fn build(draft: Draft, rules: &mut Rules, budget: &mut Budget) -> Result<Built> {
    let plan = |(layer, content): &(Layer, Content)| {
        plan::of_layer(layer, content, rules, budget).map_err(|error| layer.blame(error))
    };
    let plans: Vec<_> = draft.layers.iter().map(plan).collect::<Result<_>>()?;

    let mut builder = Builder { rules, budget, built: Built::default(), warned: BTreeSet::new() };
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
    fn add_object(&mut self, layer: &Layer, draft: &DraftObject, picked: Option<Picked>) -> Result<()> {
        let object = Object::new(layer, draft);
        if let Some(picked) = picked {
            let (realized, verdict) = (picked.realize(layer, self.budget)?, picked.verdict);
            self.warn(layer, &draft.describe(), &realized);
            let colliders = realized.shapes.into_iter().map(|(shape, offset)| {
                dress(Collider::new(shape).offset(offset), verdict).one_way(verdict.role == Role::OneWay)
            });
            let actor = colliders.fold(Actor::fixed(object.at()).angle(object.angle()), Actor::with);
            self.built.actors.push((actor, Origin::Object(self.built.objects.len())));
            self.rules.credit(verdict, 0, 1);
        }
        self.built.objects.push(object);
        Ok(())
    }

    fn warn(&mut self, layer: &Layer, subject: &str, realized: &Realized) {
        for repair in &realized.repairs {
            let warning = match self.warned.len() {
                ..MAX_WARNINGS => format!("{}: {subject}: {repair}", layer.describe_in_level()),
                _ => "more polygons were repaired than are listed".to_owned(),
            };
            if self.warned.insert(warning.clone()) {
                self.built.warnings.push(warning);
            }
        }
    }

    fn warn_of_idle_selectors(&mut self) {
        let given = self.rules.picks().iter().filter(|pick| pick.reason().is_none());
        for pick in given.filter(|pick| pick.cells() + pick.objects() == 0) {
            let cause = "it picks only markers, or what others decide";
            self.built.warnings.push(format!("the selector {} made no collider: {cause}", quoted(pick.selector())));
        }
    }
}

/// Gives a collider what a verdict says of it as a whole.
fn dress(collider: Collider, verdict: Verdict) -> Collider {
    let collider = verdict.layers.into_iter().fold(collider, Collider::layers);
    verdict.mask.into_iter().fold(collider, Collider::mask).sensor(verdict.role == Role::Sensor)
}
