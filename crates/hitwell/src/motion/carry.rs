//! The moves of a mobile actor that involve more than itself: it has riders, or is dropping through a one-way surface.
//!
//! Riders do not block their carrier, and are carried along its path afterwards. Should a wall hold one back where the
//! carrier ends, all is undone and the move is made again with that rider in the way.

use super::mover::Path;
use super::one_way::remember_drop;
use super::passengers::Passengers;
use super::platform::is_inside;
use super::riders::{Rider, Riders};
use super::run::{plan, stand_on};
use super::{Move, Moved, position};
use crate::error::Result;
use crate::math::{Rigid, V, max};
use crate::shape_cast::{Caster, Touches, WorldView};
use crate::store::{OneWayId, Store};
use crate::{ActorId, ActorKind, Hit, Vec2};
use rustc_hash::FxHashMap;

/// A move that has been worked out.
struct Plan {
    moved: Moved,
    path: Path,
    shoved: Vec<(ActorId, V)>,
    dropped: Vec<OneWayId>,
}

/// One move in progress.
struct CarryMove<'a> {
    actor: ActorId,
    by: Vec2,
    how: &'a Move,
    riders: Riders,
    /// The riders that were held back, each with where it blocks the carrier.
    held: FxHashMap<ActorId, V>,
}

/// Whether a move must be made by this module.
#[inline]
pub(super) fn is_needed(store: &Store, actor: ActorId, how: &Move) -> bool {
    how.carry | how.drop | (store.has_ties() && (how.shove != 0 || store.is_tied(actor)))
}

#[inline(never)]
pub(super) fn preview(store: &Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let mut carry_move = CarryMove::new(store, actor, moved.by, how);
    *moved = carry_move.plan(store)?.moved;
    // Riders are carried by moving them, so that takes a copy of what moves.
    if carry_move.riders.list.is_empty() { Ok(()) } else { move_by(&mut store.copy(), actor, how, moved) }
}

/// Works out a move as it would go if no rider were held back, and gives its path.
#[inline(never)]
pub(super) fn trace(store: &Store, actor: ActorId, how: &Move, moved: &mut Moved, path: &mut Path) -> Result<()> {
    Plan { moved: *moved, path: *path, .. } = CarryMove::new(store, actor, moved.by, how).plan(store)?;
    Ok(())
}

#[inline(never)]
pub(super) fn move_by(store: &mut Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let mut carry_move = CarryMove::new(store, actor, moved.by, how);
    // Each attempt that fails holds back a rider or leaves one behind, so this ends.
    loop {
        let plan = carry_move.plan(store)?;
        let Some(passengers) = carry_move.attempt(store, &plan) else { continue };
        let Plan { path, dropped, .. } = plan;
        *moved = plan.moved;
        let mut touches = Touches::none();
        touches.follow(store, store.actor_at(actor.index), &path, &|other| carry_move.riders.has(other));
        touches.record(store);
        passengers.arrive(store);
        moved.shoved = passengers.moved(store);
        stand_on(store, actor, how, moved.carrier);
        remember_drop(store, actor, how, moved, dropped);
        return Ok(());
    }
}

impl<'a> CarryMove<'a> {
    fn new(store: &Store, actor: ActorId, by: Vec2, how: &'a Move) -> CarryMove<'a> {
        let mut riders = Riders::default();
        riders.add(store, actor, how.carry, actor);
        CarryMove { actor, by, how, riders, held: FxHashMap::default() }
    }

    /// Works the move out, and again until the riders that are out of its way are just those of what it moves.
    fn plan(&mut self, store: &Store) -> Result<Plan> {
        loop {
            let plan = self.plan_once(store)?;
            if self.add_riders_of_crates(store, &plan) {
                continue;
            }
            let goes =
                |actor| actor == self.actor || self.riders.has(actor) || plan.shoved.iter().any(|it| it.0 == actor);
            let stay = self.riders.list.iter().filter(|it| !goes(it.carrier) && !self.held.contains_key(&it.actor));
            let stay: Vec<ActorId> = stay.map(|rider| rider.actor).collect();
            if stay.is_empty() {
                return Ok(plan);
            }
            self.riders.leave_behind(&stay);
        }
    }

    /// Says whether there were any more. A crate may have stood fast only because its riders were in the way.
    fn add_riders_of_crates(&mut self, store: &Store, plan: &Plan) -> bool {
        let is_crate = |hit: &&Hit| {
            hit.layers() & self.how.shove != 0 && store.actor_at(hit.actor().index).kind() == ActorKind::Mobile
        };
        let (hit, known) = (plan.moved.hits().iter().filter(is_crate).map(Hit::actor), self.riders.list.len());
        for other in plan.shoved.iter().map(|it| it.0).chain(hit) {
            self.riders.add(store, other, self.how.carry, self.actor);
        }
        let has_more = self.riders.list.len() > known;
        if has_more {
            self.riders.put_in_order();
        }
        has_more
    }

    fn plan_once(&self, store: &Store) -> Result<Plan> {
        let mut view = WorldView::new(store);
        self.riders
            .list
            .iter()
            .filter(|it| !self.held.contains_key(&it.actor))
            .for_each(|it| view.ignore_actor(it.actor));
        self.held.iter().for_each(|(&rider, &at)| view.displace(rider, at));
        let (owner, mut caster) = (store.actor_at(self.actor.index), Caster::new(view));
        caster.view_mut().dropped.extend_from_slice(store.dropping(self.actor));
        let (mut moved, mut path) = (Moved { at: owner.at().into(), ..Moved::free(self.by) }, Path::new());
        caster.add_actor(owner, self.how.barriers());
        plan(&mut caster, owner, self.how, &mut moved, &mut path)?;
        if path.is_empty() {
            path.edit().extend_from_slice(&[owner.at().into(), moved.at.into()]);
        }
        let is_shoved =
            |(other, to): &(ActorId, V)| to.round() != position(store, *other).round() && !self.riders.has(*other);
        let shoved = caster.view().displaced().iter().copied().filter(is_shoved).collect();
        Ok(Plan { moved, path, shoved, dropped: caster.view().dropped.clone() })
    }

    /// Puts everyone where a plan takes them. If that leaves a rider inside a carrier, nobody moves after all.
    fn attempt(&mut self, store: &mut Store, plan: &Plan) -> Option<Passengers> {
        let (actor, from, mut riders) = (self.actor, position(store, self.actor), self.riders.clone());
        let mut leaders = vec![actor];
        plan.shoved.iter().for_each(|&(other, _)| leaders.push(other));
        let is_in_leader = |store: &Store, rider: &Rider| leaders.iter().any(|&it| is_inside(store, rider.actor, it));
        let mut clear = Vec::new();
        for rider in riders.list.iter().filter(|rider| !is_in_leader(store, rider)) {
            clear.push((*rider, position(store, rider.actor)));
        }

        store.shift(actor, plan.moved.at.into());
        let mut passengers = Passengers::of(actor);
        plan.shoved.iter().for_each(|&(other, to)| passengers.shift(store, other, to));
        let mut shifts = FxHashMap::default();
        for &(other, _) in &plan.shoved {
            shifts.insert(other, position(store, other) - passengers.start_of_stage(store, other));
        }
        passengers.leaders.clone_from(&leaders);
        let (mut at, last) = (from, plan.path.len().max(2) - 1);
        for corner in plan.path.iter().copied().take(last).skip(1).chain([plan.moved.at.into()]) {
            shifts.insert(actor, corner - std::mem::replace(&mut at, corner));
            passengers.begin_stage();
            let motion = |leader: ActorId| Rigid::shift(shifts.get(&leader).copied().unwrap_or(V::ZERO));
            riders.carry(store, &mut passengers, &motion, false);
            shifts.clear();
        }

        let (mut is_caught, mut left) = (false, Vec::new());
        for (rider, start) in clear.iter().filter(|(rider, _)| is_in_leader(store, rider)) {
            if !self.hold(rider, *start, position(store, rider.actor) - *start) {
                left.push(rider.actor);
            }
            is_caught = true;
        }
        if !is_caught {
            plan.shoved.iter().for_each(|&(other, _)| passengers.remove_depth_from_all(store, other));
            riders.arrive(store);
            return Some(passengers);
        }
        self.riders.leave_behind(&left);
        passengers.undo(store);
        store.shift(actor, from.round().into());
        None
    }

    /// A rider that is caught once blocks its carrier from the farthest place that it reached. Caught twice, it blocks
    /// from its start and is to be left behind. Says whether this is the first time.
    fn hold(&mut self, rider: &Rider, start: V, went: V) -> bool {
        let ahead = rider.normal.map_or(went, |normal| normal * max(went.dot(normal), 0.0));
        let is_first = !self.held.contains_key(&rider.actor);
        self.held.insert(rider.actor, if is_first { start + ahead } else { start });
        is_first
    }
}

/// Ends a move that has shoved these actors to these places, and has itself come along `path`.
#[inline(never)]
#[cold]
pub(super) fn finish_shove(store: &mut Store, actor: ActorId, path: &[V], shoved: &[(ActorId, V)]) {
    let (mut touches, mut passengers) = (Touches::none(), Passengers::of(actor));
    shoved.iter().for_each(|&(other, to)| passengers.shift(store, other, to));
    touches.follow(store, store.actor_at(actor.index), path, &|_| false);
    touches.record(store);
    shoved.iter().for_each(|&(other, _)| passengers.remove_depth_from_all(store, other));
    passengers.arrive(store);
}
