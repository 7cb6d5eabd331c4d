//! Raises the library's errors as the exceptions of `hitwell/_errors.py`, with the library's words.

use hitwell_levels::ErrorKind;
use pyo3::prelude::*;

pyo3::import_exception!(hitwell, Error);
pyo3::import_exception!(hitwell, MapError);
pyo3::import_exception!(hitwell, SaveError);
pyo3::import_exception!(hitwell, StaleHandleError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, hitwell::Error> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error, error.to_string()))
    }
}

fn exception(error: &hitwell::Error, message: String) -> PyErr {
    use hitwell::Error::{BadEntry, DamagedSave, NewerSave, NotASave, StaleActor, StaleCollider};
    match error {
        BadEntry { cause, .. } => exception(cause, message),
        StaleActor(_) | StaleCollider(_) => StaleHandleError::new_err(message),
        NotASave | NewerSave { .. } | DamagedSave { .. } => SaveError::new_err(message),
        _ => Error::new_err(message),
    }
}

impl<T> OrRaise<T> for Result<T, hitwell_levels::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let kind = match error.kind() {
                ErrorKind::Unreadable => "unreadable",
                ErrorKind::BadFile => "bad-file",
                ErrorKind::TooLarge => "too-large",
                ErrorKind::BadOption => "bad-option",
                ErrorKind::NothingSolid => "nothing-solid",
                ErrorKind::NotFound => "not-found",
                _ => "refused",
            };
            MapError::new_err((error.to_string(), kind, error.file().map(std::path::Path::to_owned)))
        })
    }
}

/// Adds a line to the traceback that says which part of an argument was being read.
#[cold]
pub fn noted(py: Python<'_>, error: PyErr, part: String) -> PyErr {
    error.add_note(py, format!("while processing {part}")).err().unwrap_or(error)
}
