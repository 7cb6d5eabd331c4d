//! What only the `hitwell` command needs. This is no part of the crate's promise, and may change in any release.

use crate::read::{Json, ShapeKeys};
use crate::state::Watched;
use crate::{Reply, Run};
use hitwell::{Shape, Vec2};
use hitwell_levels::Map;

pub use crate::value::Value;

/// As a tree, a value can take sixteen times the room of its text.
const MAX_ASKED: usize = 2 << 20;

/// The reply's keys, as an object.
pub fn answer(reply: &Reply) -> &Value {
    &reply.answer
}

/// The keys that the step itself has, in the order written.
pub fn keys(reply: &Reply) -> Vec<String> {
    let step = reply.step.as_ref().and_then(|step| Json(step).keys().ok());
    step.iter().flat_map(|step| step.iter().map(|(key, _)| key.into())).collect()
}

/// Those of these keys that the step itself has, as an object. One whose value has over 2 MiB of text is left out.
pub fn asked(reply: &Reply, keys: &[&str]) -> Value {
    let step = reply.step.as_ref().and_then(|step| Json(step).keys().ok());
    let entry = |key: &str| {
        let json = step.as_ref()?.find(key).filter(|json| json.0.len() <= MAX_ASKED)?;
        Some((key.to_owned().into(), json.value().ok()?))
    };
    Value::Object(keys.iter().filter_map(|key| entry(key)).collect())
}

/// The shape among the step's own keys, such as that of a `cast`.
pub fn shape(reply: &Reply) -> Option<Shape> {
    Json(reply.step.as_ref()?).keys().ok()?.group::<ShapeKeys>().ok()?.build().ok()
}

/// From now on, keeps what the next two give. Finding the line that a move follows takes several previews of it.
pub fn watch<R>(run: &mut Run<R>) {
    run.state.watched = Some(Watched::default());
}

/// For each move of the last `move` or `move_all`, the corners of the line that it would have followed if it had been
/// made alone, to within a small share of it.
pub fn last_traces<R>(run: &Run<R>) -> &[Vec<Vec2>] {
    run.state.watched.as_ref().map_or(&[], |watched| &watched.traces)
}

/// What the last `load` read.
pub fn last_map<R>(run: &Run<R>) -> Option<&Map> {
    run.state.watched.as_ref()?.map.as_ref()
}
