//! Turns lines and arcs of the world into outlines in pixels, cut off at the picture's edge.

use super::camera::Lens;
use super::{Outline, Role};
use crate::math::{Aabb, V, max, min};
use crate::{ColliderId, Vec2};

/// How many pixels an outline may stray from the true shape.
const STRAY: f64 = 0.2;

/// Half the size of a dot, and the length of a normal, in pixels.
const DOT: f64 = 1.5;
const NORMAL: f64 = 16.0;

pub(super) struct Pen<'a> {
    pub lens: &'a Lens,
    pub role: Role,
    collider: ColliderId,
    outlines: &'a mut Vec<Outline>,
}

impl<'a> Pen<'a> {
    pub fn new(lens: &'a Lens, collider: ColliderId, role: Role, outlines: &'a mut Vec<Outline>) -> Pen<'a> {
        Pen { lens, role, collider, outlines }
    }

    /// Joins points of the world. A path that ends where it began is closed.
    pub fn path(&mut self, points: impl IntoIterator<Item = V>) {
        let lens = self.lens;
        self.trace(&mut points.into_iter().map(|point| lens.pixel(point)));
    }

    /// Stands for something too small to see.
    pub fn dot(&mut self, point: V) {
        let center = self.lens.pixel(point);
        let corners = [(DOT, 0.0), (0.0, DOT), (-DOT, 0.0), (0.0, -DOT), (DOT, 0.0)];
        self.trace(&mut corners.iter().map(|&(x, y)| center + V::new(x, y)));
    }

    /// A dot with a normal coming out of it.
    pub fn pin(&mut self, point: V, normal: V) {
        self.dot(point);
        self.path([point, point + normal * (NORMAL / self.lens.scale)]);
    }

    /// Adds the points of an arc of at most a quarter turn, from one unit vector to another, without the first.
    /// Only what is in view is divided, so a huge circle costs little more than a small one.
    pub fn arc(&self, center: V, radius: f64, [from, to]: [V; 2], points: &mut Vec<V>) {
        let middle = (from + to) * 0.5;
        let bulge = radius * (1.0 - middle.length());
        let around = Aabb::of([center + from * radius, center + to * radius]).padded(bulge);
        if bulge * self.lens.scale <= STRAY || (to - from).largest() < 1e-7 || !around.meets(self.lens.view()) {
            return points.push(center + to * radius);
        }
        let middle = middle / middle.length();
        self.arc(center, radius, [from, middle], points);
        self.arc(center, radius, [middle, to], points);
    }

    fn trace(&mut self, pixels: &mut dyn Iterator<Item = V>) {
        let mut pixels = pixels.peekable();
        let Some(mut last) = pixels.next() else { return };
        let mut run: Vec<Vec2> = Vec::new();
        while let Some(next) = pixels.next() {
            if (next - last).largest() < STRAY && pixels.peek().is_some() {
                continue;
            }
            if let Some([from, to]) = clipped(last, next, self.lens.frame()) {
                if run.last() != Some(&from) {
                    self.finish(std::mem::replace(&mut run, vec![from]));
                }
                run.push(to);
            }
            last = next;
        }
        self.finish(run);
    }

    fn finish(&mut self, mut points: Vec<Vec2>) {
        points.dedup();
        let is_closed = points.len() > 3 && points.first() == points.last();
        points.truncate(points.len() - usize::from(is_closed));
        if points.len() > 1 {
            self.outlines.push(Outline { points, is_closed, collider: self.collider, role: self.role });
        }
    }
}

/// The part of a line that is in a frame (Liang-Barsky).
fn clipped(from: V, to: V, frame: Aabb) -> Option<[Vec2; 2]> {
    if !Aabb::of([from, to]).meets(frame) {
        return None;
    }
    let (way, low, high) = (to - from, frame.min - from, frame.max - from);
    let (mut enter, mut leave) = (0.0, 1.0);
    for (way, low, high) in [(way.x, low.x, high.x), (way.y, low.y, high.y)] {
        if way != 0.0 {
            (enter, leave) = (max(enter, min(low / way, high / way)), min(leave, max(low / way, high / way)));
        }
    }
    let at = |share: f64| if share == 1.0 { to } else { from + way * share }.max(frame.min).min(frame.max).round();
    (enter <= leave).then(|| [at(enter), at(leave)])
}
