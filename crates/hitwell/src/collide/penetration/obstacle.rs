//! One solid piece as the places that one piece of the mover may not go to, and the outline of those places.

use crate::collide::gap;
use crate::collide::{Gap, Line, Minkowski, Span};
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::{Convex, Core};

pub(super) struct Obstacle {
    sum: Minkowski,
    core: Convex,
    pub bounds: Aabb,
    /// How deep in it the mover may end.
    allowed: f64,
    /// How deep in it the mover may go on the way.
    passable: f64,
    /// Whether the places behind it are ruled out too.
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
    /// `slack` is how deep the mover may end. If it starts no deeper than `stay`, it may end as deep as it is. If it
    /// starts no deeper than `touch`, it does not go through the obstacle until it gets deeper.
    pub fn new(sum: Minkowski, slack: f64, stay: f64, touch: f64) -> Obstacle {
        let depth = -sum.gap(V::ZERO).distance;
        let up_to = |most: f64| if depth <= most { max(slack, depth + slack * Tolerance::EXACT) } else { slack };
        let (allowed, passable) = (up_to(stay), up_to(touch));
        let core = Convex { points: sum.edges.iter().map(|edge| edge.from).collect(), radius: sum.radius };
        Obstacle { bounds: sum.bounds(), sum, core, allowed, passable, is_wall: false, outline: Vec::new() }
    }

    pub fn gap(&self, at: V) -> Gap {
        self.sum.gap(at)
    }

    pub fn span(&self, way: V) -> Option<Span> {
        Line { from: V::ZERO, way }.span(self.core.core(), 0.0)
    }

    /// Whether the mover may not end here. If it could go on in a direction and that leads out, then even a sliver of
    /// depth is too much: this is what brings a round body straight out across a seam.
    pub fn holds(&self, at: V, onward: V, slack: f64) -> bool {
        self.bounds.meets(Aabb { min: at, max: at }) && {
            let Gap { distance, normal } = self.gap(at);
            let leads_out = normal.dot(onward) > std::f64::consts::FRAC_1_SQRT_2;
            -distance > if leads_out { slack * Tolerance::EXACT } else { self.allowed }
        }
    }

    /// Whether the straight way to a place goes through it.
    pub fn is_crossed(&self, to: V) -> bool {
        let ends = [V::ZERO, to];
        let path = Core { points: &ends[..if to.length() > Tolerance::SPECK { 2 } else { 1 }], radius: 0.0 };
        self.bounds.meets(Aabb::of(ends)) && -gap(path, self.core.core(), V::UP).distance > self.passable
    }

    /// The distance from the origin to its farthest place.
    pub fn reach(&self) -> f64 {
        self.core.points.iter().fold(0.0, |far, point| max(far, point.length())) + self.core.radius
    }

    pub fn trace(&mut self) {
        let (edges, radius) = (&self.sum.edges, self.sum.radius);
        for (edge, before) in edges.iter().zip(edges.iter().cycle().skip(edges.len() - 1)) {
            if edge.length > 0.0 {
                let line = Line { from: edge.from + edge.normal * radius, way: edge.along() };
                self.outline.push(Curve::Straight(line, edge.length));
            }
            if radius > 0.0 {
                self.outline.push(Curve::Arc { center: edge.from, radius, normals: [before.normal, edge.normal] });
            }
        }
    }

    /// The edges of its shadow: the lines from the origin that graze it.
    pub fn shadow(&self, tol: f64) -> impl Iterator<Item = Curve> {
        let (Gap { distance, normal }, radius) = (self.gap(V::ZERO), self.core.radius);
        let grazing = move |side: f64| {
            let tangents = self.core.points.iter().filter(|point| point.length() > radius + tol).map(|&point| {
                let squared = point.dot(point);
                (point * (squared - radius * radius).sqrt() + point.perp() * (radius * side)) / squared
            });
            // This grows with the angle from straight at the obstacle, toward `side`.
            let angle = |way: &V| (1.0 + way.dot(normal)).copysign(way.cross(normal) * side);
            let touching = (distance <= tol).then(|| normal.perp() * side);
            tangents.max_by(|a, b| angle(a).total_cmp(&angle(b))).into_iter().chain(touching)
        };
        [-1.0, 1.0].into_iter().flat_map(grazing).map(|way| Curve::Straight(Line { from: V::ZERO, way }, f64::INFINITY))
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

    /// Its nearest point to the origin, unless that is an end. Around the origin itself, the top one.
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
