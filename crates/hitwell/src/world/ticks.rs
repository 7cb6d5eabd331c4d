//! The three ways to hear a tick's events.

use crate::{Event, Side, World};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

impl World {
    /// Reports each pair of colliders that has begun or ceased to overlap since the last tick.
    ///
    /// Ends of earlier overlaps come first; then begins from moves, in the order touched; then the other begins; then
    /// the ends of what a move only passed through. Otherwise the order is by handle. The list is owned, so a loop over
    /// it may change the world.
    pub fn tick(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick_into(&mut events);
        events
    }

    /// [`tick`](Self::tick) into a list that you keep, to spare an allocation. The list is cleared first.
    pub fn tick_into(&mut self, events: &mut Vec<Event>) {
        events.clear();
        self.overlaps.tick(&mut self.store, events);
        self.note_tick(events);
    }

    /// [`tick`](Self::tick), calling a [`Handler`] once for each owner of each event.
    ///
    /// If the handler panics, the rest of the tick is still delivered, so that no owner later hears an end with no
    /// begin. The first panic then goes on to the caller.
    pub fn tick_with<H: Handler + ?Sized>(&mut self, handler: &mut H) {
        let mut first_panic = None;
        for event in self.tick() {
            for (mine, other) in [(event.a(), event.b()), (event.b(), event.a())] {
                let hear = if event.is_begin() { H::on_begin_overlap } else { H::on_end_overlap };
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| hear(handler, self, mine, other))) {
                    first_panic.get_or_insert(panic);
                }
            }
        }
        if let Some(panic) = first_panic {
            resume_unwind(panic);
        }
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
