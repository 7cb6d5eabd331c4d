//! Actors, colliders and shapes as the page's data.

use super::data::{list, object};
use hitwell::{ActorKind, ActorRef, ColliderRef, Shape, ShapeView, Tiles};
use hitwell_scene::for_cli::Value;
use std::collections::BTreeSet;

pub fn actor(actor: &ActorRef) -> Value {
    let kind = match actor.kind() {
        ActorKind::Fixed => "fixed",
        ActorKind::Platform => "platform",
        _ => "mobile",
    };
    object([("kind", kind.into()), ("tag", actor.tag().to_string().into())])
}

/// All but its shape. Numbers of 64 bits go as text, since JavaScript's would round them.
pub fn collider(collider: &ColliderRef) -> Value {
    let flags = [
        ("sensor", collider.is_sensor()),
        ("strict", collider.is_strict()),
        ("one-way", collider.is_one_way()),
        ("disabled", !collider.is_enabled()),
        ("hidden", !collider.shows_debug()),
    ];
    object([
        ("offset", collider.offset().into()),
        ("angle", collider.angle().to_degrees().into()),
        ("tag", collider.tag().to_string().into()),
        ("layers", layers(collider.layers())),
        ("mask", layers(collider.mask())),
        ("blocked_by", layers(collider.blocked_by())),
        ("flags", list(flags.into_iter().filter(|&(_, is_set)| is_set).map(|(word, _)| word))),
    ])
}

fn layers(bits: u64) -> Value {
    let numbers =
        |bits: u64| (0..64).filter(|n| bits >> n & 1 == 1).map(|n| n.to_string()).collect::<Vec<_>>().join(", ");
    match bits.count_ones() {
        0 => "none".into(),
        64 => "all".into(),
        48.. => format!("all but {}", numbers(!bits)).into(),
        _ => numbers(bits).into(),
    }
}

pub fn shape(shape: &Shape) -> Value {
    let (kind, key, value) = match shape.view() {
        ShapeView::Circle(radius) => ("circle", "radius", radius.into()),
        ShapeView::Rect(size) => ("rect", "size", size.into()),
        ShapeView::Capsule(size) => ("capsule", "size", size.into()),
        ShapeView::Segment(points) => ("segment", "points", list(points)),
        ShapeView::Polygon(points) => ("polygon", "points", list(points.iter().copied())),
        ShapeView::Polyline(points) => ("polyline", "points", list(points.iter().copied())),
        ShapeView::Tiles(tiles) => return grid(tiles),
        _ => ("circle", "radius", Value::Number(0.0)),
    };
    object([("kind", kind.into()), (key, value)])
}

fn grid(tiles: &Tiles) -> Value {
    let legend = tiles.legend_entries().map(|(character, tile)| {
        object([
            ("code", u32::from(character).into()),
            ("shape", shape(tile.shape())),
            ("offset", tile.shape_offset().into()),
            ("one_way", tile.is_one_way().into()),
        ])
    });
    object([
        ("kind", "tiles".into()),
        ("size", tiles.cell_size().into()),
        ("cells", list([tiles.columns(), tiles.rows()])),
        ("legend", list(legend)),
        ("runs", list(runs(tiles).into_iter().map(list))),
    ])
}

/// The rows in which a grid differs from what it was, and their runs, unless it differs in more than its cells.
pub fn changed_rows(old: &Shape, new: &Shape) -> Option<[Value; 2]> {
    let (ShapeView::Tiles(old), ShapeView::Tiles(new)) = (old.view(), new.view()) else { return None };
    let frame = |tiles: &Tiles| (tiles.cell_size(), tiles.columns(), tiles.rows());
    (frame(old) == frame(new) && old.legend_entries().eq(new.legend_entries())).then(|| {
        let [old, new] = [old, new].map(|tiles| BTreeSet::from_iter(runs(tiles)));
        let rows: BTreeSet<u32> = old.symmetric_difference(&new).map(|run| run[0]).collect();
        let runs = list(new.into_iter().filter(|run| rows.contains(&run[0])).map(list));
        [list(rows), runs]
    })
}

/// Each stretch of one character in a row, empty cells aside: the row, its first column and the one past its last, and
/// the character's code.
pub fn runs(tiles: &Tiles) -> Vec<[u32; 4]> {
    let mut runs = Vec::new();
    let join = |next: &mut [u32; 4], [row, _, end, code]: &mut [u32; 4]| {
        let goes_on = [next[0], next[1], next[3]] == [*row, *end, *code];
        *end = if goes_on { next[2] } else { *end };
        goes_on
    };
    for ([column, row], character) in tiles.filled() {
        let mut cell = [row, column, column + 1, character.into()];
        if !runs.last_mut().is_some_and(|last| join(&mut cell, last)) {
            runs.push(cell);
        }
    }
    // The cells come block by block.
    runs.sort_unstable();
    runs.dedup_by(join);
    runs
}
