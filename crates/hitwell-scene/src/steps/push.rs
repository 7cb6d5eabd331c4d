//! The `push_out` step.

use crate::read::{Json, Keys, Kind};
use crate::refusal::Result;
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{Push, Pushed};

pub(super) fn push_out(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let actor = keys.need("actor", |name| stage.actor(name))?;
    let push = keys.get("along", |along| match along.kind() {
        Kind::Text => along.choice("direction", &[("centers", Push::along_centers())]),
        _ => along.point().map(Push::along),
    })?;
    let push = keys.apply(push.unwrap_or_else(Push::shortest), "limit", limit, Push::limit)?;
    let pushed = stage.world.push_out(actor, push)?;
    stage.has_moved = true;
    Ok(push_answer(&pushed))
}

/// JSON has no infinity, so `null` stands for it.
fn limit(json: Json) -> Result<f32> {
    if json.kind() == Kind::Null { Ok(f32::INFINITY) } else { json.number() }
}

pub(crate) fn push_answer(pushed: &Pushed) -> Value {
    Value::object([("at", pushed.at().into()), ("by", pushed.by().into()), ("stuck", pushed.is_stuck().into())])
}
