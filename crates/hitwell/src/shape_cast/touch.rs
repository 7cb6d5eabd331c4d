//! What an actor touches on its way, in order, so that a tick can report even what it has left behind.

use super::Caster;
use super::body::Form;
use super::sweep::Line;
use crate::collide::{Hull, Minkowski};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Convex, Placed};
use crate::store::{ActorView, ColliderView, Store};
use crate::{ActorId, ColliderId};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Touch {
    /// How far along its leg of the path.
    distance: f64,
    other: ColliderId,
    mine: ColliderId,
}

/// Pairs of colliders in the order touched. A pair may be listed more than once.
pub(crate) struct Touches(SmallVec<[Touch; 12]>);

/// One straight stretch of a path.
pub(crate) struct Leg {
    pub(super) line: Line,
    by: V,
    tolerance: Tolerance,
}

impl Touches {
    #[inline]
    pub fn none() -> Touches {
        Touches(SmallVec::new())
    }

    /// Adds what an actor touches along a path, but for the actors that travel with it.
    pub fn follow(&mut self, store: &Store, owner: ActorView<'_>, path: &[V], is_fellow: &dyn Fn(ActorId) -> bool) {
        self.by_legs(store, owner, path, |touches, leg, mine, placed| {
            let (from, pad) = leg.fattened(placed.bounds());
            store.along(from, leg.by, pad, mine.wanted(), &mut |other| {
                if !is_fellow(other.actor()) {
                    touches.test(leg, mine, placed, other);
                }
                1.0
            });
        });
    }

    #[inline]
    fn by_legs(
        &mut self,
        store: &Store,
        owner: ActorView<'_>,
        path: &[V],
        mut search: impl FnMut(&mut Touches, &Leg, ColliderView<'_>, &Placed<'_>),
    ) {
        for index in 0..path.len().max(2) - 1 {
            let (from, start) = (path[index], self.0.len());
            let by = path.get(index + 1).map_or(V::ZERO, |&to| to - from);
            let leg = Leg::new(from, by, store.tolerance());
            for mine in owner.colliders().filter(|mine| mine.is_enabled()) {
                search(self, &leg, mine, &mine.placed_at(V::ZERO));
            }
            self.sort_from(start);
        }
    }

    /// Puts the touches of one leg in order.
    #[inline]
    pub(super) fn sort_from(&mut self, start: usize) {
        if self.0.len() > start + 1 {
            self.0[start..].sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        }
    }

    /// Adds the touch, if there is one, of two upright pieces. Only the first counts of those in a row of one collider.
    #[inline(always)]
    pub(super) fn test_upright(
        &mut self,
        leg: &Leg,
        (mine, ours): (ColliderView<'_>, &Form),
        (other, theirs): (ColliderView<'_>, &Form),
    ) {
        let Some(distance) = leg.meets(Hull::upright(theirs.grown_by(ours)), ours, theirs, share(mine, other)) else {
            return;
        };
        match self.0.last_mut().filter(|last| (last.other, last.mine) == (other.id(), mine.id())) {
            Some(last) => last.distance = min(last.distance, distance),
            None => self.0.push(Touch { distance, other: other.id(), mine: mine.id() }),
        }
    }

    fn test(&mut self, leg: &Leg, mine: ColliderView<'_>, placed: &Placed<'_>, other: ColliderView<'_>) {
        let mut latest = self.0.iter().rev().take(self.0.inline_size());
        if !mine.can_meet(other) || latest.any(|touch| (touch.other, touch.mine) == (other.id(), mine.id())) {
            return;
        }
        let theirs = other.placed();
        if let (Some(ours), Some(theirs)) = (Form::of_rounded_box(placed), Form::of_rounded_box(&theirs)) {
            self.test_upright(leg, (mine, &ours), (other, &theirs));
        } else if let Some(distance) = leg.meets_pieces(placed, &theirs, share(mine, other)) {
            self.0.push(Touch { distance, other: other.id(), mine: mine.id() });
        }
    }

    #[inline]
    pub fn record(&self, store: &mut Store) {
        self.0.iter().for_each(|touch| store.touch(touch.mine, touch.other));
    }
}

impl Caster<'_> {
    /// Adds what the body, which is this actor, touches along a path. Usually that needs no new search.
    #[inline]
    pub fn follow(&self, owner: ActorView<'_>, path: &[V], touches: &mut Touches) {
        let store = self.view.store;
        if !(self.view.is_plain() && self.covers(Aabb::of_list(path))) {
            return touches.follow(store, owner, path, &|_| false);
        }
        touches.by_legs(store, owner, path, |touches, leg, mine, placed| {
            self.near.iter().for_each(|&other| touches.test(leg, mine, placed, store.collider_at(other)));
        });
    }
}

/// The share of the tolerance within which two colliders touch.
#[inline]
fn share(mine: ColliderView<'_>, other: ColliderView<'_>) -> f64 {
    if mine.is_strict() | other.is_strict() { -Tolerance::DELVE } else { Tolerance::BRUSH }
}

impl Leg {
    #[inline]
    pub(super) fn new(from: V, by: V, tolerance: Tolerance) -> Leg {
        Leg { line: Line::new(from, by), by, tolerance }
    }

    /// The start and half size of a line that covers all that something with these bounds may touch.
    fn fattened(&self, bounds: Aabb) -> (V, V) {
        let from = self.line.from + bounds.center();
        let farthest = from.abs().max((from + self.by).abs()) + bounds.half();
        (from, bounds.half() + V::splat(self.tolerance.at(farthest)))
    }

    /// How far along the leg two pieces come within this share of the tolerance. `hull` is the one grown by the other.
    #[inline(always)]
    fn meets(&self, hull: Hull<'_>, ours: &Form, theirs: &Form, share: f64) -> Option<f64> {
        if share > 0.0 && hull.gap(self.line.from).distance <= ours.radius + theirs.radius + share * self.tolerance.base
        {
            return Some(0.0);
        }
        self.meets_later(hull, ours, theirs, share)
    }

    fn meets_later(&self, hull: Hull<'_>, ours: &Form, theirs: &Form, share: f64) -> Option<f64> {
        let reached = |tol: f64| self.line.reaches(hull, ours.radius + theirs.radius + share * tol);
        let most = self.tolerance.within(theirs.bounds());
        if most == self.tolerance.base {
            return reached(most);
        }
        // The tolerance depends on the place of contact, which is somewhere in the bounds of both.
        let at = self.line.from + self.line.way * reached(if share > 0.0 { most } else { self.tolerance.base })?;
        let shared = theirs.bounds().clip(ours.bounds().shifted(at));
        let nearest = V::ZERO.max(shared.min).min(shared.max);
        reached(if share > 0.0 { self.tolerance.at(nearest) } else { self.tolerance.within(shared) })
    }

    fn meets_pieces(&self, ours: &Placed<'_>, theirs: &Placed<'_>, share: f64) -> Option<f64> {
        let outline = |piece: &Convex| Form::upright(Aabb::of_list(&piece.points), piece.radius);
        let mut first = f64::INFINITY;
        let (from, pad) = self.fattened(ours.bounds());
        theirs.pieces_along(from, self.by, pad, |other| {
            let (form, is_upright) = (outline(&other.convex), other.convex.upright_core().is_some());
            let room = self.tolerance.around(form.bounds()).shifted(-self.line.from);
            ours.each_piece(room.join(room.shifted(-self.by)), |mine| {
                let own = outline(&mine.convex);
                let distance = if is_upright && mine.convex.upright_core().is_some() {
                    self.meets(Hull::upright(form.grown_by(&own)), &own, &form, share)
                } else {
                    let grown = Minkowski::new(&other.convex, &mine.convex);
                    self.meets(Hull { bounds: grown.core, edges: &grown.edges }, &own, &form, share)
                };
                first = min(first, distance.unwrap_or(first));
            });
            if first == 0.0 { -1.0 } else { min(first / max(self.line.length, f64::MIN_POSITIVE), 1.0) }
        });
        first.is_finite().then_some(first)
    }
}
