//! What a map tells of the editor's levels, layers, objects and cells.

use crate::attributes::attributes;
use crate::handle::{ActorId, Family};
use crate::point::{Point, points};
use hitwell_levels::{Role, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

#[pyclass(module = "hitwell", frozen)]
pub struct Level(pub hitwell_levels::Level);

attributes!(Level[name], |this, py| {
    name: this.0.name(),
    class_: this.0.class(),
    center: Point(this.0.center()),
    size: Point(this.0.size()),
    properties: dictionary(py, this.0.properties())?,
});

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Layer(pub hitwell_levels::Layer);

attributes!(Layer[name], |this, py| {
    name: this.0.name(),
    class_: this.0.class(),
    group: this.0.group().cloned().map(Layer),
    level: Level(this.0.level().clone()),
    properties: dictionary(py, this.0.properties())?,
});

#[pymethods]
impl Layer {
    fn center_of(&self, cell: [i32; 2]) -> Point {
        Point(self.0.center_of(cell))
    }
}

#[pyclass(module = "hitwell", frozen, eq)]
pub struct MapObject(pub hitwell_levels::Object, pub Family);

impl PartialEq for MapObject {
    fn eq(&self, other: &MapObject) -> bool {
        (self.0.id(), self.0.layer(), self.0.at(), self.1) == (other.0.id(), other.0.layer(), other.0.at(), other.1)
    }
}

attributes!(MapObject[id, name, class_, at, actor], |this, py| {
    id: this.0.id(),
    name: this.0.name(),
    class_: this.0.class(),
    tags: this.0.tags().collect::<Vec<_>>(),
    layer: Layer(this.0.layer().clone()),
    at: Point(this.0.at()),
    size: Point(this.0.size()),
    angle: this.0.angle().to_degrees(),
    points: points(this.0.points()),
    tile: this.0.tile(),
    actor: this.0.actor().map(|actor| ActorId(actor, this.1)),
    properties: dictionary(py, this.0.properties())?,
});

#[pyclass(module = "hitwell", frozen)]
pub struct Pick(pub hitwell_levels::Pick);

attributes!(Pick[role, selector, reason], |this, py| {
    role: match this.0.role() {
        Role::Solid => "solid",
        Role::OneWay => "one-way",
        Role::Sensor => "sensor",
        _ => "unknown",
    },
    selector: this.0.selector(),
    reason: this.0.reason(),
    is_weak: this.0.is_weak(),
    cells: this.0.cells(),
    objects: this.0.objects(),
});

/// A copy of the library's, which borrows from its map.
#[pyclass(module = "hitwell", frozen)]
pub struct Source {
    layer: hitwell_levels::Layer,
    object: Option<hitwell_levels::Object>,
    cell: Option<[i32; 2]>,
    tile: Option<u32>,
    name: String,
    class: String,
    tags: Vec<String>,
    properties: Vec<(String, Value)>,
    family: Family,
}

impl Source {
    pub fn new(source: hitwell_levels::Source<'_>, family: Family) -> Source {
        Source {
            layer: source.layer().clone(),
            object: source.object().cloned(),
            cell: source.cell(),
            tile: source.tile(),
            name: source.name().into(),
            class: source.class().into(),
            tags: source.tags().map(Into::into).collect(),
            properties: source.properties().map(|(name, value)| (name.into(), value.clone())).collect(),
            family,
        }
    }
}

attributes!(Source[layer, class_, object, cell], |this, py| {
    layer: Layer(this.layer.clone()),
    object: this.object.clone().map(|object| MapObject(object, this.family)),
    cell: this.cell.map(<(i32, i32)>::from),
    tile: this.tile,
    name: &this.name,
    class_: &this.class,
    tags: &this.tags,
    properties: members(py, &this.properties)?,
});

fn members<'py>(py: Python<'py>, members: &[(String, Value)]) -> PyResult<Bound<'py, PyDict>> {
    dictionary(py, members.iter().map(|(name, value)| (name.as_str(), value)))
}

fn dictionary<'a>(py: Python<'_>, entries: impl Iterator<Item = (&'a str, &'a Value)>) -> PyResult<Bound<'_, PyDict>> {
    let dictionary = PyDict::new(py);
    for (name, value) in entries {
        dictionary.set_item(name, plain(py, value)?)?;
    }
    Ok(dictionary)
}

fn plain(py: Python<'_>, value: &Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Bool(flag) => flag.into_py_any(py),
        // So that a count can be given to `range`.
        &Value::Number(number) if number as i64 as f64 == number => (number as i64).into_py_any(py),
        Value::Number(number) => number.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        Value::List(items) => items.iter().map(|item| plain(py, item)).collect::<PyResult<Vec<_>>>()?.into_py_any(py),
        Value::Members(named) => members(py, named)?.into_py_any(py),
        _ => Ok(py.None()),
    }
}
