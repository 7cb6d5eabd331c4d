//! What was loaded and why, for programs.

use super::flag;
use crate::failure::Failure;
use hitwell::{Vec2, World};
use hitwell_levels::{Map, Object, Pick, Value};
use serde_json::json;

/// Markers that share a template share its properties, so writing them all could take far more than the file.
const MOST_PROPERTY_BYTES: usize = 64 << 20;

pub fn report_json(map: &Map, world: &World) -> Result<serde_json::Value, Failure> {
    let levels = map
        .levels()
        .iter()
        .map(|level| json!({ "name": level.name(), "at": point(level.center()), "size": point(level.size()) }));
    let mut written = 0;
    let markers = map.markers().map(|marker| {
        let marker = marker_json(marker);
        written += marker["properties"].to_string().len();
        let too_much = || Failure::new("the properties of its markers are past the limit of 64 MiB for --json");
        if written <= MOST_PROPERTY_BYTES { Ok(marker) } else { Err(too_much()) }
    });
    Ok(json!({
        "levels": levels.collect::<Vec<_>>(),
        "picks": map.picks().iter().map(pick_json).collect::<Vec<_>>(),
        "alternatives": map.alternatives().iter().map(pick_json).collect::<Vec<_>>(),
        "actors": map.actors().count(),
        "colliders": world.colliders().count(),
        "markers": markers.collect::<Result<Vec<_>, _>>()?,
        "warnings": map.warnings(),
    }))
}

fn pick_json(pick: &Pick) -> serde_json::Value {
    let (role, cells, objects) = (flag(pick.role()).replace('-', "_"), pick.cells(), pick.objects());
    json!({ "role": role, "selector": pick.selector(), "reason": pick.reason(), "cells": cells, "objects": objects })
}

fn marker_json(marker: &Object) -> serde_json::Value {
    json!({
        "name": marker.name(),
        "class": marker.class(),
        "tags": marker.tags().collect::<Vec<_>>(),
        "id": marker.id(),
        "layer": marker.layer().name(),
        "level": marker.layer().level().name(),
        "at": point(marker.at()),
        "size": point(marker.size()),
        "angle": number(marker.angle().to_degrees()),
        "points": marker.points().iter().copied().map(point).collect::<Vec<_>>(),
        "properties": marker.properties().map(|(name, value)| (name, property_json(value))).collect::<serde_json::Value>(),
    })
}

pub fn property_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Number(number) => plain(*number),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(property_json).collect(),
        Value::Members(members) => members.iter().map(|(name, value)| (name, property_json(value))).collect(),
        _ => serde_json::Value::Null,
    }
}

fn point(point: Vec2) -> serde_json::Value {
    json!([number(point.x), number(point.y)])
}

/// With the shortest digits that read back as the same 32-bit float.
fn number(number: f32) -> serde_json::Value {
    number.to_string().parse().map_or(serde_json::Value::Null, plain)
}

/// A whole number has no `.0`, so that a reader can take it as an integer.
fn plain(number: f64) -> serde_json::Value {
    let whole = number as i64;
    if whole < i64::MAX && whole as f64 == number { json!(whole) } else { json!(number) }
}
