//! The `turn` and `resize` steps, which change the room that a mobile actor takes.

use super::moves::{Mode, in_mode};
use super::queries::hit_answer;
use crate::names::Names;
use crate::read::{ActorName, Builder, ColliderName, Direction, Layers, ShapeKeys, TurnBy};
use crate::refusal::Result;
use crate::state::State;
use crate::value::Value;
use hitwell::{Move, Resized, Turned};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Turn {
    actor: ActorName,
    by: TurnBy,
    mode: Option<Mode>,
    /// The layers that may block this turn.
    mask: Option<Layers>,
}

pub(super) fn turn(state: &mut State, step: Turn) -> Result<Value> {
    let how = in_mode(step.mode).given(step.mask, Move::mask);
    let turned = state.world.turn(state.actor("actor", &step.actor)?, step.by.into(), how)?;
    state.has_moved = true;
    Ok(turn_answer(&state.names, &turned))
}

pub(crate) fn turn_answer(names: &Names, turned: &Turned) -> Value {
    Value::object([
        ("at", turned.at().into()),
        ("angle", turned.angle().to_degrees().into()),
        ("by", turned.by().to_degrees().into()),
        ("stuck", turned.is_stuck().into()),
        ("hits", Value::list(turned.hits().iter().map(|hit| hit_answer(names, hit)))),
    ])
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Resize {
    collider: ColliderName,
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    /// The direction in which the actor is to reach as far as it did.
    keep: Direction,
}

pub(super) fn resize(state: &mut State, step: Resize) -> Result<Value> {
    let (collider, shape) = (state.collider("collider", &step.collider)?, step.shape_keys.build()?);
    Ok(resize_answer(&state.world.resize(collider, shape, step.keep)?))
}

pub(crate) fn resize_answer(resized: &Resized) -> Value {
    Value::object([("at", resized.at().into()), ("fits", resized.fits().into())])
}
