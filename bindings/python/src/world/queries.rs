//! The verbs that ask about the world.

use super::{Callback, World};
use crate::arguments::{self, Options, layers, pose, same_length, with_options};
use crate::error::OrRaise;
use crate::handle::{ActorId, ColliderId, collider_ids};
use crate::point::{Point, Points, points};
use crate::refs::ColliderRef;
use crate::results::{Contact, Hit};
use crate::shape::Shape;
use hitwell::{Angle, Filter};
use pyo3::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;

/// A query's options: the library's filter, and what it takes a subset of the world to say.
struct Selection<'a, 'py> {
    world: &'a Bound<'py, World>,
    filter: Filter,
    /// Sorted.
    excluded: Vec<hitwell::ActorId>,
    only: Option<Callback<'py>>,
    /// The library may ask twice about a collider, and must hear the same each time.
    answers: RefCell<HashMap<hitwell::ColliderId, bool>>,
    failure: RefCell<Option<PyErr>>,
}

impl<'a, 'py> Selection<'a, 'py> {
    fn new(world: &'a Bound<'py, World>, options: Option<&Options<'py>>) -> PyResult<Self> {
        let (filter, excluded, answers, failure) = (Filter::new(), Vec::new(), RefCell::default(), RefCell::default());
        let all = Selection { world, filter, excluded, only: None, answers, failure };
        with_options(all, options, |mut seen, name, value| {
            match name {
                "mask" => seen.filter = seen.filter.mask(layers(value)?),
                "sensors" => seen.filter = seen.filter.sensors(value.is_truthy()?),
                "strict" => seen.filter = seen.filter.strict(value.is_truthy()?),
                "only" => seen.only = value.extract()?,
                "exclude" if value.is_none() => {}
                "exclude" => match value.cast::<ActorId>() {
                    Ok(actor) => seen.filter = seen.filter.exclude(actor.get().within(world.get().family())?),
                    Err(_) => seen.excluded = world.get().listed(value)?,
                },
                _ => return Ok(None),
            }
            seen.excluded.sort_unstable();
            Ok(Some(seen))
        })
    }

    fn admits(&self, collider: hitwell::ColliderRef<'_>) -> bool {
        self.excluded.binary_search(&collider.actor()).is_err()
            && self.only.as_ref().is_none_or(|test| {
                *self.answers.borrow_mut().entry(collider.id()).or_insert_with(|| self.ask(test, collider.id()))
            })
    }

    fn ask(&self, Callback(test): &Callback<'_>, collider: hitwell::ColliderId) -> bool {
        let collider = ColliderRef(self.world.clone().unbind(), ColliderId(collider, self.world.get().family()));
        self.failure.borrow().is_none()
            && test.call1((collider,)).and_then(|answer| answer.is_truthy()).unwrap_or_else(|error| {
                self.failure.replace(Some(error));
                false
            })
    }
}

/// Makes a call on the world, or on the subset that the options leave of it. The two share no trait.
macro_rules! query {
    ($this:ident, $options:ident, |$seen:ident, $filter:ident| $call:expr) => {{
        let selection = Selection::new($this, $options)?;
        let ($seen, $filter) = ($this.get().read()?, selection.filter);
        let answer = if selection.only.is_none() && selection.excluded.is_empty() {
            $call
        } else {
            let $seen = $seen.only(|collider| selection.admits(collider));
            $call
        };
        drop($seen);
        selection.failure.take().map_or_else(|| answer.or_raise(), Err)?
    }};
}

fn hit(world: &Bound<'_, World>, hit: Option<hitwell::Hit>) -> PyResult<Option<Hit>> {
    Ok(hits(world, hit)?.pop())
}

fn hits(world: &Bound<'_, World>, hits: impl IntoIterator<Item = hitwell::Hit>) -> PyResult<Vec<Hit>> {
    hits.into_iter().map(|hit| Ok(Hit(hit, world.get().context(world.py(), [hit.actor()])?))).collect()
}

#[pymethods]
impl World {
    #[pyo3(signature = (start, end, **options))]
    fn ray<'py>(
        this: &Bound<'py, Self>,
        start: Point,
        end: Point,
        options: Option<&Options<'py>>,
    ) -> PyResult<Option<Hit>> {
        hit(this, query!(this, options, |seen, filter| seen.ray(start, end, filter)))
    }

    #[pyo3(signature = (starts, ends, **options))]
    fn rays<'py>(
        this: &Bound<'py, Self>,
        starts: Points,
        ends: Points,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Option<Hit>>> {
        same_length((starts.0.len(), "starts"), (ends.0.len(), "ends"))?;
        let rays = starts.0.into_iter().zip(ends.0);
        let found: Vec<_> = query!(this, options, |seen, filter| rays
            .map(|(start, end)| seen.ray(start, end, filter))
            .collect::<Result<_, _>>());
        found.into_iter().map(|found| hit(this, found)).collect()
    }

    #[pyo3(signature = (start, end, **options))]
    fn ray_all<'py>(
        this: &Bound<'py, Self>,
        start: Point,
        end: Point,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Hit>> {
        hits(this, query!(this, options, |seen, filter| seen.ray_all(start, end, filter)))
    }

    #[pyo3(signature = (shape, start, end, *, angle = 0.0, **options))]
    fn cast<'py>(
        this: &Bound<'py, Self>,
        shape: &Shape,
        start: Point,
        end: Point,
        angle: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Option<Hit>> {
        hit(this, query!(this, options, |seen, filter| seen.cast(&shape.0, pose(start, angle), end, filter)))
    }

    #[pyo3(signature = (shape, start, end, *, angle = 0.0, **options))]
    fn cast_all<'py>(
        this: &Bound<'py, Self>,
        shape: &Shape,
        start: Point,
        end: Point,
        angle: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Hit>> {
        hits(this, query!(this, options, |seen, filter| seen.cast_all(&shape.0, pose(start, angle), end, filter)))
    }

    #[pyo3(signature = (at, **options))]
    fn point<'py>(this: &Bound<'py, Self>, at: Point, options: Option<&Options<'py>>) -> PyResult<Vec<ColliderId>> {
        Ok(collider_ids(query!(this, options, |seen, filter| seen.point(at, filter)), this.get().family()))
    }

    #[pyo3(signature = (shape, at, *, angle = 0.0, **options))]
    fn region<'py>(
        this: &Bound<'py, Self>,
        shape: &Shape,
        at: Point,
        angle: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<ColliderId>> {
        let found = query!(this, options, |seen, filter| seen.region(&shape.0, pose(at, angle), filter));
        Ok(collider_ids(found, this.get().family()))
    }

    #[pyo3(signature = (grid, shape, at, *, angle = 0.0, strict = false))]
    fn cells(
        &self,
        grid: &ColliderId,
        shape: &Shape,
        at: Point,
        angle: f32,
        strict: bool,
    ) -> PyResult<Vec<(u32, u32)>> {
        let (grid, filter) = (grid.within(self.family())?, Filter::new().strict(strict));
        let cells = self.read()?.cells(grid, &shape.0, pose(at, angle), filter).or_raise()?;
        Ok(cells.into_iter().map(Into::into).collect())
    }

    #[pyo3(signature = (at, within, **options))]
    fn nearest<'py>(
        this: &Bound<'py, Self>,
        at: Point,
        within: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Option<Hit>> {
        hit(this, query!(this, options, |seen, filter| seen.nearest(at, within, filter)))
    }

    #[pyo3(signature = (at, count, within, **options))]
    fn nearest_few<'py>(
        this: &Bound<'py, Self>,
        at: Point,
        #[pyo3(from_py_with = arguments::count)] count: usize,
        within: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Hit>> {
        hits(this, query!(this, options, |seen, filter| seen.nearest_few(at, count, within, filter)))
    }

    #[pyo3(signature = (at, within, **options))]
    fn visible<'py>(
        this: &Bound<'py, Self>,
        at: Point,
        within: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Point>> {
        Ok(points(&query!(this, options, |seen, filter| seen.visible(at, within, filter))))
    }

    #[pyo3(signature = (at, within, toward, spread, **options))]
    fn visible_in_cone<'py>(
        this: &Bound<'py, Self>,
        at: Point,
        within: f32,
        toward: f32,
        spread: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Vec<Point>> {
        let (toward, spread) = (Angle::degrees(toward), Angle::degrees(spread));
        Ok(points(&query!(this, options, |seen, filter| seen.visible_in_cone(at, within, toward, spread, filter))))
    }

    #[pyo3(signature = (shape, at, within, *, angle = 0.0, **options))]
    fn free_spot<'py>(
        this: &Bound<'py, Self>,
        shape: &Shape,
        at: Point,
        within: f32,
        angle: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<Option<Point>> {
        Ok(query!(this, options, |seen, filter| seen.free_spot(&shape.0, pose(at, angle), within, filter)).map(Point))
    }

    #[pyo3(signature = (shape, at, *, angle = 0.0, **options))]
    fn covered<'py>(
        this: &Bound<'py, Self>,
        shape: &Shape,
        at: Point,
        angle: f32,
        options: Option<&Options<'py>>,
    ) -> PyResult<bool> {
        Ok(query!(this, options, |seen, filter| seen.covered(&shape.0, pose(at, angle), filter)))
    }

    fn contact(&self, a: &ColliderId, b: &ColliderId) -> PyResult<Contact> {
        self.read()?.contact(a.within(self.family())?, b.within(self.family())?).or_raise().map(Contact)
    }
}
