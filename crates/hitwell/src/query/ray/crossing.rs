//! What one convex piece is to a ray: nothing, a graze or a hit.

use super::Ray;
use crate::collide::{Gap, Span, gap, one_way};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, Piece, PieceKey, Placed};
use crate::store::ColliderView;
use std::cmp::Ordering;

/// The sides of the ray on which a piece reaches farther than a graze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sides(pub [bool; 2]);

impl Sides {
    pub const BOTH: Sides = Sides([true; 2]);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// Its index.
    pub collider: u32,
    pub piece: PieceKey,
    pub cell: Option<[u32; 2]>,
    pub sides: Sides,
    pub enter: f64,
    /// Only that of a graze is worked out for sure.
    pub leave: f64,
    pub normal: V,
    /// A point of the face that is hit, if the ray meets that face exactly at `enter`.
    pub on_face: Option<V>,
    /// The tolerance where it enters.
    pub tol: f64,
    /// Whether it enters well away from the piece's corners and the ray's start.
    pub is_clean: bool,
    /// Whether the ray starts inside the piece, or on a buried seam of it.
    pub is_inside: bool,
}

impl Crossing {
    #[inline]
    pub fn order(&self, other: &Crossing) -> Ordering {
        let rest = |one: &Crossing| (!one.is_inside, one.collider, one.piece);
        self.enter.total_cmp(&other.enter).then_with(|| rest(self).cmp(&rest(other)))
    }

    #[inline]
    pub fn keep_if_first(self, best: &mut Option<Crossing>) {
        if best.as_ref().is_none_or(|best| self.order(best).is_lt()) {
            *best = Some(self);
        }
    }
}

impl Ray<'_> {
    /// Settles what the quick test is unsure of.
    pub(super) fn exact_test(&self, collider: ColliderView<'_>, piece: &Piece) -> Option<Crossing> {
        let (placed, mut spare) = (collider.placed(), [V::ZERO; 4]);
        let core = piece.to_core(&mut spare);
        let (span, mut sides, tol) = self.pass(core)?;
        if sides == Sides([false; 2]) && span.leave - span.enter <= tol && placed.is_one_piece() {
            // A mere speck has no sides, but a ray right through it hits it.
            sides = Sides::BOTH;
        }
        let mut crossing = Crossing { sides, ..self.through(collider.id().index, piece, core, span, tol) };
        if span.enter <= tol {
            crossing = self.at_start(core, crossing)?;
        }
        if crossing.enter > self.length {
            crossing = self.at_end(core, crossing)?;
        }
        match collider.one_way_up(piece.one_way) {
            Some(up) => self.one_way(&placed, piece, up, core, crossing),
            None => Some(crossing),
        }
    }

    /// The hit on a piece that lies to both sides of the ray.
    #[inline(always)]
    pub(super) fn through(&self, collider: u32, piece: &Piece, core: Core, span: Span, tol: f64) -> Crossing {
        let (point, clearance) = (self.line.at(span.enter), tol * Tolerance::CORNER);
        let to_corner = core.points.iter().fold(span.enter, |least, &at| min(least, (at - point).largest()));
        Crossing {
            collider,
            piece: piece.key(),
            cell: piece.cell,
            sides: Sides::BOTH,
            enter: span.enter + 0.0,
            leave: span.leave,
            normal: span.normal,
            on_face: Some(span.on_face),
            tol,
            is_clean: to_corner > clearance,
            is_inside: false,
        }
    }

    /// How the whole line passes a piece, and the tolerance there.
    fn pass(&self, core: Core) -> Option<(Span, Sides, f64)> {
        let located = core.points.iter().map(|&point| self.line.locate(point));
        let Aabb { min: low, max: high } = Aabb::of(located.clone()).padded(core.radius);
        let exact = if low.y <= 0.0 && high.y >= 0.0 { self.line.span(core, 0.0) } else { None };
        let nearest = || located.min_by(|a, b| a.y.abs().total_cmp(&b.y.abs())).map_or(0.0, |point| point.x);
        let place = exact.map_or_else(nearest, |span| span.enter);
        let tol = self.tol.at(self.line.at(max(0.0, min(place, self.length))));
        let graze = tol * Tolerance::TOUCH;
        if low.y > graze || high.y < -graze {
            return None;
        }
        let sides = Sides([low.y < -graze, high.y > graze]);
        let span = if sides == Sides::BOTH { exact } else { self.line.span(core, graze) }?;
        (span.leave >= 0.0).then_some((span, sides, tol))
    }

    /// For a piece that the ray starts in, on or just before.
    fn at_start(&self, core: Core, crossing: Crossing) -> Option<Crossing> {
        let Gap { distance, normal } = gap(Core::point(&self.line.from), core, -self.line.way);
        let (graze, is_hit) = (crossing.tol * Tolerance::TOUCH, crossing.sides == Sides::BOTH);
        let here = Crossing { enter: 0.0, on_face: None, ..crossing };
        if distance < -graze {
            return Some(Crossing { sides: Sides::BOTH, normal: -self.line.way, is_inside: true, ..here });
        }
        // A line has no inside to point into. Were it hit, no ray could leave the point where another had ended.
        if core.is_line() && distance <= if is_hit { crossing.tol * Tolerance::HAIR } else { graze } {
            return None;
        }
        if crossing.enter > 0.0 {
            return Some(crossing);
        }
        if is_hit && normal.dot(self.line.way) < -Tolerance::PARALLEL {
            return Some(Crossing { normal, ..here });
        }
        // It is leaving the piece, or running along it.
        let aside = self.line.way.cross(normal);
        let sides = if is_hit { Sides([aside > 0.0, aside <= 0.0]) } else { crossing.sides };
        (crossing.leave > graze * 2.0).then_some(Crossing { sides, ..here })
    }

    /// A ray that ends on a surface hits it.
    fn at_end(&self, core: Core, crossing: Crossing) -> Option<Crossing> {
        let reach = crossing.tol * Tolerance::TOUCH;
        let Gap { distance, normal } = gap(Core::point(&self.line.at(self.length)), core, -self.line.way);
        let arrives = match crossing.sides {
            Sides::BOTH => distance <= reach && normal.dot(self.line.way) < 0.0,
            _ => crossing.enter <= self.length + reach,
        };
        arrives.then_some(Crossing { enter: self.length, on_face: None, ..crossing })
    }

    /// A one-way piece counts only if it is met from above, by a ray that did not start in the shape or tile.
    fn one_way(&self, placed: &Placed, piece: &Piece, up: V, core: Core, crossing: Crossing) -> Option<Crossing> {
        let is_top = |normal: &V| one_way::blocks(up, *normal) && normal.dot(self.line.way) < 0.0;
        let graze = crossing.tol * Tolerance::TOUCH;
        // A ray that brushes the end of a top on its way into a side has met that top, or it would slip down a seam.
        let brushed = |(a, b): (V, V)| {
            let normal = Some((a - b).perp() / (a - b).length()).filter(is_top)?;
            let span = self.line.span(Core { points: &[a, b], radius: 0.0 }, graze)?;
            (span.enter <= crossing.enter + graze && span.leave >= -graze).then_some((normal, span.leave))
        };
        let own = Some((crossing.normal, crossing.enter)).filter(|(normal, _)| is_top(normal));
        let (normal, last) = own.or_else(|| core.sides().filter(|(a, b)| a != b).find_map(brushed))?;
        let enter = if last < crossing.enter - graze { max(last, 0.0) } else { crossing.enter };
        let is_on_it = crossing.enter > 0.0 || crossing.sides == Sides::BOTH || self.reaches_top(core, normal, graze);
        let is_inside = crossing.is_inside || one_way::is_point_inside(self.line.from, placed, piece, crossing.tol);
        let on_face = crossing.on_face.filter(|_| normal == crossing.normal);
        (is_on_it && !is_inside).then_some(Crossing {
            enter,
            normal,
            on_face,
            is_clean: crossing.is_clean && own.is_some(),
            ..crossing
        })
    }

    /// Whether the ray starts level with the face of a piece that has this normal, and not below it.
    fn reaches_top(&self, core: Core, normal: V, graze: f64) -> bool {
        core.points.iter().all(|&point| (point - self.line.from).dot(normal) + core.radius <= graze)
    }
}
