//! The `move_all` and `place_all` steps.

use super::moves::{MoveBy, move_answer};
use super::trace::watch;
use crate::names::Names;
use crate::read::{ActorName, List, Point};
use crate::refusal::{Refusal, Result, Under};
use crate::state::State;
use crate::value::Value;
use hitwell::{Error, Moved};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("not" = {"required": ["preview"], "properties": {"preview": {"const": true}}}))]
pub(crate) struct ListedMove {
    #[schemars(flatten)]
    move_keys: MoveBy,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Placing {
    actor: ActorName,
    at: Point,
}

pub(super) fn move_all(state: &mut State, moves: List<ListedMove>) -> Result<Value> {
    let moves = each("moves", &moves, |ListedMove { move_keys: step }| match step.preview {
        Some(true) => Err(Refusal::new("a move in a list cannot be previewed").under("preview")),
        _ => step.read(state),
    })?;
    watch(state, &moves);
    let moved = state.world.move_all(moves).map_err(in_list).under("moves")?;
    state.has_moved = true;
    Ok(moves_answer(&state.names, &moved))
}

pub(crate) fn moves_answer<'a>(names: &Names, moved: impl IntoIterator<Item = &'a Moved>) -> Value {
    Value::object([("moves", Value::list(moved.into_iter().map(|moved| move_answer(names, moved))))])
}

pub(super) fn place_all(state: &mut State, places: List<Placing>) -> Result<()> {
    let places = each("places", &places, |Placing { actor, at }| Ok((state.actor("actor", &actor)?, at.0)))?;
    state.world.place_all(places).map_err(in_list).under("places")
}

fn each<T: serde::de::DeserializeOwned, U>(key: &str, list: &List<T>, read: impl Fn(T) -> Result<U>) -> Result<Vec<U>> {
    let read = |(index, item)| read(item).map_err(|why| why.under(&format!("[{index}]")));
    list.iter().enumerate().map(read).collect::<Result<_>>().under(key)
}

fn in_list(error: Error) -> Refusal {
    match error {
        Error::BadEntry { index, cause, .. } => Refusal::from(*cause).under(&format!("[{index}]")),
        other => other.into(),
    }
}
