//! The Minkowski difference of a solid piece and a body's piece: the translations that leave the two overlapping.

use crate::collide::{Gap, Line, Minkowski, Span};
use crate::collide::{gap, one_way};
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::{Convex, Core};

pub(super) struct Obstacle {
    sum: Minkowski,
    core: Convex,
    pub bounds: Aabb,
    /// Where the body's path starts. Only a middle that a turn has displaced starts away from the origin.
    from: V,
    /// Its own up, if it is one-way.
    pub one_way: Option<V>,
    /// The penetration that the body may end with.
    allowed: f64,
    /// The penetration that the path may reach without crossing it.
    passable: f64,
    /// Whether the path may not cross it, so that its shadow is ruled out too.
    pub is_wall: bool,
    pub outline: Vec<Curve>,
}

#[derive(Clone, Copy)]
pub(super) enum Curve {
    Straight(Line, f64),
    /// The part of a circle from one outward normal to the next. It is whole if they are the same.
    Arc {
        center: V,
        radius: f64,
        normals: [V; 2],
    },
}

impl Obstacle {
    /// `slack` is the penetration that is always allowed. A body that starts deeper may end with the same penetration if
    /// that is no more than `stay`, and may keep it along the path if it is no more than `touch`.
    pub fn new(sum: Minkowski, from: V, slack: f64, stay: f64, touch: f64) -> Obstacle {
        let depth = -sum.gap(from).distance;
        let up_to = |most: f64| if depth <= most { max(slack, depth + slack * Tolerance::EXACT) } else { slack };
        let (allowed, passable) = (up_to(stay), up_to(touch));
        let core = sum.to_convex();
        Obstacle {
            bounds: sum.bounds(),
            sum,
            core,
            from,
            one_way: None,
            allowed,
            passable,
            is_wall: false,
            outline: Vec::new(),
        }
    }

    pub fn gap(&self, at: V) -> Gap {
        self.sum.gap(at)
    }

    pub fn span(&self, way: V) -> Option<Span> {
        Line { from: self.from, way }.span(self.core.core(), 0.0)
    }

    /// Whether a translation ends too deep in it. If going on in the direction `onward` would lead out, no penetration is
    /// allowed at all: that is what brings a round body straight out across a seam.
    pub fn holds(&self, at: V, onward: V, slack: f64) -> bool {
        self.one_way.is_none() && self.bounds.meets(Aabb { min: at, max: at }) && {
            let Gap { distance, normal } = self.gap(at);
            let leads_out = normal.dot(onward) > std::f64::consts::FRAC_1_SQRT_2;
            -distance > if leads_out { slack * Tolerance::EXACT } else { self.allowed }
        }
    }

    /// Whether the straight path to a translation goes through it, by a side that blocks.
    pub fn is_crossed(&self, to: V) -> bool {
        let ends = [self.from, to];
        let path =
            Core { points: &ends[..if (to - self.from).length() > Tolerance::SPECK { 2 } else { 1 }], radius: 0.0 };
        self.bounds.meets(Aabb::of(ends))
            && -gap(path, self.core.core(), V::UP).distance > self.passable
            && self.one_way.is_none_or(|up| one_way::blocks(up, self.side_met(to)))
    }

    /// The normal where the path to a translation enters.
    fn side_met(&self, to: V) -> V {
        let (start, path) = (self.gap(self.from), to - self.from);
        let entry = (start.distance > self.passable).then(|| self.span(path / path.length())).flatten();
        entry.map_or(start.normal, |span| span.normal)
    }

    /// The distance from the origin to its farthest place.
    pub fn reach(&self) -> f64 {
        self.core.points.iter().fold(0.0, |far, point| max(far, point.length())) + self.core.radius
    }

    pub fn trace(&mut self) {
        let (edges, radius) = (&self.sum.edges, self.sum.radius);
        for (nth, edge) in edges.iter().enumerate() {
            let before = &edges[(nth + edges.len() - 1) % edges.len()];
            if edge.length > 0.0 {
                let line = Line { from: edge.from + edge.normal * radius, way: edge.along() };
                self.outline.push(Curve::Straight(line, edge.length));
            }
            if radius > 0.0 {
                self.outline.push(Curve::Arc { center: edge.from, radius, normals: [before.normal, edge.normal] });
            }
        }
    }

    /// The edges of its shadow: the two tangents from the start of the path.
    pub fn shadow(&self, tol: f64) -> Vec<Curve> {
        let (Gap { distance, normal }, radius, mut edges) = (self.gap(self.from), self.core.radius, Vec::new());
        let mut add = |way: V| edges.push(Curve::Straight(Line { from: self.from, way }, f64::INFINITY));
        for side in [-1.0, 1.0] {
            let mut widest = None::<(f64, V)>;
            for point in self.core.points.iter().map(|&point| point - self.from) {
                let squared = point.dot(point);
                let way = (point * (squared - radius * radius).sqrt() + point.perp() * (radius * side)) / squared;
                // This grows with the angle from straight at the obstacle, toward `side`.
                let angle = (1.0 + way.dot(normal)).copysign(way.cross(normal) * side);
                if point.length() > radius + tol && widest.is_none_or(|(most, _)| angle.total_cmp(&most).is_ge()) {
                    widest = Some((angle, way));
                }
            }
            widest.inspect(|&(_, way)| add(way));
            if distance <= tol {
                add(normal.perp() * side);
            }
        }
        edges
    }
}

impl Curve {
    /// Whether a point of its line or circle is on it, give or take `slack`.
    fn has(&self, point: V, slack: f64) -> bool {
        match *self {
            Curve::Straight(line, length) => (-slack..=length + slack).contains(&line.locate(point).x),
            Curve::Arc { center, normals: [from, to], .. } => {
                from == to || from.cross(point - center) >= -slack && (point - center).cross(to) >= -slack
            }
        }
    }

    /// The foot of the perpendicular from the origin, if that is on the curve. An arc centred there gives its top.
    pub fn foot(&self, up: V, slack: f64) -> Option<V> {
        let foot = match *self {
            Curve::Straight(Line { from, way }, _) => way.perp() * way.cross(from),
            Curve::Arc { center, radius, .. } => match center.length() {
                0.0 => up * radius,
                length => center * (1.0 - radius / length),
            },
        };
        self.has(foot, slack).then_some(foot)
    }

    /// Visits the points where two curves cross or, within `slack`, touch.
    pub fn crossings(&self, other: &Curve, slack: f64, mut visit: impl FnMut(V)) {
        let mut found = |point: V| {
            if self.has(point, slack) && other.has(point, slack) {
                visit(point);
            }
        };
        let mut chord = |line: Line, center: V, radius: f64| {
            let V { x: along, y: aside } = line.locate(center);
            if aside.abs() <= radius + slack {
                let half = max((radius - aside) * (radius + aside), 0.0).sqrt();
                found(line.at(along - half));
                found(line.at(along + half));
            }
        };
        match (*self, *other) {
            (Curve::Straight(a, _), Curve::Straight(b, _)) => {
                let turn = a.way.cross(b.way);
                if turn.abs() > Tolerance::NOISE {
                    found((b.way * a.from.cross(a.way) - a.way * b.from.cross(b.way)) / -turn);
                }
            }
            (Curve::Straight(line, _), Curve::Arc { center, radius, .. })
            | (Curve::Arc { center, radius, .. }, Curve::Straight(line, _)) => chord(line, center, radius),
            (Curve::Arc { center: a, radius: ra, .. }, Curve::Arc { center: b, radius: rb, .. }) => {
                let apart = (b - a).length();
                if apart > 0.0 {
                    let (way, along) = ((b - a) / apart, (apart + (ra - rb) * (ra + rb) / apart) * 0.5);
                    chord(Line { from: a + way * along, way: way.perp() }, a, ra);
                }
            }
        }
    }
}
