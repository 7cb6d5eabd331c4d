//! The two ends of a move: getting clear before it, and coming to rest after it.
//!
//! A move is worked out in 64 bits and rounded once. It gives back any depth that grazing and rounding have picked up,
//! so that none adds up from move to move.

use super::contacts::report_contacts;
use super::mover::{Mark, Mover};
use super::options::Mode;
use super::push_out::{Push, way_out};
use crate::math::{Tolerance, max};

/// Gets the actor out of whatever it starts in, and finds what it is then against. Says whether it could.
#[inline]
pub(super) fn get_clear(mover: &mut Mover<'_, '_>) -> bool {
    mover.caster.contacts(mover.at, mover.contacts);
    mover.contacts.depth() <= Tolerance::GRAZE * mover.tol() || back_out(mover)
}

#[cold]
fn back_out(mover: &mut Mover<'_, '_>) -> bool {
    if mover.contacts.depth() <= mover.tol() {
        remove_depth(mover);
    }
    // A thin part is never deeper in a seam than its own half thickness.
    if mover.contacts.depth() > (Tolerance::THIN - Tolerance::LEVEL) * mover.tol() {
        let store = mover.caster.view().store;
        let Some(step) = way_out(store, mover.owner, mover.at, Push::shortest(), mover.how.barriers()) else {
            return false;
        };
        mover.go(mover.at + step);
        mover.caster.contacts(mover.at, mover.contacts);
        // A push-out leaves it as deep as it was in what it only touched.
        if mover.contacts.depth() > Tolerance::THIN * mover.tol() {
            remove_depth(mover);
        }
    }
    true
}

#[cold]
fn remove_depth(mover: &mut Mover<'_, '_>) {
    let plumb = if mover.how.mode == Mode::Walk { max(mover.frame.cos, 0.5) } else { f64::INFINITY };
    let to = mover.caster.least_deep_position(mover.at, mover.contacts, mover.frame.up, plumb).round().into();
    mover.go(to);
    mover.caster.contacts(mover.at, mover.contacts);
}

/// Rounds the position. Should that leave the actor deeper than it may be, it goes back to `start`, and what
/// it has shoved goes back too.
#[inline]
pub(super) fn come_to_rest(mover: &mut Mover<'_, '_>, start: Mark) {
    let allowed = max(mover.contacts.depth() + Tolerance::DUST * mover.tol(), Tolerance::TOUCH * mover.tol());
    round(mover);
    if mover.contacts.depth() > Tolerance::SETTLED * mover.tol() {
        remove_depth(mover);
        if mover.contacts.depth() > allowed {
            mover.go_back(start);
            mover.caster.view_mut().put_back();
            round(mover);
        }
    }
    report_contacts(mover);
}

fn round(mover: &mut Mover<'_, '_>) {
    mover.at = mover.at.round().into();
    mover.caster.contacts(mover.at, mover.contacts);
}
