//! The `move` and `move_platform` steps.

use super::queries::hit_answer;
use super::trace::trace;
use crate::names::Names;
use crate::read::{Json, Keys};
use crate::refusal::Result;
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{ActorId, Carried, Move, Moved};

pub(super) fn move_by(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    let by = keys.need("by", Json::point)?;
    let how = how(keys)?;
    if let Some(corners) = &mut stage.trace {
        *corners = trace(&stage.world, actor, by.into(), how)?;
    }
    let moved = match keys.get("preview", Json::flag)? {
        Some(true) => stage.world.preview(actor, by, how)?,
        _ => {
            stage.has_moved = true;
            stage.world.move_by(actor, by, how)?
        }
    };
    Ok(move_answer(stage.names(), &moved))
}

pub(super) fn move_platform(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    let carried = stage.world.move_platform(actor, keys.need("by", Json::point)?)?;
    stage.has_moved = true;
    Ok(platform_answer(stage.names(), &carried))
}

fn how(keys: &Keys) -> Result<Move> {
    let modes = [
        ("slide", Move::slide()),
        ("walk", Move::walk()),
        ("stop", Move::stop()),
        ("bounce", Move::bounce()),
        ("pass", Move::pass()),
    ];
    let mut how = keys.get("mode", |mode| mode.choice("mode", &modes))?.unwrap_or(Move::slide());
    how = keys.apply(how, "max_slope", Json::angle, Move::max_slope)?;
    how = keys.apply(how, "step", Json::number, Move::step)?;
    how = keys.apply(how, "snap", Json::flag, Move::snap)?;
    how = keys.apply(how, "nudge", Json::number, Move::nudge)?;
    how = keys.apply(how, "drop", Json::flag, Move::drop)?;
    how = keys.apply(how, "mask", Json::layers, Move::mask)?;
    keys.apply(how, "shove", Json::layers, Move::shove)
}

pub(crate) fn move_answer(names: &Names, moved: &Moved) -> Value {
    Value::object([
        ("at", moved.at().into()),
        ("velocity", moved.velocity().into()),
        ("floor", moved.on_floor().into()),
        ("wall", moved.on_wall().into()),
        ("ceiling", moved.on_ceiling().into()),
        ("stuck", moved.is_stuck().into()),
        ("hits", Value::list(moved.hits().iter().map(|hit| hit_answer(names, hit, None)))),
        ("moved", actors(names, moved.shoved())),
    ])
}

pub(crate) fn platform_answer(names: &Names, carried: &Carried) -> Value {
    Value::object([
        ("at", carried.at().into()),
        ("moved", actors(names, carried.moved())),
        ("crushed", actors(names, carried.crushed())),
    ])
}

fn actors(names: &Names, actors: &[ActorId]) -> Value {
    Value::sorted(actors.iter().map(|&actor| names.of_actor(actor)))
}
