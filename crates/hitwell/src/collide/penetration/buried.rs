//! A shape that is too thin to be deep in any one piece is still inside the solids if it lies in a seam between them.
//!
//! It must be held from both sides at one place. One that only fits between two walls is held too, but is in neither.
//!
//! ```text
//!     ####|####        ####|
//!     ####|####            |
//!         |                |####
//!      buried           touching
//! ```

use super::{FULL_EFFORT, Penetration, Solids};
use crate::Shape;
use crate::collide::Line;
use crate::math::{Aabb, Rot, Tolerance, V, max, min};
use crate::shape::{Core, Placed};
use std::cell::Cell;

pub(crate) fn is_buried(thin: &Placed, solids: Solids, tol: f64) -> bool {
    is_held(thin, solids, tol)
        && thin.any_piece(Aabb::EVERYWHERE, &mut |piece| is_held_at_one_place(thin, piece.convex().core(), solids, tol))
}

/// Whether a shape cannot get clear of the solids within the tolerance.
fn is_held(thin: &Placed, solids: Solids, tol: f64) -> bool {
    let half = tol * Tolerance::HAIR;
    let penetration = Penetration {
        bodies: &[*thin],
        solids,
        fatten: &|convex| convex.widen(half),
        tol,
        slack: half * Tolerance::GRAZE,
        start: None,
        up: V::UP,
        effort: Cell::new(FULL_EFFORT),
    };
    penetration.nearest(tol + half * Tolerance::GRAZE).is_none()
}

/// Whether a short stretch of one of its pieces is held. A seam starts and ends where one of the solids beside it does.
fn is_held_at_one_place(thin: &Placed, core: Core, solids: Solids, tol: f64) -> bool {
    let (from, by, half_width) = core.spine();
    let (length, reach, pad) = (by.length(), Tolerance::NEARBY * tol, half_width + tol);
    if length <= reach && thin.is_one_piece() {
        return true;
    }
    let (line, mut places) = (Line { from, way: if length > 0.0 { by / length } else { V::UP } }, Vec::new());
    solids(0, Tolerance { base: tol }.around(thin.bounds()), &mut |_, solid| {
        solid.pieces_along(from, by, V::splat(pad), |piece| {
            line.span(piece.convex().core(), pad).inspect(|span| places.extend([span.enter, span.leave]));
            1.0
        });
    });
    places.into_iter().map(|place| max(min(place, length), 0.0)).any(|place| {
        let (start, end) = (max(place - reach, -core.radius), min(place + reach, length + core.radius));
        let shape = &Shape::rect([(end - start) as f32, 2.0 * half_width as f32]);
        let (at, rot) = (line.at((start + end) * 0.5), Rot { cos: line.way.x, sin: line.way.y });
        is_held(&Placed { shape, at, rot, ..*thin }, solids, tol)
    })
}
