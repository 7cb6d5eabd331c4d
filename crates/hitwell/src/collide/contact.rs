//! How far apart, or how deep in each other, two whole shapes are, and where.

use super::penetration::{FULL_EFFORT, Penetration, only_solid};
use super::{Gap, gap, overlaps};
use crate::error::Result;
use crate::math::{Aabb, Both, Pose, Rot, Tolerance, V, Vec2, max, min};
use crate::shape::{Convex, Piece, Placed, Shape};
use crate::sort::Sort;
use std::cell::Cell;

/// Past the limit only the direction is still wanted, which is not worth a long search.
const LITTLE_EFFORT: u64 = 1 << 15;

/// How two shapes stand to each other, whether they overlap or not.
///
/// ```
/// use hitwell::Shape;
/// let contact = Shape::circle(10.0).contact([0.0, -12.0], &Shape::rect([100.0, 10.0]), [0.0, 0.0])?;
/// assert_eq!(contact.distance(), -3.0);
/// assert_eq!(contact.normal(), [0.0, -1.0].into());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    distance: f32,
    normal: Vec2,
    on_a: Vec2,
    on_b: Vec2,
}

impl Contact {
    /// The distance between the two, or minus the depth where they overlap.
    ///
    /// The depth is the length of the shortest way out. If a shape is concave or a grid, it is at most the diagonal of
    /// the first one's bounds: those of its actor, in a world.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The unit vector along which the first must go to get away from the second.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// The nearest or deepest point of the first. Between parallel faces it is in the middle of the span they share.
    pub fn on_a(&self) -> Vec2 {
        self.on_a
    }

    /// The nearest or deepest point of the second.
    pub fn on_b(&self) -> Vec2 {
        self.on_b
    }

    fn new(Gap { distance, normal }: Gap, [on_a, on_b]: [V; 2]) -> Contact {
        Contact { distance: distance as f32 + 0.0, normal: normal.round(), on_a: on_a.round(), on_b: on_b.round() }
    }
}

impl Shape {
    /// Whether this shape, at one pose, touches or intersects another. It uses the default tolerance, and y points down.
    pub fn overlaps(&self, pose: impl Into<Pose>, other: &Shape, other_pose: impl Into<Pose>) -> Result<bool> {
        let (a, b) = (self.checked_at(pose.into(), false)?, other.checked_at(other_pose.into(), false)?);
        Ok(overlaps(&a, &b, Tolerance::DEFAULT, false))
    }

    /// The distance or depth between this shape and another. It uses the default tolerance, and y points down.
    ///
    /// A grid with no tiles in it is refused, since nothing has a distance from it.
    pub fn contact(&self, pose: impl Into<Pose>, other: &Shape, other_pose: impl Into<Pose>) -> Result<Contact> {
        let (a, b) = (self.checked_at(pose.into(), false)?, other.checked_at(other_pose.into(), false)?);
        contact(&a, &b, Tolerance::DEFAULT, &|| a.tight_bounds().diagonal())
    }

    pub(crate) fn checked_at(&self, pose: Pose, y_up: bool) -> Result<Placed<'_>> {
        self.check()?;
        let pose = pose.check("position")?;
        Ok(Placed { shape: self, at: pose.at().into(), rot: Rot::new(pose.angle()), y_up })
    }
}

/// `limit` gives the greatest depth to report for shapes that are not convex.
pub(crate) fn contact(a: &Placed, b: &Placed, tol: Tolerance, limit: &dyn Fn() -> f64) -> Result<Contact> {
    let least = least_gap(a, b, tol).ok_or(crate::Error::EmptyGrid)?;
    let (points, _) = meeting(a, b, least, tol);
    let here = tol.at(points[0]);
    if least.distance > here || a.is_one_piece() && b.is_one_piece() {
        return Ok(Contact::new(least, points));
    }
    // Only a body is widened, so a line that could lie in a seam of the other must be the body.
    let is_swapped = !a.is_one_piece() && !a.is_thin(here) && b.is_thin(here);
    let (body, solid, sign) = if is_swapped { (b, a, -1.0) } else { (a, b, 1.0) };
    let way_out = |fatten: &dyn Fn(&mut Convex), limit: f64, effort: u64| {
        let (solids, slack) = (&only_solid(solid), here * Tolerance::HAIR * 0.5);
        let (bodies, up, effort) = (&[*body], a.up() * sign, Cell::new(effort));
        let out = Penetration { bodies, solids, fatten, tol: here, slack, start: None, up, effort }.nearest(limit);
        out.map(|out| out * sign)
    };
    if least.distance >= -here && !overlaps(a, b, tol, true) {
        // A pair that only touches may do so at a seam. Swollen, the shape shows which way is really out.
        let out = way_out(&|convex| convex.radius += here * 2.0, here * Tolerance::NEARBY, FULL_EFFORT);
        let normal = out.filter(|&out| out != V::ZERO).map(|out| out / out.length());
        let (points, own) = meeting(a, b, Gap { normal: normal.unwrap_or(least.normal), ..least }, tol);
        return Ok(Contact::new(Gap { normal: normal.unwrap_or(own), ..least }, points));
    }
    let limit = if a.is_convex() && b.is_convex() { f64::INFINITY } else { limit() };
    let is_thin = a.is_thin(here) || b.is_thin(here);
    let widen = |convex: &mut Convex| convex.widen(if is_thin { here * Tolerance::HAIR } else { 0.0 });
    let out = way_out(&widen, limit, FULL_EFFORT).or_else(|| way_out(&widen, f64::INFINITY, LITTLE_EFFORT));
    let Some(out) = out.filter(|&out| out != V::ZERO) else {
        let depth = if limit.is_finite() { limit } else { -least.distance };
        return Ok(Contact::new(Gap { distance: -depth, normal: a.up() }, [points[0], points[0] + a.up() * depth]));
    };
    let (normal, freed) = (out / out.length(), a.shifted(out));
    let left = least_gap(&freed, b, tol).map_or(0.0, |gap| gap.distance);
    let ([on_a, _], _) = meeting(&freed, b, Gap { distance: left, normal }, tol);
    let depth = min(out.length() - max(left, 0.0), limit);
    Ok(Contact::new(Gap { distance: -depth, normal }, [on_a - out, on_a - out + normal * depth]))
}

/// Visits pairs of pieces, roughly nearest first, whose bounds are no farther apart than `visit` last returned.
fn near_pairs(a: &Placed, b: &Placed, within: f64, visit: &mut dyn FnMut(&Piece, &Piece) -> f64) {
    let is_swapped = b.is_simpler_than(a);
    let (outer, inner) = if is_swapped { (b, a) } else { (a, b) };
    let within = Cell::new(within);
    let to_inner = |bounds: Aabb| {
        let mut least = f64::INFINITY;
        inner.pieces_ranked(within.get(), &|other| other.distance(bounds), &mut |piece| {
            least = min(least, piece.bounds().distance(bounds));
            least.next_down()
        });
        least
    };
    outer.pieces_ranked(
        within.get(),
        &|bounds| if outer.is_one_piece() { 0.0 } else { to_inner(bounds) },
        &mut |one| {
            let bounds = one.bounds();
            inner.pieces_ranked(within.get(), &|other| other.distance(bounds), &mut |other| {
                within.set(min(within.get(), if is_swapped { visit(other, one) } else { visit(one, other) }));
                within.get()
            });
            within.get()
        },
    );
}

/// The gap of the nearest pair of pieces or, if any are deep in each other, of some such pair.
fn least_gap(a: &Placed, b: &Placed, tol: Tolerance) -> Option<Gap> {
    let mut least: Option<Gap> = None;
    near_pairs(a, b, f64::INFINITY, &mut |one, other| {
        let new = gap(one.convex().core(), other.convex().core(), a.up());
        let best = least.filter(|old| old.distance <= new.distance).unwrap_or(new);
        least = Some(best);
        if best.distance < -tol.within(one.bounds()) { -1.0 } else { max(best.distance, 0.0) }
    });
    least
}

/// The stretch across a normal that two pieces share, and how far along the normal each one's face is.
#[derive(Clone, Copy)]
struct Shared {
    low: f64,
    high: f64,
    heights: [f64; 2],
}

/// The points where two shapes with this gap are nearest, and the normal there. Faces that go on across seams count as
/// one.
fn meeting(a: &Placed, b: &Placed, least: Gap, tol: Tolerance) -> ([V; 2], V) {
    let flat = tol.base * Tolerance::LEVEL;
    let is_deep = least.distance < -tol.within(a.bounds().clip(b.bounds()));
    let within = max(least.distance, 0.0) + flat;
    let mut nearest: Vec<(V, Shared)> = Vec::new();
    near_pairs(a, b, within, &mut |one, other| {
        let (one, other) = (&one.convex(), &other.convex());
        let own = gap(one.core(), other.core(), a.up());
        if own.distance <= least.distance + flat {
            // At a corner a piece's own normal is one of many, and the one asked for may do as well.
            let asked = shared(one, other, least.normal, flat);
            let fits = asked.heights[0] - asked.heights[1] >= own.distance - flat && asked.low <= asked.high + flat;
            nearest.push(if fits { (least.normal, asked) } else { (own.normal, shared(one, other, own.normal, flat)) });
        }
        if is_deep && !nearest.is_empty() { -1.0 } else { within }
    });
    let normals = nearest.iter().map(|&(normal, _)| normal);
    let normal = normals.max_by(|p, q| p.dot(least.normal).total_cmp(&q.dot(least.normal))).unwrap_or(least.normal);
    nearest.retain(|&(other, _)| other == normal);
    nearest.order_by(|p, q| p.1.low.total_cmp(&q.1.low));
    nearest.dedup_by(|(_, next), (_, run)| {
        let joins = next.low <= run.high + tol.base;
        run.high = if joins { max(run.high, next.high) } else { run.high };
        joins
    });
    let widest = nearest.iter().map(|&(_, run)| run).max_by(|p, q| (p.high - p.low).total_cmp(&(q.high - q.low)));
    let on = |run: Shared| run.heights.both(|height| normal * height + normal.perp() * ((run.low + run.high) * 0.5));
    (widest.map_or([a.at, b.at], on), normal)
}

fn shared(a: &Convex, b: &Convex, normal: V, flat: f64) -> Shared {
    let face = |convex: &Convex, out: f64| {
        let placed = convex.points.iter().map(|&point| V::new(normal.cross(point), normal.dot(point) * out));
        let top = Aabb::of(placed.clone()).max.y;
        let level = Aabb::of(placed.filter(|point| point.y >= top - flat));
        (level.min.x, level.max.x, (top + convex.radius) * out)
    };
    let (a, b) = (face(a, -1.0), face(b, 1.0));
    Shared { low: max(a.0, b.0), high: min(a.1, b.1), heights: [a.2, b.2] }
}
