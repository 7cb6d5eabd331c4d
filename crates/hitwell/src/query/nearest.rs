//! The colliders nearest to a point.

use crate::collide::{Gap, contact, gap};
use crate::error::{Result, check_point, check_reach};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, PieceKey, Shape};
use crate::store::{ColliderView, Store};
use crate::{ColliderId, Hit, Pose};
use smallvec::SmallVec;

/// The nearest piece of one collider.
struct Near {
    rank: (f64, ColliderId, PieceKey),
    normal: V,
    cell: Option<[u32; 2]>,
}

/// The nearest point of each of the `count` nearest colliders, nearest first and then by handle.
pub(crate) fn nearest<'a>(
    store: &'a Store,
    at: [f32; 2],
    count: usize,
    within: f32,
    filter: QueryFilter<'_>,
) -> Result<impl Iterator<Item = Hit> + use<'a>> {
    let (point, within) = (V::from(check_point("position", at)?), check_reach("within", within)?);
    // Rounding must not hide a tie, or the winner would depend on the order of the search.
    let with_slack =
        |distance: f64| distance + store.tolerance().at(point.abs() + V::splat(distance)) * Tolerance::LEVEL;
    let (mut found, mut reach) = (SmallVec::<[Near; 8]>::new(), with_slack(within.into()));
    if count > 0 {
        store.around(point, reach, filter.wanted(), |collider| {
            let near = filter.sees(collider).then(|| nearest_piece(collider, point, reach, with_slack)).flatten();
            let Some(near) = near else { return reach };
            let place = found.partition_point(|other| other.rank < near.rank);
            if place < count {
                found.truncate(count - 1);
                found.insert(place, near);
                reach = found.get(count - 1).map_or(reach, |last| min(reach, with_slack(last.rank.0)));
            }
            reach
        });
    }
    Ok(found.into_iter().map(move |near| hit(store, point, near)))
}

#[inline]
fn nearest_piece(
    collider: ColliderView<'_>,
    point: V,
    mut reach: f64,
    with_slack: impl Fn(f64) -> f64,
) -> Option<Near> {
    let (placed, mut best) = (collider.placed(), None::<Near>);
    // Most colliders are upright boxes and circles, and the point is seldom in the core of one.
    if let Some((half, radius)) = placed.rounded_box() {
        let (offset, core) = (point - placed.at, half - V::splat(radius));
        let step = offset - offset.max(-core).min(core);
        let length = step.length();
        if length > placed.at.largest() * Tolerance::ASKEW {
            let rank = (max(length - radius, 0.0), collider.id(), PieceKey::default());
            return (rank.0 <= reach).then(|| Near { rank, normal: step / length, cell: None });
        }
    }
    placed.pieces_ranked(
        reach,
        |bounds| bounds.distance(Aabb::of([point])),
        |piece| {
            let Gap { distance, normal } = gap(Core::point(&point), piece.convex.core(), placed.up());
            let rank = (max(distance, 0.0), collider.id(), piece.key());
            if rank.0 <= reach && best.as_ref().is_none_or(|best| rank < best.rank) {
                reach = min(reach, with_slack(rank.0));
                best = Some(Near { rank, normal, cell: piece.cell });
            }
            reach
        },
    );
    best
}

fn hit(store: &Store, point: V, Near { rank: (distance, id, _), normal, cell }: Near) -> Hit {
    let (collider, tol) = (store.collider_at(id.index), store.tolerance());
    // In or on a shape of many pieces, the nearest side of one of them may be a seam.
    let true_normal = || {
        let dot = Shape::circle(0.0);
        let probe = dot.checked_at(Pose::new(point.round()), store.y_up()).ok()?;
        Some(contact(&probe, &collider.placed(), tol, &|| 0.0).ok()?.normal().into())
    };
    let may_be_seam = distance <= tol.at(point) && !collider.placed().is_one_piece();
    let outward = may_be_seam.then(true_normal).flatten().unwrap_or(normal);
    Hit::new(store, id.index, cell, point - normal * distance, outward, distance)
}
