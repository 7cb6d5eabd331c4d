//! What a tick reports.

use crate::arguments::layers;
use crate::attributes::attributes;
use crate::handle::{ActorId, ColliderId};
use crate::owners::with_context;
use pyo3::prelude::*;

with_context!(Event, Side);

impl Event {
    /// An event with no owners is hidden from the garbage collector, as a tuple of numbers is. Otherwise a tick's
    /// hundreds of events would keep setting off collections of the game's whole heap.
    #[allow(unsafe_code)]
    pub fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, Event>> {
        let event = Bound::new(py, self)?;
        if !event.get().1.has_owners() {
            // SAFETY: the object is alive and of a class that the collector supports. It is frozen, so it can never
            // join a cycle, and untracking it again when it is freed is allowed.
            unsafe { pyo3::ffi::PyObject_GC_UnTrack(event.as_ptr().cast()) };
        }
        Ok(event)
    }

    pub fn side(&self, py: Python<'_>, side: hitwell::Side) -> Side {
        Side(side, self.1.of(py, side.actor()))
    }
}

attributes!(Event[is_begin, a, b], |this, py| {
    is_begin: this.0.is_begin(),
    is_end: this.0.is_end(),
    parted: this.0.parted(),
    a: this.side(py, this.0.a()),
    b: this.side(py, this.0.b()),
});

#[pymethods]
impl Event {
    fn of(&self, py: Python<'_>, actor: &ActorId) -> PyResult<Option<(Side, Side)>> {
        Ok(self.0.of(actor.within(self.1.family)?).map(|(mine, other)| (self.side(py, mine), self.side(py, other))))
    }

    fn between(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = layers)] first: u64,
        #[pyo3(from_py_with = layers)] second: u64,
    ) -> Option<(Side, Side)> {
        self.0.between(first, second).map(|(first, second)| (self.side(py, first), self.side(py, second)))
    }
}

attributes!(Side[actor, collider, tag], |this, py| {
    actor: ActorId(this.0.actor(), this.1.family),
    collider: ColliderId(this.0.collider(), this.1.family),
    owner: this.1.owner(this.0.actor()),
    tag: this.0.tag(),
    collider_tag: this.0.collider_tag(),
    layers: this.0.layers(),
    parted: this.0.parted(),
});

#[pymethods]
impl Side {
    fn __hash__(&self) -> u64 {
        self.0.collider().to_bits()
    }
}
