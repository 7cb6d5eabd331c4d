//! What a tick reports.

use crate::{ActorId, ColliderId, World};
use std::fmt;

/// One of the two colliders in an event. It says who they were even if they are gone.
#[derive(Clone, Copy, PartialEq, Eq)]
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
    pub(super) fn with_layers(self, layers: u64) -> Side {
        Side { layers, ..self }
    }

    #[inline]
    fn of(mut self, kind: Kind) -> Side {
        self.actor_and_kind.index |= (kind as u32) << KIND_SHIFT;
        self
    }

    #[inline]
    fn is(&self, kind: Kind) -> bool {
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

    /// [`Event::parted`] of the event that this is a side of, for a [`Handler`].
    #[inline]
    pub fn parted(&self) -> bool {
        self.is(Kind::Parted)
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
pub(super) enum Kind {
    Begin,
    /// An end, of two that could still meet.
    Parted,
    /// An end, of two that no longer can.
    Severed,
}

/// Two colliders have begun or ceased to overlap. For any pair the two alternate, starting with a begin.
///
/// ```
/// use hitwell::{Actor, Collider, World};
///
/// const PLAYER: u64 = 1 << 0;
/// const COINS: u64 = 1 << 1;
/// let mut world = World::new();
/// world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(8.0).layers(PLAYER)))?;
/// world.spawn(Actor::fixed([10.0, 0.0]).with(Collider::circle(4.0).layers(COINS).sensor(true)))?;
///
/// for event in world.tick() {
///     if event.is_begin() && let Some((_player, coin)) = event.between(PLAYER, COINS) {
///         world.despawn(coin.actor())?;
///     }
/// }
/// assert_eq!(world.actors().count(), 1);
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Event {
    a: Side,
    b: Side,
}

impl Event {
    #[inline]
    pub(super) fn new(kind: Kind, a: Side, b: Side) -> Event {
        Event { a: a.of(kind), b: b.of(kind) }
    }

    pub(super) fn map_sides(self, change: impl Fn(Side) -> Side) -> Event {
        Event { a: change(self.a), b: change(self.b) }
    }

    /// Whether they have begun to overlap.
    #[inline]
    pub fn is_begin(&self) -> bool {
        self.a.is(Kind::Begin)
    }

    /// Whether they have ceased to overlap.
    #[inline]
    pub fn is_end(&self) -> bool {
        !self.is_begin()
    }

    /// Whether this is an end because they simply moved apart, and not because one of them was removed, disabled or
    /// filtered out.
    #[inline]
    pub fn parted(&self) -> bool {
        self.a.parted()
    }

    /// The side with the lower collider handle.
    #[inline]
    pub fn a(&self) -> Side {
        self.a
    }

    /// The side with the higher collider handle.
    #[inline]
    pub fn b(&self) -> Side {
        self.b
    }

    /// This actor's side and the other, in that order, if it is one of the two.
    #[inline]
    pub fn of(&self, actor: ActorId) -> Option<(Side, Side)> {
        [(self.a, self.b), (self.b, self.a)].into_iter().find(|(mine, _)| mine.actor() == actor)
    }

    /// The side that is on one of the `first` layers and the side that is on one of the `second`, in that order, if
    /// this is such a pair.
    #[inline]
    pub fn between(&self, first: u64, second: u64) -> Option<(Side, Side)> {
        [(self.a, self.b), (self.b, self.a)].into_iter().find(|(a, b)| a.layers & first != 0 && b.layers & second != 0)
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_begin() {
            return f.debug_struct("Begin").field("a", &self.a).field("b", &self.b).finish();
        }
        f.debug_struct("End").field("a", &self.a).field("b", &self.b).field("parted", &self.parted()).finish()
    }
}

/// Hears each event of [`World::tick_with`] twice, once for each owner.
///
/// A handler may change the world. That shows in the next tick, and the second owner hears even if the first has
/// despawned it.
///
/// ```
/// use hitwell::{Actor, Collider, Handler, Side, World};
///
/// struct Log(Vec<(u64, u64)>);
///
/// impl Handler for Log {
///     fn on_begin_overlap(&mut self, _: &mut World, mine: Side, other: Side) {
///         self.0.push((mine.tag(), other.tag()));
///     }
/// }
///
/// let mut world = World::new();
/// world.spawn(Actor::mobile([0.0, 0.0]).tag(1).with(Collider::circle(8.0)))?;
/// world.spawn(Actor::mobile([5.0, 0.0]).tag(2).with(Collider::circle(8.0)))?;
/// let mut log = Log(Vec::new());
/// world.tick_with(&mut log);
/// assert_eq!(log.0, [(1, 2), (2, 1)]);
/// # Ok::<(), hitwell::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Handler {
    /// My collider has begun to overlap the other.
    fn on_begin_overlap(&mut self, world: &mut World, mine: Side, other: Side) {}

    /// My collider has ceased to overlap the other. [`Side::parted`] says whether they simply moved apart.
    fn on_end_overlap(&mut self, world: &mut World, mine: Side, other: Side) {}
}
