//! The collider nearest to a point.

use crate::Hit;
use crate::collide::{Gap, contact, gap};
use crate::filter::QueryFilter;
use crate::math::{Aabb, V, max};
use crate::shape::{Core, PieceKey, Shape};
use crate::store::Store;
use crate::{ColliderId, Pose};

struct Best {
    rank: (f64, ColliderId, PieceKey),
    gap: Gap,
    cell: Option<[u32; 2]>,
}

pub(crate) fn nearest(store: &Store, point: V, within: f64, filter: QueryFilter<'_>) -> Option<Hit> {
    let tol = store.tolerance();
    let mut best: Option<Best> = None;
    // Rounding must not hide a tie, or the winner would depend on the order of the search.
    let slack = |distance: f64| tol.at(point.abs() + V::splat(distance)) * crate::math::Tolerance::LEVEL;
    let mut reach = within + slack(within);
    store.around(point, reach, filter.wanted(), |collider| {
        if filter.sees(collider) {
            let placed = collider.placed();
            placed.pieces_ranked(
                reach,
                |bounds| bounds.distance(Aabb::of([point])),
                |piece| {
                    let gap = gap(Core::point(&point), piece.convex.core(), placed.up());
                    let rank = (max(gap.distance, 0.0), collider.id(), piece.key());
                    if rank.0 <= reach && best.as_ref().is_none_or(|best| rank < best.rank) {
                        reach = reach.min(rank.0 + slack(rank.0));
                        best = Some(Best { rank, gap, cell: piece.cell });
                    }
                    reach
                },
            );
        }
        reach
    });
    let Best { rank: (distance, id, _), gap, cell } = best?;
    let collider = store.collider_at(id.index);
    let mut normal = gap.normal;
    if distance <= tol.at(point) && !collider.placed().is_one_piece() {
        // In or on a shape of many pieces, the nearest side of one of them may be a seam.
        let dot = Shape::circle(0.0);
        let probe = dot.checked_at(Pose::new(point.round()), store.y_up()).ok()?;
        normal = contact(&probe, &collider.placed(), tol, &|| 0.0).map_or(normal, |contact| contact.normal().into());
    }
    Some(Hit::new(store, id.index, cell, point - gap.normal * distance, normal, distance))
}
