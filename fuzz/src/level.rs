//! Any bytes, as the files of a Tiled or LDtk level.

use crate::calls::through_bytes;
use hitwell::{Filter, World};
use hitwell_levels::{Files, Map, Options};
use std::io;
use std::path::{Path, PathBuf};

/// Parts one file from the next. The first is loaded, and the others answer to whatever names it asks for, in turn.
const SEPARATOR: u8 = 0x1c;

struct Parts<'a> {
    bytes: &'a [u8],
    asked: Vec<PathBuf>,
}

impl Files for Parts<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if !self.asked.iter().any(|known| known == path) {
            self.asked.push(path.into());
        }
        let mut named = self.asked.iter().zip(self.bytes.split(|&byte| byte == SEPARATOR));
        named.find(|(known, _)| *known == path).map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&mut self, _: &Path) -> io::Result<Vec<String>> {
        // A project is asked for before any tileset, so it is there only if some file could be one.
        let has_project = self.bytes.windows(13).any(|word| word == b"propertyTypes");
        Ok(["m_1_2.tmj"].into_iter().chain(has_project.then_some("p.tiled-project")).map(String::from).collect())
    }
}

/// A level either loads into a sound world that leads back to it, or leaves the world as it was.
pub fn check(bytes: &[u8]) {
    let (mut world, options) = match bytes.len() % 4 {
        0 => (World::y_up(), Options::new().guess(true).scale(1.0 / 16.0).at([3.0, -5.0])),
        1 => (World::new(), Options::new().solid("!name:Start").one_way("class:Spike")),
        2 => (World::new(), Options::new().solid("tile:0-9").guess(true)),
        _ => (World::new(), Options::new().guess(true)),
    };
    let before = world.hash();
    match Map::load_with(&mut world, "level", &options, &mut Parts { bytes, asked: Vec::new() }) {
        Ok(map) => explore(&mut world, &map),
        Err(error) => assert_eq!(world.hash(), before, "a refused level changed the world: {error}"),
    }
}

fn explore(world: &mut World, map: &Map) {
    assert!(world.colliders().all(|collider| map.source(collider.id()).is_some()));
    if let Some(hit) = world.ray([-9.0, -7.0], [300.0, 200.0], Filter::new().sensors(true)).unwrap() {
        assert!(map.hit_source(world, &hit).is_some());
    }
    for layer in map.layers().iter().take(4) {
        let before = world.hash();
        assert!(map.set_tile(world, layer, [1, 1], 2).is_ok() || world.hash() == before);
    }
    through_bytes(world);
    map.unload(world).unwrap();
    assert_eq!(world.actors().count(), 0);
}
