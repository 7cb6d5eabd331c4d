//! Gives a collider a new shape and keeps one side of its actor in place, if there is room.

use super::owner_of_kind;
use super::reshape::{lift, reshape};
use crate::collide::{any_pair, overlaps, pieces_overlap};
use crate::error::{Error, Result, check_point};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, V, max};
use crate::shape::Placed;
use crate::store::{ColliderView, Store};
use crate::{ActorKind, ColliderId, Shape, Vec2};

/// The result of [`World::resize`](crate::World::resize).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resized {
    at: Vec2,
    fits: bool,
}

impl Resized {
    /// Where the actor is now.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// Whether there was room for the new shape. If not, nothing has changed.
    pub fn fits(&self) -> bool {
        self.fits
    }
}

pub(crate) fn resize(store: &mut Store, collider: ColliderId, shape: &Shape, keep: [f32; 2]) -> Result<Resized> {
    let resized = plan(store, store.collider(collider)?, shape, keep)?;
    if resized.fits {
        let old = store.collider_at(collider.index);
        let (actor, new) = (old.actor(), old.to_collider().shape(shape.clone()));
        reshape(store, actor, Some(collider), |store| {
            store.replace(collider, new);
            store.shift_dropping(actor, resized.at.into());
        });
        // On a sloping one-way floor that may have lifted it.
        return Ok(Resized { at: store.actor_at(actor.index).at().into(), ..resized });
    }
    Ok(resized)
}

fn plan<'a>(store: &'a Store, resized: ColliderView<'a>, shape: &'a Shape, keep: [f32; 2]) -> Result<Resized> {
    let owner = owner_of_kind(store, resized.actor(), ActorKind::Mobile)?;
    shape.check()?;
    let keep = V::from(check_point("keep", keep)?);
    if keep == V::ZERO {
        return Err(Error::BadNumber { name: "the length of keep", value: 0.0, allowed: "above 0" });
    }
    let (from, keep) = (V::from(owner.at()), keep / keep.length());
    let solids = owner.colliders().filter(|collider| collider.is_solid());
    let reshaped = |collider: ColliderView<'a>| {
        let placed = collider.placed_at(V::ZERO);
        if collider.id() == resized.id() { Placed { shape, ..placed } } else { placed }
    };
    // A sensor, such as a zone of sight, is no part of the outline of an actor that has solids.
    let outline = solids.clone().chain(solids.clone().next().is_none().then_some(resized));
    let before = extent(outline.clone().map(|collider| collider.placed_at(V::ZERO)), keep);
    let shift = before.zip(extent(outline.map(reshaped), keep)).map_or(0.0, |(before, after)| before - after);
    let at = V::from(check_point("the end of the resize", (from + keep * shift).round().into())?);
    let is_free = |at: V| {
        let mut changed = solids.clone().filter(|collider| at != from || collider.id() == resized.id());
        !changed.any(|collider| is_sunk(store, collider, &reshaped(collider).shifted(at)))
    };
    let lifted = at + lift(store, owner.id(), &|collider| reshaped(collider).shifted(at));
    let fits = is_free(at) && (lifted == at || is_free(lifted));
    Ok(Resized { at: if fits { at } else { from }.round(), fits })
}

/// How far some shapes reach along a unit vector. A grid with no tiles reaches nowhere.
fn extent<'a>(shapes: impl Iterator<Item = Placed<'a>>, way: V) -> Option<f64> {
    let mut most = f64::NEG_INFINITY;
    for placed in shapes {
        placed.each_piece(Aabb::EVERYWHERE, &mut |piece| {
            most = max(most, piece.convex().core().support(way).dot(way) + piece.radius);
        });
    }
    most.is_finite().then_some(most)
}

/// Whether a collider, so placed, would be deep in a solid that blocks it. One-way colliders and tiles leave room.
fn is_sunk(store: &Store, mine: ColliderView<'_>, placed: &Placed<'_>) -> bool {
    let (blockers, bounds, tolerance) = (Blockers::of(mine, Barriers::ALL), placed.bounds(), store.tolerance());
    let is_in_a_solid_piece = |other: Placed| {
        any_pair(placed, &other, tolerance, &mut |part, piece| {
            !piece.one_way && pieces_overlap(part.convex().core(), piece.convex().core(), tolerance, true)
        })
    };
    let has_one_way_tiles = |other: Placed| other.any_piece(bounds, &mut |piece| piece.one_way);
    let mut is_sunk = false;
    store.near(bounds, blockers.wanted, |other| {
        // The test of whole shapes also finds a wall of no thickness that lies along a seam.
        let is_in = |other| {
            overlaps(placed, &other, tolerance, true) && (!has_one_way_tiles(other) || is_in_a_solid_piece(other))
        };
        let blocks = blockers.sees(other) && !other.is_one_way() && !store.rides(other.actor(), mine.actor());
        is_sunk = is_sunk || (blocks && is_in(other.placed()));
    });
    is_sunk
}
