//! Reads a map's files through Bevy's assets.
//!
//! The importer asks for files as it learns of them, and cannot wait. So a load that meets a file not yet read asks
//! Bevy for it, and is made again once that is there.

use super::{MapRoot, SpawnedMap};
use bevy_asset::io::{AssetSourceId, Reader};
use bevy_asset::{
    Asset, AssetEvent, AssetId, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext, LoadState,
};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use bevy_tasks::block_on;
use bevy_tasks::futures_lite::StreamExt;
use hitwell_levels::{Files, Map};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One of a map's files: the map itself, a tileset, a template or a level.
///
/// Its loader claims no extension, so the plugin that draws the map can load the same files.
#[derive(Asset, TypePath, Debug)]
pub struct MapFile(Arc<[u8]>);

#[derive(TypePath)]
pub(super) struct MapFileLoader;

impl AssetLoader for MapFileLoader {
    type Asset = MapFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> io::Result<MapFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(MapFile(bytes.into()))
    }
}

#[derive(Default)]
pub(super) struct MapFiles {
    /// Holding a file's handle keeps it loaded and watched.
    handles: HashMap<AssetPath<'static>, Handle<MapFile>>,
    /// What the last load found in each file that it asked for.
    read: HashMap<AssetId<MapFile>, Option<Arc<[u8]>>>,
}

impl MapFiles {
    pub fn is_outdated_by(&self, event: &AssetEvent<MapFile>, assets: &Assets<MapFile>) -> bool {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = event else { return false };
        self.read.get(id).is_some_and(|read| read.as_ref() != assets.get(*id).map(|file| &file.0))
    }

    /// Gives nothing while files are on their way.
    pub fn load(
        &mut self,
        root: &MapRoot,
        server: &AssetServer,
        assets: &Assets<MapFile>,
    ) -> Option<Result<SpawnedMap, BevyError>> {
        let Some(path) = root.file.path() else { return Some(Err("its handle is not from AssetServer::load".into())) };
        self.handles.insert(path.clone(), root.file.clone());
        if self.handles.values().any(|file| server.load_state(file).is_loading()) {
            return None;
        }
        self.read.clear();
        let (mut world, source) = (hitwell::World::y_up(), path.source().clone_owned());
        let mut attempt = Attempt { files: self, server, assets, source, must_wait: false };
        let map = Map::load_with(&mut world, path.path(), &root.options, &mut attempt);
        (!attempt.must_wait).then(|| Ok(SpawnedMap(Arc::new((map?, world)))))
    }
}

struct Attempt<'a> {
    files: &'a mut MapFiles,
    server: &'a AssetServer,
    assets: &'a Assets<MapFile>,
    source: AssetSourceId<'static>,
    must_wait: bool,
}

impl Attempt<'_> {
    fn asset_path(&self, path: PathBuf) -> AssetPath<'static> {
        AssetPath::from(path).with_source(self.source.clone())
    }

    /// Asks for the files of the same sort beside it too, or a project of a hundred levels would take a hundred loads.
    fn request(&mut self, path: &Path) {
        let folder = path.parent().unwrap_or(path);
        let beside = self.list(folder).unwrap_or_default().into_iter().map(|name| folder.join(name));
        for path in beside.filter(|other| other.extension() == path.extension()).chain([path.to_owned()]) {
            let path = self.asset_path(path);
            self.files.handles.entry(path.clone()).or_insert_with(|| self.server.load(path));
        }
        self.must_wait = true;
    }
}

impl Files for Attempt<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let asset_path = self.asset_path(path.to_owned());
        if asset_path.is_unapproved() {
            return Err(io::Error::other("it is outside the folder of assets"));
        }
        let Some(file) = self.files.handles.get(&asset_path) else {
            self.request(path);
            return Err(io::ErrorKind::WouldBlock.into());
        };
        let bytes = self.assets.get(file).map(|file| &file.0);
        self.files.read.insert(file.id(), bytes.cloned());
        bytes.map(|bytes| bytes.to_vec()).ok_or_else(|| match self.server.load_state(file) {
            LoadState::Failed(error) => io::Error::other(error),
            _ => io::ErrorKind::NotFound.into(),
        })
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let reader = self.server.get_source(self.source.clone()).map_err(io::Error::other)?.reader();
        let paths = block_on(reader.read_directory(folder)).map_err(io::Error::other)?;
        Ok(block_on(paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()))
    }
}
