//! Points: any pair of numbers on the way in, and a `Vec2` on the way out.

use crate::arguments::each;
use crate::error::Error;
use hitwell::{Angle, Vec2};
use pyo3::exceptions::{PyBufferError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMemoryView, PyTuple, PyType};

#[derive(Clone, Copy, Default)]
pub struct Point(pub Vec2);

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> [f32; 2] {
        point.0.into()
    }
}

impl FromPyObject<'_, '_> for Point {
    type Error = PyErr;

    #[inline]
    fn extract(pair: Borrowed<'_, '_, PyAny>) -> PyResult<Point> {
        let point = |x: &Bound<'_, PyAny>, y: &Bound<'_, PyAny>| Ok(Point(Vec2::new(x.extract()?, y.extract()?)));
        if let Ok(list) = pair.cast_exact::<PyList>()
            && list.len() == 2
        {
            return point(&list.get_item(0)?, &list.get_item(1)?);
        }
        if let Ok(tuple) = pair.cast::<PyTuple>()
            && tuple.len() == 2
        {
            return point(&*tuple.get_borrowed_item(0)?, &*tuple.get_borrowed_item(1)?);
        }
        let count = match pair.len() {
            Err(error) if error.is_instance_of::<PyTypeError>(pair.py()) => None,
            count => Some(count?),
        };
        match count.filter(|_| !pair.is_instance_of::<PyDict>()) {
            Some(2) => point(&pair.get_item(0)?, &pair.get_item(1)?),
            Some(count) => Err(Error::new_err(format!("a point is a pair of numbers, but this has {count}"))),
            None => {
                Err(PyTypeError::new_err(format!("a point is a pair of numbers, not '{}'", pair.get_type().name()?)))
            }
        }
    }
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static VEC2: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        // `tuple.__new__` runs no Python code, as the class's own would.
        let class = VEC2.import(py, "hitwell._vec2", "Vec2")?;
        py.get_type::<PyTuple>().call_method1(intern!(py, "__new__"), (class, (self.0.x, self.0.y)))
    }
}

pub fn points(points: &[Vec2]) -> Vec<Point> {
    points.iter().copied().map(Point).collect()
}

/// An array of floats, which is read in one piece, or else any iterable of points.
pub struct Points(pub Vec<[f32; 2]>);

impl FromPyObject<'_, '_> for Points {
    type Error = PyErr;

    fn extract(points: Borrowed<'_, '_, PyAny>) -> PyResult<Points> {
        let py = points.py();
        let one_by_one = || each(&points, |point| point.extract::<Point>().map(Into::into));
        // A view fills in what some arrays leave out, such as the strides of one from `ctypes`.
        let view = match PyMemoryView::from(&points) {
            Err(error) if is_no_buffer(py, &error) => return one_by_one().map(Points),
            view => view?,
        };
        Ok(Points(match view.getattr(intern!(py, "format"))?.extract()? {
            "f" | "@f" | "=f" => rows(&view, f32::from_ne_bytes)?,
            "<f" => rows(&view, f32::from_le_bytes)?,
            ">f" | "!f" => rows(&view, f32::from_be_bytes)?,
            "d" | "@d" | "=d" => rows(&view, |bytes| f64::from_ne_bytes(bytes) as f32)?,
            "<d" => rows(&view, |bytes| f64::from_le_bytes(bytes) as f32)?,
            ">d" | "!d" => rows(&view, |bytes| f64::from_be_bytes(bytes) as f32)?,
            _ => one_by_one()?,
        }))
    }
}

/// numpy raises `ValueError` for entries that a buffer cannot describe.
fn is_no_buffer(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyBufferError>(py)
        || error.is_instance_of::<PyValueError>(py)
}

fn rows<const N: usize>(view: &Bound<'_, PyMemoryView>, read: impl Fn([u8; N]) -> f32) -> PyResult<Vec<[f32; 2]>> {
    match &view.getattr(intern!(view.py(), "shape"))?.extract::<Vec<usize>>()?[..] {
        [_, 2] => {}
        [count] if count % 2 == 0 => {}
        shape => {
            return Err(Error::new_err(format!("an array of points has the shape [n, 2] or [2n], not {shape:?}")));
        }
    }
    // The copy is in the order of the rows, whatever the array's strides and alignment.
    let bytes = view.call_method0(intern!(view.py(), "tobytes"))?;
    let numbers = bytes.extract::<&[u8]>()?.as_chunks().0;
    Ok(numbers.as_chunks().0.iter().map(|row| row.map(&read)).collect())
}

#[pyfunction]
pub fn _angle_of(vector: Point) -> f32 {
    Angle::of(vector).to_degrees()
}

#[pyfunction]
pub fn _rotate(vector: Point, angle: f32) -> Point {
    Point(vector.0.rotate(Angle::degrees(angle)))
}
