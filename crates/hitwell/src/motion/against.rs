//! What an actor ends against: its floor, wall and ceiling.

use super::frame::Facing;
use super::mover::Mover;
use super::options::Mode;
use super::shelves::is_one_way;
use super::shove::would_give;
use super::walk::{is_floor, wedged};
use crate::ActorKind;
use crate::math::{Tolerance, V};
use crate::shape_cast::Surface;

/// Of several floors it names the most level, and of several walls the one that the move pressed on most.
#[inline]
pub(super) fn report_contacts(mover: &mut Mover<'_, '_>) {
    let (frame, by) = (mover.frame, V::from(mover.moved.by));
    let (mut floor, mut wall, mut ceiling, mut carrier) = (None, None, None, None);
    for index in 0..mover.contacts.surfaces.len() {
        let surface = |mover: &Mover| mover.contacts.surfaces[index];
        let normal = surface(mover).normal;
        if mover.how.shove != 0 && would_give(mover, &surface(mover))
            || frame.rise(by) > 0.0 && rises_through(mover, &surface(mover))
        {
            continue;
        }
        if frame.facing(normal) == Facing::Floor || is_floor(mover, &surface(mover)) {
            let (kind, rise) = (mover.caster.collider(&mover.contacts.surfaces[index]).kind(), frame.rise(normal));
            keep_best(&mut floor, index, rise);
            if kind != ActorKind::Fixed {
                keep_best(&mut carrier, index, (kind == ActorKind::Platform, rise));
            }
        } else if frame.facing(normal) == Facing::Wall {
            keep_best(&mut wall, index, -normal.dot(by));
        } else {
            keep_best(&mut ceiling, index, -frame.rise(normal));
        }
    }
    for (best, facing) in [(ceiling, Facing::Ceiling), (wall, Facing::Wall)] {
        if let Some((index, _)) = best {
            let hit = mover.caster.named_hit(&mover.contacts.surfaces[index], mover.at, mover.travelled);
            mover.moved.end_against(facing, hit);
        }
    }
    let (surfaces, wedge) = (&mover.contacts.surfaces, if floor.is_none() { wedged(mover) } else { None });
    let Some(floor) = floor.map(|(index, _)| &surfaces[index]).or(wedge.as_ref()) else { return };
    let carrier = mover.caster.collider(carrier.map_or(floor, |(index, _)| &surfaces[index]));
    mover.moved.carrier = (carrier.kind() != ActorKind::Fixed).then(|| carrier.actor());
    mover.moved.end_against(Facing::Floor, mover.caster.named_hit(floor, mover.at, mover.travelled));
    if mover.how.mode == Mode::Walk {
        mover.moved.deflection.clip(frame.up, 0.0, -1.0);
        if mover.how.follow && frame.facing(floor.normal) == Facing::Floor {
            mover.moved.deflection.turn_along(floor.normal);
        }
    }
}

/// Whether the actor has just come up through a one-way floor, with which its feet happen to be level.
fn rises_through(mover: &Mover<'_, '_>, surface: &Surface) -> bool {
    mover.frame.facing(surface.normal) == Facing::Floor
        && (mover.at - mover.path[0]).dot(surface.normal) > Tolerance::SETTLED * mover.tol()
        && is_one_way(mover.caster.view().store, surface)
}

#[inline]
fn keep_best<R: PartialOrd>(best: &mut Option<(usize, R)>, index: usize, rank: R) {
    if best.as_ref().is_none_or(|(_, best)| rank > *best) {
        *best = Some((index, rank));
    }
}
