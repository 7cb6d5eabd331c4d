//! What is drawn for a move, a turn or a query: the line that it followed, the shape that it tried, and what it met.

use super::changes::{Shown, colliders, find};
use super::data::{list, object};
use super::looks;
use crate::describe::{hits, items};
use crate::source::Scene;
use hitwell::{Angle, Shape, ShapeView, Vec2};
use hitwell_scene::Reply;
use hitwell_scene::for_cli::{self, Value, answer, last_traces};

/// The most degrees that one chord of an arc spans.
const CHORD: f32 = 3.0;

#[derive(Default)]
struct Trail<'a> {
    path: Vec<Vec2>,
    /// Where the path would have gone, with nothing in the way.
    wanted: Vec<Vec2>,
    hits: &'a [Value],
    shape: Option<Value>,
    /// Where the shape is drawn, and its angle there.
    places: Vec<Vec2>,
    angle: Option<f32>,
}

impl From<Trail<'_>> for Value {
    fn from(trail: Trail) -> Value {
        let hit = |hit: &Value| Some(list([point(hit, "point")?, point(hit, "normal")?]));
        object([
            ("path", list(trail.path)),
            ("wanted", list(trail.wanted)),
            ("hits", list(trail.hits.iter().filter_map(hit))),
            ("shape", trail.shape.into()),
            ("places", list(trail.places)),
            ("angle", trail.angle.into()),
        ])
    }
}

/// Those of the step that has just run. `shown` must still be the world before it.
pub fn trails(scene: &Scene, shown: &Shown, reply: &Reply, asked: &Value) -> Option<Vec<Value>> {
    let (op, answer) = (reply.op()?, answer(reply));
    let (at, start) = (point(asked, "at"), || shown.position(asked.get("actor")?.as_text()?));
    let line = |path| Trail { path, hits: hits(answer), ..Trail::default() };
    let shaped = |path, places| {
        let shape = for_cli::shape(reply).as_ref().map(looks::shape);
        Trail { shape, places, angle: number(asked, "angle"), ..line(path) }
    };
    let trail = match op {
        "move" => moved(asked, answer, last_traces(scene).first()?)?,
        "move_all" => {
            let moves = items(asked, "moves").iter().zip(items(answer, "moves")).zip(last_traces(scene));
            return moves.map(|((asked, answer), trace)| moved(asked, answer, trace).map(Value::from)).collect();
        }
        "move_platform" | "push_out" => line(vec![start()?, point(answer, "at")?]),
        "turn" | "turn_platform" => turned(scene, asked, answer, start()?)?,
        "ray" => line(vec![point(asked, "from")?, point(asked, "to")?]),
        "cast" => {
            let (from, to) = (point(asked, "from")?, point(asked, "to")?);
            let stop = |hit| Some(from + (to - from).normalize() * number(hit, "distance")?);
            let stops = hits(answer).iter().filter_map(stop).chain(hits(answer).is_empty().then_some(to));
            shaped(vec![from, to], [from].into_iter().chain(stops).collect())
        }
        "point" => line(vec![at?]),
        "region" | "cells" | "covered" | "fill" => shaped(vec![at?], vec![at?]),
        "free_spot" => {
            let path: Vec<_> = [at?].into_iter().chain(point(answer, "at")).collect();
            shaped(path.clone(), path)
        }
        "nearest" => {
            let found = Some(items(answer, "found")).filter(|found| !found.is_empty());
            let path = |found| [at, point(found, "point")].into_iter().flatten().collect();
            return Some(
                found.unwrap_or(std::slice::from_ref(answer)).iter().map(|it| line(path(it)).into()).collect(),
            );
        }
        "visible" => {
            let corners = answer.get("polygon").filter(|corners| !corners.items().is_empty());
            let shape = corners.map(|corners| object([("kind", "polygon".into()), ("points", corners.clone())]));
            Trail { shape, places: vec![Vec2::ZERO], ..line(vec![at?]) }
        }
        "contact" => line(vec![point(answer, "on_a")?, point(answer, "on_b")?]),
        _ => return None,
    };
    Some(vec![trail.into()])
}

/// Another move of its list may have changed its course from what was traced. Then only its ends are known.
fn moved<'a>(asked: &Value, answer: &'a Value, trace: &[Vec2]) -> Option<Trail<'a>> {
    let (from, to) = (*trace.first()?, point(answer, "at")?);
    let (path, aim) =
        (if trace.last() == Some(&to) { trace.to_vec() } else { vec![from, to] }, from + point(asked, "by")?);
    Some(Trail {
        path,
        wanted: if aim == to { Vec::new() } else { vec![from, aim] },
        hits: hits(answer),
        ..Trail::default()
    })
}

/// The arc of the actor's farthest point. An actor that gave way is taken to have done so evenly.
fn turned<'a>(scene: &Scene, asked: &Value, answer: &'a Value, from: Vec2) -> Option<Trail<'a>> {
    let actor = find(scene, asked.get("actor")?.as_text()?)?;
    let tips = colliders(scene, &actor)
        .flat_map(|collider| tips(collider.shape()).into_iter().map(move |tip| collider.pose().to_world(tip)));
    let arm = tips.map(|tip| tip - actor.at()).max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let wanted = number(asked, "by")?;
    let by = number(answer, "by").unwrap_or(wanted);
    let arc = |from: Vec2, start: f32, end: f32| {
        // Of many turns, the last shows all that there is to see.
        let sweep = (end - start).clamp(-360.0, 360.0);
        let chords = (sweep.abs() / CHORD).ceil().max(1.0);
        let left = (0..=chords as u16).rev().map(|chord| f32::from(chord) / chords);
        left.map(|left| actor.at() + (from - actor.at()) * left + arm.rotate(Angle::degrees(end - sweep * left)))
            .collect()
    };
    let wanted = if wanted == by { Vec::new() } else { arc(actor.at(), 0.0, wanted - by) };
    Some(Trail { path: arc(from, -by, 0.0), wanted, hits: hits(answer), ..Trail::default() })
}

/// Points of a shape's outline, among which one is about the farthest from any pivot.
fn tips(shape: &Shape) -> Vec<Vec2> {
    let ends = |x: f32, y: f32| [[-x, 0.0], [0.0, -y], [0.0, y], [x, 0.0]].map(Vec2::from).into();
    match shape.view() {
        ShapeView::Circle(radius) => ends(radius, radius),
        ShapeView::Capsule(size) => ends(size.x / 2.0, size.y / 2.0),
        ShapeView::Rect(Vec2 { x, y }) => [[-x, -y], [-x, y], [x, -y], [x, y]].map(|it| Vec2::from(it) / 2.0).into(),
        ShapeView::Segment(points) => points.into(),
        ShapeView::Polygon(points) | ShapeView::Polyline(points) => points.into(),
        ShapeView::Tiles(tiles) => vec![Vec2::new(tiles.cell_size().x * tiles.columns() as f32, 0.0)],
        _ => Vec::new(),
    }
}

fn number(object: &Value, key: &str) -> Option<f32> {
    as_number(object.get(key)?)
}

fn point(object: &Value, key: &str) -> Option<Vec2> {
    let [x, y] = items(object, key) else { return None };
    Some(Vec2::new(as_number(x)?, as_number(y)?))
}

fn as_number(value: &Value) -> Option<f32> {
    match *value {
        Value::Number(number) => Some(number),
        Value::Integer(whole) => Some(whole as f32),
        _ => None,
    }
}
