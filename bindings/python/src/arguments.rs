//! Reads lists, whole numbers, words and keyword options.

use crate::error::{Error, noted};
use crate::point::Point;
use hitwell::{ActorKind, Angle, Pose};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyString};

/// A method's `**options`.
pub type Options<'py> = Bound<'py, PyDict>;

/// Folds options into a value. `apply` gives `None` for a name that it does not know.
pub fn with_options<'py, T>(
    mut value: T,
    options: Option<&Options<'py>>,
    apply: impl Fn(T, &str, &Bound<'py, PyAny>) -> PyResult<Option<T>>,
) -> PyResult<T> {
    for (name, given) in options.into_iter().flatten() {
        let name = name.extract::<&str>()?;
        value = apply(value, name, &given)
            .map_err(|error| noted(given.py(), error, format!("'{name}'")))?
            .ok_or_else(|| PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")))?;
    }
    Ok(value)
}

/// Reads each entry of an iterable.
pub fn each<'py, T>(
    entries: &Bound<'py, PyAny>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    let mut add = |all: &mut Vec<T>, entry: Bound<'py, PyAny>| {
        read(&entry).map(|one| all.push(one)).map_err(|error| noted(entry.py(), error, format!("entry {}", all.len())))
    };
    // Python's iterator protocol would take a good part of the time of a `place_all`.
    if let Ok(list) = entries.cast_exact::<PyList>() {
        all.reserve(list.len());
        list.iter().try_for_each(|entry| add(&mut all, entry))?;
    } else {
        entries.try_iter()?.try_for_each(|entry| add(&mut all, entry?))?;
    }
    Ok(all)
}

/// As [`each`], where a thing by itself stands for a list of one.
pub fn one_or_each<'py, T>(
    given: &Bound<'py, PyAny>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let is_list = !given.is_instance_of::<PyString>() && given.hasattr(pyo3::intern!(given.py(), "__iter__"))?;
    if is_list { each(given, read) } else { Ok(vec![read(given)?]) }
}

pub fn same_length(first: (usize, &str), second: (usize, &str)) -> PyResult<()> {
    let ((count, name), (other_count, other_name)) = (first, second);
    if count != other_count {
        return Err(Error::new_err(format!("there are {count} {name}, but {other_count} {other_name}")));
    }
    Ok(())
}

/// A whole number that the type can hold.
fn whole<T: TryFrom<i128>>(number: &Bound<'_, PyAny>, name: &str, allowed: &str) -> PyResult<T> {
    let refusal = || Error::new_err(format!("{name} is {number}, but must be {allowed}"));
    match number.extract::<i128>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => Err(refusal()),
        wide => wide?.try_into().map_err(|_| refusal()),
    }
}

pub fn tag(tag: &Bound<'_, PyAny>) -> PyResult<u64> {
    whole(tag, "a tag", "from 0 to 2**64 - 1")
}

pub fn count(count: &Bound<'_, PyAny>) -> PyResult<usize> {
    whole(count, "the count", "from 0 to sys.maxsize")
}

pub fn bits(bits: &Bound<'_, PyAny>) -> PyResult<u64> {
    whole(bits, "a handle's number", "from 0 to 2**64 - 1")
}

pub fn tile(tile: &Bound<'_, PyAny>) -> PyResult<u32> {
    whole(tile, "the tile", "from 0 to 2**32 - 1")
}

/// In Python `~layers` is negative, so a negative number stands for all but the layers of its complement.
pub fn layers(bits: &Bound<'_, PyAny>) -> PyResult<u64> {
    if bits.is_instance_of::<PyBool>() {
        return Err(PyTypeError::new_err(format!("{bits} is not a set of layers: give their bits, or ALL_LAYERS")));
    }
    bits.extract().or_else(|error: PyErr| {
        if !error.is_instance_of::<PyOverflowError>(bits.py()) {
            return Err(error);
        }
        let (name, allowed) = ("a set of layers", "within 64 bits");
        let wide: i128 = whole(bits, name, allowed)?;
        let complement = u64::try_from(!wide).map(|complement| !complement);
        complement.map_err(|_| Error::new_err(format!("{name} is {wide}, but must be {allowed}")))
    })
}

/// A column and a row, or how many there are of each.
pub fn cell(cell: &Bound<'_, PyAny>) -> PyResult<[u32; 2]> {
    let [column, row]: [Bound<'_, PyAny>; 2] = cell.extract()?;
    let allowed = "from 0 to 2**32 - 1";
    Ok([whole(&column, "the column", allowed)?, whole(&row, "the row", allowed)?])
}

pub fn pose(at: Point, angle: f32) -> Pose {
    Pose::new(at).with_angle(Angle::degrees(angle))
}

/// Finds a word in a table.
pub fn choose<T: Copy>(name: &str, word: &str, table: &[(&str, T)]) -> PyResult<T> {
    table.iter().find(|(known, _)| *known == word).map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<&str> = table.iter().map(|&(known, _)| known).collect();
        Error::new_err(format!("{name} is {word:?}, but must be one of {words:?}"))
    })
}

pub const KINDS: [(&str, ActorKind); 3] =
    [("mobile", ActorKind::Mobile), ("fixed", ActorKind::Fixed), ("platform", ActorKind::Platform)];
