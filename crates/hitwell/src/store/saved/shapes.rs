//! Shapes as bytes. Small ones are written where they are used. The others go in a table, each once.

use super::layout::shape::{CAPSULE, CIRCLE, IN_TABLE, POLYGON, POLYLINE, RECT, SEGMENT, TILES};
use super::{Reader, Writer};
use crate::error::Result;
use crate::{Shape, ShapeView, Vec2};
use rustc_hash::FxHashMap;

/// Polygons, polylines and grids, numbered in the order first used.
#[derive(Default)]
pub(super) struct ShapeTable {
    /// Equal shapes get one number even if they were made apart, so the bytes do not show what was shared.
    by_bytes: FxHashMap<Vec<u8>, u64>,
    /// Spares the writing of a shared shape a second time.
    by_address: FxHashMap<usize, u64>,
    written: Writer,
}

impl ShapeTable {
    pub fn number(&mut self, shape: &Shape) -> u64 {
        let address = shape.address();
        if let Some(&number) = address.and_then(|address| self.by_address.get(&address)) {
            return number;
        }
        let mut writer = Writer::default();
        match shape.view() {
            ShapeView::Polygon(points) => writer.outline(POLYGON, points),
            ShapeView::Polyline(points) => writer.outline(POLYLINE, points),
            ShapeView::Tiles(tiles) => {
                writer.byte(TILES);
                writer.grid(tiles, self);
            }
            _ => unreachable!("small shapes are written where they are used"),
        }
        let next = self.by_bytes.len() as u64;
        let number = *self.by_bytes.entry(writer.bytes).or_insert_with_key(|bytes| {
            self.written.raw(bytes);
            next
        });
        if let Some(address) = address {
            self.by_address.insert(address, number);
        }
        number
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.count(self.by_bytes.len());
        writer.raw(&self.written.bytes);
        writer.bytes
    }
}

impl Writer {
    /// `number` stands in for a polygon, a polyline or a grid.
    pub fn shape(&mut self, shape: &Shape, number: &mut dyn FnMut(&Shape) -> u64) {
        match shape.view() {
            ShapeView::Circle(radius) => {
                self.byte(CIRCLE);
                self.float(radius);
            }
            ShapeView::Rect(size) => self.marked(RECT, &[size]),
            ShapeView::Capsule(size) => self.marked(CAPSULE, &[size]),
            ShapeView::Segment(ends) => self.marked(SEGMENT, &ends),
            ShapeView::Polygon(_) | ShapeView::Polyline(_) | ShapeView::Tiles(_) => {
                self.byte(IN_TABLE);
                self.whole(number(shape));
            }
        }
    }

    fn marked(&mut self, mark: u8, points: &[Vec2]) {
        self.byte(mark);
        points.iter().for_each(|&point| self.point(point));
    }

    fn outline(&mut self, mark: u8, points: &[Vec2]) {
        self.byte(mark);
        self.count(points.len());
        points.iter().for_each(|&point| self.point(point));
    }
}

/// A grid's legend may use the shapes before it.
pub(super) fn read_table(reader: &mut Reader<'_>) -> Result<Vec<Shape>> {
    let mut table = Vec::new();
    for _ in 0..reader.count()? {
        let shape = match reader.byte()? {
            POLYGON => Shape::polygon(reader.list(Reader::point)?),
            POLYLINE => Shape::polyline(reader.list(Reader::point)?),
            TILES => Shape::tiles(reader.grid(&table)?),
            _ => return Err(reader.damaged("a shape is of no known kind")),
        };
        reader.require(shape.check().is_ok(), "a polygon, polyline or grid is not valid")?;
        table.push(shape);
    }
    Ok(table)
}

impl Reader<'_> {
    /// The shape is not yet checked.
    pub fn shape(&mut self, table: &[Shape]) -> Result<Shape> {
        Ok(match self.byte()? {
            CIRCLE => Shape::circle(self.float()?),
            RECT => Shape::rect(self.point()?),
            CAPSULE => Shape::capsule(self.point()?),
            SEGMENT => Shape::segment(self.point()?, self.point()?),
            IN_TABLE => {
                table[self.below(table.len() as u32, "it uses a shape that it does not hold")? as usize].clone()
            }
            _ => return Err(self.damaged("a shape is of no known kind")),
        })
    }
}
