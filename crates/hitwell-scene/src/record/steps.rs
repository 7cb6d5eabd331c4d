//! A change, as the step that makes it again.

use super::settings::{self, Entries, Result, TOO_BIG, UNKNOWN};
use crate::limits::MAX_STEP_BYTES;
use crate::names::{Names, collider_by_handle};
use crate::steps::{
    fill_answer, kind_word, move_answer, moves_answer, platform_answer, platform_turn_answer, push_answer,
    resize_answer, tick_answer, turn_answer,
};
use crate::value::Value;
use base64::prelude::{BASE64_STANDARD, Engine};
use hitwell::{Change, ColliderId, Setting, Snapshot, World};

/// Whole lines.
pub(super) fn text(change: Change) -> Result<String> {
    // With no names, everything is called after its handle.
    let names = &Names::default();
    let of = |actor| ("actor", names.of_actor(actor).into());
    let on = |actor, collider| ("collider", names.of_collider(actor, collider).into());
    let (op, keys) = match change {
        Change::Open { snapshot, .. } => return open(snapshot),
        Change::Save { slot, .. } => ("save", vec![("name", slot.to_string().into())]),
        Change::Restore { slot, .. } => ("restore", vec![("name", slot.to_string().into())]),
        Change::Spawn { actor, kind, at, settings, colliders, .. } => {
            let colliders = colliders.iter().map(|(id, settings)| collider(*id, settings)).collect::<Result<_>>()?;
            let own = [of(actor), ("kind", kind_word(kind).ok_or(UNKNOWN)?.into()), ("at", at.into())];
            ("spawn", [&own, &settings::keys(&settings)?[..], &[("colliders", Value::List(colliders))]].concat())
        }
        Change::Despawn { actor, .. } => ("despawn", vec![of(actor)]),
        Change::Attach { actor, collider: id, settings, .. } => {
            ("attach", vec![of(actor), ("collider", collider(id, &settings)?)])
        }
        Change::Detach { actor, collider, .. } => ("detach", vec![on(actor, collider)]),
        Change::Set { actor, collider, settings, .. } => {
            ("set", [vec![on(actor, collider)], settings::keys(&settings)?].concat())
        }
        Change::SetTile { actor, collider, cell, to, .. } => {
            ("set_tile", vec![on(actor, collider), ("cell", Value::list(cell)), ("to", to.to_string().into())])
        }
        Change::Fill { actor, collider, shape, pose, to, changed, .. } => {
            let brush = settings::keys(&[("shape", Setting::Shape(shape)), ("angle", Setting::Angle(pose.angle()))])?;
            let own = vec![on(actor, collider), ("at", pose.at().into()), ("to", to.to_string().into())];
            ("fill", [own, brush, exactly(fill_answer(changed))].concat())
        }
        Change::SetKind { actor, kind, .. } => {
            ("set_kind", vec![of(actor), ("kind", kind_word(kind).ok_or(UNKNOWN)?.into())])
        }
        Change::SetTag { actor, tag, .. } => ("set_tag", vec![of(actor), ("tag", tag.into())]),
        Change::Place { actor, at, .. } => ("place", vec![of(actor), ("at", at.into())]),
        Change::Shift { by, .. } => ("shift", vec![("by", by.into())]),
        Change::SetAngle { actor, angle, .. } => ("place", vec![of(actor), ("angle", angle.to_degrees().into())]),
        Change::MoveBy { actor, by, settings, moved, .. } => {
            let answer = move_answer(names, &moved);
            ("move", [vec![of(actor), ("by", by.into())], settings::keys(&settings)?, exactly(answer)].concat())
        }
        Change::MoveAll { moves, .. } => {
            let (mut list, mut results) = (Vec::new(), Vec::new());
            for each in &moves {
                let Change::MoveBy { actor, by, settings, moved, .. } = each else { return Err(UNKNOWN) };
                list.push(Value::object([vec![of(*actor), ("by", (*by).into())], settings::keys(settings)?].concat()));
                results.push(&**moved);
            }
            ("move_all", [vec![("moves", Value::List(list))], exactly(moves_answer(names, results))].concat())
        }
        Change::MovePlatform { actor, by, carried, .. } => {
            ("move_platform", [vec![of(actor), ("by", by.into())], exactly(platform_answer(names, &carried))].concat())
        }
        Change::TurnPlatform { actor, by, carried, .. } => {
            let answer = exactly(platform_turn_answer(names, &carried));
            ("turn_platform", [vec![of(actor), ("by", by.to_degrees().into())], answer].concat())
        }
        Change::Ride { actor, on, .. } => ("ride", vec![of(actor), ("on", on.map(|on| names.of_actor(on)).into())]),
        Change::Turn { actor, by, settings, turned, .. } => {
            let own = vec![of(actor), ("by", by.to_degrees().into())];
            ("turn", [own, settings::keys(&settings)?, exactly(turn_answer(names, &turned))].concat())
        }
        Change::Resize { actor, collider, settings, keep, resized, .. } => {
            let own = vec![on(actor, collider), ("keep", keep.into())];
            ("resize", [own, settings::keys(&settings)?, exactly(resize_answer(&resized))].concat())
        }
        Change::Ignore { actor, other, undo, .. } => {
            ("ignore", vec![of(actor), ("other", names.of_actor(other).into()), ("undo", undo.into())])
        }
        Change::PushOut { actor, settings, pushed, .. } => {
            ("push_out", [vec![of(actor)], settings::keys(&settings)?, exactly(push_answer(&pushed))].concat())
        }
        Change::Tick { events, .. } => ("tick", vec![("expect", tick_answer(names, &events))]),
        _ => return Err(UNKNOWN),
    };
    line(op, keys)
}

/// A world that has been used is spelt out as bytes. No list of steps could give it the same free handles, overlaps
/// and pending touches, and the replay depends on all of those.
fn open(snapshot: Snapshot) -> Result<String> {
    let mut world = World::new();
    world.restore(&snapshot);
    let (axis, blank) = if world.is_y_up() { ("up", World::y_up()) } else { ("down", World::new()) };
    let keys = vec![("version", 1_u32.into()), ("y_axis", axis.into()), ("tolerance", world.tolerance().into())];
    let mut text = line("world", keys)?;

    let bytes = snapshot.with_extra(&[]).to_bytes();
    if !blank.with_tolerance(world.tolerance()).is_ok_and(|blank| blank.save().to_bytes() == bytes) {
        text += &line("restore", vec![("data", BASE64_STANDARD.encode(bytes).into())])?;
    }
    Ok(text)
}

fn line(op: &'static str, keys: Entries) -> Result<String> {
    let text = format!("{}\n", Value::object([("op", op.into())].into_iter().chain(keys)));
    if text.len() < MAX_STEP_BYTES { Ok(text) } else { Err(TOO_BIG) }
}

fn exactly(answer: Value) -> Entries {
    vec![("expect", answer), ("expect_within", 0_u32.into())]
}

fn collider(id: ColliderId, settings: &[(&'static str, Setting)]) -> Result<Value> {
    Ok(Value::object([("name", collider_by_handle(id).into())].into_iter().chain(settings::keys(settings)?)))
}
