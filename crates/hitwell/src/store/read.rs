//! Views of one actor and one collider, which hide how they are stored.

use super::records::{ActorExtras, ActorRecord, ColliderExtras, ColliderRecord, Location, NONE};
use super::{Flags, Footing, Store, Wanted};
use crate::collide::{one_way, overlaps};
use crate::error::{Error, Result};
use crate::math::{Rot, V};
use crate::shape::Placed;
use crate::{ActorId, ActorKind, Angle, Collider, ColliderId, Shape, ShapeView, Side, Tiles};

/// An actor in the store.
#[derive(Clone, Copy)]
pub(crate) struct ActorView<'a> {
    store: &'a Store,
    index: u32,
    pub(super) record: &'a ActorRecord,
}

/// A collider in the store.
#[derive(Clone, Copy)]
pub(crate) struct ColliderView<'a> {
    store: &'a Store,
    pub(super) index: u32,
    pub(super) record: &'a ColliderRecord,
}

/// The colliders of one actor.
#[derive(Clone)]
pub(crate) struct Colliders<'a> {
    store: &'a Store,
    /// So many of these are not `NONE`.
    slots: &'a [u32],
    len: usize,
}

impl<'a> Iterator for Colliders<'a> {
    type Item = ColliderView<'a>;

    #[inline]
    fn next(&mut self) -> Option<ColliderView<'a>> {
        loop {
            let &index = self.slots.split_off_first()?;
            if index != NONE {
                self.len -= 1;
                return Some(self.store.collider_at(index));
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl ExactSizeIterator for Colliders<'_> {}

impl Store {
    #[inline]
    pub fn actor(&self, id: ActorId) -> Result<ActorView<'_>> {
        match self.actors.get(id.index) {
            Some(record) if record.generation == id.generation && record.kind.is_some() => {
                Ok(ActorView { store: self, index: id.index, record })
            }
            _ => Err(Error::StaleActor(id)),
        }
    }

    #[inline]
    pub fn collider(&self, id: ColliderId) -> Result<ColliderView<'_>> {
        match self.colliders.get(id.index) {
            Some(record) if record.generation == id.generation && record.flags.has(Flags::LIVE) => {
                Ok(ColliderView { store: self, index: id.index, record })
            }
            _ => Err(Error::StaleCollider(id)),
        }
    }

    /// The actor in a slot that has been used. It has no colliders if it is gone.
    #[inline]
    pub fn actor_at(&self, index: u32) -> ActorView<'_> {
        ActorView { store: self, index, record: &self.actors[index] }
    }

    /// The collider in a slot that has been used. If it is gone it is disabled, and only says who it was.
    #[inline]
    pub fn collider_at(&self, index: u32) -> ColliderView<'_> {
        ColliderView { store: self, index, record: &self.colliders[index] }
    }

    /// [`ColliderView::side`] with no check that can fail, so that it is not read at all unless it is used.
    #[inline(always)]
    pub fn side(&self, index: u32) -> Side {
        let nobody = Side::new(ActorId::from_bits(0), ColliderId::from_bits(0), 0, 0, 0);
        self.colliders.get(index).map_or(nobody, |record| ColliderView { store: self, index, record }.side())
    }

    /// Says that a collider will soon be read.
    #[inline]
    pub fn prefetch(&self, index: u32) {
        self.colliders.get(index).into_iter().for_each(crate::broad_phase::prefetch);
    }

    /// Every actor, by handle.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        (0..self.actor_slots.end).map(|index| self.actor_at(index)).filter(|actor| actor.record.kind.is_some())
    }

    /// Every collider, by handle.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderView<'_>> {
        (0..self.collider_slots.end).map(|index| self.collider_at(index)).filter(|it| it.record.flags.has(Flags::LIVE))
    }

    /// The default, for an actor that is gone.
    #[inline]
    pub fn footing(&self, id: ActorId) -> Footing {
        self.actor(id).ok().and_then(ActorView::extras).map_or_else(Footing::default, |extras| extras.footing)
    }

    #[inline]
    fn position(&self, kind: ActorKind, location: Location) -> [f32; 2] {
        if kind == ActorKind::Fixed { location.fixed_at() } else { self.index.movers.at[location.actor_row() as usize] }
    }
}

impl<'a> ActorView<'a> {
    #[inline]
    pub fn id(self) -> ActorId {
        ActorId { index: self.index, generation: self.record.generation }
    }

    #[inline]
    pub fn kind(self) -> ActorKind {
        self.record.kind.unwrap_or(ActorKind::Fixed)
    }

    #[inline]
    pub fn at(self) -> [f32; 2] {
        self.store.position(self.kind(), self.record.location)
    }

    pub fn angle(self) -> Angle {
        self.extras().map_or(Angle::ZERO, |extras| extras.angle)
    }

    pub fn tag(self) -> u64 {
        self.record.tag
    }

    /// For a mover: the groups that its colliders are in, a bit each, and perhaps a few more.
    #[inline]
    pub fn mover_groups(self) -> u16 {
        self.store.index.movers.groups_of_actor[self.record.location.actor_row() as usize]
    }

    /// In the order attached, disabled ones too.
    #[inline]
    pub fn colliders(self) -> Colliders<'a> {
        let few = &self.record.few;
        let (slots, len) = match self.record.has_list {
            true => self.store.actor_extras[self.index].colliders.as_deref().map_or((&[][..], 0), |list| list.slots()),
            false => (&few[..], usize::from(few[0] != NONE) + usize::from(few[1] != NONE)),
        };
        Colliders { store: self.store, slots, len }
    }

    #[inline]
    fn extras(self) -> Option<&'a ActorExtras> {
        self.record.has_extras.then(|| &self.store.actor_extras[self.index])
    }
}

impl<'a> ColliderView<'a> {
    #[inline]
    pub fn id(self) -> ColliderId {
        ColliderId { index: self.index, generation: self.record.generation }
    }

    #[inline]
    pub fn actor(self) -> ActorId {
        self.record.actor
    }

    /// Whether its actor and another ignore each other.
    #[inline]
    pub fn ignores(self, actor: ActorId) -> bool {
        self.store.ignores(self.actor(), actor)
    }

    /// Whether its actor is among those that are being moved together.
    #[inline]
    pub fn is_listed(self) -> bool {
        self.store.place_in_list(self.actor()).is_some()
    }

    /// Its actor's kind.
    #[inline]
    pub fn kind(self) -> ActorKind {
        self.record.kind
    }

    /// Its row among the movers, unless it is fixed or disabled.
    #[inline]
    pub fn row(self) -> Option<u32> {
        (self.is_enabled() & (self.kind() != ActorKind::Fixed)).then_some(self.record.location.collider_row())
    }

    #[inline]
    pub fn shape(self) -> &'a Shape {
        &self.record.shape
    }

    /// Its shape, where it is now.
    pub fn placed(self) -> Placed<'a> {
        self.placed_at(self.store.position(self.record.kind, self.record.location).into())
    }

    /// Its shape, were its actor here.
    #[inline]
    pub fn placed_at(self, actor_at: V) -> Placed<'a> {
        let (at, rot) = if self.record.flags.has(Flags::POSED) { self.posed(actor_at) } else { (actor_at, Rot::NONE) };
        Placed { shape: &self.record.shape, at, rot, y_up: self.store.y_up }
    }

    #[inline(never)]
    fn posed(self, actor_at: V) -> (V, Rot) {
        let turn = self.store.actor_extras.get(self.record.actor.index).map_or(Rot::NONE, |extras| extras.rot);
        if !self.record.flags.has(Flags::HAS_EXTRAS) {
            return (actor_at, turn);
        }
        let own = self.extras();
        (actor_at + turn.apply(own.offset.into()), own.rot.then(turn))
    }

    pub fn offset(self) -> [f32; 2] {
        self.extras().offset
    }

    pub fn angle(self) -> Angle {
        self.extras().angle
    }

    #[inline]
    pub fn layers(self) -> u64 {
        self.record.layers
    }

    #[inline]
    pub fn mask(self) -> u64 {
        self.record.mask
    }

    /// What it may meet.
    #[inline]
    pub fn wanted(self) -> Wanted {
        Wanted { mask: self.mask(), layers: Some(self.layers()), sensors: true }
    }

    #[inline]
    pub fn blocked_by(self) -> u64 {
        self.extras().blocked_by
    }

    #[inline]
    pub fn is_sensor(self) -> bool {
        self.record.flags.has(Flags::SENSOR)
    }

    /// Enabled, and not a sensor.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.is_enabled() & !self.is_sensor()
    }

    #[inline]
    pub fn is_strict(self) -> bool {
        self.record.flags.has(Flags::STRICT)
    }

    #[inline]
    pub fn is_one_way(self) -> bool {
        self.record.flags.has(Flags::ONE_WAY)
    }

    /// Which way is up for one of its pieces, if that is one-way: by the collider's flag, or by its tile's.
    #[inline]
    pub fn one_way_up(self, is_tile_one_way: bool) -> Option<V> {
        (self.is_one_way() | is_tile_one_way).then(|| one_way::own_up(&self.placed()))
    }

    /// Whether it is one-way, or a grid with a one-way tile in its legend.
    pub fn has_one_way(self) -> bool {
        let is_in_legend = |tiles: &Tiles| tiles.legend_entries().any(|(_, tile)| tile.is_one_way());
        self.is_one_way() || matches!(self.shape().view(), ShapeView::Tiles(tiles) if is_in_legend(tiles))
    }

    /// Whether it is a grid that a body of this width meets in runs. A one-way grid never is, since that rule goes cell
    /// by cell.
    #[inline]
    pub fn is_fine(self, width: f64) -> bool {
        self.shape().is_fine(width) && !self.is_one_way()
    }

    #[inline]
    pub fn is_enabled(self) -> bool {
        self.record.flags.has(Flags::ENABLED)
    }

    pub fn shows_debug(self) -> bool {
        self.record.flags.has(Flags::SHOW_DEBUG)
    }

    /// Who it is, for an event or a hit.
    #[inline(always)]
    pub fn side(self) -> Side {
        let ColliderRecord { actor, actor_tag, layers, flags, .. } = *self.record;
        let extras = if flags.has(Flags::HAS_EXTRAS) { self.store.collider_extras.get(self.index) } else { None };
        Side::new(actor, self.id(), actor_tag, extras.map_or(0, |extras| extras.tag), layers)
    }

    /// Whether both are plain upright boxes, and the same but for whose they are.
    #[inline(always)]
    pub fn is_same_box(self, other: ColliderView<'_>) -> bool {
        let (a, b) = (self.record, other.record);
        (a.flags.0, a.layers, a.mask) == (b.flags.0, b.layers, b.mask)
            && !(a.flags.has(Flags::HAS_EXTRAS) | a.flags.has(Flags::POSED))
            && a.shape.rounded_box().is_some_and(|own| b.shape.rounded_box() == Some(own))
    }

    /// Whether the shapes overlap now.
    pub fn overlaps(self, other: ColliderView<'_>) -> bool {
        let (a, b) = if self.index < other.index { (self, other) } else { (other, self) };
        overlaps(&a.placed(), &b.placed(), self.store.tolerance, a.is_strict() | b.is_strict())
    }

    /// The description that would attach a collider just like it.
    pub fn to_collider(self) -> Collider {
        let ColliderExtras { offset, angle, tag, blocked_by, .. } = *self.extras();
        let ColliderRecord { layers, mask, flags, .. } = *self.record;
        let flags = Flags(flags.0 & Flags::PUBLIC.0);
        Collider { shape: self.record.shape.clone(), offset, angle, tag, layers, mask, blocked_by, flags }
    }

    #[inline]
    pub(super) fn extras(self) -> &'a ColliderExtras {
        match self.record.flags.has(Flags::HAS_EXTRAS) {
            true => &self.store.collider_extras[self.index],
            false => &ColliderExtras::NONE,
        }
    }
}
