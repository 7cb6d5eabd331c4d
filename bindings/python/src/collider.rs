//! The description of a collider, and how it and its shapes are pickled.

use crate::arguments::{Options, layers, tag, with_options};
use crate::error::{OrRaise, SaveError};
use crate::point::{Point, Points};
use crate::shape::Shape;
use crate::tiles::Tiles;
use hitwell::{Actor, Angle, ColliderRef, Snapshot, World};
use pyo3::prelude::*;
use pyo3::types::PyType;

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Collider(pub hitwell::Collider);

pub fn changed(
    collider: hitwell::Collider,
    shape: Option<&Shape>,
    options: Option<&Options<'_>>,
) -> PyResult<Collider> {
    let collider = match shape {
        Some(shape) => collider.shape(shape.0.clone()),
        None => collider,
    };
    let changed = with_options(collider, options, |collider, name, value| {
        Ok(Some(match name {
            "offset" => collider.offset(value.extract::<Point>()?),
            "angle" => collider.angle(Angle::degrees(value.extract()?)),
            "layers" => collider.layers(layers(value)?),
            "mask" => collider.mask(layers(value)?),
            "blocked_by" => collider.blocked_by(layers(value)?),
            "sensor" => collider.sensor(value.is_truthy()?),
            "strict" => collider.strict(value.is_truthy()?),
            "one_way" => collider.one_way(value.is_truthy()?),
            "enabled" => collider.enabled(value.is_truthy()?),
            "show_debug" => collider.show_debug(value.is_truthy()?),
            "tag" => collider.tag(tag(value)?),
            _ => return Ok(None),
        }))
    });
    changed.map(Collider)
}

#[pymethods]
impl Collider {
    #[new]
    #[pyo3(signature = (shape, **options))]
    fn new(shape: &Shape, options: Option<&Options<'_>>) -> PyResult<Collider> {
        changed(shape.0.clone().into(), None, options)
    }

    #[staticmethod]
    #[pyo3(signature = (radius, **options))]
    fn circle(radius: f32, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::circle(radius)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (size, **options))]
    fn rect(size: Point, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::rect(size)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (size, **options))]
    fn capsule(size: Point, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::capsule(size)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (start, end, **options))]
    fn segment(start: Point, end: Point, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::segment(start, end)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (points, **options))]
    fn polygon(points: Points, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::polygon(points)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (points, **options))]
    fn polyline(points: Points, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::polyline(points)?, options)
    }

    #[staticmethod]
    #[pyo3(signature = (tiles, **options))]
    fn tiles(tiles: &Tiles, options: Option<&Options<'_>>) -> PyResult<Collider> {
        Collider::new(&Shape::tiles(tiles), options)
    }

    #[pyo3(signature = (*, shape = None, **options))]
    fn replace(&self, shape: Option<&Shape>, options: Option<&Options<'_>>) -> PyResult<Collider> {
        changed(self.0.clone(), shape, options)
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        pickle(py.get_type::<Collider>(), self.0.clone())
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Collider> {
        unpickle(bytes, |collider| Collider(collider.to_collider()))
    }
}

pub type Pickled<'py> = (Bound<'py, PyAny>, (Vec<u8>,));

/// Stores a collider as a saved world that holds nothing else, since every later release opens those.
pub fn pickle(class: Bound<'_, PyType>, collider: hitwell::Collider) -> PyResult<Pickled<'_>> {
    let mut world = World::new();
    world.spawn(Actor::fixed([0.0, 0.0]).with(collider)).or_raise()?;
    Ok((class.getattr("_unpickle")?, (world.save().to_bytes(),)))
}

pub fn unpickle<T>(bytes: &[u8], read: impl FnOnce(ColliderRef<'_>) -> T) -> PyResult<T> {
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(bytes).or_raise()?);
    world.colliders().next().map(read).ok_or_else(|| SaveError::new_err("the pickle holds no collider"))
}
