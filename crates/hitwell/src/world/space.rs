//! The verbs that ask for several things at once, or about the space between colliders.

use crate::error::Result;
use crate::query::cast::Cast;
use crate::query::{covered, free_spot, nearest, sight};
use crate::{Angle, Filter, Hit, Pose, Shape, Vec2, World};

impl World {
    /// What [`nearest`](World::nearest) gives for each of the `count` nearest colliders, nearest first and then by
    /// handle.
    pub fn nearest_few(&self, at: impl Into<[f32; 2]>, count: usize, within: f32, filter: Filter) -> Result<Vec<Hit>> {
        nearest::few(&self.store, at.into(), count, within, filter.into())
    }

    /// Each collider's first hit by a [`cast`](World::cast) that nothing stops, nearest first and then by handle.
    pub fn cast_all(
        &self,
        shape: &Shape,
        from: impl Into<Pose>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        Ok(Cast::new(&self.store, shape, from.into(), to.into(), filter.into())?.all())
    }

    /// The polygon of all that [rays](World::ray) from a point reach `within` a radius. From inside a solid it is empty.
    ///
    /// Its corners turn from +x toward +y, so the triangles from `at` to each side fill it. Straight edges and the
    /// edges of shadows are exact. The rim and round colliders are chords, right to 1/256 of the radius.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, Tiles, World};
    /// let mut world = World::new();
    /// let room = Tiles::from_rows([16.0, 16.0], ["#####", "#...#", "#...#", "#####"]);
    /// world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(room)))?;
    /// let lit = world.visible([30.0, 30.0], 200.0, Filter::new())?;
    /// assert_eq!(lit.len(), 4);
    /// assert!(lit.contains(&[64.0, 48.0].into()));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn visible(&self, at: impl Into<[f32; 2]>, within: f32, filter: Filter) -> Result<Vec<Vec2>> {
        sight::visible(&self.store, at.into(), within, sight::ALL_ROUND, filter.into())
    }

    /// What is [`visible`](World::visible) in a cone whose middle points `toward` an angle, and whose whole width is
    /// `spread`. Unless that is a full turn or more, the first corner is `at`.
    pub fn visible_in_cone(
        &self,
        at: impl Into<[f32; 2]>,
        within: f32,
        toward: Angle,
        spread: Angle,
        filter: Filter,
    ) -> Result<Vec<Vec2>> {
        sight::visible(&self.store, at.into(), within, [toward, spread], filter.into())
    }

    /// The nearest position, `within` a distance that may be infinite, where a shape is in nothing deeper than the
    /// tolerance. Unlike the end of a [`push_out`](World::push_out), it may lie beyond a wall.
    ///
    /// A search that has not ended after about four million pairs of convex pieces is refused.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, Shape, World};
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::rect([20.0, 1000.0])))?;
    /// let spot = world.free_spot(&Shape::circle(8.0), [4.0, 0.0], 50.0, Filter::new())?;
    /// assert_eq!(spot, Some([18.0, 0.0].into()));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn free_spot(&self, shape: &Shape, pose: impl Into<Pose>, within: f32, filter: Filter) -> Result<Option<Vec2>> {
        free_spot::free_spot(&self.store, &shape.checked_at(pose.into(), self.is_y_up())?, within, filter.into())
    }

    /// Whether a shape lies wholly within colliders, taken together. It may be flush with their edge.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, Shape, World};
    /// let mut world = World::new();
    /// for x in [-20.0, 20.0] {
    ///     world.spawn(Actor::fixed([x, 0.0]).with(Collider::rect([40.0, 40.0]).sensor(true)))?;
    /// }
    /// let (feet, pits) = (Shape::circle(8.0), Filter::new().sensors(true));
    /// assert!(world.covered(&feet, [0.0, 12.0], pits)?);
    /// assert!(!world.covered(&feet, [0.0, 13.0], pits)?);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn covered(&self, shape: &Shape, pose: impl Into<Pose>, filter: Filter) -> Result<bool> {
        Ok(covered::covered(&self.store, &shape.checked_at(pose.into(), self.is_y_up())?, filter.into()))
    }
}
