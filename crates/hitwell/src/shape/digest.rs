//! A shape boiled down to 64 bits, for the hash of a world. Equal shapes give the same, however they were made.
//!
//! A big shape keeps its digest. A grid's is a sum over its cells, so that changing one does not mean reading them all.

use super::{Kind, Shape, ShapeView, Tiles};
use crate::math::{Both, Vec2};
use std::sync::Arc;

impl Shape {
    pub(crate) fn digest(&self) -> u64 {
        match &self.0 {
            Kind::Circle(radius) => of_points(1, &[Vec2::new(*radius, 0.0)]),
            Kind::Rect(size) => of_points(2, &[*size]),
            Kind::Capsule(size) => of_points(3, &[*size]),
            Kind::Segment(ends) => of_points(4, &**ends),
            Kind::Polygon(outline) => *outline.digest.get_or_init(|| of_points(5, outline.given())),
            Kind::Polyline(outline) => *outline.digest.get_or_init(|| of_points(6, outline.given())),
            Kind::Tiles(tiles) => *tiles.digest.get_or_init(|| of_grid(tiles)),
        }
    }

    /// Where a polygon, polyline or grid is in memory. While two shapes exist, they are the same if this is.
    pub(crate) fn address(&self) -> Option<usize> {
        match &self.0 {
            Kind::Polygon(outline) | Kind::Polyline(outline) => Some(Arc::as_ptr(outline).addr()),
            Kind::Tiles(tiles) => Some(Arc::as_ptr(tiles).addr()),
            _ => None,
        }
    }

    /// Whether the other is a copy of this one, down to the signs of its zeros. Big shapes made apart never are.
    pub(crate) fn is_copy_of(&self, other: &Shape) -> bool {
        match self.view() {
            ShapeView::Polygon(_) | ShapeView::Polyline(_) | ShapeView::Tiles(_) => self.address() == other.address(),
            _ => self == other && self.digest() == other.digest(),
        }
    }
}

fn of_points(seed: u64, points: &[Vec2]) -> u64 {
    points.iter().fold(seed, |digest, point| mix(digest, &[point.x, point.y].both(f32::to_bits)))
}

fn of_grid(tiles: &Tiles) -> u64 {
    let frame = mix(of_points(7, &[tiles.cell_size()]), &[tiles.columns(), tiles.rows()]);
    let legend = tiles.legend_entries().fold(frame, |digest, (symbol, tile)| {
        let shape = of_points(tile.shape().digest(), &[tile.shape_offset()]);
        mix(digest, &[symbol.into(), tile.is_one_way().into(), shape as u32, (shape >> 32) as u32])
    });
    tiles.filled().fold(legend, |sum, (cell, symbol)| sum.wrapping_add(of_cell(cell, symbol)))
}

/// What a cell adds to its grid's digest.
pub(super) fn of_cell([column, row]: [u32; 2], symbol: char) -> u64 {
    if symbol == '.' { 0 } else { mix(8, &[column, row, symbol.into()]) }
}

fn mix(seed: u64, words: &[u32]) -> u64 {
    let mut bytes = [[0; 4]; 4];
    bytes.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    digest_of(seed, bytes[..words.len()].as_flattened())
}

/// XXH64, which unlike the tables' hash may be stored.
pub(crate) fn digest_of(seed: u64, bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(seed, bytes)
}
