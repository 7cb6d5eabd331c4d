//! Rays.
//!
//! A ray has no width, so it would fit down any seam. A piece stops it if the piece lies on both sides of it. A piece
//! that lies on one side is only grazed, but grazing one on each side at once is a hit.

mod crossing;
mod quick_test;
mod seams;

use crate::Hit;
use crate::broad_phase::{Admits, Item};
use crate::collide::Line;
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V, min};
use crate::shape::{Core, Piece};
use crate::sort::Sort;
use crate::store::{ColliderView, Store};
use crossing::{Crossing, Sides};
use quick_test::QuickTest;

pub(crate) struct Ray<'a> {
    store: &'a Store,
    filter: QueryFilter<'a>,
    tol: Tolerance,
    line: Line,
    length: f64,
    /// From its start to its end.
    by: V,
}

/// A hit before its collider has been read, which in a large level takes longer than finding it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RawHit {
    collider: u32,
    cell: Option<[u32; 2]>,
    point: V,
    normal: V,
    distance: f64,
}

impl RawHit {
    /// Inlined, so that a caller who never asks who was hit does not wait to read it.
    #[inline(always)]
    pub fn to_hit(self, store: &Store) -> Hit {
        Hit::new(store, self.collider, self.cell, self.point, self.normal, self.distance)
    }
}

/// What a ray has crossed so far.
struct Met {
    first: Option<Crossing>,
    /// The hits, if more than the first is wanted.
    all: Option<Vec<Crossing>>,
    grazes: Vec<Crossing>,
    per_length: f64,
}

impl Met {
    /// Returns the share of the ray that still matters.
    #[inline(always)]
    fn add(&mut self, crossing: Crossing) -> f64 {
        if (crossing.sides != Sides::BOTH) | self.all.is_some() {
            self.list(crossing);
            return 1.0;
        }
        crossing.keep_if_first(&mut self.first);
        // What comes a little later may still tie with it.
        min((crossing.enter + crossing.tol * 2.0) * self.per_length, 1.0)
    }

    #[inline(never)]
    fn list(&mut self, crossing: Crossing) {
        let Some(all) = self.all.as_mut().filter(|_| crossing.sides == Sides::BOTH) else {
            return self.grazes.push(crossing);
        };
        match all.last_mut().filter(|last| last.collider == crossing.collider) {
            Some(last) => *last = std::cmp::min_by(*last, crossing, Crossing::order),
            None => all.push(crossing),
        }
    }
}

impl<'a> Ray<'a> {
    #[inline]
    pub fn new(store: &'a Store, from: V, to: V, filter: QueryFilter<'a>) -> Ray<'a> {
        let length = (to - from).length();
        let way = if length > 0.0 { (to - from) / length } else { -V::up(store.y_up()) };
        Ray { store, filter, tol: store.tolerance(), line: Line { from, way }, length, by: to - from }
    }

    #[inline]
    pub fn first(&self) -> Option<RawHit> {
        let mut met = Met { first: None, all: None, grazes: Vec::new(), per_length: 1.0 / self.length };
        self.follow(&mut met);
        self.first_of(met.first, met.grazes)
    }

    #[inline(always)]
    fn first_of(&self, mut best: Option<Crossing>, mut grazes: Vec<Crossing>) -> Option<RawHit> {
        if !grazes.is_empty() {
            seams::pinches(&mut grazes).into_iter().for_each(|pinch| pinch.keep_if_first(&mut best));
        }
        self.hit(best.as_ref()?, &grazes, true)
    }

    /// Each collider's first hit, nearest first.
    pub fn all(&self) -> Vec<Hit> {
        let mut met = Met { first: None, all: Some(Vec::new()), grazes: Vec::new(), per_length: 0.0 };
        self.follow(&mut met);
        self.all_of(met.all.unwrap_or_default(), met.grazes)
    }

    fn all_of(&self, mut firsts: Vec<Crossing>, mut grazes: Vec<Crossing>) -> Vec<Hit> {
        firsts.extend(seams::pinches(&mut grazes));
        firsts.order_by(|a, b| a.collider.cmp(&b.collider).then(a.order(b)));
        firsts.dedup_by_key(|first| first.collider);
        let mut hits: Vec<Hit> =
            firsts.iter().filter_map(|first| Some(self.hit(first, &grazes, false)?.to_hit(self.store))).collect();
        hits.order_by(|a, b| a.distance().total_cmp(&b.distance()).then(a.collider().cmp(&b.collider())));
        hits
    }

    /// Finds the hits and grazes, roughly nearest first.
    fn follow(&self, met: &mut Met) {
        let wanted = self.filter.wanted();
        let surely_seen = if self.filter.sees_all_fixed(self.store) { wanted.mask } else { 0 };
        self.store.items_and_layers_along(
            [self.line.from, self.by, V::splat(self.tol.base)],
            wanted,
            #[inline(always)]
            |item, layers| match item {
                Item::Piece(index, piece) => self.test_piece(index, &piece, layers & surely_seen != 0, met),
                Item::Whole(index) => self.test_collider(index, met),
            },
        );
    }

    #[inline(never)]
    fn test_collider(&self, index: u32, met: &mut Met) -> f64 {
        let Some(collider) = self.seen(index) else { return 1.0 };
        let (placed, is_plain) = (collider.placed(), !collider.is_one_way());
        let mut pad = self.tol.at(self.line.from.abs() + self.by.abs());
        if pad > self.tol.base * Tolerance::PROBE {
            // The far end of a very long ray must not make it fat.
            pad = min(pad, self.tol.within(placed.bounds()));
        }
        placed.pieces_along(
            self.line.from,
            self.by,
            // A piece may be grazed both to one side of the ray and beyond its end.
            V::splat(pad * Tolerance::CORNER),
            #[inline(always)]
            |piece| self.test_piece(index, piece, is_plain && !piece.one_way, met),
        )
    }

    #[inline]
    fn seen(&self, index: u32) -> Option<ColliderView<'a>> {
        let collider = self.store.collider_at(index);
        let is_seen = self.filter.wanted().admits(collider.layers(), collider.mask()) && self.filter.sees(collider);
        is_seen.then_some(collider)
    }

    /// `is_plain` says that the piece is known to be seen and not one-way, so its collider need not be read.
    #[inline(always)]
    fn test_piece(&self, index: u32, piece: &Piece, is_plain: bool, met: &mut Met) -> f64 {
        let Aabb { min, max } = piece.core;
        if piece.corners.is_empty() && piece.radius == 0.0 && min.x < max.x && min.y < max.y {
            // The same test, which is quicker when compiled for four corners.
            let points = &[min, V::new(max.x, min.y), max, V::new(min.x, max.y)];
            return self.test_core(index, piece, Core { points, radius: 0.0 }, is_plain, met);
        }
        self.test_any(index, *piece, is_plain, met)
    }

    #[inline(never)]
    fn test_any(&self, index: u32, piece: Piece, is_plain: bool, met: &mut Met) -> f64 {
        self.test_core(index, &piece, piece.to_core(&mut [V::ZERO; 4]), is_plain, met)
    }

    #[inline(always)]
    fn test_core(&self, index: u32, piece: &Piece, core: Core, is_plain: bool, met: &mut Met) -> f64 {
        let is_plain = || is_plain || !piece.one_way && self.seen(index).is_some_and(|it| !it.is_one_way());
        match self.quick_test(core, self.tol.within(piece.bounds())) {
            QuickTest::Miss => 1.0,
            QuickTest::Hit(span) if is_plain() => {
                met.add(self.through(index, piece, core, span, self.tol.at(self.line.at(span.enter))))
            }
            _ => self.test_exactly(index, *piece, met),
        }
    }

    #[cold]
    fn test_exactly(&self, index: u32, piece: Piece, met: &mut Met) -> f64 {
        self.seen(index)
            .and_then(|collider| self.exact_test(collider, &piece))
            .map_or(1.0, |crossing| met.add(crossing))
    }

    /// `may_switch` lets the hit go to another collider, if that one owns the surface.
    #[inline(always)]
    fn hit(&self, crossing: &Crossing, grazes: &[Crossing], may_switch: bool) -> Option<RawHit> {
        // Which of the later grazes were seen depends on the index, so they must not count.
        let is_grazed = grazes.iter().any(|graze| graze.enter <= crossing.enter + crossing.tol);
        let is_plain = crossing.is_clean && !is_grazed || crossing.is_inside;
        let found = if is_plain { *crossing } else { self.on_true_surface(crossing, grazes, may_switch) };
        // A ray of no length points into nothing.
        (self.length > 0.0 || found.is_inside).then(|| self.raw_hit(&found))
    }

    #[inline]
    fn raw_hit(&self, found: &Crossing) -> RawHit {
        let mut point = self.line.at(found.enter);
        // On an upright face, rounding in the ray must not show.
        if let Some(on_face) = found.on_face {
            point.x = if found.normal.y == 0.0 { on_face.x } else { point.x };
            point.y = if found.normal.x == 0.0 { on_face.y } else { point.y };
        }
        RawHit { collider: found.collider, cell: found.cell, point, normal: found.normal, distance: found.enter }
    }
}

#[cfg(test)]
mod tests;
