//! Starting a journal, and how the other verbs write in it.

use crate::{Change, Event, Journal, World};

impl World {
    /// Starts a [`Journal`] of this world's changes, which opens with the world as it stands.
    ///
    /// A world has one at a time, so this stops any earlier one. It is no part of the world's state: a restore does not
    /// interrupt it, and a clone has none. While there is none, nothing is kept.
    pub fn start_journal(&mut self) -> Journal {
        let (journal, writer) = Journal::new();
        writer.note(&|| Change::Open { snapshot: self.snapshot() });
        self.transient.journal = Some(writer);
        self.store.index.watch();
        journal
    }

    #[inline]
    pub(crate) fn note(&self, change: impl Fn() -> Change) {
        if let Some(writer) = &self.transient.journal {
            writer.note(&change);
        }
    }

    /// A journal that has stopped is let go here, so that it costs nothing from then on.
    pub(super) fn note_tick(&mut self, events: &[Event]) {
        self.transient.journal.take_if(|writer| writer.is_stopped());
        self.note(|| Change::Tick { events: events.into() });
    }
}
