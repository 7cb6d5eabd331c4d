//! What moves and queries give.

use crate::attributes::attributes;
use crate::handle::{ActorId, ColliderId, actor_ids};
use crate::owners::{Context, with_context};
use crate::point::Point;
use pyo3::prelude::*;

with_context!(Hit, Moved, Turned, Carried);

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Pushed(pub hitwell::Pushed);

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Resized(pub hitwell::Resized);

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Contact(pub hitwell::Contact);

impl Context {
    fn hit(&self, py: Python<'_>, hit: hitwell::Hit) -> Hit {
        Hit(hit, self.of(py, hit.actor()))
    }

    fn hits(&self, py: Python<'_>, hits: &[hitwell::Hit]) -> Vec<Hit> {
        hits.iter().map(|&hit| self.hit(py, hit)).collect()
    }
}

attributes!(Hit[actor, collider, point, normal, distance, cell], |this, py| {
    actor: ActorId(this.0.actor(), this.1.family),
    collider: ColliderId(this.0.collider(), this.1.family),
    owner: this.1.owner(this.0.actor()),
    tag: this.0.tag(),
    collider_tag: this.0.collider_tag(),
    layers: this.0.layers(),
    point: Point(this.0.point()),
    normal: Point(this.0.normal()),
    distance: this.0.distance(),
    cell: this.0.cell().map(<(u32, u32)>::from),
    tile: this.0.tile(),
});

attributes!(Moved[at, on_floor, on_wall, on_ceiling, is_stuck], |this, py| {
    at: Point(this.0.at()),
    velocity: Point(this.0.velocity()),
    on_floor: this.0.on_floor(),
    on_wall: this.0.on_wall(),
    on_ceiling: this.0.on_ceiling(),
    floor: this.0.floor().map(|hit| this.1.hit(py, hit)),
    wall: this.0.wall().map(|hit| this.1.hit(py, hit)),
    ceiling: this.0.ceiling().map(|hit| this.1.hit(py, hit)),
    wall_normal: this.0.wall_normal().map(Point),
    is_stuck: this.0.is_stuck(),
    hits: this.1.hits(py, this.0.hits()),
    shoved: actor_ids(this.0.shoved(), this.1.family),
});

#[pymethods]
impl Moved {
    fn deflect(&self, velocity: Point) -> Point {
        Point(self.0.deflect(velocity))
    }
}

attributes!(Turned[at, angle, by, is_stuck], |this, py| {
    at: Point(this.0.at()),
    angle: this.0.angle().to_degrees(),
    by: this.0.by().to_degrees(),
    hits: this.1.hits(py, this.0.hits()),
    is_stuck: this.0.is_stuck(),
});

attributes!(Carried[at, angle, moved, crushed], |this, py| {
    at: Point(this.0.at()),
    angle: this.0.angle().to_degrees(),
    moved: actor_ids(this.0.moved(), this.1.family),
    crushed: actor_ids(this.0.crushed(), this.1.family),
});

attributes!(Pushed[at, by, is_stuck], |this, py| {
    at: Point(this.0.at()),
    by: Point(this.0.by()),
    is_stuck: this.0.is_stuck(),
});

attributes!(Resized[at, fits], |this, py| {
    at: Point(this.0.at()),
    fits: this.0.fits(),
});

#[pymethods]
impl Resized {
    fn __bool__(&self) -> bool {
        self.0.fits()
    }
}

attributes!(Contact[distance, normal, on_a, on_b], |this, py| {
    distance: this.0.distance(),
    normal: Point(this.0.normal()),
    on_a: Point(this.0.on_a()),
    on_b: Point(this.0.on_b()),
});
