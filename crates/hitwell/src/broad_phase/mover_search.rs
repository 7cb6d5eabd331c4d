//! Searches among the movers. Each gives the indices of colliders, in the groups that may hold what is wanted.

use super::box_gaps::Reach;
use super::box_overlap::test_against;
use super::bvh::{Bvh, Prefetch};
use super::probe::{NearestFirst, Point, Probe};
use super::{Aabb32, Admits, CenteredBox, Found, Grid, Index, SweptBox, set_bits, smaller};
use crate::math::{Tolerance, V};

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
        self.moving.matching(wanted).for_each(|group| self.rows_near(group, rect, found));
        found[start..].iter_mut().for_each(|row| *row = self.movers.collider[*row as usize]);
    }

    /// Adds those that surely overlap a shape to the first list, and those in doubt to the second.
    pub fn movers_overlapping(&self, shape: CenteredBox, tol: Tolerance, wanted: impl Admits, found: [&mut Found; 2]) {
        let (mut rows, mut found) = (Found::new(), found);
        self.moving.matching(wanted).for_each(|group| self.rows_near(group, shape.rect(0.0), &mut rows));
        for rows in rows.chunks(32) {
            let mut boxes = [CenteredBox::ABSENT; 32];
            boxes.iter_mut().zip(rows).for_each(|(aabb, &row)| *aabb = self.movers.aabb(row));
            let answers = test_against(shape, &boxes[..rows.len().next_multiple_of(8)], Reach::new(tol));
            for (list, bits) in found.iter_mut().zip(answers) {
                set_bits(bits).for_each(|nth| list.push(self.movers.collider[rows[nth] as usize]));
            }
        }
    }

    fn rows_near(&self, group: u8, rect: Aabb32, found: &mut Found) {
        let ((packed, grid), start) = (self.indexes(group), found.len());
        packed.near(rect, found);
        if let Some(grid) = grid {
            let mut kept = start;
            for nth in start..found.len() {
                found[kept] = found[nth];
                kept += usize::from(!self.loose.contains(found[kept] as usize));
            }
            found.truncate(kept);
            grid.near(rect, found);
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
            limit = self.nearest_first(group, &segment(), limit, (&|_| {}, &mut visit), Grid::along);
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
            let point = [point.x, point.y];
            let in_grid =
                |grid: &Grid, _: &Point, limit, visit: &mut dyn FnMut(u32) -> f64| grid.around(point, limit, visit);
            limit = self.nearest_first(group, &Point::new(point), limit, (&prefetch, &mut visit), in_grid);
        }
    }

    #[inline]
    fn nearest_first<P: Probe>(
        &self,
        group: u8,
        probe: &P,
        mut limit: f64,
        (prefetch, visit): (Prefetch<'_>, &mut impl FnMut(u32) -> f64),
        search_grid: impl FnOnce(&Grid, &P, f64, &mut dyn FnMut(u32) -> f64) -> f64,
    ) -> f64 {
        let ((packed, grid), movers) = (self.indexes(group), &self.movers);
        let visit_packed = &mut |row| match self.loose.contains(row as usize) {
            true => f64::INFINITY,
            false => visit(movers.collider[row as usize]),
        };
        limit = packed.nearest_first(NearestFirst::new(probe, limit, visit_packed), prefetch);
        let Some(grid) = grid else { return limit };
        search_grid(grid, probe, limit, &mut |row| {
            if probe.rank(movers.aabb(row).rect(self.slack), probe.rank_of(limit)).is_some() {
                limit = smaller(visit(movers.collider[row as usize]), limit);
            }
            limit
        })
    }

    /// A group's BVH, and its grid if any mover is loose.
    #[inline]
    fn indexes(&self, group: u8) -> (&Bvh, Option<&Grid>) {
        let index = self.moving.index(group);
        index.is_searched.raise();
        self.is_searched.raise();
        let packed = index.packed.get_or_build(|bvh| self.pack(group, bvh));
        (packed, (self.loose_count > 0).then(|| index.loose.get_or_build(|grid| self.fill(group, grid))))
    }

    #[inline(never)]
    fn pack(&self, group: u8, bvh: &mut Bvh) {
        self.indexed.raise(group);
        self.watch();
        let is_packed = |&(row, _): &(u32, _)| !self.loose.contains(row as usize);
        bvh.build(self.movers.of_group(group).filter(is_packed), self.slack);
    }

    #[inline(never)]
    fn fill(&self, group: u8, grid: &mut Grid) {
        let movers = &self.movers;
        grid.build(&|visit| {
            for row in self.loose.ones().filter(|&row| movers.group[row] == group && !movers.local[row].is_absent()) {
                visit(row as u32, movers.fat_aabb(row as u32).padded(self.slack));
            }
        });
    }
}
