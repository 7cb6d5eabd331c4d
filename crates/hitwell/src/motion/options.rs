//! How a move is to be made.

use crate::Angle;
use crate::error::{Error, Result, check_length, check_point};
use crate::filter::Barriers;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Slide,
    Walk,
    Stop,
    Bounce,
    Pass,
}

/// What a move does when it meets a solid. There is no skin or margin to set.
///
/// ```
/// use hitwell::{Angle, Move};
///
/// const CRATES: u64 = 1 << 5;
/// let hero = Move::walk().step(4.0).nudge(3.0).max_slope(Angle::degrees(45.0)).shove(CRATES);
/// let bullet = Move::stop();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Move {
    pub(crate) mode: Mode,
    pub(crate) max_slope: Angle,
    pub(crate) step: f32,
    pub(crate) nudge: f32,
    pub(crate) snap: bool,
    pub(crate) drop: bool,
    pub(crate) carry: bool,
    pub(crate) mask: u64,
    pub(crate) shove: u64,
    pub(crate) up: Option<[f32; 2]>,
    pub(crate) follow: bool,
    pub(crate) ledge: f32,
    pub(crate) crowd: u64,
    /// Never set by a caller. See [`Barriers`].
    pub(crate) skips_listed: bool,
}

impl Move {
    pub(crate) const MAX_SLOPE: Angle = Angle::degrees(50.0);

    const fn new(mode: Mode) -> Move {
        Move {
            mode,
            max_slope: Move::MAX_SLOPE,
            step: 0.0,
            nudge: 0.0,
            snap: true,
            drop: false,
            carry: false,
            mask: !0,
            shove: 0,
            up: None,
            follow: false,
            ledge: 0.0,
            crowd: 0,
            skips_listed: false,
        }
    }

    /// The rest of the move goes along the surface, but never back against what was asked. For top-down games.
    pub const fn slide() -> Move {
        Move::new(Mode::Slide)
    }

    /// Platformer rules: keeps its pace up and down slopes, stays on the ground over crests, never creeps while it
    /// stands, and loses no height to a wall.
    pub const fn walk() -> Move {
        Move::new(Mode::Walk)
    }

    /// The move ends at the first solid.
    pub const fn stop() -> Move {
        Move::new(Mode::Stop)
    }

    /// The rest of the move is reflected.
    pub const fn bounce() -> Move {
        Move::new(Mode::Bounce)
    }

    /// Nothing blocks or pushes the actor. The solids that would have are listed as hits, each once.
    pub const fn pass() -> Move {
        Move::new(Mode::Pass)
    }

    /// The steepest floor, from 0° to 90°. Ceilings have the same limit, and the rest are walls. The default is 50°.
    pub const fn max_slope(self, max_slope: Angle) -> Move {
        Move { max_slope, ..self }
    }

    /// The highest ledge that a walk goes up and down without leaving the floor. The default is 0.
    pub const fn step(self, step: f32) -> Move {
        Move { step, ..self }
    }

    /// Whether a walk follows the floor over crests and down slopes, as it does by default. If not, it keeps its
    /// height and flies off ramps.
    pub const fn snap(self, snap: bool) -> Move {
        Move { snap, ..self }
    }

    /// A move that clips a corner by no more than this is shifted round it, if there is room. In a walk that is only
    /// for the head, going up. The default is 0.
    pub const fn nudge(self, nudge: f32) -> Move {
        Move { nudge, ..self }
    }

    /// Whether to pass through the one-way colliders and tiles that the actor starts on.
    pub const fn drop(self, drop: bool) -> Move {
        Move { drop, ..self }
    }

    /// Whether the move takes along the actors whose last walk ended on this one, or on whatever it shoves, and the
    /// riders of those. They do not block it, unless a wall or a roof holds them in its way.
    pub const fn carry(self, carry: bool) -> Move {
        Move { carry, ..self }
    }

    /// Only solids on these layers block this move. It narrows each collider's `blocked_by`, and never affects events.
    pub const fn mask(self, mask: u64) -> Move {
        Move { mask, ..self }
    }

    /// Mobile actors on these layers are pushed ahead, and push each other, until one meets something that will not
    /// give. A walk shoves only sideways.
    pub const fn shove(self, shove: u64) -> Move {
        Move { shove, ..self }
    }

    /// Which way is up for this move, in place of the world's: for gravity flips, planets, walls and loops. Its length
    /// does not matter, but may not be zero. The actor is not turned, and one-way colliders keep their own up.
    ///
    /// A walk that ends on a platform remembers it for riding.
    pub fn up(self, up: impl Into<[f32; 2]>) -> Move {
        Move { up: Some(up.into()), ..self }
    }

    /// Whether the sideways part of a walk is a length along the floor, and its velocity points along the floor where
    /// it ends. With [`snap`](Self::snap) off as well, the actor leaves a ramp in the ramp's direction.
    pub const fn follow(self, follow: bool) -> Move {
        Move { follow, ..self }
    }

    /// A walk through the air that clips the top of a ledge by no more than this is lifted onto it, if there is room.
    /// The default is 0.
    pub const fn ledge(self, ledge: f32) -> Move {
        Move { ledge, ..self }
    }

    /// The solids of mobile actors on these layers do not block a slide or a walk. The actor yields to them instead: it
    /// does not press on into them, and overlaps ease apart over some calls. A walk yields only sideways.
    ///
    /// They need not be able to meet, so a crowd need cause no events. Only actors that are being moved yield, and
    /// [`World::move_all`](crate::World::move_all) is the way to move many.
    pub const fn crowd(self, crowd: u64) -> Move {
        Move { crowd, ..self }
    }

    /// The layers that it yields to, which are none unless it is a slide or a walk.
    #[inline]
    pub(crate) fn yields_to(&self) -> u64 {
        if matches!(self.mode, Mode::Slide | Mode::Walk) { self.crowd } else { 0 }
    }

    #[inline]
    pub(crate) fn barriers(&self) -> Barriers {
        Barriers { mask: self.mask, crowd: self.yields_to(), skips_listed: self.skips_listed }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let value = self.max_slope.to_degrees();
        if !(0.0..=90.0).contains(&value) {
            return Err(Error::BadNumber { name: "max_slope", value, allowed: "from 0 to 90 degrees" });
        }
        check_length("step", self.step)?;
        check_length("nudge", self.nudge)?;
        check_length("ledge", self.ledge)?;
        if self.up.map(|up| check_point("up", up)).transpose()? == Some([0.0; 2]) {
            return Err(Error::BadNumber { name: "the length of up", value: 0.0, allowed: "above 0" });
        }
        Ok(())
    }
}

impl Default for Move {
    /// A slide.
    fn default() -> Move {
        Move::slide()
    }
}
