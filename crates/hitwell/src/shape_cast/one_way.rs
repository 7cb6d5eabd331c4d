//! The [one-way rule](crate::collide::one_way) among gathered obstacles: what the body is passing through, and seams.

use super::obstacle::Obstacle;
use super::{Caster, Key};
use crate::collide::{distance_within, one_way};
use crate::math::{Tolerance, V, min};
use crate::shape::Core;

impl Obstacle {
    /// Whether a side with this normal can block.
    #[inline]
    pub(super) fn faces_out(&self, normal: V) -> bool {
        self.one_way.is_none_or(|up| one_way::blocks(up, normal))
    }
}

impl Caster<'_> {
    /// Lets the body through the one-way tiles and colliders that it is on. Says whether there were any.
    #[cold]
    pub fn drop_through(&mut self, at: V) -> bool {
        self.cover_point(at);
        let known = self.view.dropped.len();
        for obstacle in self.obstacles.list.iter().filter(|obstacle| obstacle.one_way.is_some()) {
            let gap = self.obstacles.gap(obstacle, at);
            let is_on = gap.distance.abs() <= obstacle.tol
                && (obstacle.faces_out(gap.normal)
                    || self.faces_at(obstacle, at).any(|face| obstacle.faces_out(face.normal)));
            if is_on {
                self.view.dropped.push(obstacle.key.one_way_id());
            }
        }
        self.view.dropped.len() > known
    }

    /// Whether a short step would take the body deeper than a graze into a one-way piece that holds it.
    pub fn sinks_into_one_way(&mut self, from: V, to: V) -> bool {
        self.cover_point(from);
        self.obstacles.list.iter().filter(|obstacle| obstacle.one_way.is_some()).any(|obstacle| {
            let (before, after) = (self.obstacles.gap(obstacle, from), self.obstacles.gap(obstacle, to));
            after.distance < min(before.distance, -Tolerance::GRAZE * obstacle.tol)
                && !self.is_passing(obstacle.key, from)
                && obstacle.faces_out(before.normal)
        })
    }

    /// Whether the body is on its way through a one-way tile or collider: inside any piece of it, or dropping.
    pub(super) fn is_passing(&self, key: Key, at: V) -> bool {
        let mut pieces =
            self.obstacles.list.iter().filter(|it| it.one_way.is_some() && it.key.one_way_id() == key.one_way_id());
        self.view.dropped.contains(&key.one_way_id()) || pieces.any(|piece| self.is_inside(piece, at))
    }

    /// Whether a piece blocks the body where it is nearest, as all but one-way pieces do.
    #[inline(always)]
    pub(super) fn is_felt(&self, obstacle: &Obstacle, at: V) -> bool {
        obstacle.one_way.is_none() || self.is_one_way_felt(obstacle, at)
    }

    #[cold]
    fn is_one_way_felt(&self, obstacle: &Obstacle, at: V) -> bool {
        !self.is_passing(obstacle.key, at) && self.holds(obstacle, at, obstacle.tangent.normal)
    }

    pub(super) fn is_inside(&self, obstacle: &Obstacle, at: V) -> bool {
        self.obstacles.gap(obstacle, at).distance < -obstacle.tol
    }

    /// Whether a one-way piece that the body is not passing through blocks it on this side.
    ///
    /// Part way through one tile of a row, a round body meets the next tile's corner as if it were a floor. So a
    /// corner does not count if the top of what the body is passing through goes on from it, into the body. A face
    /// always does, or a stack of tiles would have no floors.
    pub(super) fn holds(&self, obstacle: &Obstacle, at: V, normal: V) -> bool {
        if !obstacle.faces_out(normal) {
            return false;
        }
        let is_passed =
            |other: &&Obstacle| self.view.dropped.contains(&other.key.one_way_id()) || self.is_inside(other, at);
        let mut passed =
            self.obstacles.list.iter().filter(|other| other.one_way.is_some()).filter(is_passed).peekable();
        if passed.peek().is_none() {
            return true;
        }
        let points = &self.obstacles.points;
        let corners = obstacle.form.convex(points).points;
        let tip = obstacle.form.support(points, normal);
        let level = (obstacle.form.radius + Tolerance::DUST * obstacle.tol, Tolerance::ASKEW);
        let is_level = |corner: &&V| (tip - **corner).dot(normal) <= level.0 + (tip - **corner).largest() * level.1;
        if corners.iter().filter(is_level).count() > 1 {
            return true;
        }
        let side = obstacle.one_way.unwrap_or(normal).perp();
        let own_side = (obstacle.form.core.center() - tip).dot(side);
        let goes_on = |end: V| (end - tip).dot(normal) > 0.0 && (end - tip).dot(side) * own_side <= 0.0;
        !passed.any(|other| {
            other.form.to_core(points, &mut [V::ZERO; 4]).sides().any(|(a, b)| {
                let top = Core { points: &[a, b], radius: other.form.radius };
                [a, b].iter().any(|&end| (end - tip).largest() > other.tol && goes_on(end))
                    && other.faces_out((a - b).perp() / (a - b).length())
                    && distance_within(Core::point(&tip), top, other.tol).is_some()
            })
        })
    }
}
