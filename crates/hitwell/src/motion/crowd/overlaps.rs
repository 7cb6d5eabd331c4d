//! Sums over the overlaps of one actor, which come to the same bits in any order.

use crate::collide::Gap;
use crate::math::{V, min};
use std::hint::select_unpredictable;

/// An overlap counts as no more than this many times the tolerance.
const DEEPEST: f64 = (1_u64 << 32) as f64;
/// Adding so many times the tolerance and taking it away rounds a length so that a sum of such is exact, in any order.
const COARSE: f64 = (3_u64 << 43) as f64;

#[derive(Default)]
pub(super) struct Overlaps {
    pub count: f64,
    pub ways_out: V,
    /// Of their normals with each angle doubled, so that opposite ones add up and those at right angles cancel.
    alignment: V,
}

impl Overlaps {
    /// Adds a gap if it is an overlap. That is a toss-up in a packed crowd, so it does not branch.
    #[inline(always)]
    pub fn add(&mut self, Gap { distance, normal }: Gap, tol: f64) {
        let coarse = |v: V, unit: f64| v + V::splat(COARSE * unit) - V::splat(COARSE * unit);
        let weight = select_unpredictable(distance < -tol, 1.0, 0.0);
        let V { x, y } = normal * weight;
        self.count += weight;
        self.ways_out += coarse(V::new(x, y) * min(-distance, DEEPEST * tol), tol);
        self.alignment += coarse(V::new(x * x - y * y, 2.0 * x * y), 1.0);
    }

    /// How many act along the line that most do, each by the square of its cosine to that line.
    #[inline]
    pub fn most_in_line(&self) -> f64 {
        0.5 * (self.count + self.alignment.length())
    }
}
