//! Platforms that move alike are moved one after another, and in between one is a step or a wall beside the other.
//!
//! ```text
//!        O                 O =====            O
//!   =====+=====   ->   =====          ->  =====+=====
//!                   the left has sunk    and then the right
//! ```
//!
//! The first cannot know whether the second will follow, so an actor slips as it would if that stayed. The slip is
//! kept until the tick or the actor's next walk. Should the second make the same move, it puts the actor right.

use super::PlatformMove;
use crate::ActorId;
use crate::math::{Aabb, V, min};
use crate::motion::frame::project;
use crate::motion::push_chain::Response;
use crate::motion::riders::{
    Rider, actors_under, change_platforms, follow_pushed, is_platform, is_rounding, platform_under,
};
use crate::motion::{contacts_at, contacts_of, mobiles_along, position, solid_bounds};
use crate::shape_cast::WorldView;
use crate::store::{Footing, Slip, Store};
use rustc_hash::FxHashSet;

/// Where an actor would be if it rode on platforms that had all made a move.
pub(super) struct Place {
    actor: ActorId,
    at: V,
    /// See [`Slip`].
    first: ActorId,
    /// Whether other platforms must learn of this, even if the actor gets there.
    must_be_kept: bool,
    /// Whether this move is to take it there.
    is_carried: bool,
}

impl PlatformMove<'_> {
    /// Finds the riders for a move, and the places of those around.
    pub(super) fn board(&mut self, by: V) -> Vec<Place> {
        let (first, mut near) = (self.platform, around(self.store, self.platform, by));
        let mut places = self.resume_slips(near.clone(), by);
        let slipped = actors_of(&places);
        near.retain(|&actor| !slipped.contains(&actor) && platform_under(self.store, actor).is_some());
        let changed = change_platforms(self.store, first, &near, &|_| by);
        self.riders.add(self.store, first, true, first);
        for actor in near {
            let must_be_kept = changed.contains(&actor);
            let own = self.riders.get(actor).filter(|rider| rider.carrier == first).map(|rider| rider.exact);
            if let Some(start) = own.or(must_be_kept.then(|| position(self.store, actor))) {
                places.push(Place { actor, at: start + by, first, must_be_kept, is_carried: own.is_some() });
            }
        }
        places
    }

    /// The places of those that other platforms have made slip by the same move. Any whose floor has made it, or is about
    /// to, becomes a rider.
    fn resume_slips(&mut self, mut near: Vec<ActorId>, by: V) -> Vec<Place> {
        let (store, platform, mut places) = (&*self.store, self.platform, Vec::new());
        let mut seen: FxHashSet<ActorId> = near.iter().copied().collect();
        near.reverse();
        while let Some(actor) = near.pop() {
            let Some(slip) = slip_alike(store, actor, platform, by) else { continue };
            let at = V::from(slip.at) + slip.back.into();
            let is_carried = platform_under(store, actor).is_some_and(|floor| slip.is_carried || floor == platform);
            if is_carried {
                self.riders.add_displaced(store, actor, platform, at - by);
                // The way back from a slip may cut the platform's corner, which must not push for that.
                self.crush.pinned.insert(actor, at - by);
                // The rider may have held back others.
                near.extend(around(store, actor, by).into_iter().filter(|&other| seen.insert(other)));
            }
            places.push(Place { actor, at, first: slip.first, must_be_kept: true, is_carried });
        }
        places
    }

    /// After the move: remembers who is not in its place, and whom it has pushed.
    pub(super) fn note_slips(&mut self, mut places: Vec<Place>, by: V) {
        self.straighten(&places, by);
        let (store, first) = (&mut *self.store, self.platform);
        let listed = actors_of(&places);
        let mut pushed = self.passengers.moved(store);
        pushed.retain(|&actor| !listed.contains(&actor) && !self.riders.has(actor));
        for actor in pushed {
            let start = self.passengers.start(actor);
            let exact = match platform_under(store, actor) {
                Some(floor) => Rider::new(store, actor, start, floor).filter(|_| floor != first).map(|it| it.exact),
                None => Some(start),
            };
            places.extend(exact.map(|exact| Place {
                actor,
                at: exact + by,
                first,
                must_be_kept: true,
                is_carried: false,
            }));
        }
        for Place { actor, at: place, first, must_be_kept, is_carried } in places {
            let at = position(store, actor);
            // A platform that the rider has gone round would run into it if it moved next.
            let has_slipped =
                must_be_kept || !is_rounding(store, at, place - at) || self.passengers.has_several_legs(actor);
            if is_carried && has_slipped {
                step_over(store, actor);
            }
            let [at, back, by] = [at, place - at, by].map(|it| it.round().into());
            store.set_slip(actor, has_slipped.then_some(Slip { actor, at, back, by, first, is_carried }));
        }
    }

    /// Undoes the sideways part of other platforms' pushes, for those who are now ahead of a face of this one.
    fn straighten(&mut self, places: &[Place], by: V) {
        self.passengers.begin_stage();
        let leaders = std::mem::take(&mut self.passengers.leaders);
        for &Place { actor, at, .. } in places.iter().filter(|place| !place.is_carried) {
            let contacts = contacts_of(WorldView::only(self.store, self.platform), actor);
            if let Some(face) = contacts.surfaces.iter().find(|it| it.is_flat() && it.normal.dot(by) > 0.0) {
                let back = project(at - by - position(self.store, actor), face.normal);
                self.passengers.push(self.store, actor, back, &|_, _| Response::Blocks);
            }
        }
        follow_pushed(self.store, &mut self.passengers, &[]);
        self.passengers.leaders = leaders;
    }
}

/// The mobile actors that may be beside an actor's way.
fn around(store: &Store, actor: ActorId, by: V) -> Vec<ActorId> {
    let padded = |bounds: Aabb| bounds.padded(min(by.length(), bounds.diagonal()));
    mobiles_along(store, &mut solid_bounds(store, actor).map(padded), by)
}

fn actors_of(places: &[Place]) -> FxHashSet<ActorId> {
    places.iter().map(|place| place.actor).collect()
}

/// Makes the platform that a rider has been left on its floor. So it goes down with the slower of two lifts.
fn step_over(store: &mut Store, actor: ActorId) {
    let footing = store.footing(actor);
    let under = actors_under(store, actor, &|_| true).into_iter();
    if let Some(floor) = under.filter(|&it| is_platform(store, it)).max_by_key(|&it| Some(it) == footing.floor) {
        store.set_footing(actor, Footing { floor: Some(floor), ..footing });
    }
}

/// An actor's slip, if other platforms caused that by the same move and the actor is still where they left it. There is
/// none for a platform that would end in the actor's place.
fn slip_alike(store: &Store, actor: ActorId, platform: ActorId, by: V) -> Option<Slip> {
    let (slip, at) = (store.slip(actor).filter(|_| !store.ignores(actor, platform))?, position(store, actor));
    let (start, tol) = (at + slip.back.into() - by, store.tolerance().at(at));
    // In a game that never ticks, the next frame shows only by a platform's moving again.
    let is_again = slip.first == platform
        || slip.is_carried
            && platform_under(store, actor) == Some(platform)
            && is_rounding(store, at, slip.back.into());
    let is_alike = V::from(slip.at) == at && !is_again && (V::from(slip.by) - by).largest() <= tol;
    (is_alike && contacts_at(WorldView::only(store, platform), actor, start).depth() <= tol).then_some(slip)
}
