//! What an editor draws, and the world's shapes that cover the same ground.
//!
//! A rectangle, circle or capsule stays one for as long as its transform allows. Otherwise it becomes
//! a polygon.

use super::{Affine, Placement, Point, repair};
use crate::budget::Budget;
use crate::error::{Error, Result};
use hitwell::Shape;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

/// How far, in pixels, the polygon that stands for a curve may be from it.
const CURVE_ERROR: f64 = 0.1;
const MAX_STEPS_A_QUARTER: f64 = 4096.0;
const MAX_POINTS: usize = 65_536;
/// What a shape takes besides its points, in points.
const SHAPE_POINTS: usize = 4;
/// What is left of zero after turning a figure and turning it back, as a share of its size.
const ROUNDING: f64 = 1e-9;

/// Those with a size have their top-left corner at the origin.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    /// A point, or text in a box of this size.
    Mark(Point),
    Rect(Point),
    Ellipse(Point),
    Capsule(Point),
    Polygon(Arc<[Point]>),
    Polyline(Arc<[Point]>),
}

/// A figure put somewhere.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub figure: Figure,
    pub transform: Affine,
}

/// Shapes with their offsets, in the world's units.
#[derive(Default)]
pub(crate) struct Realized {
    pub shapes: Vec<(Shape, [f32; 2])>,
    /// What had to be repaired.
    pub repairs: Vec<&'static str>,
}

impl Figure {
    /// Whether it can be a collider.
    pub fn has_size(&self) -> bool {
        match self {
            Figure::Mark(_) => false,
            Figure::Rect(size) | Figure::Ellipse(size) | Figure::Capsule(size) => *size != [0.0; 2],
            Figure::Polygon(points) | Figure::Polyline(points) => points.iter().any(|point| *point != points[0]),
        }
    }

    /// The points of a polygon or polyline.
    pub fn points(&self) -> &[Point] {
        match self {
            Figure::Polygon(points) | Figure::Polyline(points) => points,
            _ => &[],
        }
    }
}

impl Part {
    pub fn then(&self, next: Affine) -> Part {
        Part { figure: self.figure.clone(), transform: self.transform.then(next) }
    }

    /// The centre and size of the box round it (round its own box, if it is curved).
    pub fn bounds(&self) -> (Point, Point) {
        let box_corners;
        let points: &[Point] = match &self.figure {
            Figure::Polygon(points) | Figure::Polyline(points) => points,
            Figure::Mark(size) | Figure::Rect(size) | Figure::Ellipse(size) | Figure::Capsule(size) => {
                box_corners = corners(*size);
                &box_corners
            }
        };
        let mut low = self.transform.point(points.first().copied().unwrap_or_default());
        let mut high = low;
        for point in points.iter().map(|point| self.transform.point(*point)) {
            low = [0, 1].map(|axis| low[axis].min(point[axis]));
            high = [0, 1].map(|axis| high[axis].max(point[axis]));
        }
        ([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), [0, 1].map(|axis| high[axis] - low[axis]))
    }

    /// Pays for the shapes that [`Part::realize`] makes of it, apart from any repair.
    pub fn pay(&self, placement: &Placement, budget: &mut Budget) -> Result<()> {
        let count = self.figure.points().len();
        if count > MAX_POINTS {
            return Err(Error::too_large(format!("{count} points are too many: the limit is {MAX_POINTS}")));
        }
        let outline = match self.figure {
            Figure::Rect(size) | Figure::Ellipse(size) | Figure::Capsule(size)
                if self.primitive(placement).is_none() =>
            {
                4 * self.rounding(size).map_or(1, |(_, steps)| steps as usize + 1)
            }
            _ => count,
        };
        budget.spend_points(SHAPE_POINTS + outline)
    }

    /// Adds its shapes to `out`.
    pub fn realize(&self, placement: &Placement, budget: &mut Budget, out: &mut Realized) -> Result<()> {
        let placed = |points: &[Point]| -> Vec<[f32; 2]> {
            points.iter().map(|point| placement.vector(self.transform.point(*point))).collect()
        };
        let first_new = out.shapes.len();
        match (&self.figure, self.primitive(placement)) {
            (Figure::Mark(_), _) => {}
            (_, Some(shape)) => out.shapes.push((shape, placement.vector(self.bounds().0))),
            (Figure::Polyline(points), _) => out.shapes.push((Shape::polyline(placed(points)), [0.0; 2])),
            (Figure::Polygon(points), _) => repair::add_polygon(&placed(points), budget, out)?,
            (Figure::Rect(size) | Figure::Ellipse(size) | Figure::Capsule(size), _) => {
                out.shapes.push((repair::convex(&placed(&self.convex_outline(*size))), [0.0; 2]));
            }
        }
        Ok(out.shapes[first_new..].iter().try_for_each(|(shape, _)| shape.check())?)
    }

    /// The rectangle, circle or capsule that it still is after its transform.
    fn primitive(&self, placement: &Placement) -> Option<Shape> {
        let (Figure::Rect(size) | Figure::Ellipse(size) | Figure::Capsule(size)) = self.figure else { return None };
        let (across, down) = (self.transform.vector([size[0], 0.0]), self.transform.vector([0.0, size[1]]));
        let (width, height) = (length(across), length(down));
        if width == 0.0 || height == 0.0 {
            return None;
        }
        let slack = ROUNDING * (width + height);
        let is_upright = [across, down].iter().all(|side| side[0].abs() <= slack || side[1].abs() <= slack);
        let is_square = (across[0] * down[0] + across[1] * down[1]).abs() <= slack * (width + height);
        let is_even = (length(self.transform.x) - length(self.transform.y)).abs() <= ROUNDING;
        let bounds = placement.size(self.bounds().1);
        match self.figure {
            _ if !is_square => None,
            Figure::Rect(_) if is_upright => Some(Shape::rect(bounds)),
            Figure::Capsule(_) if is_upright && is_even => Some(Shape::capsule(bounds)),
            Figure::Ellipse(_) if (width - height).abs() <= slack => {
                Some(Shape::circle((width / 2.0 * placement.scale) as f32))
            }
            _ => None,
        }
    }

    /// The radii of the corners of a figure with a size, and how many chords each takes. `None` if they are sharp.
    fn rounding(&self, size: Point) -> Option<(Point, u32)> {
        let half = size.map(|side| side.abs() / 2.0);
        let radii = match self.figure {
            Figure::Ellipse(_) if half[0] > 0.0 && half[1] > 0.0 => half,
            Figure::Capsule(_) if half[0] > 0.0 && half[1] > 0.0 => [half[0].min(half[1]); 2],
            _ => return None,
        };
        // A chord across the angle a is at most r · a² / 8 from its arc, and no radius is longer than this.
        let radius = length([radii[0] * length(self.transform.x), radii[1] * length(self.transform.y)]);
        let steps = (FRAC_PI_2 * (radius / (8.0 * CURVE_ERROR)).sqrt()).ceil().clamp(2.0, MAX_STEPS_A_QUARTER) as u32;
        Some((radii, steps))
    }

    /// The outline of a figure with a size: a box whose corners are rounded more or less.
    fn convex_outline(&self, size: Point) -> Vec<Point> {
        let Some((radii, steps)) = self.rounding(size) else { return corners(size).to_vec() };
        let (half, mut outline) = (size.map(|side| side.abs() / 2.0), Vec::new());
        for (quarter, side) in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().enumerate() {
            for step in 0..=steps {
                let out = Affine::turn(90.0 * (quarter as f64 + f64::from(step) / f64::from(steps))).x;
                let center = [0, 1].map(|axis| size[axis] / 2.0 + side[axis] * (half[axis] - radii[axis]));
                outline.push([0, 1].map(|axis| center[axis] + out[axis] * radii[axis]));
            }
        }
        outline
    }
}

fn corners([width, height]: Point) -> [Point; 4] {
    [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
}

fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}
