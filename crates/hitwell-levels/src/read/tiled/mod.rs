//! Tiled's maps, tilesets, templates, worlds and projects, in XML and JSON alike.

mod map;
mod object;
mod oddities;
mod project;
mod properties;
mod template;
mod tileset;
mod world;

pub(super) use map::read_map;
pub(super) use oddities::warn_of_odd_tiles;
pub(super) use world::read_world;

use crate::model::Tileset;
use crate::plane::Point;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Files that many maps or objects name, read once each.
#[derive(Default)]
pub(super) struct Shared {
    /// The project file that `types` is from.
    project: Option<PathBuf>,
    types: properties::Types,
    /// The project file of each folder that has been searched.
    projects: BTreeMap<PathBuf, Option<PathBuf>>,
    tilesets: BTreeMap<PathBuf, Arc<Tileset>>,
    /// By path, and by whether their tilesets were read.
    templates: BTreeMap<(PathBuf, bool), template::Written>,
    /// The size of each image, or why it has none.
    images: BTreeMap<PathBuf, Result<Point, String>>,
}
