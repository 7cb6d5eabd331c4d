//! The colliders nearest to a point.

use crate::collide::{Gap, contact, gap};
use crate::error::{Result, check_point, check_reach};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, PieceKey, Shape};
use crate::store::{ColliderView, Store};
use crate::{ColliderId, Hit, Pose};
use smallvec::SmallVec;

/// As many as a game usually asks for.
const FEW: usize = 16;

/// The nearest piece of one collider.
struct Near {
    distance: f64,
    /// The way to the point, of any length.
    outward: V,
    cell: Option<[u32; 2]>,
}

/// A distance, a collider's index and a place in a list, as one number that is in their order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank(u128);

impl Rank {
    #[inline]
    fn new(distance: f64, collider: ColliderId, place: usize) -> Rank {
        Rank(u128::from(distance.abs().to_bits()) << 64 | u128::from(collider.index) << 32 | place as u128)
    }

    fn distance(self) -> f64 {
        f64::from_bits((self.0 >> 64) as u64)
    }

    fn collider(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

pub(crate) fn one(store: &Store, at: [f32; 2], within: f32, filter: QueryFilter<'_>) -> Result<Option<Hit>> {
    let mut first = None;
    each(store, at, 1, within, filter, &mut |hit| first = Some(hit)).map(|()| first)
}

pub(crate) fn few(store: &Store, at: [f32; 2], count: usize, within: f32, filter: QueryFilter<'_>) -> Result<Vec<Hit>> {
    let mut hits = Vec::with_capacity(count.min(FEW));
    each(store, at, count, within, filter, &mut |hit| hits.push(hit)).map(|()| hits)
}

/// Visits the nearest point of each of the `count` nearest colliders, nearest first and then by handle.
fn each(
    store: &Store,
    at: [f32; 2],
    count: usize,
    within: f32,
    filter: QueryFilter<'_>,
    found: &mut dyn FnMut(Hit),
) -> Result<()> {
    let (point, within) = (V::from(check_point("position", at)?), check_reach("within", within)?);
    // Rounding must not hide a tie, or the winner would depend on the order of the search.
    let with_slack =
        |distance: f64| distance + store.tolerance().at(point.abs() + V::splat(distance)) * Tolerance::LEVEL;
    // All that were ever among the nearest, and the places in that list of those that still are, in order.
    let (mut met, mut ranks) = (SmallVec::<[Near; 2 * FEW]>::new(), SmallVec::<[Rank; 2 * FEW]>::new());
    let mut reach = with_slack(within.into());
    if count > 0 {
        store.around(point, reach, filter.wanted(), |collider| {
            let near = filter.sees(collider).then(|| nearest_piece(collider, point, reach, with_slack)).flatten();
            let Some(near) = near else { return reach };
            let rank = Rank::new(near.distance, collider.id(), met.len());
            met.push(near);
            ranks.push(rank);
            // They come roughly nearest first, so few have to make way.
            let (list, mut place) = (&mut ranks[..], met.len().min(count.saturating_add(1)) - 1);
            while place > 0 && rank < list[place - 1] {
                list[place] = list[place - 1];
                place -= 1;
            }
            list[place] = rank;
            ranks.truncate(count);
            reach = ranks.get(count - 1).map_or(reach, |last| min(reach, with_slack(last.distance())));
            reach
        });
    }
    ranks.iter().for_each(|rank| found(hit(store, point, rank.collider(), &met[rank.place()])));
    Ok(())
}

#[inline(always)]
fn nearest_piece(collider: ColliderView<'_>, point: V, reach: f64, with_slack: impl Fn(f64) -> f64) -> Option<Near> {
    let placed = collider.placed();
    // Most colliders are upright boxes and circles.
    if let Some((half, radius)) = placed.rounded_box() {
        let (offset, core) = (point - placed.at, half - V::splat(radius));
        let outward = offset - offset.max(-core).min(core);
        if outward.largest() > placed.at.largest() * Tolerance::ASKEW {
            let distance = max(outward.length() - radius, 0.0);
            return (distance <= reach).then_some(Near { distance, outward, cell: None });
        }
        let (piece, mut corners) = (placed.box_piece()?, [V::ZERO; 4]);
        let Gap { distance, normal } = gap(Core::point(&point), piece.to_core(&mut corners), placed.up());
        return Some(Near { distance: max(distance, 0.0), outward: normal, cell: None })
            .filter(|it| it.distance <= reach);
    }
    nearest_of_pieces(collider, point, reach, &with_slack)
}

fn nearest_of_pieces(
    collider: ColliderView<'_>,
    point: V,
    mut reach: f64,
    with_slack: &dyn Fn(f64) -> f64,
) -> Option<Near> {
    let (placed, mut best) = (collider.placed(), None::<(Near, PieceKey)>);
    placed.pieces_ranked(reach, &|bounds| bounds.distance(Aabb::of([point])), &mut |piece| {
        let Gap { distance, normal } = gap(Core::point(&point), piece.convex().core(), placed.up());
        let (distance, key) = (max(distance, 0.0), piece.key());
        if distance <= reach && best.as_ref().is_none_or(|best| (distance, key) < (best.0.distance, best.1)) {
            reach = min(reach, with_slack(distance));
            best = Some((Near { distance, outward: normal, cell: piece.cell }, key));
        }
        reach
    });
    Some(best?.0)
}

fn hit(store: &Store, point: V, index: u32, &Near { distance, outward, cell }: &Near) -> Hit {
    let (collider, tol, normal) = (store.collider_at(index), store.tolerance(), outward / outward.length());
    // In or on a shape of many pieces, the nearest side of one of them may be a seam.
    let true_normal = || {
        let dot = Shape::circle(0.0);
        let probe = dot.checked_at(Pose::new(point.round()), store.y_up()).ok()?;
        Some(contact(&probe, &collider.placed(), tol, &|| 0.0).ok()?.normal().into())
    };
    let may_be_seam = distance <= tol.at(point) && !collider.placed().is_one_piece();
    let outward = may_be_seam.then(true_normal).flatten().unwrap_or(normal);
    Hit::new(store, index, cell, point - normal * distance, outward, distance)
}
