//! What an actor can stand on: floors, the corners of steps, and walls that it is wedged between.
//!
//! Of a step it is the ledge that is measured, not how far the actor rose. A round actor rises a little at a time and
//! would climb anything, and at a crawl it rests on the ledge's corner, where the normal is steep.

use crate::math::{Tolerance, V, max};
use crate::motion::frame::Facing;
use crate::motion::mover::Mover;
use crate::motion::options::Mode;
use crate::shape_cast::{Caster, Contacts, Surface};

/// A riser may be made of this many pieces.
pub(super) const MAX_PIECES: usize = 16;

/// Whether the actor can stand on a surface that it is at.
#[inline]
pub(in crate::motion) fn is_floor(mover: &mut Mover<'_, '_>, surface: &Surface) -> bool {
    let frame = mover.frame;
    match frame.facing(surface.normal) {
        Facing::Floor => true,
        Facing::Wall if mover.how.step > 0.0 && mover.how.mode == Mode::Walk => {
            frame.rise(surface.normal) > Tolerance::PARALLEL && is_ledge(mover, surface, -frame.side(surface.normal))
        }
        _ => false,
    }
}

/// What holds the actor up when no floor does: the corner of a step, or walls that it is wedged between.
pub(super) fn steep_footing(mover: &mut Mover<'_, '_>) -> Option<Surface> {
    for index in 0..mover.contacts.surfaces.len() {
        let surface = mover.contacts.surfaces[index];
        if is_floor(mover, &surface) {
            return Some(surface);
        }
    }
    wedged(mover).map(|index| mover.contacts.surfaces[index])
}

/// Which of its contacts is the less steep of two, on either side, that close in downward and leave no way down. The
/// round lip of a shaft that it just fits does leave one.
#[inline]
pub(in crate::motion) fn wedged(mover: &mut Mover<'_, '_>) -> Option<usize> {
    if mover.contacts.surfaces.len() < 2 {
        return None;
    }
    let (frame, least, probe) = (mover.frame, Tolerance::SLANT.to_radians(), Tolerance::PROBE * mover.tol());
    let Mover { caster, contacts: Contacts { surfaces, .. }, at, .. } = mover;
    let down = |wall: &Surface| wall.normal.perp() * -frame.rise(wall.normal.perp()).signum();
    surfaces.iter().position(|a| {
        surfaces.iter().any(|b| {
            let ((side_a, rise_a), (side_b, rise_b)) = (frame.split(a.normal), frame.split(b.normal));
            side_a * side_b < 0.0
                && rise_a >= rise_b
                && rise_a * side_b.abs() + rise_b * side_a.abs() > least
                && [-frame.up, down(a), down(b)].iter().all(|&way| caster.sweep(*at, way * probe).is_some())
        })
    })
}

/// Whether the piece that the actor is at turns into a floor no more than a step above the floor in front of it.
/// The sign of `toward` says which side is its back.
///
/// ```text
///     plank ======+------   The plank can go on over the brink, and when let go
///             |   |         it lands within a step.
///     ........v...|
/// ```
///
/// A short one fits between two steps, and one nearly as wide as the actor reaches the slope that it has come down.
pub(super) fn is_ledge(mover: &mut Mover<'_, '_>, surface: &Surface, toward: f64) -> bool {
    let ahead = mover.frame.vector(toward.signum(), 0.0);
    let Some(brink) = brink(mover, surface, mover.at, ahead) else { return false };
    let above = mover.frame.rise(brink - mover.caster.point(surface, mover.at));
    let width = mover.caster.extent(ahead) + mover.caster.extent(-ahead);
    let lengths = [mover.girth(), max(width - 2.0 * Tolerance::CORNER * mover.tol(), 0.0)];
    above <= f64::from(mover.how.step) + mover.tol()
        && lengths.iter().any(|&length| lands(mover, surface, brink, ahead, length))
}

/// Whether a round actor is on its way up over the corner of a step, and not on a ramp or at the tip of one. The sign of
/// `toward` says which way it goes.
#[cold]
#[inline(never)]
pub(super) fn is_on_brink(mover: &mut Mover<'_, '_>, floor: Surface, toward: f64) -> bool {
    let (frame, tol) = (mover.frame, mover.tol());
    mover.how.step > 0.0 && !floor.is_flat() && frame.side(floor.normal) * toward < 0.0 && {
        let (back, point) = (frame.vector(-toward.signum() * tol, 0.0), mover.caster.point(&floor, mover.at));
        let (from, by) = (point + back + frame.up * tol, frame.up * (-Tolerance::NEARBY * tol));
        mover.caster.probe(back, (floor.key, mover.at), &|plank| plank.sweep(from, by).is_none())
    }
}

/// Whether a plank that is let go in front of a brink comes to a floor within a step.
fn lands(mover: &Mover<'_, '_>, surface: &Surface, brink: V, ahead: V, length: f64) -> bool {
    let (frame, tol) = (mover.frame, mover.tol());
    mover.caster.probe(ahead * -length, (surface.key, mover.at), &|plank| {
        let mut at = brink + (frame.up * Tolerance::THIN - ahead) * tol;
        let mut fall = frame.up * -(f64::from(mover.how.step) + Tolerance::GRAZE * tol);
        for _ in 0..MAX_PIECES {
            let Some(stop) = plank.sweep(at, fall) else { break };
            let below = stop.surface;
            if frame.facing(below.normal) == Facing::Floor && !below.key.is_same_piece(surface.key) {
                return true;
            } else if frame.split(below.normal).0 == 0.0 {
                break;
            }
            (at, fall) = (stop.at, frame.keep_rise(frame.rise(fall) * stop.left, below.normal));
        }
        false
    })
}

/// Where the piece that an actor at this position is against turns into a floor, unless something steep goes on from
/// there. `ahead` is the level way over it.
pub(super) fn brink(mover: &mut Mover<'_, '_>, surface: &Surface, at: V, ahead: V) -> Option<V> {
    let (frame, tol) = (mover.frame, mover.tol());
    let steepest = frame.steepest(ahead);
    let brink = mover.caster.piece_support(surface, at, steepest)?;
    let onward = (ahead * frame.cos + frame.up * frame.sin) * (Tolerance::PROBE * tol);
    let goes_on = |plank: &mut Caster<'_>| plank.sweep(brink + steepest * (Tolerance::THIN * tol), onward).is_none();
    mover.caster.probe(ahead * -mover.girth(), (surface.key, at), &goes_on).then_some(brink)
}
