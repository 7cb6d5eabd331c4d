//! The nearest place where a shape fits. It is the search of a push-out, with no walls to keep to.

use super::region;
use crate::Vec2;
use crate::collide::{FULL_EFFORT, Penetration, tolerance_among};
use crate::error::{Error, Result, check_reach, is_point};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::{Convex, Placed};
use crate::store::Store;
use std::cell::Cell;

pub(crate) fn free_spot(store: &Store, probe: &Placed, within: f32, filter: QueryFilter<'_>) -> Result<Option<Vec2>> {
    let within = check_reach("within", within)?;
    let is_free = |step: V| region::colliders(store, &probe.shifted(step), filter.strict()).is_empty();
    if is_free(V::ZERO) {
        return Ok(Some(probe.at.round()));
    }
    let solids = |_, near: Aabb, visit: &mut dyn FnMut(u32, &Placed)| {
        store.near(near, filter.wanted(), |collider| {
            if filter.sees(collider) {
                visit(collider.id().index, &collider.placed());
            }
        });
    };
    let tol =
        max(store.tolerance().at(probe.at), tolerance_among(&[*probe], probe.bounds(), &solids, store.tolerance()));
    let search = |fatten: &dyn Fn(&mut Convex)| {
        let search = Penetration {
            bodies: &[*probe],
            solids: &solids,
            fatten,
            tol,
            slack: tol * Tolerance::GRAZE,
            start: None,
            up: probe.up(),
            effort: Cell::new(FULL_EFFORT),
        };
        let step = search.nearest(within.into());
        let allowed = "small enough to search: there are too many pieces near the shape";
        search.has_effort().then_some(step).ok_or(Error::BadNumber { name: "within", value: within, allowed })
    };
    let step = match search(&|piece| piece.widen(tol * Tolerance::THIN))? {
        // A thin wall can lie in a seam of the shape itself, and be deep in neither piece. Larger pieces overlap there.
        Some(step) if !probe.is_one_piece() && !is_free(step) => {
            search(&|piece| piece.radius += tol * Tolerance::THIN)?
        }
        step => step,
    };
    Ok(step.map(|step| (probe.at + step).round()).filter(|&spot| is_point(spot.into())))
}
