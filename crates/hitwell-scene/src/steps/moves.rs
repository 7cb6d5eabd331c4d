//! The steps that move actors and platforms, and `ride`.

use super::queries::hit_answer;
use super::trace::watch;
use crate::names::Names;
use crate::read::{ActorName, Builder, Degrees, Direction, Kind, Layers, Length, Point, TurnBy, values};
use crate::refusal::Result;
use crate::state::State;
use crate::value::Value;
use hitwell::{ActorId, Carried, Hit, Move, Moved};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MoveBy {
    actor: ActorName,
    by: Point,
    mode: Option<Mode>,
    /// The steepest floor. The default is 50.
    #[schemars(extend("minimum" = 0, "maximum" = 90))]
    max_slope: Option<Degrees>,
    /// The highest ledge that a walk climbs.
    step: Option<Length>,
    /// Whether a walk follows its floor down. The default is true.
    snap: Option<bool>,
    /// How far a move may be shifted round a corner.
    nudge: Option<Length>,
    /// Pass the one-way colliders that the move starts on.
    drop: Option<bool>,
    /// The layers that may block this move.
    mask: Option<Layers>,
    /// The layers of the actors to push ahead.
    shove: Option<Layers>,
    /// Which way is up for this move. The default is the world's.
    up: Option<Direction>,
    /// Whether a walk's sideways part is a length along the floor.
    follow: Option<bool>,
    /// How much of a ledge's top a walk through the air may clip, and be lifted onto it.
    ledge: Option<Length>,
    /// Take along those who stand on the actor, or on what it shoves.
    carry: Option<bool>,
    /// The layers of the actors to yield to, instead of being blocked by them.
    crowd: Option<Layers>,
    /// Answer, but change nothing.
    pub(super) preview: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    Slide,
    Walk,
    Stop,
    Bounce,
    Pass,
}

pub(super) fn in_mode(mode: Option<Mode>) -> Move {
    match mode {
        None | Some(Mode::Slide) => Move::slide(),
        Some(Mode::Walk) => Move::walk(),
        Some(Mode::Stop) => Move::stop(),
        Some(Mode::Bounce) => Move::bounce(),
        Some(Mode::Pass) => Move::pass(),
    }
}

impl MoveBy {
    pub(super) fn read(self, state: &State) -> Result<(ActorId, [f32; 2], Move)> {
        let (actor, by) = (state.actor("actor", &self.actor)?, self.by.0);
        let how = in_mode(self.mode)
            .given(self.max_slope, Move::max_slope)
            .given(self.step, Move::step)
            .given(self.snap, Move::snap)
            .given(self.nudge, Move::nudge)
            .given(self.drop, Move::drop)
            .given(self.carry, Move::carry)
            .given(self.mask, Move::mask)
            .given(self.shove, Move::shove)
            .given::<Direction>(self.up, Move::up)
            .given(self.follow, Move::follow)
            .given(self.ledge, Move::ledge)
            .given(self.crowd, Move::crowd);
        Ok((actor, by, how))
    }
}

pub(super) fn move_by(state: &mut State, step: MoveBy) -> Result<Value> {
    let (is_preview, (actor, by, how)) = (step.preview == Some(true), step.read(state)?);
    watch(state, &[(actor, by, how)]);
    let moved = if is_preview {
        state.world.preview(actor, by, how)?
    } else {
        state.has_moved = true;
        state.world.move_by(actor, by, how)?
    };
    Ok(move_answer(&state.names, &moved))
}

pub(crate) fn move_answer(names: &Names, moved: &Moved) -> Value {
    let against = |hit: Option<Hit>| hit.map_or(Value::Null, |hit| hit_answer(names, &hit));
    Value::object([
        ("at", moved.at().into()),
        ("velocity", moved.velocity().into()),
        ("floor", moved.on_floor().into()),
        ("wall", moved.on_wall().into()),
        ("ceiling", moved.on_ceiling().into()),
        ("floor_hit", against(moved.floor())),
        ("wall_hit", against(moved.wall())),
        ("ceiling_hit", against(moved.ceiling())),
        ("stuck", moved.is_stuck().into()),
        ("hits", Value::list(moved.hits().iter().map(|hit| hit_answer(names, hit)))),
        ("moved", names.of_actors(moved.shoved())),
    ])
}

pub(super) fn move_platform(state: &mut State, actor: ActorName, by: Point) -> Result<Value> {
    let carried = state.world.move_platform(state.actor("actor", &actor)?, by)?;
    state.has_moved = true;
    Ok(platform_answer(&state.names, &carried))
}

pub(crate) fn platform_answer(names: &Names, carried: &Carried) -> Value {
    Value::object([
        ("at", carried.at().into()),
        ("moved", names.of_actors(carried.moved())),
        ("crushed", names.of_actors(carried.crushed())),
    ])
}

values! {
    /// An actor's name, or null for none.
    #[schemars(with = "String", extend("type" = ["null", "string"], "pattern" = "^[^/]*$"))]
    Carrier(Option<ActorName>) = |json| (json.kind() != Kind::Null).then(|| json.read()).transpose()?;
}

pub(super) fn ride(state: &mut State, actor: ActorName, on: Carrier) -> Result<Value> {
    let (actor, on) = (state.actor("actor", &actor)?, on.0.map(|on| state.actor("on", &on)).transpose()?);
    Ok(state.world.ride(actor, on)?.into())
}

pub(super) fn turn_platform(state: &mut State, actor: ActorName, by: TurnBy) -> Result<Value> {
    let carried = state.world.turn_platform(state.actor("actor", &actor)?, by.into())?;
    state.has_moved = true;
    Ok(platform_turn_answer(&state.names, &carried))
}

pub(crate) fn platform_turn_answer(names: &Names, carried: &Carried) -> Value {
    Value::object([
        ("angle", carried.angle().to_degrees().into()),
        ("moved", names.of_actors(carried.moved())),
        ("crushed", names.of_actors(carried.crushed())),
    ])
}
