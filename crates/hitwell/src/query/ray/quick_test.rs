//! The quick test of a ray against a convex piece, which leaves the doubtful cases to the careful one.

use super::Ray;
use crate::collide::{Span, crossing_at};
use crate::math::{Tolerance, V, max, min};
use crate::shape::Core;

pub(super) enum QuickTest {
    Miss,
    /// The ray enters well after its start, and the piece lies well to both sides of it.
    Hit(Span),
    Unsure,
}

impl Ray<'_> {
    /// Asks which side of the ray each corner lies on. `tol` is the largest tolerance anywhere on the piece.
    #[inline(always)]
    pub(super) fn quick_test(&self, core: Core, tol: f64) -> QuickTest {
        let (line, points) = (&self.line, core.points);
        let aside = |point: V| line.way.cross(point - line.from);
        let mut before = aside(points[points.len() - 1]);
        let (mut low, mut high, mut nearest, mut entry) = (before, before, f64::INFINITY, 0);
        for (nth, &point) in points.iter().enumerate() {
            let side = aside(point);
            (low, high, nearest) = (min(low, side), max(high, side), min(nearest, side.abs()));
            // The corners turn from +x toward +y, so the ray enters by the edge that goes from its left to its right.
            entry = if (before > 0.0) & (side < 0.0) { nth } else { entry };
            before = side;
        }
        let depth = min(high, -low) + core.radius;
        if depth < -tol {
            return QuickTest::Miss;
        } else if depth <= tol {
            return QuickTest::Unsure;
        }
        let span = if core.radius > 0.0 {
            let Some(span) = line.span(core, 0.0) else { return QuickTest::Unsure };
            span
        } else if nearest > tol * Tolerance::EXACT {
            let (a, b) = (points[entry.checked_sub(1).unwrap_or(points.len() - 1)], points[entry]);
            let enter = crossing_at(line.locate(a), line.locate(b), 0.0);
            Span { enter, leave: f64::INFINITY, normal: (a - b).perp() / (a - b).length(), on_face: a }
        } else {
            return QuickTest::Unsure;
        };
        if span.enter > tol * Tolerance::CORNER && span.enter <= self.length {
            return QuickTest::Hit(span);
        }
        let is_short = (self.length - span.enter) * span.normal.dot(line.way) > tol;
        if is_short || self.is_behind(core, tol) { QuickTest::Miss } else { QuickTest::Unsure }
    }

    /// Whether the ray starts well past where its line leaves a piece.
    fn is_behind(&self, core: Core, tol: f64) -> bool {
        if core.radius > 0.0 {
            return self.line.span(core, 0.0).is_some_and(|span| span.leave < -tol);
        }
        let mut edges = core.sides().map(|(a, b)| (self.line.locate(a), self.line.locate(b)));
        edges.find(|(a, b)| a.y < 0.0 && b.y > 0.0).is_some_and(|(a, b)| crossing_at(a, b, 0.0) < -tol)
    }
}
