//! What an actor touches on its way, in order, so that a tick can report even what it has left behind.

use super::body::{Body, Form};
use super::obstacle::{Obstacle, Obstacles};
use super::sweep::Line;
use super::{Caster, WorldView, is_in_the_open};
use crate::collide::Hull;
use crate::filter::Barriers;
use crate::list::List;
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::sort::Sort;
use crate::store::{ActorView, Pair, Store};
use crate::{ActorId, ColliderId};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Touch {
    /// How far along its leg of the path, and once that leg is done, along the whole path.
    distance: f64,
    /// The indices of the two colliders.
    other: u32,
    mine: u32,
}

/// So many touches need no allocation, and are looked through for a repeat.
const FEW: usize = 12;

/// Pairs of colliders in the order touched. A pair may be listed more than once.
pub(crate) struct Touches(List<Touch, FEW>);

pub(crate) type FixedOverlaps = List<Pair, 8>;

/// One straight stretch of a path.
struct Leg {
    line: Line,
    by: V,
    tolerance: Tolerance,
    /// How many touches came before it.
    earlier: usize,
}

impl Touches {
    #[inline]
    pub fn none() -> Touches {
        Touches(List::new())
    }

    /// Adds what an actor touches along a path, but for the actors that travel with it.
    pub fn follow(&mut self, store: &Store, owner: ActorView<'_>, path: &[V], is_fellow: &dyn Fn(ActorId) -> bool) {
        let is_open = |leg: &[V]| {
            is_in_the_open(store, owner, leg[0], leg[1] - leg[0], 0.0, &|_, other| is_fellow(other.actor()))
        };
        if path.len() > 1 && path.windows(2).all(is_open) {
            return;
        }
        let (view, mut body, mut obstacles) = (WorldView::new(store), Body::empty(), Obstacles::empty());
        body.add_actor(store, owner, Barriers::ALL, true);
        self.by_legs(store, path, &mut |touches, leg| {
            for (nth, part) in body.parts.iter().enumerate() {
                let Some(mine) = part.senses.map(|mine| store.collider_at(mine.index)) else { continue };
                let fat = leg.fattened(part.form.bounds());
                view.along(fat, mine.wanted(), &mut |other, source| {
                    if mine.can_meet(other) && !is_fellow(other.actor()) {
                        source.along(other, fat, 2.0 * part.form.bounds().half().x, |piece| {
                            obstacles.add_alone((&body, nth), (other, piece), (leg.line.from, 0.0));
                            match touches.test(leg, &body, &obstacles, &obstacles.list[0]) {
                                0.0 => -1.0,
                                first => min(first / max(leg.line.length, f64::MIN_POSITIVE), 1.0),
                            }
                        });
                    }
                    1.0
                });
            }
        });
    }

    fn by_legs(&mut self, store: &Store, path: &[V], search: &mut dyn FnMut(&mut Touches, &Leg)) {
        let mut travelled = 0.0;
        for index in 0..path.len().max(2) - 1 {
            let (from, earlier) = (path[index], self.0.len());
            let by = path.get(index + 1).map_or(V::ZERO, |&to| to - from);
            let line = Line::new(from, by);
            search(self, &Leg { line, by, tolerance: store.tolerance(), earlier });
            if self.0.len() > earlier + 1 {
                self.0[earlier..].order_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
            }
            self.0[earlier..].iter_mut().for_each(|touch| touch.distance += travelled);
            travelled += line.length;
        }
    }

    /// Notes where a leg touches an obstacle. Returns how far along it the two colliders are now known to have touched.
    #[inline]
    fn test(&mut self, leg: &Leg, body: &Body, obstacles: &Obstacles, obstacle: &Obstacle) -> f64 {
        let (part, other) = (&body.parts[obstacle.key.part as usize], obstacle.key.collider.index);
        let Some(ColliderId { index: mine, .. }) = part.senses else { return f64::INFINITY };
        let latest = self.0.len().saturating_sub(FEW);
        let known = (latest..self.0.len()).rfind(|&nth| (self.0[nth].other, self.0[nth].mine) == (other, mine));
        let first = known.map_or(f64::INFINITY, |nth| if nth < leg.earlier { 0.0 } else { self.0[nth].distance });
        if first == 0.0 {
            return first;
        }
        let share = Tolerance::on_path(obstacle.is_strict | part.is_strict);
        let Some(distance) = leg.meets(obstacles.hull(obstacle), &part.form, &obstacle.form, share) else {
            return first;
        };
        match known {
            Some(nth) => self.0[nth].distance = min(first, distance),
            None => self.0.push(Touch { distance, other, mine }),
        }
        min(first, distance)
    }

    /// How far along the path, and the indices of the collider of the actor and of what it touched.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (f64, u32, u32)> + Clone {
        self.0.iter().map(|touch| (touch.distance, touch.mine, touch.other))
    }

    #[inline]
    pub fn record(&self, store: &mut Store) {
        self.0.iter().for_each(|touch| store.touch_at([touch.mine, touch.other]));
    }
}

impl Caster<'_> {
    /// Adds what the body, which is this actor, touches along a path that it ends `at`. Usually that needs no new search.
    ///
    /// It then also lists the pairs with fixed colliders that overlap there, and says whether it is sure of them all.
    #[inline]
    pub fn follow(
        &mut self,
        owner: ActorView<'_>,
        path: &[V],
        at: V,
        is_timed: bool,
        touches: &mut Touches,
        fixed: &mut FixedOverlaps,
    ) -> bool {
        let is_covered = |&at: &V| self.covers(Aabb { min: at, max: at });
        if !(self.view.is_plain() && is_covered(&at) && path.iter().all(is_covered)) {
            touches.follow(self.view.store, owner, path, &|_| false);
            return false;
        }
        self.measure(at);
        if !self.obstacles.sensed.is_empty() {
            self.obstacles.measure_sensed(at);
        }
        let Caster { view: WorldView { store, .. }, body, obstacles, most_tol, .. } = &*self;
        let (parts, lists) = (&body.parts[..], [&obstacles.list[..], &obstacles.sensed[..]]);
        let pair = |it: &Obstacle| Some([parts[it.key.part as usize].senses?.index, it.key.collider.index]);
        // The last pair that is known to end touching.
        let (mut touching, mut is_sure) = (None, true);
        for list in lists {
            for obstacle in list {
                let part = &parts[obstacle.key.part as usize];
                let distance = obstacle.distance + obstacle.radius - obstacle.form.radius - part.form.radius;
                if distance > *most_tol {
                    continue;
                }
                let Some(own) = pair(obstacle).filter(|&own| Some(own) != touching) else { continue };
                let least = store.tolerance().at((at.abs() - V::splat(body.extent)).max(V::ZERO));
                let overlaps = distance <= least * Tolerance::BRUSH && !(obstacle.is_strict | part.is_strict);
                touching = if overlaps { Some(own) } else { touching };
                if obstacle.key.is_fixed() {
                    is_sure &= overlaps;
                    fixed.push(Pair::new(own[0], own[1]));
                }
            }
        }
        let is_by_path = |it: &Obstacle| {
            let is_near = |&corner: &V| it.tangent.locate(corner).0 <= it.radius + most_tol;
            it.distance <= *most_tol || path.iter().any(is_near)
        };
        // With nothing to come before or after it, it does not matter where that pair was first touched.
        let lone = touching.filter(|_| !is_timed);
        if lists
            .iter()
            .any(|list| list.iter().any(|it| pair(it).is_some_and(|own| Some(own) != lone) && is_by_path(it)))
        {
            let near: List<&Obstacle, 32> = lists.into_iter().flatten().filter(|it| is_by_path(it)).collect();
            touches.by_legs(store, path, &mut |touches, leg| {
                near.iter().for_each(|obstacle| _ = touches.test(leg, body, obstacles, obstacle));
            });
        } else if let Some([mine, other]) = lone {
            touches.0.push(Touch { distance: 0.0, other, mine });
        }
        is_sure
    }
}

impl Leg {
    /// The start, step and half size of a line that covers all that something with these bounds may touch.
    fn fattened(&self, bounds: Aabb) -> [V; 3] {
        let from = self.line.from + bounds.center();
        let farthest = from.abs().max((from + self.by).abs()) + bounds.half();
        [from, self.by, bounds.half() + V::splat(self.tolerance.at(farthest))]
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
        reached(if share > 0.0 { self.tolerance.least_within(shared) } else { self.tolerance.within(shared) })
    }
}
