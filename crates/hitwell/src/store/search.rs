//! Finds colliders through the index.
//!
//! A search visits each enabled collider that may matter once, in no defined order: callers break ties by handle.

use super::{ColliderView, Store};
use crate::ActorKind;
use crate::broad_phase::{Admits, Found, Grid, Mosaic, Rect, Segment, Stone, Wanted};
use crate::math::{Aabb, V};

impl Store {
    /// Visits the colliders whose bounds come within the tolerance of these, and perhaps a few more.
    #[inline]
    pub fn near<'a>(&'a self, bounds: Aabb, wanted: impl Admits, visit: impl FnMut(ColliderView<'a>)) {
        let (rect, mut found) =
            (Rect::covering([bounds.min.x, bounds.min.y], [bounds.max.x, bounds.max.y]), Found::new());
        self.find(rect, wanted, true, &mut found);
        self.each_found(&found, wanted, visit);
    }

    /// Visits the colliders that one may overlap, and perhaps itself.
    pub fn near_collider<'a>(&'a self, collider: ColliderView<'_>, visit: impl FnMut(ColliderView<'a>)) {
        let (rect, mut found) = (collider.aabb().rect(0.0), Found::new());
        self.find(rect, collider.wanted(), collider.kind() != ActorKind::Fixed, &mut found);
        self.each_found(&found, collider.wanted(), visit);
    }

    #[inline]
    pub fn near_fixed<'a>(&'a self, rect: Rect, wanted: Wanted, visit: impl FnMut(ColliderView<'a>)) {
        let mut found = Found::new();
        self.find_fixed(rect, wanted, &mut found);
        self.each_found(&found, wanted, visit);
    }

    #[inline(always)]
    fn each_found<'a>(&'a self, found: &[u32], wanted: impl Admits, mut visit: impl FnMut(ColliderView<'a>)) {
        for &index in found {
            if let Some(collider) = self.admitted(index, wanted) {
                visit(collider);
            }
        }
    }

    /// Lists the indices of the colliders near a box, and starts to fetch their records.
    pub(super) fn find(&self, rect: Rect, wanted: impl Admits, with_fixed: bool, found: &mut Found) {
        if with_fixed {
            self.find_fixed(rect, wanted, found);
        }
        self.find_moving(rect, wanted, found);
        found.iter().for_each(|&index| self.prefetch(index));
    }

    /// Adds the indices of the fixed colliders near a box, in the groups that may hold what is wanted.
    #[inline(always)]
    fn find_fixed(&self, rect: Rect, wanted: impl Admits, found: &mut Found) {
        for group in self.fixed.matching(wanted) {
            self.fixed_grid(group).near(rect, found);
        }
    }

    /// The same for those that move.
    #[inline(always)]
    fn find_moving(&self, rect: Rect, wanted: impl Admits, found: &mut Found) {
        let start = found.len();
        for group in self.moving.matching(wanted) {
            self.moving_grid(group).near(rect, found);
        }
        for row in &mut found[start..] {
            *row = self.movers.collider[*row as usize];
        }
    }

    /// Visits the colliders near a line fattened by `pad`, roughly nearest first.
    ///
    /// `visit` returns the share of `by` that is still of interest.
    pub fn along<'a>(&'a self, from: V, by: V, pad: V, wanted: Wanted, visit: &mut dyn FnMut(ColliderView<'a>) -> f64) {
        self.along_unsettled([from, by, pad], 1.0, wanted, 0, visit);
    }

    /// Offers the mosaic of each fixed group to `settle`, which says if that was enough. It is told whether
    /// that group is the only one that may hold what is wanted.
    ///
    /// Returns the settled groups, a bit each, or `None` if there is nothing left to search.
    #[inline]
    pub fn settle_by_mosaics(&self, wanted: impl Admits, mut settle: impl FnMut(&Mosaic, bool) -> bool) -> Option<u16> {
        let (mut settled, mut is_more) = (0, self.moving.matching(wanted).next().is_some());
        let is_only = !is_more && self.fixed.matching(wanted).nth(1).is_none();
        for group in self.fixed.matching(wanted) {
            match self.fixed.mosaic(group, self.collider_slots.end, || self.new_mosaic(group)) {
                Some(mosaic) if settle(mosaic, is_only) => settled |= 1 << group,
                _ => is_more = true,
            }
        }
        is_more.then_some(settled)
    }

    /// [`along`](Self::along), up to the share `limit` of the line and without the fixed groups that are settled.
    #[inline]
    pub fn along_unsettled<'a>(
        &'a self,
        [from, by, pad]: [V; 3],
        limit: f64,
        wanted: impl Admits,
        settled: u16,
        visit: impl FnMut(ColliderView<'a>) -> f64,
    ) {
        let segment = Segment::new([from.x, from.y], [by.x, by.y], [pad.x, pad.y]);
        self.narrowing(limit, wanted, settled, visit, |grid, limit, visit| grid.along(&segment, limit, visit));
    }

    /// Visits the colliders within a distance of a point, roughly nearest first.
    ///
    /// `visit` returns the distance that is still of interest.
    pub fn around<'a>(
        &'a self,
        point: V,
        within: f64,
        wanted: impl Admits,
        visit: impl FnMut(ColliderView<'a>) -> f64,
    ) {
        self.narrowing(within, wanted, 0, visit, |grid, limit, visit| grid.around([point.x, point.y], limit, visit));
    }

    /// Runs a search through each grid in turn, each starting with the limit that the last one left.
    #[inline]
    fn narrowing<'a>(
        &'a self,
        mut limit: f64,
        wanted: impl Admits,
        settled: u16,
        mut visit: impl FnMut(ColliderView<'a>) -> f64,
        search: impl Fn(&Grid, f64, &mut dyn FnMut(u32) -> f64) -> f64,
    ) {
        let mut visit = |index| self.admitted(index, wanted).map_or(f64::INFINITY, &mut visit);
        for group in self.fixed.matching(wanted).filter(|group| settled >> group & 1 == 0) {
            limit = search(self.fixed_grid(group), limit, &mut visit);
        }
        for group in self.moving.matching(wanted) {
            limit = search(self.moving_grid(group), limit, &mut |row| visit(self.movers.collider[row as usize]));
        }
    }

    #[inline]
    fn admitted(&self, index: u32, wanted: impl Admits) -> Option<ColliderView<'_>> {
        Some(self.collider_at(index)).filter(|collider| wanted.admits(collider.layers(), collider.mask()))
    }

    /// The grid of a group of fixed colliders, which holds their indices.
    #[inline]
    fn fixed_grid(&self, group: u8) -> &Grid {
        self.fixed.grid(group, || self.fixed_boxes(group))
    }

    fn fixed_boxes(&self, group: u8) -> Vec<(u32, Rect)> {
        self.fixed_members(group).map(|collider| (collider.id().index, collider.aabb().rect(self.slack()))).collect()
    }

    #[cold]
    fn new_mosaic(&self, group: u8) -> Option<Mosaic> {
        let stone = |collider: ColliderView<'_>| Stone {
            id: collider.id().index,
            aabb: collider.aabb(),
            is_plain: collider.is_solid() && !collider.is_one_way(),
        };
        Mosaic::new(&self.fixed_members(group).map(stone).collect::<Vec<_>>(), self.slack())
    }

    fn fixed_members(&self, group: u8) -> impl Iterator<Item = ColliderView<'_>> {
        self.colliders().filter(move |collider| {
            collider.kind() == ActorKind::Fixed && collider.is_enabled() && collider.record.group == group
        })
    }

    /// The grid of a group of movers, which holds their rows.
    #[inline]
    fn moving_grid(&self, group: u8) -> &Grid {
        self.moving.grid(group, || self.moving_boxes(group))
    }

    /// For a new grid, which must then hear of every move.
    fn moving_boxes(&self, group: u8) -> Vec<(u32, Rect)> {
        self.watch();
        let rows = (0..self.movers.rows() as u32).filter(|&row| self.movers.group[row as usize] == group);
        let boxes = rows.map(|row| (row, self.movers.aabb(row))).filter(|(_, aabb)| !aabb.is_absent());
        boxes.map(|(row, aabb)| (row, aabb.rect(self.slack()))).collect()
    }

    /// The tolerance near the origin, for the index.
    #[inline]
    pub fn slack(&self) -> f32 {
        self.tolerance.base as f32
    }
}
