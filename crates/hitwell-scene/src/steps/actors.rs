//! Steps that start a world, and that add, change, read and remove its actors and colliders.

use crate::read::{COLLIDER, Json, Keys, Pass, SHAPE, changed_collider, new_collider};
use crate::refusal::{Refusal, Result, quoted};
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{Actor, ActorKind, Collider, World};
use std::borrow::Cow;
use std::collections::BTreeSet;

const VERSION: u64 = 1;
const KINDS: &[(&str, ActorKind)] =
    &[("mobile", ActorKind::Mobile), ("fixed", ActorKind::Fixed), ("platform", ActorKind::Platform)];

pub(super) fn world(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    keys.get("version", |json| match json.whole(u64::MAX)? {
        VERSION => Ok(()),
        other => {
            Err(Refusal::new(format!("this is a scene of version {other}, and only version {VERSION} can be run")))
        }
    })?;
    let is_y_up = keys.get("y_axis", |json| json.choice("axis", &[("down", false), ("up", true)]))?;
    let mut world = if is_y_up == Some(true) { World::y_up() } else { World::new() };
    if let Some(tolerance) = keys.get("tolerance", Json::number)? {
        world = world.with_tolerance(tolerance)?;
    }
    stage.start(world);
    Ok(Value::NOTHING)
}

pub(super) fn spawn(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let name = keys.need("actor", Json::text)?;
    stage.names().check_new_actor(&name)?;
    let kind = keys.get("kind", kind)?.unwrap_or(ActorKind::Mobile);
    let mut actor = Actor::new(kind, keys.get("at", Json::point)?.unwrap_or_default());
    actor = keys.apply(actor, "angle", Json::angle, Actor::angle)?;
    actor = keys.apply(actor, "tag", Json::tag, Actor::tag)?;
    let mut taken = BTreeSet::new();
    let mut names = Vec::new();
    let colliders = keys.get("colliders", |colliders| {
        colliders.each(|json| named_collider(json, Pass::Check).map(drop))?;
        colliders.list(|json| {
            let (own, collider) = named_collider(json, Pass::Build)?;
            let label = own.clone().unwrap_or_else(|| names.len().to_string().into());
            if let Some(label) = taken.replace(label) {
                return Err(Refusal::new(format!("two colliders are called {}", quoted(&format!("{name}/{label}")))));
            }
            names.push(own);
            Ok(collider)
        })
    })?;

    let actor = stage.world.spawn(colliders.into_iter().flatten().fold(actor, Actor::with))?;
    let colliders: Vec<_> = stage.world.actor(actor)?.colliders().collect();
    stage.names_mut().add_actor(&name, actor);
    for (own, collider) in names.iter().zip(colliders) {
        stage.names_mut().add_collider(actor, own.as_deref(), collider);
    }
    Ok(Value::NOTHING)
}

pub(super) fn set_kind(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    stage.world.set_kind(actor, keys.need("kind", kind)?)?;
    Ok(Value::NOTHING)
}

pub(super) fn set_tag(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    stage.world.set_tag(actor, keys.need("tag", Json::tag)?)?;
    Ok(Value::NOTHING)
}

pub(super) fn despawn(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    stage.despawn(keys.need("actor", |name| stage.actor(name))?)?;
    Ok(Value::NOTHING)
}

pub(super) fn attach(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    let (name, collider) = keys.need("collider", |json| Pass::both(|pass| named_collider(json, pass)))?;
    stage.names().check_new_collider(actor, name.as_deref())?;
    let collider = stage.world.attach(actor, collider)?;
    stage.names_mut().add_collider(actor, name.as_deref(), collider);
    Ok(Value::NOTHING)
}

pub(super) fn detach(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let collider = keys.need("collider", |name| stage.collider(name))?;
    stage.retire(collider)?;
    stage.world.detach(collider)?;
    Ok(Value::NOTHING)
}

pub(super) fn set(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let collider = keys.need("collider", |name| stage.collider(name))?;
    let changed = Pass::both(|pass| changed_collider(keys, stage.world.collider(collider)?.to_collider(), pass))?;
    stage.world.set(collider, |_| changed)?;
    Ok(Value::NOTHING)
}

pub(super) fn set_tile(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let collider = keys.need("collider", |name| stage.collider(name))?;
    let cell = keys.need("cell", |cell| cell.pair("[column, row]", |index| index.whole(u32::MAX.into())))?;
    let to = keys.need("to", |to| to.text()?.parse::<char>().map_err(|_| to.is_not("one character")))?;
    stage.world.set_tile(collider, cell.map(|index| index as u32), to)?;
    Ok(Value::NOTHING)
}

pub(super) fn place(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    let angle = keys.get("angle", Json::angle)?;
    // The world may refuse the position but takes any angle that was read, so the position goes first.
    if let Some(at) = keys.get("at", Json::point)? {
        stage.world.place(actor, at)?;
    }
    if let Some(angle) = angle {
        stage.world.set_angle(actor, angle)?;
    }
    Ok(Value::NOTHING)
}

pub(super) fn get(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = stage.world.actor(keys.need("actor", |name| stage.actor(name))?)?;
    let overlaps: BTreeSet<_> = actor.overlaps().collect();
    Ok(Value::object([
        ("at", actor.at().into()),
        ("angle", actor.angle().to_degrees().into()),
        ("overlaps", Value::sorted(overlaps.into_iter().map(|other| stage.names().of_collider(other)))),
        ("kind", kind_word(actor.kind()).into()),
        ("tag", actor.tag().into()),
    ]))
}

pub(crate) fn kind_word(kind: ActorKind) -> Option<&'static str> {
    KINDS.iter().find(|&&(_, own)| own == kind).map(|&(word, _)| word)
}

fn kind(json: Json) -> Result<ActorKind> {
    json.choice("kind", KINDS)
}

fn named_collider(json: Json<'_>, pass: Pass) -> Result<(Option<Cow<'_, str>>, Collider)> {
    let keys = json.keys()?;
    keys.only(&[SHAPE, &["name"], COLLIDER])?;
    Ok((keys.get("name", Json::text)?, new_collider(&keys, pass)?))
}
