//! Actors and colliders, read back. Each attribute is looked up when it is asked for, so it is never out of date.

use crate::arguments::KINDS;
use crate::attributes::attributes;
use crate::collider::Collider;
use crate::error::OrRaise;
use crate::handle::{ActorId, ColliderId, collider_ids};
use crate::point::Point;
use crate::shape::Shape;
use crate::world::World;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

macro_rules! reference {
    ($class:ident, $id:ident, $one:ident, $all:ident) => {
        #[pyclass(module = "hitwell", frozen)]
        pub struct $class(pub Py<World>, pub $id);

        impl $class {
            fn read<T>(&self, read: impl FnOnce(hitwell::$class<'_>) -> T) -> PyResult<T> {
                let world = self.0.get();
                world.read()?.$one(self.1.within(world.family())?).map(read).or_raise()
            }
        }

        #[pymethods]
        impl $class {
            fn to_world(&self, point: Point) -> PyResult<Point> {
                self.read(|one| Point(one.pose().to_world(point)))
            }

            fn __eq__(&self, other: &$class) -> bool {
                self.0.is(&other.0) && self.1 == other.1
            }

            fn __hash__(&self) -> u64 {
                self.1.0.to_bits()
            }

            fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
                visit.call(&self.0)
            }
        }

        #[pymethods]
        impl World {
            fn $one(this: Py<Self>, $one: &$id) -> PyResult<$class> {
                let found = $class(this, *$one);
                found.read(|_| ()).map(|()| found)
            }

            fn $all(this: &Bound<'_, Self>) -> PyResult<Vec<$class>> {
                let (world, family) = (this.get().read()?, this.get().family());
                Ok(world.$all().map(|one| $class(this.clone().unbind(), $id(one.id(), family))).collect())
            }
        }
    };
}

reference!(ActorRef, ActorId, actor, actors);
reference!(ColliderRef, ColliderId, collider, colliders);

attributes!(ActorRef[id], |this, py| {
    id: this.1,
    at: Point(this.read(|actor| actor.at())?),
    angle: this.read(|actor| actor.angle())?.to_degrees(),
    kind: this.read(|actor| KINDS.iter().find(|(_, kind)| *kind == actor.kind()).map(|&(word, _)| word))?,
    tag: this.read(|actor| actor.tag())?,
    owner: this.0.get().owners.get(py, this.read(|actor| actor.id())?)?,
    colliders: this.read(|actor| collider_ids(actor.colliders(), this.1.1))?,
    overlaps: this.read(|actor| collider_ids(actor.overlaps(), this.1.1))?,
});

attributes!(ColliderRef[id], |this, py| {
    id: this.1,
    actor: ActorId(this.read(|collider| collider.actor())?, this.1.1),
    owner: this.0.get().owners.get(py, this.read(|collider| collider.actor())?)?,
    shape: Shape(this.read(|collider| collider.shape().clone())?),
    offset: Point(this.read(|collider| collider.offset())?),
    angle: this.read(|collider| collider.angle())?.to_degrees(),
    at: Point(this.read(|collider| collider.pose().at())?),
    world_angle: this.read(|collider| collider.pose().angle())?.to_degrees(),
    tag: this.read(|collider| collider.tag())?,
    actor_tag: this.read(|collider| collider.actor_tag())?,
    layers: this.read(|collider| collider.layers())?,
    mask: this.read(|collider| collider.mask())?,
    blocked_by: this.read(|collider| collider.blocked_by())?,
    is_sensor: this.read(|collider| collider.is_sensor())?,
    is_strict: this.read(|collider| collider.is_strict())?,
    is_one_way: this.read(|collider| collider.is_one_way())?,
    is_enabled: this.read(|collider| collider.is_enabled())?,
    shows_debug: this.read(|collider| collider.shows_debug())?,
    overlaps: this.read(|collider| collider_ids(collider.overlaps(), this.1.1))?,
});

#[pymethods]
impl ColliderRef {
    fn to_collider(&self) -> PyResult<Collider> {
        self.read(|collider| Collider(collider.to_collider()))
    }
}
