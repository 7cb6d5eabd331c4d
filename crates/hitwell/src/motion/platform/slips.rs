//! Platforms that move alike are moved one after another, and in between one is a step or a wall beside the other.
//!
//! The first cannot know whether the second will follow, so an actor slips as it would if that stayed. The slip is
//! kept until the tick. Should the second make the same move before the actor makes one, it puts the actor right.

use super::PlatformMove;
use crate::ActorId;
use crate::math::{Aabb, Tolerance, V, min};
use crate::motion::frame::project;
use crate::motion::push_chain::Response;
use crate::motion::riders::{Rider, change_platforms, follow_pushed, is_platform, platform_under};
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
    /// Whether another platform has yet to learn of this, even if the actor gets there.
    is_open: bool,
    /// Whether this move is to take it there.
    rides: bool,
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
        let (mut places, mut others, mut seen) = (Vec::new(), around(platform), FxHashSet::default());
        let mut near: Vec<ActorId> = others.iter().rev().copied().collect();
        while let Some(actor) = near.pop() {
            let Some(slip) = slip_alike(store, actor, platform, by).filter(|_| seen.insert(actor)) else { continue };
            let at = V::from(slip.at) + slip.back.into();
            let rides = platform_under(store, actor).is_some_and(|floor| slip.is_carried || floor == platform);
            if rides {
                self.riders.add_displaced(store, actor, platform, at - by);
                self.crush.pinned.insert(actor, at - by);
                // It may have held back others.
                near.extend(around(actor));
            }
            places.push(Place { actor, at, first: slip.first, is_open: true, rides });
        }
        others.retain(|&actor| !seen.contains(&actor) && platform_under(store, actor).is_some());
        let changed = change_platforms(self.store, platform, &others, &|_| by);
        self.riders.add(self.store, platform, true, platform);
        for actor in others {
            let is_open = changed.contains(&actor);
            let own = self.riders.get(actor).filter(|rider| rider.carrier == platform).map(|rider| rider.exact);
            if let Some(start) = own.or(is_open.then(|| position(self.store, actor))) {
                places.push(Place { actor, at: start + by, first: platform, is_open, rides: own.is_some() });
            }
        }
        places
    }

    /// After the move: remembers who is not in its place, and whom it has pushed.
    pub(super) fn note_slips(&mut self, mut places: Vec<Place>, by: V) {
        self.straighten(&places, by);
        let (store, first) = (&mut *self.store, self.platform);
        let listed: FxHashSet<ActorId> = places.iter().map(|place| place.actor).collect();
        let mut pushed = self.passengers.moved(store);
        pushed.retain(|&actor| !listed.contains(&actor) && !self.riders.has(actor));
        for actor in pushed {
            let start = self.passengers.start(actor);
            let exact = match platform_under(store, actor) {
                Some(floor) => Rider::new(store, actor, start, floor).filter(|_| floor != first).map(|it| it.exact),
                None => Some(start),
            };
            places.extend(exact.map(|exact| Place { actor, at: exact + by, first, is_open: true, rides: false }));
        }
        for Place { actor, at: place, first, is_open, rides } in places {
            let at = position(store, actor);
            // What it has gone round would otherwise run into it.
            let has_slipped = is_open || !is_there(store, at, place - at) || self.passengers.has_turned(actor);
            if rides && has_slipped {
                step_over(store, actor);
            }
            let [at, back, by] = [at, place - at, by].map(|it| it.round().into());
            store.set_slip(actor, has_slipped.then_some(Slip { actor, at, back, by, first, is_carried: rides }));
        }
    }

    /// Takes those who are ahead of a face of the platform back along it, to where they are square with their starts.
    fn straighten(&mut self, places: &[Place], by: V) {
        self.passengers.begin_stage();
        let leaders = std::mem::take(&mut self.passengers.leaders);
        for &Place { actor, at, .. } in places.iter().filter(|place| !place.rides) {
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

fn is_there(store: &Store, at: V, back: V) -> bool {
    back.largest() <= Tolerance::GRAZE * store.tolerance().at(at)
}

/// Makes the platform that a rider has been left on its floor. So it goes down with the slower of two lifts.
fn step_over(store: &mut Store, actor: ActorId) {
    let (footing, up) = (store.footing(actor), store.up_of(actor));
    let contacts = contacts_of(WorldView::new(store), actor);
    let under = contacts.surfaces.iter().filter(|it| it.normal.dot(up) > Tolerance::ALIKE);
    let under = under.map(|it| store.collider_at(it.key.collider.index).actor());
    if let Some(floor) = under.filter(|&it| is_platform(store, it)).max_by_key(|&it| Some(it) == footing.floor) {
        store.set_footing(actor, Footing { floor: Some(floor), ..footing });
    }
}

/// An actor's slip, if that came of such a move by other platforms and nothing has moved it since. A platform that would
/// end in its place was not beside it to begin with.
fn slip_alike(store: &Store, actor: ActorId, platform: ActorId, by: V) -> Option<Slip> {
    let (slip, at) = (store.slip(actor)?, position(store, actor));
    let (start, tol) = (at + slip.back.into() - by, store.tolerance().at(at));
    // In a game that never ticks, the next frame shows only by a platform's moving again.
    let is_again = slip.first == platform
        || slip.is_carried && platform_under(store, actor) == Some(platform) && is_there(store, at, slip.back.into());
    let is_alike = V::from(slip.at) == at && !is_again && (V::from(slip.by) - by).largest() <= tol;
    (is_alike && contacts_at(WorldView::only(store, platform), actor, start).depth() <= tol).then_some(slip)
}
