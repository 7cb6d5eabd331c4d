//! What a tick reports.

use crate::side::EventKind;
use crate::{ActorId, Side};
use std::fmt;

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
#[derive(Clone, Copy, Eq)]
pub struct Event {
    a: Side,
    b: Side,
}

impl Event {
    #[inline]
    pub(super) fn new(kind: EventKind, a: Side, b: Side) -> Event {
        Event { a: a.of(kind), b: b.of(kind) }
    }

    pub(super) fn map_sides(self, change: impl Fn(Side) -> Side) -> Event {
        Event { a: change(self.a), b: change(self.b) }
    }

    /// Whether they have begun to overlap.
    #[inline]
    pub fn is_begin(&self) -> bool {
        self.a.is(EventKind::Begin)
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
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|(a, b)| a.layers() & first != 0 && b.layers() & second != 0)
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Event) -> bool {
        (self.is_begin(), self.parted(), self.a, self.b) == (other.is_begin(), other.parted(), other.a, other.b)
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
