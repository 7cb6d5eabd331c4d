//! Platforms carry their riders, push what is in their way, and crush what cannot get out of it.
//!
//! A move or a turn is made in stages, each a rigid motion that is short enough for the faces that push to stay the
//! same. In each the platform goes first, and then the riders are carried and the rest are pushed clear.

mod mobile;
mod push;
mod slips;

use super::passengers::Passengers;
use super::push_chain::Response;
use super::riders::{Riders, change_platforms, follow_pushed};
use super::{
    Carried, by_handle, mobiles_along, mobiles_near, owner_of_kind, position, solid_bounds, turn, with_caster,
};
use crate::error::{Error, Result, check_point};
use crate::math::{Aabb, Rigid, Rot, V, max, min};
use crate::shape_cast::{Touches, WorldView};
use crate::store::{Store, TouchLog};
use crate::{ActorId, ActorKind, Angle};
pub(crate) use mobile::take_riders_along;
pub(super) use push::is_inside;
use push::{Crush, Pusher};

/// The most stages of a move.
const MAX_STAGES: f64 = 256.0;

/// The most degrees in one stage of a turn.
const STAGE_DEGREES: f64 = 1.0;

/// The most that the stages of a turn, times the actors within its reach, may come to.
const MAX_TURN_WORK: u64 = 1 << 20;

/// How far an actor may slide round a curve in one stage, as a share of its girth.
const CURVE_STRIDE: f64 = 0.25;

/// One call in progress.
struct PlatformMove<'a> {
    store: &'a mut Store,
    platform: ActorId,
    riders: Riders,
    passengers: Passengers,
    /// Riders by choice that start inside the platform, which leaves them there. By handle.
    riders_inside: Vec<ActorId>,
    crush: Crush,
}

pub(crate) fn move_platform(store: &mut Store, platform: ActorId, by: [f32; 2]) -> Result<Carried> {
    let owner = owner_of_kind(store, platform, ActorKind::Platform)?;
    let (from, angle) = (V::from(owner.at()), owner.angle());
    let to =
        V::from(check_point("the end of the move", (from + check_point("displacement", by)?.into()).round().into())?);
    let mut moving = PlatformMove::new(store, platform);
    let places = if to == from { Vec::new() } else { moving.board(to - from) };
    let mut done = 0.0;
    while done < 1.0 {
        let rest = to - position(moving.store, platform);
        done = max(1.0 - (1.0 - moving.share_of_stage(rest)) * (1.0 - done), done + 1.0 / MAX_STAGES);
        moving.stage(if done < 1.0 { from + (to - from) * done } else { to }, angle);
    }
    let (mut touches, store) = (Touches::none(), &*moving.store);
    touches.follow(store, store.actor_at(platform.index), &[from, to], &|actor| moving.passengers.has(actor));
    touches.record(moving.store);
    moving.note_slips(places, to - from);
    Ok(moving.arrive())
}

pub(crate) fn turn_platform(store: &mut Store, platform: ActorId, by: Angle) -> Result<Carried> {
    let (owner, degrees) = (owner_of_kind(store, platform, ActorKind::Platform)?, by.check_turn()?);
    let (at, from) = (V::from(owner.at()), owner.angle());
    let touched = turn::touched(store, owner, degrees)?;
    let reach = solid_bounds(store, platform).map(|it| (it.min - at).abs().max((it.max - at).abs()).length());
    let near = mobiles_along(store, &mut std::iter::once(Aabb::around(at, V::splat(reach.fold(0.0, max)))), V::ZERO);
    let stages = stages_of_turn(degrees, near.len() + store.riders_of(platform).len())?;
    change_platforms(store, platform, &mobiles_near(store, platform, 0.0), &|point| {
        (point - at).perp() * degrees.to_radians()
    });
    let mut moving = PlatformMove::new(store, platform);
    if degrees != 0.0 {
        moving.riders.add(moving.store, platform, true, platform);
    }
    for stage in 1..=stages {
        moving.stage(at, from.turned(degrees * (f64::from(stage) / f64::from(stages))));
    }
    if stages == 0 {
        moving.store.set_angle(platform, from.turned(degrees));
    }
    for pair in touched.iter().map(|pair| pair.indices()) {
        if !pair.iter().any(|&index| moving.passengers.has(moving.store.collider_at(index).actor())) {
            moving.store.touch_at(pair);
        }
    }
    Ok(moving.arrive())
}

/// How many stages a turn takes among this many actors: with nobody, none. One that would take too long is refused.
fn stages_of_turn(degrees: f64, actors: usize) -> Result<u32> {
    let stages = (degrees.abs() / STAGE_DEGREES).ceil() as u32;
    let count = u64::from(stages) * actors as u64;
    if count > MAX_TURN_WORK {
        return Err(Error::TooMany {
            name: "degrees of a turn times actors in its reach",
            count,
            limit: MAX_TURN_WORK,
        });
    }
    Ok(if actors == 0 { 0 } else { stages.max(1) })
}

impl<'a> PlatformMove<'a> {
    fn new(store: &'a mut Store, platform: ActorId) -> PlatformMove<'a> {
        let mut riders_inside = if store.is_tied(platform) { mobiles_near(store, platform, 0.0) } else { Vec::new() };
        riders_inside.retain(|&actor| store.rides(actor, platform) && is_inside(store, actor, platform));
        PlatformMove {
            store,
            platform,
            riders: Riders::default(),
            passengers: Passengers::of(platform),
            riders_inside,
            crush: Crush::default(),
        }
    }

    /// The share of a displacement after which some actor would have slid off the face that first pushes it.
    fn share_of_stage(&self, by: V) -> f64 {
        let shares = self.in_the_way(by).into_iter().filter(|&actor| !self.riders.has(actor)).filter_map(|actor| {
            with_caster(WorldView::only(self.store, self.platform), actor, |caster| {
                let stop = caster.sweep(position(self.store, actor), -by)?;
                let slide = max(stop.surface.reach(-by), CURVE_STRIDE * caster.girth(stop.at));
                Some(1.0 - stop.left + slide / by.cross(stop.surface.normal).abs())
            })
        });
        shares.fold(1.0, min)
    }

    /// The mobile actors whose bounds those of the platform run into, by handle.
    fn in_the_way(&self, by: V) -> Vec<ActorId> {
        mobiles_along(self.store, &mut solid_bounds(self.store, self.platform), by)
    }

    fn stage(&mut self, to: V, angle: Angle) {
        let (platform, to) = (self.platform, to.round());
        let owner = self.store.actor_at(platform.index);
        let motion = Rigid::between((owner.at().into(), Rot::new(owner.angle())), (to.into(), Rot::new(angle)));
        let mut threatened = self.in_the_way(motion.shift);
        if motion.turns() {
            let swings = solid_bounds(self.store, platform).map(|bounds| motion.swing(bounds.shifted(-motion.pivot)));
            threatened.append(&mut mobiles_near(self.store, platform, swings.fold(0.0, max)));
        }
        self.store.shift(platform, to.into());
        self.store.set_angle(platform, angle);
        self.passengers.begin_stage();
        self.riders.carry(self.store, &mut self.passengers, &|_| motion, true);
        let (store, passengers) = (&mut *self.store, &mut self.passengers);
        let touches = &mut TouchLog::default();
        let pusher = Pusher { store, platform, motion, passengers, manners: &|_, _| Response::Gives, touches };
        pusher.clear_away(threatened, &self.riders_inside, &mut self.crush);
        self.store.touch_all(touches);
        follow_pushed(self.store, &mut self.passengers, &[]);
        self.riders.scrape_off(self.store);
    }

    fn arrive(self) -> Carried {
        let PlatformMove {
            store,
            platform,
            riders,
            passengers,
            riders_inside,
            crush: Crush { run_over: mut crushed, .. },
        } = self;
        riders.arrive(store);
        passengers.arrive(store);
        for actor in mobiles_near(store, platform, 0.0) {
            if riders_inside.binary_search(&actor).is_err() && is_inside(store, actor, platform) {
                crushed.push(actor);
            }
        }
        by_handle(&mut crushed);
        let owner = store.actor_at(platform.index);
        Carried { at: owner.at().into(), angle: owner.angle(), moved: passengers.moved(store), crushed }
    }
}
