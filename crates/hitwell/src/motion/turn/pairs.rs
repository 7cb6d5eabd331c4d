//! A turning actor's convex parts, each paired with the pieces of the world that it may soon meet.
//!
//! An odometer adds up how far any point of the actor can have gone. A pair is not tested again until that could have
//! closed its gap, and the index is not searched again until it could have reached a piece that is not listed.

use crate::collide::{Gap, Impact, Swing, are_opposite, gap, one_way, separating_axis};
use crate::error::{Error, Result};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Rot, Tolerance, V, max};
use crate::shape::{Convex, Core, PieceKey, Points, TileKey};
use crate::shape_cast::bridges;
use crate::sort::Sort;
use crate::store::{self, ActorView, ColliderView, Store};
use crate::{ActorId, ColliderId};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// How many pairs of pieces one turn may look at, over all its swings.
const MAX_TESTS: u64 = 1 << 21;

/// How many swings like the next a search of the index provides for. An actor that gives way goes twice as far.
const FORESIGHT: f64 = 2.25;

/// The actor's colliders, each with one that it touched, in the order touched.
pub(super) type Touched = SmallVec<[store::Pair; 8]>;

/// [`Swing::reaches`] or [`Swing::sinks`].
type Find = fn(&Swing, Core, Core, f64, f64) -> Option<Impact>;

pub(super) struct Part<'a> {
    collider: ColliderView<'a>,
    /// Around the origin, at the angle that the turn starts from.
    start: Points,
    pub now: Convex,
    half_thickness: f64,
    /// Whether it only lies across a seam between two others. It then touches nothing.
    is_bridge: bool,
    has_open_seams: bool,
}

impl Part<'_> {
    fn start_bounds(&self) -> Aabb {
        Aabb::of_list(&self.start).padded(self.now.radius)
    }
}

#[derive(Clone)]
pub(super) struct Pair<'a> {
    pub part: usize,
    pub other: ColliderView<'a>,
    pub tile: TileKey,
    pub piece_key: PieceKey,
    pub piece: Convex,
    /// What makes a thin part too thick for a seam.
    pub padding: f64,
    blocks: bool,
    /// The piece's own up, if it is one-way.
    one_way: Option<V>,
    is_touched: bool,
    /// The reading of the odometer before which the two cannot meet.
    clear_until: f64,
    /// The normal of their gap when it was last known. It most likely still parts them, and is cheap to try.
    axis: V,
}

pub(super) struct Pairs<'a> {
    pub store: &'a Store,
    mask: u64,
    /// The riders by choice that block it.
    pub held: &'a [ActorId],
    pub parts: SmallVec<[Part<'a>; 2]>,
    /// In the order of their keys, so that nothing depends on the index.
    list: SmallVec<[Pair<'a>; 4]>,
    pub at: V,
    /// The radians turned so far.
    pub angle: f64,
    /// How far the farthest corner is from the pivot.
    pub reach: f64,
    pub tol: f64,
    odometer: f64,
    /// The reading up to which the list is complete.
    covered_until: f64,
    tests: u64,
}

impl Pair<'_> {
    pub fn key(&self) -> (ColliderId, PieceKey, usize) {
        (self.other.id(), self.piece_key, self.part)
    }

    /// Whether a side with this normal can block.
    pub fn faces_out(&self, normal: V) -> bool {
        self.one_way.is_none_or(|up| one_way::blocks(up, normal))
    }

    /// Whether this is the normal of a flat side of the piece.
    pub fn is_face(&self, normal: V) -> bool {
        self.piece.core().sides().any(|(a, b)| normal.dot(b - a).abs() < normal.cross(b - a) * Tolerance::PARALLEL)
    }

    fn support(&self, normal: V) -> V {
        self.piece.core().support(normal)
    }

    /// How far a body is from the piece along a unit vector.
    pub fn separation(&self, body: &Convex, normal: V) -> f64 {
        body.core().least(self.support(normal), normal) - body.radius - self.piece.radius
    }

    fn impact(&self, swing: &Swing, body: &Convex, level: f64, tol: f64, find: Find) -> Option<Impact> {
        let start = Gap { distance: self.separation(body, self.axis), normal: self.axis };
        if start.distance >= level {
            swing.advance(body.core(), self.piece.core(), start, level, tol)
        } else {
            find(swing, body.core(), self.piece.core(), level, tol)
        }
    }

    /// A body that meets a one-way piece where its top ends, as at the foot of a ramp, has met that top.
    fn on_top(&self, swing: &Swing, body: &Convex, impact: Impact, tol: f64) -> Impact {
        if self.faces_out(impact.gap.normal) {
            return impact;
        }
        let there = swing.carry(body.core(), impact.share);
        let top = faces(&self.piece).find(|&face| self.faces_out(face) && self.separation(&there, face) >= -tol);
        Impact { gap: Gap { normal: top.unwrap_or(impact.gap.normal), ..impact.gap }, ..impact }
    }

    fn touches(&self, point: V, tol: f64) -> bool {
        gap(Core::point(&point), self.piece.core(), V::UP).distance <= tol
    }
}

impl<'a> Pairs<'a> {
    /// With no actor yet. It is large, so it is filled in place.
    #[inline(always)]
    pub fn new(store: &'a Store, mask: u64) -> Pairs<'a> {
        let (parts, list, at) = (SmallVec::new(), SmallVec::new(), V::ZERO);
        Pairs {
            store,
            mask,
            held: &[],
            parts,
            list,
            at,
            angle: 0.0,
            reach: 0.0,
            tol: 0.0,
            odometer: 0.0,
            covered_until: -1.0,
            tests: 0,
        }
    }

    pub fn add_actor(&mut self, owner: ActorView<'a>) {
        let (at, mut squared) = (V::from(owner.at()), 0.0);
        for collider in owner.colliders().filter(|collider| collider.is_enabled()) {
            collider.placed_at(V::ZERO).each_run(Aabb::EVERYWHERE, &mut |piece| {
                let spare = &mut [V::ZERO; 4];
                let core = piece.to_core(spare);
                let now = Convex { points: Points::new(), radius: core.radius };
                let (start, half_thickness) = (Points::new(), core.half_thickness());
                self.parts.push(Part { collider, start, now, half_thickness, is_bridge: false, has_open_seams: true });
                let Some(Part { start, now, .. }) = self.parts.last_mut() else { return };
                for &corner in core.points {
                    squared = max(squared, corner.dot(corner));
                    start.push(corner);
                    now.points.push(corner + at);
                }
            });
        }
        // Rounding the angle moves the far end of a long body as much as rounding a position out there would.
        (self.at, self.reach) = (at, squared.sqrt());
        self.tol = self.store.tolerance().at(V::new(at.largest(), self.reach));
    }

    /// No point of the actor goes farther than this in a swing.
    pub fn travel(&self, swing: &Swing) -> f64 {
        self.reach * swing.angle.abs() + swing.drift.length()
    }

    /// Makes sure that all that a swing may meet is listed, and refuses a turn that has taken too much work.
    pub fn cover(&mut self, swing: &Swing) -> Result<()> {
        let travel = self.travel(swing);
        if self.odometer + travel > self.covered_until {
            self.gather(travel * FORESIGHT);
            if self.parts.len() > 1
                && let Some(near) = self.parts_near_lines()
            {
                self.bridge_seams(near);
                self.gather(travel * FORESIGHT);
            }
        }
        self.tests += (self.list.len() + self.parts.len()) as u64;
        if self.tests > MAX_TESTS {
            return Err(Error::TooMany { name: "tests of pieces in one turn", count: self.tests, limit: MAX_TESTS });
        }
        Ok(())
    }

    /// The bounds at the start of the parts that have open seams and may meet a wall of no thickness.
    fn parts_near_lines(&self) -> Option<Aabb> {
        let is_line = |pair: &&Pair| pair.blocks && pair.piece.core().half_thickness() < Tolerance::THIN * self.tol;
        let parts = self.list.iter().filter(is_line).map(|pair| &self.parts[pair.part]);
        parts.filter(|part| part.has_open_seams).map(Part::start_bounds).reduce(Aabb::join)
    }

    /// Keeps such walls out of the seams of all the parts in those bounds, as a move does.
    fn bridge_seams(&mut self, near: Aabb) {
        let (owner, barriers) = (self.store.actor_at(self.parts[0].collider.actor().index), Barriers::on(self.mask));
        self.parts.iter_mut().for_each(|part| part.has_open_seams &= !near.contains(part.start_bounds()));
        for (now, blockers) in bridges(self.store, owner, barriers, near) {
            let like = owner.colliders().find(|&own| own.is_solid() && Blockers::of(own, barriers) == blockers);
            let (start, half_thickness) = (now.points.clone(), now.core().half_thickness());
            let bridge =
                |collider| Part { collider, start, now, half_thickness, is_bridge: true, has_open_seams: false };
            self.parts.extend(like.map(bridge));
        }
        self.place_parts();
    }

    fn gather(&mut self, travel: f64) {
        let Pairs { store, mask, held, list, tests, odometer, .. } = self;
        let within = travel + Tolerance::NEARBY * self.tol;
        self.covered_until = *odometer + travel;
        list.clear();
        for (index, part) in self.parts.iter().enumerate() {
            let (mine, room) = (part.collider, part.now.bounds().padded(within));
            let blockers = Blockers::of(mine, Barriers::on(*mask));
            let makes_way = |other: ActorId| store.rides(other, mine.actor()) && !held.contains(&other);
            let width = part.now.bounds().diagonal();
            store.pieces_near(room, width, (mine.wanted(), &|other| mine.can_meet(other)), &mut |other, piece| {
                if !piece.bounds().meets(room) || *tests > MAX_TESTS {
                    return *tests > MAX_TESTS;
                }
                *tests += 1;
                let mut spare = [V::ZERO; 4];
                let core = piece.to_core(&mut spare);
                let Gap { distance, normal } = separating_axis(part.now.core(), core, within);
                if distance > within {
                    return false;
                }
                let blocks = !mine.is_sensor() && blockers.sees(other) && !makes_way(other.actor());
                list.push(Pair {
                    part: index,
                    other,
                    tile: piece.tile(),
                    piece_key: piece.key(),
                    piece: piece.convex(),
                    padding: max(Tolerance::THIN * self.tol - part.half_thickness, 0.0),
                    blocks,
                    one_way: other.one_way_up(piece.one_way),
                    is_touched: part.is_bridge,
                    clear_until: *odometer + distance,
                    axis: normal,
                });
                // What does not block need only be touched once, and a part that is inside it has done that.
                let deep = -Tolerance::CORNER * self.tol;
                !blocks && distance < deep && gap(part.now.core(), core, V::UP).distance < deep
            });
        }
        if *tests > MAX_TESTS {
            // How much of it was listed depends on the index.
            list.clear();
        }
        list.order_by_key(Pair::key);
    }

    /// Whether the actor, which has not yet moved, is deep in a solid that pushes.
    pub fn is_sunk(&self) -> bool {
        let is_deep =
            |pair: &Pair| gap(self.parts[pair.part].now.core(), pair.piece.core(), V::UP).distance < -self.tol;
        self.list
            .iter()
            .any(|pair| pair.blocks && pair.one_way.is_none() && pair.clear_until < -self.tol && is_deep(pair))
    }

    /// The reading of the odometer from which a pair is out of a swing's reach.
    fn horizon(&self, swing: &Swing) -> f64 {
        self.odometer + self.travel(swing) + self.tol
    }

    /// Visits the pieces that a swing gets deep into. `find` decides whether those that it starts deep in count.
    pub fn impacts<'s>(&'s self, swing: &Swing, find: Find, visit: &mut dyn FnMut(&'s Pair<'a>, Impact)) {
        let horizon = self.horizon(swing);
        for pair in self.list.iter().filter(|pair| pair.blocks && pair.clear_until <= horizon) {
            let part = &self.parts[pair.part];
            let level = pair.padding - Tolerance::BITE * self.tol;
            let impact = pair.impact(swing, &part.now, level, self.tol, find);
            match impact.map(|impact| pair.on_top(swing, &part.now, impact, self.tol)) {
                Some(impact) if self.holds(pair, swing, &impact) => visit(pair, impact),
                _ => {}
            }
        }
    }

    pub fn first_impact(&self, swing: &Swing) -> Option<(Pair<'a>, Impact)> {
        let mut first = None::<(&Pair, Impact)>;
        self.impacts(swing, Swing::sinks, &mut |pair, impact| {
            if first.as_ref().is_none_or(|(_, first)| impact.share < first.share) {
                first = Some((pair, impact));
            }
        });
        first.map(|(pair, impact)| (pair.clone(), impact))
    }

    /// A one-way piece blocks on a side that faces its up, unless the actor is in the same tile or collider. A corner
    /// of it that touches one that the actor is in does not block either: that is a seam in a row.
    fn holds(&self, pair: &Pair, swing: &Swing, impact: &Impact) -> bool {
        let normal = impact.gap.normal;
        if pair.one_way.is_none() || !pair.faces_out(normal) {
            return pair.one_way.is_none();
        }
        let tip = (!pair.is_face(normal)).then(|| pair.support(normal));
        let is_joined = |other: &Pair| {
            (other.other.id(), other.tile) == (pair.other.id(), pair.tile)
                || tip.is_some_and(|tip| other.touches(tip, self.tol))
        };
        let is_inside = |other: &Pair| {
            swing.gap(self.parts[other.part].now.core(), other.piece.core(), impact.share).distance < -self.tol
        };
        !self.list.iter().any(|other| other.blocks && other.one_way.is_some() && is_joined(other) && is_inside(other))
    }

    /// The normal of the surface that a body meets a piece on. A corner is no corner if a face goes on in a neighbour.
    pub fn across_seams(&self, pair: &Pair, body: &Convex, normal: V) -> V {
        if self.list.len() == 1 || pair.is_face(normal) {
            return normal;
        }
        let slack = Tolerance::GRAZE * self.tol + pair.padding;
        let least = pair.separation(body, normal) - slack;
        let tip = pair.support(normal);
        let goes_on = |face: V, other: &Pair| {
            let is_neighbour = other.blocks && (other.other.id(), other.piece_key) != (pair.other.id(), pair.piece_key);
            let is_level = || (other.support(face) - pair.support(face)).dot(face).abs() <= self.tol;
            is_neighbour && other.is_face(face) && is_level() && other.touches(tip, self.tol)
        };
        faces(&pair.piece)
            .find(|&face| pair.separation(body, face) >= least && self.list.iter().any(|other| goes_on(face, other)))
            .unwrap_or(normal)
    }

    pub fn set_axis(&mut self, pair: &Pair, axis: V) {
        if let Ok(index) = self.list.binary_search_by_key(&pair.key(), Pair::key) {
            self.list[index].axis = axis;
        }
    }

    /// Adds the colliders that a swing touches, in order.
    pub fn touch(&mut self, swing: &Swing, touches: &mut Touched) {
        let (horizon, mut found) = (self.horizon(swing), SmallVec::<[(f32, [u32; 2]); 16]>::new());
        for pair in self.list.iter_mut().filter(|pair| !pair.is_touched && pair.clear_until <= horizon) {
            let Part { collider: mine, now, .. } = &self.parts[pair.part];
            let both = [pair.other.id().index, mine.id().index];
            if touches.last() == Some(&store::Pair::new(both[0], both[1])) || found.last() == Some(&(0.0, both)) {
                continue;
            }
            let level = Tolerance::on_path(mine.is_strict() | pair.other.is_strict()) * self.tol;
            let rests = (-self.tol..level).contains(&pair.separation(now, pair.axis))
                && are_opposite(now.core(), pair.piece.core(), pair.axis);
            let when = || pair.impact(swing, now, level, self.tol, Swing::reaches).map(|impact| impact.share);
            if let Some(when) = rests.then_some(0.0).or_else(when) {
                pair.is_touched = true;
                // Rounded, so that what is touched at one moment goes by handle.
                found.push((when as f32, both));
            }
        }
        found.order_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        for touch in found.iter().map(|&(_, [other, mine])| store::Pair::new(mine, other)) {
            if touches.last() != Some(&touch) {
                touches.push(touch);
            }
        }
    }

    /// Takes the actor to the end of a swing.
    pub fn follow(&mut self, swing: &Swing) {
        self.odometer += self.travel(swing);
        self.angle += swing.angle;
        self.at += swing.drift;
        self.place_parts();
    }

    fn place_parts(&mut self) {
        let rot = Rot::radians(self.angle);
        for Part { start, now, .. } in &mut self.parts {
            now.points.iter_mut().zip(&*start).for_each(|(now, &start)| *now = rot.apply(start) + self.at);
        }
    }
}

/// The outward unit normals of a piece's flat sides.
pub(super) fn faces(piece: &Convex) -> impl Iterator<Item = V> {
    piece.core().sides().filter(|(a, b)| a != b).map(|(a, b)| (a - b).perp() / (a - b).length())
}
