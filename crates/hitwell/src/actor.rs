//! The description of an actor that a game hands to the world.

use crate::error::{Result, check_point};
use crate::{Angle, Collider};
use smallvec::SmallVec;

/// How an actor moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActorKind {
    /// A player, an enemy or a bullet: blocked by solids, carried and pushed by platforms.
    #[default]
    Mobile,
    /// A wall or a trigger zone. It may be placed, but is cheapest left alone. Two fixed actors never meet.
    Fixed,
    /// A lift, a door or a crusher. Nothing blocks it, and it carries and pushes mobile actors.
    Platform,
}

/// A thing in the game, with a position, an angle and any number of colliders.
///
/// ```
/// use hitwell::{Actor, Collider, World};
///
/// let knight = Actor::mobile([40.0, 0.0])
///     .tag(7)
///     .with(Collider::capsule([12.0, 24.0]))
///     .with(Collider::circle(80.0).sensor(true)); // what it can see
/// let knight = World::new().spawn(knight)?;
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Actor {
    pub(crate) kind: ActorKind,
    pub(crate) at: [f32; 2],
    pub(crate) angle: Angle,
    pub(crate) tag: u64,
    pub(crate) colliders: SmallVec<[Collider; 1]>,
}

impl Actor {
    /// An actor of this kind, with no colliders yet.
    pub fn new(kind: ActorKind, at: impl Into<[f32; 2]>) -> Actor {
        Actor { kind, at: at.into(), angle: Angle::ZERO, tag: 0, colliders: SmallVec::new() }
    }

    /// An actor of [`ActorKind::Mobile`].
    pub fn mobile(at: impl Into<[f32; 2]>) -> Actor {
        Actor::new(ActorKind::Mobile, at)
    }

    /// An actor of [`ActorKind::Fixed`].
    pub fn fixed(at: impl Into<[f32; 2]>) -> Actor {
        Actor::new(ActorKind::Fixed, at)
    }

    /// An actor of [`ActorKind::Platform`].
    pub fn platform(at: impl Into<[f32; 2]>) -> Actor {
        Actor::new(ActorKind::Platform, at)
    }

    /// Turns it, with all its colliders, about its position.
    pub fn angle(self, angle: Angle) -> Actor {
        Actor { angle, ..self }
    }

    /// A number of the game's own, such as an entity's, given back in events and hits. The default is 0.
    #[inline]
    pub fn tag(self, tag: u64) -> Actor {
        Actor { tag, ..self }
    }

    /// Adds a collider.
    #[inline]
    pub fn with(mut self, collider: Collider) -> Actor {
        self.colliders.push(collider);
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("at", self.at)?;
        self.angle.check("angle")?;
        self.colliders.iter().try_for_each(Collider::check)
    }
}
