//! Tiled's maps, tilesets, templates and worlds, in XML and JSON alike.

mod map;
mod object;
mod properties;
mod tileset;
mod world;

pub(super) use map::read_map;
pub(super) use world::read_world;

use crate::model::Tileset;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Files that many maps or objects name, read once each.
#[derive(Default)]
pub(super) struct Shared {
    tilesets: BTreeMap<PathBuf, Arc<Tileset>>,
    templates: BTreeMap<PathBuf, object::Written>,
}
