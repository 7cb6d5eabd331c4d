//! What a turn came to.

use crate::shape_cast::Hits;
use crate::{Angle, Hit, Vec2};

/// The result of [`World::turn`](crate::World::turn).
#[derive(Clone, Debug, PartialEq)]
pub struct Turned {
    pub(super) at: Vec2,
    pub(super) angle: Angle,
    pub(super) by: Angle,
    pub(super) hits: Hits,
    pub(super) is_stuck: bool,
}

impl Turned {
    /// For a turn to fill in.
    #[inline]
    pub(crate) fn blank() -> Turned {
        Turned { at: Vec2::ZERO, angle: Angle::ZERO, by: Angle::ZERO, hits: Hits::new(), is_stuck: false }
    }

    /// Where the actor ended. It has moved only if it gave way or was pushed out.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// The actor's angle now, from -180° to 180°.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// How far it turned: exactly what was asked, unless something stopped it.
    pub fn by(&self) -> Angle {
        self.by
    }

    /// The surfaces that stopped it or that it gave way to, in order and each once. For a pass, the solids that it
    /// crossed. A hit's distance is the arc that its point had swung through.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// Whether it started inside a solid with no way out, and so did not turn.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }
}
