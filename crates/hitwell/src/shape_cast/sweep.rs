//! How far the body can go in a straight line.
//!
//! Two questions are asked of each obstacle. Does the whole line get deeper into it than a graze? Only then does it
//! block, so touching never does. Where does the line reach its true surface? The body stops there, with no skin. Of
//! the obstacles that block, the one that the line gets deep into first is met, which passes over the sides of seams.

use super::obstacle::Obstacle;
use super::{Caster, Contacts, Key, Surface, UNMEASURED};
use crate::collide::{Entry, Gap, Hull};
use crate::math::{Aabb, Tolerance, V, max, min};

const CURVED: [f64; 2] = [0.0, f64::NEG_INFINITY];

/// Where a sweep was blocked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub at: V,
    pub distance: f64,
    /// The share of the sweep that was still to go.
    pub left: f64,
    pub surface: Surface,
}

/// How far along a line the obstacles have been dealt with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor(Option<(f64, Key)>);

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: V,
    /// A unit vector, or zero.
    pub way: V,
    pub length: f64,
}

impl Line {
    #[inline]
    pub fn new(from: V, by: V) -> Line {
        let length = by.length();
        Line { from, way: if length > 0.0 { by / length } else { V::ZERO }, length }
    }

    /// Whether it may reach a convex shape that is behind a tangent this far from its start.
    #[inline]
    fn may_reach(&self, gap: Gap, tol: f64) -> bool {
        let rate = gap.normal.dot(self.way);
        (gap.distance <= min(self.length, tol - rate * self.length)) & (rate < -Tolerance::ASKEW)
    }

    /// How far it goes before it is within `offset` of a core, if it gets there.
    #[inline(always)]
    pub fn reaches(&self, hull: Hull<'_>, offset: f64) -> Option<f64> {
        hull.reached(self.from, self.way, offset).filter(|&distance| distance <= self.length)
    }
}

/// An obstacle that blocks a line.
#[derive(Clone, Copy)]
pub(super) struct Obstruction {
    key: Key,
    /// How far it is to where the line is too deep in it.
    deep: f64,
    /// How far it is to its surface.
    pub distance: f64,
    pub normal: V,
}

impl Caster<'_> {
    /// The first surface that blocks a displacement. One that is only just reached does not.
    #[inline]
    pub fn sweep(&mut self, from: V, by: V) -> Option<Stop> {
        self.sweep_on(from, by, &mut Cursor::default())
    }

    /// Whether a displacement ends against the surface that stopped it, but for the rounding of what the game gave. That
    /// is no hit.
    #[inline]
    pub fn only_reaches(&self, by: V, stop: &Stop) -> bool {
        stop.left * by.length() <= min(Tolerance::SETTLED * self.tol(stop.at), stop.distance)
    }

    /// Whether a step is among the obstacles that have been gathered, starts in front of their tangents, and heads into
    /// none of those.
    #[inline(always)]
    pub fn stays_off_tangents(&self, from: V, by: V) -> bool {
        let (to, least) = (from + by, -Tolerance::ASKEW * by.largest());
        self.covers(Aabb { min: from.min(to), max: from.max(to) })
            && self.obstacles.list.iter().all(|Obstacle { tangent, radius, tol, .. }| {
                let (gap, rise) = (tangent.locate(from).0 - radius, tangent.normal.dot(by));
                gap > -Tolerance::GRAZE * tol && (rise >= least || gap + rise > *tol)
            })
    }

    /// The same, going on from an earlier call with this cursor along the same line. The collider that it found must
    /// since have been [ignored](Self::ignore).
    pub fn sweep_on(&mut self, from: V, by: V, cursor: &mut Cursor) -> Option<Stop> {
        let line = Line::new(from, by);
        if line.length == 0.0 || self.body.solid == Aabb::EMPTY {
            return None;
        }
        let positions = Aabb { min: from.min(from + by), max: from.max(from + by) };
        // Each round moves the cursor past an obstacle, and there are only so many.
        loop {
            let block = if self.covers(positions) || self.is_short(by) {
                self.cover(positions, from);
                self.measure(from);
                self.first_gathered(&line, *cursor)?
            } else {
                self.first_along(&line, *cursor)?
            };
            let Some(stop) = self.stop(&line, &block) else {
                *cursor = Cursor(Some((block.deep, block.key)));
                continue;
            };
            // At a seam the surface may be a neighbour's, and then the obstacle itself is still to be found.
            if stop.surface.key.collider == block.key.collider {
                *cursor = Cursor(Some((block.deep, block.key)));
            }
            return Some(stop);
        }
    }

    #[inline]
    fn first_gathered(&self, line: &Line, cursor: Cursor) -> Option<Obstruction> {
        let mut first = None;
        for obstacle in &self.obstacles.list {
            if line.may_reach(obstacle.gap(), obstacle.tol) {
                keep_first(&mut first, block(obstacle, obstacle.gap(), self.obstacles.hull(obstacle), line), cursor);
            }
        }
        first
    }

    /// Looks at one piece at a time along a long line, and only as far as the first that blocks.
    #[inline(never)]
    fn first_along(&mut self, line: &Line, cursor: Cursor) -> Option<Obstruction> {
        let width = self.width();
        let Caster { view, body, obstacles, .. } = self;
        (self.covered, self.measured) = (Aabb::EMPTY, UNMEASURED);
        let tolerance = view.store.tolerance();
        let skipped = cursor.0.map_or(0.0, |(deep, _)| min(deep, line.length));
        let (from, by) = (line.from + line.way * skipped, line.way * (line.length - skipped));
        let most = max(tolerance.at(from), tolerance.at(from + by));
        let share = |first: &Option<Obstruction>| match first {
            Some(block) if block.deep < line.length => (block.deep - skipped) / (line.length - skipped),
            _ => 1.0,
        };
        // The body cannot gain parts during the search, so it is bridged whether or not a thin wall lies ahead.
        body.bridge_all_seams(tolerance);
        let mut first = None;
        for (nth, part) in body.parts.iter().enumerate().filter(|(_, part)| part.is_solid) {
            let bounds = part.form.bounds();
            let fat = [from + bounds.center(), by, bounds.half() + V::splat(Tolerance::CORNER * most)];
            view.along(fat, part.blockers.wanted, &mut |other, source| {
                if part.blockers.sees(other) {
                    source.along(other, fat, width, |piece| {
                        obstacles.add_alone((body, nth), (other, piece), (line.from, most));
                        let mut obstacle = obstacles.list[0];
                        let hull = obstacles.hull(&obstacle);
                        if most > tolerance.base {
                            // The tolerance that counts is that of the place where the line comes near.
                            let Some(distance) = hull.reached(line.from, line.way, obstacle.radius + most) else {
                                return 1.0;
                            };
                            obstacle.set_tolerance(part, tolerance.at(line.from + line.way * distance));
                        }
                        keep_first(
                            &mut first,
                            block(&obstacle, obstacles.gap(&obstacle, line.from), hull, line),
                            cursor,
                        );
                        share(&first)
                    });
                }
                share(&first)
            });
        }
        first
    }

    /// Works out where the body stops and on what, now that its neighbours there can be asked.
    #[inline(always)]
    fn stop(&mut self, line: &Line, block: &Obstruction) -> Option<Stop> {
        let (mut at, mut distance) = (line.from + line.way * block.distance, block.distance);
        self.measure(at);
        let mut surface = Surface { key: block.key, normal: block.normal, gap: 0.0, span: CURVED, radius: 0.0 };
        if let Some(obstacle) = self.obstacles.find(&block.key) {
            let (mut own, mut deep) = (self.surface_met(obstacle, block.normal, at, line.way), block.normal);
            if !obstacle.is_sure(&own)
                && let Some(face) = self.more_level_face(obstacle, &own, at, line.way)
            {
                (own, deep) = (face, face.normal);
            }
            if obstacle.one_way.is_some() && (self.is_passing(own.key, at) || !self.holds(obstacle, at, own.normal)) {
                return None;
            }
            surface = own;
            if self.is_internal(obstacle, &own, at) {
                surface = self.true_surface(own, deep, at, line)?;
                let closing = -line.way.dot(surface.normal);
                if surface.gap < 0.0 && closing > 0.0 && surface.is_flat() && !surface.is_upright() {
                    // It has gone down a seam, and would snag on the far side of that.
                    let back = min(min(-surface.gap / closing, Tolerance::PROBE * self.tol(at)), distance);
                    let along = -back * line.way.dot(surface.normal.perp());
                    (at, distance) = (at - line.way * back, distance - back);
                    (surface.gap, surface.span) =
                        (surface.gap + back * closing, [surface.span[0] + along, surface.span[1] - along]);
                }
            }
        }
        if surface.is_upright() && surface.gap.abs() <= self.tol(at) {
            // Snaps exactly onto an upright face, unless the body has not moved and rounding would undo the snap.
            let flush = self.flush(&surface, at);
            if block.distance > 0.0 || flush.round() != at.round() {
                (at, surface.gap) = (flush, 0.0);
            }
        }
        Some(Stop { at, distance, left: 1.0 - distance / line.length, surface })
    }

    /// The surface of an obstacle that has this normal, unless the body has stopped on another face, well short of it.
    #[inline(always)]
    fn surface_met(&self, obstacle: &Obstacle, normal: V, at: V, way: V) -> Surface {
        let nearest = obstacle.surface();
        if nearest.normal == normal {
            return nearest;
        }
        let is_other_face = nearest.is_flat() && nearest.normal.dot(way) < 0.0 && obstacle.faces_out(nearest.normal);
        match self.obstacles.hull(obstacle).face(normal).map(|face| obstacle.flat(&face, at)) {
            Some(face) if face.inset() < -Tolerance::CORNER * obstacle.tol && is_other_face => nearest,
            Some(face) => face,
            None => Surface { normal, span: CURVED, ..nearest },
        }
    }

    /// A line that goes right into a sharp corner gets deep under both its faces at once. It meets the more level one.
    #[inline(never)]
    fn more_level_face(&self, obstacle: &Obstacle, met: &Surface, at: V, way: V) -> Option<Surface> {
        let until_deep = |face: &Surface| (face.gap + Tolerance::GRAZE * obstacle.tol) / -way.dot(face.normal);
        self.faces_at(obstacle, at).find(|face| {
            face.normal.dot(self.up).abs() > met.normal.dot(self.up).abs() + Tolerance::PARALLEL
                && face.normal.dot(way) < 0.0
                && (until_deep(face) - until_deep(met)).abs() <= Tolerance::LEVEL * obstacle.tol
                && obstacle.faces_out(face.normal)
        })
    }

    /// The position exactly on an upright face, taken from the face so that no rounding of the way there shows.
    fn flush(&self, surface: &Surface, at: V) -> V {
        let Some(obstacle) = self.obstacles.find(&surface.key) else { return at };
        let on = self.obstacles.hull(obstacle).support(surface.normal) + surface.normal * obstacle.radius;
        if surface.normal.x == 0.0 { V::new(at.x, on.y) } else { V::new(on.x, at.y) }
    }

    /// Whether a surface is only the side of a seam.
    #[inline]
    fn is_internal(&self, obstacle: &Obstacle, surface: &Surface, at: V) -> bool {
        let is_at_corner = surface.is_flat() && !obstacle.is_sure(surface);
        if is_at_corner { self.is_buried(surface, obstacle, at) } else { self.is_hidden(surface, obstacle, at) }
    }

    /// Of the true surfaces here that the line heads into, the one most like the false one.
    ///
    /// If there is none, the obstacle blocks with the side that the line gets deep through, whose normal is `deep`, or
    /// with a true face beside that. But the line goes on if it stays just under a true face, or if that side is a
    /// one-way top that no floor leads to.
    #[inline(never)]
    fn true_surface(&mut self, own: Surface, deep: V, at: V, line: &Line) -> Option<Surface> {
        let mut contacts = Contacts::none();
        self.contacts(at, &mut contacts);
        // A buried face is listed if it bars some way, which need not be this one.
        let is_passed = |surface: &Surface, it: &Obstacle| {
            self.sinks(it, at, line.way).is_none() && self.is_internal(it, surface, at)
        };
        let opposed = contacts.surfaces.iter().filter(|surface| {
            surface.normal.dot(line.way) < -Tolerance::ALIKE
                && !self.obstacles.find(&surface.key).is_some_and(|it| is_passed(surface, it))
        });
        let likeness = |surface: &Surface| surface.normal.dot(own.normal);
        let best = opposed.reduce(|best, surface| if likeness(surface) > likeness(best) { surface } else { best });
        best.copied().or_else(|| {
            let obstacle = self.obstacles.find(&own.key)?;
            let is_skimmed = |face: Surface| {
                let least_gap = face.gap + min(face.normal.dot(line.way) * line.length, 0.0);
                least_gap >= -Tolerance::BRUSH * obstacle.tol && !self.is_buried(&face, obstacle, at)
            };
            let holds = obstacle.one_way.is_none() || contacts.surfaces.iter().any(|it| obstacle.faces_out(it.normal));
            let side = Surface { normal: deep, span: if own.normal == deep { own.span } else { CURVED }, ..own };
            // A true face that the body meets only corner to corner is not among its contacts.
            let is_true = |face: &Surface| {
                face.normal.dot(line.way) < -Tolerance::ALIKE
                    && obstacle.faces_out(face.normal)
                    && !self.is_buried(face, obstacle, at)
            };
            let face = || self.faces_at(obstacle, at).find(is_true).filter(|_| deep == own.normal);
            (holds && !self.faces_at(obstacle, at).any(is_skimmed)).then(|| face().unwrap_or(side))
        })
    }
}

#[inline]
fn keep_first(first: &mut Option<Obstruction>, block: Option<Obstruction>, cursor: Cursor) {
    let Some(block) = block else { return };
    let rank = (block.deep, block.key);
    if cursor.0.is_none_or(|done| rank > done) && first.is_none_or(|first| rank < (first.deep, first.key)) {
        *first = Some(block);
    }
}

/// `near` is the gap from the line's start to the obstacle or, if that is not near, to any tangent of it.
#[inline(always)]
fn block(obstacle: &Obstacle, near: Gap, hull: Hull<'_>, line: &Line) -> Option<Obstruction> {
    let (tol, gap) = (obstacle.tol, near.distance);
    if !line.may_reach(near, tol) {
        return None;
    }
    let mut block = Obstruction { key: obstacle.key, deep: 0.0, distance: 0.0, normal: near.normal };
    let entry = if gap > tol { Some(hull.enter(line.from, line.way, obstacle.radius)?) } else { None };
    let closing = entry.map_or(0.0, |entry| -line.way.dot(entry.normal));
    if let Some(Entry { distance, normal }) =
        entry.filter(|_| closing > 0.25 && obstacle.radius > Tolerance::PROBE * tol)
    {
        // A line that goes so squarely into something so round is sure to get deep.
        (block.deep, block.distance, block.normal) = (distance + Tolerance::GRAZE * tol / closing, distance, normal);
    } else if gap > -Tolerance::GRAZE * tol {
        let deep = hull.enter(line.from, line.way, obstacle.radius - Tolerance::GRAZE * tol)?;
        let is_flat = hull.face(deep.normal).is_some();
        let is_upright = is_flat && (deep.normal.x == 0.0 || deep.normal.y == 0.0);
        // A step that rounding would undo is not taken, or the body would never come to rest.
        let is_there = match is_upright {
            true => gap <= 0.0 || (gap < tol && (line.from - deep.normal * gap).round() == line.from.round()),
            false => gap <= Tolerance::SETTLED * tol,
        };
        if !is_there {
            let entry = entry.or_else(|| hull.enter(line.from, line.way, obstacle.radius)).unwrap_or(deep);
            (block.distance, block.normal) = (entry.distance, entry.normal);
        }
        block.deep = deep.distance;
        if is_flat {
            block.normal = deep.normal;
        }
    }
    if line.length - block.distance <= min(Tolerance::DUST * tol, line.length * 0.5) {
        return None;
    }
    if obstacle.one_way.is_some() {
        if gap < -tol {
            return None;
        }
        if !obstacle.faces_out(block.normal) {
            block.normal = top_at_corner(obstacle, hull, line.from + line.way * block.distance, line.way)?;
        }
    }
    Some(block)
}

/// A line that enters a one-way piece from the side, but within the tolerance of its top, has met the top.
fn top_at_corner(obstacle: &Obstacle, hull: Hull<'_>, at: V, way: V) -> Option<V> {
    let mut tops = hull.faces().filter(|face| obstacle.faces_out(face.normal));
    let top = tops.find(|face| {
        let (height, along) = face.locate(at);
        face.normal.dot(way) < -Tolerance::ASKEW
            && (height - obstacle.radius).abs() <= obstacle.tol
            && (-obstacle.tol..=face.length + obstacle.tol).contains(&along)
    });
    top.map(|face| face.normal)
}
