//! Finds what each step changed, by holding the world against what the page has been told so far.
//!
//! Only the actors that a step names are looked at, so the page grows with what happens and not with the world.

use super::data::list;
use super::looks;
use crate::describe::events;
use crate::source::Scene;
use hitwell::{ActorRef, Shape, Vec2};
use hitwell_scene::for_cli::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct ShownActor {
    pose: Option<(Vec2, f32)>,
    looks: Option<Value>,
    colliders: BTreeMap<String, (Value, Shape)>,
}

/// The world as the page knows it, by name.
#[derive(Default)]
pub struct Shown {
    is_y_up: bool,
    actors: BTreeMap<String, ShownActor>,
    pairs: BTreeSet<(String, String)>,
    changes: Vec<Value>,
}

impl Shown {
    pub fn position(&self, actor: &str) -> Option<Vec2> {
        Some(self.actors.get(actor)?.pose?.0)
    }

    /// What the step that has just run changed.
    pub fn follow(&mut self, scene: &Scene, op: &str, asked: &Value, answer: &Value) -> Vec<Value> {
        let text = |key| asked.get(key).and_then(Value::as_text);
        let subject = text("actor").or_else(|| text("collider")?.split('/').next()).unwrap_or_default();
        match op {
            "get" | "ray" | "cast" | "point" | "region" | "cells" | "nearest" | "contact" | "draw" | "save"
            | "hash" | "ignore" | "visible" | "free_spot" | "covered" => {}
            "tick" => events(answer).for_each(|[kind, a, b]| self.pair((a.into(), b.into()), kind == "begin")),
            "place" | "move" | "move_platform" | "turn_platform" | "push_out" => {
                let others = ["moved", "crushed"].into_iter().filter_map(|key| answer.get(key)).flat_map(Value::items);
                for name in others.filter_map(Value::as_text).chain([subject]) {
                    find(scene, name).into_iter().for_each(|actor| self.pose(name, &actor));
                }
            }
            "spawn" | "despawn" | "set_kind" | "set_tag" | "attach" | "detach" | "set" | "resize" | "fill" => {
                self.actor(scene, subject)
            }
            "set_tile" => self.tile(scene, subject, asked).unwrap_or_else(|| self.actor(scene, subject)),
            _ => self.everything(scene),
        }
        std::mem::take(&mut self.changes)
    }

    fn everything(&mut self, scene: &Scene) {
        let world = scene.world();
        if std::mem::replace(&mut self.is_y_up, world.is_y_up()) != self.is_y_up {
            self.changes.push(list(["y_up".into(), Value::Bool(self.is_y_up)]));
        }
        let present = world.actors().filter_map(|actor| scene.actor_name(actor.id()).map(String::from));
        for name in self.actors.keys().cloned().chain(present).collect::<BTreeSet<_>>() {
            self.actor(scene, &name);
        }
        let mut pairs = BTreeSet::new();
        for collider in world.colliders() {
            for other in collider.overlaps() {
                let [a, b] = [collider.id(), other].map(|id| scene.collider_name(id).unwrap_or_default());
                pairs.insert((a.min(b).to_owned(), a.max(b).to_owned()));
            }
        }
        for pair in self.pairs.symmetric_difference(&pairs).cloned().collect::<Vec<_>>() {
            let overlaps = pairs.contains(&pair);
            self.pair(pair, overlaps);
        }
    }

    fn actor(&mut self, scene: &Scene, name: &str) {
        let mut shown = self.actors.remove(name).unwrap_or_default();
        let mut left = std::mem::take(&mut shown.colliders);
        if let Some(actor) = find(scene, name) {
            let looks = looks::actor(&actor);
            if shown.looks.replace(looks.clone()).as_ref() != Some(&looks) {
                self.changes.push(list(["actor".into(), name.into(), looks]));
            }
            for collider in actor.colliders().filter_map(|collider| scene.world().collider(collider).ok()) {
                let (label, looks) =
                    (scene.collider_name(collider.id()).unwrap_or_default(), looks::collider(&collider));
                let before = left.remove(label);
                if before.as_ref().is_none_or(|(old, _)| *old != looks) {
                    self.changes.push(list(["collider".into(), label.into(), looks.clone()]));
                }
                if before.is_none_or(|(_, old)| old != *collider.shape()) {
                    self.changes.push(list(["shape".into(), label.into(), looks::shape(collider.shape())]));
                }
                shown.colliders.insert(label.into(), (looks, collider.shape().clone()));
            }
            self.actors.insert(name.into(), shown);
            self.pose(name, &actor);
        }
        self.changes.extend(left.into_keys().map(|label| list(["collider".into(), label.into(), Value::Null])));
    }

    fn pose(&mut self, name: &str, actor: &ActorRef) {
        let (at, angle) = (actor.at(), actor.angle().to_degrees());
        if self.actors.get_mut(name).is_some_and(|shown| shown.pose.replace((at, angle)) != Some((at, angle))) {
            self.changes.push(list::<Value>(["pose".into(), name.into(), at.x.into(), at.y.into(), angle.into()]));
        }
    }

    /// Tells of the one cell, where a whole grid would be too much.
    fn tile(&mut self, scene: &Scene, actor: &str, asked: &Value) -> Option<()> {
        let label = asked.get("collider")?.as_text()?;
        let character = asked.get("to")?.as_text()?.chars().next()?;
        let grid = scene.collider(label)?;
        self.actors.get_mut(actor)?.colliders.get_mut(label)?.1 = scene.world().collider(grid).ok()?.shape().clone();
        self.changes.push(list(["tile".into(), label.into(), asked.get("cell")?.clone(), u32::from(character).into()]));
        Some(())
    }

    fn pair(&mut self, pair: (String, String), overlaps: bool) {
        self.changes.push(list(["pair".into(), pair.0.as_str().into(), pair.1.as_str().into(), Value::Bool(overlaps)]));
        if overlaps {
            self.pairs.insert(pair);
        } else {
            self.pairs.remove(&pair);
        }
    }
}

fn find<'a>(scene: &'a Scene, name: &str) -> Option<ActorRef<'a>> {
    scene.world().actor(scene.actor(name)?).ok()
}
