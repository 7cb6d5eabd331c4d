//! The verb that turns a mobile actor among solids.

use crate::error::Result;
use crate::{ActorId, Angle, Change, Move, Turned, World, motion};

impl World {
    /// Turns a mobile actor about its position, through up to 100 full turns either way.
    ///
    /// Unlike [`set_angle`](Self::set_angle) it is swept: the actor never passes through a solid, and the next tick
    /// hears of all that it touched on the way. If it starts inside a solid it is pushed out first. Of the options of
    /// the [`Move`], only the mode and the mask count.
    ///
    /// | Mode | At a solid |
    /// | --- | --- |
    /// | slide, walk | The actor gives way by the shortest steps, and stops only where there is no room: a tank. |
    /// | stop, bounce | The turn ends there. |
    /// | pass | Nothing blocks it: a sword. |
    ///
    /// ```
    /// use hitwell::{Actor, Angle, Collider, Move, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([0.0, 60.0]).with(Collider::rect([400.0, 100.0])))?;
    /// let bar = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::capsule([100.0, 10.0])))?;
    ///
    /// let turned = world.turn(bar, Angle::degrees(90.0), Move::slide())?;
    /// assert_eq!(turned.at(), Vec2::new(0.0, -40.0)); // It stands on its end.
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    #[inline]
    pub fn turn(&mut self, actor: ActorId, by: Angle, how: Move) -> Result<Turned> {
        how.check()?;
        let mut turned = Turned::blank();
        motion::turn(&mut self.store, actor, by, &how, &mut turned)?;
        self.note(|| Change::turn(actor, by, how, &turned));
        Ok(turned)
    }
}
