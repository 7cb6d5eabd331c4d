//! Tests two small convex shapes for overlap, with a lane for each edge.
//!
//! Like the test of boxes it works in 32 bits and leaves close calls to the geometry.

use super::CenteredBox;
use super::box_gaps::Reach;
use super::simd::{Simd, dispatch, f32x8};
use crate::math::Both;

/// All that is within a radius of up to eight corners, which are given from the centre of a [`CenteredBox`].
#[derive(Clone, Copy)]
pub struct Hull {
    /// They turn from +x toward +y. The last may repeat, and then the first comes again.
    x: [f32; 9],
    y: [f32; 9],
    radius: f32,
}

impl Hull {
    /// Stands for a shape that has no hull.
    pub const NONE: Hull = Hull { x: [0.0; 9], y: [0.0; 9], radius: f32::NAN };

    #[inline]
    pub fn new(corners: [[f32; 2]; 8], radius: f32) -> Hull {
        let column = |axis: usize| {
            let [a, b, c, d, e, f, g, h] = corners.map(|corner| corner[axis]);
            [a, b, c, d, e, f, g, h, a]
        };
        Hull { x: column(0), y: column(1), radius }
    }

    /// The hull of a box that is the whole of its shape.
    fn of(aabb: CenteredBox) -> Option<Hull> {
        let radius = aabb.radius()?;
        let [x, y] = aabb.half().both(|half| half - radius);
        Some(Hull::new([[-x, -y], [x, -y], [x, y], [-x, y], [-x, y], [-x, y], [-x, y], [-x, y]], radius))
    }

    #[inline]
    pub fn is_some(&self) -> bool {
        !self.radius.is_nan()
    }
}

/// A box, with its hull unless the box is all of the shape or the shape has none.
pub type Convex<'a> = (Option<&'a Hull>, CenteredBox);

/// Whether two shapes overlap, unless that is in doubt or one of them has no hull.
#[inline]
pub fn convex_overlap((a, aabb_a): Convex<'_>, (b, aabb_b): Convex<'_>, reach: Reach) -> Option<bool> {
    if is_clear_of((a, aabb_a), aabb_b, reach) || is_clear_of((b, aabb_b), aabb_a, reach) {
        return Some(false);
    }
    let (mut spare_a, mut spare_b) = (None, None);
    let a = a.or_else(|| Some(spare_a.insert(Hull::of(aabb_a)?)))?;
    let b = b.or_else(|| Some(spare_b.insert(Hull::of(aabb_b)?)))?;
    hulls_overlap((a, aabb_a), (b, aabb_b), reach)
}

/// Whether a far smaller box is surely outside an edge of a hull. Nearly all that are in the AABB of a slanted bar are.
#[inline]
pub fn is_clear_of((hull, large): Convex<'_>, small: CenteredBox, reach: Reach) -> bool {
    let [size, small_size] = [large, small].both(|aabb| aabb.half()[0] + aabb.half()[1]);
    let Some(hull) = hull.filter(|_| size > 4.0 * small_size) else { return false };
    let (limit, error) = reach.limit_and_error(large.center(), size + small_size);
    let [x, y] = [0, 1].both(|axis| small.center()[axis] - large.center()[axis]);
    let (most, doubt) = (hull.radius + small_size + limit + error, 4.0 * error * (size + small_size));
    dispatch!(simd => {
        let (from_x, from_y) = (f32x8::from_slice(simd, &hull.x, 0), f32x8::from_slice(simd, &hull.y, 0));
        let (way_x, way_y) = (f32x8::from_slice(simd, &hull.x, 1) - from_x, f32x8::from_slice(simd, &hull.y, 1) - from_y);
        ((-from_x + x) * way_y - (-from_y + y) * way_x).simd_gt((way_x.abs() + way_y.abs()) * most + doubt).any()
    })
}

fn hulls_overlap((a, aabb_a): (&Hull, CenteredBox), (b, aabb_b): (&Hull, CenteredBox), reach: Reach) -> Option<bool> {
    let apart = [0, 1].both(|axis| aabb_b.center()[axis] - aabb_a.center()[axis]);
    let size = aabb_a.half().iter().chain(&aabb_b.half()).sum::<f32>();
    let (limit, error) = reach.limit_and_error(aabb_a.center(), size);
    let (most, least) = (a.radius + b.radius + limit + error, a.radius + b.radius + limit - error);
    // Sides are measured in lengths of an edge, whose direction is itself a little off.
    let doubt = 4.0 * error * size;
    dispatch!(simd => {
        let ours = Edges::against(simd, a, b, apart);
        let theirs = Edges::against(simd, b, a, [-apart[0], -apart[1]]);
        let squared = ours.nearest.min(theirs.nearest).reduce_min();
        // By the separating axis theorem, the cores intersect unless some edge has all of the other outside it.
        let clear = ours.clear.max(theirs.clear).reduce_max();
        let overlap = (least > 0.0) & (squared <= least * least) | (clear < -doubt) & (clear > f32::MIN);
        (overlap | (clear > doubt) & (squared > most * most)).then_some(overlap)
    })
}

/// How the corners of one hull lie to each edge of another.
struct Edges<S: Simd> {
    /// The square of the distance to the nearest.
    nearest: f32x8<S>,
    /// How far outside the edge they all are, times its length. The least number, for an edge of no length.
    clear: f32x8<S>,
}

impl<S: Simd> Edges<S> {
    #[inline(always)]
    fn against(simd: S, hull: &Hull, other: &Hull, apart: [f32; 2]) -> Edges<S> {
        let (x, y) = (f32x8::from_slice(simd, &hull.x, 0), f32x8::from_slice(simd, &hull.y, 0));
        let (way_x, way_y) = (f32x8::from_slice(simd, &hull.x, 1) - x, f32x8::from_slice(simd, &hull.y, 1) - y);
        let squared = way_x * way_x + way_y * way_y;
        let per_squared = f32x8::splat(simd, 1.0) / squared.max(f32::MIN_POSITIVE);
        let (back_x, back_y) = (-x + apart[0], -y + apart[1]);
        let (mut nearest, mut clear) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MAX));
        for corner in 0..8 {
            let (x, y) = (back_x + other.x[corner], back_y + other.y[corner]);
            let along = ((x * way_x + y * way_y) * per_squared).max(0.0).min(1.0);
            let (off_x, off_y) = (x - along * way_x, y - along * way_y);
            (nearest, clear) = (nearest.min(off_x * off_x + off_y * off_y), clear.min(x * way_y - y * way_x));
        }
        Edges { nearest, clear: squared.simd_gt(0.0).select(clear, f32x8::splat(simd, f32::MIN)) }
    }
}
