//! The visibility polygon: all that rays from a point reach.
//!
//! The edges that face the eye are added to an [`Envelope`], nearest first. A part of a grid or an outline that the
//! envelope already hides is never opened, so the cost follows what is seen and not what lies behind it.

mod edges;
mod envelope;
mod eye;
mod polygon;

use super::ray::Ray;
use crate::error::{Result, check_length, check_point};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Rot, V, check_spread, chord_ends};
use crate::sort::Sort;
use crate::store::{ColliderView, Store};
use crate::{Angle, Vec2};
use envelope::Envelope;
use eye::Eye;
use std::cell::RefCell;

/// The cone of a sight that goes all round: its middle and its whole width.
pub(crate) const ALL_ROUND: [Angle; 2] = [Angle::degrees(180.0), Angle::degrees(360.0)];

pub(crate) fn visible(
    store: &Store,
    at: [f32; 2],
    within: f32,
    [toward, spread]: [Angle; 2],
    filter: QueryFilter<'_>,
) -> Result<Vec<Vec2>> {
    let (at, radius) = (V::from(check_point("position", at)?), f64::from(check_length("within", within)?));
    let (toward, spread) = (Rot::new(toward.check("toward")?), check_spread(spread)?);
    let in_reach = in_reach(store, at, radius, filter);
    let eye = Eye::new(at, radius, store.tolerance().at(at), &in_reach);
    let Some(eye) = eye.filter(|_| radius > 0.0 && spread > 0.0) else { return Ok(Vec::new()) };

    let is_cone = spread < 360.0;
    let envelope = RefCell::new(Envelope::new(chord_ends(spread).map(|way| toward.apply(way) * radius), is_cone));
    for &(_, collider) in &in_reach {
        let placed = collider.placed();
        let rank = |bounds: Aabb| match bounds.distance(Aabb::of([eye.at])) {
            distance if distance > radius => f64::INFINITY,
            distance if distance > 0.0 && envelope.borrow().hides_box(bounds.shifted(-eye.at)) => f64::INFINITY,
            distance => distance,
        };
        placed.pieces_ranked(radius, &rank, &mut |piece| {
            eye.edges(collider, &placed, piece, &mut |from, to| envelope.borrow_mut().add(from, to));
            radius
        });
    }
    let ray = |by: V| Some(Ray::new(store, eye.at, eye.at + by, filter).first()?.to_hit(store).distance().into());
    Ok(polygon::polygon(&envelope.into_inner(), eye.at, is_cone.then_some(at), store.tolerance(), ray))
}

/// The colliders in reach with the distances of their bounds, nearest first. The order of the index must not show.
fn in_reach<'a>(store: &'a Store, at: V, radius: f64, filter: QueryFilter<'_>) -> Vec<(f64, ColliderView<'a>)> {
    let mut found = Vec::new();
    store.near(Aabb::around(at, V::splat(radius)), filter.wanted(), |collider| {
        let distance = collider.placed().bounds().distance(Aabb::of([at]));
        if distance <= radius && filter.sees(collider) {
            found.push((distance, collider));
        }
    });
    found.order_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.id().cmp(&b.1.id())));
    found
}
