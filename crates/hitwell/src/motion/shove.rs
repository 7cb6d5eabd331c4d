//! Shoving: mobile actors on the move's `shove` layers are pushed ahead instead of blocking.

use super::frame::{Facing, project};
use super::mover::Mover;
use super::options::Mode;
use super::push_chain::{Lead, PushChain, Response};
use super::{contacts_of, position, stop_of};
use crate::math::{Tolerance, V, max};
use crate::shape_cast::{Stop, Surface, WorldView};
use crate::sort::Sort;
use crate::store::ColliderView;
use crate::{ActorId, ActorKind};

/// How often one stretch of a move may turn what it shoves along a surface.
const MAX_TURNS: usize = 4;

/// How often a chain is found anew because one of its own members had blocked it.
const MAX_RETRIES: usize = 16;

/// Shoves what it can out of the way of a displacement that is blocked at `stop`, and goes as far as it then can.
pub(super) fn shove(mover: &mut Mover<'_, '_>, by: V, stop: Stop) -> Option<Stop> {
    let way = if mover.how.mode == Mode::Walk { mover.frame.vector(mover.frame.split(by).0, 0.0) } else { by };
    shove_along(mover, by, way, stop)
}

/// The same for a walker that comes down by `fall` on something's shoulder, which goes sideways to make room.
#[cold]
pub(super) fn shove_aside(mover: &mut Mover<'_, '_>, fall: V, stop: Stop) -> Option<Stop> {
    let (side, rise) = mover.frame.split(stop.surface.normal);
    // With a low `max_slope` a wall can be almost level, and what has it would be flung away.
    let way = mover.frame.rise(fall) * rise / max(side.abs(), rise).copysign(side);
    shove_along(mover, fall, mover.frame.vector(way, 0.0), stop)
}

/// What is shoved goes `way` while the actor goes `by`.
fn shove_along(mover: &mut Mover<'_, '_>, by: V, mut way: V, stop: Stop) -> Option<Stop> {
    let (start, mut share, mut stop) = (mover.at, 1.0, Some(stop));
    for _ in 0..MAX_TURNS {
        let Some(met) = stop.map(|stop| stop.surface) else { break };
        let collider = mover.caster.collider(&met);
        let normal = as_shoved(mover, collider, met.normal);
        if !gives(mover, collider, normal) || way.dot(normal) >= 0.0 {
            break;
        }
        let lead = Lead { actor: mover.owner.id(), at: mover.at, by: by * share, barriers: mover.how.barriers() };
        let chain = chain(mover, lead, way, normal);
        for (actor, share) in chain.pushed() {
            let to = mover.caster.view().at(actor) + way * share;
            mover.caster.view_mut().displace(actor, super::within_limits(to));
        }
        let is_in_step = way == lead.by;
        let Some((_, end)) = chain.end.filter(|&(actor, _)| actor != lead.actor) else {
            let own = chain.end.map(|(_, own)| own);
            stop = if is_in_step { own } else { mover.caster.sweep(mover.at, lead.by) };
            if is_in_step || stop.is_none_or(|stop| is_as_good_as(mover, &stop, own, lead.by)) {
                stop = own;
                break;
            }
            continue;
        };
        if is_in_step {
            // The pusher advances too, since part of a shoved actor that was behind it may now lie in its path.
            mover.go(mover.at + lead.by * chain.limit);
            (share, way) = (share * (1.0 - chain.limit), way * (1.0 - chain.limit));
        }
        stop = mover.caster.sweep(mover.at, by * share);
        let Some(turned) = turned(mover, way, end.surface.normal, normal) else { break };
        way = turned;
    }
    mover.go(stop.map_or(start + by, |stop| stop.at));
    stop.map(|stop| Stop { left: stop.left * share, distance: (stop.at - start).length(), ..stop })
}

/// Undoes the shoves since the displaced actors were `shoved`.
pub(super) fn take_back(mover: &mut Mover<'_, '_>, shoved: Vec<(ActorId, V)>) {
    if mover.caster.view().displaced() != shoved {
        let view = mover.caster.view_mut();
        view.put_back();
        shoved.into_iter().for_each(|(actor, to)| view.displace(actor, to));
    }
}

/// Ends a walk that may have shoved. A chain goes all one way, which takes some of it off the floors that they stood on.
/// Each comes back down as far as its floor, where that goes on in a straight line, so none drops off a ledge.
#[inline(never)]
pub(super) fn keep_down(mover: &mut Mover<'_, '_>) {
    let mut shoved = mover.caster.view().displaced().to_vec();
    shoved.order_by_float(|it| mover.frame.rise(it.1));
    for (actor, at) in shoved {
        if let Some(below) = place_on_floor(mover, actor, at) {
            mover.caster.view_mut().displace(actor, below);
        }
    }
}

/// Where an actor that has been shoved to `at` comes down, if that is above its floor.
fn place_on_floor(mover: &Mover<'_, '_>, actor: ActorId, at: V) -> Option<V> {
    let (frame, view, tol) = (mover.frame, mover.caster.view(), mover.caster.tol(at));
    let went = |actor: ActorId| view.at(actor) - position(view.store, actor);
    let above = |floor: &Surface| {
        (went(actor) - went(mover.caster.collider(floor).actor())).dot(floor.normal) / frame.rise(floor.normal)
    };
    let stood = contacts_of(WorldView::new(view.store), actor).surfaces;
    let height = stood.iter().filter(|it| frame.facing(it.normal) == Facing::Floor).map(above).fold(0.0, max);
    if height <= Tolerance::SETTLED * tol {
        return None;
    }
    let mut own_view = view.for_another();
    own_view.displace(mover.owner.id(), mover.at);
    let below = stop_of(own_view, actor, at, frame.up * -(height + Tolerance::CORNER * tol))?.at;
    // It may not come down into its pusher, even if that does not block it.
    let fall = below - at;
    let on_pusher = stop_of(WorldView::only(view.store, actor), mover.owner.id(), mover.at - went(actor), -fall);
    Some(on_pusher.map_or(below, |stop| below - fall * stop.left))
}

/// Who goes `way` ahead of the lead, which meets the first of them at this normal.
fn chain(mover: &Mover<'_, '_>, lead: Lead, way: V, met: V) -> PushChain {
    let mut under_way = Vec::new();
    loop {
        let chain = PushChain::find(mover.caster.view(), lead, way, &|member, collider, normal| {
            let normal = as_shoved(mover, collider, normal);
            // On a ramp a crate rises, and lifts the crates on top of it.
            let is_lifted = mover.frame.rise(way) > 0.0 && mover.frame.facing(normal) == Facing::Ceiling;
            // A crate that the turned way does not press on would only be dragged, so it blocks.
            let is_dragged = mover.how.mode != Mode::Walk && member == lead.actor && way.dot(normal) >= 0.0;
            let gives = !is_dragged && gives(mover, collider, if is_lifted { met } else { normal });
            if gives || under_way.contains(&collider.actor()) { Response::Gives } else { Response::Blocks }
        });
        // What would not give to one of the chain may already have given to another.
        let blocker = chain.end.map(|(_, end)| mover.caster.collider(&end.surface).actor());
        match blocker.filter(|&blocker| chain.pushed().any(|(actor, _)| actor == blocker)) {
            Some(member) if under_way.len() < MAX_RETRIES => under_way.push(member),
            _ => return chain,
        }
    }
}

/// Whether a stop on something shoved is as good as the end of the way: `own`, or else all of `by`. Having followed
/// it so far, the actor is only as deep in it as it was at the start.
fn is_as_good_as(mover: &Mover<'_, '_>, stop: &Stop, own: Option<Stop>, by: V) -> bool {
    let short = stop.left - own.map_or(0.0, |own| own.left);
    -short * by.dot(stop.surface.normal) <= mover.tol() && would_give(mover, &stop.surface)
}

/// The way along a surface that still gets a shoved actor out of the way: up a ramp, or along a wall.
fn turned(mover: &Mover<'_, '_>, way: V, surface: V, contact: V) -> Option<V> {
    if mover.how.mode == Mode::Walk {
        return (mover.frame.facing(surface) == Facing::Floor)
            .then(|| mover.frame.keep_side(mover.frame.side(way), surface));
    }
    let along = project(way, surface);
    (along.dot(contact) <= way.dot(contact) * (1.0 - Tolerance::ALIKE)).then_some(along)
}

/// A crate overhangs the ramp that it stands on, so a short walker or a ball meets it from below. Unless that is in a jump it
/// counts as its side, until the crate has gone as far as the walk was asked to.
fn as_shoved(mover: &Mover<'_, '_>, collider: ColliderView<'_>, normal: V) -> V {
    let (frame, view, actor) = (mover.frame, mover.caster.view(), collider.actor());
    let (side, rise) = frame.split(mover.moved.by.into());
    let has_way_to_go =
        || frame.side(view.at(actor) - position(view.store, actor)).abs() < side.abs() * (1.0 - Tolerance::LEVEL);
    let is_side =
        mover.how.mode == Mode::Walk && rise <= 0.0 && frame.facing(normal) == Facing::Ceiling && has_way_to_go();
    if is_side { frame.vector(-side.signum(), 0.0) } else { normal }
}

fn gives(mover: &Mover<'_, '_>, collider: ColliderView<'_>, normal: V) -> bool {
    collider.kind() == ActorKind::Mobile
        && collider.layers() & mover.how.shove != 0
        && (mover.how.mode != Mode::Walk || mover.frame.facing(normal) == Facing::Wall)
}

/// Whether a surface is of something that can be shoved, and has not stopped this move.
pub(super) fn would_give(mover: &Mover<'_, '_>, surface: &Surface) -> bool {
    let collider = mover.caster.collider(surface);
    gives(mover, collider, surface.normal) && mover.moved.hits().iter().all(|hit| hit.actor() != collider.actor())
}
