//! Keeps the index in step with the colliders, and searches it.
//!
//! A search visits each enabled collider that may matter once, in no defined order: callers break ties by handle.

use super::records::{ColliderRecord, Home};
use super::{Body, Store};
use crate::ActorKind;
use crate::geometry::{Bounds, V};
use crate::index::{Admits, Grid, Rect, Segment};

impl Store {
    /// Visits the colliders whose bounds come within the tolerance of these, and perhaps a few more.
    #[inline]
    pub fn near<'a>(&'a self, bounds: Bounds, wanted: impl Admits, mut visit: impl FnMut(Body<'a>)) {
        let rect = Rect::covering([bounds.min.x, bounds.min.y], [bounds.max.x, bounds.max.y]);
        self.near_fixed(rect, wanted, &mut visit);
        self.near_moving(rect, wanted, visit);
    }

    /// Visits the colliders that one may overlap, and perhaps itself.
    pub fn near_body<'a>(&'a self, body: Body<'_>, wanted: impl Admits, mut visit: impl FnMut(Body<'a>)) {
        let rect = body.blob().rect(0.0);
        if body.kind() != ActorKind::Fixed {
            self.near_fixed(rect, wanted, &mut visit);
        }
        self.near_moving(rect, wanted, visit);
    }

    #[inline]
    fn near_moving<'a>(&'a self, rect: Rect, wanted: impl Admits, mut visit: impl FnMut(Body<'a>)) {
        for group in self.moving.matching(wanted) {
            self.moving_grid(group).near(rect, |row| {
                self.found(self.movers.collider[row as usize], wanted).map(&mut visit);
            });
        }
    }

    #[inline]
    pub fn near_fixed<'a>(&'a self, rect: Rect, wanted: impl Admits, mut visit: impl FnMut(Body<'a>)) {
        for group in self.fixed.matching(wanted) {
            self.fixed_grid(group).near(rect, |index| {
                self.found(index, wanted).map(&mut visit);
            });
        }
    }

    /// Visits the colliders near a line fattened by `pad`, roughly nearest first.
    ///
    /// `visit` returns the share of `by` that is still of interest.
    #[inline]
    pub fn along<'a>(&'a self, from: V, by: V, pad: V, wanted: impl Admits, visit: impl FnMut(Body<'a>) -> f64) {
        let segment = Segment::new([from.x, from.y], [by.x, by.y], [pad.x, pad.y]);
        self.narrowing(1.0, wanted, visit, |grid, limit, visit| grid.along(&segment, limit, visit));
    }

    /// Visits the colliders within a distance of a point, roughly nearest first.
    ///
    /// `visit` returns the distance that is still of interest.
    pub fn around<'a>(&'a self, point: V, within: f64, wanted: impl Admits, visit: impl FnMut(Body<'a>) -> f64) {
        self.narrowing(within, wanted, visit, |grid, limit, visit| grid.around([point.x, point.y], limit, visit));
    }

    /// Runs a search through each grid in turn, each starting with the limit that the last one left.
    #[inline]
    fn narrowing<'a>(
        &'a self,
        mut limit: f64,
        wanted: impl Admits,
        mut visit: impl FnMut(Body<'a>) -> f64,
        search: impl Fn(&Grid, f64, &mut dyn FnMut(u32) -> f64) -> f64,
    ) {
        let mut visit = |index| self.found(index, wanted).map_or(f64::INFINITY, &mut visit);
        for group in self.fixed.matching(wanted) {
            limit = search(self.fixed_grid(group), limit, &mut visit);
        }
        for group in self.moving.matching(wanted) {
            limit = search(self.moving_grid(group), limit, &mut |row| visit(self.movers.collider[row as usize]));
        }
    }

    #[inline]
    fn found(&self, index: u32, wanted: impl Admits) -> Option<Body<'_>> {
        Some(self.body(index)).filter(|body| wanted.admits(body.layers(), body.mask()))
    }

    /// The grid of a group of fixed colliders, which holds their indices.
    #[inline]
    fn fixed_grid(&self, group: u8) -> &Grid {
        self.fixed.grid(group, || {
            let members = self.bodies().filter(|body| body.kind() == ActorKind::Fixed && body.is_enabled());
            let members = members.filter(|body| body.record.group == group);
            members.map(|body| (body.id().index, body.blob().rect(self.slack()))).collect()
        })
    }

    /// The grid of a group of movers, which holds their rows.
    #[inline]
    fn moving_grid(&self, group: u8) -> &Grid {
        self.moving.grid(group, || {
            let rows = (0..self.movers.rows() as u32).filter(|&row| self.movers.group[row as usize] == group);
            let blobs = rows.map(|row| (row, self.movers.blob(row))).filter(|(_, blob)| !blob.is_absent());
            blobs.map(|(row, blob)| (row, blob.rect(self.slack()))).collect()
        })
    }

    /// The tolerance near the origin, for the index.
    #[inline]
    pub fn slack(&self) -> f32 {
        self.tolerance.base as f32
    }

    pub(super) fn enlist(&mut self, index: u32) {
        let (body, slack) = (self.body(index), self.slack());
        let ColliderRecord { layers, mask, mut home, .. } = *body.record;
        if !body.is_enabled() {
            return;
        }
        let group;
        if body.kind() == ActorKind::Fixed {
            let blob = body.blob();
            group = self.fixed.join(layers, mask);
            self.fixed.insert(group, index, || blob.rect(slack));
            self.changes.unsettled = true;
        } else {
            let sketch = body.sketch();
            group = self.moving.join(layers, mask);
            let row = self.movers.add(home.actor_row(), sketch, index, group);
            home = Home::moving(home.actor_row(), row);
            self.moving.insert(group, row, || self.movers.blob(row).rect(slack));
            self.changes.renew(row, self.movers.rows());
        }
        let record = self.colliders.get_mut(index);
        (record.group, record.home) = (group, home);
        self.changes.collider(index);
    }

    pub(super) fn delist(&mut self, index: u32) {
        let ColliderRecord { kind, group, home, .. } = self.colliders[index];
        if !self.body(index).is_enabled() {
            return;
        }
        if kind == ActorKind::Fixed {
            self.fixed.leave(group, index);
            self.changes.unsettled = true;
        } else {
            self.moving.leave(group, home.collider_row());
            self.movers.remove(home.collider_row());
        }
        self.changes.collider(index);
    }

    /// Brings the index up to date with a mover that has been shifted.
    pub(super) fn reindex(&mut self, actor: u32) {
        let slack = self.slack();
        for nth in 0..self.owner(actor).collider_indices().len() {
            let body = self.body(self.owner(actor).collider_indices()[nth]);
            if body.is_enabled() {
                let (group, row) = (body.record.group, body.record.home.collider_row());
                self.moving.update(group, row, self.movers.rows(), || self.movers.blob(row).rect(slack));
            }
        }
    }
}
