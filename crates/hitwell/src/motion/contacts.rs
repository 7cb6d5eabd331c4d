//! What an actor ends against: its floor, wall and ceiling.

use super::frame::Facing;
use super::mover::Mover;
use super::one_way::is_one_way;
use super::options::Mode;
use super::shove::would_give;
use super::walk::{is_floor, wedged};
use crate::ActorKind;
use crate::math::{Tolerance, V};
use crate::shape_cast::{Contacts, Surface};

/// Of several floors it names the most level, and of several walls the one that the move pressed on most.
#[inline]
pub(super) fn report_contacts(mover: &mut Mover<'_, '_>) {
    let (frame, by) = (mover.frame, V::from(mover.moved.by));
    let rises = frame.split(by).1 > 0.0;
    let (mut floor, mut wall, mut ceiling, mut carrier) = (None, None, None, None);
    for index in 0..mover.contacts.surfaces.len() {
        let Surface { normal, key, .. } = mover.contacts.surfaces[index];
        if (mover.how.shove != 0 || rises) && is_passed(mover, index, rises) {
            continue;
        }
        if frame.facing(normal) == Facing::Floor || mover.how.step > 0.0 && is_ledge(mover, index) {
            keep_best(&mut floor, index, frame.rise(normal));
            if !key.is_fixed() {
                // A face that the actor is just past the end of would not hold it by itself.
                let surface = &mover.contacts.surfaces[index];
                let is_platform = mover.caster.collider(surface).kind() == ActorKind::Platform;
                keep_best(&mut carrier, index, (is_platform, surface.inset() > 0.0, frame.rise(normal)));
            }
        } else if frame.facing(normal) == Facing::Wall {
            keep_best(&mut wall, index, -normal.dot(by));
        } else {
            keep_best(&mut ceiling, index, -frame.rise(normal));
        }
    }
    let floor = floor.map(|(index, _)| index).or_else(|| wedged(mover));
    let Mover { caster, moved, contacts: Contacts { surfaces, .. }, at, travelled, how, .. } = mover;
    let mut name = |facing: Facing, index: usize| {
        moved.against[facing as usize] = true;
        caster.add_reported_hit(&surfaces[index], *at, *travelled, &mut moved.met);
    };
    ceiling.inspect(|&(index, _)| name(Facing::Ceiling, index));
    wall.inspect(|&(index, _)| name(Facing::Wall, index));
    let Some(floor) = floor.inspect(|&index| name(Facing::Floor, index)) else { return };
    let (carrier, normal) = (&surfaces[carrier.map_or(floor, |(index, _)| index)], surfaces[floor].normal);
    moved.carrier = (!carrier.key.is_fixed()).then(|| caster.collider(carrier).actor());
    if how.mode == Mode::Walk {
        moved.deflection.clip(frame.up, 0.0, -1.0);
        if how.follow && frame.facing(normal) == Facing::Floor {
            moved.deflection.turn_along(normal);
        }
    }
}

#[inline(never)]
fn is_ledge(mover: &mut Mover<'_, '_>, index: usize) -> bool {
    is_floor(mover, &{ mover.contacts.surfaces[index] })
}

/// Whether a surface that the actor ends at would not stop it.
#[cold]
fn is_passed(mover: &mut Mover<'_, '_>, index: usize, rises: bool) -> bool {
    let surface = mover.contacts.surfaces[index];
    mover.how.shove != 0 && would_give(mover, &surface) || rises && rises_through(mover, &surface)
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
