//! Platforms carry their riders, push what is in their way, and crush what cannot get out of it.
//!
//! The platform stays where it was until the end, and blocks nobody. To see if it runs into an actor, that actor is
//! swept against it by their relative motion.

use super::frame::project;
use super::mover::Corner;
use super::passengers::Passengers;
use super::push_chain::{Lead, PushChain};
use super::{Carried, owner_of_kind};
use crate::error::{Result, check_point};
use crate::math::{Aabb, Tolerance, V, min};
use crate::shape_cast::{Caster, Contacts, Stop, WorldView};
use crate::store::{Footing, Store, Wanted};
use crate::{ActorId, ActorKind};

/// How many surfaces a pushed actor slides along, and how often it is pushed anew.
const MAX_ROUNDS: usize = 6;

/// An actor is squeezed out of a gap if that opens by at least this sine. In a narrower one it is crushed.
const MIN_OPENING: f64 = 0.1;

const ANY: Wanted = Wanted { mask: !0, layers: None, sensors: true };

struct Rider {
    actor: ActorId,
    carrier: ActorId,
    /// The step that would put it exactly on its floor.
    seat: V,
}

struct Lift<'a> {
    store: &'a mut Store,
    platform: ActorId,
    /// What the platform really moves, after rounding.
    by: V,
    passengers: Passengers,
}

pub(crate) fn move_platform(store: &mut Store, platform: ActorId, by: [f32; 2]) -> Result<Carried> {
    let from = V::from(owner_of_kind(store, platform, ActorKind::Platform)?.at());
    let to = (from + check_point("displacement", by)?.into()).round();
    check_point("the end of the move", to.into())?;
    let mut lift = Lift { store, platform, by: V::from(to) - from, passengers: Passengers::default() };
    let mut crushed = Vec::new();
    if lift.by != V::ZERO {
        let mut threatened = lift.in_the_way();
        let riders = lift.riders();
        for (nth, rider) in riders.iter().enumerate() {
            lift.carry(rider, &riders[..nth]);
        }
        // Pushing one actor aside can bring another, which was dealt with, back into the way.
        for _ in 0..MAX_ROUNDS {
            let steps = lift.passengers.steps();
            threatened.iter().for_each(|&actor| lift.clear_away(actor));
            let known = threatened.len();
            threatened.extend(lift.passengers.actors());
            threatened.sort_unstable();
            threatened.dedup();
            if (lift.passengers.steps(), threatened.len()) == (steps, known) {
                break;
            }
        }
        crushed.extend(threatened.into_iter().filter(|&actor| lift.crushes(actor)));
    }
    let Lift { store, passengers, .. } = lift;
    store.shift(platform, to.into());
    let moved = passengers.actors().filter(|&actor| passengers.went(store, actor) != V::ZERO).collect();
    passengers.arrive(store, platform, &[from, to.into()], true);
    Ok(Carried { at: to, moved, crushed })
}

impl Lift<'_> {
    /// The mobile actors whose bounds those of the platform run into, by handle.
    fn in_the_way(&self) -> Vec<ActorId> {
        let mut actors = Vec::new();
        for bounds in self.solid_bounds(self.platform) {
            self.store.along(bounds.center(), self.by, bounds.half(), ANY, &mut |collider| {
                actors.extend((collider.kind() == ActorKind::Mobile).then(|| collider.actor()));
                1.0
            });
        }
        actors.sort_unstable();
        actors.dedup();
        actors
    }

    fn solid_bounds(&self, actor: ActorId) -> impl Iterator<Item = Aabb> {
        let solids = self.store.actor_at(actor.index).colliders().filter(|collider| collider.is_solid());
        let tolerance = self.store.tolerance();
        solids.map(move |collider| tolerance.around(tolerance.around(collider.placed().bounds())))
    }

    /// Who stands on the platform, then who stands on those, and so on. Each has one floor, so is listed once.
    fn riders(&self) -> Vec<Rider> {
        let mut riders = Vec::<Rider>::new();
        let mut done = 0;
        let mut next = Some(self.platform);
        while let Some(carrier) = next {
            let mut claims = Vec::new();
            for bounds in self.solid_bounds(carrier) {
                self.store.near(bounds, ANY, |collider| {
                    if collider.kind() == ActorKind::Mobile
                        && self.store.footing(collider.actor()).floor == Some(carrier)
                    {
                        claims.push(collider.actor());
                    }
                });
            }
            claims.sort_unstable();
            claims.dedup();
            riders.extend(claims.into_iter().filter_map(|actor| self.rider(actor, carrier)));
            next = riders.get(done).map(|rider| rider.actor);
            done += 1;
        }
        riders
    }

    /// The actor as a rider, if it still stands on the carrier.
    fn rider(&self, actor: ActorId, carrier: ActorId) -> Option<Rider> {
        let (owner, mut contacts) = (self.store.actor_at(actor.index), Contacts::none());
        let (at, up) = (V::from(owner.at()), self.store.up_of(actor));
        let mut caster = Caster::new(WorldView::only(self.store, carrier));
        caster.add_actor(owner, !0);
        caster.contacts(at, &mut contacts);
        let under = contacts.surfaces.iter().filter(|surface| surface.normal.dot(up) > Tolerance::ALIKE);
        let floor = under.reduce(|best, surface| if surface.gap < best.gap { surface } else { best })?;
        let seat = if floor.normal.y.abs() > 0.5 { V::new(0.0, -floor.gap / floor.normal.y) } else { V::ZERO };
        (contacts.depth() <= caster.tol(at)).then_some(Rider { actor, carrier, seat })
    }

    /// Takes a rider as far as its carrier went. What rounding holds back is owed to it next time.
    ///
    /// Those who have been carried already are where they belong, and do not give.
    fn carry(&mut self, rider: &Rider, carried: &[Rider]) {
        let Rider { actor, carrier, seat } = *rider;
        let by = if carrier == self.platform { self.by } else { self.passengers.went(self.store, carrier) };
        let footing = self.store.footing(actor);
        let goal = self.passengers.start(self.store, actor) + by + seat + V::new(footing.lag.into(), 0.0);
        let mut lag = 0.0;
        for _ in 0..MAX_ROUNDS {
            let from = self.at(actor);
            if (goal - from).largest() > Tolerance::SETTLED * self.store.tolerance().at(goal) {
                self.push(actor, goal - from, carried);
            }
            if (goal - self.at(actor)).largest() <= Tolerance::SETTLED * self.store.tolerance().at(goal) {
                self.passengers.shift(self.store, actor, goal);
                lag = (goal - self.at(actor)).round().x;
                break;
            } else if self.at(actor) == from {
                break;
            }
        }
        self.store.set_footing(actor, Footing { lag, ..footing });
    }

    fn at(&self, actor: ActorId) -> V {
        self.store.actor_at(actor.index).at().into()
    }

    /// Pushes an actor, and those in its way, sliding along what will not give. Gives the normal of the last such.
    fn push(&mut self, actor: ActorId, by: V, firm: &[Rider]) -> Option<V> {
        let (mut rest, mut last, mut corner) = (by, None, Corner::none());
        for _ in 0..MAX_ROUNDS {
            let lead = Lead { actor, at: self.at(actor), by: rest, mask: !0 };
            let view = WorldView::without(self.store, self.platform);
            let chain = PushChain::find(&view, lead, rest, &|collider, _| {
                collider.kind() == ActorKind::Mobile && firm.iter().all(|rider| rider.actor != collider.actor())
            });
            drop(view);
            for (member, share) in chain.pushed().chain([(actor, chain.limit)]) {
                let to = self.at(member) + rest * share;
                self.passengers.shift(self.store, member, to);
            }
            let Some((_, mut end)) = chain.end else { break };
            end.at = self.at(actor);
            (rest, last) = (project(rest * (1.0 - chain.limit), end.surface.normal), Some(end.surface.normal));
            if rest.dot(by) <= 0.0 || corner.closes(&end, self.store.tolerance().at(end.at)) {
                break;
            }
        }
        last
    }

    /// Pushes an actor until the platform no longer runs into it, or as far as it will go.
    fn clear_away(&mut self, actor: ActorId) {
        let mut against: Option<V> = None;
        for _ in 0..MAX_ROUNDS {
            let from = self.at(actor);
            let Some((stop, mut rest, room)) = self.collision(actor, against) else { return };
            let (normal, tol) = (stop.surface.normal, self.store.tolerance().at(from));
            if let Some(wall) = against.filter(|wall| rest.dot(*wall) < 0.0) {
                let out = opening(wall, normal);
                if out.dot(normal) < MIN_OPENING {
                    break;
                }
                rest = out * min(rest.dot(normal) / out.dot(normal), room);
            }
            against = self.push(actor, rest, &[]);
            if against.is_none() && (self.at(actor) - from).largest() <= tol {
                break;
            }
        }
    }

    fn crushes(&self, actor: ActorId) -> bool {
        self.collision(actor, None).is_some_and(|(stop, rest, _)| {
            rest.dot(stop.surface.normal) - stop.surface.gap > self.store.tolerance().at(self.at(actor))
        })
    }

    /// Where the platform runs into an actor, and how much farther the actor must go to stay there. If the actor is
    /// against a wall: also how far along that it would be past the platform's piece.
    fn collision(&self, actor: ActorId, against: Option<V>) -> Option<(Stop, V, f64)> {
        let (from, to) = (self.passengers.start(self.store, actor), self.at(actor) - self.by);
        let mut caster = Caster::new(WorldView::only(self.store, self.platform));
        caster.add_actor(self.store.actor_at(actor.index), !0);
        let stop = caster.sweep(from, to - from)?;
        let room = against.map_or(0.0, |wall| {
            let out = opening(wall, stop.surface.normal);
            caster.clearance(&stop.surface, stop.at, out) + (stop.at - to).dot(out)
        });
        Some((stop, stop.at - to, room))
    }
}

/// The direction along a wall that leads away from a surface with this normal.
fn opening(wall: V, normal: V) -> V {
    wall.perp() * wall.perp().dot(normal).signum()
}
