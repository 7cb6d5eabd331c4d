//! Finds the line that a move follows, for a viewer, by previewing larger and larger shares of it.

use crate::state::State;
use hitwell::{ActorId, Move, Vec2, World};

/// How often a stretch may be halved, and how often it must be if the move met something.
const MOST_HALVINGS: u32 = 10;
const LEAST_HALVINGS: u32 = 2;
/// How far from straight and even a stretch may be, as a share of the whole move.
const STRAIGHT: f32 = 1.0 / 1024.0;
/// The stops crowd about each corner. Those within this many times the slack of the line are dropped.
const CROWD: f32 = 4.0;

/// A share of the move, and where it ends.
type Stop = (f32, Vec2);

struct Trace<'a> {
    world: &'a World,
    actor: ActorId,
    by: Vec2,
    how: Move,
    slack: f32,
    stops: Vec<Vec2>,
}

/// Traces moves that are about to be made, if there is a viewer. A bad move is left for the world to refuse.
pub(super) fn watch(state: &mut State, moves: &[(ActorId, [f32; 2], Move)]) {
    if let Some(watched) = &mut state.watched {
        let traces = moves.iter().map(|&(actor, by, how)| trace(&state.world, actor, by.into(), how));
        watched.traces = traces.map(Result::unwrap_or_default).collect();
    }
}

/// The corners of the path, from where the actor is to where the move would leave it.
fn trace(world: &World, actor: ActorId, by: Vec2, how: Move) -> Result<Vec<Vec2>, hitwell::Error> {
    let (start, whole) = (world.actor(actor)?.at(), world.preview(actor, by, how)?);
    let slack = by.length() * STRAIGHT + world.tolerance();
    let mut trace = Trace { world, actor, by, how, slack, stops: vec![start] };
    trace.follow((0.0, start), (1.0, whole.at()), if whole.hits().is_empty() { LEAST_HALVINGS } else { 0 })?;
    let mut corners = vec![start];
    add_corners(&trace.stops, CROWD * slack, &mut corners);
    Ok(corners)
}

impl Trace<'_> {
    fn follow(&mut self, from: Stop, to: Stop, halvings: u32) -> Result<(), hitwell::Error> {
        let share = (from.0 + to.0) / 2.0;
        let middle = (share, self.world.preview(self.actor, self.by * share, self.how)?.at());
        // Between two corners the pace is even, so half of the share goes half of the way.
        let may_bend = halvings < LEAST_HALVINGS || (middle.1 - (from.1 + to.1) / 2.0).length() > self.slack;
        if may_bend && halvings < MOST_HALVINGS {
            self.follow(from, middle, halvings + 1)?;
            return self.follow(middle, to, halvings + 1);
        }
        self.stops.push(to.1);
        Ok(())
    }
}

/// Adds those of the stops after the first that matter, by Ramer, Douglas and Peucker's method.
fn add_corners(stops: &[Vec2], slack: f32, corners: &mut Vec<Vec2>) {
    let [from, between @ .., to] = stops else { return };
    let distances = between.iter().map(|&stop| distance(stop, *from, *to));
    match distances.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, farthest)) if distance > slack => {
            add_corners(&stops[..=farthest], slack, corners);
            add_corners(&stops[farthest..], slack, corners);
        }
        _ => corners.push(*to),
    }
}

/// From a point to a segment.
fn distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let line = to - from;
    let along = (point - from).dot(line);
    let share = if along > 0.0 { (along / line.dot(line)).min(1.0) } else { 0.0 };
    (point - from - line * share).length()
}
