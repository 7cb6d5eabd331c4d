//! How the pieces of a big shape are searched: by ranking boxes, best first, and skipping those past a limit.

use crate::math::{Aabb, V, max, min};

/// What a search is after, in the axes of the shape being searched.
pub(crate) trait Goal {
    /// The line that it follows, if it does.
    #[inline]
    fn line(&self) -> Option<&Along> {
        None
    }

    /// At most the rank of anything inside these bounds. Infinity if nothing there is wanted.
    fn rank(&self, bounds: Aabb) -> f64;
}

/// Everything that meets a box.
pub(super) struct Near(pub Aabb);

/// Everything near a line, ranked by the share of the line that comes before it.
pub(crate) struct Along {
    pub from: V,
    pub by: V,
    per: V,
    pub pad: V,
}

/// Everything, ranked by a function.
pub(super) struct Ranked<F>(pub F);

/// A goal, and the limit that its visitor has set so far.
pub(super) struct Search<'a, G>(pub G, pub &'a std::cell::Cell<f64>);

impl<G: Goal> Search<'_, G> {
    /// Ranks above this are no longer wanted. It is finite, and only ever falls.
    #[inline]
    pub fn limit(&self) -> f64 {
        self.1.get()
    }

    #[inline]
    pub fn wants(&self, bounds: Aabb) -> bool {
        self.0.rank(bounds) <= self.limit()
    }
}

impl Goal for Near {
    #[inline]
    fn rank(&self, bounds: Aabb) -> f64 {
        if bounds.meets(self.0) { 0.0 } else { f64::INFINITY }
    }
}

impl Along {
    #[inline]
    pub fn new(from: V, by: V, pad: V) -> Along {
        Along { from, by, per: V::new(1.0 / by.x, 1.0 / by.y), pad }
    }
}

impl Goal for Along {
    #[inline]
    fn line(&self) -> Option<&Along> {
        Some(self)
    }

    #[inline]
    fn rank(&self, bounds: Aabb) -> f64 {
        let Along { from, per, pad, .. } = *self;
        let (low, high) = (bounds.min - pad - from, bounds.max + pad - from);
        let slab = |low: f64, high: f64, per: f64| match per.is_finite() {
            true => (min(low * per, high * per), max(low * per, high * per)),
            false if low <= 0.0 && high >= 0.0 => (0.0, 1.0),
            false => (1.0, 0.0),
        };
        let (x, y) = (slab(low.x, high.x, per.x), slab(low.y, high.y, per.y));
        let enter = max(max(x.0, y.0), 0.0);
        if enter <= min(x.1, y.1) { enter } else { f64::INFINITY }
    }
}

impl<F: Fn(Aabb) -> f64> Goal for Ranked<F> {
    fn rank(&self, bounds: Aabb) -> f64 {
        self.0(bounds)
    }
}

/// Visits those of two halves that are still wanted, the one of lower rank first.
#[inline]
pub(super) fn best_first(search: &Search<'_, impl Goal>, ranks: [f64; 2], mut visit: impl FnMut(usize)) {
    let first = usize::from(ranks[1] < ranks[0]);
    for half in [first, 1 - first] {
        if ranks[half] <= search.limit() {
            visit(half);
        }
    }
}
