//! Platforms that move alike are moved one after another, and in between one is a step or a wall beside the other.
//!
//! The first cannot know whether the second will follow, so a rider slips as it would if that stayed. It remembers
//! the slip, and should the second make the same move before the rider makes one, it gets its place back.

use super::PlatformMove;
use crate::ActorId;
use crate::math::{Aabb, Tolerance, V, min};
use crate::motion::riders::{Rider, change_platforms, platform_under};
use crate::motion::{contacts_at, mobiles_along, position, solid_bounds};
use crate::shape_cast::WorldView;
use crate::store::{Footing, Slip, Store};
use rustc_hash::FxHashSet;

/// Where an actor on some platform is once all have made a move.
pub(super) struct Place {
    actor: ActorId,
    at: V,
    /// See [`Slip`].
    first: ActorId,
    /// Whether another platform has yet to learn of this, even if the actor gets there.
    is_open: bool,
}

impl PlatformMove<'_> {
    /// Finds the riders for a move, and the places of those around. A rider that gets its place back counts as having come
    /// from there.
    pub(super) fn board(&mut self, by: V) -> Vec<Place> {
        let (store, platform) = (&*self.store, self.platform);
        let around = |actor: ActorId| {
            let padded = |bounds: Aabb| bounds.padded(min(by.length(), bounds.diagonal()));
            mobiles_along(store, &mut solid_bounds(store, actor).map(padded), by)
        };
        let (mut places, mut others, mut near) = (Vec::new(), around(platform), Vec::new());
        let mut seen = FxHashSet::default();
        others.retain(|&actor| platform_under(store, actor).is_some());
        near.extend(others.iter().rev());
        while let Some(actor) = near.pop() {
            let Some((floor, slip)) = platform_under(store, actor).zip(slip_alike(store, actor, platform, by)) else {
                continue;
            };
            if !seen.insert(actor) {
                continue;
            }
            let (at, is_carried) = (V::from(slip.at) + slip.back.into(), floor == slip.first || floor == platform);
            if is_carried {
                self.riders.add_displaced(store, actor, platform, at - by);
                self.crush.pinned.insert(actor, at - by);
                // It may have held back others.
                near.extend(around(actor));
            }
            places.push(Place { actor, at, first: if is_carried { floor } else { slip.first }, is_open: true });
        }
        others.retain(|actor| !seen.contains(actor));
        let changed = change_platforms(self.store, platform, &others, &|_| by);
        self.riders.add(self.store, platform, true, platform);
        for actor in others {
            let is_open = changed.contains(&actor);
            let own = self.riders.get(actor).filter(|rider| rider.carrier == platform).map(|rider| rider.exact);
            let start = own.or(is_open.then(|| position(self.store, actor)));
            places.extend(start.map(|start| Place { actor, at: start + by, first: platform, is_open }));
        }
        places
    }

    /// After the move: remembers who is not in its place, and whom it has pushed on another platform.
    pub(super) fn note_slips(&mut self, mut places: Vec<Place>, by: V) {
        let (store, first) = (&mut *self.store, self.platform);
        let listed: FxHashSet<ActorId> = places.iter().map(|place| place.actor).collect();
        for actor in self.passengers.moved(store).into_iter().filter(|actor| !listed.contains(actor)) {
            let floor = platform_under(store, actor).filter(|&floor| floor != first);
            let rider = floor.and_then(|floor| Rider::new(store, actor, self.passengers.start(actor), floor));
            places.extend(rider.map(|rider| Place { actor, at: rider.exact + by, first, is_open: true }));
        }
        for Place { actor, at: place, first, is_open } in places {
            let at = position(store, actor);
            // What it has gone round would otherwise run into it.
            let has_slipped = is_open
                || self.passengers.has_turned(actor)
                || (place - at).largest() > Tolerance::GRAZE * store.tolerance().at(at);
            let [at, back, by] = [at, place - at, by].map(|it| it.round().into());
            let slip = has_slipped.then_some(Slip { at, back, by, first });
            store.set_footing(actor, Footing { slip, ..store.footing(actor) });
        }
    }
}

/// An actor's slip, if that came of such a move by another platform and nothing has moved it since. A platform that would
/// end in its place was not beside it to begin with.
fn slip_alike(store: &Store, actor: ActorId, platform: ActorId, by: V) -> Option<Slip> {
    let (slip, at) = (store.footing(actor).slip?, position(store, actor));
    let (start, tol) = (at + slip.back.into() - by, store.tolerance().at(at));
    let is_alike = V::from(slip.at) == at && slip.first != platform && (V::from(slip.by) - by).largest() <= tol;
    (is_alike && contacts_at(WorldView::only(store, platform), actor, start).depth() <= tol).then_some(slip)
}
