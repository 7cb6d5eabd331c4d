//! A shape swept along a line. It is stopped by the same sweep that stops a move.

use crate::error::{Result, check_point};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V};
use crate::shape::Placed;
use crate::shape_cast::{Caster, Contacts, WorldView};
use crate::sort::Sort;
use crate::store::{ColliderView, Store};
use crate::{Hit, Pose, Shape};

pub(crate) struct Cast<'a> {
    store: &'a Store,
    filter: QueryFilter<'a>,
    start: Placed<'a>,
    by: V,
}

impl<'a> Cast<'a> {
    pub fn new(store: &'a Store, shape: &'a Shape, from: Pose, to: [f32; 2], filter: QueryFilter<'a>) -> Result<Self> {
        let start = shape.checked_at(from, store.y_up())?;
        Ok(Cast { store, filter, start, by: V::from(check_point("the end of the cast", to)?) - start.at })
    }

    pub fn first(&self) -> Option<Hit> {
        let mut caster = Caster::new(WorldView::new(self.store));
        if self.filter.has_test() {
            caster.ignore(self.near_path(false).into_iter().map(ColliderView::id));
        }
        self.sweep(&mut caster)
    }

    /// Each collider's first hit, nearest first and then by handle.
    pub fn all(&self) -> Vec<Hit> {
        let alone = |collider| self.sweep(&mut Caster::new(WorldView::alone(self.store, collider)));
        let mut hits: Vec<Hit> = self.near_path(true).into_iter().filter_map(alone).collect();
        // Only among its neighbours can the first surface be told from a seam.
        if hits.len() > 1 || (!hits.is_empty() && self.store.may_have_one_way()) {
            let first = self.first();
            for hit in &mut hits {
                *hit = first.filter(|first| first.collider() == hit.collider()).unwrap_or(*hit);
            }
            let is_passed = |hit: &Hit| first.is_none_or(|first| hit.distance() < first.distance());
            hits.retain(|hit| !(is_passed(hit) && self.store.collider_at(hit.collider().index).has_one_way()));
        }
        hits.order_by(|a, b| a.distance().total_cmp(&b.distance()));
        hits
    }

    #[inline]
    fn sweep(&self, caster: &mut Caster<'_>) -> Option<Hit> {
        let (mut from, by) = (self.start.at, self.by);
        caster.add_shape(&Placed { at: V::ZERO, ..self.start }, self.filter.blockers());
        if let Some(&inside) = caster.hits_from_inside(from, by).first() {
            return Some(inside);
        }
        let mut contacts = Contacts::none();
        caster.contacts(from, &mut contacts);
        if contacts.depth() > Tolerance::GRAZE * caster.tol(from) {
            from = caster.least_deep_position(from, &mut contacts, V::UP, f64::INFINITY);
        }
        let stop = caster.sweep(from, by).filter(|stop| !caster.only_reaches(by, stop))?;
        Some(caster.reported_hit(&stop.surface, stop.at, stop.distance))
    }

    /// The colliders near the path that the filter does or does not see, by handle.
    fn near_path(&self, are_seen: bool) -> Vec<ColliderView<'a>> {
        let (body, mut found) = (self.start.bounds(), Vec::new());
        let tol = self.store.tolerance().within(Aabb::of([self.start.at, self.start.at + self.by]));
        let pad = body.half() + V::splat(tol * Tolerance::PROBE);
        self.store.along(body.center(), self.by, pad, self.filter.wanted(), &mut |collider| {
            found.extend((self.filter.sees(collider) == are_seen).then_some(collider));
            1.0
        });
        found.order_by_key(|collider| collider.id());
        found
    }
}
