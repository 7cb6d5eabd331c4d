//! Levels made in memory, and ways to see what they cover.

use base64::Engine;
use hitwell::{Filter, World};
use hitwell_levels::{Error, Files, Map, Options};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

pub const FLIP_X: u32 = 0x8000_0000;
pub const FLIP_Y: u32 = 0x4000_0000;
pub const DIAGONAL: u32 = 0x2000_0000;
pub const TURN_120: u32 = 0x1000_0000;

pub const SQUARES: &str = r#"orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16""#;
pub const PLAIN: &str = r#"<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16" tilecount="8"/>"#;

/// Files by path. The first is the one to load.
#[derive(Clone)]
pub struct Folder(String, BTreeMap<String, Vec<u8>>);

impl Folder {
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Folder {
        Folder(path.into(), BTreeMap::new()).with(path, bytes)
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Folder {
        self.1.insert(path.into(), bytes.into());
        self
    }

    pub fn load_into(&self, world: &mut World, options: &Options) -> Result<Map, Error> {
        Map::load_with(world, &self.0, options, &mut self.clone())
    }

    #[track_caller]
    pub fn load(&self, options: &Options) -> (World, Map) {
        let mut world = World::new();
        let map = self.load_into(&mut world, options).unwrap();
        (world, map)
    }

    /// With the layer called L solid.
    #[track_caller]
    pub fn world(&self) -> World {
        self.load(&solid("layer:L")).0
    }

    /// Why it does not load. The world must be as it was, down to the next handle that it gives out.
    #[track_caller]
    pub fn refusal(&self, options: &Options) -> Error {
        let mut world = World::new();
        let error = self.load_into(&mut world, options).unwrap_err();
        assert_eq!(world.actors().count(), 0);
        let next = |world: &mut World| world.spawn(hitwell::Actor::fixed([0.0, 0.0])).unwrap();
        assert_eq!(next(&mut world), next(&mut World::new()));
        error
    }
}

impl Files for Folder {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.1.iter().find(|(own, _)| Path::new(own) == path);
        found.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let names = self.1.keys().filter_map(|path| Path::new(path).strip_prefix(folder).ok());
        Ok(names.filter(|name| name.components().count() == 1).map(|name| name.display().to_string()).collect())
    }
}

pub fn solid(selector: &str) -> Options {
    Options::new().solid(selector)
}

pub fn map_text(attributes: &str, body: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map {attributes}>\n{body}\n</map>")
}

pub fn map(attributes: &str, body: &str) -> Folder {
    Folder::new("map.tmx", map_text(attributes, body))
}

pub fn layer(name: &str, width: usize, cells: &[u32]) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="{}"><data encoding="csv">{}</data></layer>"#,
        cells.len() / width,
        csv(cells)
    )
}

/// A layer called L with one tile, at any cell.
pub fn one_tile([x, y]: [i32; 2], tile: u32) -> String {
    format!(
        r#"<layer name="L"><data encoding="csv"><chunk x="{x}" y="{y}" width="1" height="1">{tile}</chunk></data></layer>"#
    )
}

pub fn objects(body: &str) -> String {
    format!(r#"<objectgroup name="L">{body}</objectgroup>"#)
}

/// A tileset whose first tile has these shapes.
pub fn shaped(attributes: &str, children: &str, shapes: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilecount="8" {attributes}>{children}<tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    )
}

pub fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

pub fn csv(cells: &[u32]) -> String {
    cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub fn compress(compression: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out.extend(bytes),
    }
    out
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn packed(compression: &str, cells: &[u32]) -> String {
    base64(&compress(compression, &cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>()))
}

pub fn is_solid(world: &World, at: [f32; 2]) -> bool {
    !world.point(at, Filter::new()).unwrap().is_empty()
}

pub fn distance(world: &World, at: [f32; 2]) -> f32 {
    world.nearest(at, f32::INFINITY, Filter::new()).unwrap().unwrap().distance()
}

/// Checks the left, top, right and bottom of all that is solid, as seen from far away.
#[track_caller]
pub fn assert_covers(world: &World, expected: [f32; 4]) {
    let middle = [(expected[0] + expected[2]) / 2.0, (expected[1] + expected[3]) / 2.0];
    let side = |axis: usize, far: f32| {
        let mut from = middle;
        from[axis] += far;
        <[f32; 2]>::from(world.nearest(from, f32::INFINITY, Filter::new()).unwrap().unwrap().point())[axis]
    };
    let found = [side(0, -1e5), side(1, -1e5), side(0, 1e5), side(1, 1e5)];
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02), "it covers {found:?}, not {expected:?}");
}

#[track_caller]
pub fn assert_says(error: &Error, words: &[&str]) {
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?} are not all in: {error}");
}

#[track_caller]
pub fn assert_warns(map: &Map, words: &[&str]) {
    let [warning] = map.warnings() else { panic!("there is not just one warning: {:?}", map.warnings()) };
    assert!(words.iter().all(|word| warning.contains(word)), "{words:?} are not all in: {warning}");
}

/// What is at the centre of each 16-pixel cell in a row: `#` solid, `-` one-way, `~` sensor, `.` nothing.
pub fn row(world: &World, row: usize, length: usize) -> String {
    let letter = |column: usize| {
        let at = [column as f32 * 16.0 + 8.0, row as f32 * 16.0 + 8.0];
        let Some(&id) = world.point(at, Filter::new().sensors(true)).unwrap().first() else { return '.' };
        let collider = world.collider(id).unwrap();
        let is_one_way_tile = match collider.shape().view() {
            hitwell::ShapeView::Tiles(tiles) => {
                let symbol = tiles.get([column as u32, row as u32]);
                tiles.legend_entries().any(|(own, tile)| Some(own) == symbol && tile.is_one_way())
            }
            _ => false,
        };
        match (collider.is_sensor(), collider.is_one_way() || is_one_way_tile) {
            (true, _) => '~',
            (_, true) => '-',
            _ => '#',
        }
    };
    (0..length).map(letter).collect()
}
