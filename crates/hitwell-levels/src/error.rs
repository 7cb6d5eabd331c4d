//! Why a load was refused: the file, the layer or object in it, and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. The world is as it was before the call.
///
/// It prints as the way to the fault and then its cause:
/// `cave.tmx: layer "Walls": the data ends after 12 of 16 cells`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing or cannot be read.
    Unreadable,
    /// A file is damaged, or is not a map.
    BadFile,
    /// The map is past a limit.
    TooLarge,
    /// An option or an argument is wrong, such as a selector that picks nothing.
    BadOption,
    /// No selector was given, and the guess was not asked for or found nothing solid.
    NothingSolid,
    /// The map has no marker, object, layer or level of that name.
    NotFound,
    /// The world refused a shape, a position or a handle.
    Refused,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be a tileset or a template of the file that was loaded.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, file: None, message: message.into() }
    }

    pub(crate) fn bad_file(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::BadFile, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn bad_option(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::BadOption, message)
    }

    /// Says which part of a file the fault is in.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Error {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Error {
        self.file.get_or_insert_with(|| path.to_owned());
        self.within(path.display())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<hitwell::Error> for Error {
    fn from(error: hitwell::Error) -> Error {
        Error::new(ErrorKind::Refused, error.to_string())
    }
}

/// Text from a file, safe to print and short enough to read.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown = String::from('"');
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LONGEST => return shown + "…\"",
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown + "\""
}

/// A part of a file, as messages name it: `layer "Walls"`.
pub(crate) fn named(what: &str, name: &str) -> String {
    format!("{what} {}", quoted(name))
}

/// The different names among `names`, quoted and in their first order, cut short if there are many.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const MOST: usize = 40;
    let mut shown: Vec<String> = Vec::new();
    for name in names {
        let name = quoted(name.as_ref());
        if !shown.contains(&name) {
            if shown.len() == MOST {
                return shown.join(", ") + " and more";
            }
            shown.push(name);
        }
    }
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
