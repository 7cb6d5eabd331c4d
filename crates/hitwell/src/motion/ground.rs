//! The part of a walk that is on the floor. It ignores the downward part, and follows the floor sideways.
//!
//! A flat face is followed exactly, to its end. Past that, and on anything round, the actor takes a stride shorter than
//! itself and then snaps down by what it has just climbed and the walk's allowance, but only onto a floor.

use super::mover::{Corner, Mover};
use super::slope::{Facing, keep_x, keep_y};
use super::walk::Walk;
use crate::math::{Tolerance, V, max, min};
use crate::shape_cast::{Stop, Surface};

/// How many strides an actor takes above something too steep to stand on, looking for the floor beyond it.
const MAX_HOVERS: u32 = 4;

/// What a snap found.
enum Below {
    Floor(Surface),
    Steep,
    Nothing,
}

impl Mover<'_, '_> {
    /// The floor to set off along: the highest, and of those the one that goes on farthest.
    #[inline]
    pub(super) fn floor_to_follow(&mut self, dx: f64) -> Option<Surface> {
        let rank = |floor: &Surface| (floor.gap, -floor.reach(V::new(dx, 0.0)));
        let floors = self.contacts.surfaces.iter().filter(|surface| self.slope.facing(surface.normal) == Facing::Floor);
        let best = floors.reduce(|best, floor| if rank(floor) < rank(best) { floor } else { best }).copied();
        best.or_else(|| self.steep_footing())
    }

    /// Follows the floor toward the walk's goal. Says whether the walk is over: if not, the rest of it is in the air.
    pub(super) fn follow_floor(&mut self, floor: Surface, walk: &mut Walk) -> bool {
        let mut guide = Some(self.seat(floor, walk.goal != self.at.x));
        // Where the actor last had a floor under it, and whether it still has.
        let (mut footed, mut is_footed) = (self.at, true);
        let (whole, mut hovers) = (walk.goal - self.at.x, 0);
        let (mut corner, mut last) = (Corner::none(), Leg::Stride);
        // A tangent overshoots a curve, so a ceiling that it meets is a hit only if the walk ends there.
        let mut ceiling: Option<Stop> = None;
        while walk.may_go_on(self) {
            let left = walk.goal - self.at.x;
            if is_footed && left * whole <= 0.0 {
                return true;
            }
            let from = self.at;
            let (leg, kind) = self.next_leg(guide.take(), left, last == Leg::ToEnd);
            last = kind;
            let stop = self.advance(leg);
            if stop.is_none() && leg.x == left {
                self.at.x = walk.goal;
            }
            let stays_footed = kind == Leg::Flat || (stop.is_some() && (kind == Leg::ToEnd || self.at == from));
            is_footed &= stays_footed;
            if kind != Leg::Stride {
                footed = self.at;
            }
            let mut obstacle = None;
            match stop {
                None if kind == Leg::Flat => return true,
                None if kind == Leg::ToEnd && leg.x != left => continue,
                None => {}
                Some(stop) => {
                    let facing = self.slope.facing(stop.surface.normal);
                    if facing == Facing::Ceiling {
                        ceiling = Some(stop);
                    }
                    if facing != Facing::Wall && !corner.closes(&stop, self.tol()) {
                        guide = Some(stop.surface);
                        if facing == Facing::Floor {
                            (footed, is_footed, hovers) = (self.at, true, 0);
                        }
                        continue;
                    }
                    obstacle = Some(stop.surface);
                }
            }
            if !is_footed {
                let above = self.at;
                match self.snap(footed, walk.allowance, obstacle.is_some()) {
                    Below::Floor(floor) => (guide, footed, is_footed, hovers) = (Some(floor), self.at, true, 0),
                    Below::Steep if obstacle.is_none() && hovers < MAX_HOVERS && self.at.x != walk.goal => hovers += 1,
                    _ => {
                        // Without snapping it keeps its height. Otherwise it falls for the share since its last floor.
                        walk.dy *= if self.how.snap { min((walk.goal - footed.x) / whole, 1.0) } else { 0.0 };
                        return false;
                    }
                }
                // Lower down, what was in the way may not be.
                if obstacle.is_none() || (above - self.at).largest() > self.tol() {
                    continue;
                }
            }
            let Some(obstacle) = obstacle else { continue };
            let is_wall = self.slope.facing(obstacle.normal) == Facing::Wall;
            guide = if is_wall { self.step_onto(&obstacle, walk.goal - self.at.x) } else { None };
            footed = self.at;
            if guide.is_none() {
                if let Some(ceiling) = ceiling.filter(|ceiling| (ceiling.at - self.at).largest() <= self.tol()) {
                    self.note(&ceiling.surface);
                }
                if self.slope.facing(obstacle.normal) != Facing::Floor {
                    self.note(&obstacle);
                }
                self.moved.deflection.clip(V::new(whole, 0.0));
                return true;
            }
        }
        true
    }

    /// Closes the gap that rounding has left to the floor, so that it cannot add up from move to move.
    #[inline]
    fn seat(&mut self, floor: Surface, is_moving: bool) -> Surface {
        let (tol, rise) = (self.tol(), self.slope.rise(floor.normal));
        if floor.gap == 0.0 || self.slope.facing(floor.normal) != Facing::Floor {
            return floor;
        }
        if floor.gap > Tolerance::SETTLED * tol {
            let below = self.caster.sweep(self.at, self.slope.up * (-2.0 * floor.gap / rise));
            let Some(below) = below else { return floor };
            self.go(below.at);
            return if self.slope.facing(below.surface.normal) == Facing::Floor { below.surface } else { floor };
        }
        if (is_moving || floor.is_upright()) && floor.gap.abs() <= Tolerance::GRAZE * tol * rise {
            self.at -= self.slope.up * (floor.gap / rise);
        }
        floor
    }

    /// The next stretch toward a goal that is `left` away.
    #[inline]
    fn next_leg(&self, guide: Option<Surface>, left: f64, mut is_at_brink: bool) -> (V, Leg) {
        let guide = guide.filter(|guide| self.slope.facing(guide.normal) != Facing::Wall);
        let level = V::new(left, 0.0);
        let whole = guide.map_or(level, |guide| keep_x(left, guide.normal));
        let is_floor = guide.is_some_and(|guide| self.slope.facing(guide.normal) == Facing::Floor);
        if let Some(floor) = guide.filter(|_| is_floor && (self.how.snap || self.slope.rise(whole) >= 0.0)) {
            let (reach, tol) = (floor.reach(whole) * floor.normal.y.abs(), self.tol());
            if left.abs() < reach - tol {
                return (whole, Leg::Flat);
            } else if reach > tol {
                return (keep_x(min(reach, left.abs()).copysign(left), floor.normal), Leg::ToEnd);
            }
            is_at_brink = floor.span.is_some();
        }
        let mut stride = self.stride(guide.as_ref());
        if is_at_brink && self.how.step > 0.0 {
            // A whole stride could pass over a narrow tread, and take two steps down for one fall.
            stride = min(stride, Tolerance::PROBE * self.tol());
        }
        let x = min(left.abs(), stride).copysign(left);
        let in_the_way = guide.filter(|guide| guide.normal.x * left < 0.0);
        (in_the_way.map_or(V::new(x, 0.0), |guide| keep_x(x, guide.normal)), Leg::Stride)
    }

    /// Brings the actor down onto a floor no more than `allowance` below where it was `footed`. If there is none, it
    /// only gives back the height that following a tangent has gained.
    fn snap(&mut self, footed: V, allowance: f64, is_against_wall: bool) -> Below {
        let (down, start) = (-self.slope.up, self.mark());
        let climbed = self.slope.rise(self.at - footed);
        let depth = max(climbed + allowance, 0.0) + Tolerance::TOUCH * self.tol();
        let first = self.travel(down * depth);
        let mut below = first;
        if let Some(wall) = first.filter(|_| is_against_wall)
            && self.slope.facing(wall.surface.normal) == Facing::Wall
            && !self.is_floor(&wall.surface)
        {
            below = self.travel(keep_y(down.y * depth * wall.left, wall.surface.normal));
        }
        if let Some(below) = below.filter(|below| self.is_floor(&below.surface)) {
            return Below::Floor(below.surface);
        }
        self.go_back(start);
        self.go(self.at + down * min(max(climbed, 0.0), first.map_or(depth, |stop| stop.distance)));
        if first.is_some() { Below::Steep } else { Below::Nothing }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Leg {
    /// All the way to the goal, on one flat face.
    Flat,
    /// To the end of a flat face, or to a goal that is at its end.
    ToEnd,
    /// A short way, after which the floor must be found again.
    Stride,
}
