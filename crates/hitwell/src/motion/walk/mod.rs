//! Walking, as a few states that hand over to each other.
//!
//! ```text
//!             lands             meets a wall
//!   in air ----------> on ground ----------> stepping
//!          <----------           <----------
//!          loses its floor         gets up
//! ```
//!
//! Nothing is projected: along floors and ceilings the sideways part is kept and the height gives, and along walls it is
//! the other way round. That is why an actor neither creeps on a slope nor loses its jump to a wall.

mod air;
mod footing;
mod ground;
mod step;

pub(super) use footing::{is_floor, wedged};

use super::Move;
use super::frame::Frame;
use super::mover::{MAX_SURFACES, Mover};
use super::shove::keep_down;
use crate::math::{Tolerance, V};
use crate::shape_cast::{Stop, Surface};

/// One walk takes this many strides, each a whole face or a good part of the actor's width, before it may end early.
const MAX_STRIDES: u32 = 1 << 20;

/// A walk that has got nowhere in this many strides is going round in a corner. Cycles of up to six strides divide it.
const LAP: u32 = 60;

enum State {
    OnGround(Surface),
    InAir,
    /// Against a wall, on the ground.
    Stepping(Surface),
    Done,
}

/// A walk in progress.
struct Walk<'w, 'a, 'm> {
    mover: &'w mut Mover<'a, 'm>,
    frame: Frame,
    /// The side that it is heading for. It is rounded first and the height is fitted to it, since a later correction
    /// would creep.
    goal: f64,
    /// The rise that is still to be made.
    rise: f64,
    /// How far it had to go sideways when it came onto the ground.
    whole: f64,
    /// How far below the actor a floor can be and still be followed.
    allowance: f64,
    /// The last ceiling met on the ground. A tangent overshoots a curve, so it is a hit only if the walk ends there.
    ceiling: Option<Stop>,
    strides: u32,
    start_of_lap: V,
}

pub(super) fn walk(mover: &mut Mover<'_, '_>, by: V) {
    let (frame, (side, rise)) = (mover.frame, mover.frame.split(by));
    let mut goal = frame.side(mover.at) + side;
    if frame.is_along_an_axis() {
        goal = f64::from(goal as f32);
    }
    let (whole, allowance) = (goal - frame.side(mover.at), allowance(side, mover.how, &frame));
    let start_of_lap = mover.at;
    let mut walk = Walk { mover, frame, goal, rise, whole, allowance, ceiling: None, strides: 0, start_of_lap };
    let mut state = match walk.floor_to_follow(side) {
        _ if rise > 0.0 => State::InAir,
        Some(&floor) => State::OnGround(floor),
        None => footing::steep_footing(walk.mover).map_or(State::InAir, State::OnGround),
    };
    // Each state counts its strides, so this ends.
    loop {
        state = match state {
            State::OnGround(floor) => walk.follow_floor(floor),
            State::InAir => walk.fly(),
            State::Stepping(wall) => walk.step(wall),
            State::Done => break,
        };
    }
    if mover.how.shove != 0 {
        keep_down(mover);
    }
}

/// The deepest drop that is not a fall.
#[inline]
pub(super) fn allowance(side: f64, how: &Move, frame: &Frame) -> f64 {
    if how.snap { side.abs() * frame.tan + f64::from(how.step) } else { 0.0 }
}

impl Walk<'_, '_, '_> {
    /// Counts a stride, and says whether the walk may take it.
    #[inline]
    fn may_go_on(&mut self) -> bool {
        self.strides += 1;
        self.strides <= MAX_STRIDES
            && self.mover.moved.met.len() < MAX_SURFACES
            && (!self.strides.is_multiple_of(LAP) || self.starts_another_lap())
    }

    #[cold]
    fn starts_another_lap(&mut self) -> bool {
        let way = self.mover.at - std::mem::replace(&mut self.start_of_lap, self.mover.at);
        way.largest() > Tolerance::SETTLED * self.mover.tol()
    }

    /// How far it is sideways to the goal.
    #[inline]
    fn left(&self) -> f64 {
        let left = self.goal - self.frame.side(self.mover.at);
        if left.abs() <= Tolerance::ROUNDING * self.mover.at.largest() { 0.0 } else { left }
    }

    /// Takes from the velocity its part toward this side or this rise.
    #[inline]
    fn clip(&mut self, side: f64, rise: f64) {
        self.mover.moved.deflection.clip(self.frame.up, side, rise);
    }
}
