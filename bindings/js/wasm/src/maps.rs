//! Tiled and LDtk maps. `src/maps.ts` is the other end.

use crate::arguments::Point;
use crate::call::{Refusal, ask};
use crate::verbs::Game;
use crate::words::{Bytes, List, Read, Reader, Write, readers, writers};
use hitwell::{ActorId, ColliderId};
use hitwell_levels::{Error, Files, Layer, Level, Map, Object, Options, Pick, Role, Selector, Source, Value};
use std::io;
use std::path::Path;

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        use hitwell_levels::ErrorKind::*;
        let code = match error.kind() {
            BadFile => "BadFile",
            BadOption => "BadOption",
            NotFound => "NotFound",
            NothingSolid => "NothingSolid",
            TooLarge => "TooLarge",
            Unreadable => "Unreadable",
            _ => "Refused",
        };
        let file = error.file().map(|file| file.display().to_string());
        Refusal { code, message: error.to_string(), entry: None, file }
    }
}

/// What JavaScript says of a file or a folder.
enum Answer<T> {
    /// It is still being fetched.
    Later,
    Found(T),
    Missing,
    Failed(String),
}

impl<T: Read> Read for Answer<T> {
    fn read(from: &mut Reader) -> Self {
        match from.read::<u32>() {
            0 => Answer::Later,
            1 => Answer::Found(from.read()),
            2 => Answer::Missing,
            _ => Answer::Failed(from.read()),
        }
    }
}

#[derive(Default)]
struct Host {
    must_wait: bool,
}

impl Host {
    fn get<T: Read>(&mut self, is_folder: bool, path: &Path) -> io::Result<T> {
        match ask((is_folder, &*path.to_string_lossy())) {
            Answer::Found(found) => Ok(found),
            Answer::Missing => Err(io::ErrorKind::NotFound.into()),
            Answer::Failed(why) => Err(io::Error::other(why)),
            Answer::Later => {
                self.must_wait = true;
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }
}

impl Files for Host {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(false, path).map(|Bytes(bytes)| bytes)
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.get(true, folder)
    }
}

readers! { from:
    Selector => {
        let selector = Selector::new(from.read::<String>());
        from.options(selector, |selector, option, from| match option {
            1 => selector.layers(from.read()),
            _ => selector.mask(from.read()),
        })
    };
    Options => from.options(Options::new(), |options, option, from| match option {
        1 => from.read::<Vec<Selector>>().into_iter().fold(options, Options::solid),
        2 => from.read::<Vec<Selector>>().into_iter().fold(options, Options::one_way),
        3 => from.read::<Vec<Selector>>().into_iter().fold(options, Options::sensor),
        4 => options.guess(from.read()),
        5 => options.level(from.read::<String>()),
        6 => options.project(from.read::<String>()),
        7 => options.at(from.read::<Point>()),
        _ => options.scale(from.read()),
    });
}

/// A part of a map, which names other parts by their places in the map's lists.
struct In<'a, T>(&'a Map, T);

fn place_of<'a, T: 'a>(mut all: impl Iterator<Item = &'a T>, is_it: impl Fn(&T) -> bool) -> usize {
    all.position(is_it).expect("a map lists all of its parts")
}

fn layer_place(map: &Map, layer: &Layer) -> usize {
    place_of(map.layers().iter(), |other| other == layer)
}

fn object_place(map: &Map, object: &Object) -> usize {
    place_of(map.objects(), |other| std::ptr::eq(other, object))
}

/// Clones of a level share their name's memory, whereas two levels may spell theirs alike.
fn level_place(map: &Map, level: &Level) -> usize {
    place_of(map.levels().iter(), |other| std::ptr::eq(other.name(), level.name()))
}

writers! {
    role: Role => match role {
        Role::OneWay => "oneWay",
        Role::Sensor => "sensor",
        _ => "solid",
    };
    pick: &Pick => (pick.role(), pick.selector(), pick.reason(), pick.is_weak(), pick.cells(), pick.objects());
    level: &Level => (level.name(), level.class(), List(level.properties()), level.center(), level.size());
    it: In<'_, &Layer> => {
        let In(map, layer) = it;
        let group = layer.group().map(|group| layer_place(map, group));
        (layer.name(), layer.class(), List(layer.properties()), level_place(map, layer.level()), group)
    };
    it: In<'_, &Object> => {
        let In(map, object) = it;
        (
            (object.name(), object.class(), List(object.properties()), List(object.tags()), layer_place(map, object.layer())),
            (object.tile(), object.id(), object.at(), object.size(), object.angle(), object.points(), object.actor()),
        )
    };
    it: In<'_, Source<'_>> => {
        let In(map, source) = it;
        (
            (source.name(), source.class(), List(source.properties()), List(source.tags()), layer_place(map, source.layer())),
            (source.tile(), source.cell(), source.object().map(|object| object_place(map, object))),
        )
    };
}

impl Write for &Value {
    fn write(self, to: &mut Vec<u32>) {
        match self {
            Value::Bool(flag) => (1, *flag).write(to),
            Value::Number(number) => (2, number.to_bits()).write(to),
            Value::Text(text) => (3, text.as_str()).write(to),
            Value::List(items) => (4, List(items)).write(to),
            Value::Members(members) => (5, List(members.iter().map(|(name, value)| (name.as_str(), value)))).write(to),
            _ => 0.write(to),
        }
    }
}

verbs! {
    // A load that lacked a file is undone even if it succeeded, since the file may have mattered.
    load_map(game: &mut Game; path: String, options: Options) => {
        let (before, mut host) = (game.world.save(), Host::default());
        let loaded = Map::load_with(&mut game.world, path, &options, &mut host);
        if host.must_wait {
            game.world.restore(&before);
            None
        } else {
            Some(Box::new(loaded?))
        }
    };
    free_map(map: Box<Map>;) => drop(map);
    map_parts(map: &Map;) => (
        List(map.levels()),
        List(map.layers().iter().map(move |layer| In(map, layer))),
        List(map.objects().map(move |object| In(map, object))),
        (List(map.actors()), List(map.picks()), List(map.alternatives()), List(map.warnings().iter().map(String::as_str))),
    );
    map_layer(map: &Map; name: String) => layer_place(map, map.layer(&name)?);
    map_marker(map: &Map; name: String) => object_place(map, map.marker(&name)?);
    map_object(map: &Map; name: String) => object_place(map, map.object(&name)?);
    map_center_of(map: &Map; layer: usize, cell: [i32; 2]) => map.layers()[layer].center_of(cell);
    map_source(map: &Map; collider: ColliderId) => map.source(collider).map(|source| In(map, source));
    map_actor_source(map: &Map; actor: ActorId) => map.actor_source(actor).map(|source| In(map, source));
    map_cell_source(game: &Game, map: &Map; grid: ColliderId, cell: [u32; 2]) => {
        map.cell_source(&game.world, grid, cell).map(|source| In(map, source))
    };
    map_set_tile(game: &mut Game, map: &Map; layer: usize, cell: [i32; 2], tile: u32) => {
        map.set_tile(&mut game.world, &map.layers()[layer], cell, tile)?
    };
    map_unload(game: &mut Game, map: &Map;) => map.unload(&mut game.world)?;
}
