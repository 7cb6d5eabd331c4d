//! Finds the line that a move follows, for a viewer, by previewing larger and larger shares of it.

use hitwell::{ActorId, Move, Vec2, World};

/// How often a stretch may be halved, and how often it must be if the move met something.
const MOST_HALVINGS: u32 = 8;
const LEAST_HALVINGS: u32 = 2;
/// How far from straight a stretch may be, as a share of the whole move.
const STRAIGHT: f32 = 1.0 / 256.0;

/// A share of the move, and where it ends.
type Stop = (f32, Vec2);

struct Trace<'a> {
    world: &'a World,
    actor: ActorId,
    by: Vec2,
    how: Move,
    slack: f32,
    path: Vec<Vec2>,
}

/// The corners of the path, from where the actor is to where the move would leave it.
pub(super) fn trace(world: &World, actor: ActorId, by: Vec2, how: Move) -> Result<Vec<Vec2>, hitwell::Error> {
    let (start, whole) = (world.actor(actor)?.at(), world.preview(actor, by, how)?);
    let slack = by.length() * STRAIGHT + world.tolerance();
    let mut trace = Trace { world, actor, by, how, slack, path: vec![start] };
    trace.follow((0.0, start), (1.0, whole.at()), if whole.hits().is_empty() { LEAST_HALVINGS } else { 0 })?;
    Ok(trace.path)
}

impl Trace<'_> {
    fn follow(&mut self, from: Stop, to: Stop, halvings: u32) -> Result<(), hitwell::Error> {
        let share = (from.0 + to.0) / 2.0;
        let middle = (share, self.world.preview(self.actor, self.by * share, self.how)?.at());
        // A stretch that ends at rest may have bent anywhere in its first half.
        let rests = middle.1 == to.1 && from.1 != to.1;
        let is_bent = halvings < LEAST_HALVINGS || rests || !self.is_between(middle.1, from.1, to.1);
        if is_bent && halvings < MOST_HALVINGS {
            self.follow(from, middle, halvings + 1)?;
            return self.follow(middle, to, halvings + 1);
        }
        if let [.., before, last] = self.path[..]
            && self.is_between(last, before, to.1)
        {
            self.path.pop();
        }
        self.path.push(to.1);
        Ok(())
    }

    fn is_between(&self, point: Vec2, from: Vec2, to: Vec2) -> bool {
        let line = to - from;
        let share = if line == Vec2::ZERO { 0.0 } else { ((point - from).dot(line) / line.dot(line)).clamp(0.0, 1.0) };
        (point - from - line * share).length() <= self.slack
    }
}
