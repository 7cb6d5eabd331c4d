//! Turning in a slide or a walk: the actor gives way to what it meets, by the shortest steps that keep it clear.
//!
//! Only a piece that a swing would sink into holds the actor, so a seam never does. Each such piece allows a half plane
//! of drifts, bounded by an axis that parts the two: the actor stays on its own side of even a wall of no thickness.
//! The drift is the shortest that they all allow. With none, the swing is halved until it is too small to matter.

use super::pairs::{Pair, faces};
use super::{MAX_SWING, Turner};
use crate::collide::{Swing, are_opposite, gap};
use crate::error::Result;
use crate::math::{Both, Rot, Tolerance, V, max, min};
use crate::shape::Convex;
use smallvec::SmallVec;

/// Walls so nearly parallel that they would squeeze the actor out this many times as fast as it turns jam it instead.
const MAX_LEVERAGE: f64 = 64.0;

/// A piece that the actor is giving way to.
struct Hold<'a> {
    pair: Pair<'a>,
    /// Out of the piece, as it was when the turn had come to `angle`.
    normal: V,
    angle: f64,
    is_listed: bool,
    /// The actor's part at the end of the swing that is being tried, if that had no drift.
    body: Convex,
}

/// The drifts that go at least `least` along `normal`.
#[derive(Clone, Copy)]
struct HalfPlane {
    normal: V,
    least: f64,
}

type HalfPlanes = SmallVec<[HalfPlane; 4]>;

impl HalfPlane {
    /// How much farther than it must a drift goes.
    fn spare(&self, drift: V) -> f64 {
        drift.dot(self.normal) - self.least
    }
}

impl<'a> Turner<'a> {
    pub(super) fn give_way(&mut self) -> Result<()> {
        let (tol, reach) = (self.pairs.tol, self.pairs.reach);
        // A corner goes round an arc while the drift is straight. This angle keeps the two within `SETTLED`.
        let longest = min((8.0 * Tolerance::SETTLED * tol / reach).sqrt(), MAX_SWING);
        let (mut holds, mut stride) = (SmallVec::<[Hold; 2]>::new(), longest);
        while self.left > 0.0 {
            let on_the_spot = self.swing(if holds.is_empty() { MAX_SWING } else { stride });
            let way = self.clear_of(&mut holds, on_the_spot);
            self.pairs.cover(way.as_ref().map_or(&on_the_spot, |(swing, _)| swing))?;
            if let Some((swing, planes)) = way {
                match self.pairs.first_impact(&swing) {
                    None => {
                        self.take(&swing, 1.0);
                        self.renew(&mut holds, &planes, &swing);
                        stride = min(stride * 2.0, longest);
                        continue;
                    }
                    Some((pair, impact)) if holds.iter().all(|hold| hold.pair.key() != pair.key()) => {
                        let angle = self.pairs.angle + swing.angle * impact.share;
                        if holds.is_empty() {
                            self.take(&swing, max(impact.share - 0.5 * longest / swing.angle.abs(), 0.0));
                        }
                        let (normal, body) = (impact.gap.normal, self.pairs.parts[pair.part].now.clone());
                        holds.push(Hold { pair, normal, angle, is_listed: false, body });
                        continue;
                    }
                    Some(_) => {}
                }
            }
            stride = on_the_spot.angle.abs() * 0.5;
            if stride * reach <= Tolerance::LEVEL * tol {
                holds.iter_mut().for_each(|hold| self.list_if_touching(hold));
                break;
            }
        }
        Ok(())
    }

    /// The swing with the shortest drift that ends clear of the holds, and what each of them allows.
    fn clear_of(&self, holds: &mut [Hold], swing: Swing) -> Option<(Swing, HalfPlanes)> {
        if holds.is_empty() {
            return Some((swing, HalfPlanes::new()));
        }
        let (tol, end) = (self.pairs.tol, self.pairs.angle + swing.angle);
        for hold in &mut *holds {
            hold.body = swing.carry(self.pairs.parts[hold.pair.part].now.core(), 1.0);
        }
        let each = |plane: &dyn Fn(usize, &Hold) -> HalfPlane| -> HalfPlanes {
            holds.iter().enumerate().map(|(nth, hold)| plane(nth, hold)).collect()
        };
        // The old axis may belong to a face of the piece, or have turned with a face of the body.
        let planes = each(&|_, hold| {
            let turned = Rot::radians(end - hold.angle).apply(hold.normal);
            let [stays, turns] = [hold.normal, turned].both(|normal| self.half_plane(&hold.pair, &hold.body, normal));
            if turns.least < stays.least { turns } else { stays }
        });
        let most = MAX_LEVERAGE * (self.pairs.travel(&swing) + tol);
        let solve = |planes: HalfPlanes| {
            let drift = shortest_drift(&planes, tol).filter(|drift| drift.length() <= most)?;
            Some((Swing { drift, ..swing }, planes))
        };
        // A corner that has slid up to a corner can slip off it, along another axis that parts the two.
        let slip_along = |axis: V| {
            solve(each(&|nth, hold| match self.half_plane(&hold.pair, &hold.body, axis) {
                new if new.least <= tol => new,
                _ => planes[nth],
            }))
        };
        let slip = |hold: &Hold| {
            faces(&hold.pair.piece).find_map(slip_along).or_else(|| faces(&hold.body).find_map(|out| slip_along(-out)))
        };
        let Some(rough) = solve(HalfPlanes::from_slice(&planes)) else {
            let is_last_try = self.pairs.travel(&swing) <= Tolerance::SETTLED * tol;
            return if is_last_try { holds.iter().find_map(slip) } else { None };
        };
        // There the body is clear, and has its true normals, which may ask for less.
        let truer = each(&|nth, Hold { pair, body, .. }| {
            let mut there = body.clone();
            there.points.iter_mut().for_each(|corner| *corner += rough.0.drift);
            if are_opposite(there.core(), pair.piece.core(), planes[nth].normal) {
                return planes[nth];
            }
            let normal = gap(there.core(), pair.piece.core(), planes[nth].normal).normal;
            self.half_plane(pair, body, self.pairs.across_seams(pair, &there, normal))
        });
        solve(truer).or(Some(rough))
    }

    /// The drifts that part a body from a piece along this normal.
    fn half_plane(&self, pair: &Pair, body: &Convex, normal: V) -> HalfPlane {
        HalfPlane { normal, least: pair.padding - pair.separation(body, normal) }
    }

    /// After a swing: lists the holds that pushed, and lets go of those that have been left behind.
    fn renew(&mut self, holds: &mut SmallVec<[Hold<'a>; 2]>, planes: &[HalfPlane], swing: &Swing) {
        let (tol, mut planes) = (self.pairs.tol, planes.iter());
        holds.retain(|hold| {
            let Some(plane) = planes.next() else { return false };
            (hold.normal, hold.angle) = (plane.normal, self.pairs.angle);
            self.pairs.set_axis(&hold.pair, plane.normal);
            if plane.least > 0.0 {
                self.list_if_touching(hold);
            }
            plane.spare(swing.drift) <= self.pairs.travel(swing) + tol && hold.pair.faces_out(plane.normal)
        });
    }

    fn list_if_touching(&mut self, hold: &mut Hold) {
        let body = &self.pairs.parts[hold.pair.part].now;
        if !hold.is_listed && self.half_plane(&hold.pair, body, hold.normal).least >= -self.pairs.tol {
            hold.is_listed = true;
            self.note(&hold.pair, hold.normal);
        }
    }
}

/// The point nearest the origin that is in all the half planes: the origin, a point on one edge, or where two cross.
fn shortest_drift(planes: &[HalfPlane], tol: f64) -> Option<V> {
    if planes.iter().all(|plane| plane.least <= 0.0) {
        return Some(V::ZERO);
    }
    let mut best: Option<V> = None;
    let mut offer = |drift: V| {
        // Opposite walls that fit the actor exactly must not rule each other out by rounding.
        let is_allowed = || planes.iter().all(|plane| plane.spare(drift) >= -Tolerance::LEVEL * tol);
        if best.is_none_or(|best| drift.dot(drift) < best.dot(best)) && is_allowed() {
            best = Some(drift);
        }
    };
    for (nth, a) in planes.iter().enumerate() {
        if a.least > 0.0 {
            offer(a.normal * a.least);
        }
        for b in &planes[..nth] {
            let sine = a.normal.cross(b.normal);
            if sine.abs() > Tolerance::PARALLEL {
                offer((a.normal.perp() * b.least - b.normal.perp() * a.least) / sine);
            }
        }
    }
    best
}
