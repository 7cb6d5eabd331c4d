//! Shapes, tile grids and colliders, from their keys.

use super::{Json, Keys, Kind};
use crate::refusal::{Refusal, Result, quoted};
use hitwell::{Collider, Shape, Tile, Tiles};

pub(crate) const SHAPE: &[&str] = &["circle", "rect", "capsule", "segment", "polygon", "polyline", "tiles"];
/// A collider's keys, besides its shape and its name.
pub(crate) const COLLIDER: &[&str] =
    &["tag", "offset", "angle", "layers", "mask", "blocked_by", "sensor", "strict", "one_way", "enabled", "show_debug"];

// The library's limits. They are checked here too, so that a step far past them is refused before it is all read.
const MAX_POINTS: usize = 65_536;
const MAX_CELLS: u64 = 1 << 28;

/// The one shape among the keys.
pub(crate) fn need_shape(keys: &Keys) -> Result<Shape> {
    shape(keys)?.ok_or_else(|| Refusal::new(format!("a shape is missing: give one of {}", SHAPE.join(", "))))
}

fn shape(keys: &Keys) -> Result<Option<Shape>> {
    let mut given = SHAPE.iter().filter(|key| keys.has(key));
    let Some(&key) = given.next() else { return Ok(None) };
    if let Some(second) = given.next() {
        return Err(Refusal::new(format!(
            "there is room for one shape, but both \"{key}\" and \"{second}\" are given"
        )));
    }
    keys.get(key, |json| {
        let shape = match key {
            "circle" => Shape::circle(json.number()?),
            "rect" => Shape::rect(json.size()?),
            "capsule" => Shape::capsule(json.size()?),
            "segment" => json.pair("two points", Json::point).map(|[from, to]| Shape::segment(from, to))?,
            "polygon" => Shape::polygon(points(json)?),
            "polyline" => Shape::polyline(points(json)?),
            _ => Shape::tiles(tiles(json)?),
        };
        shape.check()?;
        Ok(shape)
    })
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

fn tiles(json: Json) -> Result<Tiles> {
    let keys = json.keys()?;
    keys.only(&[&["size", "rows", "legend"]])?;
    let size = keys.need("size", Json::size)?;
    // One string for all rows, since there may be millions of them.
    let (mut cells, mut ends, mut columns) = (String::new(), vec![0_u32], 0);
    keys.need("rows", |rows| {
        rows.each(|row| {
            let row = row.text()?;
            columns = columns.max(row.chars().count() as u64);
            if columns * ends.len() as u64 > MAX_CELLS {
                return Err(Refusal::new(format!("there are too many cells: the limit is {MAX_CELLS}")));
            }
            cells.push_str(&row);
            ends.push(cells.len() as u32);
            Ok(())
        })
    })?;
    let entries = keys.get("legend", legend)?.unwrap_or_default();
    let tiles = Tiles::from_rows(size, ends.windows(2).map(|row| &cells[row[0] as usize..row[1] as usize]));
    Ok(entries.into_iter().fold(tiles, |tiles, (character, tile)| tiles.legend(character, tile)))
}

fn legend(json: Json) -> Result<Vec<(char, Tile)>> {
    let mut entries = Vec::new();
    for (key, value) in json.keys()?.iter() {
        let character = key.parse().map_err(|_| Refusal::new(format!("{} is not one character", quoted(key))))?;
        let tiles = match value.kind() {
            Kind::List => value.list(tile).and_then(|tiles| match tiles.is_empty() {
                true => Err(value.is_not("at least one shape")),
                false => Ok(tiles),
            }),
            _ => tile(value).map(|tile| vec![tile]),
        };
        entries.extend(tiles.map_err(|why| why.under(&quoted(key)))?.into_iter().map(|tile| (character, tile)));
    }
    Ok(entries)
}

fn tile(json: Json) -> Result<Tile> {
    let keys = json.keys()?;
    if keys.has("tiles") {
        return Err(Refusal::new("a tile's shape cannot be \"tiles\""));
    }
    keys.only(&[SHAPE, &["offset", "one_way"]])?;
    let tile = keys.apply(Tile::new(need_shape(&keys)?), "offset", Json::point, Tile::offset)?;
    keys.apply(tile, "one_way", Json::flag, Tile::one_way)
}

/// A new collider, from an object's keys.
pub(crate) fn new_collider(keys: &Keys) -> Result<Collider> {
    with_options(keys, Collider::new(need_shape(keys)?))
}

/// The collider, with what the keys give in place of what it had.
pub(crate) fn changed_collider(keys: &Keys, collider: Collider) -> Result<Collider> {
    with_options(keys, shape(keys)?.into_iter().fold(collider, Collider::shape))
}

fn with_options(keys: &Keys, mut collider: Collider) -> Result<Collider> {
    collider = keys.apply(collider, "tag", Json::tag, Collider::tag)?;
    collider = keys.apply(collider, "offset", Json::point, Collider::offset)?;
    collider = keys.apply(collider, "angle", Json::angle, Collider::angle)?;
    collider = keys.apply(collider, "layers", Json::layers, Collider::layers)?;
    collider = keys.apply(collider, "mask", Json::layers, Collider::mask)?;
    collider = keys.apply(collider, "blocked_by", Json::layers, Collider::blocked_by)?;
    collider = keys.apply(collider, "sensor", Json::flag, Collider::sensor)?;
    collider = keys.apply(collider, "strict", Json::flag, Collider::strict)?;
    collider = keys.apply(collider, "one_way", Json::flag, Collider::one_way)?;
    collider = keys.apply(collider, "enabled", Json::flag, Collider::enabled)?;
    keys.apply(collider, "show_debug", Json::flag, Collider::show_debug)
}
