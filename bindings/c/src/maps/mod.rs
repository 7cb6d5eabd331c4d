//! Loading Tiled and LDtk maps, and changing what they made.

mod files;
pub mod options;

pub mod parts;

pub mod values;

pub mod report;

pub mod lists;

use crate::arguments::*;
use crate::handles::Family;
use crate::lists::{hw_actor_list, list};
use crate::pool::{Pool, Pooled};
use crate::status::*;
use crate::world::hw_world;
use files::InMemory;
pub use files::hw_file;
use hitwell::World;
use hitwell_levels::{Error, ErrorKind, Map};
use options::hw_map_options;
use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::sync::{Mutex, PoisonError};

/// A Tiled map or world, or an LDtk project, as one load put it into a world. All text that it gives lasts until it is freed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_map {
    pub id: u64,
}

struct Loaded {
    map: Map,
    family: Family,
    /// The map's text has no zero at its end, so C is given copies, each made when it is first asked for.
    texts: Mutex<HashMap<Box<str>, CString>>,
}

impl Pooled for Loaded {
    const NAME: &'static str = "map";
}

static MAPS: Pool<Loaded> = Pool::new();

impl Loaded {
    fn text(&self, text: &str) -> *const c_char {
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        texts.entry(text.into()).or_insert_with(|| c_string(text)).as_ptr()
    }

    fn world_mut(&self, world: hw_world) -> Result<&'static mut World> {
        let (world, family) = world.write()?;
        family.check_map(self.family).map(|()| world)
    }
}

impl hw_map {
    fn read(self) -> Result<&'static Loaded> {
        MAPS.get(self.id)
    }

    fn add(map: Map, family: Family) -> Result<hw_map> {
        Ok(hw_map { id: MAPS.add(Loaded { map, family, texts: Mutex::default() })? })
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = match error.kind() {
            ErrorKind::Unreadable => HW_UNREADABLE,
            ErrorKind::BadFile => HW_BAD_FILE,
            ErrorKind::TooLarge => HW_TOO_LARGE,
            ErrorKind::NothingSolid => HW_NOTHING_SOLID,
            ErrorKind::NotFound => HW_NOT_FOUND,
            _ => HW_BAD_INPUT,
        };
        refuse(status, error)
    }
}

/// Loads a map from the disk. Every actor that it spawns is fixed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_map_load(
    world: hw_world,
    path: *const c_char,
    options: Option<&hw_map_options>,
    map: Option<&mut hw_map>,
) -> hw_status {
    answer(map, "map", || {
        let ((world, family), path) = (world.write()?, unsafe { text(path, "path") }?);
        hw_map::add(Map::load(world, path, &options::read(options)?)?, family)
    })
}

/// Loads a map with every file taken from memory. `path` is that of one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_map_load_with(
    world: hw_world,
    path: *const c_char,
    options: Option<&hw_map_options>,
    files: *const hw_file,
    count: usize,
    map: Option<&mut hw_map>,
) -> hw_status {
    answer(map, "map", || {
        let ((world, family), path) = (world.write()?, unsafe { text(path, "path") }?);
        let mut files = InMemory::new(unsafe { array(files, count, "files") }?)?;
        hw_map::add(Map::load_with(world, path, &options::read(options)?, &mut files)?, family)
    })
}

/// Its actors, in the order of the file.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_actors(map: hw_map, actors: Option<&mut hw_actor_list>) -> hw_status {
    list(actors, "actors", || map.read().map(|loaded| loaded.map.actors().map(|actor| loaded.family.name_actor(actor))))
}

/// Despawns those of its actors that are still there.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_unload(map: hw_map, world: hw_world) -> hw_status {
    run(|| {
        let loaded = map.read()?;
        Ok(loaded.map.unload(loaded.world_mut(world)?)?)
    })
}

/// Its actors stay in the world.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_free(map: hw_map) -> hw_status {
    run(|| MAPS.free(map.id))
}
