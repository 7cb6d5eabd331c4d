//! The step that fills or carves a grid by a shape.

use crate::read::{Builder, ColliderName, Degrees, Point, ShapeKeys};
use crate::refusal::Result;
use crate::state::State;
use crate::value::Value;
use hitwell::Pose;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Fill {
    collider: ColliderName,
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    at: Point,
    angle: Option<Degrees>,
    to: char,
}

pub(super) fn fill(state: &mut State, step: Fill) -> Result<Value> {
    let grid = state.collider("collider", &step.collider)?;
    let pose = Pose::new(step.at).given(step.angle, Pose::with_angle);
    Ok(fill_answer(state.world.fill(grid, &step.shape_keys.build()?, pose, step.to)?))
}

pub(crate) fn fill_answer(changed: u32) -> Value {
    Value::object([("changed", changed.into())])
}
