//! What most classes have in common: read-only attributes, and a `repr` that shows some of them.

use pyo3::prelude::*;

/// Gives a class read-only attributes, and a `repr` of those named in brackets.
macro_rules! attributes {
    ($class:ident $([$($shown:ident),*])?, |$this:ident, $py:ident| { $($name:ident: $value:expr,)* }) => {
        #[pymethods]
        impl $class {
            $(
                #[getter]
                fn $name(&self, $py: Python<'_>) -> PyResult<Py<PyAny>> {
                    let $this = self;
                    pyo3::IntoPyObjectExt::into_py_any($value, $py)
                }
            )*
            $(
                fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
                    $crate::attributes::repr(this.as_any(), &[$(stringify!($shown)),*])
                }
            )?
        }
    };
}
pub(crate) use attributes;

/// Leaves out the attributes that are `None`.
pub fn repr(object: &Bound<'_, PyAny>, names: &[&str]) -> PyResult<String> {
    let mut shown = Vec::new();
    for name in names {
        let value = object.getattr(name)?;
        if !value.is_none() {
            shown.push(format!("{name}={}", value.repr()?));
        }
    }
    Ok(format!("{}({})", object.get_type().name()?, shown.join(", ")))
}
