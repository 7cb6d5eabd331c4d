//! Keeps the index in step with the colliders.

use super::records::{Location, NONE};
use super::{Found, Pair, Store};
use crate::broad_phase::{CenteredBox, Shifted};
use crate::math::Aabb;
use crate::shape::Placed;
use crate::{ActorId, ActorKind};

impl Store {
    pub(super) fn add_proxy(&mut self, index: u32) {
        let collider = self.collider_at(index);
        let (kind, location) = (collider.group_kind(), collider.record.location);
        if !collider.is_enabled() {
            return;
        }
        if collider.kind() == ActorKind::Fixed {
            let (bounds, pieces) = (collider.aabb().tight(), collider.shape().piece_count().unwrap_or(1));
            self.colliders.get_mut(index).group = self.index.add_fixed(index, kind, bounds, pieces.max(1));
        } else {
            let row = self.index.add_mover(index, kind, location.actor_row(), collider.proxy());
            self.colliders.get_mut(index).location = Location::moving(location.actor_row(), row);
        }
    }

    pub(super) fn remove_proxy(&mut self, index: u32) {
        let collider = self.collider_at(index);
        if let Some(row) = collider.row() {
            self.index.remove_mover(row, collider.group_kind());
        } else if collider.is_enabled() {
            self.index.remove_fixed(index, collider.group_kind(), collider.aabb().tight());
        }
    }

    /// Tells the index that a collider's shape has changed, which for a fixed one is only within these bounds.
    pub(super) fn note_edit(&mut self, index: u32, bounds: impl FnOnce(Placed<'_>) -> Aabb) {
        let collider = self.collider_at(index);
        if let Some(row) = collider.row() {
            self.index.reshape(row, collider.proxy());
        } else if collider.is_enabled() {
            self.index.edit_fixed(CenteredBox::around(bounds(collider.placed())).tight());
        }
    }

    /// Puts an actor at a checked position. Returns whether there is such an actor.
    pub fn shift(&mut self, id: ActorId, to: [f32; 2]) -> bool {
        self.arrive(id, to, None)
    }

    /// The same at the end of a move. That may know every pair of one of the actor's colliders and a fixed one that can
    /// meet and that [overlap](super::ColliderView::overlaps) there. They may be in any order, and repeat.
    #[inline(always)]
    pub fn arrive(&mut self, id: ActorId, to: [f32; 2], fixed: Option<&[Pair]>) -> bool {
        match self.index.shift(id, to, fixed) {
            Shifted::NotAMover => return self.shift_fixed(id, to),
            Shifted::Escaped(actor_row, step) => self.refit(id, actor_row, step),
            Shifted::Done => {}
        }
        true
    }

    #[inline(never)]
    fn refit(&mut self, id: ActorId, actor_row: usize, step: [f32; 2]) {
        let mut rows = Found::new();
        self.actor_at(id.index).colliders().filter_map(|collider| collider.row()).for_each(|row| rows.push(row));
        self.index.refit(actor_row, step, &rows);
    }

    /// Lays the index out anew where it has come to suit the world badly. Returns whether the movers have new rows.
    pub fn tidy_index(&mut self) -> bool {
        if self.index.fixed.regroup() {
            for index in 0..self.collider_slots.end {
                let collider = self.collider_at(index);
                if collider.kind() == ActorKind::Fixed && collider.is_enabled() {
                    let group = self.index.fixed.group_of(collider.group_kind());
                    if group != collider.record.group {
                        self.colliders.get_mut(index).group = group;
                    }
                }
            }
        }
        let is_due = self.index.needs_new_rows();
        if is_due {
            self.index.take_movers().actors().for_each(|(id, at)| self.restore_mover(id, at));
        }
        is_due
    }

    fn restore_mover(&mut self, id: ActorId, at: [f32; 2]) {
        let actor_row = self.index.movers.add_actor(id, at);
        self.actors.get_mut(id.index).location = Location::moving(actor_row, NONE);
        for index in self.collider_indices(id) {
            let collider = self.collider_at(index);
            let row = match collider.is_enabled() {
                true => self.index.restore_mover(index, collider.group_kind(), actor_row, collider.proxy()),
                false => NONE,
            };
            self.colliders.get_mut(index).location = Location::moving(actor_row, row);
        }
    }
}
