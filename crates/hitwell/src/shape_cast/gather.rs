//! Finds the obstacles of a neighbourhood, in one search of the broad phase for each part of the body.

use super::body::{Body, Part};
use super::obstacle::Obstacles;
use super::view::placed;
use super::{Caster, WorldView};
use crate::broad_phase::Item;
use crate::math::{Aabb, Tolerance, V};
use crate::shape::{Core, Piece};
use crate::store::ColliderView;

/// The search for one part.
struct Gathering<'g, 'a> {
    view: &'g WorldView<'a>,
    obstacles: &'g mut Obstacles,
    body: &'g Body,
    part: &'g Part,
    nth: usize,
    /// The width by which a grid counts as fine.
    width: f64,
    /// The positions that the body may have, as their middle and half size, and the one to measure from.
    middle: V,
    leeway: V,
    at: V,
    /// A piece must be within `reach` of this box to matter.
    core: Aabb,
    reach: f64,
    /// The last collider, of those that do not block, that the part is inside at all those positions. The rest of its
    /// pieces would add nothing, so a wide sensor does not cost all the ground that it covers.
    sunk_in: Option<u32>,
}

impl Caster<'_> {
    /// Finds the obstacles for these positions, and measures them from one of those. There must be none yet.
    #[inline(always)]
    pub fn gather(&mut self, positions: Aabb, at: V) {
        let (tolerance, farthest, width) =
            (self.view.store.tolerance(), (-positions.min).max(positions.max), self.width());
        let Caster { view, body, obstacles, .. } = self;
        self.most_tol = tolerance.at(farthest + V::splat(body.extent));
        (self.covered, self.measured) = (positions.padded(tolerance.at(farthest) * Tolerance::CORNER), at);
        let (middle, leeway) = (positions.center(), positions.half());
        let mut nth = 0;
        while let Some(part) = body.parts.get(nth) {
            let core = Aabb { min: positions.min + part.form.core.min, max: positions.max + part.form.core.max };
            let reach = part.form.radius + 2.0 * Tolerance::CORNER * self.most_tol;
            Gathering { view, obstacles, body, part, nth, width, middle, leeway, at, core, reach, sunk_in: None }
                .search();
            let found = || obstacles.list.iter().rev().take_while(|it| it.key.part == nth as u32);
            if part.has_open_seams
                && found().any(|it| it.form.piece(&obstacles.points).is_thin(Tolerance::THIN * it.tol))
            {
                body.bridge_seams(nth, tolerance);
            }
            nth += 1;
        }
    }
}

impl Gathering<'_, '_> {
    fn search(&mut self) {
        let view = self.view;
        if view.is_whole() {
            view.store.items_meeting(
                self.core.padded(self.reach),
                self.part.blockers.wanted,
                #[inline(always)]
                |item| match item {
                    // A piece is turned away before its collider is read, which is likely to wait for memory.
                    Item::Piece(collider, piece) if self.sunk_in == Some(collider) || !self.may_hold(&piece) => {}
                    Item::Piece(collider, piece) => {
                        let other = view.store.collider_at(collider);
                        if let Some(blocks) = self.blocks(other).filter(|_| view.is_in_place(other)) {
                            self.add(other, &piece, blocks);
                        }
                    }
                    Item::Whole(collider) => {
                        let other = view.store.collider_at(collider);
                        if view.is_in_place(other) {
                            self.add_shape(other, None);
                        }
                    }
                },
            );
        }
        if !view.is_plain() {
            view.unindexed(self.core.padded(self.reach), &mut |other, at| self.add_shape(other, at));
        }
    }

    /// Whether a collider blocks the part, or `None` if it cannot even be touched.
    #[inline(always)]
    fn blocks(&self, other: ColliderView<'_>) -> Option<bool> {
        let blocks = self.part.is_solid && self.part.blockers.sees(other);
        (blocks || self.senses(other)).then_some(blocks)
    }

    /// Actors that are moved together touch each other only where they are at the same moment.
    #[inline(never)]
    fn senses(&self, other: ColliderView<'_>) -> bool {
        self.part.senses.is_some_and(|mine| self.view.store.collider_at(mine.index).can_meet(other))
            && !other.is_listed()
    }

    /// Adds the pieces of a collider whose actor is `at` this position, or else where the store has it.
    fn add_shape(&mut self, other: ColliderView<'_>, at: Option<V>) {
        let Some(blocks) = self.blocks(other) else { return };
        let (placed, bounds, is_fine) = (placed(other, at), self.core.padded(self.reach), other.is_fine(self.width));
        let mut visit = |piece: &Piece| {
            if self.may_hold(piece) {
                self.add(other, piece, blocks);
            }
            self.sunk_in == Some(other.id().index)
        };
        if is_fine {
            placed.any_run(bounds, &mut visit);
        } else if let Some(piece) = placed.box_piece() {
            visit(&piece);
        } else {
            placed.any_piece(bounds, &mut visit);
        }
    }

    fn add(&mut self, other: ColliderView<'_>, piece: &Piece, blocks: bool) {
        let (at, core) = (self.at, self.part.form.core);
        let (low, high) = (piece.core.min - core.max, piece.core.max - core.min);
        let tol = self.view.store.tolerance().at(at.max(low).min(high).abs().min(at.abs()));
        self.obstacles.add((self.body, self.part, self.nth), (other, piece), (at, tol), blocks);
        if !blocks {
            self.note_if_sunk();
        }
    }

    #[inline(never)]
    fn note_if_sunk(&mut self) {
        // Twice the leeway crosses all the positions, and what `reach` has to spare covers the tolerances.
        let deep = -2.0 * (self.leeway.length() + self.reach - self.part.form.radius);
        self.sunk_in = self.obstacles.sensed.last().filter(|it| it.distance < deep).map(|it| it.key.collider.index);
    }

    /// Whether neither a piece's bounds nor any of its sides show it to be out of reach.
    #[inline(always)]
    fn may_hold(&self, piece: &Piece) -> bool {
        let beyond = (piece.core.min - self.core.max).max(self.core.min - piece.core.max).max(V::ZERO);
        let reach = self.reach + piece.radius;
        beyond.dot(beyond) <= reach * reach
            && (piece.corners.is_empty() || !self.is_beyond_a_side(piece.corners, reach))
    }

    fn is_beyond_a_side(&self, corners: &[V], reach: f64) -> bool {
        let mut sides = Core { points: corners, radius: 0.0 }.sides().map(|(a, b)| (a, (a - b).perp()));
        let is_high = |out: V, height: f64| height * height.abs() > reach * reach * out.dot(out);
        if self.part.form.is_upright() {
            let (center, half) = (self.core.center(), self.core.half());
            return sides.any(|(a, out)| is_high(out, (center - a).dot(out) - half.dot(out.abs())));
        }
        // A part that is not upright fills less than its box.
        let own = self.part.form.corners(&self.body.points);
        sides.any(|(a, out)| {
            let height = (self.middle - a).dot(out) - self.leeway.dot(out.abs());
            own.iter().all(|corner| is_high(out, height + corner.dot(out)))
        })
    }
}
