//! The verbs that add, change and remove actors and colliders.

use crate::collide::{GridPlace, fill};
use crate::error::{Error, Result, check_point, is_point};
use crate::motion::reshape::{reshape, set_angle};
use crate::shape::Placed;
use crate::{
    Actor, ActorId, ActorKind, Angle, Change, Collider, ColliderId, Pose, Resized, Setting, Shape, World, motion,
};

impl World {
    /// Adds an actor with its colliders. [`ActorRef::colliders`](crate::ActorRef::colliders) gives their handles.
    pub fn spawn(&mut self, actor: Actor) -> Result<ActorId> {
        actor.check()?;
        self.store.spawn(actor).inspect(|actor| self.note(|| Change::spawn(self.store.actor_at(actor.index))))
    }

    /// Removes an actor with its colliders. Their overlaps end at the next tick.
    ///
    /// Returns whether it was there. Despawning twice is no error: a bullet can hit two enemies in one tick. In this
    /// release the call never fails.
    pub fn despawn(&mut self, actor: ActorId) -> Result<bool> {
        let there = self.store.actor(actor).is_ok();
        if there {
            self.note(move || Change::Despawn { actor });
            self.store.despawn(actor);
            self.bound_removed();
        }
        Ok(there)
    }

    /// Adds a collider to an actor.
    pub fn attach(&mut self, actor: ActorId, collider: Collider) -> Result<ColliderId> {
        self.store.actor(actor)?;
        collider.check()?;
        reshape(&mut self.store, actor, None, |store| store.attach(actor, collider))
            .inspect(|id| self.note(|| Change::attach(self.store.collider_at(id.index))))
    }

    /// Removes a collider, and returns whether it was there. Its overlaps end at the next tick.
    pub fn detach(&mut self, collider: ColliderId) -> Result<bool> {
        let there = self.store.collider(collider).is_ok();
        if there {
            self.note(|| Change::Detach { actor: self.store.collider_at(collider.index).actor(), collider });
            self.store.detach(collider);
            self.bound_removed();
        }
        Ok(there)
    }

    /// Changes a collider, keeping its handle. A pair that overlaps both before and after gets no event.
    ///
    /// An actor that stands on a one-way collider is kept on top of it when either is changed.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.spawn(Actor::mobile([0.0, 0.0]))?;
    /// let body = world.attach(hero, Collider::rect([12.0, 24.0]))?;
    /// // Crouch.
    /// world.set(body, |body| body.shape(Shape::rect([12.0, 12.0])).offset([0.0, 6.0]))?;
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn set(&mut self, collider: ColliderId, change: impl FnOnce(Collider) -> Collider) -> Result<()> {
        let old = self.store.collider(collider)?;
        let (changed, actor) = (change(old.to_collider()), old.actor());
        changed.check()?;
        let is_only_tagged = changed == old.to_collider().tag(changed.tag);
        self.note(|| Change::set(self.store.collider_at(collider.index), &changed));
        match is_only_tagged {
            true => self.store.replace(collider, changed),
            false => reshape(&mut self.store, actor, Some(collider), |store| store.replace(collider, changed)),
        }
        Ok(())
    }

    /// Gives a mobile actor's collider a new shape, if there is room. The actor shifts so that its solids reach as far
    /// in the direction `keep` as they did: down keeps its feet, to crouch and to stand up again.
    ///
    /// If the new shape would be in a solid that blocks it, nothing changes and the result says so.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.spawn(Actor::mobile([0.0, 94.0]))?;
    /// let body = world.attach(hero, Collider::rect([12.0, 12.0]))?;
    /// let stood = world.resize(body, Shape::rect([12.0, 24.0]), -world.up())?;
    /// assert!(stood.fits() && stood.at().y == 88.0);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn resize(&mut self, collider: ColliderId, shape: Shape, keep: impl Into<[f32; 2]>) -> Result<Resized> {
        let keep = keep.into();
        let resized = motion::resize(&mut self.store, collider, &shape, keep)?;
        self.note(|| {
            let (actor, settings) =
                (self.store.collider_at(collider.index).actor(), vec![("shape", Setting::Shape(shape.clone()))]);
            Change::Resize { actor, collider, settings, keep: keep.into(), resized }
        });
        Ok(resized)
    }

    /// Makes two actors ignore each other, until that is [undone](Self::unignore) or one is despawned.
    ///
    /// Neither blocks, pushes or carries the other, and an overlap between them ends at the next tick.
    /// Queries still see both.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, World};
    ///
    /// let mut world = World::new();
    /// let owner = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(10.0)))?;
    /// let shot = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(2.0)))?;
    /// world.ignore(shot, owner)?;
    /// assert!(world.tick().is_empty());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn ignore(&mut self, actor: ActorId, other: ActorId) -> Result<()> {
        self.store.actor(actor)?;
        self.store.actor(other)?;
        self.note(move || Change::Ignore { actor, other, undo: false });
        self.store.set_ignore(actor, other, true);
        Ok(())
    }

    /// Undoes [`ignore`](Self::ignore), and returns whether there was anything to undo. Either actor may be gone.
    pub fn unignore(&mut self, actor: ActorId, other: ActorId) -> Result<bool> {
        let did_ignore = self.ignores(actor, other);
        if did_ignore {
            self.note(move || Change::Ignore { actor, other, undo: true });
            self.store.set_ignore(actor, other, false);
        }
        Ok(did_ignore)
    }

    /// Whether two actors are in the world and [ignore](Self::ignore) each other.
    pub fn ignores(&self, actor: ActorId, other: ActorId) -> bool {
        self.store.actor(actor).is_ok() && self.store.actor(other).is_ok() && self.store.ignores(actor, other)
    }

    /// Changes the cell at `[column, row]` of a grid to `'#'`, `'.'` or a character of its legend.
    pub fn set_tile(&mut self, collider: ColliderId, cell: [u32; 2], to: char) -> Result<()> {
        let actor = self.store.collider(collider)?.actor();
        self.store
            .edit_tiles(collider, |tiles| tiles.set(cell, to), |grid| grid.bounds_of_cells(cell, cell))
            .inspect(|()| self.note(|| Change::SetTile { actor, collider, cell, to }))
    }

    /// Changes every cell of a grid whose centre is in a shape, or touches it, and returns how many were different.
    ///
    /// The shape is placed in the world, not in the grid. The cost follows the shape, however large the grid.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Shape, Tiles, World};
    ///
    /// let mut world = World::new();
    /// let ground = world.spawn(Actor::fixed([0.0, 0.0]))?;
    /// let pixels = world.attach(ground, Collider::tiles(Tiles::from_fn([1.0, 1.0], [640, 480], |_| '#')))?;
    /// // Blow a crater.
    /// assert_eq!(world.fill(pixels, &Shape::circle(2.0), [100.0, 0.0], '.')?, 6);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn fill(&mut self, collider: ColliderId, shape: &Shape, pose: impl Into<Pose>, to: char) -> Result<u32> {
        let (grid, pose, tol) = (self.store.collider(collider)?, pose.into(), self.store.tolerance());
        let (placed, brush) = (grid.placed(), shape.checked_at(pose, self.store.y_up())?);
        let (actor, place) = (grid.actor(), GridPlace { at: placed.at, rot: placed.rot, bounds: placed.bounds() });
        let area = |grid: Placed<'_>| grid.bounds_of_cells_near(tol.around(brush.bounds()));
        let changed = self.store.edit_tiles(collider, |tiles| fill(tiles, place, &brush, tol, to), area)?;
        self.note(|| Change::Fill { actor, collider, shape: shape.clone(), pose, to, changed });
        Ok(changed)
    }

    /// Changes an actor's kind, keeping its handles and the overlaps that still apply.
    pub fn set_kind(&mut self, actor: ActorId, kind: ActorKind) -> Result<()> {
        self.store.actor(actor)?;
        self.note(move || Change::SetKind { actor, kind });
        self.store.set_kind(actor, kind);
        Ok(())
    }

    /// Changes an actor's tag.
    pub fn set_tag(&mut self, actor: ActorId, tag: u64) -> Result<()> {
        self.store.actor(actor)?;
        self.note(move || Change::SetTag { actor, tag });
        self.store.set_tag(actor, tag);
        Ok(())
    }

    /// Teleports an actor of any kind. Nothing blocks it, and it touches nothing on the way.
    #[inline(always)]
    pub fn place(&mut self, actor: ActorId, at: impl Into<[f32; 2]>) -> Result<()> {
        let at = at.into();
        if is_point(at) && self.store.index.shift_unwatched(actor, at) {
            return Ok(());
        }
        self.place_watched(actor, at)
    }

    #[inline(never)]
    fn place_watched(&mut self, actor: ActorId, at: [f32; 2]) -> Result<()> {
        let at = check_point("at", at)?;
        if !self.store.shift(actor, at) {
            return Err(Error::StaleActor(actor));
        }
        self.note(move || Change::Place { actor, at: at.into() });
        if self.transient.journal.is_none() {
            self.store.index.unwatch();
        }
        Ok(())
    }

    /// Turns an actor, with all its colliders, about its position. Like [`place`](Self::place), it is a teleport.
    ///
    /// An actor that stands on a one-way collider is kept on top of it when either is turned.
    pub fn set_angle(&mut self, actor: ActorId, angle: Angle) -> Result<()> {
        angle.check("angle")?;
        self.store.actor(actor)?;
        self.note(move || Change::SetAngle { actor, angle });
        set_angle(&mut self.store, actor, angle);
        Ok(())
    }

    fn bound_removed(&mut self) {
        if self.store.holds_too_many_removed() {
            self.store.forget_removed(|collider| self.overlaps.of(collider).next().is_some());
        }
    }
}
