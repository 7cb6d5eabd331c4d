//! Moving and turning actors and platforms.

use super::World;
use crate::error::{Error, Result, check_point};
use crate::{ActorId, ActorKind, Angle, Carried, Change, Move, Moved, Turned, motion};

impl World {
    /// Moves a mobile actor, with all its colliders, by a displacement.
    ///
    /// At any speed it never passes through a solid or ends inside one, and the next tick hears of all that it touched
    /// on the way. If it starts inside a solid it is pushed out first. A move that would end beyond 1e9 is refused.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Move, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([100.0, 0.0]).with(Collider::segment([0.0, -500.0], [0.0, 500.0])))?;
    /// let ball = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(10.0)))?;
    ///
    /// let moved = world.move_by(ball, [1000.0, 50.0], Move::slide())?;
    /// assert_eq!(moved.at(), Vec2::new(90.0, 50.0));
    /// assert!(moved.on_wall());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    #[inline(always)]
    pub fn move_by(&mut self, actor: ActorId, by: impl Into<[f32; 2]>, how: Move) -> Result<Moved> {
        how.check()?;
        let by = check_point("displacement", by.into())?;
        let mut moved = Moved::free(by.into());
        let make = if how.yields_to() == 0 { motion::move_by } else { motion::crowd::move_by };
        make(&mut self.store, actor, &how, &mut moved)?;
        self.note(|| Change::move_by(actor, by, how, &moved));
        Ok(moved)
    }

    /// What [`move_by`](Self::move_by) would give, with nothing changed or touched.
    pub fn preview(&self, actor: ActorId, by: impl Into<[f32; 2]>, how: Move) -> Result<Moved> {
        how.check()?;
        let mut moved = Moved::free(check_point("displacement", by.into())?.into());
        let preview = if how.yields_to() == 0 { motion::preview } else { motion::crowd::preview };
        preview(&self.store, actor, &how, &mut moved).map(|()| moved)
    }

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

    /// Moves a platform, which nothing stops.
    ///
    /// It carries the actors whose last walk ended on it, and their riders. It pushes the mobile actors in its way, and
    /// reports those that cannot get out of it as crushed.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Move, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.spawn(Actor::platform([0.0, 104.0]).with(Collider::rect([64.0, 8.0])))?;
    /// let hero = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::rect([12.0, 24.0])))?;
    /// world.move_by(hero, [0.0, 100.0], Move::walk())?;
    ///
    /// assert_eq!(world.move_platform(lift, [30.0, 500.0])?.moved(), [hero]);
    /// assert_eq!(world.actor(hero)?.at(), Vec2::new(30.0, 588.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn move_platform(&mut self, platform: ActorId, by: impl Into<[f32; 2]>) -> Result<Carried> {
        let by = by.into();
        let carried = motion::move_platform(&mut self.store, platform, by)?;
        self.note(|| Change::MovePlatform { actor: platform, by: by.into(), carried: carried.clone() });
        Ok(carried)
    }

    /// Turns a platform about its position, by up to 100 whole turns. It carries, pushes and crushes as a
    /// [move](Self::move_platform) does. A rider stays upright and keeps its place on the platform.
    ///
    /// ```
    /// use hitwell::{Actor, Angle, Collider, World};
    ///
    /// let mut world = World::new();
    /// let door = world.spawn(Actor::platform([0.0, 0.0]).with(Collider::rect([100.0, 4.0]).offset([50.0, 0.0])))?;
    /// let hero = world.spawn(Actor::mobile([50.0, 50.0]).with(Collider::circle(8.0)))?;
    ///
    /// assert_eq!(world.turn_platform(door, Angle::degrees(90.0))?.moved(), [hero]);
    /// assert_eq!(world.actor(hero)?.at().x, -10.0);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn turn_platform(&mut self, platform: ActorId, by: Angle) -> Result<Carried> {
        let carried = motion::turn_platform(&mut self.store, platform, by)?;
        self.note(|| Change::TurnPlatform { actor: platform, by, carried: carried.clone() });
        Ok(carried)
    }

    /// Sets a mobile actor to ride any other, or with `None` lets it go.
    ///
    /// It then goes with that one's moves and turns, touching or not, and with no other's. A wall holds it back without
    /// letting it go. The ride ends if either is despawned, or the rider changes its kind. Riding in a circle is refused.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let raft = world.spawn(Actor::platform([0.0, 0.0]).with(Collider::rect([100.0, 100.0]).sensor(true)))?;
    /// let hero = world.spawn(Actor::mobile([20.0, 0.0]).with(Collider::circle(5.0)))?;
    ///
    /// world.ride(hero, Some(raft))?;
    /// world.move_platform(raft, [0.0, 30.0])?;
    /// assert_eq!(world.actor(hero)?.at(), Vec2::new(20.0, 30.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn ride(&mut self, actor: ActorId, on: Option<ActorId>) -> Result<()> {
        motion::owner_of_kind(&self.store, actor, ActorKind::Mobile)?;
        if let Some(on) = on {
            self.store.actor(on)?;
            if !self.store.may_ride(actor, on) {
                return Err(Error::RideInCircle { actor, on });
            }
        }
        self.store.set_carrier(actor, on);
        self.note(move || Change::Ride { actor, on });
        Ok(())
    }
}
