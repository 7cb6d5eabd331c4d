//! Shapes, tile grids and colliders, from their keys.

use super::{Json, Keys, Kind};
use crate::limits::{MAX_CELLS, MAX_POINTS, MAX_SYMBOLS};
use crate::refusal::{Refusal, Result, quoted};
use hitwell::{Collider, Shape, Tile, Tiles};

pub(crate) const SHAPE: &[&str] = &["circle", "rect", "capsule", "segment", "polygon", "polyline", "tiles"];
/// A collider's keys, besides its shape and its name.
pub(crate) const COLLIDER: &[&str] =
    &["tag", "offset", "angle", "layers", "mask", "blocked_by", "sensor", "strict", "one_way", "enabled", "show_debug"];

/// A polygon or a grid takes far longer to build than to read. So all the shapes of a step are read once without being
/// built, and a fault in the last is found as quickly as one in the first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// Gives a point in place of each polygon, polyline and grid.
    Check,
    Build,
}

impl Pass {
    pub fn both<T>(read: impl Fn(Pass) -> Result<T>) -> Result<T> {
        read(Pass::Check)?;
        read(Pass::Build)
    }

    fn shape(self, build: impl FnOnce() -> Shape) -> Shape {
        if self == Pass::Build { build() } else { Shape::circle(0.0) }
    }
}

/// The one shape among the keys.
pub(crate) fn need_shape(keys: &Keys, pass: Pass) -> Result<Shape> {
    shape(keys, pass)?.ok_or_else(|| Refusal::new(format!("a shape is missing: give one of {}", SHAPE.join(", "))))
}

fn shape(keys: &Keys, pass: Pass) -> Result<Option<Shape>> {
    let mut given = keys.iter().filter(|(key, _)| SHAPE.contains(key));
    let Some((key, json)) = given.next() else { return Ok(None) };
    if let Some((second, _)) = given.next() {
        return Err(Refusal::new(format!(
            "there is room for one shape, but both \"{key}\" and \"{second}\" are given"
        )));
    }
    shape_called(key, json, pass).map(Some).map_err(|why| why.under(key))
}

fn shape_called(key: &str, json: Json, pass: Pass) -> Result<Shape> {
    let shape = match key {
        "circle" => Shape::circle(json.length()?),
        "rect" => Shape::rect(json.size()?),
        "capsule" => Shape::capsule(json.size()?),
        "segment" => json.pair("two points", Json::point).map(|[from, to]| Shape::segment(from, to))?,
        "polygon" => points(json).map(|points| pass.shape(|| Shape::polygon(points)))?,
        "polyline" => points(json).map(|points| pass.shape(|| Shape::polyline(points)))?,
        _ => tiles(json, pass)?,
    };
    shape.check()?;
    Ok(shape)
}

fn points(json: Json) -> Result<Vec<[f32; 2]>> {
    let mut count = 0;
    json.list(|point| {
        count += 1;
        if count > MAX_POINTS {
            return Err(Refusal::new(format!("there are too many points: the limit is {MAX_POINTS}")));
        }
        point.point()
    })
}

fn tiles(json: Json, pass: Pass) -> Result<Shape> {
    let keys = json.keys()?;
    keys.only(&[&["size", "rows", "legend"]])?;
    let cell_size = keys.need("size", Json::size)?;
    let (rows, size) = keys.need("rows", |rows| Ok((rows, grid_size(rows)?)))?;
    let entries = keys.get("legend", |json| legend(json, pass))?.unwrap_or_default();
    Ok(pass.shape(|| {
        // Short rows leave most of a large grid unwritten, and those cells must cost nothing.
        let cells = rows.items().zip(0..).flat_map(|(text, row)| {
            let filled = text.characters().zip(0..).filter(|&(symbol, _)| !matches!(symbol, '.' | ' '));
            filled.map(move |(symbol, column)| ([column, row], symbol))
        });
        let tiles = Tiles::from_cells(cell_size, size, cells);
        Shape::tiles(entries.into_iter().fold(tiles, |tiles, (symbol, tile)| tiles.legend(symbol, tile)))
    }))
}

/// Columns and rows.
fn grid_size(json: Json) -> Result<[u32; 2]> {
    let (mut columns, mut rows) = (0, 0);
    json.each(|row| {
        (columns, rows) = (row.text_length()?.max(columns), rows + 1);
        if u64::from(columns) * u64::from(rows) > MAX_CELLS {
            return Err(Refusal::new(format!("there are too many cells: the limit is {MAX_CELLS}")));
        }
        Ok(())
    })?;
    Ok([columns, rows])
}

fn legend(json: Json, pass: Pass) -> Result<Vec<(char, Tile)>> {
    let (keys, mut entries) = (json.keys()?, Vec::new());
    if keys.iter().filter(|&(key, _)| key != "#").count() > MAX_SYMBOLS {
        return Err(Refusal::new(format!("there are too many characters: the limit is {MAX_SYMBOLS} besides #")));
    }
    for (key, value) in keys.iter() {
        let symbol = key.parse().map_err(|_| Refusal::new(format!("{} is not one character", quoted(key))))?;
        let mut add =
            |json| tile(json, pass).map(|tile| entries.extend((pass == Pass::Build).then_some((symbol, tile))));
        let added = match value.kind() {
            Kind::List if value.items().next().is_none() => Err(value.is_not("at least one shape")),
            Kind::List => value.each(add).map(drop),
            _ => add(value),
        };
        added.map_err(|why| why.under(&quoted(key)))?;
    }
    Ok(entries)
}

fn tile(json: Json, pass: Pass) -> Result<Tile> {
    let keys = json.keys()?;
    if keys.has("tiles") {
        return Err(Refusal::new("a tile's shape cannot be \"tiles\""));
    }
    keys.only(&[SHAPE, &["offset", "one_way"]])?;
    let tile = keys.apply(Tile::new(need_shape(&keys, pass)?), "offset", Json::point, Tile::offset)?;
    keys.apply(tile, "one_way", Json::flag, Tile::one_way)
}

/// A new collider, from an object's keys.
pub(crate) fn new_collider(keys: &Keys, pass: Pass) -> Result<Collider> {
    with_options(keys, Collider::new(need_shape(keys, pass)?))
}

/// The collider, with what the keys give in place of what it had.
pub(crate) fn changed_collider(keys: &Keys, collider: Collider, pass: Pass) -> Result<Collider> {
    with_options(keys, shape(keys, pass)?.into_iter().fold(collider, Collider::shape))
}

fn with_options(keys: &Keys, collider: Collider) -> Result<Collider> {
    keys.iter()
        .try_fold(collider, |collider, (key, json)| with_option(collider, key, json).map_err(|why| why.under(key)))
}

fn with_option(collider: Collider, key: &str, json: Json) -> Result<Collider> {
    Ok(match key {
        "tag" => collider.tag(json.tag()?),
        "offset" => collider.offset(json.point()?),
        "angle" => collider.angle(json.angle()?),
        "layers" => collider.layers(json.layers()?),
        "mask" => collider.mask(json.layers()?),
        "blocked_by" => collider.blocked_by(json.layers()?),
        "sensor" => collider.sensor(json.flag()?),
        "strict" => collider.strict(json.flag()?),
        "one_way" => collider.one_way(json.flag()?),
        "enabled" => collider.enabled(json.flag()?),
        "show_debug" => collider.show_debug(json.flag()?),
        _ => collider,
    })
}
