//! Outlines from a picture: traced along the edges of its pixels, then simplified so that none crosses another.

mod bridge;
mod simplify;
mod trace;

use crate::error::{Error, Result, check_length, check_point};
use crate::math::{Both, V};
use crate::shape::MAX_POINTS;
use crate::{Shape, Vec2};

const MAX_PIXELS: u64 = 1 << 24;

/// One connected patch of a picture's solid pixels, as an outline and the outlines of its holes.
///
/// Points are in pixels from the picture's top-left corner, with y down, and each is the corner of a pixel.
///
/// ```
/// use hitwell::{Actor, Collider, Filter, Silhouette, World};
///
/// let is_solid = |[x, y]: [u32; 2]| (100..900).contains(&(x.abs_diff(32).pow(2) + y.abs_diff(32).pow(2)));
/// let patches = Silhouette::trace([64, 64], 1.5, is_solid)?;
/// assert_eq!((patches.len(), patches[0].holes().len()), (1, 1));
///
/// let mut world = World::new();
/// world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::new(patches[0].to_shape([1.0, 1.0])?)))?;
/// assert!(world.point([32.0, 32.0], Filter::new())?.is_empty());
/// assert!(!world.point([32.0, 12.0], Filter::new())?.is_empty());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    /// The outline, then the holes.
    rings: Vec<Vec<Vec2>>,
}

impl Silhouette {
    /// The patches of a picture of so many columns and rows, in the order of their first pixels.
    ///
    /// `is_solid` is asked once for each `[column, row]`, of which there may be 2^24. Pixels that share a corner are
    /// connected. Each outline stays `within` so many pixels of the true one: 0 keeps every step, and 1 makes slopes
    /// of them. However much that is, no patch or hole is lost, and no outline crosses itself or another.
    pub fn trace(size: [u32; 2], within: f32, is_solid: impl FnMut([u32; 2]) -> bool) -> Result<Vec<Silhouette>> {
        let within = check_length("within", within)?;
        let [columns, rows] = size.both(u64::from);
        let count = (columns * rows).max(columns).max(rows);
        if count > MAX_PIXELS {
            return Err(Error::TooMany { name: "pixels", count, limit: MAX_PIXELS });
        }
        let pixels = (0..size[1]).flat_map(|row| (0..size[0]).map(move |column| [column, row]));
        Ok(Silhouette::of_pixels(size, &pixels.map(is_solid).collect::<Vec<bool>>(), within))
    }

    fn of_pixels(size: [u32; 2], solid: &[bool], within: f32) -> Vec<Silhouette> {
        let rings = trace::rings(size, solid);
        let corners = simplify::Corners::new(&rings);
        let mut patches: Vec<Silhouette> = Vec::new();
        for (index, ring) in rings.iter().enumerate() {
            if ring.patch == patches.len() {
                patches.push(Silhouette { rings: Vec::new() });
            }
            patches[ring.patch].rings.push(corners.simplified(index, within.into()));
        }
        patches
    }

    /// The corners of its outer edge, clockwise as seen in the picture.
    pub fn outline(&self) -> &[Vec2] {
        &self.rings[0]
    }

    /// The corners of each of its holes, anticlockwise. What lies in a hole is a patch of its own.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = &[Vec2]> {
        self.rings[1..].iter().map(Vec::as_slice)
    }

    /// A polygon that is solid but for the holes, each of which is joined to the outline by a cut of no width.
    ///
    /// `pixel` is a pixel's width and height in the world. For a y-up world, make the height negative. Like any polygon
    /// it may have 65,536 points, and each cut takes two.
    pub fn to_shape(&self, pixel: impl Into<[f32; 2]>) -> Result<Shape> {
        let pixel = V::from(check_point("a pixel's size", pixel.into())?);
        let count = self.rings.iter().map(|ring| ring.len() + 2).sum::<usize>() - 2;
        if count > MAX_POINTS {
            return Err(Error::TooMany { name: "points in a polygon", count: count as u64, limit: MAX_POINTS as u64 });
        }
        let points = bridge::joined(self.outline(), self.holes()).into_iter();
        let shape = Shape::polygon(points.map(|at| V::new(at.x * pixel.x, at.y * pixel.y).round()));
        shape.check().map(|()| shape)
    }
}
