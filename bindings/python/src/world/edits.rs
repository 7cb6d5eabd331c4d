//! The verbs that add, change and remove actors and colliders.

use super::World;
use crate::arguments::{self, KINDS, Options, choose, each, pose, same_length};
use crate::collider::{Collider, changed};
use crate::error::OrRaise;
use crate::handle::{ActorId, ColliderId};
use crate::point::{Point, Points};
use crate::shape::Shape;
use hitwell::{Actor, Angle};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymethods]
impl World {
    #[pyo3(signature = (*colliders, at = Point::default(), kind = "mobile", angle = 0.0, tag = 0, owner = None))]
    fn spawn(
        &self,
        colliders: &Bound<'_, PyTuple>,
        at: Point,
        kind: &str,
        angle: f32,
        #[pyo3(from_py_with = arguments::tag)] tag: u64,
        owner: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<ActorId> {
        let colliders = each(colliders, |collider| Ok(collider.cast::<Collider>()?.get().0.clone()))?;
        let actor = Actor::new(choose("kind", kind, &KINDS)?, at).angle(Angle::degrees(angle)).tag(tag);
        let actor = self.write()?.spawn(colliders.into_iter().fold(actor, Actor::with)).or_raise()?;
        if let Some(owner) = owner {
            self.owners.set(actor, owner)?;
        }
        Ok(ActorId(actor, self.family()))
    }

    fn despawn(&self, py: Python<'_>, actor: &ActorId) -> PyResult<bool> {
        let was_there = self.write()?.despawn(actor.within(self.family())?).or_raise()?;
        self.owners.note_despawn(py, actor.0).map(|()| was_there)
    }

    fn attach(&self, actor: &ActorId, collider: &Collider) -> PyResult<ColliderId> {
        let collider = self.write()?.attach(actor.within(self.family())?, collider.0.clone()).or_raise()?;
        Ok(ColliderId(collider, self.family()))
    }

    fn detach(&self, collider: &ColliderId) -> PyResult<bool> {
        self.write()?.detach(collider.within(self.family())?).or_raise()
    }

    #[pyo3(signature = (collider, *, shape = None, **options))]
    fn set(&self, collider: &ColliderId, shape: Option<&Shape>, options: Option<&Options<'_>>) -> PyResult<()> {
        let collider = collider.within(self.family())?;
        let before = self.read()?.collider(collider).or_raise()?.to_collider();
        let after = changed(before, shape, options)?;
        self.write()?.set(collider, |_| after.0).or_raise()
    }

    fn set_tile(
        &self,
        collider: &ColliderId,
        #[pyo3(from_py_with = arguments::cell)] cell: [u32; 2],
        to: char,
    ) -> PyResult<()> {
        self.write()?.set_tile(collider.within(self.family())?, cell, to).or_raise()
    }

    #[pyo3(signature = (collider, shape, at, to, *, angle = 0.0))]
    fn fill(&self, collider: &ColliderId, shape: &Shape, at: Point, to: char, angle: f32) -> PyResult<u32> {
        self.write()?.fill(collider.within(self.family())?, &shape.0, pose(at, angle), to).or_raise()
    }

    fn set_kind(&self, actor: &ActorId, kind: &str) -> PyResult<()> {
        self.write()?.set_kind(actor.within(self.family())?, choose("kind", kind, &KINDS)?).or_raise()
    }

    fn set_tag(&self, actor: &ActorId, #[pyo3(from_py_with = arguments::tag)] tag: u64) -> PyResult<()> {
        self.write()?.set_tag(actor.within(self.family())?, tag).or_raise()
    }

    fn set_owner(&self, actor: &ActorId, owner: &Bound<'_, PyAny>) -> PyResult<()> {
        let actor = self.read()?.actor(actor.within(self.family())?).or_raise()?.id();
        self.owners.set(actor, owner)
    }

    fn ignore(&self, actor: &ActorId, other: &ActorId) -> PyResult<()> {
        self.write()?.ignore(actor.within(self.family())?, other.within(self.family())?).or_raise()
    }

    fn unignore(&self, actor: &ActorId, other: &ActorId) -> PyResult<bool> {
        self.write()?.unignore(actor.within(self.family())?, other.within(self.family())?).or_raise()
    }

    fn ignores(&self, actor: &ActorId, other: &ActorId) -> PyResult<bool> {
        Ok(self.read()?.ignores(actor.within(self.family())?, other.within(self.family())?))
    }

    fn place(&self, actor: &ActorId, at: Point) -> PyResult<()> {
        self.write()?.place(actor.within(self.family())?, at).or_raise()
    }

    fn place_all(&self, actors: &Bound<'_, PyAny>, at: Points) -> PyResult<()> {
        let actors = self.listed(actors)?;
        same_length((actors.len(), "actors"), (at.0.len(), "positions"))?;
        self.write()?.place_all(actors.into_iter().zip(at.0)).or_raise()
    }

    fn set_angle(&self, actor: &ActorId, angle: f32) -> PyResult<()> {
        self.write()?.set_angle(actor.within(self.family())?, Angle::degrees(angle)).or_raise()
    }

    fn shift(&self, by: Point) -> PyResult<()> {
        self.write()?.shift(by).or_raise()
    }
}
