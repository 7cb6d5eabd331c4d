//! Finds colliders through the index.
//!
//! A search visits each enabled collider that may matter once, in no defined order: callers break ties by handle.

use super::{ActorView, ColliderView, Store};
use crate::ActorKind;
use crate::broad_phase::{Aabb32, Admits, CenteredBox, Everything, Found, Item, Searchable, Seen, SweptBox, Wanted};
use crate::math::{Aabb, V};
use crate::shape::Piece;
use crate::sort::Sort;
use smallvec::SmallVec;

/// So many colliders of one actor are read sooner than the index is searched.
const FEW_COLLIDERS: usize = 16;

type FewColliders<'a> = SmallVec<[ColliderView<'a>; FEW_COLLIDERS]>;

impl Store {
    /// The enabled colliders of an actor that come within the tolerance of a box, and perhaps others of its own. Their
    /// order does not depend on the index.
    pub fn colliders_near<'a>(&'a self, owner: ActorView<'a>, bounds: Aabb) -> FewColliders<'a> {
        if owner.colliders().len() <= FEW_COLLIDERS {
            return owner.colliders().collect();
        }
        let mut found = FewColliders::new();
        self.near(self.tolerance.around(bounds), Everything, |it| {
            found.extend((it.actor() == owner.id()).then_some(it))
        });
        found.order_by_key(|it| it.id());
        found
    }

    /// Visits the convex pieces that come within the tolerance of a box, and perhaps a few more, as a body of this width
    /// meets them. Only colliders that pass `sees` are searched, each until `visit` says that it has seen enough of it.
    pub fn pieces_near<'a>(
        &'a self,
        bounds: Aabb,
        width: f64,
        (wanted, sees): (Wanted, &dyn Fn(ColliderView<'a>) -> bool),
        visit: &mut dyn FnMut(ColliderView<'a>, &Piece) -> bool,
    ) {
        let (bounds, mut done) = (self.tolerance.around(bounds), None);
        self.items_meeting(bounds, wanted, |item| {
            let index = item.collider();
            let Some(collider) = self.admitted(index, wanted).filter(|&it| done != Some(index) && sees(it)) else {
                return;
            };
            let visit = &mut |piece: &Piece| visit(collider, piece);
            let is_enough = match item {
                Item::Piece(_, piece) => visit(&piece),
                Item::Whole(_) if collider.is_fine(width) => collider.placed().any_run(bounds, visit),
                Item::Whole(_) => collider.placed().any_piece(bounds, visit),
            };
            done = is_enough.then_some(index);
        });
    }

    /// Visits the items that meet a box, without reading any collider. The caller must still check the layers of each.
    #[inline]
    pub fn items_meeting<'a>(&'a self, bounds: Aabb, wanted: impl Admits, mut visit: impl FnMut(Item<'a>)) {
        self.fixed_near(bounds, wanted, &mut visit);
        if self.index.may_hold_movers(wanted) {
            let mut found = Found::new();
            self.index.movers_near(bounds.into(), wanted, &mut found);
            found.iter().for_each(|&index| visit(Item::Whole(index)));
        }
    }

    /// Visits the items near a line fattened by `pad`, roughly nearest first. The caller must still check their layers.
    ///
    /// `visit` returns the share of `by` that is still of interest.
    pub fn items_along<'a>(&'a self, line: [V; 3], wanted: Wanted, visit: &mut dyn FnMut(Item<'a>) -> f64) {
        match self.bounds_if_stubby(line) {
            Some(bounds) => self.items_meeting(bounds, wanted, |item| _ = visit(item)),
            None => self.items_and_layers_along(line, wanted, |item, _| visit(item)),
        }
    }

    /// The same, with the item's layers if it is known to be a fixed solid that is not one-way, or else zero.
    #[inline(always)]
    pub fn items_and_layers_along<'a>(
        &'a self,
        [from, by, pad]: [V; 3],
        wanted: impl Admits,
        mut visit: impl FnMut(Item<'a>, u64) -> f64,
    ) {
        let mut limit = 1.0;
        for group in self.index.fixed.matching(wanted) {
            limit = self.fixed_index(group).along(
                [from, by, pad],
                limit,
                #[expect(clippy::redundant_closure, reason = "a call through a reference is not inlined")]
                #[inline(always)]
                |item, layers| visit(item, layers),
            );
        }
        let segment = || SweptBox::along([from, by, pad]);
        self.index.movers_along(segment, limit, wanted, |index| visit(Item::Whole(index), 0));
    }

    /// Visits the colliders that are not fixed and are near such a line, in no order.
    pub fn movers_along<'a>(&'a self, line: [V; 3], wanted: Wanted, visit: &mut dyn FnMut(ColliderView<'a>)) {
        let mut found = Found::new();
        match self.bounds_if_stubby(line) {
            Some(bounds) => self.index.movers_near(bounds.into(), wanted, &mut found),
            None => self.index.movers_along(
                || SweptBox::along(line),
                1.0,
                wanted,
                |index| {
                    found.push(index);
                    1.0
                },
            ),
        }
        self.each_found(&found, wanted, visit);
    }

    /// A fat line that is no longer than it is wide fills most of its bounds, and those are quicker to search.
    fn bounds_if_stubby(&self, [from, by, pad]: [V; 3]) -> Option<Aabb> {
        let bounds = Aabb::around(from, pad).join(Aabb::around(from + by, pad));
        (by.x.abs() <= 2.0 * pad.x && by.y.abs() <= 2.0 * pad.y)
            .then(|| self.tolerance.around(self.tolerance.around(bounds)))
    }

    /// Visits the colliders that come within the tolerance of a box, and perhaps a few more.
    #[inline]
    pub fn near<'a>(&'a self, bounds: Aabb, wanted: impl Admits, visit: impl FnMut(ColliderView<'a>)) {
        let mut found = Found::new();
        self.find(bounds.into(), wanted, &mut found);
        self.each_found(&found, wanted, visit);
    }

    /// The same for a shape, and says of each collider whether it is already sure to overlap that. Those that are come
    /// first, by handle.
    #[inline]
    pub fn overlapping<'a>(
        &'a self,
        shape: CenteredBox,
        wanted: Wanted,
        mut visit: impl FnMut(ColliderView<'a>, bool),
    ) {
        let (mut sure, mut unsure) = (Found::new(), Found::new());
        self.find_fixed(shape.rect(0.0), wanted, &mut unsure);
        self.index.movers_overlapping(shape, self.tolerance, wanted, [&mut sure, &mut unsure]);
        sure.iter().chain(&unsure).for_each(|&index| self.prefetch(index));
        sure.sort_unstable();
        self.each_found(&sure, wanted, |collider| visit(collider, true));
        self.each_found(&unsure, wanted, |collider| visit(collider, false));
    }

    /// Whether a box meets no fixed piece, and no other collider but those that pass a test.
    #[inline(always)]
    pub fn is_vacant(&self, bounds: Aabb, wanted: Wanted, is_clear_of: &dyn Fn(ColliderView<'_>) -> bool) -> bool {
        let mut found = Found::new();
        for group in self.index.fixed.matching(wanted) {
            if let Some(collider) = self.fixed_index(group).any_piece_near(bounds, &mut found) {
                self.prefetch(collider);
                return false;
            }
        }
        if self.index.may_hold_movers(wanted) {
            self.index.movers_near(bounds.into(), wanted, &mut found);
        }
        found.iter().all(|&index| is_clear_of(self.collider_at(index)))
    }

    /// Whether there may be any collider at all that is wanted.
    #[inline]
    pub fn may_hold(&self, wanted: Wanted) -> bool {
        self.index.fixed.may_hold(wanted) || self.index.may_hold_movers(wanted)
    }

    /// Visits the fixed items that meet a box, in the groups that may hold what is wanted.
    #[inline]
    pub fn fixed_near<'a>(&'a self, bounds: Aabb, wanted: impl Admits, mut visit: impl FnMut(Item<'a>)) {
        for group in self.index.fixed.matching(wanted) {
            self.fixed_index(group).near(bounds, &mut visit);
        }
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
    fn find(&self, rect: Aabb32, wanted: impl Admits, found: &mut Found) {
        self.find_fixed(rect, wanted, found);
        self.index.movers_near(rect, wanted, found);
        found.iter().for_each(|&index| self.prefetch(index));
    }

    /// Adds the indices of the fixed colliders near a box, in the groups that may hold what is wanted.
    #[inline(always)]
    fn find_fixed(&self, rect: Aabb32, wanted: impl Admits, found: &mut Found) {
        // Twice over, since the box has been rounded.
        let bounds = self.tolerance.around(self.tolerance.around(rect.into()));
        for group in self.index.fixed.matching(wanted) {
            // The pieces of one collider come in a row.
            self.fixed_index(group).near(bounds, |item| {
                if found.last() != Some(&item.collider()) {
                    found.push(item.collider());
                }
            });
        }
    }

    /// Visits the colliders near a line fattened by `pad`, roughly nearest first.
    ///
    /// `visit` returns the share of `by` that is still of interest.
    pub fn along<'a>(&'a self, from: V, by: V, pad: V, wanted: Wanted, visit: &mut dyn FnMut(ColliderView<'a>) -> f64) {
        let mut seen = Seen::default();
        self.items_along([from, by, pad + V::splat(self.tolerance.base)], wanted, &mut |item| {
            let is_new = matches!(item, Item::Whole(_)) || seen.is_new(item.collider());
            self.admitted(item.collider(), wanted).filter(|_| is_new).map_or(1.0, &mut *visit)
        });
    }

    /// Visits the colliders within a distance of a point, roughly nearest first.
    ///
    /// `visit` returns the distance that is still of interest.
    pub fn around<'a>(
        &'a self,
        point: V,
        mut within: f64,
        wanted: impl Admits,
        mut visit: impl FnMut(ColliderView<'a>) -> f64,
    ) {
        let mut visit = |index| self.admitted(index, wanted).map_or(f64::INFINITY, &mut visit);
        for group in self.index.fixed.matching(wanted) {
            within = self.fixed_index(group).around(point, within, &mut visit);
        }
        self.index.movers_around(point, within, wanted, |index| self.prefetch(index), visit);
    }

    #[inline]
    fn admitted(&self, index: u32, wanted: impl Admits) -> Option<ColliderView<'_>> {
        Some(self.collider_at(index)).filter(|collider| wanted.admits(collider.layers(), collider.mask()))
    }

    #[inline]
    fn fixed_index(&self, group: u8) -> Searchable<'_> {
        self.index.fixed.index(group).searchable(self.tolerance.base, || {
            let is_member =
                |it: &ColliderView| it.kind() == ActorKind::Fixed && it.is_enabled() && it.record.group == group;
            let plain_layers = |it: ColliderView| if it.is_sensor() || it.is_one_way() { 0 } else { it.layers() };
            self.colliders().filter(is_member).map(|it| (it.id().index, it.placed(), plain_layers(it))).collect()
        })
    }

    /// The tolerance near the origin, for the index.
    #[inline]
    pub fn slack(&self) -> f32 {
        self.tolerance.base as f32
    }
}
