//! Saving, copying and pickling a world. Users store pickles, so what `__reduce__` gives must open in every release.

use super::World;
use crate::attributes::attributes;
use crate::error::OrRaise;
use crate::handle::Family;
use crate::owners::Owners;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};
use std::sync::atomic::Ordering;

#[pyclass(module = "hitwell", frozen)]
pub struct Snapshot {
    state: hitwell::Snapshot,
    /// Bytes are the same in every language, so they do not say whose they are.
    family: Option<Family>,
    owners: Owners,
}

/// The bytes of any buffer, whatever the type of its items.
fn contents(data: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    Ok(PyMemoryView::from(data)?.call_method0("tobytes")?.extract::<&[u8]>()?.to_vec())
}

attributes!(Snapshot, |this, py| {
    extra: this.state.extra(),
});

#[pymethods]
impl Snapshot {
    fn to_bytes(&self) -> Vec<u8> {
        self.state.to_bytes()
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, #[pyo3(from_py_with = contents)] data: Vec<u8>) -> PyResult<Snapshot> {
        Ok(Snapshot { state: hitwell::Snapshot::from_bytes(&data).or_raise()?, family: None, owners: Owners::new(py) })
    }

    fn with_extra(&self, py: Python<'_>, #[pyo3(from_py_with = contents)] extra: Vec<u8>) -> PyResult<Snapshot> {
        Ok(Snapshot { state: self.state.clone().with_extra(&extra), owners: self.owners.copy(py)?, ..*self })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let parts = (PyBytes::new(py, &self.to_bytes()), self.family, &self.owners);
        (py.get_type::<Snapshot>().getattr("_unpickle")?, parts).into_pyobject(py)
    }

    /// Keeps the very dictionaries that it is given: in a cycle, pickle fills them later.
    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, data: &[u8], family: Option<Family>, owners: Owners) -> PyResult<Self> {
        Ok(Snapshot { state: hitwell::Snapshot::from_bytes(data).or_raise()?, family, owners })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.owners.traverse(visit)
    }
}

#[pymethods]
impl World {
    fn save(&self, py: Python<'_>) -> PyResult<Snapshot> {
        let state = self.read()?.save();
        Ok(Snapshot { state, family: Some(self.family()), owners: self.owners.copy(py)? })
    }

    fn restore(&self, py: Python<'_>, snapshot: &Snapshot) -> PyResult<()> {
        self.write()?.restore(&snapshot.state);
        self.family.store(snapshot.family.unwrap_or(self.family()), Ordering::Relaxed);
        self.owners.replace(py, &snapshot.owners)
    }

    fn hash(&self) -> PyResult<u64> {
        Ok(self.read()?.hash())
    }

    fn hash_without_tags(&self) -> PyResult<u64> {
        Ok(self.read()?.hash_without_tags())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<World> {
        let state = self.read()?.clone();
        Ok(World { state: state.into(), family: self.family().into(), owners: self.owners.copy(py)? })
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<World> {
        self.copy(py)
    }

    /// The state comes after the world is made, so that owners may refer to it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>, Snapshot)> {
        Ok((py.get_type::<World>(), PyTuple::empty(py), self.save(py)?))
    }

    fn __setstate__(&self, py: Python<'_>, state: &Snapshot) -> PyResult<()> {
        self.restore(py, state)
    }
}
