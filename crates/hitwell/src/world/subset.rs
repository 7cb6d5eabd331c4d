//! Queries that see only some of a world.
//!
//! A [`Filter`] is a plain value that can be stored, so what has to be borrowed is kept here instead: a list of
//! actors to leave out, or a test of the caller's own.

use crate::error::Result;
use crate::filter::QueryFilter;
use crate::query::cast::Cast;
use crate::query::{covered, free_spot, nearest, region, sight};
use crate::store::ColliderView;
use crate::{ActorId, Angle, ColliderId, ColliderRef, Filter, Hit, Pose, Shape, Vec2, World};
use std::fmt;

impl World {
    /// The world without some actors, for queries. They need not be in it any more.
    ///
    /// The list is read for each collider that a query comes near. For hundreds, give a set to [`only`](World::only).
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, World};
    /// let mut world = World::new();
    /// for x in [50.0, 100.0, 150.0, 900.0] {
    ///     world.spawn(Actor::mobile([x, 0.0]).with(Collider::circle(5.0)))?;
    /// }
    ///
    /// // Chain lightning jumps on to the nearest that it has not struck yet.
    /// let (mut at, mut struck) = ([0.0, 0.0], Vec::new());
    /// while let Some(hit) = world.without(&struck).nearest(at, 80.0, Filter::new())? {
    ///     at = hit.point().into();
    ///     struck.push(hit.actor());
    /// }
    /// assert_eq!(struck.len(), 3);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn without<'a>(&'a self, actors: &'a [ActorId]) -> Subset<'a> {
        Subset { world: self, left_out: actors, test: |_| true }
    }

    /// The colliders that pass a test, for queries.
    ///
    /// The test is asked only of what the filter sees, in no defined order and perhaps more than once for a collider.
    /// It must give the same answer each time.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, World};
    /// let mut world = World::new();
    /// for (x, team) in [(50.0, 1), (100.0, 2)] {
    ///     world.spawn(Actor::mobile([x, 0.0]).tag(team).with(Collider::circle(5.0)))?;
    /// }
    /// let enemies = world.only(|collider| collider.actor_tag() != 1);
    /// assert_eq!(enemies.ray([0.0, 0.0], [500.0, 0.0], Filter::new())?.map(|hit| hit.distance()), Some(95.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn only<F: Fn(ColliderRef<'_>) -> bool>(&self, test: F) -> Subset<'_, F> {
        Subset { world: self, left_out: &[], test }
    }
}

/// Some of a world's colliders, from [`World::without`] or [`World::only`].
///
/// Each query gives what the world's own would, if the other colliders were not there.
#[derive(Clone, Copy)]
pub struct Subset<'a, F = fn(ColliderRef<'_>) -> bool> {
    world: &'a World,
    left_out: &'a [ActorId],
    test: F,
}

impl<F: Fn(ColliderRef<'_>) -> bool> Subset<'_, F> {
    fn ask<T>(&self, filter: Filter, query: impl FnOnce(&World, QueryFilter<'_>) -> T) -> T {
        let test = |collider: ColliderView<'_>| {
            !self.left_out.contains(&collider.actor()) && (self.test)(ColliderRef { world: self.world, collider })
        };
        query(self.world, QueryFilter::new(filter, &test))
    }

    /// See [`World::ray`].
    pub fn ray(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Result<Option<Hit>> {
        let hit = self.ask(filter, |world, filter| world.first_on_ray(from.into(), to.into(), filter))?;
        Ok(hit.map(|hit| hit.to_hit(&self.world.store)))
    }

    /// See [`World::ray_all`].
    pub fn ray_all(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Result<Vec<Hit>> {
        self.ask(filter, |world, filter| Ok(world.checked_ray(from.into(), to.into(), filter)?.all()))
    }

    /// See [`World::cast`].
    pub fn cast(
        &self,
        shape: &Shape,
        from: impl Into<Pose>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        self.ask(filter, |world, filter| Ok(Cast::new(&world.store, shape, from.into(), to.into(), filter)?.first()))
    }

    /// See [`World::cast_all`].
    pub fn cast_all(
        &self,
        shape: &Shape,
        from: impl Into<Pose>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        self.ask(filter, |world, filter| Ok(Cast::new(&world.store, shape, from.into(), to.into(), filter)?.all()))
    }

    /// See [`World::point`].
    pub fn point(&self, at: impl Into<[f32; 2]>, filter: Filter) -> Result<Vec<ColliderId>> {
        self.region(&Shape::circle(0.0), at.into(), filter)
    }

    /// See [`World::region`].
    pub fn region(&self, shape: &Shape, pose: impl Into<Pose>, filter: Filter) -> Result<Vec<ColliderId>> {
        let probe = shape.checked_at(pose.into(), self.world.is_y_up())?;
        Ok(self.ask(filter, |world, filter| region::colliders(&world.store, &probe, filter)))
    }

    /// See [`World::nearest`].
    pub fn nearest(&self, at: impl Into<[f32; 2]>, within: f32, filter: Filter) -> Result<Option<Hit>> {
        self.ask(filter, |world, filter| nearest::one(&world.store, at.into(), within, filter))
    }

    /// See [`World::nearest_few`].
    pub fn nearest_few(&self, at: impl Into<[f32; 2]>, count: usize, within: f32, filter: Filter) -> Result<Vec<Hit>> {
        self.ask(filter, |world, filter| nearest::few(&world.store, at.into(), count, within, filter))
    }

    /// See [`World::visible`].
    pub fn visible(&self, at: impl Into<[f32; 2]>, within: f32, filter: Filter) -> Result<Vec<Vec2>> {
        self.ask(filter, |world, filter| sight::visible(&world.store, at.into(), within, sight::ALL_ROUND, filter))
    }

    /// See [`World::visible_in_cone`].
    pub fn visible_in_cone(
        &self,
        at: impl Into<[f32; 2]>,
        within: f32,
        toward: Angle,
        spread: Angle,
        filter: Filter,
    ) -> Result<Vec<Vec2>> {
        self.ask(filter, |world, filter| sight::visible(&world.store, at.into(), within, [toward, spread], filter))
    }

    /// See [`World::free_spot`].
    pub fn free_spot(&self, shape: &Shape, pose: impl Into<Pose>, within: f32, filter: Filter) -> Result<Option<Vec2>> {
        let probe = shape.checked_at(pose.into(), self.world.is_y_up())?;
        self.ask(filter, |world, filter| free_spot::free_spot(&world.store, &probe, within, filter))
    }

    /// See [`World::covered`].
    pub fn covered(&self, shape: &Shape, pose: impl Into<Pose>, filter: Filter) -> Result<bool> {
        let probe = shape.checked_at(pose.into(), self.world.is_y_up())?;
        Ok(self.ask(filter, |world, filter| covered::covered(&world.store, &probe, filter)))
    }
}

impl<F> fmt::Debug for Subset<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subset").field("world", self.world).field("left_out", &self.left_out).finish_non_exhaustive()
    }
}
