//! The `tick` step.

use crate::names::Names;
use crate::read::Keys;
use crate::refusal::Result;
use crate::stage::Stage;
use crate::value::Value;
use hitwell::Event;

pub(super) fn tick(stage: &mut Stage, _: &Keys) -> Result<Value> {
    let events = stage.world.tick();
    let answer = tick_answer(stage.names(), &events);
    stage.has_moved = false;
    if stage.names().has_departed() {
        stage.names_mut().forget_departed();
    }
    Ok(answer)
}

pub(crate) fn tick_answer(names: &Names, events: &[Event]) -> Value {
    let events = events.iter().map(|event| {
        let [a, b] = [event.a(), event.b()].map(|side| names.of_collider(side.collider()));
        let kind = if event.is_begin() { "begin" } else { "end" };
        Value::object([("type", kind.into()), ("a", a.min(b).into()), ("b", a.max(b).into())])
    });
    Value::object([("events", Value::list(events))])
}
