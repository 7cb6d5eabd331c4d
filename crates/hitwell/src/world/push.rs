//! The verb that frees a sunk actor.

use crate::error::{MAX_COORDINATE, Result};
use crate::filter::Barriers;
use crate::math::V;
use crate::motion::push_out::way_out;
use crate::motion::{owner_of_kind, take_riders_along};
use crate::{ActorId, ActorKind, Change, Pose, Push, Pushed, World};

impl World {
    /// Moves a mobile actor out of all the solids that it is sunk in, and leaves it touching.
    ///
    /// It never goes through a solid that the actor was clear of or only touching, and by the shortest way it comes out
    /// on its own side of any wall. With no way out within the limit, the actor stays where it is and the result says that
    /// it is stuck. One-way colliders and sensors never push, but a one-way collider bars a push as it would a move.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Push, World};
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([0.0, 150.0]).with(Collider::rect([400.0, 100.0])))?;
    /// let player = world.spawn(Actor::mobile([20.0, 95.0]).with(Collider::rect([12.0, 24.0])))?;
    /// assert_eq!(world.push_out(player, Push::shortest())?.at(), [20.0, 88.0].into());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn push_out(&mut self, actor: ActorId, push: Push) -> Result<Pushed> {
        let owner = owner_of_kind(&self.store, actor, ActorKind::Mobile)?;
        let from = V::from(owner.at());
        let step = way_out(&self.store, owner, from, push.check()?, Barriers::ALL);
        let to = step.map(|step| from + step).filter(|to| to.largest() <= MAX_COORDINATE.into());
        let at = to.unwrap_or(from).round();
        if V::from(at) != from {
            let to = Pose::new(at).with_angle(owner.angle());
            take_riders_along(&mut self.store, actor, (to, 0.0), None)?;
        }
        let pushed = Pushed { at, by: (V::from(at) - from).round(), is_stuck: to.is_none() };
        self.note(|| Change::push_out(actor, push, pushed));
        Ok(pushed)
    }
}
