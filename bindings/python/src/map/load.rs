//! Loading a map, from the disk or from an archive.

use super::Map;
use crate::arguments::{self, Options, one_or_each, with_options};
use crate::error::OrRaise;
use crate::point::Point;
use crate::world::World;
use hitwell_levels::Files;
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::io;
use std::path::{Path, PathBuf};

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Selector(hitwell_levels::Selector);

#[pymethods]
impl Selector {
    #[new]
    #[pyo3(signature = (text, *, layers = None, mask = None))]
    fn new(text: &str, layers: Option<&Bound<'_, PyAny>>, mask: Option<&Bound<'_, PyAny>>) -> PyResult<Selector> {
        let mut selector = hitwell_levels::Selector::new(text);
        if let Some(layers) = layers {
            selector = selector.layers(arguments::layers(layers)?);
        }
        if let Some(mask) = mask {
            selector = selector.mask(arguments::layers(mask)?);
        }
        Ok(Selector(selector))
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}

fn load_options(options: Option<&Options<'_>>) -> PyResult<hitwell_levels::Options> {
    with_options(hitwell_levels::Options::new(), options, |load, name, value| {
        let selectors = || {
            let read = one_or_each(value, |entry| match entry.cast::<Selector>() {
                Ok(selector) => Ok(selector.get().0.clone()),
                Err(_) => Ok(entry.extract::<&str>()?.into()),
            });
            read.map(Vec::into_iter)
        };
        Ok(Some(match name {
            "solid" => selectors()?.fold(load, hitwell_levels::Options::solid),
            "one_way" => selectors()?.fold(load, hitwell_levels::Options::one_way),
            "sensor" => selectors()?.fold(load, hitwell_levels::Options::sensor),
            "guess" => load.guess(value.is_truthy()?),
            "level" => load.level(value.extract::<&str>()?),
            "project" => load.project(value.extract::<PathBuf>()?),
            "at" => load.at(value.extract::<Point>()?),
            "scale" => load.scale(value.extract()?),
            _ => return Ok(None),
        }))
    })
}

/// Files under a `Traversable`, such as a `zipfile.Path`.
struct Tree<'a, 'py> {
    root: &'a Bound<'py, PyAny>,
    /// An exception that is not about a file, such as `KeyboardInterrupt`. The loader may do without a file and go on.
    failure: Option<PyErr>,
}

impl<'py> Tree<'_, 'py> {
    fn at<T>(&mut self, path: &Path, ask: impl FnOnce(Bound<'py, PyAny>) -> PyResult<T>) -> io::Result<T> {
        let found = path.iter().try_fold(self.root.clone(), |folder, name| folder.call_method1("joinpath", (name,)));
        found.and_then(ask).map_err(|error| {
            if !error.is_instance_of::<PyOSError>(self.root.py()) {
                self.failure.get_or_insert(error.clone_ref(self.root.py()));
            }
            error.into()
        })
    }
}

impl Files for Tree<'_, '_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.at(path, |file| Ok(file.call_method0("read_bytes")?.extract::<&[u8]>()?.to_vec()))
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.at(folder, |folder| {
            if !folder.call_method0("is_dir")?.is_truthy()? {
                return Ok(Vec::new());
            }
            arguments::each(&folder.call_method0("iterdir")?, |file| file.getattr("name")?.extract())
        })
    }
}

#[pymethods]
impl Map {
    #[staticmethod]
    #[pyo3(signature = (world, path, *, root = None, **options))]
    fn load(
        world: Py<World>,
        path: PathBuf,
        root: Option<&Bound<'_, PyAny>>,
        options: Option<&Options<'_>>,
    ) -> PyResult<Map> {
        if root.is_some_and(|root| root.is_instance_of::<PyString>()) {
            return Err(PyTypeError::new_err("root is a string, but must be a pathlib.Path or the like"));
        }
        let options = load_options(options)?;
        let mut state = world.get().write()?;
        let loaded = match root {
            None => hitwell_levels::Map::load(&mut state, path, &options),
            Some(root) => {
                let (before, mut tree) = (state.save(), Tree { root, failure: None });
                let loaded = hitwell_levels::Map::load_with(&mut state, path, &options, &mut tree);
                if let Some(failure) = tree.failure {
                    state.restore(&before);
                    return Err(failure);
                }
                loaded
            }
        };
        drop(state);
        Ok(Map { loaded: loaded.or_raise()?.into(), world })
    }
}
