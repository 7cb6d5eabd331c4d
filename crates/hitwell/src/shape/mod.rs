//! The shapes that a game can give, small enough to copy around and checked once.
//!
//! Every shape is a list of convex pieces, each a point, a segment or a convex polygon with a radius.

mod convex;
mod curved;
mod digest;
mod outline;
mod piece;
mod pieces;
mod placed;
mod runs;
mod search;
mod tiles;

pub(crate) use convex::{Convex, Core, Points};
pub(crate) use digest::digest_of;
pub(crate) use outline::MAX_POINTS;
pub(crate) use piece::{Piece, PieceKey, TileKey};
pub(crate) use placed::Placed;
pub(crate) use runs::cell_at;
pub(crate) use search::{Along, Goal};
pub(crate) use tiles::Block;
pub use tiles::{Tile, Tiles};

use crate::error::{Error, Result, check_length};
use crate::math::Vec2;
use outline::Outline;
use std::fmt;
use std::sync::Arc;

/// The form of a collider or a query. A clone shares the points or cells of the original.
///
/// Making one never fails: a bad shape is refused by the call that it is given to, or by [`check`](Shape::check).
///
/// ```
/// use hitwell::Shape;
/// let cup = Shape::polygon([[0.0, 0.0], [10.0, 30.0], [20.0, 0.0], [20.0, 40.0], [0.0, 40.0]]);
/// assert!(!cup.overlaps([0.0, 0.0], &Shape::circle(2.0), [10.0, 5.0])?);
/// assert!(Shape::circle(-1.0).check().is_err());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Shape(Kind);

#[derive(Clone, PartialEq)]
enum Kind {
    Circle(f32),
    Rect(Vec2),
    Capsule(Vec2),
    Segment(Arc<[Vec2; 2]>),
    Polygon(Arc<Outline>),
    Polyline(Arc<Outline>),
    Tiles(Arc<Tiles>),
}

/// What a [`Shape`] was made from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeView<'a> {
    /// A circle's radius.
    Circle(f32),
    /// A rectangle's width and height.
    Rect(Vec2),
    /// The width and height of a capsule's bounds.
    Capsule(Vec2),
    /// A segment's ends.
    Segment([Vec2; 2]),
    /// A polygon's points, as they were given.
    Polygon(&'a [Vec2]),
    /// A polyline's points, as they were given.
    Polyline(&'a [Vec2]),
    /// A grid.
    Tiles(&'a Tiles),
}

/// Negative zero passes for a length, but dividing by it gives the wrong infinity. Adding zero makes it plain.
#[inline]
fn length(length: f32) -> f32 {
    length + 0.0
}

#[inline]
fn lengths([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(length(x), length(y))
}

impl Shape {
    /// A circle around the origin.
    pub fn circle(radius: f32) -> Shape {
        Shape(Kind::Circle(length(radius)))
    }

    /// A rectangle of this width and height, centred on the origin.
    pub fn rect(size: impl Into<[f32; 2]>) -> Shape {
        Shape(Kind::Rect(lengths(size.into())))
    }

    /// A capsule whose bounds have this width and height, centred on the origin. The ends of the longer side are round.
    pub fn capsule(size: impl Into<[f32; 2]>) -> Shape {
        Shape(Kind::Capsule(lengths(size.into())))
    }

    /// A line of no thickness between two points.
    pub fn segment(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Shape {
        Shape(Kind::Segment(Arc::new([from.into().into(), to.into().into()])))
    }

    /// A filled outline of 3 to 65,536 points: convex or concave, wound either way. Repeated and collinear points are
    /// fine. The outline may touch itself, but not cross itself.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Shape {
        Shape(Kind::Polygon(Arc::new(Outline::polygon(&mut points.into_iter().map(Into::into)))))
    }

    /// A chain of segments through 2 to 65,536 points, solid from both sides. Repeat the first point to close it.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Shape {
        Shape(Kind::Polyline(Arc::new(Outline::polyline(&mut points.into_iter().map(Into::into)))))
    }

    /// A grid of tiles, with its top-left corner at the origin.
    pub fn tiles(tiles: Tiles) -> Shape {
        Shape(Kind::Tiles(Arc::new(tiles)))
    }

    /// What it was made from.
    #[inline]
    pub fn view(&self) -> ShapeView<'_> {
        match &self.0 {
            Kind::Circle(radius) => ShapeView::Circle(*radius),
            Kind::Rect(size) => ShapeView::Rect(*size),
            Kind::Capsule(size) => ShapeView::Capsule(*size),
            Kind::Segment(ends) => ShapeView::Segment(**ends),
            Kind::Polygon(outline) => ShapeView::Polygon(outline.given()),
            Kind::Polyline(outline) => ShapeView::Polyline(outline.given()),
            Kind::Tiles(tiles) => ShapeView::Tiles(tiles),
        }
    }

    /// The error that a world would refuse this shape with, if any. It takes the same short time for any shape.
    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Kind::Circle(radius) => check_length("radius", *radius).map(drop),
            Kind::Rect(size) | Kind::Capsule(size) => {
                check_length("width", size.x)?;
                check_length("height", size.y).map(drop)
            }
            Kind::Segment(ends) => {
                ends.iter().try_for_each(|&end| crate::error::check_point("a segment's end", end.into()).map(drop))
            }
            Kind::Polygon(outline) | Kind::Polyline(outline) => outline.check(),
            Kind::Tiles(tiles) => tiles.check(),
        }
    }

    /// How many convex pieces it has, unless it is a grid.
    pub(crate) fn piece_count(&self) -> Option<usize> {
        match &self.0 {
            Kind::Polygon(outline) | Kind::Polyline(outline) => Some(outline.piece_count()),
            Kind::Tiles(_) => None,
            _ => Some(1),
        }
    }

    /// Its grid, which no other shape then shares.
    pub(crate) fn tiles_mut(&mut self) -> Result<&mut Tiles> {
        let Kind::Tiles(tiles) = &mut self.0 else { return Err(Error::NotAGrid) };
        Ok(Arc::make_mut(tiles))
    }
}

impl From<Tiles> for Shape {
    fn from(tiles: Tiles) -> Shape {
        Shape::tiles(tiles)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
