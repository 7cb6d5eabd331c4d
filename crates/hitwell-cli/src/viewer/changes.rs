//! Finds what each step changed, by holding the world against what the page has been told so far.
//!
//! Only what a step may have changed is looked at, so the work grows with what happens and not with the world.

use super::data::list;
use super::looks;
use super::sources::Sources;
use crate::describe::events;
use crate::source::Scene;
use hitwell::{ActorId, ActorRef, ColliderId, ColliderRef, Shape, ShapeView, Vec2};
use hitwell_scene::for_cli::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct ShownActor {
    id: Option<ActorId>,
    pose: Option<(Vec2, f32)>,
    looks: Option<Value>,
    colliders: BTreeMap<String, ShownCollider>,
}

impl ShownActor {
    /// The change to its pose, if there has been one.
    fn new_pose(&mut self, scene: &Scene, name: &str) -> Option<Value> {
        let actor = scene.world().actor(self.id?).ok()?;
        let (at, angle) = (actor.at(), actor.angle().to_degrees());
        (self.pose.replace((at, angle)) != Some((at, angle)))
            .then(|| list::<Value>(["pose".into(), name.into(), at.x.into(), at.y.into(), angle.into()]))
    }
}

struct ShownCollider {
    id: ColliderId,
    looks: Value,
    shape: Shape,
}

/// The world as the page knows it, by name.
#[derive(Default)]
pub struct Shown {
    is_y_up: bool,
    /// Whether any actor may ride another by choice. No reply names those that a turn or a push-out takes along.
    has_riders: bool,
    actors: BTreeMap<String, ShownActor>,
    /// Each both ways round.
    pairs: BTreeSet<(String, String)>,
    pub sources: Sources,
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
        self.has_riders |= matches!(op, "ride" | "restore");
        match op {
            "get" | "ray" | "cast" | "point" | "region" | "cells" | "nearest" | "contact" | "draw" | "save"
            | "hash" | "ignore" | "visible" | "free_spot" | "covered" | "ride" => {}
            // An event may be of a collider whose name has since gone to another, so the world has the last word.
            "tick" => events(answer).for_each(|[_, a, b]| self.pair(a, b, overlap(scene, a, b) == Some(true))),
            // Those who stand on a one-way collider are put back on top of it, and no reply names them.
            "set" | "place" if (op == "set" || asked.get("angle").is_some()) && may_be_one_way(scene, subject) => {
                self.actor(scene, subject);
                self.all_poses(scene)
            }
            "move_all" | "place_all" => self.all_poses(scene),
            "turn" | "push_out" if self.has_riders => self.all_poses(scene),
            "place" | "move" | "turn" | "move_platform" | "turn_platform" | "push_out" => {
                let others = ["moved", "crushed"].into_iter().filter_map(|key| answer.get(key)).flat_map(Value::items);
                for name in others.filter_map(Value::as_text).chain([subject]) {
                    self.changes.extend(self.actors.get_mut(name).and_then(|shown| shown.new_pose(scene, name)));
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
            for other in collider.overlaps().filter(|&other| world.collider(other).is_ok()) {
                let [a, b] = [collider.id(), other].map(|id| scene.collider_name(id).unwrap_or_default());
                pairs.insert((a.to_owned(), b.to_owned()));
            }
        }
        for pair in self.pairs.symmetric_difference(&pairs).cloned().collect::<Vec<_>>() {
            self.pair(&pair.0, &pair.1, pairs.contains(&pair));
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
            for collider in colliders(scene, &actor) {
                let (label, looks) =
                    (scene.collider_name(collider.id()).unwrap_or_default(), looks::collider(&collider));
                let before = left.remove(label);
                let (id, shape) = (collider.id(), collider.shape());
                if before.as_ref().is_none_or(|old| old.looks != looks) {
                    self.changes.push(list(["collider".into(), label.into(), looks.clone()]));
                }
                if before.as_ref().is_none_or(|old| old.shape != *shape) {
                    self.changes.push(match before.as_ref().and_then(|old| looks::changed_rows(&old.shape, shape)) {
                        Some([rows, runs]) => list(["rows".into(), label.into(), rows, runs]),
                        None => list(["shape".into(), label.into(), looks::shape(shape)]),
                    });
                }
                if before.is_none_or(|old| old.id != id) {
                    self.changes.extend(self.sources.change(label, id));
                }
                shown.colliders.insert(label.into(), ShownCollider { id, looks, shape: shape.clone() });
            }
            shown.id = Some(actor.id());
            self.changes.extend(shown.new_pose(scene, name));
            self.actors.insert(name.into(), shown);
        }
        for label in left.into_keys() {
            let own = self.pairs.range((label.clone(), String::new())..).take_while(|pair| pair.0 == label);
            for other in own.map(|pair| pair.1.clone()).collect::<Vec<_>>() {
                self.pair(&label, &other, false);
            }
            self.changes.push(list(["collider".into(), label.into(), Value::Null]));
        }
    }

    fn all_poses(&mut self, scene: &Scene) {
        self.changes.extend(self.actors.iter_mut().filter_map(|(name, shown)| shown.new_pose(scene, name)));
    }

    /// Tells of the one cell, where a whole grid would be too much.
    fn tile(&mut self, scene: &Scene, actor: &str, asked: &Value) -> Option<()> {
        let label = asked.get("collider")?.as_text()?;
        let character = asked.get("to")?.as_text()?.chars().next()?;
        let grid = scene.collider(label)?;
        self.actors.get_mut(actor)?.colliders.get_mut(label)?.shape =
            scene.world().collider(grid).ok()?.shape().clone();
        self.changes.push(list(["tile".into(), label.into(), asked.get("cell")?.clone(), u32::from(character).into()]));
        Some(())
    }

    fn pair(&mut self, a: &str, b: &str, overlaps: bool) {
        let is_news = [(a, b), (b, a)]
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .into_iter()
            .all(|pair| if overlaps { self.pairs.insert(pair) } else { self.pairs.remove(&pair) });
        if is_news {
            self.changes.push(list(["pair".into(), a.min(b).into(), a.max(b).into(), Value::Bool(overlaps)]));
        }
    }
}

pub fn find<'a>(scene: &'a Scene, name: &str) -> Option<ActorRef<'a>> {
    scene.world().actor(scene.actor(name)?).ok()
}

pub fn colliders<'a>(scene: &'a Scene, actor: &ActorRef<'a>) -> impl Iterator<Item = ColliderRef<'a>> {
    actor.colliders().filter_map(|collider| scene.world().collider(collider).ok())
}

/// None if either name is free.
fn overlap(scene: &Scene, a: &str, b: &str) -> Option<bool> {
    let [a, b] = [a, b].map(|name| scene.world().collider(scene.collider(name)?).ok());
    let (a, b) = (a?, b?);
    // The shorter list settles it, and a level's may be very long.
    Some(a.overlaps().zip(b.overlaps()).any(|(of_a, of_b)| of_a == b.id() || of_b == a.id()))
}

fn may_be_one_way(scene: &Scene, actor: &str) -> bool {
    let may_be = |own: ColliderRef| own.is_one_way() || matches!(own.shape().view(), ShapeView::Tiles(_));
    find(scene, actor).is_some_and(|actor| colliders(scene, &actor).any(may_be))
}
