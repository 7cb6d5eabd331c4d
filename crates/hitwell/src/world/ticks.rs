//! The three ways to hear a tick's events.

use crate::{Event, Handler, World};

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
    pub fn tick_with<H: Handler + ?Sized>(&mut self, handler: &mut H) {
        for event in self.tick() {
            for (mine, other) in [(event.a(), event.b()), (event.b(), event.a())] {
                if event.is_begin() {
                    handler.on_begin_overlap(self, mine, other);
                } else {
                    handler.on_end_overlap(self, mine, other);
                }
            }
        }
    }
}
