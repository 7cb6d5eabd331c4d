//! What an actor remembers of where it stood. It steers later moves, so it is saved and hashed.

use super::{Dropping, Store};
use crate::math::V;
use crate::{ActorId, Angle};

/// Many steps of an `f32` at the largest coordinate.
pub(super) const MAX_LAG: f32 = 1024.0;

/// What an actor's last walk left it standing on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// Only an actor that can move is kept.
    pub floor: Option<ActorId>,
    /// How far rounding has left a rider behind its carrier. It is never more than `MAX_LAG` either way.
    pub lag: [f32; 2],
    /// The up that the walk named, as it was given: of any length but zero. `None` is the world's.
    pub up: Option<[f32; 2]>,
}

/// Where an actor's middle was before a turn or a new shape, which may have put it across a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BeforeReshape {
    /// The actor's position. Anywhere else, this no longer counts.
    pub at: [f32; 2],
    pub was: OldCenter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OldCenter {
    /// It had its present shape at this angle. Turns are frequent, so the middle is worked out only if it is needed.
    Turned(Angle),
    /// Its middle was this far from its position.
    Centered([f32; 2]),
}

impl Store {
    /// The unit vector that is up for an actor when it rides.
    pub fn up_of(&self, actor: ActorId) -> V {
        self.footing(actor).up.map(V::from).map_or(V::up(self.y_up), |up| up / up.length())
    }

    /// The floor of a live actor's footing. In a world where nobody rides, this reads nothing of the actor.
    #[inline]
    pub fn floor_of(&self, actor: ActorId) -> Option<ActorId> {
        self.actor_extras.get(actor.index)?.footing.floor
    }

    /// How a live actor was before it was turned or reshaped where it now is.
    #[inline]
    pub fn former(&self, actor: ActorId) -> Option<OldCenter> {
        let former = self.actor_extras.get(actor.index)?.former?;
        (former.at == self.actor_at(actor.index).at()).then_some(former.was)
    }

    /// Puts an actor where a shift of the whole world takes it. Unlike a teleport, that ends no drop and loses no side.
    pub fn shift_remembering(&mut self, actor: ActorId, to: [f32; 2]) {
        let was = self.former(actor);
        self.shift_dropping(actor, to);
        was.into_iter().for_each(|was| self.set_former(actor, was));
    }

    /// Puts an actor where a push or a new shape takes it, which ends no drop either.
    pub fn shift_dropping(&mut self, actor: ActorId, to: [f32; 2]) {
        let through = self.dropping(actor).to_vec();
        self.shift(actor, to);
        self.set_dropping(actor, (!through.is_empty()).then_some(Dropping { at: to, through }));
    }

    #[inline]
    pub fn set_former(&mut self, actor: ActorId, was: OldCenter) {
        self.extras_mut(actor).former = Some(BeforeReshape { at: self.actor_at(actor.index).at(), was });
    }
}
