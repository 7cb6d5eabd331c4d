//! Adds, changes and removes actors and colliders. Every value has been checked before it gets here.
//!
//! Any change to a collider is the same three steps: take it out of the index, rewrite its record, put it back. Only
//! moving and turning a mover, which happen every frame, have a shorter way.

use super::collider_list::ColliderList;
use super::records::{ActorExtras, ActorRecord, ColliderExtras, ColliderRecord, Location, NONE};
use super::{Flags, Footing, Store};
use crate::error::Result;
use crate::math::{Aabb, Both, Rot};
use crate::shape::Placed;
use crate::{Actor, ActorId, ActorKind, Angle, Collider, ColliderId, Shape, Tiles};
use smallvec::SmallVec;
use std::sync::Arc;

impl Store {
    pub fn spawn(&mut self, actor: Actor) -> Result<ActorId> {
        self.actor_slots.check_room("actors", 1)?;
        self.collider_slots.check_room("colliders", actor.colliders.len())?;
        let index = self.actor_slots.take();
        let id = ActorId { index, generation: self.actors.get(index).map_or(0, |old| old.generation) + 1 };
        self.put_actor(id, actor.kind, actor.at, actor.angle, actor.tag);
        for collider in actor.colliders {
            self.add_collider(id, collider);
        }
        Ok(id)
    }

    pub fn despawn(&mut self, id: ActorId) {
        self.collider_indices(id).into_iter().for_each(|index| self.remove_collider(index));
        self.untie(id);
        self.index.movers.remove_actor(id);
        self.ignores.forget(id.index);
        let old = std::mem::replace(self.actors.get_mut(id.index), ActorRecord::free(id.generation));
        if old.has_extras {
            *self.actor_extras.get_mut(id.index) = ActorExtras::default();
        }
        self.compounds -= u32::from(old.is_compound());
        self.actor_slots.give_back(id.index, id.generation);
    }

    pub fn attach(&mut self, actor: ActorId, collider: Collider) -> Result<ColliderId> {
        self.collider_slots.check_room("colliders", 1)?;
        Ok(self.add_collider(actor, collider))
    }

    pub fn detach(&mut self, id: ColliderId) {
        let actor = self.colliders[id.index].actor;
        self.remove_collider(id.index);
        let record = self.actors.get_mut(actor.index);
        if !record.has_list {
            self.compounds -= u32::from(record.is_compound());
            record.few = [record.few[usize::from(record.few[0] == id.index)], NONE];
            return;
        }
        let listed = &mut self.actor_extras.get_mut(actor.index).colliders;
        let list = Arc::make_mut(listed.get_or_insert_default());
        list.remove(id.index);
        if let Some(two) = list.last_two() {
            (record.has_list, record.few, *listed) = (false, two, None);
        }
    }

    pub fn replace(&mut self, id: ColliderId, collider: Collider) {
        let ColliderRecord { actor, layers, .. } = self.colliders[id.index];
        if collider.layers != layers {
            self.pending.former_layers.entry(id.index).or_insert(layers);
        }
        self.remove_proxy(id.index);
        self.put_collider(id, actor, collider);
    }

    /// Changes cells of a grid. `area` gives bounds that hold the tiles of those cells.
    pub fn edit_tiles<T>(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Tiles) -> Result<T>,
        area: impl FnOnce(Placed<'_>) -> Aabb,
    ) -> Result<T> {
        // The bounds of the whole grid stay as they are.
        let result = edit(self.colliders.get_mut(id.index).shape.tiles_mut()?)?;
        self.note_edit(id.index, area);
        Ok(result)
    }

    pub fn set_kind(&mut self, id: ActorId, kind: ActorKind) {
        let owner = self.actor_at(id.index);
        if owner.kind() != kind {
            let at = owner.at();
            self.set_footing(id, Footing::default());
            self.let_go(id);
            self.relocate(id, kind, at);
        }
    }

    pub fn set_tag(&mut self, id: ActorId, tag: u64) {
        self.actors.get_mut(id.index).tag = tag;
        for index in self.collider_indices(id) {
            self.colliders.get_mut(index).actor_tag = tag;
        }
    }

    #[cold]
    pub(super) fn shift_fixed(&mut self, id: ActorId, to: [f32; 2]) -> bool {
        let Ok(owner) = self.actor(id) else { return false };
        if owner.at().both(f32::to_bits) != to.both(f32::to_bits) {
            self.relocate(id, ActorKind::Fixed, to);
        }
        true
    }

    pub fn set_angle(&mut self, id: ActorId, angle: Angle) {
        let owner = self.actor_at(id.index);
        let (kind, at, old) = (owner.kind(), owner.at(), owner.angle());
        if angle == old {
            return;
        }
        if kind == ActorKind::Fixed {
            for index in self.collider_indices(id) {
                self.note_edit(index, |placed| placed.bounds());
            }
        }
        self.turn(id, angle);
        if kind == ActorKind::Fixed || old == Angle::ZERO || angle == Angle::ZERO {
            return self.relocate(id, kind, at);
        }
        self.collider_indices(id).iter().for_each(|&index| self.note_edit(index, |placed| placed.bounds()));
    }

    #[inline]
    pub fn set_footing(&mut self, id: ActorId, footing: Footing) {
        if self.footing(id) != footing {
            self.extras_mut(id).footing = footing;
        }
    }

    /// Writes an actor with no colliders into a slot that has been taken for it.
    pub(super) fn put_actor(&mut self, id: ActorId, kind: ActorKind, at: [f32; 2], angle: Angle, tag: u64) {
        let location = self.new_location(id, kind, at);
        *self.actors.get_mut(id.index) =
            ActorRecord { kind: Some(kind), location, tag, ..ActorRecord::free(id.generation) };
        if angle != Angle::ZERO {
            self.turn(id, angle);
        }
    }

    /// Writes a collider into its slot and into the index.
    pub(super) fn put_collider(&mut self, id: ColliderId, actor: ActorId, collider: Collider) {
        let Collider { shape, offset, angle, tag, layers, mask, blocked_by, flags } = collider;
        let extras = ColliderExtras { offset, angle, rot: Rot::new(angle), tag, blocked_by };
        if extras.is_needed() {
            *self.collider_extras.get_mut(id.index) = extras;
        }
        let owner = self.actor_at(actor.index);
        let posed = extras.is_posed() || owner.angle() != Angle::ZERO;
        *self.colliders.get_mut(id.index) = ColliderRecord {
            generation: id.generation,
            flags: flags.with(Flags::LIVE, true).with(Flags::HAS_EXTRAS, extras.is_needed()).with(Flags::POSED, posed),
            kind: owner.kind(),
            group: 0,
            actor,
            actor_tag: owner.tag(),
            layers,
            mask,
            location: owner.record.location,
            shape,
        };
        self.may_have_one_way = self.may_have_one_way || self.collider_at(id.index).has_one_way();
        self.add_proxy(id.index);
    }

    /// Adds a collider to the end of its actor's list.
    pub(super) fn list_collider(&mut self, actor: ActorId, index: u32) {
        let record = self.actors.get_mut(actor.index);
        let few = record.few;
        if !record.is_compound() {
            record.few[usize::from(few[0] != NONE)] = index;
            self.compounds += u32::from(record.is_compound());
            return;
        }
        record.has_list = true;
        Arc::make_mut(self.extras_mut(actor).colliders.get_or_insert_with(|| Arc::new(ColliderList::of(few))))
            .push(index);
    }

    fn add_collider(&mut self, actor: ActorId, collider: Collider) -> ColliderId {
        let index = self.collider_slots.take();
        let id = ColliderId { index, generation: self.colliders.get(index).map_or(0, |old| old.generation) + 1 };
        self.list_collider(actor, index);
        self.put_collider(id, actor, collider);
        id
    }

    fn remove_collider(&mut self, index: u32) {
        self.remove_proxy(index);
        let record = self.colliders.get_mut(index);
        record.flags = record.flags.with(Flags::LIVE, false).with(Flags::ENABLED, false);
        record.shape = Shape::circle(0.0);
        self.pending.removed.push(index);
    }

    /// Gives an actor a new kind or place, and has its colliders follow all that they copy from it.
    fn relocate(&mut self, id: ActorId, kind: ActorKind, at: [f32; 2]) {
        self.index.movers.remove_actor(id);
        let location = self.new_location(id, kind, at);
        let record = self.actors.get_mut(id.index);
        (record.kind, record.location) = (Some(kind), location);
        for index in self.collider_indices(id) {
            let collider = self.collider_at(index);
            self.replace(collider.id(), collider.to_collider());
        }
    }

    fn new_location(&mut self, id: ActorId, kind: ActorKind, at: [f32; 2]) -> Location {
        if kind == ActorKind::Fixed {
            Location::fixed(at)
        } else {
            Location::moving(self.index.movers.add_actor(id, at), NONE)
        }
    }

    pub(super) fn turn(&mut self, id: ActorId, angle: Angle) {
        let extras = self.extras_mut(id);
        (extras.angle, extras.rot) = (angle, Rot::new(angle));
    }

    pub(super) fn extras_mut(&mut self, id: ActorId) -> &mut ActorExtras {
        if !self.actors[id.index].has_extras {
            self.actors.get_mut(id.index).has_extras = true;
        }
        self.actor_extras.get_mut(id.index)
    }

    pub(super) fn collider_indices(&self, id: ActorId) -> SmallVec<[u32; 4]> {
        self.actor_at(id.index).colliders().map(|collider| collider.index).collect()
    }
}
