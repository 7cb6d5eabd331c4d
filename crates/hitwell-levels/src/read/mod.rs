//! From files to a [`Draft`]. XML and JSON are read into one kind of tree, so each fact about an editor's
//! format is written once.

mod cells;
mod data;
mod json;
mod kind;
mod ldtk;
mod text;
mod tiled;
mod tree;
mod xml;

use crate::budget::{Budget, MAX_FILE_BYTES};
use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::files::Files;
use crate::model::{Draft, same_name};
use crate::options::Options;
use crate::plane::Placement;
use kind::Kind;
use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use tree::Node;

/// How many files may be open inside each other: a world, a map, a template, a tileset and so on.
const MAX_OPEN_FILES: usize = 16;
const MAX_PATH_BYTES: usize = 4096;
/// What a node of a file may become, such as a layer or an object, in points of shapes.
const NODE_POINTS: usize = 8;

/// The state of one load.
pub(crate) struct Reading<'a> {
    files: &'a mut dyn Files,
    budget: &'a mut Budget,
    options: &'a Options,
    placement: Placement,
    /// Whether anything could pick LDtk's tiles, which are most of its files.
    wants_art: bool,
    draft: Draft,
    open: Vec<PathBuf>,
    seen: BTreeSet<PathBuf>,
    tiled: tiled::Shared,
    /// Cells that are yet to be decoded, each with the place of its layer in the draft.
    compressed: Vec<(usize, cells::Encoded<'static>)>,
}

pub(crate) fn read(
    path: &Path,
    options: &Options,
    placement: Placement,
    wants_art: bool,
    files: &mut dyn Files,
    budget: &mut Budget,
) -> Result<Draft> {
    let (draft, open, seen, tiled, compressed) = Default::default();
    let mut reading = Reading { files, budget, options, placement, wants_art, draft, open, seen, tiled, compressed };
    let level = options.level.as_deref();
    reading.inside(path, |reading, kind, root| match kind {
        Kind::World => tiled::read_world(reading, root, level),
        Kind::LdtkProject => ldtk::read_project(reading, root, level),
        Kind::Map => match level {
            Some(level) if !same_name(level, &stem(path)) => Err(no_such_level(level, [stem(path)])),
            _ => tiled::read_map(reading, root, [0.0; 2]),
        },
        Kind::LdtkLevel => Err(Error::bad_file(
            "it is one level of an LDtk project: load the .ldtk file, and name this level in the level option",
        )),
        _ => Err(kind.instead_of("a Tiled map, a Tiled world or an LDtk project")),
    })?;
    reading.inflate()?;
    tiled::warn_of_odd_tiles(&mut reading.draft);
    Ok(reading.draft)
}

/// Whether these are the bytes of a file from Tiled or LDtk, and not for instance of a scene.
///
/// It looks at content and not at a file's name. A file for which it is true may still fail to load.
///
/// It serves the `hitwell` command, and is no part of the API.
#[doc(hidden)]
pub fn is_map(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes) else { return false };
    let root = json::outer_keys(&text);
    // A map that is cut short may end before the keys that tell its kind.
    let starts_as_map = ["layers", "__header__"].iter().any(|key| root.get(key).is_some());
    text.trim_start().starts_with('<')
        || root.get("op").is_none() && (starts_as_map || Kind::of_json(&root) != Kind::Other)
}

impl Reading<'_> {
    /// Reads a file and hands its tree to `read`. Errors gain the file's name.
    fn inside<T>(&mut self, path: &Path, read: impl FnOnce(&mut Self, Kind, &Node) -> Result<T>) -> Result<T> {
        let result = self.fetch(path).and_then(|bytes| {
            let is_new = self.account_for(path, bytes.len())?;
            let (text, mut mended) = (text::decode(&bytes)?, None);
            let (kind, root) = parse(&text, &mut mended, self.budget)?;
            if !is_new {
                self.budget.spend_points(NODE_POINTS * root.count()).map_err(repeated)?;
            }
            self.open.push(path.to_owned());
            let result = read(self, kind, &root);
            self.open.pop();
            result
        });
        result.map_err(|error| error.in_file(path))
    }

    fn fetch(&mut self, path: &Path) -> Result<Vec<u8>> {
        if self.open.iter().any(|open| open == path) {
            return Err(Error::bad_file("it includes itself"));
        }
        if self.open.len() == MAX_OPEN_FILES {
            return Err(too_deep());
        }
        let too_large =
            || Error::too_large(format!("it is larger than the limit of {} MiB a file", MAX_FILE_BYTES >> 20));
        let bytes = self.files.read(path).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(),
            io::ErrorKind::NotFound => Error::new(ErrorKind::Unreadable, "there is no such file"),
            _ => Error::new(ErrorKind::Unreadable, format!("it cannot be read: {error}")),
        })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(too_large());
        }
        Ok(bytes)
    }

    /// A new file adds to the budget. One that is read again, as when a world repeats a map, takes from it.
    fn account_for(&mut self, path: &Path, bytes: usize) -> Result<bool> {
        let is_new = self.seen.insert(path.to_owned());
        match is_new {
            true => self.budget.earn(bytes),
            false => self.budget.spend_steps(2 * bytes).map_err(repeated)?,
        }
        Ok(is_new)
    }

    /// Turns the fault of a part that the editor would skip into a warning. Limits are those of the whole load.
    fn do_without(&mut self, what: &str, error: Error) -> Result<()> {
        if error.kind() == ErrorKind::TooLarge {
            return Err(error);
        }
        self.draft.warnings.add(format!("{what} is left out: {error}"));
        Ok(())
    }

    /// The file being read.
    fn file(&self) -> &Path {
        self.open.last().map_or(Path::new(""), PathBuf::as_path)
    }

    /// The folder of the file being read.
    fn folder(&self) -> PathBuf {
        self.file().parent().unwrap_or(Path::new("")).to_owned()
    }

    /// A path written in the file being read. As in the editors, `..` takes off a name without asking the disk.
    fn resolve(&self, written: &str) -> Result<PathBuf> {
        if written.len() > MAX_PATH_BYTES || written.contains(char::is_control) {
            return Err(Error::bad_file(format!("{} is not a path", quoted(written))));
        }
        let mut path = self.folder();
        for step in Path::new(&written.replace('\\', "/")).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if matches!(path.components().next_back(), Some(Component::Normal(_))) => {
                    path.pop();
                }
                _ => path.push(step),
            }
        }
        Ok(path)
    }
}

fn parse<'a>(text: &'a str, mended: &'a mut Option<String>, budget: &mut Budget) -> Result<(Kind, Node<'a>)> {
    let parsed = match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, budget).map(|(tag, root)| (Kind::of_xml(&tag), root)),
        Some('{') => json::parse(text, mended, budget).map(|root| (Kind::of_json(&root), root)),
        None => Err(Error::bad_file("it is empty")),
        _ if text.starts_with("version https://git-lfs") => {
            Err(Error::bad_file("it is a Git LFS pointer: run git lfs pull to get the file itself"))
        }
        _ => Err(Error::bad_file("it is neither XML nor a JSON object")),
    };
    parsed.map_err(|error| match text.lines().position(|line| line.starts_with("<<<<<<< ")) {
        Some(line) => Error::bad_file(format!("line {}: it has the marks of a merge conflict", line + 1)),
        None => error,
    })
}

fn repeated(error: Error) -> Error {
    error.within("it is repeated too often")
}

fn too_deep() -> Error {
    Error::too_large(format!("files include each other more than {MAX_OPEN_FILES} deep"))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn no_such_level(wanted: &str, levels: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    Error::new(ErrorKind::NotFound, format!("it has no level {}. Its levels: {}", quoted(wanted), listed(levels)))
}
