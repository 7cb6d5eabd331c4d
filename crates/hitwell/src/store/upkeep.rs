//! Keeps the index in step with the colliders.

use super::Store;
use super::records::{ColliderRecord, Location};
use crate::ActorKind;
use crate::broad_phase::CenteredBox;
use crate::math::Aabb;

impl Store {
    #[inline(never)]
    pub(super) fn add_proxy(&mut self, index: u32) {
        let (collider, slack) = (self.collider_at(index), self.slack());
        let ColliderRecord { layers, mask, mut location, .. } = *collider.record;
        if !collider.is_enabled() {
            return;
        }
        let group;
        if collider.kind() == ActorKind::Fixed {
            let (rect, pieces) = (collider.aabb().rect(slack), collider.shape().piece_count().unwrap_or(1));
            group = self.fixed.join(layers, mask);
            self.scenery.resize_with(self.scenery.len().max(usize::from(group) + 1), Default::default);
            self.scenery[usize::from(group)].insert(index, pieces.max(1), rect);
            self.changes.edit_fixed(rect, slack);
        } else {
            let proxy = collider.proxy();
            group = self.moving.join(layers, mask);
            let row = self.movers.add(location.actor_row(), proxy, index, group);
            location = Location::moving(location.actor_row(), row);
            self.moving.insert(group, row, || self.movers.aabb(row).rect(slack));
            self.changes.renew(index, row, self.movers.rows());
        }
        let record = self.colliders.get_mut(index);
        (record.group, record.location) = (group, location);
    }

    #[inline(never)]
    pub(super) fn remove_proxy(&mut self, index: u32) {
        let ColliderRecord { kind, group, location, .. } = self.colliders[index];
        if !self.collider_at(index).is_enabled() {
            return;
        }
        if kind == ActorKind::Fixed {
            self.fixed.leave(group, index);
            self.scenery[usize::from(group)].remove(index);
            self.note_edit(index, self.collider_at(index).placed().bounds());
        } else {
            self.moving.leave(group, location.collider_row());
            self.movers.remove(location.collider_row());
            self.changes.renew(index, location.collider_row(), self.movers.rows());
        }
    }

    /// Tells the next tick that a collider's shape has changed within these bounds.
    pub(super) fn note_edit(&mut self, index: u32, bounds: Aabb) {
        let collider = self.collider_at(index);
        if let Some(row) = collider.row() {
            self.changes.reshape(index, row);
        } else if collider.is_enabled() {
            self.changes.edit_fixed(CenteredBox::around(bounds).tight(), self.slack());
        }
    }

    /// Brings the index up to date with a mover that has been shifted.
    #[inline(never)]
    pub(super) fn reindex(&mut self, actor: u32) {
        let slack = self.slack();
        for nth in 0..self.actor_at(actor).collider_indices().len() {
            let collider = self.collider_at(self.actor_at(actor).collider_indices()[nth]);
            if collider.is_enabled() {
                let (group, row) = (collider.record.group, collider.record.location.collider_row());
                self.moving.update(group, row, self.movers.rows(), || self.movers.aabb(row).rect(slack));
            }
        }
    }
}
