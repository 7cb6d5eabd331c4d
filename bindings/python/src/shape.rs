//! Shapes. A bad one is refused where it is made, so that the traceback shows the line at fault.

use crate::arguments::pose;
use crate::attributes::attributes;
use crate::collider::{Pickled, pickle, unpickle};
use crate::error::OrRaise;
use crate::point::{Point, Points, points};
use crate::results::Contact;
use crate::tiles::Tiles;
use hitwell::{Angle, ShapeView};
use pyo3::prelude::*;
use pyo3::types::PyType;

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Shape(pub hitwell::Shape);

pub fn checked(shape: hitwell::Shape) -> PyResult<Shape> {
    shape.check().or_raise().map(|()| Shape(shape))
}

#[pymethods]
impl Shape {
    #[staticmethod]
    pub fn circle(radius: f32) -> PyResult<Shape> {
        checked(hitwell::Shape::circle(radius))
    }

    #[staticmethod]
    pub fn rect(size: Point) -> PyResult<Shape> {
        checked(hitwell::Shape::rect(size))
    }

    #[staticmethod]
    pub fn capsule(size: Point) -> PyResult<Shape> {
        checked(hitwell::Shape::capsule(size))
    }

    #[staticmethod]
    pub fn segment(start: Point, end: Point) -> PyResult<Shape> {
        checked(hitwell::Shape::segment(start, end))
    }

    #[staticmethod]
    pub fn polygon(points: Points) -> PyResult<Shape> {
        checked(hitwell::Shape::polygon(points.0))
    }

    #[staticmethod]
    pub fn polyline(points: Points) -> PyResult<Shape> {
        checked(hitwell::Shape::polyline(points.0))
    }

    #[staticmethod]
    pub fn tiles(tiles: &Tiles) -> Shape {
        Shape(tiles.0.clone())
    }

    #[staticmethod]
    fn rounded_rect(size: Point, radius: f32) -> PyResult<Shape> {
        checked(hitwell::Shape::rounded_rect(size, radius))
    }

    #[staticmethod]
    fn sector(radius: f32, spread: f32) -> PyResult<Shape> {
        checked(hitwell::Shape::sector(radius, Angle::degrees(spread)))
    }

    #[pyo3(signature = (at, other, other_at, *, angle = 0.0, other_angle = 0.0))]
    fn overlaps(&self, at: Point, other: &Shape, other_at: Point, angle: f32, other_angle: f32) -> PyResult<bool> {
        self.0.overlaps(pose(at, angle), &other.0, pose(other_at, other_angle)).or_raise()
    }

    #[pyo3(signature = (at, other, other_at, *, angle = 0.0, other_angle = 0.0))]
    fn contact(&self, at: Point, other: &Shape, other_at: Point, angle: f32, other_angle: f32) -> PyResult<Contact> {
        self.0.contact(pose(at, angle), &other.0, pose(other_at, other_angle)).or_raise().map(Contact)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        pickle(py.get_type::<Shape>(), self.0.clone().into())
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Shape> {
        unpickle(bytes, |collider| Shape(collider.shape().clone()))
    }
}

attributes!(Shape[kind, radius, size, points, grid], |this, py| {
    kind: match this.0.view() {
        ShapeView::Circle(_) => "circle",
        ShapeView::Rect(_) => "rect",
        ShapeView::Capsule(_) => "capsule",
        ShapeView::Segment(_) => "segment",
        ShapeView::Polygon(_) => "polygon",
        ShapeView::Polyline(_) => "polyline",
        ShapeView::Tiles(_) => "tiles",
        _ => "unknown",
    },
    radius: if let ShapeView::Circle(radius) = this.0.view() { Some(radius) } else { None },
    size: if let ShapeView::Rect(size) | ShapeView::Capsule(size) = this.0.view() { Some(Point(size)) } else { None },
    points: match this.0.view() {
        ShapeView::Segment(ends) => Some(points(&ends)),
        ShapeView::Polygon(given) | ShapeView::Polyline(given) => Some(points(given)),
        _ => None,
    },
    grid: matches!(this.0.view(), ShapeView::Tiles(_)).then(|| Tiles(this.0.clone())),
});
