//! Shapes traced from pictures.

use crate::arguments::cell;
use crate::attributes::attributes;
use crate::error::OrRaise;
use crate::point::{Point, points};
use crate::shape::Shape;
use crate::tiles::ask;
use pyo3::prelude::*;

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Silhouette(hitwell::Silhouette);

#[pymethods]
impl Silhouette {
    #[staticmethod]
    fn trace(
        #[pyo3(from_py_with = cell)] size: [u32; 2],
        within: f32,
        is_solid: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Silhouette>> {
        let mut failure = None;
        let is_solid = ask(is_solid, |answer| answer.is_truthy(), false, &mut failure);
        let patches = hitwell::Silhouette::trace(size, within, is_solid).or_raise()?;
        failure.map_or_else(|| Ok(patches.into_iter().map(Silhouette).collect()), Err)
    }

    #[pyo3(signature = (pixel = Point([1.0, 1.0].into())))]
    fn to_shape(&self, pixel: Point) -> PyResult<Shape> {
        self.0.to_shape(pixel).or_raise().map(Shape)
    }
}

attributes!(Silhouette[outline, holes], |this, py| {
    outline: points(this.0.outline()),
    holes: this.0.holes().map(points).collect::<Vec<_>>(),
});
