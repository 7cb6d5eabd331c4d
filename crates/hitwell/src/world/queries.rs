//! The verbs that ask about the world. Each sees every change made before it, with no tick in between.

use crate::broad_phase::threads;
use crate::collide::contact;
use crate::error::{Error, Result, check_point};
use crate::filter::QueryFilter;
use crate::math::Aabb;
use crate::query::cast::Cast;
use crate::query::ray::{RawHit, Ray};
use crate::query::{covered, free_spot, nearest, region, sight};
use crate::{Angle, ColliderId, Contact, Filter, Hit, Pose, Shape, ShapeView, Vec2, World};

impl World {
    /// The first thing on the line from one point to another.
    ///
    /// A ray that starts inside a shape hits it at distance 0, with a normal that points back along the ray. One that
    /// starts on a surface hits it only if it points inward, one that ends on a surface hits it, and one that only
    /// grazes a surface does not. One-way colliders stop it only from above.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, World};
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([110.0, 0.0]).with(Collider::rect([20.0, 200.0])))?;
    /// let hit = world.ray([0.0, 0.0], [500.0, 0.0], Filter::new())?.unwrap();
    /// assert_eq!((hit.distance(), hit.normal().x), (100.0, -1.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    #[inline]
    pub fn ray(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Result<Option<Hit>> {
        Ok(self.first_on_ray(from.into(), to.into(), filter.into())?.map(|hit| hit.to_hit(&self.store)))
    }

    /// Not generic, so that it is compiled with this crate's own optimisation and inlining.
    #[inline(never)]
    pub(super) fn first_on_ray(&self, from: [f32; 2], to: [f32; 2], filter: QueryFilter<'_>) -> Result<Option<RawHit>> {
        Ok(self.checked_ray(from, to, filter)?.first())
    }

    /// [`ray`](World::ray) for each pair of points. With the `parallel` feature a large batch is spread over threads.
    pub fn rays<P: Into<[f32; 2]>>(
        &self,
        rays: impl IntoIterator<Item = (P, P)>,
        filter: Filter,
    ) -> Result<Vec<Option<Hit>>> {
        let rays =
            rays.into_iter().map(|(from, to)| Ok([check_point("from", from.into())?, check_point("to", to.into())?]));
        Ok(self.first_on_rays(&rays.collect::<Result<Vec<_>>>()?, filter))
    }

    fn first_on_rays(&self, rays: &[[[f32; 2]; 2]], filter: Filter) -> Vec<Option<Hit>> {
        let mut hits = Vec::with_capacity(rays.len());
        threads::spread(rays.chunks(threads::part(rays.len(), 100)), &mut hits, Vec::append, |rays, hits| {
            let mut raw_hits = [None; 64];
            for rays in rays.chunks(raw_hits.len()) {
                for (hit, &[from, to]) in raw_hits.iter_mut().zip(rays) {
                    *hit = self.first_on_ray(from, to, filter.into()).unwrap_or_default();
                }
                // Reading many colliders in a row lets the waits for them overlap.
                hits.extend(raw_hits[..rays.len()].iter().map(|hit| hit.map(|hit| hit.to_hit(&self.store))));
            }
        });
        hits
    }

    /// Each collider's first hit by a [`ray`](World::ray), nearest first.
    pub fn ray_all(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Result<Vec<Hit>> {
        Ok(self.checked_ray(from.into(), to.into(), filter.into())?.all())
    }

    #[inline]
    pub(super) fn checked_ray<'a>(&'a self, from: [f32; 2], to: [f32; 2], filter: QueryFilter<'a>) -> Result<Ray<'a>> {
        Ok(Ray::new(&self.store, check_point("from", from)?.into(), check_point("to", to)?.into(), filter))
    }

    /// Sweeps a shape along a line, and gives what would stop it as it would a [`Move::stop`](crate::Move::stop).
    ///
    /// The hit's distance is how far the shape gets. One that starts inside a solid hits it at distance 0, with a normal
    /// that points back along the line.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([0.0, 150.0]).with(Collider::rect([1000.0, 100.0])))?;
    ///
    /// let hit = world.cast(&Shape::circle(8.0), [0.0, 0.0], [0.0, 500.0], Filter::new())?;
    /// assert_eq!(hit.map(|hit| hit.distance()), Some(92.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn cast(
        &self,
        shape: &Shape,
        from: impl Into<Pose>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        Ok(Cast::new(&self.store, shape, from.into(), to.into(), filter.into())?.first())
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

    /// The colliders that a point is in or on, sorted by handle.
    pub fn point(&self, at: impl Into<[f32; 2]>, filter: Filter) -> Result<Vec<ColliderId>> {
        self.region(&Shape::circle(0.0), at.into(), filter)
    }

    /// The colliders that a shape overlaps, sorted by handle. [`collider`](World::collider) says whose each is.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Filter, Shape, World};
    /// let mut world = World::new();
    /// world.spawn(Actor::fixed([16.0, 0.0]).with(Collider::rect([16.0, 16.0])))?;
    /// let cell = Shape::rect([16.0, 16.0]);
    /// assert_eq!(world.region(&cell, [0.0, 0.0], Filter::new())?.len(), 1);
    /// assert!(world.region(&cell, [0.0, 0.0], Filter::new().strict(true))?.is_empty());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn region(&self, shape: &Shape, pose: impl Into<Pose>, filter: Filter) -> Result<Vec<ColliderId>> {
        Ok(region::colliders(&self.store, &shape.checked_at(pose.into(), self.store.y_up())?, filter.into()))
    }

    /// The cells of a grid whose tiles a shape overlaps, row by row.
    ///
    /// The grid is named, so of the filter only `strict` counts. A collider that is not a grid is an error.
    pub fn cells(
        &self,
        grid: ColliderId,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: Filter,
    ) -> Result<Vec<[u32; 2]>> {
        let grid = self.store.collider(grid)?;
        let ShapeView::Tiles(_) = grid.shape().view() else { return Err(Error::NotAGrid) };
        Ok(region::cells(&self.store, grid, &shape.checked_at(pose.into(), self.store.y_up())?, filter.into()))
    }

    /// The nearest point of any collider, if there is one `within` this distance, which may be infinite.
    ///
    /// A point that is inside a collider is its own nearest, at distance 0.
    pub fn nearest(&self, at: impl Into<[f32; 2]>, within: f32, filter: Filter) -> Result<Option<Hit>> {
        nearest::one(&self.store, at.into(), within, filter.into())
    }

    /// What [`nearest`](World::nearest) gives for each of the `count` nearest colliders, nearest first and then by
    /// handle.
    pub fn nearest_few(&self, at: impl Into<[f32; 2]>, count: usize, within: f32, filter: Filter) -> Result<Vec<Hit>> {
        nearest::few(&self.store, at.into(), count, within, filter.into())
    }

    /// The distance or depth between two colliders, whatever their layers and flags.
    ///
    /// A grid with no tiles in it is refused, since nothing has a distance from it.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Contact> {
        let (a, b) = (self.store.collider(a)?, self.store.collider(b)?);
        let solids =
            self.store.actor(a.actor())?.colliders().filter(|collider| collider.is_solid() || collider.id() == a.id());
        let limit =
            || solids.clone().fold(Aabb::EMPTY, |all, collider| all.join(collider.placed().tight_bounds())).diagonal();
        contact(&a.placed(), &b.placed(), self.store.tolerance(), &limit)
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
