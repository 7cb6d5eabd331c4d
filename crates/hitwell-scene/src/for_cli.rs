//! What only the `hitwell` command needs. This is no part of the crate's promise, and may change in any release.

use crate::read::Json;
use crate::{Reply, Run};
use hitwell::Vec2;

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

/// From now on, finds the line that each `move` follows. That takes several previews of it.
pub fn trace_moves<R>(run: &mut Run<R>) {
    run.state.trace = Some(Vec::new());
}

/// The corners of the line that the last `move` followed, to within a small share of it.
pub fn last_trace<R>(run: &Run<R>) -> &[Vec2] {
    run.state.trace.as_deref().unwrap_or_default()
}
