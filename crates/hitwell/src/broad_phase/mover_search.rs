//! Searches among the movers. Each gives the indices of colliders, in the groups that may hold what is wanted.

use super::box_gaps::Reach;
use super::box_overlap::test_against;
use super::bvh::Prefetch;
use super::probe::{Point, Probe};
use super::{Aabb32, Admits, Bvh, CenteredBox, Found, Index, SweptBox, set_bits, smaller};
use crate::math::{Tolerance, V};
use std::sync::atomic::Ordering::Relaxed;

impl Index {
    #[inline]
    pub fn may_hold_movers(&self, wanted: impl Admits) -> bool {
        self.moving.may_hold(wanted)
    }

    /// Whether any two movers in some groups, given a bit each, may be able to meet.
    pub fn may_movers_meet(&self, groups: u16) -> bool {
        let matrix = self.moving.matrix();
        set_bits(groups).any(|group| matrix[group] & groups != 0)
    }

    /// Adds those that come within the tolerance of a box, and perhaps a few more.
    pub fn movers_near(&self, rect: Aabb32, wanted: impl Admits, found: &mut Found) {
        let start = found.len();
        self.moving.matching(wanted).for_each(|group| self.bvh(group).near(rect, found));
        found[start..].iter_mut().for_each(|row| *row = self.movers.collider[*row as usize]);
    }

    /// Adds those that surely overlap a shape to the first list, and those in doubt to the second.
    pub fn movers_overlapping(&self, shape: CenteredBox, tol: Tolerance, wanted: impl Admits, found: [&mut Found; 2]) {
        let (mut rows, mut found) = (Found::new(), found);
        self.moving.matching(wanted).for_each(|group| self.bvh(group).near(shape.rect(0.0), &mut rows));
        for rows in rows.chunks(32) {
            let mut boxes = [CenteredBox::ABSENT; 32];
            boxes.iter_mut().zip(rows).for_each(|(aabb, &row)| *aabb = self.movers.aabb(row));
            let answers = test_against(shape, &boxes[..rows.len().next_multiple_of(8)], Reach::new(tol));
            for (list, bits) in found.iter_mut().zip(answers) {
                set_bits(bits).for_each(|nth| list.push(self.movers.collider[rows[nth] as usize]));
            }
        }
    }

    /// Visits those that a segment enters by the share `limit` of its length, which `visit` may lower.
    #[inline]
    pub fn movers_along(
        &self,
        segment: impl Fn() -> SweptBox,
        mut limit: f64,
        wanted: impl Admits,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for group in self.moving.matching(wanted) {
            limit = self.nearest_first(group, (&segment(), limit), &|_| {}, &mut visit);
        }
    }

    /// Visits those within `limit` of a point, which `visit` may lower. Each visit waits for the limit of the last, so
    /// `prefetch` is given a leaf's colliders first.
    #[inline]
    pub fn movers_around(
        &self,
        point: V,
        mut limit: f64,
        wanted: impl Admits,
        prefetch: impl Fn(u32),
        mut visit: impl FnMut(u32) -> f64,
    ) {
        let prefetch = |rows: &[u32]| rows.iter().for_each(|&row| prefetch(self.movers.collider[row as usize]));
        for group in self.moving.matching(wanted) {
            limit = self.nearest_first(group, (&Point::new(point), limit), &prefetch, &mut visit);
        }
    }

    #[inline]
    fn nearest_first(
        &self,
        group: u8,
        (probe, mut limit): (&impl Probe, f64),
        prefetch: Prefetch<'_>,
        visit: &mut impl FnMut(u32) -> f64,
    ) -> f64 {
        let movers = &self.movers;
        self.bvh(group).nearest_first((probe, limit), prefetch, &mut |row| {
            // A fat AABB may be within the limit though its mover is not.
            if movers.leeway.is_empty() || probe.rank(movers.aabb(row).rect(self.slack), probe.rank_of(limit)).is_some()
            {
                limit = smaller(visit(movers.collider[row as usize]), limit);
            }
            limit
        })
    }

    #[inline]
    fn bvh(&self, group: u8) -> &Bvh {
        self.moving.index(group).bvh(&self.movers, group, self.slack, || {
            self.indexed.0.fetch_or(1 << group, Relaxed);
            self.watch();
        })
    }
}
