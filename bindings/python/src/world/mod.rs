//! The world, and its ticks.
//!
//! Reading an argument or dropping an owner can run the game's own code, which may call the world. So each verb locks
//! the world only for the library's call: after its arguments are read, and before its results are made.

mod edits;
mod moves;
mod queries;
mod snapshot;

pub use snapshot::Snapshot;

use crate::arguments::{self, each};
use crate::attributes::attributes;
use crate::error::OrRaise;
use crate::event::Event;
use crate::handle::{ActorId, ColliderId, Family, new_family};
use crate::owners::{Context, Owners};
use crate::point::Point;
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};

#[pyclass(module = "hitwell", frozen, weakref)]
pub struct World {
    state: RwLock<hitwell::World>,
    family: AtomicU64,
    pub owners: Owners,
}

impl World {
    pub fn read(&self) -> PyResult<RwLockReadGuard<'_, hitwell::World>> {
        guard(self.state.try_read(), "the world cannot be read while a map is being loaded into it")
    }

    #[inline]
    pub fn write(&self) -> PyResult<RwLockWriteGuard<'_, hitwell::World>> {
        guard(self.state.try_write(), "the world cannot be changed while a query or a load is under way")
    }

    #[inline]
    pub fn family(&self) -> Family {
        self.family.load(Ordering::Relaxed)
    }

    fn context(&self, py: Python<'_>, actors: impl IntoIterator<Item = hitwell::ActorId>) -> PyResult<Context> {
        Context::new(py, self.family(), &self.owners, actors)
    }

    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        let events = self.write()?.tick();
        let mut heard = Vec::with_capacity(events.len());
        for event in events {
            heard.push(Event(event, self.context(py, [event.a().actor(), event.b().actor()])?));
        }
        self.owners.note_tick(py);
        Ok(heard)
    }

    fn listed(&self, actors: &Bound<'_, PyAny>) -> PyResult<Vec<hitwell::ActorId>> {
        each(actors, |actor| actor.cast_exact::<ActorId>()?.get().within(self.family()))
    }
}

/// Waiting for the lock would never end: its holder is further up this thread's stack, or waits for the GIL.
#[inline]
fn guard<T>(attempt: TryLockResult<T>, refusal: &'static str) -> PyResult<T> {
    attempt.or_else(|error| match error {
        TryLockError::Poisoned(poisoned) => Ok(poisoned.into_inner()),
        TryLockError::WouldBlock => Err(PyRuntimeError::new_err(refusal)),
    })
}

attributes!(World[is_y_up, tolerance], |this, py| {
    is_y_up: this.read()?.is_y_up(),
    tolerance: this.read()?.tolerance(),
    up: Point(this.read()?.up()),
});

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (*, y_up = false, tolerance = None))]
    fn new(py: Python<'_>, y_up: bool, tolerance: Option<f32>) -> PyResult<World> {
        let mut state = if y_up { hitwell::World::y_up() } else { hitwell::World::new() };
        if let Some(tolerance) = tolerance {
            state = state.with_tolerance(tolerance).or_raise()?;
        }
        Ok(World { state: state.into(), family: new_family(py)?.into(), owners: Owners::new(py) })
    }

    fn tick<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, Event>>> {
        self.events(py)?.into_iter().map(|event| event.into_object(py)).collect()
    }

    #[pyo3(signature = (on_begin = None, on_end = None))]
    fn tick_with(&self, py: Python<'_>, on_begin: Option<Callback<'_>>, on_end: Option<Callback<'_>>) -> PyResult<()> {
        let mut errors = Vec::new();
        for event in self.events(py)? {
            let callback = if event.0.is_begin() { &on_begin } else { &on_end };
            let Some(Callback(hear)) = callback else { continue };
            for (mine, other) in [(event.0.a(), event.0.b()), (event.0.b(), event.0.a())] {
                errors.extend(hear.call1((event.side(py, mine), event.side(py, other))).err());
            }
        }
        // An interrupt or an exit is no `Exception`, and goes before those.
        errors.into_iter().min_by_key(|error| error.is_instance_of::<PyException>(py)).map_or(Ok(()), Err)
    }

    fn actor_id(&self, #[pyo3(from_py_with = arguments::bits)] bits: u64) -> ActorId {
        ActorId(hitwell::ActorId::from_bits(bits), self.family())
    }

    fn collider_id(&self, #[pyo3(from_py_with = arguments::bits)] bits: u64) -> ColliderId {
        ColliderId(hitwell::ColliderId::from_bits(bits), self.family())
    }

    fn __contains__(&self, handle: &Bound<'_, PyAny>) -> PyResult<bool> {
        if let Ok(&ColliderId(collider, family)) = handle.cast::<ColliderId>().map(Bound::get) {
            return Ok(family == self.family() && self.read()?.collider(collider).is_ok());
        }
        let &ActorId(actor, family) = handle.cast::<ActorId>()?.get();
        Ok(family == self.family() && self.read()?.actor(actor).is_ok())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.owners.traverse(visit)
    }
}

/// Checked before the tick, whose events would otherwise be lost.
struct Callback<'py>(Bound<'py, PyAny>);

impl<'py> FromPyObject<'_, 'py> for Callback<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !given.is_callable() {
            let message = format!("'{}' object is not callable", given.get_type().name()?);
            return Err(pyo3::exceptions::PyTypeError::new_err(message));
        }
        Ok(Callback(given.to_owned()))
    }
}
