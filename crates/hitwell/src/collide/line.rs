//! Where a straight line runs through a convex piece.

use crate::math::{V, max, min};
use crate::shape::Core;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: V,
    /// A unit vector.
    pub way: V,
}

/// The stretch of a line that is in a piece, as distances from the line's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: f64,
    pub leave: f64,
    /// Of the surface where it enters.
    pub normal: V,
    /// A point of the face that it enters by.
    pub on_face: V,
}

impl Line {
    #[inline]
    pub fn at(&self, distance: f64) -> V {
        self.from + self.way * distance
    }

    /// A point as how far along the line it is, and how far to its side.
    #[inline]
    pub fn locate(&self, point: V) -> V {
        let offset = point - self.from;
        V::new(self.way.dot(offset), self.way.cross(offset))
    }

    /// The stretch along which the piece comes within `margin` of the line, measured across it.
    pub fn span(&self, core: Core, margin: f64) -> Option<Span> {
        let mut span = Span { enter: f64::INFINITY, leave: f64::NEG_INFINITY, normal: -self.way, on_face: self.from };
        let mut first = f64::INFINITY;
        let mut meet = |near: f64, far: f64, normal: V, on_face: V| {
            (first, span.leave) = (min(first, near), max(span.leave, far));
            let facing = normal.dot(self.way);
            if facing < 0.0 && (near, facing) < (span.enter, span.normal.dot(self.way)) {
                span = Span { enter: near, normal, on_face, ..span };
            }
        };
        for (a, b) in core.sides() {
            let unit = || if a == b { V::ZERO } else { (a - b).perp() / (a - b).length() };
            let out = if core.radius > 0.0 { unit() * core.radius } else { V::ZERO };
            if let Some((near, far)) = clipped(self.locate(a + out), self.locate(b + out), margin) {
                meet(near, far, unit(), a + out);
            }
            let center = self.locate(b);
            let aside = max(center.y.abs() - margin, 0.0);
            if aside < core.radius {
                let half = ((core.radius - aside) * (core.radius + aside)).sqrt();
                let out = self.way * -half - self.way.perp() * aside.copysign(center.y);
                meet(center.x - half, center.x + half, out / core.radius, b + out);
            }
        }
        if span.enter == f64::INFINITY {
            (span.enter, span.on_face) = (first, self.at(first));
        }
        (first <= span.leave).then_some(span)
    }
}

/// The range in x of the part of a segment that is within `margin` of the x axis.
#[inline]
fn clipped(a: V, b: V, margin: f64) -> Option<(f64, f64)> {
    if min(a.y, b.y) > margin || max(a.y, b.y) < -margin {
        return None;
    }
    let end = |end: V| {
        let level = max(-margin, min(end.y, margin));
        if level == end.y { end.x } else { crossing_at(a, b, level) }
    };
    Some((min(end(a), end(b)), max(end(a), end(b))))
}

/// The x at which a segment reaches a y. It is measured from the nearer end, which loses least to rounding.
#[inline]
pub(crate) fn crossing_at(a: V, b: V, y: f64) -> f64 {
    let base = if (a.y - y).abs() < (b.y - y).abs() { a } else { b };
    base.x + (b.x - a.x) * ((y - base.y) / (b.y - a.y))
}
