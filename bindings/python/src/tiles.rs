//! Grids of tiles, and the entries of their legends.

use crate::arguments::{cell, each, one_or_each};
use crate::attributes::attributes;
use crate::collider::{Pickled, pickle, unpickle};
use crate::error::Error;
use crate::point::Point;
use crate::shape::{Shape, checked};
use hitwell::ShapeView;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use std::collections::BTreeMap;

#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Tile(hitwell::Tile);

#[pymethods]
impl Tile {
    #[new]
    #[pyo3(signature = (shape, *, offset = Point::default(), one_way = false))]
    fn new(shape: &Shape, offset: Point, one_way: bool) -> Tile {
        Tile(hitwell::Tile::new(shape.0.clone()).offset(offset).one_way(one_way))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        let collider = hitwell::Collider::new(self.0.shape().clone());
        pickle(py.get_type::<Tile>(), collider.offset(self.0.shape_offset()).one_way(self.0.is_one_way()))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Tile> {
        unpickle(bytes, |saved| Tile::new(&Shape(saved.shape().clone()), Point(saved.offset()), saved.is_one_way()))
    }
}

attributes!(Tile[shape, offset, is_one_way], |this, py| {
    shape: Shape(this.0.shape().clone()),
    offset: Point(this.0.shape_offset()),
    is_one_way: this.0.is_one_way(),
});

/// Kept as a shape, so that colliders share its cells.
#[pyclass(module = "hitwell", frozen, eq)]
#[derive(PartialEq)]
pub struct Tiles(pub hitwell::Shape);

impl Tiles {
    fn with_legend(mut grid: hitwell::Tiles, legend: Option<&Bound<'_, PyDict>>) -> PyResult<Tiles> {
        for (symbol, given) in legend.map(|legend| legend.copy()).transpose()?.into_iter().flatten() {
            let tiles = one_or_each(&given, |entry| match entry.cast::<Tile>() {
                Ok(tile) => Ok(tile.get().0.clone()),
                Err(_) => Ok(entry.cast::<Shape>()?.get().0.clone().into()),
            })?;
            for tile in tiles {
                grid = grid.legend(symbol.extract()?, tile);
            }
        }
        Ok(Tiles(checked(grid.into())?.0))
    }

    fn grid(&self) -> PyResult<&hitwell::Tiles> {
        let ShapeView::Tiles(grid) = self.0.view() else { return Err(Error::new_err("the shape is not a grid")) };
        Ok(grid)
    }
}

#[pymethods]
impl Tiles {
    #[new]
    #[pyo3(signature = (cell_size, rows, legend = None))]
    fn new(cell_size: Point, rows: &Bound<'_, PyAny>, legend: Option<&Bound<'_, PyDict>>) -> PyResult<Tiles> {
        if rows.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("rows is one string, but must be a list of them, as from splitlines()"));
        }
        Tiles::with_legend(hitwell::Tiles::from_rows(cell_size, each(rows, |row| row.extract::<String>())?), legend)
    }

    #[staticmethod]
    #[pyo3(signature = (cell_size, size, cells, legend = None))]
    fn from_cells(
        cell_size: Point,
        #[pyo3(from_py_with = cell)] size: [u32; 2],
        cells: &Bound<'_, PyDict>,
        legend: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Tiles> {
        let cells = each(&cells.items(), |item| Ok((cell(&item.get_item(0)?)?, item.get_item(1)?.extract()?)))?;
        Tiles::with_legend(hitwell::Tiles::from_cells(cell_size, size, cells), legend)
    }

    #[staticmethod]
    #[pyo3(signature = (cell_size, size, symbol, legend = None))]
    fn from_fn(
        cell_size: Point,
        #[pyo3(from_py_with = cell)] size: [u32; 2],
        symbol: &Bound<'_, PyAny>,
        legend: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Tiles> {
        let mut failure = None;
        let grid = hitwell::Tiles::from_fn(cell_size, size, ask(symbol, |answer| answer.extract(), '.', &mut failure));
        failure.map_or_else(|| Tiles::with_legend(grid, legend), Err)
    }

    fn get(&self, cell: [i64; 2]) -> PyResult<Option<char>> {
        let [Ok(column), Ok(row)] = cell.map(u32::try_from) else { return Ok(None) };
        Ok(self.grid()?.get([column, row]))
    }

    fn filled(&self) -> PyResult<BTreeMap<(u32, u32), char>> {
        Ok(self.grid()?.filled().map(|(cell, symbol)| (cell.into(), symbol)).collect())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        pickle(py.get_type::<Tiles>(), self.0.clone().into())
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Tiles> {
        unpickle(bytes, |collider| Tiles(collider.shape().clone()))
    }
}

attributes!(Tiles[cell_size, columns, rows], |this, py| {
    cell_size: Point(this.grid()?.cell_size()),
    columns: this.grid()?.columns(),
    rows: this.grid()?.rows(),
    legend: this.grid()?.legend_entries().fold(BTreeMap::<char, Vec<Tile>>::new(), |mut legend, (symbol, tile)| {
        legend.entry(symbol).or_default().push(Tile(tile.clone()));
        legend
    }),
});

/// Asks a Python function about each cell. The library cannot be interrupted, so after a failure it hears `blank`.
pub fn ask<'a, T: Copy + 'a>(
    function: &'a Bound<'_, PyAny>,
    read: fn(Bound<'_, PyAny>) -> PyResult<T>,
    blank: T,
    failure: &'a mut Option<PyErr>,
) -> impl FnMut([u32; 2]) -> T {
    move |[column, row]| {
        if failure.is_some() {
            return blank;
        }
        function.call1(((column, row),)).and_then(read).unwrap_or_else(|error| {
            *failure = Some(error);
            blank
        })
    }
}
