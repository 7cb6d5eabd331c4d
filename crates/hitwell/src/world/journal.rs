//! Starting and stopping a journal, and how the other verbs write in it.

use crate::{Change, Journal, Snapshot, World};

impl World {
    /// Starts a [`Journal`] of this world's changes, which opens with the world as it stands.
    ///
    /// A world has one at a time, so this stops any earlier one. It is no part of the world's state: a restore does not
    /// interrupt it, and a clone has none. While there is none, nothing is kept.
    pub fn start_journal(&mut self) -> Journal {
        let (journal, pen) = Journal::new();
        pen.note(|| Change::Open { snapshot: self.snapshot() });
        self.aside.pen = Some(pen);
        journal
    }

    /// Stops the journal, if there is one. What it holds can still be taken.
    pub fn stop_journal(&mut self) {
        self.aside.pen = None;
    }

    #[inline]
    pub(crate) fn note(&self, change: impl FnOnce() -> Change) {
        if let Some(pen) = &self.aside.pen {
            pen.note(change);
        }
    }

    pub(super) fn note_save(&self, snapshot: &Snapshot) {
        self.aside.pen.iter().for_each(|pen| pen.note_save(snapshot));
    }

    pub(super) fn note_restore(&self, snapshot: &Snapshot) {
        self.aside.pen.iter().for_each(|pen| pen.note_restore(snapshot));
    }
}
