//! The part of a walk that is on the floor. It ignores the downward part, and follows the floor sideways.
//!
//! A flat face is followed exactly, to its end. Past that, and on anything round, the actor takes a stride shorter than
//! itself and then snaps down by what it has just climbed and the walk's allowance, but only onto a floor.

use super::footing::is_on_brink;
use super::{State, Walk, is_floor};
use crate::math::{Tolerance, V, max, min};
use crate::motion::frame::Facing;
use crate::motion::mover::Corner;
use crate::motion::shove::{shove_aside, take_back, would_give};
use crate::shape_cast::Surface;

/// How many strides an actor takes above something too steep to stand on, looking for the floor beyond it.
const MAX_HOVERS: u32 = 4;

/// The share of a whole stride with which a walk along a curve may end.
const LAST_STRIDE: f64 = 0.125;

/// What a snap found.
enum Below {
    Floor(Surface),
    Steep,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum Leg {
    /// All the way to the goal, along one tangent.
    Flat,
    /// To the end of a flat face, or to a goal that is at its end.
    ToEnd,
    /// A short way, after which the floor must be found again.
    Stride,
}

impl Walk<'_, '_, '_> {
    /// The floor to set off along: the highest, and of those the one that goes on farthest.
    #[inline]
    pub(super) fn floor_to_follow(&self, side: f64) -> Option<&Surface> {
        let frame = self.frame;
        let rank = |floor: &Surface| (floor.gap, -floor.reach(frame.vector(side, 0.0)));
        let floors =
            self.mover.contacts.surfaces.iter().filter(|surface| frame.facing(surface.normal) == Facing::Floor);
        floors.reduce(|best, floor| if rank(floor) < rank(best) { floor } else { best })
    }

    #[inline]
    pub(super) fn follow_floor(&mut self, mut floor: Surface) -> State {
        let (frame, mut length) = (self.frame, self.left());
        self.clip(0.0, -1.0);
        self.seat(&mut floor, length != 0.0);
        let mut guide = Some(floor);
        // Where the actor last had a floor under it, and whether it still has.
        let (mut footed, mut is_footed, mut measured) = (self.mover.at, true, self.mover.at);
        let (mut corner, mut last, mut hovers) = (Corner::none(), Leg::Stride, 0);
        while self.may_go_on() {
            if self.mover.how.follow && is_footed {
                self.aim_along(guide.as_ref(), &mut length, std::mem::replace(&mut measured, self.mover.at));
            }
            let (from, left) = (self.mover.at, self.left());
            if is_footed && left * self.whole <= 0.0 {
                break;
            }
            let (leg, kind, is_whole) = self.next_leg(guide.as_ref(), left, last == Leg::ToEnd);
            (guide, last) = (None, kind);
            let stop = self.mover.advance(leg);
            if stop.is_none() && is_whole {
                self.mover.at = frame.vector(self.goal, frame.rise(self.mover.at));
            }
            is_footed &= kind == Leg::Flat || (stop.is_some() && (kind == Leg::ToEnd || self.mover.at == from));
            if kind != Leg::Stride {
                footed = self.mover.at;
            }
            let mut obstacle = None;
            match stop {
                None if kind == Leg::Flat => break,
                None if kind == Leg::ToEnd && !is_whole => continue,
                None => {}
                Some(stop) => {
                    let facing = frame.facing(stop.surface.normal);
                    if facing == Facing::Ceiling {
                        self.ceiling = Some(stop);
                    }
                    if facing != Facing::Wall && !corner.closes(&stop, self.mover.tol()) {
                        guide = Some(stop.surface);
                        if facing == Facing::Floor {
                            (footed, is_footed, hovers) = (self.mover.at, true, 0);
                        }
                        continue;
                    }
                    obstacle = Some(stop.surface);
                }
            }
            if !is_footed {
                let above = self.mover.at;
                match self.snap(footed, obstacle.is_some()) {
                    Below::Floor(floor) => (guide, footed, is_footed, hovers) = (Some(floor), self.mover.at, true, 0),
                    Below::Steep if obstacle.is_none() && hovers < MAX_HOVERS && self.left() != 0.0 => hovers += 1,
                    _ => {
                        // Without snapping it keeps its height. Otherwise it falls for the share since its last floor.
                        let share = min((self.goal - frame.side(footed)) / self.whole, 1.0);
                        self.rise *= if self.mover.how.snap { share } else { 0.0 };
                        return State::InAir;
                    }
                }
                // Lower down, what was in the way may not be.
                if obstacle.is_none() || (above - self.mover.at).largest() > self.mover.tol() {
                    continue;
                }
            }
            match obstacle {
                // What it only just reaches is not in its way.
                Some(_) if self.left().abs() <= min(Tolerance::SETTLED * self.mover.tol(), 0.5 * self.whole.abs()) => {
                    break;
                }
                Some(wall) if frame.facing(wall.normal) == Facing::Wall => return State::Stepping(wall),
                Some(obstacle) => return self.end_at(&obstacle),
                None => {}
            }
        }
        State::Done
    }

    /// Ends a walk on the ground at something that it cannot pass. If that keeps it just off its floor, it falls.
    pub(super) fn end_at(&mut self, obstacle: &Surface) -> State {
        if let Some(ceiling) = self.ceiling.filter(|ceiling| (ceiling.at - self.mover.at).largest() <= self.mover.tol())
        {
            self.mover.note(&ceiling.surface);
        }
        if self.frame.facing(obstacle.normal) != Facing::Floor {
            self.mover.note(obstacle);
        }
        self.clip(self.whole, 0.0);
        let (at, probe) = (self.mover.at, Tolerance::PROBE * self.mover.tol());
        if self.mover.caster.sweep(at, self.frame.up * -probe).is_some() {
            return State::Done;
        }
        (self.rise, self.goal) = (self.rise * min(self.left() / self.whole, 1.0), self.frame.side(at));
        State::InAir
    }

    /// For a walk whose pace is along the floor: takes the way since `measured` from its `length`, and puts the goal
    /// where the rest of that would end on this floor.
    #[cold]
    fn aim_along(&mut self, floor: Option<&Surface>, length: &mut f64, measured: V) {
        let (frame, way) = (self.frame, self.mover.at - measured);
        // A step down is no part of the floor's length.
        let gone = if frame.rise(way).abs() * frame.cos <= frame.side(way).abs() * frame.sin + self.mover.tol() {
            way.length()
        } else {
            frame.side(way).abs()
        };
        let rest = length.abs() - gone;
        *length = if gone > 0.0 && rest <= Tolerance::LEVEL * self.mover.tol() { 0.0 } else { rest.copysign(*length) };
        let floor = floor.filter(|floor| frame.facing(floor.normal) == Facing::Floor);
        self.goal = frame.side(self.mover.at) + *length * floor.map_or(1.0, |floor| frame.rise(floor.normal));
        floor.inspect(|floor| self.mover.moved.deflection.turn_along(floor.normal));
    }

    /// Closes the gap that rounding has left to the floor, so that it cannot add up from move to move.
    #[inline]
    fn seat(&mut self, floor: &mut Surface, is_moving: bool) {
        let (mover, frame, rise) = (&mut *self.mover, self.frame, self.frame.rise(floor.normal));
        let tol = mover.tol();
        if floor.gap == 0.0 || frame.facing(floor.normal) != Facing::Floor {
            return;
        }
        if floor.gap > Tolerance::SETTLED * tol {
            let Some(below) = mover.caster.sweep(mover.at, frame.up * (-2.0 * floor.gap / rise)) else { return };
            mover.go(below.at);
            if frame.facing(below.surface.normal) == Facing::Floor {
                *floor = below.surface;
            }
        } else if (is_moving || floor.is_upright()) && floor.gap.abs() <= Tolerance::GRAZE * tol * rise {
            mover.at -= frame.up * (floor.gap / rise);
        }
    }

    /// The next stretch toward a goal that is `left` away, and whether it gets there.
    #[inline]
    fn next_leg(&mut self, guide: Option<&Surface>, left: f64, mut is_at_brink: bool) -> (V, Leg, bool) {
        let (frame, how, tol) = (self.frame, self.mover.how, self.mover.tol());
        let guide = guide.filter(|guide| frame.facing(guide.normal) != Facing::Wall);
        if let Some(floor) = guide.filter(|guide| frame.facing(guide.normal) == Facing::Floor) {
            let whole = frame.keep_side(left, floor.normal);
            let reach = floor.reach(whole) * frame.rise(floor.normal);
            if how.follow && !how.snap && !is_on_brink(self.mover, *floor, left) {
                // Where the floor falls away, it flies on in the floor's direction.
                return (whole, Leg::Flat, true);
            } else if how.snap || frame.split(whole).1 >= 0.0 {
                if left.abs() < reach - tol {
                    return (whole, Leg::Flat, true);
                } else if reach > tol {
                    let side = min(reach, left.abs()).copysign(left);
                    return (frame.keep_side(side, floor.normal), Leg::ToEnd, side == left);
                }
                is_at_brink = floor.is_flat();
            }
        }
        let mut stride = self.mover.stride(guide);
        if is_at_brink && (how.step > 0.0 || how.follow) {
            // A whole stride could pass over a narrow tread, and take two steps down for one fall.
            stride = min(stride, Tolerance::PROBE * tol);
        } else if how.follow {
            // A curve may be steeper where a stride ends, and so longer than it was aimed to be. The last is a short one.
            stride = min(stride, max(left.abs() * 0.5, stride * LAST_STRIDE));
        }
        let side = min(left.abs(), stride).copysign(left);
        let in_the_way = guide.filter(|guide| frame.side(guide.normal) * left < 0.0);
        (
            in_the_way.map_or(frame.vector(side, 0.0), |guide| frame.keep_side(side, guide.normal)),
            Leg::Stride,
            side == left,
        )
    }

    /// Brings the actor down onto a floor no more than the allowance below where it was `footed`. If there is none, it
    /// only gives back the height that following a tangent has gained.
    fn snap(&mut self, footed: V, is_against_wall: bool) -> Below {
        let (frame, mover) = (self.frame, &mut *self.mover);
        let (down, start) = (-frame.up, mover.mark());
        let climbed = frame.rise(mover.at - footed);
        let depth = max(climbed + self.allowance, 0.0) + Tolerance::TOUCH * mover.tol();
        let first = mover.travel(down * depth);
        let mut below = first;
        if let Some(wall) = first.filter(|_| is_against_wall)
            && frame.facing(wall.surface.normal) == Facing::Wall
            && !is_floor(mover, &wall.surface)
        {
            // A wall that is behind the actor may take it past its goal.
            below = mover.travel(frame.keep_rise(-depth * wall.left, wall.surface.normal));
            below = below.filter(|it| (frame.side(it.at) - self.goal) * self.whole.signum() <= 0.0);
        }
        if let Some(below) = below.filter(|below| is_floor(mover, &below.surface)) {
            return Below::Floor(below.surface);
        }
        mover.go_back(start);
        // What it is shoving may lie between it and its floor.
        if let Some(stop) = first.filter(|stop| would_give(mover, &stop.surface)) {
            let shoved = mover.caster.view().displaced().to_vec();
            if let Some(below) = shove_aside(mover, down * depth, stop).filter(|it| is_floor(mover, &it.surface)) {
                return Below::Floor(below.surface);
            }
            mover.go_back(start);
            take_back(mover, shoved);
        }
        mover.go(mover.at + down * min(max(climbed, 0.0), first.map_or(depth, |stop| stop.distance)));
        if first.is_some() { Below::Steep } else { Below::Nothing }
    }
}
