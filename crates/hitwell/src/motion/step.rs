//! Steps: up, forward and down again, kept only if it lands on a floor or on a ledge that is low enough.
//!
//! It is the ledge that is measured, not how far the actor rose. A round actor rises a little at a time and would climb
//! anything, and at a crawl it rests on the ledge's corner, where the normal is steep.

use super::mover::Mover;
use super::options::Mode;
use super::slope::{Facing, keep_x, keep_y};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape_cast::{Caster, Surface};

/// A riser may be made of this many pieces.
const MAX_PIECES: usize = 16;

impl Mover<'_, '_> {
    /// Whether a walk can stand on a surface that the actor is at.
    pub(super) fn is_floor(&mut self, surface: &Surface) -> bool {
        match self.slope.facing(surface.normal) {
            Facing::Floor => true,
            Facing::Wall if self.how.step > 0.0 && self.how.mode == Mode::Walk => {
                self.slope.rise(surface.normal) > Tolerance::ALIKE && self.is_ledge(surface, -surface.normal.x)
            }
            _ => false,
        }
    }

    /// Tries to get onto the wall that the actor is at, with `left` to go. Gives what it then stands on.
    pub(super) fn step_onto(&mut self, wall: &Surface, left: f64) -> Option<Surface> {
        if self.how.step == 0.0 {
            return None;
        }
        let start = self.mark();
        let landing = self.try_step(*wall, left);
        if landing.is_none() {
            self.go_back(start);
        }
        landing
    }

    fn try_step(&mut self, mut obstacle: Surface, left: f64) -> Option<Surface> {
        let (from, up, tol, step) = (self.at, self.slope.up, self.tol(), f64::from(self.how.step));
        // Any shorter stride would only graze the ledge, and come down in front of it again.
        let goal = from.x + max(min(left.abs(), self.stride(None)), tol).copysign(left);
        let has_got_on = |at: V| (at.x - from.x).abs() > Tolerance::GRAZE * tol;
        for _ in 0..MAX_PIECES {
            let mut forward = V::new(goal - self.at.x, 0.0);
            if self.slope.facing(obstacle.normal) == Facing::Floor {
                forward = keep_x(forward.x, obstacle.normal);
            } else {
                // No higher than it must, or it could not enter a tunnel whose floor is the ledge.
                let lift = min(self.caster.clearance(&obstacle, self.at, up), step - self.slope.rise(self.at - from));
                let below = self.at;
                self.travel(up * max(lift, 0.0));
                if self.slope.rise(self.at - below) <= Tolerance::DUST * tol {
                    break;
                }
            }
            match self.travel(forward) {
                Some(stop) if !has_got_on(self.at) => obstacle = stop.surface,
                _ => break,
            }
        }
        if !has_got_on(self.at) {
            return None;
        }
        let landing = self.travel(up * -(self.slope.rise(self.at - from) + tol))?.surface;
        if self.slope.facing(landing.normal) != Facing::Floor {
            return self.is_floor(&landing).then_some(landing);
        }
        let bounds = self.caster.bounds().shifted(from);
        let sole = min(self.slope.rise(bounds.min), self.slope.rise(bounds.max));
        let point = self.caster.point(&landing, self.at);
        (self.slope.rise(point) - sole <= step + Tolerance::GRAZE * tol || self.is_ledge(&landing, left))
            .then_some(landing)
    }

    /// Whether the piece that the actor is at turns into a floor no more than a step above the floor in front of it.
    /// The sign of `toward` says which side is its back.
    ///
    /// ```text
    ///     plank ======+------   The plank can go on over the brink, and when let go
    ///             |   |         it lands within a step.
    ///     ........v...|
    /// ```
    fn is_ledge(&mut self, surface: &Surface, toward: f64) -> bool {
        let (up, tol, ahead) = (self.slope.up, self.tol(), V::new(toward.signum(), 0.0));
        let steepest = up * self.slope.cos - ahead * self.slope.sin;
        let Some(brink) = self.caster.summit(surface, self.at, steepest) else { return false };
        let mut plank = Caster::new(self.caster.view().clone());
        plank.add_probe(Aabb::of([V::ZERO, ahead * -self.caster.girth(self.at)]), self.caster, surface.key);

        let onward = (ahead * self.slope.cos + up * self.slope.sin) * (Tolerance::PROBE * tol);
        if plank.sweep(brink + steepest * tol, onward).is_some() {
            return false;
        }
        let mut at = brink + (up * Tolerance::THIN - ahead) * tol;
        let mut fall = up * -(f64::from(self.how.step) + Tolerance::GRAZE * tol);
        for _ in 0..MAX_PIECES {
            let Some(stop) = plank.sweep(at, fall) else { break };
            let below = stop.surface;
            if self.slope.facing(below.normal) == Facing::Floor && !below.key.is_same_piece(surface.key) {
                return true;
            } else if below.normal.x == 0.0 {
                break;
            }
            (at, fall) = (stop.at, keep_y(fall.y * stop.left, below.normal));
        }
        false
    }
}
