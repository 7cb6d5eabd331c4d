//! How serde writes a shape: as what it was made from.

use super::Form;
use hitwell::{Shape, ShapeView, Tile, Tiles, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
enum StoredShape {
    Circle(f32),
    Rect([f32; 2]),
    Capsule([f32; 2]),
    Segment([[f32; 2]; 2]),
    Polygon(Vec<[f32; 2]>),
    Polyline(Vec<[f32; 2]>),
    /// Each row ends at its last filled cell.
    Tiles {
        cell_size: [f32; 2],
        columns: u32,
        rows: Vec<String>,
        legend: Vec<StoredTile>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
struct StoredTile {
    symbol: char,
    shape: Form,
    offset: [f32; 2],
    one_way: bool,
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shape = self.to_shape();
        // A shape that was refused may not have kept all that it was given.
        shape.check().map_err(ser::Error::custom)?;
        let list = |points: &[Vec2]| points.iter().map(|point| point.to()).collect();
        match shape.view() {
            ShapeView::Circle(radius) => StoredShape::Circle(radius),
            ShapeView::Rect(size) => StoredShape::Rect(size.into()),
            ShapeView::Capsule(size) => StoredShape::Capsule(size.into()),
            ShapeView::Segment(ends) => StoredShape::Segment(ends.map(Into::into)),
            ShapeView::Polygon(points) => StoredShape::Polygon(list(points)),
            ShapeView::Polyline(points) => StoredShape::Polyline(list(points)),
            ShapeView::Tiles(tiles) => store_tiles(tiles),
            other => return Err(ser::Error::custom(format!("this plugin cannot store {other:?}"))),
        }
        .serialize(serializer)
    }
}

fn store_tiles(tiles: &Tiles) -> StoredShape {
    let mut rows = vec![Vec::new(); tiles.rows() as usize];
    for ([column, row], symbol) in tiles.filled() {
        let (row, column) = (&mut rows[row as usize], column as usize);
        row.resize(row.len().max(column + 1), '.');
        row[column] = symbol;
    }
    let legend = tiles.legend_entries().map(|(symbol, tile)| StoredTile {
        symbol,
        shape: tile.shape().clone().into(),
        offset: tile.shape_offset().into(),
        one_way: tile.is_one_way(),
    });
    StoredShape::Tiles {
        cell_size: tiles.cell_size().into(),
        columns: tiles.columns(),
        rows: rows.into_iter().map(String::from_iter).collect(),
        legend: legend.collect(),
    }
}

impl<'de> Deserialize<'de> for Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Form, D::Error> {
        let shape = match StoredShape::deserialize(deserializer)? {
            StoredShape::Circle(radius) => Shape::circle(radius),
            StoredShape::Rect(size) => Shape::rect(size),
            StoredShape::Capsule(size) => Shape::capsule(size),
            StoredShape::Segment([from, to]) => Shape::segment(from, to),
            StoredShape::Polygon(points) => Shape::polygon(points),
            StoredShape::Polyline(points) => Shape::polyline(points),
            StoredShape::Tiles { cell_size, columns, rows, legend } => {
                let size = [columns, rows.len().try_into().map_err(de::Error::custom)?];
                let cells = (0..).zip(&rows).flat_map(|(row, symbols)| {
                    (0..).zip(symbols.chars()).map(move |(column, symbol)| ([column, row], symbol))
                });
                Shape::tiles(legend.into_iter().fold(Tiles::from_cells(cell_size, size, cells), |tiles, tile| {
                    tiles
                        .legend(tile.symbol, Tile::new(tile.shape.to_shape()).offset(tile.offset).one_way(tile.one_way))
                }))
            }
        };
        shape.check().map_err(de::Error::custom)?;
        Ok(shape.into())
    }
}
