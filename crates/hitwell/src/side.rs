//! Who a collider is, in a form that outlives it.

use crate::{ActorId, ColliderId};
use std::fmt;

/// One of the two colliders in an event. It says who they were even if they are gone.
///
/// Two are equal if they say the same of who that was, so one kept from a begin is found again at the end.
#[derive(Clone, Copy, Eq)]
pub struct Side {
    /// An index leaves its top bits free. The event's kind rides in them, which keeps a big list of events small.
    actor_and_kind: ActorId,
    collider: ColliderId,
    tag: u64,
    collider_tag: u64,
    layers: u64,
}

const KIND_SHIFT: u32 = 30;

impl Side {
    #[inline]
    pub(crate) fn new(actor: ActorId, collider: ColliderId, tag: u64, collider_tag: u64, layers: u64) -> Side {
        Side { actor_and_kind: actor, collider, tag, collider_tag, layers }
    }

    #[inline]
    pub(crate) fn with_layers(self, layers: u64) -> Side {
        Side { layers, ..self }
    }

    #[inline]
    pub(crate) fn of(mut self, kind: EventKind) -> Side {
        self.actor_and_kind.index |= (kind as u32) << KIND_SHIFT;
        self
    }

    #[inline]
    pub(crate) fn is(&self, kind: EventKind) -> bool {
        self.actor_and_kind.index >> KIND_SHIFT == kind as u32
    }

    /// The collider's actor.
    #[inline]
    pub fn actor(&self) -> ActorId {
        ActorId { index: self.actor_and_kind.index & ((1 << KIND_SHIFT) - 1), ..self.actor_and_kind }
    }

    /// The collider.
    #[inline]
    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    /// The actor's tag.
    #[inline]
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The collider's tag.
    #[inline]
    pub fn collider_tag(&self) -> u64 {
        self.collider_tag
    }

    /// The collider's layers. The end of an earlier overlap gives those that it had at the tick before.
    #[inline]
    pub fn layers(&self) -> u64 {
        self.layers
    }

    /// [`Event::parted`](crate::Event::parted) of the event that this is a side of, for a [`Handler`](crate::Handler).
    #[inline]
    pub fn parted(&self) -> bool {
        self.is(EventKind::Parted)
    }
}

impl PartialEq for Side {
    fn eq(&self, other: &Side) -> bool {
        let who = |side: &Side| (side.actor(), side.collider, side.tag, side.collider_tag, side.layers);
        who(self) == who(other)
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Side")
            .field("actor", &self.actor())
            .field("collider", &self.collider)
            .field("tag", &self.tag)
            .field("collider_tag", &self.collider_tag)
            .field("layers", &self.layers)
            .finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EventKind {
    Begin,
    /// An end, of two that could still meet.
    Parted,
    /// An end, of two that no longer can.
    Severed,
}
