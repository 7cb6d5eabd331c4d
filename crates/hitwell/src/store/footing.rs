//! What an actor's last walk left it standing on. It steers later moves, so it is saved and hashed.

use super::Store;
use crate::ActorId;
use crate::math::V;

/// Many steps of an `f32` at the largest coordinate.
pub(super) const MAX_LAG: f32 = 1024.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// Only an actor that can move is kept.
    pub floor: Option<ActorId>,
    /// How far along x rounding has left a rider behind its platform. It is never more than `MAX_LAG` either way.
    pub lag: f32,
    /// The up that the walk named, as it was given: of any length but zero. `None` is the world's.
    pub up: Option<[f32; 2]>,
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
}
