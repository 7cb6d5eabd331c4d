//! Handles that know their world, so that one used in another is an error and not some other actor.

use crate::error::Error;
use pyo3::prelude::*;
use pyo3::types::PyType;

/// A random number that a world shares with its copies, its snapshots and its handles, in any process.
pub type Family = u64;

pub fn new_family(py: Python<'_>) -> PyResult<Family> {
    py.import("os")?.call_method1("urandom", (8,))?.extract().map(u64::from_le_bytes)
}

macro_rules! handle {
    ($name:ident) => {
        #[pyclass(module = "hitwell", frozen, eq, ord)]
        #[derive(Clone, Copy, PartialEq, PartialOrd)]
        pub struct $name(pub hitwell::$name, pub Family);

        impl $name {
            #[inline]
            pub fn within(&self, family: Family) -> PyResult<hitwell::$name> {
                if self.1 != family {
                    return Err(Error::new_err(format!("{:?} is of another world", self.0)));
                }
                Ok(self.0)
            }
        }

        #[pymethods]
        impl $name {
            #[pyo3(name = "to_bits")]
            fn bits(&self) -> u64 {
                self.0.to_bits()
            }

            /// Without the family, so that a set of handles has the same order in every run.
            fn __hash__(&self) -> u64 {
                self.0.to_bits()
            }

            fn __repr__(&self) -> String {
                format!("{:?}", self.0)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (u64, Family))> {
                Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.0.to_bits(), self.1)))
            }

            #[classmethod]
            fn _unpickle(_class: &Bound<'_, PyType>, bits: u64, family: Family) -> Self {
                Self(hitwell::$name::from_bits(bits), family)
            }
        }
    };
}

handle!(ActorId);
handle!(ColliderId);

pub fn actor_ids(actors: &[hitwell::ActorId], family: Family) -> Vec<ActorId> {
    actors.iter().map(|&actor| ActorId(actor, family)).collect()
}

pub fn collider_ids(colliders: impl IntoIterator<Item = hitwell::ColliderId>, family: Family) -> Vec<ColliderId> {
    colliders.into_iter().map(|collider| ColliderId(collider, family)).collect()
}
