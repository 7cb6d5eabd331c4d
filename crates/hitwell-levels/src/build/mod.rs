//! From a [`Draft`] and its rules to actors. They are all made before the first is spawned.

mod grids;
mod sheets;

pub(crate) use grids::GridLayer;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Content, Draft, DraftObject, Layer, describe_object};
use crate::object::Object;
use crate::options::Role;
use crate::pick::{Rules, Thing, Verdict};
use crate::plane::{Affine, Part, Realized};
use hitwell::{Actor, Collider};
use std::collections::BTreeSet;

const MOST_WARNINGS: usize = 1000;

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
    let mut builder = Builder { rules, budget, built: Built::default(), warned: BTreeSet::new() };
    for (layer, content) in draft.layers {
        let added = match content {
            Content::Nothing => Ok(()),
            Content::Cells(cells, catalog) => builder.add_cells(&layer, &cells, catalog),
            Content::Objects(objects) => objects.iter().try_for_each(|object| {
                builder
                    .add_object(&layer, object)
                    .map_err(|error| error.within(describe_object(&object.id, &object.label.name)))
            }),
        };
        added.map_err(|error| layer.blame(error))?;
    }
    Ok(builder.built)
}

impl Builder<'_> {
    fn judge(&mut self, thing: &Thing) -> Result<Option<Verdict>> {
        self.budget.spend_steps(self.rules.cost(thing))?;
        Ok(self.rules.judge(thing))
    }

    fn add_object(&mut self, layer: &Layer, draft: &DraftObject) -> Result<()> {
        // The actor stands in the middle of the object and turns with it, so that an upright shape stays a simple one.
        let (middle, size) = draft.outline.then(Affine::turn(-draft.rotation)).bounds();
        let into_actor = Affine::turn(-draft.rotation).shifted_back(middle);
        let object = Object::new(layer, draft, Affine::turn(draft.rotation).point(middle), size);

        let verdict = self.judge(&Thing::object(layer, draft))?;
        if let Some(verdict) = verdict.filter(|_| draft.outline.figure.has_size()) {
            let parts: Vec<Part> = match &draft.shapes {
                Some((shapes, transform)) => shapes.iter().map(|part| part.then(transform.then(into_actor))).collect(),
                None => vec![draft.outline.then(into_actor)],
            };
            let realized = realize(&parts, layer, self.budget)?;
            self.warn(layer, &describe_object(&draft.id, &draft.label.name), &realized);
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
                ..MOST_WARNINGS => format!("{}: {subject}: {repair}", layer.describe_in_level()),
                _ => "more polygons were repaired than are listed".to_owned(),
            };
            if self.warned.insert(warning.clone()) {
                self.built.warnings.push(warning);
            }
        }
    }
}

fn realize(parts: &[Part], layer: &Layer, budget: &mut Budget) -> Result<Realized> {
    let mut realized = Realized::default();
    parts.iter().try_for_each(|part| part.realize(&layer.0.placement, budget, &mut realized))?;
    Ok(realized)
}

/// Gives a collider what a verdict says of it as a whole.
fn dress(collider: Collider, verdict: Verdict) -> Collider {
    let collider = verdict.layers.into_iter().fold(collider, Collider::layers);
    verdict.mask.into_iter().fold(collider, Collider::mask).sensor(verdict.role == Role::Sensor)
}
