//! Steps that ask the world something, and change nothing.

use crate::names::Names;
use crate::read::{ActorName, Builder, ColliderName, Degrees, Layers, Point, ShapeKeys};
use crate::refusal::Result;
use crate::state::State;
use crate::value::Value;
use hitwell::{Filter, Hit, Pose, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
struct FilterKeys {
    /// The layers to see.
    mask: Option<Layers>,
    exclude: Option<ActorName>,
    /// See sensors too.
    sensors: Option<bool>,
    /// Leave out what only touches.
    strict: Option<bool>,
}

impl FilterKeys {
    fn build(self, state: &State) -> Result<Filter> {
        let excluded = self.exclude.map(|name| state.actor("exclude", &name)).transpose()?;
        Ok(Filter::new()
            .given(self.mask, Filter::mask)
            .given(excluded, Filter::exclude)
            .given(self.sensors, Filter::sensors)
            .given(self.strict, Filter::strict))
    }
}

// What a query with a shape asks, but for its position.
#[derive(Deserialize, JsonSchema)]
struct ShapeQuery {
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    angle: Option<Degrees>,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

impl ShapeQuery {
    /// The shape may be slow to build, so it comes last.
    fn build(self, state: &State, at: Point) -> Result<(Pose, Filter, Shape)> {
        Ok((
            Pose::new(at).given(self.angle, Pose::with_angle),
            self.filter_keys.build(state)?,
            self.shape_keys.build()?,
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ray {
    from: Point,
    to: Point,
    all: Option<bool>,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn ray(state: &mut State, step: Ray) -> Result<Value> {
    let filter = step.filter_keys.build(state)?;
    if step.all == Some(true) {
        let hits = state.world.ray_all(step.from, step.to, filter)?;
        return Ok(Value::object([("hits", Value::list(hits.iter().map(|hit| with_distance(state.names(), hit))))]));
    }
    Ok(first_hit(state.names(), state.world.ray(step.from, step.to, filter)?))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Cast {
    from: Point,
    to: Point,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn cast(state: &mut State, step: Cast) -> Result<Value> {
    let (from, filter, shape) = step.query_keys.build(state, step.from)?;
    Ok(first_hit(state.names(), state.world.cast(&shape, from, step.to, filter)?))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct AtPoint {
    at: Point,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn point(state: &mut State, step: AtPoint) -> Result<Value> {
    let colliders = state.world.point(step.at, step.filter_keys.build(state)?)?;
    Ok(Value::object([("colliders", state.names().of_colliders(colliders))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Region {
    at: Point,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn region(state: &mut State, step: Region) -> Result<Value> {
    let (at, filter, shape) = step.query_keys.build(state, step.at)?;
    Ok(Value::object([("colliders", state.names().of_colliders(state.world.region(&shape, at, filter)?))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Cells {
    collider: ColliderName,
    at: Point,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn cells(state: &mut State, step: Cells) -> Result<Value> {
    let grid = state.collider("collider", &step.collider)?;
    let (at, filter, shape) = step.query_keys.build(state, step.at)?;
    let cells = state.world.cells(grid, &shape, at, filter)?;
    Ok(Value::object([("cells", Value::list(cells.into_iter().map(Value::list)))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Nearest {
    at: Point,
    #[schemars(range(min = 0))]
    within: Option<f32>,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn nearest(state: &mut State, step: Nearest) -> Result<Value> {
    let hit = state.world.nearest(step.at, step.within.unwrap_or(f32::INFINITY), step.filter_keys.build(state)?)?;
    Ok(Value::object([
        ("collider", hit.map(|hit| state.names().of_collider(hit.actor(), hit.collider())).into()),
        ("point", hit.map(|hit| hit.point()).into()),
        ("distance", hit.map(|hit| hit.distance()).into()),
    ]))
}

pub(super) fn contact(state: &mut State, a: ColliderName, b: ColliderName) -> Result<Value> {
    let contact = state.world.contact(state.collider("a", &a)?, state.collider("b", &b)?)?;
    Ok(Value::object([
        ("distance", contact.distance().into()),
        ("normal", contact.normal().into()),
        ("on_a", contact.on_a().into()),
        ("on_b", contact.on_b().into()),
    ]))
}

fn first_hit(names: &Names, hit: Option<Hit>) -> Value {
    Value::object([("hit", hit.map(|hit| with_distance(names, &hit)).into())])
}

fn with_distance(names: &Names, hit: &Hit) -> Value {
    hit_answer(names, hit).with("distance", hit.distance().into())
}

pub(super) fn hit_answer(names: &Names, hit: &Hit) -> Value {
    let always = [
        ("collider", names.of_collider(hit.actor(), hit.collider()).into()),
        ("point", hit.point().into()),
        ("normal", hit.normal().into()),
    ];
    let cell = hit.cell().map(|cell| ("cell", Value::list(cell)));
    Value::object(always.into_iter().chain(cell).chain(hit.tile().map(|tile| ("tile", tile.to_string().into()))))
}
