//! The `push_out` step.

use crate::limits::MAX_COORDINATE;
use crate::read::{ActorName, Builder, Direction, Json, Kind, values};
use crate::refusal::{Result, choose};
use crate::state::State;
use crate::value::Value;
use hitwell::{Push, Pushed};

values! {
    /// A direction, or `"centers"`.
    #[schemars(with = "Json", extend("anyOf" = [{"$ref": "#/$defs/Direction"}, {"const": "centers"}]))]
    Along(Push) = |json| match json.kind() {
        Kind::Text => choose("direction", &json.text()?, ["centers"]).map(|_| Push::along_centers())?,
        _ => Push::along(json.read::<Direction>()?),
    };

    /// A length, or null for no limit.
    #[schemars(with = "f32", extend("type" = ["null", "number"], "minimum" = 0, "maximum" = MAX_COORDINATE))]
    Limit(f32) = |json| if json.kind() == Kind::Null { f32::INFINITY } else { json.number()? };
}

pub(super) fn push_out(
    state: &mut State,
    actor: ActorName,
    along: Option<Along>,
    limit: Option<Limit>,
) -> Result<Value> {
    let push = along.map_or_else(Push::shortest, Into::into).given(limit, Push::limit);
    let pushed = state.world.push_out(state.actor("actor", &actor)?, push)?;
    state.has_moved = true;
    Ok(push_answer(&pushed))
}

pub(crate) fn push_answer(pushed: &Pushed) -> Value {
    Value::object([("at", pushed.at().into()), ("by", pushed.by().into()), ("stuck", pushed.is_stuck().into())])
}
