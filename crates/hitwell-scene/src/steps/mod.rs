//! Every step that has a reply.
//!
//! A step is a variant whose fields are its keys. That one description gives its reader, the messages for its slips
//! and, with its doc comments, its part of the schema. All keys are read before it runs, so a slip leaves no trace.

mod actors;
mod draw;
mod events;
mod fill;
mod levels;
mod lists;
mod moves;
mod push;
mod queries;
mod saves;
#[cfg(test)]
mod schema;
mod trace;
mod turns;

pub(crate) use actors::kind_word;
pub(crate) use events::tick_answer;
pub(crate) use fill::fill_answer;
pub(crate) use lists::moves_answer;
pub(crate) use moves::{move_answer, platform_answer, platform_turn_answer};
pub(crate) use push::push_answer;
pub(crate) use turns::{resize_answer, turn_answer};

use crate::read::{ActorName, Cell, ColliderName, Degrees, List, NamedCollider, Point, Tag, TurnBy};
use crate::refusal::Result;
use crate::state::State;
use crate::value::Value;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    /// Starts an empty world.
    World(actors::NewWorld),
    /// Adds an actor.
    Spawn(actors::Spawn),
    /// Changes an actor's kind.
    SetKind { actor: ActorName, kind: actors::Kind },
    /// Changes an actor's tag.
    SetTag { actor: ActorName, tag: Tag },
    /// Removes an actor.
    Despawn { actor: ActorName },
    /// Gives an actor one more collider.
    Attach { actor: ActorName, collider: NamedCollider },
    /// Removes a collider.
    Detach { collider: ColliderName },
    /// Changes a collider. What is not given stays.
    Set(actors::Set),
    /// Changes one cell of a grid.
    SetTile { collider: ColliderName, cell: Cell, to: char },
    /// Changes the cells of a grid whose centres are in a shape. Replies with how many `changed`.
    Fill(fill::Fill),
    /// Gives a collider a new shape if there is room, and keeps one side of its actor in place. Replies with `at` and `fits`.
    Resize(turns::Resize),
    /// Makes two actors ignore each other, or with `undo` no longer.
    Ignore { actor: ActorName, other: ActorName, undo: Option<bool> },
    /// Teleports or turns an actor.
    Place { actor: ActorName, at: Option<Point>, angle: Option<Degrees> },
    /// Displaces every actor alike, with no event.
    Shift { by: Point },
    /// Teleports many actors, or none.
    PlaceAll { places: List<lists::Placing> },
    /// Replies with `at`, `angle`, `overlaps`, `kind` and `tag`.
    Get { actor: ActorName },
    /// Replies with the `events` since the last tick.
    Tick,
    /// Moves a mobile actor. Replies with `at`, `velocity`, `floor`, `wall`, `ceiling`, a `_hit` for each of those three,
    /// `stuck`, `hits` and `moved`.
    Move(moves::MoveBy),
    /// Moves many mobile actors over one stretch of time. Replies with `moves`, the reply to each.
    MoveAll { moves: List<lists::ListedMove> },
    /// Moves a platform and its riders. Replies with `at`, `moved` and `crushed`.
    MovePlatform { actor: ActorName, by: Point },
    /// Turns a platform and its riders. Replies with `angle`, `moved` and `crushed`.
    TurnPlatform { actor: ActorName, by: TurnBy },
    /// Sets a mobile actor to ride another, or with null lets it go.
    Ride { actor: ActorName, on: moves::Carrier },
    /// Turns a mobile actor among solids. Replies with `at`, `angle`, `by`, `stuck` and `hits`.
    Turn(turns::Turn),
    /// Frees an actor from the solids it is in. Replies with `at`, `by` and `stuck`.
    PushOut { actor: ActorName, along: Option<push::Along>, limit: Option<push::Limit> },
    /// Replies with the first `hit` along a line, or with `all` its `hits`.
    Ray(queries::Ray),
    /// Sweeps a shape along a line. Replies with the first `hit`, or with `all` its `hits`.
    Cast(queries::Cast),
    /// Replies with the `colliders` at a point.
    Point(queries::AtPoint),
    /// Replies with the `colliders` that overlap a shape.
    Region(queries::Region),
    /// Replies with the `cells` of a grid that overlap a shape.
    Cells(queries::Cells),
    /// Replies with `collider`, `point` and `distance`, or with `count` a list of those as `found`.
    Nearest(queries::Nearest),
    /// Replies with the `polygon` of all that rays from a point reach.
    Visible(queries::Visible),
    /// Replies with the nearest place `at` which a shape fits, or null.
    FreeSpot(queries::FreeSpot),
    /// Replies with whether a shape is wholly `covered` by colliders.
    Covered(queries::Covered),
    /// Replies with `distance`, `normal`, `on_a` and `on_b`.
    Contact { a: ColliderName, b: ColliderName },
    /// Writes a picture.
    Draw(draw::Draw),
    /// Loads a Tiled or LDtk level. With no selectors, it guesses them.
    Load(levels::Load),
    /// Removes the actors whose names start with this name and a colon.
    Unload { name: String },
    /// Keeps the world and its names, in a slot in memory or in a file, which is replaced whole or not at all.
    Save { name: Option<String>, file: Option<String> },
    /// Brings back a world from a slot, from a file saved by a scene or a game, or from such a file's bytes in base64.
    Restore { name: Option<String>, file: Option<String>, data: Option<String> },
    /// Replies with a `hash` of the world, which is the same on every machine. With `tags` false it leaves them out.
    Hash { tags: Option<bool> },
}

impl Step {
    /// Gives the keys of the reply. A step that is refused must have changed nothing.
    pub fn run(self, state: &mut State) -> Result<Value> {
        Ok(match self {
            Step::World(step) => actors::world(state, step)?.into(),
            Step::Spawn(step) => actors::spawn(state, step)?.into(),
            Step::SetKind { actor, kind } => state.world.set_kind(state.actor("actor", &actor)?, kind.0)?.into(),
            Step::SetTag { actor, tag } => state.world.set_tag(state.actor("actor", &actor)?, tag.0)?.into(),
            Step::Despawn { actor } => state.despawn(state.actor("actor", &actor)?)?.into(),
            Step::Attach { actor, collider } => actors::attach(state, actor, collider)?.into(),
            Step::Detach { collider } => state.detach(state.collider("collider", &collider)?)?.into(),
            Step::Set(step) => actors::set(state, step)?.into(),
            Step::SetTile { collider, cell, to } => {
                state.world.set_tile(state.collider("collider", &collider)?, cell.0, to)?.into()
            }
            Step::Fill(step) => fill::fill(state, step)?,
            Step::Resize(step) => turns::resize(state, step)?,
            Step::Ignore { actor, other, undo } => actors::ignore(state, actor, other, undo == Some(true))?.into(),
            Step::Place { actor, at, angle } => actors::place(state, actor, at, angle)?.into(),
            Step::Shift { by } => state.world.shift(by)?.into(),
            Step::PlaceAll { places } => lists::place_all(state, places)?.into(),
            Step::Get { actor } => actors::get(state, actor)?,
            Step::Tick => events::tick(state),
            Step::Move(step) => moves::move_by(state, step)?,
            Step::TurnPlatform { actor, by } => moves::turn_platform(state, actor, by)?,
            Step::Ride { actor, on } => moves::ride(state, actor, on)?,
            Step::MoveAll { moves } => lists::move_all(state, moves)?,
            Step::MovePlatform { actor, by } => moves::move_platform(state, actor, by)?,
            Step::Turn(step) => turns::turn(state, step)?,
            Step::PushOut { actor, along, limit } => push::push_out(state, actor, along, limit)?,
            Step::Ray(step) => queries::ray(state, step)?,
            Step::Cast(step) => queries::cast(state, step)?,
            Step::Point(step) => queries::point(state, step)?,
            Step::Region(step) => queries::region(state, step)?,
            Step::Cells(step) => queries::cells(state, step)?,
            Step::Nearest(step) => queries::nearest(state, step)?,
            Step::Visible(step) => queries::visible(state, step)?,
            Step::FreeSpot(step) => queries::free_spot(state, step)?,
            Step::Covered(step) => queries::covered(state, step)?,
            Step::Contact { a, b } => queries::contact(state, a, b)?,
            Step::Draw(step) => draw::draw(state, step)?.into(),
            Step::Load(step) => levels::load(state, step)?,
            Step::Unload { name } => levels::unload(state, &name)?,
            Step::Save { name, file } => saves::save(state, name, file)?.into(),
            Step::Restore { name, file, data } => saves::restore(state, name, file, data)?.into(),
            Step::Hash { tags } => {
                let hash = if tags == Some(false) { state.world.hash_without_tags() } else { state.world.hash() };
                Value::object([("hash", format!("{hash:016x}").into())])
            }
        })
    }
}
