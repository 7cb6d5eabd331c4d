//! Two whole shapes as the Minkowski differences of their pieces, for those that come near each other.

use super::minkowski::list_sum;
use super::{Edges, Hull, add_mirrored};
use crate::math::{Aabb, V};
use crate::shape::Placed;

/// Visits each piece of `obstacle` grown by each piece of `body` that may come within `reach` of it, as the body goes
/// from where it is by a step. The origin is where the body is, and the number is the radius around the hull.
pub(crate) fn each_sum(body: &Placed, obstacle: &Placed, by: V, reach: f64, visit: &mut dyn FnMut(Hull<'_>, f64)) {
    let near = obstacle.bounds().padded(reach);
    body.each_piece(near.join(near.shifted(-by)), &mut |ours| {
        let (bounds, mut mirrored) = (ours.bounds(), Edges::new());
        obstacle.pieces_along(bounds.center(), by, bounds.half() + V::splat(reach), |theirs| {
            let mut edges = Edges::new();
            if !(ours.corners.is_empty() && theirs.corners.is_empty()) {
                if mirrored.is_empty() {
                    add_mirrored(ours.to_core(&mut [V::ZERO; 4]), &mut mirrored);
                }
                list_sum(theirs.to_core(&mut [V::ZERO; 4]), &mirrored, &mut edges);
            }
            let bounds = Aabb { min: theirs.core.min - ours.core.max, max: theirs.core.max - ours.core.min };
            visit(Hull { bounds, edges: &edges }, ours.radius + theirs.radius);
            1.0
        });
    });
}
