//! The `tick` step.

use crate::names::Names;
use crate::state::State;
use crate::value::Value;
use hitwell::Event;

pub(super) fn tick(state: &mut State) -> Value {
    let events = state.world.tick();
    let answer = tick_answer(&state.names, &events);
    state.has_moved = false;
    if state.names.has_departed() {
        state.names_mut().forget_departed();
    }
    answer
}

pub(crate) fn tick_answer(names: &Names, events: &[Event]) -> Value {
    let events = events.iter().map(|event| {
        let mut sides = [event.a(), event.b()].map(|side| names.of_collider(side.actor(), side.collider()));
        sides.sort_unstable();
        let ([a, b], kind) = (sides, if event.is_begin() { "begin" } else { "end" });
        Value::object([("type", kind.into()), ("a", a.into()), ("b", b.into())])
    });
    Value::object([("events", Value::list(events))])
}
