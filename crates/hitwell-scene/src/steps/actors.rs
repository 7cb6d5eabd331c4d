//! Steps that start a world, and that add, change, read and remove its actors and colliders.

use crate::read::{ActorName, Builder, ColliderKeys, ColliderName, Degrees, List, NamedCollider};
use crate::read::{Point, ShapeKeys, Tag, values};
use crate::refusal::{Refusal, Result, Under, choose, quoted};
use crate::state::State;
use crate::value::Value;
use hitwell::{Actor, ActorKind, Collider, Shape, World};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeSet;

const VERSION: u64 = 1;
const KINDS: [(&str, ActorKind); 3] =
    [("mobile", ActorKind::Mobile), ("fixed", ActorKind::Fixed), ("platform", ActorKind::Platform)];

values! {
    #[schemars(with = "String", extend("enum" = KINDS.map(|(word, _)| word)))]
    Kind(ActorKind) = |json| KINDS[choose("kind", &json.text()?, KINDS.map(|(word, _)| word))?].1;
}

pub(crate) fn kind_word(kind: ActorKind) -> Option<&'static str> {
    KINDS.into_iter().find(|&(_, own)| own == kind).map(|(word, _)| word)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewWorld {
    #[schemars(range(min = 1, max = VERSION))]
    version: Option<u64>,
    y_axis: Option<Axis>,
    /// The length that absorbs rounding. The default is 1/512.
    #[schemars(range(min = 1e-9, max = 1e3))]
    tolerance: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Axis {
    Down,
    Up,
}

pub(super) fn world(state: &mut State, step: NewWorld) -> Result<()> {
    if let Some(other) = step.version.filter(|version| !(1..=VERSION).contains(version)) {
        let cause = format!("this is a scene of version {other}, and only version {VERSION} can be run");
        return Err(Refusal::new(cause).under("version"));
    }
    let mut world = if matches!(step.y_axis, Some(Axis::Up)) { World::y_up() } else { World::new() };
    if let Some(tolerance) = step.tolerance {
        world = world.with_tolerance(tolerance)?;
    }
    state.world = world;
    state.names = Default::default();
    state.has_moved = false;
    Ok(())
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Spawn {
    actor: ActorName,
    at: Option<Point>,
    angle: Option<Degrees>,
    kind: Option<Kind>,
    tag: Option<Tag>,
    colliders: Option<List<NamedCollider>>,
}

pub(super) fn spawn(state: &mut State, step: Spawn) -> Result<()> {
    let name = step.actor.0;
    state.names.check_new_actor(&name)?;
    let mut actor = Actor::new(step.kind.map_or(ActorKind::Mobile, Into::into), step.at.map_or([0.0; 2], Into::into));
    let (mut taken, mut names) = (BTreeSet::new(), Vec::new());
    for (nth, collider) in step.colliders.iter().flat_map(List::iter).enumerate() {
        let path = || format!("colliders[{nth}]");
        let (own, collider) = collider.build().map_err(|why| why.under(&path()))?;
        if let Some(label) = taken.replace(own.clone().unwrap_or_else(|| nth.to_string())) {
            let label = quoted(&format!("{name}/{label}"));
            return Err(Refusal::new(format!("two colliders are called {label}")).under(&path()));
        }
        names.push(own);
        actor = actor.with(collider);
    }

    let actor = state.world.spawn(actor.given(step.angle, Actor::angle).given(step.tag, Actor::tag))?;
    let colliders: Vec<_> = state.world.actor(actor)?.colliders().collect();
    state.names_mut().add_actor(&name, actor);
    for (own, collider) in names.iter().zip(colliders) {
        state.names_mut().add_collider(actor, own.as_deref(), collider);
    }
    Ok(())
}

pub(super) fn attach(state: &mut State, actor: ActorName, collider: NamedCollider) -> Result<()> {
    let actor = state.actor("actor", &actor)?;
    let (name, collider) = collider.build().under("collider")?;
    state.names.check_new_collider(actor, name.as_deref())?;
    let collider = state.world.attach(actor, collider)?;
    state.names_mut().add_collider(actor, name.as_deref(), collider);
    Ok(())
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Set {
    collider: ColliderName,
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    #[schemars(flatten)]
    collider_keys: ColliderKeys,
}

pub(super) fn set(state: &mut State, step: Set) -> Result<()> {
    let (collider, shape) = (state.collider("collider", &step.collider)?, step.shape_keys.build_if_given()?);
    Ok(state.world.set(collider, |old| step.collider_keys.apply(old.given::<Shape>(shape, Collider::shape)))?)
}

pub(super) fn ignore(state: &mut State, actor: ActorName, other: ActorName, undo: bool) -> Result<()> {
    let (actor, other) = (state.actor("actor", &actor)?, state.actor("other", &other)?);
    Ok(if undo { state.world.unignore(actor, other).map(drop) } else { state.world.ignore(actor, other) }?)
}

pub(super) fn place(state: &mut State, actor: ActorName, at: Option<Point>, angle: Option<Degrees>) -> Result<()> {
    let actor = state.actor("actor", &actor)?;
    // The world may refuse the position but takes any angle that was read, so the position goes first.
    if let Some(at) = at {
        state.world.place(actor, at)?;
    }
    if let Some(angle) = angle {
        state.world.set_angle(actor, angle.into())?;
    }
    Ok(())
}

pub(super) fn get(state: &mut State, actor: ActorName) -> Result<Value> {
    let actor = state.world.actor(state.actor("actor", &actor)?)?;
    Ok(Value::object([
        ("at", actor.at().into()),
        ("angle", actor.angle().to_degrees().into()),
        ("overlaps", state.names.of_colliders(actor.overlaps().collect::<BTreeSet<_>>())),
        ("kind", kind_word(actor.kind()).into()),
        ("tag", actor.tag().into()),
    ]))
}
