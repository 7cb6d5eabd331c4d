//! The one-way rule, for moves, turns, casts, rays and push-outs alike: a one-way piece blocks only on a side that
//! faces its own up, and only what is not already inside the same tile or collider.

use super::{any_pair, gap};
use crate::math::{Aabb, Tolerance, V};
use crate::shape::{Core, Placed};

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

/// Whether a body is deeper than `tol` in one cell of a grid or, with no cell, in any piece of a shape.
pub(crate) fn is_inside(body: &Placed<'_>, solid: &Placed<'_>, cell: Option<[u32; 2]>, tol: f64) -> bool {
    any_pair(body, solid, Tolerance { base: tol }, &mut |mine, theirs| {
        theirs.cell == cell && gap(mine.convex().core(), theirs.convex().core(), V::UP).distance < -tol
    })
}

/// Whether a point is more than touching deep in a shape or, if that is a grid, in one tile: a part of a cell.
pub(crate) fn is_point_inside(point: V, solid: &Placed<'_>, tile: (Option<[u32; 2]>, u32), tol: f64) -> bool {
    solid.any_piece(Aabb::of([point]), &mut |piece| {
        (piece.cell, piece.part) == tile
            && gap(Core::point(&point), piece.convex().core(), V::UP).distance < -tol * Tolerance::TOUCH
    })
}
