//! Rays.
//!
//! A ray has no width, so it would fit down any seam. A piece stops it if the piece lies on both sides of it. A piece
//! that lies on one side is only grazed, but grazing one on each side at once is a hit.

mod crossing;
mod lean;
mod seams;

use crate::Hit;
use crate::collide::Line;
use crate::filter::QueryFilter;
use crate::math::{Tolerance, V, min};
use crate::store::{ColliderView, Store};
use crossing::{Crossing, Sides};
use lean::Glance;

pub(crate) struct Ray<'a> {
    store: &'a Store,
    filter: QueryFilter<'a>,
    tol: Tolerance,
    line: Line,
    length: f64,
    /// The inverse of each part of the direction.
    per: V,
}

/// A hit before its collider has been read, which in a large level takes longer than finding it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strike {
    collider: u32,
    cell: Option<[u32; 2]>,
    point: V,
    normal: V,
    distance: f64,
}

impl Strike {
    /// Inlined, so that a caller who never asks who was hit does not wait to read it.
    #[inline(always)]
    pub fn to_hit(self, store: &Store) -> Hit {
        Hit::new(store, self.collider, self.cell, self.point, self.normal, self.distance)
    }
}

impl<'a> Ray<'a> {
    #[inline]
    pub fn new(store: &'a Store, from: V, to: V, filter: QueryFilter<'a>) -> Ray<'a> {
        let length = (to - from).length();
        let way = if length > 0.0 { (to - from) / length } else { -V::up(store.y_up()) };
        let per = V::new(1.0 / way.x, 1.0 / way.y);
        Ray { store, filter, tol: store.tolerance(), line: Line { from, way }, length, per }
    }

    #[inline]
    pub fn first(&self) -> Option<Strike> {
        self.first_by::<true>()
    }

    /// With `LEAN` off, boxes and circles take the same path as every other shape.
    #[inline]
    fn first_by<const LEAN: bool>(&self) -> Option<Strike> {
        let (mut best, mut grazes) = (None, Vec::new());
        self.each_collider(|collider| {
            self.meet::<LEAN>(collider, &mut best, &mut grazes);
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
        self.each_collider(|collider| {
            let mut best = None;
            self.meet::<true>(collider, &mut best, &mut grazes);
            firsts.extend(best);
            1.0
        });
        firsts.extend(seams::pinches(&mut grazes));
        firsts.sort_by(|a, b| a.collider.cmp(&b.collider).then(a.order(b)));
        firsts.dedup_by_key(|first| first.collider);
        let mut hits: Vec<Hit> =
            firsts.iter().filter_map(|first| Some(self.hit(first, &grazes, false)?.to_hit(self.store))).collect();
        hits.sort_by(|a, b| a.distance().total_cmp(&b.distance()).then(a.collider().cmp(&b.collider())));
        hits
    }

    #[inline]
    fn each_collider(&self, mut visit: impl FnMut(ColliderView<'_>) -> f64) {
        let (from, by) = (self.line.from, self.line.way * self.length);
        let pad = V::splat(self.tol.at(from.abs() + by.abs()));
        let mut visit = |collider: ColliderView<'_>| if self.filter.sees(collider) { visit(collider) } else { 1.0 };
        self.store.along(from, by, pad, self.filter.wanted(), &mut visit);
    }

    /// The share of the ray in which something could still come before, or tie with, the best so far.
    #[inline]
    fn share_before(&self, best: &Option<Crossing>) -> f64 {
        best.as_ref().map_or(1.0, |best| min((best.enter + best.tol * 2.0) / self.length, 1.0))
    }

    #[inline]
    fn meet<const LEAN: bool>(
        &self,
        collider: ColliderView<'_>,
        best: &mut Option<Crossing>,
        grazes: &mut Vec<Crossing>,
    ) {
        match if LEAN { self.glance(collider) } else { Glance::Unsure } {
            Glance::Miss => {}
            Glance::Hit(crossing) => crossing.keep_if_first(best),
            Glance::Unsure => self.meet_pieces(collider, best, grazes),
        }
    }

    fn meet_pieces(&self, collider: ColliderView<'_>, best: &mut Option<Crossing>, grazes: &mut Vec<Crossing>) {
        let (placed, by) = (collider.placed(), self.line.way * self.length);
        let far_end = self.tol.at(self.line.from).max(self.tol.at(self.line.from + by));
        let pad = V::splat(far_end.min(self.tol.within(placed.bounds())));
        placed.pieces_along(self.line.from, by, pad, |piece| {
            match self.cross(collider, &placed, piece) {
                Some(crossing) if crossing.sides == Sides::BOTH => crossing.keep_if_first(best),
                graze => grazes.extend(graze),
            }
            self.share_before(best)
        });
    }

    /// `may_switch` lets the hit go to another collider, if that one owns the surface.
    fn hit(&self, crossing: &Crossing, grazes: &[Crossing], may_switch: bool) -> Option<Strike> {
        // Which of the later grazes were seen depends on the index, so they must not count.
        let is_grazed = grazes.iter().any(|graze| graze.enter <= crossing.enter + crossing.tol);
        let is_plain = crossing.is_clean && !is_grazed || crossing.is_inside;
        let found = if is_plain { *crossing } else { self.on_true_surface(crossing, grazes, may_switch) };
        // A ray of no length points into nothing.
        (self.length > 0.0 || found.is_inside).then(|| self.strike(&found))
    }

    #[inline]
    fn strike(&self, found: &Crossing) -> Strike {
        let mut point = self.line.at(found.enter);
        // On an upright face, rounding in the ray must not show.
        if let Some(on_face) = found.on_face {
            point.x = if found.normal.y == 0.0 { on_face.x } else { point.x };
            point.y = if found.normal.x == 0.0 { on_face.y } else { point.y };
        }
        Strike { collider: found.collider, cell: found.cell, point, normal: found.normal, distance: found.enter }
    }
}

#[cfg(test)]
mod tests;
