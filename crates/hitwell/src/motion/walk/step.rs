//! Steps: up, forward and down again, kept only if it lands on a floor or on a ledge that is low enough.

use super::footing::{MAX_PIECES, is_ledge};
use super::{State, Walk, is_floor};
use crate::math::{Tolerance, V, max, min};
use crate::motion::frame::Facing;
use crate::motion::shove::take_back;
use crate::shape_cast::Surface;

impl Walk<'_, '_, '_> {
    /// Gets onto the wall that the actor is at, or else ends there.
    pub(super) fn step(&mut self, wall: Surface) -> State {
        let (start, shoved) = (self.mover.mark(), self.mover.caster.view().displaced().to_vec());
        if self.mover.how.step > 0.0
            && let Some(landing) = self.try_step(wall)
        {
            return State::OnGround(landing);
        }
        self.mover.go_back(start);
        take_back(self.mover, shoved);
        self.end_at(&wall)
    }

    fn try_step(&mut self, wall: Surface) -> Option<Surface> {
        let (frame, left, mover) = (self.frame, self.left(), &mut *self.mover);
        let (from, up, tol, step) = (mover.at, frame.up, mover.tol(), f64::from(mover.how.step));
        // Any shorter stride would only graze the ledge, and come down in front of it again.
        let goal = frame.side(from) + max(min(left.abs(), mover.stride(None)), tol).copysign(left);
        // A narrower lip is only a seam in the wall, which would put it back.
        let has_got_on = |at: V| frame.side(at - from) * left.signum() > Tolerance::BRUSH * tol;
        let mut obstacle = wall;
        for _ in 0..MAX_PIECES {
            let side = goal - frame.side(mover.at);
            let mut forward = frame.vector(side, 0.0);
            if frame.facing(obstacle.normal) == Facing::Floor {
                forward = frame.keep_side(side, obstacle.normal);
            } else {
                // No higher than it must, or it could not enter a tunnel whose floor is the ledge.
                let brink = frame.steepest(frame.vector(left.signum(), 0.0));
                let lift =
                    min(mover.caster.clearance(&obstacle, mover.at, up, brink), step - frame.rise(mover.at - from));
                let below = mover.at;
                mover.travel(up * max(lift, 0.0));
                if frame.rise(mover.at - below) <= Tolerance::DUST * tol {
                    break;
                }
            }
            match mover.advance(forward) {
                Some(stop) if !has_got_on(mover.at) => obstacle = stop.surface,
                _ => break,
            }
        }
        if !has_got_on(mover.at) {
            return None;
        }
        let landing = mover.travel(up * -(frame.rise(mover.at - from) + tol))?.surface;
        if frame.facing(landing.normal) != Facing::Floor {
            return is_floor(mover, &landing).then_some(landing);
        }
        let sole = frame.rise(from) - mover.caster.extent(-up);
        let height = frame.rise(mover.caster.point(&landing, mover.at)) - sole;
        if height <= step + Tolerance::GRAZE * tol || is_ledge(mover, &landing, left) {
            return Some(landing);
        }
        // The stride may have gone past a lip and onto a ramp of another piece, whose own brink is buried.
        let end = std::mem::replace(&mut mover.at, from);
        let is_low = is_ledge(mover, &wall, left);
        mover.at = end;
        is_low.then_some(landing)
    }
}
