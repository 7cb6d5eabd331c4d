//! Cameras, and the lines that they see.

use crate::arguments::layers;
use crate::attributes::attributes;
use crate::error::OrRaise;
use crate::handle::{ColliderId, Family};
use crate::point::{Point, points};
use crate::world::World;
use pyo3::prelude::*;

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Camera(hitwell::Camera);

#[pymethods]
impl Camera {
    #[new]
    #[pyo3(signature = (center, size, zoom = 1.0))]
    fn new(center: Point, size: Point, zoom: f32) -> Camera {
        Camera(hitwell::Camera::new(center, size).zoom(zoom))
    }

    #[staticmethod]
    fn fit(world: &World, size: Point) -> PyResult<Camera> {
        Ok(Camera(hitwell::Camera::fit(&*world.read()?, size)))
    }

    fn to_pixel(&self, world: &World, point: Point) -> PyResult<Point> {
        Ok(Point(self.0.to_pixel(&*world.read()?, point)))
    }

    fn to_world(&self, world: &World, pixel: Point) -> PyResult<Point> {
        Ok(Point(self.0.to_world(&*world.read()?, pixel)))
    }

    fn __getnewargs__(&self) -> (Point, Point, f32) {
        (Point(self.0.center()), Point(self.0.size()), self.0.zoom_factor())
    }
}

attributes!(Camera[center, size, zoom], |this, py| {
    center: Point(this.0.center()),
    size: Point(this.0.size()),
    zoom: this.0.zoom_factor(),
});

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Outline(hitwell::Outline, Family);

attributes!(Outline[collider, role, is_closed, points], |this, py| {
    points: points(this.0.points()),
    segments: this.0.segments().map(|[start, end]| (Point(start), Point(end))).collect::<Vec<_>>(),
    is_closed: this.0.is_closed(),
    collider: ColliderId(this.0.collider(), this.1),
    role: this.0.role().name(),
    color: color(this.0.color()),
});

pub const fn color([red, green, blue, alpha]: [u8; 4]) -> (u8, u8, u8, u8) {
    (red, green, blue, alpha)
}

#[pymethods]
impl World {
    #[pyo3(signature = (camera, *, layers = u64::MAX, contacts = false))]
    fn outlines(
        &self,
        camera: &Camera,
        #[pyo3(from_py_with = self::layers)] layers: u64,
        contacts: bool,
    ) -> PyResult<Vec<Outline>> {
        let drawing = hitwell::Drawing::new().layers(layers).contacts(contacts);
        let outlines = self.read()?.outlines_with(&camera.0, drawing).or_raise()?;
        Ok(outlines.into_iter().map(|outline| Outline(outline, self.family())).collect())
    }
}
