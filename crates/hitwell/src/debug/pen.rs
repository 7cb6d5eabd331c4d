//! Turns lines and arcs of the world into outlines in pixels, cut off at the picture's edge.

use super::camera::Lens;
use super::{Outline, Role};
use crate::math::{Aabb, V, max, min};
use crate::{ColliderId, Vec2};
use smallvec::SmallVec;

/// How many pixels an outline may stray from the true shape.
const STRAY: f64 = 0.2;

/// Half the size of a dot, and the length of a normal, in pixels.
const DOT: f64 = 1.5;
const NORMAL: f64 = 16.0;

pub(super) struct Pen<'a> {
    pub lens: &'a Lens,
    pub role: Role,
    pub collider: ColliderId,
    /// They are written over, so that their points keep their memory.
    outlines: &'a mut Vec<Outline>,
    used: usize,
    /// The points of the outline that is being drawn.
    run: Vec<Vec2>,
}

impl<'a> Pen<'a> {
    pub fn new(lens: &'a Lens, outlines: &'a mut Vec<Outline>) -> Pen<'a> {
        Pen { lens, role: Role::Solid, collider: ColliderId::from_bits(0), outlines, used: 0, run: Vec::new() }
    }

    /// Drops the old outlines that were not written over.
    pub fn put_down(self) {
        self.outlines.truncate(self.used);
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
    pub fn arc(&self, center: V, radius: f64, [from, to]: [V; 2], points: &mut SmallVec<[V; 64]>) {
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
        while let Some(next) = pixels.next() {
            if (next - last).largest() < STRAY && pixels.peek().is_some() {
                continue;
            }
            if let Some([from, to]) = clipped(last, next, self.lens.frame()) {
                if self.run.last() != Some(&from) {
                    self.finish();
                    self.run.push(from);
                }
                self.run.push(to);
            }
            last = next;
        }
        self.finish();
    }

    fn finish(&mut self) {
        let run = &mut self.run;
        run.dedup();
        let is_closed = run.len() > 3 && run.first() == run.last();
        run.truncate(run.len() - usize::from(is_closed));
        if run.len() > 1 {
            let mut outline = Outline { points: Vec::new(), is_closed, collider: self.collider, role: self.role };
            match self.outlines.get_mut(self.used) {
                Some(old) => {
                    outline.points = std::mem::take(&mut old.points);
                    *old = outline;
                }
                None => self.outlines.push(outline),
            }
            self.outlines[self.used].points.clone_from(run);
            self.used += 1;
        }
        run.clear();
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
