//! Shapes, tile grids and colliders.
//!
//! A polygon or a grid takes far longer to build than to read. So the limits are applied as a step is read, and its
//! shapes are built only when it runs.

use super::{Builder, Degrees, Json, Layers, Length, List, OneOrMany, Point, Size, Tag, values};
use crate::limits::{MAX_CELLS, MAX_POINTS, MAX_SYMBOLS};
use crate::refusal::{Refusal, Result, Under, quoted};
use hitwell::{Collider, Shape, Tile, Tiles};
use schemars::JsonSchema;
use serde::Deserialize;

const SHAPES: [&str; 7] = ["circle", "rect", "capsule", "segment", "polygon", "polyline", "tiles"];

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("oneOf" = SHAPES.map(|key| serde_json::json!({"required": [key]}))))]
pub(crate) struct ShapeKeys {
    /// The radius.
    circle: Option<Length>,
    rect: Option<Size>,
    capsule: Option<Size>,
    segment: Option<Segment>,
    #[schemars(extend("minItems" = 3))]
    polygon: Option<Points>,
    polyline: Option<Points>,
    tiles: Option<Grid>,
}

impl ShapeKeys {
    pub fn build(self) -> Result<Shape> {
        let missing = || Refusal::new(format!("a shape is missing: give one of {}", SHAPES.join(", ")));
        self.build_if_given()?.ok_or_else(missing)
    }

    pub fn build_if_given(self) -> Result<Option<Shape>> {
        let shapes = [
            self.circle.map(|radius| Shape::circle(radius.0)),
            self.rect.map(Shape::rect),
            self.capsule.map(Shape::capsule),
            self.segment.map(|Segment([from, to])| Shape::segment(from, to)),
            self.polygon.map(|points| Shape::polygon(points.0)),
            self.polyline.map(|points| Shape::polyline(points.0)),
            self.tiles.map(Grid::build).transpose().under("tiles")?,
        ];
        let mut given = SHAPES.into_iter().zip(shapes).filter_map(|(key, shape)| Some((key, shape?)));
        let Some((key, shape)) = given.next() else { return Ok(None) };
        if let Some((second, _)) = given.next() {
            return Err(Refusal::new(format!("give one shape, not both \"{key}\" and \"{second}\"")));
        }
        shape.check().under(key)?;
        Ok(Some(shape))
    }
}

values! {
    #[schemars(with = "[Point; 2]")]
    Segment([Point; 2]) = |json| json.pair("two points", Json::read)?;

    #[schemars(with = "Vec<Point>", extend("minItems" = 2, "maxItems" = MAX_POINTS))]
    Points(Vec<Point>) = |json| points(json)?;

    /// The top row first. `#` is full; `.` and space are empty.
    #[schemars(with = "Vec<String>")]
    Rows((List<String>, [u32; 2])) = |json| (json.read()?, grid_size(json)?);

    /// The shapes of each character, measured from the cell's centre.
    #[schemars(with = "std::collections::BTreeMap<String, OneOrMany<TileKeys>>")]
    #[schemars(extend("propertyNames" = {"minLength": 1, "maxLength": 1, "pattern": "[^. ]"}))]
    #[schemars(extend("allOf" = [{"additionalProperties": {"minItems": 1}}]))]
    Legend(Vec<(char, List<TileKeys>)>) = |json| legend(json)?;
}

fn points(json: Json) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    json.each(|point| match points.len() {
        MAX_POINTS => Err(Refusal::new(format!("there are too many points: the limit is {MAX_POINTS}"))),
        _ => point.read().map(|point| points.push(point)),
    })?;
    Ok(points)
}

/// Columns and rows.
fn grid_size(json: Json) -> Result<[u32; 2]> {
    let mut columns = 0;
    let rows = json.each(|row| row.text().map(|row| columns = row.chars().count().max(columns)))?;
    if columns as u64 * rows as u64 > MAX_CELLS {
        return Err(Refusal::new(format!("there are too many cells: the limit is {MAX_CELLS}")));
    }
    Ok([columns as u32, rows as u32])
}

fn legend(json: Json) -> Result<Vec<(char, List<TileKeys>)>> {
    let keys = json.keys()?;
    if keys.iter().filter(|&(key, _)| key != "#").count() > MAX_SYMBOLS {
        return Err(Refusal::new(format!("there are too many characters: the limit is {MAX_SYMBOLS} besides #")));
    }
    let entry = |(key, tiles): (&str, Json)| {
        let symbol = key.parse().map_err(|_| Refusal::new(format!("{} is not one character", quoted(key))))?;
        let is_empty = tiles.items().is_ok_and(|mut items| items.next().is_none());
        let tiles = if is_empty { Err(tiles.is_not("at least one shape")) } else { tiles.read() };
        tiles.map(|OneOrMany(tiles)| (symbol, tiles)).under(&quoted(key))
    };
    keys.iter().map(entry).collect()
}

#[derive(Deserialize, JsonSchema)]
struct Grid {
    /// Of one cell.
    size: Size,
    rows: Rows,
    /// The least number of columns. A grid is otherwise as wide as its longest row.
    #[schemars(range(max = MAX_CELLS))]
    columns: Option<u32>,
    legend: Option<Legend>,
}

impl Grid {
    fn build(self) -> Result<Shape> {
        let (rows, [longest, count]) = self.rows.0;
        let size = [longest.max(self.columns.unwrap_or(0)), count];
        // Short rows leave most of a large grid unwritten, and those cells must cost nothing.
        let cells = rows.iter().zip(0..).flat_map(|(text, row)| {
            let symbols = text.chars().collect::<Vec<_>>().into_iter().zip(0..);
            symbols
                .filter(|(symbol, _)| !matches!(symbol, '.' | ' '))
                .map(move |(symbol, column)| ([column, row], symbol))
        });
        let mut tiles = Tiles::from_cells(self.size, size, cells);
        for (symbol, shapes) in self.legend.into_iter().flat_map(|legend| legend.0) {
            for tile in shapes.iter() {
                tiles = tiles.legend(symbol, tile.build().under(&format!("legend.\"{symbol}\""))?);
            }
        }
        Ok(Shape::tiles(tiles))
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("not" = {"required": ["tiles"]}))]
pub(crate) struct TileKeys {
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    offset: Option<Point>,
    one_way: Option<bool>,
}

impl TileKeys {
    fn build(self) -> Result<Tile> {
        if self.shape_keys.tiles.is_some() {
            return Err(Refusal::new("a tile's shape cannot be \"tiles\""));
        }
        let tile = Tile::new(self.shape_keys.build()?);
        Ok(tile.given::<Point>(self.offset, Tile::offset).given(self.one_way, Tile::one_way))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NamedCollider {
    #[schemars(flatten)]
    shape_keys: ShapeKeys,
    /// The default is the count of the colliders that its actor was given before it.
    name: Option<String>,
    #[schemars(flatten)]
    collider_keys: ColliderKeys,
}

impl NamedCollider {
    pub fn build(self) -> Result<(Option<String>, Collider)> {
        Ok((self.name, self.collider_keys.apply(Collider::new(self.shape_keys.build()?))))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ColliderKeys {
    tag: Option<Tag>,
    offset: Option<Point>,
    angle: Option<Degrees>,
    layers: Option<Layers>,
    /// The layers that it can meet.
    mask: Option<Layers>,
    /// The layers that stop it.
    blocked_by: Option<Layers>,
    /// It overlaps, but never blocks.
    sensor: Option<bool>,
    /// A mere touch is no overlap.
    strict: Option<bool>,
    /// It blocks only from above.
    one_way: Option<bool>,
    enabled: Option<bool>,
    /// Whether it is drawn.
    show_debug: Option<bool>,
}

impl ColliderKeys {
    pub fn apply(self, collider: Collider) -> Collider {
        collider
            .given(self.tag, Collider::tag)
            .given::<Point>(self.offset, Collider::offset)
            .given(self.angle, Collider::angle)
            .given(self.layers, Collider::layers)
            .given(self.mask, Collider::mask)
            .given(self.blocked_by, Collider::blocked_by)
            .given(self.sensor, Collider::sensor)
            .given(self.strict, Collider::strict)
            .given(self.one_way, Collider::one_way)
            .given(self.enabled, Collider::enabled)
            .given(self.show_debug, Collider::show_debug)
    }
}
