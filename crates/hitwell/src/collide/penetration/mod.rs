//! The minimum translation that takes some shapes, the bodies, out of many solids at once.
//!
//! Leaving one solid at a time gives the wrong answer at seams and may never end. Instead each pair of convex pieces
//! gives a Minkowski difference, an obstacle, and the answer is the point nearest to the origin that is in no obstacle.
//! Pieces are looked up only where the search has got to, so its cost follows the penetration depth and not the limit.

mod buried;
mod middle;
mod nearest;
mod obstacle;
mod walls;

use super::Minkowski;
use super::overlap::{any_pair, pieces_overlap, tolerance_between};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::PieceKey;
use crate::shape::{Convex, Piece, Placed};
use crate::sort::Sort;
pub(crate) use buried::is_buried;
pub(crate) use middle::Middle;
use obstacle::Obstacle;
use rustc_hash::FxHashSet;
use std::cell::Cell;

/// Visits the solids, each with a number of its own, that block one of the bodies and may be near some bounds.
pub(crate) type Solids<'a> = &'a dyn Fn(usize, Aabb, VisitSolid);
pub(crate) type VisitSolid<'a> = &'a mut dyn FnMut(u32, &Placed);

/// How many pairs of pieces a search may look at before it gives up.
pub(crate) const FULL_EFFORT: u64 = 1 << 22;

/// Each piece of a body that has no more than this many searches a grid by itself.
const FEW_PIECES: usize = 64;

pub(crate) struct Penetration<'a> {
    /// Shapes that move as one.
    pub bodies: &'a [Placed<'a>],
    pub solids: Solids<'a>,
    /// Makes a piece of a body thick enough not to fit down a seam, by a few times `tol` at most.
    pub fatten: &'a dyn Fn(&mut Convex),
    pub tol: f64,
    /// The penetration that may be left at the end, so that a body fits a gap of exactly its own width.
    pub slack: f64,
    /// Given for a push-out, which may not go through walls. A contact query has none, and only measures depth.
    pub start: Option<Start<'a>>,
    pub up: V,
    /// How many more pairs may be looked at. Once it is spent the answer is always `None`, so the order in
    /// which solids were visited cannot show.
    pub effort: Cell<u64>,
}

/// How things stand before a push-out.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    /// The solids that the bodies penetrate, in order.
    pub sunk_in: &'a [u32],
    /// A body that is no deeper than this in a piece, once fattened, only touches it.
    pub touch: f64,
    /// Given if the bodies must come out on their own side of a wall.
    pub middle: Option<Middle>,
    pub is_one_way: &'a dyn Fn(u32) -> bool,
    pub is_fixed: &'a dyn Fn(u32) -> bool,
}

/// A piece of a solid and a piece of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pair {
    solid: u32,
    piece: PieceKey,
    body: (usize, PieceKey),
}

impl Pair {
    /// Stands for the bodies' middle in place of a piece.
    const MIDDLE: (usize, PieceKey) = (usize::MAX, [0; 4]);
}

type Pairs = FxHashSet<Pair>;

impl Penetration<'_> {
    /// The effort of making an obstacle, where looking at a pair of pieces is 1.
    const OBSTACLE_COST: usize = 16;

    /// The solids that the bodies reach into, in order, each with its greatest depth in any one piece.
    pub fn depths(&self) -> Vec<(u32, f64)> {
        let mut sunk: Vec<(u32, f64)> = Vec::new();
        self.each_near_pair(V::ZERO, &mut |pair, sum| {
            let depth = -sum.gap(V::ZERO).distance;
            if depth > self.slack {
                sunk.push((pair.solid, depth));
            }
        });
        sunk.order_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        sunk.dedup_by_key(|&mut (solid, _)| solid);
        sunk
    }

    pub fn has_effort(&self) -> bool {
        self.effort.get() > 0
    }

    /// Visits the pairs that may meet once the bodies have moved by `by`.
    fn each_near_pair(&self, by: V, visit: &mut dyn FnMut(Pair, Minkowski)) {
        let reach = Tolerance { base: self.tol * Tolerance::NEARBY };
        for (index, body) in self.bodies.iter().enumerate() {
            let moved = body.shifted(by);
            (self.solids)(index, reach.around(moved.bounds()), &mut |id, solid| {
                let meet = &mut |mine: &Piece, theirs: &Piece| {
                    if self.pushes(id, theirs) {
                        let pair = Pair { solid: id, piece: theirs.key(), body: (index, mine.key()) };
                        visit(pair, Minkowski::new(&theirs.convex(), &self.fattened(mine, -by)));
                    }
                    !self.spend(1)
                };
                _ = match self.meets_in_runs(body, solid) {
                    true => moved.any_piece(Aabb::EVERYWHERE, &mut |mine| match solid.beam_across(mine, reach) {
                        Some([from, by, pad]) => {
                            solid.runs_along(from, by, pad, &mut |theirs| if meet(mine, theirs) { -1.0 } else { 1.0 })
                                < 0.0
                        }
                        None => solid.any_run(reach.around(mine.bounds()), &mut |theirs| meet(mine, theirs)),
                    }),
                    false => any_pair(&moved, solid, reach, meet),
                };
            });
        }
    }

    /// A search may cross many cells of a grid however small the body is. But a push-out finds its walls cell by cell,
    /// and a thin body that is deep in a run may be deep in none of its cells.
    fn meets_in_runs(&self, body: &Placed, solid: &Placed) -> bool {
        solid.shape.piece_count().is_none()
            && body.shape.piece_count().is_some_and(|count| count <= FEW_PIECES)
            && !(self.start.is_some() && body.is_thin(self.tol))
    }

    /// The shortest step along a unit vector that frees the bodies.
    pub fn along(&self, way: V, limit: f64) -> Option<V> {
        let mut distance = 0.0;
        loop {
            let mut beyond = distance;
            self.each_near_pair(way * distance, &mut |_, sum| {
                let obstacle = self.obstacle(sum);
                if obstacle.holds(way * distance, way, self.slack) {
                    beyond = max(beyond, obstacle.span(way).map_or(distance, |span| span.leave));
                }
            });
            if beyond > limit + self.slack || !self.spend(1) {
                return None;
            }
            if beyond == distance {
                return Some(way * distance).filter(|&by| self.first_wall(by).is_none() && self.has_effort());
            }
            distance = beyond;
        }
    }

    /// One-way pieces never push, though they may bar the way.
    fn pushes(&self, solid: u32, piece: &Piece) -> bool {
        self.start.is_none_or(|start| !piece.one_way && !(start.is_one_way)(solid))
    }

    fn is_clear_of(&self, solid: u32) -> bool {
        self.start.is_some_and(|start| start.sunk_in.binary_search(&solid).is_err())
    }

    fn fattened(&self, piece: &Piece, shift: V) -> Convex {
        let mut convex = piece.convex();
        convex.points.iter_mut().for_each(|point| *point += shift);
        (self.fatten)(&mut convex);
        convex
    }

    fn obstacle(&self, sum: Minkowski) -> Obstacle {
        let touch = self.start.map_or(0.0, |start| start.touch);
        Obstacle::new(sum, V::ZERO, self.slack, min(touch, self.tol), touch)
    }

    /// Whether there is effort left after this much.
    fn spend(&self, amount: usize) -> bool {
        self.effort.set(self.effort.get().saturating_sub(amount as u64));
        self.has_effort()
    }
}

/// The one tolerance of a search. That at the centre of the bodies' bounds will do, unless they are so long that it may
/// be much less where they meet the solids.
pub(crate) fn tolerance_among(bodies: &[Placed], bounds: Aabb, solids: Solids, tol: Tolerance) -> f64 {
    let (least, central) = (tol.least_within(bounds), tol.at(bounds.center()));
    if central <= 2.0 * least {
        return central;
    }
    // Bodies that are sunk must end clear at the finest of their contacts. Others must be left alone at the coarsest.
    let (mut finest, mut coarsest, mut is_sunk) = (central, least, false);
    for (index, body) in bodies.iter().enumerate() {
        solids(index, tol.around(body.bounds()), &mut |_, solid| {
            is_sunk |= any_pair(body, solid, tol, &mut |mine, theirs| {
                let (mine, theirs) = (mine.convex(), theirs.convex());
                pieces_overlap(mine.core(), theirs.core(), tol, false) && {
                    finest = min(finest, tol.least_within(body.bounds().clip(solid.bounds())));
                    coarsest = max(coarsest, tolerance_between(mine.core(), theirs.core(), tol));
                    pieces_overlap(mine.core(), theirs.core(), tol, true)
                }
            });
        });
    }
    if is_sunk { finest } else { coarsest }
}

/// One shape as all the solids.
pub(super) fn only_solid(solid: &Placed) -> impl Fn(usize, Aabb, VisitSolid) {
    |_, _, visit| visit(0, solid)
}
