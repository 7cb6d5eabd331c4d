//! Makes legal shapes of the polygons that editors allow: flat ones, and ones that cross themselves.
//!
//! A crossed polygon keeps the ground that Tiled shades, by the even-odd rule. It is cut into trapezoids
//! along the level lines through its corners and crossings, since no two edges cross between those.

use super::{Point, Realized};
use crate::budget::Budget;
use crate::error::Result;
use hitwell::Shape;
use std::collections::BTreeMap;

pub(super) fn add_polygon(points: &[[f32; 2]], budget: &mut Budget, out: &mut Realized) -> Result<()> {
    if hull(points).len() < 3 {
        out.repairs.push("its polygon is flat, and became a segment");
        out.shapes.push((convex(points), [0.0; 2]));
        return Ok(());
    }
    let whole = Shape::polygon(points.iter().copied());
    if whole.check().is_ok() {
        out.shapes.push((whole, [0.0; 2]));
        return Ok(());
    }
    let line = Shape::polyline(points.iter().chain(points.first()).copied());
    let pieces = trapezoids(points, budget)?;
    if pieces.is_empty() {
        out.repairs.push("its polygon is flat, and became a line");
        out.shapes.push((line, [0.0; 2]));
    } else {
        out.repairs.push("its polygon crosses itself, and was cut into pieces that do not");
        out.shapes.extend(pieces.iter().map(|corners| (convex(corners), [0.0; 2])));
    }
    Ok(())
}

/// The convex shape round some points, or a segment if they enclose nothing.
pub(super) fn convex(points: &[[f32; 2]]) -> Shape {
    let hull = hull(points);
    if hull.len() >= 3 {
        let polygon = Shape::polygon(hull.iter().copied());
        return if polygon.check().is_ok() { polygon } else { Shape::polyline(hull) };
    }
    Shape::segment(hull.first().copied().unwrap_or_default(), hull.last().copied().unwrap_or_default())
}

/// Andrew's monotone chain.
fn hull(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let turn = |a: [f32; 2], b: [f32; 2], c: [f32; 2]| {
        let [a, b, c] = [a, b, c].map(|point| point.map(f64::from));
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let mut hull: Vec<[f32; 2]> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &sorted {
            while hull.len() >= start + 2 && turn(hull[hull.len() - 2], hull[hull.len() - 1], point) <= 0.0 {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}

/// An edge that is not level, from its lower y to its higher.
struct Edge(Point, Point);

impl Edge {
    fn x_at(&self, y: f64) -> f64 {
        let Edge(from, to) = self;
        from[0] + (to[0] - from[0]) * ((y - from[1]) / (to[1] - from[1]))
    }

    /// The y at which two edges change sides.
    fn crossing(&self, other: &Edge) -> Option<f64> {
        let (top, bottom) = (self.0[1].max(other.0[1]), self.1[1].min(other.1[1]));
        if top >= bottom {
            return None;
        }
        let [above, below] = [top, bottom].map(|y| self.x_at(y) - other.x_at(y));
        (above * below < 0.0).then(|| top + (bottom - top) * above / (above - below))
    }
}

fn trapezoids(points: &[[f32; 2]], budget: &mut Budget) -> Result<Vec<[[f32; 2]; 4]>> {
    let corner = |index: usize| points[index % points.len()].map(f64::from);
    let edges: Vec<Edge> = (0..points.len())
        .map(|index| (corner(index), corner(index + 1)))
        .filter(|(a, b)| a[1] != b[1])
        .map(|(a, b)| if a[1] < b[1] { Edge(a, b) } else { Edge(b, a) })
        .collect();
    let levels = levels(&edges, budget)?;

    let mut pieces: Vec<[[f32; 2]; 4]> = Vec::new();
    // The piece that lies between two edges in the strip above, so that it can grow downward.
    let mut above: BTreeMap<[usize; 2], usize> = BTreeMap::new();
    for strip in levels.windows(2) {
        let middle = (strip[0] + strip[1]) / 2.0;
        let spans = |(_, edge): &(usize, &Edge)| edge.0[1] <= strip[0] && strip[1] <= edge.1[1];
        let mut met: Vec<_> = edges.iter().enumerate().filter(spans).map(|(i, edge)| (edge.x_at(middle), i)).collect();
        budget.spend_steps(edges.len() + 16 * met.len())?;
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut here = BTreeMap::new();
        for pair in met.chunks_exact(2).filter(|pair| pair[0].0 < pair[1].0) {
            let sides = [pair[0].1, pair[1].1];
            let [top, bottom] = [strip[0], strip[1]].map(|y| sides.map(|side| [edges[side].x_at(y) as f32, y as f32]));
            let index = above.get(&sides).copied().unwrap_or(pieces.len());
            if index == pieces.len() {
                budget.spend_points(8)?;
                pieces.push([top[0], top[1], top[0], top[1]]);
            }
            pieces[index][2..].copy_from_slice(&bottom);
            here.insert(sides, index);
        }
        above = here;
    }
    pieces.retain(|corners| hull(corners).len() >= 3);
    Ok(pieces)
}

/// The y of every corner and crossing, in order.
fn levels(edges: &[Edge], budget: &mut Budget) -> Result<Vec<f64>> {
    budget.spend_steps(edges.len() * (edges.len() / 2))?;
    let mut levels: Vec<f64> = edges.iter().flat_map(|edge| [edge.0[1], edge.1[1]]).collect();
    for (index, edge) in edges.iter().enumerate() {
        let before = levels.len();
        levels.extend(edges[..index].iter().filter_map(|other| edge.crossing(other)));
        budget.spend_points(levels.len() - before)?;
    }
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    Ok(levels)
}
