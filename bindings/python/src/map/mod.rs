//! A loaded map. It keeps its world, so that its calls need not be given one.

mod load;
mod parts;

pub use load::Selector;
pub use parts::{Layer, Level, MapObject, Pick, Source};

use crate::arguments;
use crate::attributes::attributes;
use crate::error::{Error, OrRaise};
use crate::handle::{ActorId, ColliderId, Family};
use crate::results::Hit;
use crate::world::World;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;

#[pyclass(module = "hitwell", frozen)]
pub struct Map {
    loaded: Arc<hitwell_levels::Map>,
    world: Py<World>,
}

impl Map {
    fn family(&self) -> Family {
        self.world.get().family()
    }

    fn wrap(&self, object: &hitwell_levels::Object) -> MapObject {
        MapObject(object.clone(), self.family())
    }

    fn described(&self, source: Option<hitwell_levels::Source<'_>>) -> Option<Source> {
        source.map(|source| Source::new(source, self.family()))
    }
}

attributes!(Map[levels], |this, py| {
    actors: this.loaded.actors().map(|actor| ActorId(actor, this.family())).collect::<Vec<_>>(),
    levels: this.loaded.levels().iter().cloned().map(Level).collect::<Vec<_>>(),
    layers: this.loaded.layers().iter().cloned().map(Layer).collect::<Vec<_>>(),
    objects: this.loaded.objects().map(|object| this.wrap(object)).collect::<Vec<_>>(),
    markers: this.loaded.markers().map(|object| this.wrap(object)).collect::<Vec<_>>(),
    picks: this.loaded.picks().iter().cloned().map(Pick).collect::<Vec<_>>(),
    alternatives: this.loaded.alternatives().iter().cloned().map(Pick).collect::<Vec<_>>(),
    warnings: this.loaded.warnings(),
});

#[pymethods]
impl Map {
    fn layer(&self, name: &str) -> PyResult<Layer> {
        self.loaded.layer(name).or_raise().cloned().map(Layer)
    }

    fn marker(&self, name: &str) -> PyResult<MapObject> {
        self.loaded.marker(name).or_raise().map(|marker| self.wrap(marker))
    }

    fn object(&self, name: &str) -> PyResult<MapObject> {
        self.loaded.object(name).or_raise().map(|object| self.wrap(object))
    }

    fn source(&self, collider: &ColliderId) -> PyResult<Option<Source>> {
        Ok(self.described(self.loaded.source(collider.within(self.family())?)))
    }

    fn actor_source(&self, actor: &ActorId) -> PyResult<Option<Source>> {
        Ok(self.described(self.loaded.actor_source(actor.within(self.family())?)))
    }

    fn hit_source(&self, hit: &Hit) -> PyResult<Option<Source>> {
        ColliderId(hit.0.collider(), hit.1.family).within(self.family())?;
        Ok(self.described(self.loaded.hit_source(&*self.world.get().read()?, &hit.0)))
    }

    fn cell_source(
        &self,
        collider: &ColliderId,
        #[pyo3(from_py_with = arguments::cell)] cell: [u32; 2],
    ) -> PyResult<Option<Source>> {
        Ok(self.described(self.loaded.cell_source(&*self.world.get().read()?, collider.within(self.family())?, cell)))
    }

    fn set_tile(
        &self,
        layer: &Layer,
        cell: [i32; 2],
        #[pyo3(from_py_with = arguments::tile)] tile: u32,
    ) -> PyResult<()> {
        self.loaded.set_tile(&mut *self.world.get().write()?, &layer.0, cell, tile).or_raise()
    }

    fn unload(&self, py: Python<'_>) -> PyResult<()> {
        self.loaded.unload(&mut *self.world.get().write()?).or_raise()?;
        self.loaded.actors().try_for_each(|actor| self.world.get().owners.note_despawn(py, actor))
    }

    fn with_world(&self, world: Py<World>) -> PyResult<Map> {
        if world.get().family() != self.family() {
            return Err(Error::new_err("the map is of another world"));
        }
        Ok(Map { loaded: self.loaded.clone(), world })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.world)
    }
}
