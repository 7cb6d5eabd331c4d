//! The one-way rule, for moves, turns, casts, rays and push-outs alike: a one-way piece blocks only on a side that
//! faces its own up, and only what is not already inside the same tile or collider.

use super::{any_pair, gap};
use crate::math::{Aabb, Tolerance, V};
use crate::shape::{Core, Piece, Placed};

/// Which way is up for the one-way pieces of a shape. It turns with the shape.
#[inline]
pub(crate) fn own_up(placed: &Placed<'_>) -> V {
    placed.rot.apply(placed.up())
}

/// Whether a side with this normal blocks, on a one-way piece with this up.
#[inline]
pub(crate) fn blocks(up: V, normal: V) -> bool {
    normal.dot(up) >= Tolerance::ONE_WAY
}

/// Whether a body is deeper than `tol` in the shape or, if that is a grid, the tile that a piece is of.
pub(crate) fn is_inside(body: &Placed<'_>, solid: &Placed<'_>, piece: &Piece, tol: f64) -> bool {
    any_pair(body, solid, Tolerance { base: tol }, &mut |mine, theirs| {
        theirs.tile() == piece.tile() && gap(mine.convex().core(), theirs.convex().core(), V::UP).distance < -tol
    })
}

/// The same for a point that is more than touching deep.
pub(crate) fn is_point_inside(point: V, solid: &Placed<'_>, piece: &Piece, tol: f64) -> bool {
    solid.any_piece(Aabb::of([point]), &mut |theirs| {
        theirs.tile() == piece.tile()
            && gap(Core::point(&point), theirs.convex().core(), V::UP).distance < -tol * Tolerance::TOUCH
    })
}
