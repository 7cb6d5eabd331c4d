//! A mobile actor that is turned or pushed out is a platform to its riders by choice, and to nobody else.

use super::push::{Crush, Pusher, is_inside};
use super::stages_of_turn;
use crate::error::Result;
use crate::math::{Rigid, Rot, V};
use crate::motion::passengers::Passengers;
use crate::motion::push_chain::Response;
use crate::motion::riders::{Riders, follow_pushed};
use crate::motion::{by_handle, position};
use crate::store::{Store, TouchLog};
use crate::{ActorId, Pose};

/// Puts a mobile actor in a pose, which is these degrees on from its own, and takes along its riders by choice.
///
/// Those that are `held` stay behind. If there is such a list, and the actor would pin other riders, those are added to it
/// and nothing moves. Says whether it has moved.
#[inline]
pub(crate) fn take_riders_along(
    store: &mut Store,
    actor: ActorId,
    (to, degrees): (Pose, f64),
    held: Option<&mut Vec<ActorId>>,
) -> Result<bool> {
    let moves = !store.has_ties() || carry_to(store, actor, (to, degrees), held)?;
    if moves {
        put(store, actor, to);
    }
    Ok(moves)
}

#[inline]
fn put(store: &mut Store, actor: ActorId, pose: Pose) {
    if pose.at() != store.actor_at(actor.index).at().into() {
        store.shift_dropping(actor, pose.at().into());
    }
    store.set_angle(actor, pose.angle());
}

fn carry_to(
    store: &mut Store,
    actor: ActorId,
    (to, degrees): (Pose, f64),
    mut held: Option<&mut Vec<ActorId>>,
) -> Result<bool> {
    let mut riders = Riders::default();
    riders.add(store, actor, false, actor);
    let stages = stages_of_turn(degrees, riders.list.len())?;
    let (stay, mut all): (Vec<ActorId>, Vec<ActorId>) =
        riders.list.iter().map(|it| it.actor).partition(|it| held.as_ref().is_some_and(|held| held.contains(it)));
    riders.leave_behind(&stay);
    by_handle(&mut all);
    let inside: Vec<ActorId> = all.iter().copied().filter(|&rider| is_inside(store, rider, actor)).collect();
    let (from, angle) = (position(store, actor), store.actor_at(actor.index).angle());
    let pose = |store: &Store| (position(store, actor), Rot::new(store.actor_at(actor.index).angle()));
    let (mut passengers, mut crush, touches) = (Passengers::of(actor), Crush::default(), &mut TouchLog::default());
    for stage in 1..=stages {
        let (share, before) = (f64::from(stage) / f64::from(stages), pose(store));
        let between =
            Pose::new((from + (V::from(to.at()) - from) * share).round()).with_angle(angle.turned(degrees * share));
        put(store, actor, if stage < stages { between } else { to });
        let motion = Rigid::between(before, pose(store));
        passengers.begin_stage();
        riders.carry(store, &mut passengers, &|_| motion, false);
        // A rider stays upright, so its carrier may have turned into it.
        let manners = &|_, other| if riders.has(other) { Response::Gives } else { Response::Blocks };
        let pusher = Pusher { store, platform: actor, motion, passengers: &mut passengers, manners, touches };
        pusher.clear_away(all.clone(), &inside, &mut crush);
        if let Some(held) = held.as_mut().filter(|held| crush.pinned.keys().any(|it| !held.contains(it))) {
            held.extend(crush.pinned.keys());
            put(store, actor, Pose::new(from.round()).with_angle(angle));
            passengers.undo(store);
            return Ok(false);
        }
        follow_pushed(store, &mut passengers, &stay);
        riders.stay_put(store);
    }
    store.touch_all(touches);
    riders.arrive(store);
    passengers.arrive(store);
    Ok(true)
}
