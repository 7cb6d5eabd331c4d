//! What a move came to.

use super::frame::Facing;
use crate::broad_phase::prefetch_to_write;
use crate::math::V;
use crate::shape_cast::Hits;
use crate::{ActorId, Angle, Hit, Vec2};
use std::mem::offset_of;

/// The result of a move: where the actor is, what it met, and what it is against.
///
/// ```
/// use hitwell::{Actor, Collider, Move, Vec2, World};
///
/// let mut world = World::new();
/// let ground = world.spawn(Actor::fixed([0.0, 150.0]).with(Collider::rect([1000.0, 100.0])))?;
/// let hero = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::rect([12.0, 24.0])))?;
///
/// let moved = world.move_by(hero, [5.0, 500.0], Move::walk())?;
/// assert_eq!(moved.at(), Vec2::new(5.0, 88.0));
/// assert_eq!(moved.floor().map(|floor| floor.actor()), Some(ground));
/// assert_eq!(moved.deflect([300.0, 900.0]), Vec2::new(300.0, 0.0));
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    pub(super) deflection: Deflection,
    pub(super) at: Vec2,
    pub(super) by: Vec2,
    pub(super) shoved: Vec<ActorId>,
    /// Of all that it stands on, the actor that is to carry it.
    pub(super) carrier: Option<ActorId>,
    pub(super) is_stuck: bool,
    /// Whether it ended against a floor, a wall and a ceiling.
    pub(super) against: [bool; 3],
    /// Its hits. Once it has come to rest, what it is against follows them: ceiling, wall, floor.
    pub(super) met: Hits,
}

/// What the surfaces met do to a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deflection {
    None,
    /// A velocity that heads into one of them is mapped linearly. These are what +x and +y become.
    Linear([V; 2]),
    /// It loses its part toward each of left, right, down and up that is marked. Its sideways part then goes `along`.
    Clip {
        up: V,
        along: V,
        lost: [bool; 4],
    },
}

impl Deflection {
    pub const UNCHANGED: [V; 2] = [V::new(1.0, 0.0), V::new(0.0, 1.0)];
    pub const HALT: Deflection = Deflection::Linear([V::ZERO; 2]);

    /// Takes away the part of a velocity that has the sign of this side, and the part that has the sign of this rise.
    #[inline]
    pub fn clip(&mut self, up: V, side: f64, rise: f64) {
        let (along, was) =
            if let Deflection::Clip { along, lost, .. } = *self { (along, lost) } else { (up.perp(), [false; 4]) };
        let lost = [was[0] | (side < 0.0), was[1] | (side > 0.0), was[2] | (rise < 0.0), was[3] | (rise > 0.0)];
        *self = Deflection::Clip { up, along, lost };
    }

    /// Makes the sideways part of a clipped velocity go along a floor.
    pub fn turn_along(&mut self, floor: V) {
        if let Deflection::Clip { along, .. } = self {
            *along = floor.perp();
        }
    }
}

impl Moved {
    /// A move that has met nothing.
    #[inline]
    pub(crate) fn free(by: Vec2) -> Moved {
        Moved {
            at: Vec2::ZERO,
            by,
            deflection: Deflection::None,
            against: [false; 3],
            carrier: None,
            is_stuck: false,
            met: Hits::new(),
            shoved: Vec::new(),
        }
    }

    /// Starts to fetch the fields that an unblocked move writes. The pointer may be past the end of its list.
    #[inline(always)]
    pub(super) fn prefetch(moved: *const Moved) {
        for field in [offset_of!(Moved, met), offset_of!(Moved, deflection), offset_of!(Moved, against)] {
            prefetch_to_write(moved.wrapping_byte_add(field));
        }
    }

    /// Makes it that of a move that has met nothing yet.
    #[inline]
    pub(super) fn restart(&mut self, at: Vec2, by: Vec2) {
        (self.at, self.by, self.deflection) = (at, by, Deflection::None);
        (self.carrier, self.is_stuck, self.against) = (None, false, [false; 3]);
        self.shoved.clear();
        self.met.clear();
    }

    #[inline]
    fn ended_against(&self, facing: Facing) -> Option<Hit> {
        self.against[facing as usize].then(|| self.met[self.met.len() - count(&self.against[..=facing as usize])])
    }

    /// Makes this its only hit.
    pub(super) fn halt_at(&mut self, hit: Hit) {
        let hits = self.hits().len();
        self.met.edit().drain(..hits);
        self.met.edit().insert(0, hit);
        self.deflection = Deflection::HALT;
    }

    /// Where the actor ended.
    #[inline]
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// The whole displacement asked for, [deflected](Self::deflect): what to carry into the next frame.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.deflect(self.by)
    }

    /// Passes your own velocity, in any unit, through the surfaces that the move met.
    ///
    /// A slide projects it, a bounce reflects it and a stop makes it zero. In a walk a floor takes away its downward
    /// part, a ceiling its upward part and a wall its sideways part.
    #[inline]
    pub fn deflect(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        let velocity = V::from(velocity.into());
        let clip = |part: f64, less: bool, more: bool| if if part < 0.0 { less } else { more } { 0.0 } else { part };
        let heads_in = || self.hits().iter().any(|hit| velocity.dot(hit.normal().into()) <= 0.0);
        match self.deflection {
            _ if self.is_stuck => V::ZERO,
            Deflection::Linear([x, y]) if heads_in() => x * velocity.x + y * velocity.y,
            Deflection::Clip { up, along, lost } => {
                along * clip(up.cross(velocity), lost[0], lost[1]) + up * clip(up.dot(velocity), lost[2], lost[3])
            }
            _ => velocity,
        }
        .round()
    }

    /// Whether the actor ended on a floor, or wedged between walls so that it cannot fall.
    #[inline]
    pub fn on_floor(&self) -> bool {
        self.against[Facing::Floor as usize]
    }

    /// Whether it ended against a wall, even one that this move did not press on.
    ///
    /// Walls, floors and ceilings go by the move's [up](crate::Move::up). A top-down game wants [`hits`](Self::hits) instead.
    #[inline]
    pub fn on_wall(&self) -> bool {
        self.against[Facing::Wall as usize]
    }

    /// The unit vector out of the wall that it ended against, as for a wall jump. Of several walls, it is the one that
    /// the move pressed on most.
    #[inline]
    pub fn wall_normal(&self) -> Option<Vec2> {
        self.wall().map(|wall| wall.normal())
    }

    /// Whether it ended against a ceiling.
    #[inline]
    pub fn on_ceiling(&self) -> bool {
        self.against[Facing::Ceiling as usize]
    }

    /// The floor that it ended on, with its normal, actor and cell. Of several it is the most level, and of
    /// cells or colliders that share a face, the nearest to the middle of the actor.
    #[inline]
    pub fn floor(&self) -> Option<Hit> {
        self.ended_against(Facing::Floor)
    }

    /// The wall that it ended against. Of several, it is the one that the move pressed on most.
    #[inline]
    pub fn wall(&self) -> Option<Hit> {
        self.ended_against(Facing::Wall)
    }

    /// The ceiling that it ended against.
    #[inline]
    pub fn ceiling(&self) -> Option<Hit> {
        self.ended_against(Facing::Ceiling)
    }

    /// Whether it started inside a solid with no way out, and so went nowhere.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The surfaces that stopped or turned the move, in order and each once. Their distances are along the path.
    ///
    /// Floors that a walk starts on or follows are not among them.
    #[inline]
    pub fn hits(&self) -> &[Hit] {
        &self.met[..self.met.len() - count(&self.against)]
    }

    /// The actors that it shoved or carried, sorted by handle.
    #[inline]
    pub fn shoved(&self) -> &[ActorId] {
        &self.shoved
    }
}

#[inline]
fn count(flags: &[bool]) -> usize {
    flags.iter().filter(|&&flag| flag).count()
}

/// The result of moving or turning a platform.
#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    pub(super) at: Vec2,
    pub(super) angle: Angle,
    pub(super) moved: Vec<ActorId>,
    pub(super) crushed: Vec<ActorId>,
}

impl Carried {
    /// Where the platform ended. Nothing stops it.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// The platform's angle. After a turn it is from -180° to 180°.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The actors that it carried or pushed, sorted by handle.
    pub fn moved(&self) -> &[ActorId] {
        &self.moved
    }

    /// The actors that could not get out of its way, sorted by handle. They are outside the solid that held
    /// them, and inside the platform unless it went right through them. What happens to them is up to the game.
    pub fn crushed(&self) -> &[ActorId] {
        &self.crushed
    }
}
