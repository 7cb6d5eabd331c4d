//! The nearest edge in each direction from an eye at the origin: the lower envelope of segments that may cross.
//!
//! An edge's line is kept as its dual, the vector whose dot product with each of its points is one. Its dot product
//! with a direction is then the inverse of how far the line is that way, so the greater product is the nearer line.

use crate::math::{Aabb, Both, Tolerance, V};

/// The [`Bearing::turn`] of a full turn.
pub(super) const FULL_TURN: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// A pseudo-angle from the first direction. It grows by a half to one for each radian.
    pub turn: f64,
    /// Of any length.
    pub way: V,
}

/// The directions, from these up to those of the next span, in which one line is the nearest.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: Bearing,
    pub line: V,
}

/// The spans are in a gap buffer, since one edge is mostly near the last.
pub(super) struct Envelope {
    /// The spans up to the latest change, in order. There is always one.
    before: Vec<Span>,
    /// The rest, backwards. The first only marks the end.
    after: Vec<Span>,
    first: Bearing,
    last: Bearing,
}

impl Envelope {
    /// Starts with the rim of the sight, whose corners turn from +x toward +y.
    pub fn new(mut rim: impl ExactSizeIterator<Item = V>, is_cone: bool) -> Envelope {
        let first = Bearing { turn: 0.0, way: rim.next().unwrap_or_default() };
        let (before, after) = (Vec::with_capacity(rim.len() * 4), Vec::with_capacity(rim.len() * 4));
        let mut envelope = Envelope { before, after, first, last: first };
        while let Some(way) = rim.next() {
            let start = envelope.last;
            envelope.before.push(Span { start, line: line_through(start.way, way) });
            let is_closing = !is_cone && rim.len() == 0;
            envelope.last = if is_closing { Bearing { turn: FULL_TURN, ..first } } else { envelope.bearing(way) };
        }
        envelope.after.push(Span { start: envelope.last, line: V::ZERO });
        envelope
    }

    /// In order, and then one that only marks the end.
    pub fn spans(&self) -> impl Iterator<Item = &Span> + Clone {
        self.before.iter().chain(self.after.iter().rev())
    }

    /// Adds an edge, unless it turns from +y toward +x and so faces away.
    pub fn add(&mut self, from: V, to: V) {
        self.all_stretches(from, to).into_iter().flatten().for_each(|ends| {
            let line = line_through(from, to);
            if !self.hides(ends, line) {
                self.merge(ends, line);
            }
        });
    }

    /// Whether nothing can be seen of a box that the eye is not in.
    pub fn hides_box(&self, Aabb { min, max }: Aabb) -> bool {
        let (low, high) = (V::new(max.x, min.y), V::new(min.x, max.y));
        let upright = if min.x > 0.0 { (min, high) } else { (max, low) };
        let level = if min.y > 0.0 { (low, min) } else { (high, max) };
        [upright, level].into_iter().all(|(from, to)| {
            self.all_stretches(from, to).into_iter().flatten().all(|ends| self.hides(ends, line_through(from, to)))
        })
    }

    fn bearing(&self, way: V) -> Bearing {
        let (x, y) = (self.first.way.dot(way), self.first.way.cross(way));
        let rise = y / (x.abs() + y.abs());
        let turn = if x < 0.0 { 2.0 - rise } else { rise + if y < 0.0 { FULL_TURN } else { 0.0 } };
        Bearing { turn, way }
    }

    /// The directions of the sight in which an edge faces the eye: two stretches if it crosses the first direction.
    #[inline]
    fn all_stretches(&self, from: V, to: V) -> [Option<[Bearing; 2]>; 2] {
        // An edge that is seen end on hides nothing, and its line has no dual.
        let area = from.cross(to - from);
        if area <= 0.0 || area <= from.dot(to) * Tolerance::NOISE {
            return [None; 2];
        }
        let (from, to) = (self.bearing(from), self.bearing(to));
        let stretch = |from: Bearing, to: Bearing| {
            let to = if to.turn < self.last.turn { to } else { self.last };
            (from.turn < to.turn).then_some([from, to])
        };
        if from.turn <= to.turn {
            [stretch(from, to), None]
        } else {
            [stretch(from, self.last), stretch(self.first, to)]
        }
    }

    /// How many spans start at or before a turn.
    #[inline]
    fn count_up_to(&self, turn: f64) -> usize {
        match self.after[self.after.len() - 1].start.turn > turn {
            true => self.before.partition_point(|span| span.start.turn <= turn),
            false => self.before.len() + self.after.len() - self.after.partition_point(|span| span.start.turn > turn),
        }
    }

    #[inline]
    fn span(&self, nth: usize) -> &Span {
        self.before.get(nth).unwrap_or_else(|| &self.after[self.before.len() + self.after.len() - 1 - nth])
    }

    #[inline]
    fn hides(&self, [mut start, end]: [Bearing; 2], line: V) -> bool {
        let mut nth = self.count_up_to(start.turn);
        loop {
            let (old, next) = (self.span(nth - 1).line, self.span(nth).start);
            let is_last = next.turn >= end.turn;
            if lead(line, old, start.way) > 0.0 || lead(line, old, if is_last { end.way } else { next.way }) > 0.0 {
                return false;
            }
            if is_last {
                return true;
            }
            (start, nth) = (next, nth + 1);
        }
    }

    fn merge(&mut self, [mut start, end]: [Bearing; 2], line: V) {
        self.move_gap(self.count_up_to(start.turn));
        let mut old = self.span(self.before.len() - 1).line;
        loop {
            let next = *self.span(self.before.len());
            let stop = if next.start.turn < end.turn { next.start } else { end };
            let leads = [start.way, stop.way].both(|way| lead(line, old, way));
            let is_ahead = leads[0] > 0.0 || (leads[0] == 0.0 && leads[1] > 0.0);
            self.push(start, if is_ahead { line } else { old });
            if leads[0] * leads[1] < 0.0 {
                let way = start.way * leads[1].abs() + stop.way * leads[0].abs();
                let crossing = self.bearing_between(way / way.largest(), start, stop);
                self.push(crossing, if is_ahead { old } else { line });
            }
            if next.start.turn > end.turn {
                self.push(end, old);
            }
            if next.start.turn >= end.turn {
                return;
            }
            self.after.pop();
            (start, old) = (next.start, next.line);
        }
    }

    /// Rounding must not put spans out of order, least of all by a full turn.
    fn bearing_between(&self, way: V, start: Bearing, stop: Bearing) -> Bearing {
        let bearing = self.bearing(way);
        match () {
            () if start.turn < bearing.turn && bearing.turn < stop.turn => bearing,
            () if start.way.cross(way) * stop.way.length() < way.cross(stop.way) * start.way.length() => start,
            () => stop,
        }
    }

    fn move_gap(&mut self, count: usize) {
        match count.checked_sub(self.before.len()) {
            Some(more) => self.before.extend(self.after.drain(self.after.len() - more..).rev()),
            None => self.after.extend(self.before.drain(count..).rev()),
        }
    }

    #[inline]
    fn push(&mut self, start: Bearing, line: V) {
        self.before.pop_if(|last| last.start.turn == start.turn);
        if self.before.last().is_none_or(|last| last.line != line) {
            self.before.push(Span { start, line });
        }
    }
}

#[inline]
fn line_through(from: V, to: V) -> V {
    (from - to).perp() * (1.0 / from.cross(to - from))
}

/// Positive if a line is nearer than the old one in some direction, and zero if only rounding tells them apart.
#[inline]
fn lead(line: V, old: V, way: V) -> f64 {
    let (new, old) = (line.dot(way), old.dot(way));
    if (new - old).abs() <= old * Tolerance::ASKEW { 0.0 } else { new - old }
}
