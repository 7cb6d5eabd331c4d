//! Points: any pair of numbers on the way in, and a `Vec2` on the way out.

use crate::arguments::each;
use crate::error::Error;
use hitwell::{Angle, Vec2};
use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};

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
        match pair.len().ok().filter(|_| !pair.is_instance_of::<PyDict>()) {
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
        py.get_type::<PyTuple>().call_method1(pyo3::intern!(py, "__new__"), (class, (self.0.x, self.0.y)))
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
        let buffer = PyUntypedBuffer::get(&points).ok();
        Ok(Points(match buffer.as_ref().map(|buffer| (buffer, buffer.format().to_bytes())) {
            Some((buffer, b"f")) => rows::<f32>(points.py(), buffer, |number| number)?,
            Some((buffer, b"d")) => rows::<f64>(points.py(), buffer, |number| number as f32)?,
            _ => each(&points, |point| point.extract::<Point>().map(Into::into))?,
        }))
    }
}

fn rows<T: Element>(py: Python<'_>, buffer: &PyUntypedBuffer, narrow: impl Fn(T) -> f32) -> PyResult<Vec<[f32; 2]>> {
    match buffer.shape() {
        [_, 2] => {}
        [count] if count % 2 == 0 => {}
        shape => {
            return Err(Error::new_err(format!("an array of points has the shape [n, 2] or [2n], not {shape:?}")));
        }
    }
    if buffer.item_count() == 0 {
        // An empty `array` has no memory of its own, and what it points at is not aligned.
        return Ok(Vec::new());
    }
    Ok(buffer.as_typed::<T>()?.to_vec(py)?.as_chunks().0.iter().map(|row| row.map(&narrow)).collect())
}

#[pyfunction]
pub fn _angle_of(vector: Point) -> f32 {
    Angle::of(vector).to_degrees()
}

#[pyfunction]
pub fn _rotate(vector: Point, angle: f32) -> Point {
    Point(vector.0.rotate(Angle::degrees(angle)))
}
