//! Steps that ask the world something, and change nothing.

use crate::names::Names;
use crate::read::{ActorName, Builder, ColliderName, Degrees, Layers, Length, OneOrMany, Point, ShapeKeys};
use crate::refusal::{Refusal, Result};
use crate::state::State;
use crate::value::Value;
use hitwell::{ActorId, Filter, Hit, Pose, Shape};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeSet;

#[derive(Deserialize, JsonSchema)]
struct FilterKeys {
    /// The layers to see.
    mask: Option<Layers>,
    /// The actors to leave out.
    exclude: Option<OneOrMany<ActorName>>,
    /// See sensors too.
    sensors: Option<bool>,
    /// Leave out what only touches.
    strict: Option<bool>,
}

/// What a query sees: a filter, and the actors to leave out beyond the one that it holds.
struct Seen {
    filter: Filter,
    left_out: BTreeSet<ActorId>,
}

/// Makes a query of the world, or of the part of it that is seen.
macro_rules! ask {
    ($state:expr, $seen:expr, $query:ident($($argument:expr),*)) => {{
        let Seen { filter, left_out } = $seen;
        match left_out.is_empty() {
            true => $state.world.$query($($argument,)* filter)?,
            false => $state.world.only(|it| !left_out.contains(&it.actor())).$query($($argument,)* filter)?,
        }
    }};
}

impl FilterKeys {
    fn build(self, state: &State) -> Result<Seen> {
        let names = self.exclude.iter().flat_map(|names| names.0.iter());
        let mut left_out = names.map(|name| state.actor("exclude", &name)).collect::<Result<BTreeSet<_>>>()?;
        let filter = Filter::new()
            .given(self.mask, Filter::mask)
            .given(left_out.pop_last(), Filter::exclude)
            .given(self.sensors, Filter::sensors)
            .given(self.strict, Filter::strict);
        Ok(Seen { filter, left_out })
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
    fn build(self, state: &State, at: Point) -> Result<(Pose, Seen, Shape)> {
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
    let seen = step.filter_keys.build(state)?;
    if step.all == Some(true) {
        return Ok(all_hits(&state.names, &ask!(state, seen, ray_all(step.from, step.to))));
    }
    Ok(first_hit(&state.names, ask!(state, seen, ray(step.from, step.to))))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Cast {
    from: Point,
    to: Point,
    all: Option<bool>,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn cast(state: &mut State, step: Cast) -> Result<Value> {
    let (from, seen, shape) = step.query_keys.build(state, step.from)?;
    if step.all == Some(true) {
        return Ok(all_hits(&state.names, &ask!(state, seen, cast_all(&shape, from, step.to))));
    }
    Ok(first_hit(&state.names, ask!(state, seen, cast(&shape, from, step.to))))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct AtPoint {
    at: Point,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn point(state: &mut State, step: AtPoint) -> Result<Value> {
    let colliders = ask!(state, step.filter_keys.build(state)?, point(step.at));
    Ok(Value::object([("colliders", state.names.of_colliders(colliders))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Region {
    at: Point,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn region(state: &mut State, step: Region) -> Result<Value> {
    let (at, seen, shape) = step.query_keys.build(state, step.at)?;
    Ok(Value::object([("colliders", state.names.of_colliders(ask!(state, seen, region(&shape, at))))]))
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
    let (at, seen, shape) = step.query_keys.build(state, step.at)?;
    let cells = state.world.cells(grid, &shape, at, seen.filter)?;
    Ok(Value::object([("cells", Value::list(cells.into_iter().map(Value::list)))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Nearest {
    at: Point,
    #[schemars(range(min = 0))]
    within: Option<f32>,
    /// How many to find.
    count: Option<u32>,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn nearest(state: &mut State, step: Nearest) -> Result<Value> {
    let (within, count) = (step.within.unwrap_or(f32::INFINITY), step.count.unwrap_or(1) as usize);
    let found = ask!(state, step.filter_keys.build(state)?, nearest_few(step.at, count, within));
    let answer = |hit: Option<&Hit>| {
        Value::object([
            ("collider", hit.map(|hit| state.names.of_collider(hit.actor(), hit.collider())).into()),
            ("point", hit.map(Hit::point).into()),
            ("distance", hit.map(Hit::distance).into()),
        ])
    };
    Ok(match step.count {
        Some(_) => Value::object([("found", Value::list(found.iter().map(Some).map(answer)))]),
        None => answer(found.first()),
    })
}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {"toward": ["spread"], "spread": ["toward"]}))]
pub(crate) struct Visible {
    at: Point,
    within: Length,
    /// The middle of a cone.
    toward: Option<Degrees>,
    /// The whole width of that cone.
    #[schemars(extend("minimum" = 0))]
    spread: Option<Degrees>,
    #[schemars(flatten)]
    filter_keys: FilterKeys,
}

pub(super) fn visible(state: &mut State, step: Visible) -> Result<Value> {
    let (seen, within) = (step.filter_keys.build(state)?, step.within.0);
    let polygon = match (step.toward, step.spread) {
        (None, None) => ask!(state, seen, visible(step.at, within)),
        (Some(toward), Some(spread)) => ask!(state, seen, visible_in_cone(step.at, within, toward.0, spread.0)),
        _ => return Err(Refusal::new("a cone needs both \"toward\" and \"spread\"")),
    };
    Ok(Value::object([("polygon", Value::list(polygon))]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct FreeSpot {
    at: Point,
    #[schemars(range(min = 0))]
    within: f32,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn free_spot(state: &mut State, step: FreeSpot) -> Result<Value> {
    let (at, seen, shape) = step.query_keys.build(state, step.at)?;
    Ok(Value::object([("at", ask!(state, seen, free_spot(&shape, at, step.within)).into())]))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Covered {
    at: Point,
    #[schemars(flatten)]
    query_keys: ShapeQuery,
}

pub(super) fn covered(state: &mut State, step: Covered) -> Result<Value> {
    let (at, seen, shape) = step.query_keys.build(state, step.at)?;
    Ok(Value::object([("covered", ask!(state, seen, covered(&shape, at)).into())]))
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

fn all_hits(names: &Names, hits: &[Hit]) -> Value {
    Value::object([("hits", Value::list(hits.iter().map(|hit| with_distance(names, hit))))])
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
