//! Keeps a push-out on the bodies' own side of a wall that they are sunk in.
//!
//! The middle of the bodies is swept as a tiny disc, and may not enter a piece from the open. It may go on from a piece
//! that it is in to one that abuts it, if the two are one mass of ground and the second is no thin wall.
//!
//! ```text
//!     +--|--+                  +--|--+
//!  <- | x|  |   but never      | x|  | ->
//!     +--|--+                  +--|--+
//! ```

use super::obstacle::Obstacle;
use super::{Pair, Penetration, Start};
use crate::collide::{Line, Minkowski, Span};
use crate::math::{Aabb, Tolerance, V, min};
use crate::shape::{Convex, Points};
use crate::sort::Sort;

/// A tile is a wall, and not more of the ground, if the tile before it is this many times as thick.
const WALL_RATIO: f64 = 3.0;

/// The centre of the bodies' bounds.
#[derive(Clone, Copy)]
pub(crate) struct Middle {
    pub now: V,
    /// Where it was before a turn or a new shape, which decides its side.
    pub before: V,
}

/// A piece that the middle is in, at the start or on its way.
struct Crossing {
    pair: Pair,
    cell: Option<[u32; 2]>,
    width: f64,
    span: Span,
    is_start: bool,
    obstacle: Obstacle,
}

impl Penetration<'_> {
    /// The first piece that the middle may not enter, on the straight way from where it was to where `by` takes it.
    pub(super) fn first_wall_of_middle(&self, start: Start<'_>, by: V) -> Option<(Pair, Obstacle)> {
        let mut crossings = self.crossings(start.middle?, by);
        crossings.order_by(|a, b| {
            b.is_start.cmp(&a.is_start).then(a.span.enter.total_cmp(&b.span.enter)).then(a.pair.cmp(&b.pair))
        });
        let half = self.bodies.iter().fold(Aabb::EMPTY, |bounds, body| bounds.join(body.bounds())).half();
        let is_one_mass = |from: &Crossing, to: &Crossing| match from.pair.solid == to.pair.solid {
            true => to.width > 0.0 && (to.cell == from.cell || to.width * WALL_RATIO >= from.width),
            false => {
                let is_thick = to.width + self.tol >= 2.0 * min(half.x, half.y);
                is_thick && (start.is_fixed)(from.pair.solid) && (start.is_fixed)(to.pair.solid)
            }
        };
        let is_open = |nth: usize| {
            let to = &crossings[nth];
            let leads_in = |from: &Crossing| from.span.leave >= to.span.enter && is_one_mass(from, to);
            to.is_start || crossings[..nth].iter().rev().any(leads_in)
        };
        let wall = (0..crossings.len()).find(|&nth| !is_open(nth))?;
        let Crossing { pair, obstacle, .. } = crossings.swap_remove(wall);
        Some((pair, obstacle))
    }

    fn crossings(&self, middle: Middle, by: V) -> Vec<Crossing> {
        let disc = Convex { points: Points::from_slice(&[middle.now]), radius: self.tol * Tolerance::THIN };
        let (from, path) = (middle.before - middle.now, middle.now + by - middle.before);
        let (pad, mut crossings) = (self.tol * Tolerance::NEARBY, Vec::new());
        if path.length() <= Tolerance::SPECK {
            return crossings;
        }
        let line = Line { from, way: path / path.length() };
        for body in 0..self.bodies.len() {
            (self.solids)(body, Aabb::of([middle.before, middle.now + by]).padded(pad), &mut |id, solid| {
                solid.pieces_along(middle.before, path, V::splat(pad), |piece| {
                    let convex = piece.convex();
                    let sum = Minkowski::new(&convex, &disc);
                    let is_start = sum.gap(from).distance + disc.radius <= self.tol * Tolerance::SETTLED;
                    let obstacle = Obstacle::new(sum, from, self.slack, self.tol, self.tol);
                    if self.pushes(id, piece)
                        && (is_start || obstacle.is_crossed(by))
                        && let Some(span) = obstacle.span(line.way)
                    {
                        let pair = Pair { solid: id, piece: piece.key(), body: Pair::MIDDLE };
                        let (cell, width) = (piece.cell, convex.width());
                        crossings.push(Crossing { pair, cell, width, span, is_start, obstacle });
                    }
                    if self.spend(Self::OBSTACLE_COST) { 1.0 } else { -1.0 }
                });
            });
        }
        crossings
    }
}
