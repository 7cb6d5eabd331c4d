//! The `save` and `restore` steps.

use crate::names::missing;
use crate::read::{Json, Keys};
use crate::refusal::Result;
use crate::stage::Stage;
use crate::value::Value;

pub(super) fn save(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let name = keys.need("name", Json::text)?;
    stage.slots.insert(name.into_owned(), stage.save());
    Ok(Value::NOTHING)
}

pub(super) fn restore(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let name = keys.need("name", Json::text)?;
    let saved = stage.slots.get(name.as_ref()).ok_or_else(|| missing("save", &name, &stage.slots))?;
    stage.restore(saved.clone());
    Ok(Value::NOTHING)
}
