//! From files to a [`Draft`]. XML and JSON are read into one kind of tree, so each fact about an editor's
//! format is written once.

mod cells;
mod data;
mod json;
mod kind;
mod ldtk;
mod room;
mod text;
mod tiled;
mod tree;
mod xml;

use crate::budget::{Budget, MAX_FILE_BYTES};
use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::files::Files;
use crate::model::{Draft, same_name};
use crate::plane::Placement;
use kind::Kind;
use room::Room;
use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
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
    room: Rc<Room>,
    placement: Placement,
    draft: Draft,
    open: Vec<PathBuf>,
    seen: BTreeSet<PathBuf>,
    tiled: tiled::Shared,
    /// Cells that are yet to be decoded, each with the place of its layer in the draft.
    compressed: Vec<(usize, cells::Encoded<'static>)>,
}

pub(crate) fn read(
    path: &Path,
    level: Option<&str>,
    placement: Placement,
    files: &mut dyn Files,
    budget: &mut Budget,
) -> Result<Draft> {
    let (room, draft, open, seen, tiled, compressed) = Default::default();
    let mut reading = Reading { files, budget, room, placement, draft, open, seen, tiled, compressed };
    reading.inside(path, |reading, kind, root| match kind {
        Kind::World => tiled::read_world(reading, root, level),
        Kind::Project => ldtk::read_project(reading, root, level),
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
    let is_ours = |root: &Node| Ok(root.get("op").is_none() && Kind::of_json(root) != Kind::Other);
    text.trim_start().starts_with('<') || json::parse(&text, &Room::default(), is_ours) == Ok(true)
}

impl Reading<'_> {
    /// Reads a file and hands its tree to `read`. Errors gain the file's name.
    fn inside<T>(&mut self, path: &Path, read: impl FnOnce(&mut Self, Kind, &Node) -> Result<T>) -> Result<T> {
        let result = self.fetch(path).and_then(|bytes| {
            let text = text::decode(&bytes)?;
            self.open.push(path.to_owned());
            let room = self.room.clone();
            let read = |kind: Kind, root: &Node| {
                self.account_for(path, bytes.len(), root)?;
                read(self, kind, root)
            };
            let result = match text.trim_start().chars().next() {
                Some('<') => xml::parse(&text, &room).and_then(|(tag, root)| read(Kind::of_xml(&tag), &root)),
                Some('{') => json::parse(&text, &room, |root| read(Kind::of_json(root), root)),
                None => Err(Error::bad_file("it is empty")),
                _ if text.starts_with("version https://git-lfs") => {
                    Err(Error::bad_file("it is a Git LFS pointer: run git lfs pull to get the file itself"))
                }
                _ => Err(Error::bad_file("it is neither XML nor a JSON object")),
            };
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
    fn account_for(&mut self, path: &Path, bytes: usize, root: &Node) -> Result<()> {
        if self.seen.insert(path.to_owned()) {
            self.budget.earn(bytes);
            return Ok(());
        }
        let paid = self.budget.spend_steps(2 * bytes).and(self.budget.spend_points(NODE_POINTS * root.count()));
        paid.map_err(|error| error.within("it is repeated too often"))
    }

    /// The file being read.
    fn file(&self) -> &Path {
        self.open.last().map_or(Path::new(""), PathBuf::as_path)
    }

    /// A path written in the file being read. As in the editors, `..` takes off a name without asking the disk.
    fn resolve(&self, written: &str) -> Result<PathBuf> {
        if written.len() > MAX_PATH_BYTES || written.contains(char::is_control) {
            return Err(Error::bad_file(format!("{} is not a path", quoted(written))));
        }
        let mut path = self.file().parent().unwrap_or(Path::new("")).to_owned();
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

fn too_deep() -> Error {
    Error::too_large(format!("files include each other more than {MAX_OPEN_FILES} deep"))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn no_such_level(wanted: &str, levels: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    Error::new(ErrorKind::NotFound, format!("it has no level {}. Its levels: {}", quoted(wanted), listed(levels)))
}
