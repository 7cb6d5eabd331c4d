//! Ties the game's objects to actors.
//!
//! An owner usually refers back to its world, so whatever holds one shows it to the garbage collector. The cycle
//! always passes through a dictionary or an object of the game's, which the collector knows how to clear.

use crate::handle::Family;
use hitwell::ActorId;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

/// Owners by the bits of their actors' handles.
#[derive(FromPyObject, IntoPyObjectRef)]
pub struct Owners(
    /// Of the actors that are in the world.
    Py<PyDict>,
    /// Of those despawned since the last tick, which may yet name them.
    Py<PyDict>,
);

impl Owners {
    pub fn new(py: Python<'_>) -> Owners {
        Owners(PyDict::new(py).unbind(), PyDict::new(py).unbind())
    }

    pub fn copy(&self, py: Python<'_>) -> PyResult<Owners> {
        Ok(Owners(self.0.bind(py).copy()?.unbind(), self.1.bind(py).copy()?.unbind()))
    }

    pub fn replace(&self, py: Python<'_>, with: &Owners) -> PyResult<()> {
        // No owner's `__del__` may run while the tables are half filled.
        let _former = self.copy(py)?;
        for (mine, theirs) in [(&self.0, &with.0), (&self.1, &with.1)] {
            mine.bind(py).clear();
            mine.bind(py).update(theirs.bind(py).as_mapping())?;
        }
        Ok(())
    }

    pub fn get(&self, py: Python<'_>, actor: ActorId) -> PyResult<Option<Py<PyAny>>> {
        for table in [self.0.bind(py), self.1.bind(py)] {
            if !table.is_empty()
                && let Some(owner) = table.get_item(actor.to_bits())?
            {
                return Ok(Some(owner.unbind()));
            }
        }
        Ok(None)
    }

    pub fn set(&self, actor: ActorId, owner: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.bind(owner.py()).set_item(actor.to_bits(), owner)
    }

    pub fn note_despawn(&self, py: Python<'_>, actor: ActorId) -> PyResult<()> {
        let (present, key) = (self.0.bind(py), actor.to_bits());
        if let Some(owner) = present.get_item(key)? {
            self.1.bind(py).set_item(key, owner)?;
            present.del_item(key)?;
        }
        Ok(())
    }

    pub fn note_tick(&self, py: Python<'_>) {
        self.1.bind(py).clear();
    }

    pub fn traverse(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.0)?;
        visit.call(&self.1)
    }
}

/// What a result keeps of its world: enough to give handles and owners, whatever happens to the world later.
pub struct Context {
    pub family: Family,
    owners: Vec<(ActorId, Py<PyAny>)>,
}

impl Context {
    pub fn new(
        py: Python<'_>,
        family: Family,
        table: &Owners,
        actors: impl IntoIterator<Item = ActorId>,
    ) -> PyResult<Context> {
        let mut owners = Vec::new();
        for actor in actors {
            owners.extend(table.get(py, actor)?.map(|owner| (actor, owner)));
        }
        Ok(Context { family, owners })
    }

    pub fn owner(&self, actor: ActorId) -> Option<&Py<PyAny>> {
        self.owners.iter().find(|(owned, _)| *owned == actor).map(|(_, owner)| owner)
    }

    pub fn has_owners(&self) -> bool {
        !self.owners.is_empty()
    }

    /// The part that concerns one actor.
    pub fn of(&self, py: Python<'_>, actor: ActorId) -> Context {
        let owners = self.owner(actor).map(|owner| (actor, owner.clone_ref(py))).into_iter().collect();
        Context { family: self.family, owners }
    }

    pub fn traverse(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.owners.iter().try_for_each(|(_, owner)| visit.call(owner))
    }
}

/// Declares classes that hold the library's result of the same name, and its [`Context`].
macro_rules! with_context {
    ($($class:ident),*) => {$(
        #[pyclass(module = "hitwell", frozen, eq)]
        pub struct $class(pub hitwell::$class, pub $crate::owners::Context);

        impl PartialEq for $class {
            fn eq(&self, other: &$class) -> bool {
                self.0 == other.0 && self.1.family == other.1.family
            }
        }

        #[pymethods]
        impl $class {
            fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
                self.1.traverse(visit)
            }
        }
    )*};
}
pub(crate) use with_context;
