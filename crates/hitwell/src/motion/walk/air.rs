//! The part of a walk that is in the air: a straight line where it can be, and along walls and ceilings where not.

use super::footing::brink;
use super::{State, Walk, is_floor};
use crate::math::{Tolerance, V, max, min};
use crate::motion::frame::Facing;
use crate::motion::mover::Corner;
use crate::motion::nudge::{nudge_round, shift_clear};
use crate::motion::slide::keep_to_curve;
use crate::shape_cast::Surface;

/// What is still to be done of a flight.
#[derive(Clone, Copy)]
struct Rest {
    side: f64,
    rise: f64,
}

impl Rest {
    fn scale(&mut self, share: f64) {
        *self = Rest { side: self.side * share, rise: self.rise * share };
    }
}

impl Walk<'_, '_, '_> {
    pub(super) fn fly(&mut self) -> State {
        let (frame, mut rest) = (self.frame, Rest { side: self.left(), rise: self.rise });
        let (mut guide, mut corner) = (None, Corner::none());
        let mut lift = f64::from(self.mover.how.ledge);
        while self.may_go_on() {
            let straight = (frame.vector(rest.side, rest.rise), 1.0);
            let along = guide.take();
            let (leg, share) = along.map_or(straight, |along| self.along(&along, rest));
            let Some(stop) = self.mover.advance(leg) else {
                if let Some(wall) = along.filter(|it| frame.facing(it.normal) == Facing::Wall) {
                    keep_to_curve(self.mover, &wall, leg, straight.0 * share);
                }
                if share == 1.0 {
                    break;
                }
                rest.scale(1.0 - share);
                continue;
            };
            if share == 1.0
                && frame.facing(stop.surface.normal) == Facing::Wall
                && self.mover.caster.only_reaches(leg, &stop)
            {
                break;
            }
            rest.scale(1.0 - share * (1.0 - stop.left));
            let mut surface = stop.surface;
            if self.nudges_head(&surface, &mut rest) {
                continue;
            }
            if self.mounts_ledge(&surface, rest, &mut lift) {
                let Some(top) = self.crosses_ledge(&mut rest, frame.rise(self.mover.at - stop.at)) else { continue };
                surface = top;
            }
            self.mover.note(&surface);
            if rest.rise <= 0.0 && is_floor(self.mover, &surface) {
                (self.goal, self.rise, self.whole) = (frame.side(self.mover.at) + rest.side, rest.rise, rest.side);
                return State::OnGround(surface);
            }
            let is_cornered = corner.closes(&stop, self.mover.tol());
            self.lose_to(surface.normal, is_cornered, &mut rest);
            if is_cornered {
                corner = Corner::none();
            } else if frame.vector(rest.side, rest.rise).dot(surface.normal) < 0.0 {
                guide = Some(surface);
            }
        }
        State::Done
    }

    /// Takes from the rest of a flight what a surface ends for good.
    fn lose_to(&mut self, normal: V, is_cornered: bool, rest: &mut Rest) {
        let (side, rise) = self.frame.split(normal);
        match self.frame.facing(normal) {
            Facing::Wall => {
                self.clip(-side, 0.0);
                if rise.abs() <= Tolerance::ASKEW && rest.side * side < 0.0 && !is_cornered {
                    rest.side = 0.0;
                }
            }
            Facing::Ceiling => {
                self.clip(0.0, 1.0);
                rest.rise = min(rest.rise, 0.0);
            }
            Facing::Floor => {}
        }
        if is_cornered && rest.side == 0.0 {
            self.clip(0.0, std::mem::take(&mut rest.rise));
        } else if is_cornered {
            self.clip(std::mem::take(&mut rest.side), 0.0);
        }
    }

    /// The next leg along a surface that is in the way of `rest`, and the share of `rest` that it uses up.
    fn along(&self, guide: &Surface, rest: Rest) -> (V, f64) {
        let whole = match self.frame.facing(guide.normal) {
            Facing::Wall => self.frame.keep_rise(rest.rise, guide.normal),
            _ => self.frame.keep_side(rest.side, guide.normal),
        };
        let reach = guide.reach(whole);
        let good_for = if reach > self.mover.tol() { reach } else { self.mover.stride(Some(guide)) };
        let share = min(good_for / max(whole.length(), f64::MIN_POSITIVE), 1.0);
        (whole * share, share)
    }

    fn nudges_head(&mut self, surface: &Surface, rest: &mut Rest) -> bool {
        let (frame, from) = (self.frame, self.mover.at);
        let is_head = rest.rise > 0.0 && frame.rise(surface.normal) < -Tolerance::PARALLEL;
        // A wall costs no height, and an actor that is thrown off one that it presses on comes straight back.
        let is_pressed = frame.facing(surface.normal) == Facing::Wall && rest.side * frame.side(surface.normal) < 0.0;
        let is_nudged = self.mover.nudge > 0.0 && is_head && !is_pressed && nudge_round(self.mover, surface, frame.up);
        if is_nudged && frame.side(self.mover.at - from) * rest.side < 0.0 {
            rest.side = 0.0;
        }
        is_nudged
    }

    /// Lifts the actor onto a wall whose top it clips by no more than `lift`, which that spends.
    fn mounts_ledge(&mut self, wall: &Surface, rest: Rest, lift: &mut f64) -> bool {
        let (frame, start) = (self.frame, self.mover.mark());
        if *lift <= 0.0 || frame.facing(wall.normal) != Facing::Wall || rest.side * frame.side(wall.normal) >= 0.0 {
            return false;
        }
        let ahead = frame.vector(rest.side.signum(), 0.0);
        let is_lifted = [Walk::lift_over_top, Walk::lift_onto_ramp].iter().any(|way| {
            self.mover.go_back(start);
            way(self, wall, ahead, *lift)
        });
        if !is_lifted {
            self.mover.go_back(start);
            return false;
        }
        *lift -= frame.rise(self.mover.at - start.at);
        // Under a low roof, a nudge would put it back off the ledge.
        self.mover.nudge = 0.0;
        true
    }

    /// Takes an actor over a ledge's top before it comes down or goes on up. Gives the top if it is then on that.
    fn crosses_ledge(&mut self, rest: &mut Rest, lifted: f64) -> Option<Surface> {
        let (frame, from) = (self.frame, self.mover.at);
        if rest.rise > 0.0 {
            // In a gap of just its own height it must be under the roof, or it would meet the wall above.
            let side = min(rest.side.abs(), Tolerance::PROBE * self.mover.tol()).copysign(rest.side);
            self.mover.advance(frame.vector(side, 0.0));
            rest.side -= frame.side(self.mover.at - from);
            return None;
        }
        let stop = self.mover.advance(frame.vector(rest.side, 0.0));
        rest.side *= stop.as_ref().map_or(0.0, |stop| stop.left);
        if let Some(ramp) = stop.filter(|it| frame.facing(it.surface.normal) == Facing::Floor) {
            return Some(ramp.surface);
        }
        // A round foot that is not yet over it comes back down to the corner and rests there, or it would hop or fall off.
        let below = self.mover.caster.sweep(self.mover.at, frame.up * (rest.rise - lifted))?;
        self.mover.go(below.at);
        self.clip(0.0, std::mem::take(&mut rest.rise));
        Some(below.surface).filter(|top| frame.facing(top.normal) == Facing::Floor)
    }

    /// Lifts the actor until it is above the whole of a wall, and says whether that has a top to stand on.
    fn lift_over_top(&mut self, wall: &Surface, ahead: V, most: f64) -> bool {
        let (frame, mover) = (self.frame, &mut *self.mover);
        let from = mover.at;
        shift_clear(mover, wall, [frame.up, ahead], most) && {
            // A steep slope has no top, however small the pieces that it is made of.
            let top = mover.caster.sweep(mover.at + ahead * mover.stride(None), from - mover.at);
            top.is_none_or(|top| {
                frame.facing(top.surface.normal) == Facing::Floor || brink(mover, &top.surface, top.at, ahead).is_some()
            })
        }
    }

    /// Lifts its sole to where a wall turns into a floor that goes on rising, and says whether there is room.
    fn lift_onto_ramp(&mut self, wall: &Surface, ahead: V, most: f64) -> bool {
        let (frame, graze, mover) = (self.frame, Tolerance::GRAZE * self.mover.tol(), &mut *self.mover);
        let Some(brink) = brink(mover, wall, mover.at, ahead) else { return false };
        let height = frame.rise(brink - mover.at) + mover.caster.extent(-frame.up);
        // The room must be beyond the brink, which on a wall that leans is some way ahead.
        let run = max((brink - mover.caster.point(wall, mover.at)).dot(ahead), 0.0);
        (graze..=most + graze).contains(&height) && mover.travel(frame.up * height).is_none() && {
            let next = mover.caster.sweep(mover.at, ahead * (run + mover.stride(None)));
            next.is_none_or(|next| frame.facing(next.surface.normal) == Facing::Floor)
        }
    }
}
