//! Steps that ask the world something, and change nothing.

use crate::names::Names;
use crate::read::{Json, Keys, Pass, need_shape};
use crate::refusal::Result;
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{ColliderId, Filter, Hit, Pose, Shape};

pub(super) fn ray(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let (from, to, filter) = (keys.need("from", Json::point)?, keys.need("to", Json::point)?, filter(stage, keys)?);
    if keys.get("all", Json::flag)? == Some(true) {
        let hits = stage.world.ray_all(from, to, filter)?;
        let hits = hits.iter().map(|hit| hit_answer(stage.names(), hit, Some(hit.distance())));
        return Ok(Value::object([("hits", Value::list(hits))]));
    }
    Ok(first_hit(stage.names(), stage.world.ray(from, to, filter)?))
}

pub(super) fn cast(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let to = keys.need("to", Json::point)?;
    let (from, filter, shape) = probe(stage, keys, "from")?;
    Ok(first_hit(stage.names(), stage.world.cast(&shape, from, to, filter)?))
}

pub(super) fn point(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    Ok(colliders(stage.names(), stage.world.point(keys.need("at", Json::point)?, filter(stage, keys)?)?))
}

pub(super) fn region(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let (at, filter, shape) = probe(stage, keys, "at")?;
    Ok(colliders(stage.names(), stage.world.region(&shape, at, filter)?))
}

pub(super) fn cells(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let grid = keys.need("collider", |name| stage.collider(name))?;
    let (at, filter, shape) = probe(stage, keys, "at")?;
    let cells = stage.world.cells(grid, &shape, at, filter)?;
    Ok(Value::object([("cells", Value::list(cells.into_iter().map(Value::list)))]))
}

pub(super) fn nearest(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let within = keys.get("within", Json::number)?.unwrap_or(f32::INFINITY);
    let hit = stage.world.nearest(keys.need("at", Json::point)?, within, filter(stage, keys)?)?;
    Ok(Value::object([
        ("collider", hit.map(|hit| stage.names().of_collider(hit.collider())).into()),
        ("point", hit.map(|hit| hit.point()).into()),
        ("distance", hit.map(|hit| hit.distance()).into()),
    ]))
}

pub(super) fn contact(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let (a, b) = (keys.need("a", |name| stage.collider(name))?, keys.need("b", |name| stage.collider(name))?);
    let contact = stage.world.contact(a, b)?;
    Ok(Value::object([
        ("distance", contact.distance().into()),
        ("normal", contact.normal().into()),
        ("on_a", contact.on_a().into()),
        ("on_b", contact.on_b().into()),
    ]))
}

fn filter(stage: &Stage, keys: &Keys) -> Result<Filter> {
    let mut filter = keys.apply(Filter::new(), "mask", Json::layers, Filter::mask)?;
    filter = keys.apply(filter, "exclude", |name| stage.actor(name), Filter::exclude)?;
    filter = keys.apply(filter, "sensors", Json::flag, Filter::sensors)?;
    keys.apply(filter, "strict", Json::flag, Filter::strict)
}

/// What a query with a shape asks. The shape may be slow to build, so it comes last.
fn probe(stage: &Stage, keys: &Keys, position: &str) -> Result<(Pose, Filter, Shape)> {
    let pose = keys.apply(Pose::new(keys.need(position, Json::point)?), "angle", Json::angle, Pose::with_angle)?;
    Ok((pose, filter(stage, keys)?, Pass::both(|pass| need_shape(keys, pass))?))
}

fn colliders(names: &Names, colliders: Vec<ColliderId>) -> Value {
    Value::object([("colliders", Value::sorted(colliders.into_iter().map(|collider| names.of_collider(collider))))])
}

fn first_hit(names: &Names, hit: Option<Hit>) -> Value {
    Value::object([("hit", hit.map(|hit| hit_answer(names, &hit, Some(hit.distance()))).into())])
}

pub(super) fn hit_answer(names: &Names, hit: &Hit, distance: Option<f32>) -> Value {
    let always = [
        ("collider", names.of_collider(hit.collider()).into()),
        ("point", hit.point().into()),
        ("normal", hit.normal().into()),
    ];
    let cell = hit.cell().map(|cell| ("cell", Value::list(cell)));
    Value::object(always.into_iter().chain(cell).chain(distance.map(|distance| ("distance", distance.into()))))
}
