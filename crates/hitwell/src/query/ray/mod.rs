//! Rays.
//!
//! A ray has no width, so it would fit down any seam. A piece stops it if the piece lies on both sides of it. A piece
//! that lies on one side is only grazed, but grazing one on each side at once is a hit.

mod crossing;
mod lean;
mod seams;

use super::{Filter, Hit};
use crate::geometry::{Line, Tolerance, V, min};
use crate::store::{Body, Store};
use crossing::{Crossing, Sides};
use lean::Glance;

pub(crate) struct Ray<'a> {
    store: &'a Store,
    filter: Filter,
    tol: Tolerance,
    line: Line,
    length: f64,
    /// The inverse of each part of the direction.
    per: V,
}

impl<'a> Ray<'a> {
    #[inline]
    pub fn new(store: &'a Store, from: V, to: V, filter: Filter) -> Ray<'a> {
        let length = (to - from).length();
        let way = if length > 0.0 { (to - from) / length } else { -V::up(store.y_up()) };
        let per = V::new(1.0 / way.x, 1.0 / way.y);
        Ray { store, filter, tol: store.tolerance(), line: Line { from, way }, length, per }
    }

    #[inline]
    pub fn first(&self) -> Option<Hit> {
        self.first_by::<true>()
    }

    /// With `LEAN` off, boxes and circles take the same path as every other shape.
    #[inline]
    fn first_by<const LEAN: bool>(&self) -> Option<Hit> {
        let (mut best, mut grazes) = (None, Vec::new());
        self.each_body(|body| {
            self.meet::<LEAN>(body, &mut best, &mut grazes);
            self.share_before(&best)
        });
        if !grazes.is_empty() {
            seams::pinches(&mut grazes).into_iter().for_each(|pinch| pinch.keep_if_first(&mut best));
        }
        self.hit(&best?, &grazes, true)
    }

    /// Each collider's first hit, nearest first.
    pub fn all(&self) -> Vec<Hit> {
        let (mut firsts, mut grazes) = (Vec::new(), Vec::new());
        self.each_body(|body| {
            let mut best = None;
            self.meet::<true>(body, &mut best, &mut grazes);
            firsts.extend(best);
            1.0
        });
        firsts.extend(seams::pinches(&mut grazes));
        firsts.sort_by(|a, b| a.collider.cmp(&b.collider).then(a.order(b)));
        firsts.dedup_by_key(|first| first.collider);
        let mut hits: Vec<Hit> = firsts.iter().filter_map(|first| self.hit(first, &grazes, false)).collect();
        hits.sort_by(|a, b| a.distance().total_cmp(&b.distance()).then(a.collider().cmp(&b.collider())));
        hits
    }

    #[inline]
    fn each_body(&self, mut visit: impl FnMut(Body<'_>) -> f64) {
        let by = self.line.way * self.length;
        self.store.along(self.line.from, by, V::ZERO, self.filter.wanted(), |body| match self.filter.sees(body) {
            true => visit(body),
            false => 1.0,
        });
    }

    /// The share of the ray in which something could still come before, or tie with, the best so far.
    #[inline]
    fn share_before(&self, best: &Option<Crossing>) -> f64 {
        best.as_ref().map_or(1.0, |best| min((best.enter + best.tol * 2.0) / self.length, 1.0))
    }

    #[inline]
    fn meet<const LEAN: bool>(&self, body: Body<'_>, best: &mut Option<Crossing>, grazes: &mut Vec<Crossing>) {
        match if LEAN { self.glance(body) } else { Glance::Unsure } {
            Glance::Miss => {}
            Glance::Hit(crossing) => crossing.keep_if_first(best),
            Glance::Unsure => self.meet_pieces(body, best, grazes),
        }
    }

    fn meet_pieces(&self, body: Body<'_>, best: &mut Option<Crossing>, grazes: &mut Vec<Crossing>) {
        let (placed, by) = (body.placed(), self.line.way * self.length);
        let far_end = self.tol.at(self.line.from).max(self.tol.at(self.line.from + by));
        let pad = V::splat(far_end.min(self.tol.within(placed.bounds())));
        placed.pieces_along(self.line.from, by, pad, |piece| {
            match self.cross(body, &placed, piece) {
                Some(crossing) if crossing.sides == Sides::BOTH => crossing.keep_if_first(best),
                graze => grazes.extend(graze),
            }
            self.share_before(best)
        });
    }

    /// `may_switch` lets the hit go to another collider, if that one owns the surface.
    #[inline]
    fn hit(&self, crossing: &Crossing, grazes: &[Crossing], may_switch: bool) -> Option<Hit> {
        let is_plain = crossing.is_clean && grazes.is_empty() || crossing.is_inside;
        let found = if is_plain { *crossing } else { self.on_true_surface(crossing, grazes, may_switch) };
        let mut point = self.line.at(found.enter);
        // On an upright face, rounding in the ray must not show.
        if let Some(on_face) = found.on_face {
            point.x = if found.normal.y == 0.0 { on_face.x } else { point.x };
            point.y = if found.normal.x == 0.0 { on_face.y } else { point.y };
        }
        // A ray of no length points into nothing.
        let body = (self.length > 0.0 || found.is_inside).then(|| self.store.body(found.collider.index))?;
        Some(Hit::new(body, found.cell, point, found.normal, found.enter))
    }
}

#[cfg(test)]
mod tests;
