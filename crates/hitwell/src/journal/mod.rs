//! The changes made to a world, as plain data for somebody else to write down.
//!
//! The world holds a [`JournalWriter`] and its reader a [`Journal`]. A reader on a thread of its own must miss nothing
//! and must not be left far behind, so the world waits for it when the queue is long and when it stops writing.

mod change;
mod setting;

pub use change::Change;
pub use setting::Setting;

use crate::Snapshot;
use crate::snapshot::State;
use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, ThreadId};

/// How many changes may wait for a reader on another thread before the world does.
const MAX_QUEUED: usize = 1 << 14;

/// The changes made to a world since [`start_journal`](crate::World::start_journal), in order.
///
/// Making them again to any world gives the same world, handles and results. Queries and refused calls are not among
/// them. Dropping the journal stops it. The `hitwell-scene` crate has a recorder that writes one to a file.
///
/// ```
/// use hitwell::{Actor, Change, World};
///
/// let mut world = World::new();
/// let journal = world.start_journal();
/// world.spawn(Actor::mobile([0.0, 0.0]))?;
/// assert!(matches!(journal.take()[..], [Change::Open { .. }, Change::Spawn { .. }]));
/// # Ok::<(), hitwell::Error>(())
/// ```
pub struct Journal(Arc<Channel>);

/// The world's end of a journal.
pub(crate) struct JournalWriter(Arc<Channel>);

#[derive(Default)]
struct Channel {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    changes: Vec<Change>,
    /// The snapshots that the reader has heard of, by slot.
    slots: Vec<Weak<State>>,
    /// The thread that last waited for changes.
    reader: Option<ThreadId>,
    reader_sleeps: bool,
    writing_is_over: bool,
    reading_is_over: bool,
}

impl Journal {
    pub(crate) fn new() -> (Journal, JournalWriter) {
        let channel = Arc::new(Channel::default());
        (Journal(channel.clone()), JournalWriter(channel))
    }

    /// The changes that have not been taken yet. They pile up until they are.
    pub fn take(&self) -> Vec<Change> {
        self.0.hand_over(self.0.lock())
    }

    /// Blocks until there are changes, and takes them. Gives `None` once the journal has stopped and all are taken.
    ///
    /// This is for a thread that does nothing else, and must call it again or drop the journal. From the first call the
    /// world waits for that thread whenever it is far behind. Dropping the world waits until that thread has come back
    /// for more and found none.
    pub fn wait(&self) -> Option<Vec<Change>> {
        let mut queue = self.0.lock();
        queue.reader = Some(thread::current().id());
        let mut queue = self.0.wait_while(queue, |queue| {
            queue.reader_sleeps = queue.changes.is_empty() && !queue.writing_is_over;
            queue.reader_sleeps
        });
        queue.reading_is_over = queue.changes.is_empty();
        Some(self.0.hand_over(queue)).filter(|changes| !changes.is_empty())
    }

    /// Stops it. What it holds can still be taken.
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.reading_is_over = true;
        self.0.hand_over(queue);
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").field("changes", &self.0.lock().changes.len()).finish()
    }
}

impl JournalWriter {
    pub fn is_stopped(&self) -> bool {
        self.0.lock().is_stopped()
    }

    #[cold]
    pub fn note(&self, change: &dyn Fn() -> Change) {
        self.write(&|queue| queue.changes.push(change()));
    }

    #[cold]
    pub fn note_save(&self, snapshot: &Snapshot) {
        self.write(&|queue| queue.save(snapshot));
    }

    /// A game that rolls back does so every frame, so a snapshot is spelt out only the first time that it is seen.
    #[cold]
    pub fn note_restore(&self, snapshot: &Snapshot) {
        let identity = snapshot.identity();
        self.write(&|queue| match queue.slots.iter().position(|slot| slot.ptr_eq(&identity)) {
            Some(slot) => queue.changes.push(Change::Restore { slot: slot as u64 }),
            None => {
                queue.changes.push(Change::Open { snapshot: snapshot.clone() });
                queue.save(snapshot);
            }
        });
    }

    fn write(&self, write: &dyn Fn(&mut Queue)) {
        let is_behind = |queue: &mut Queue| queue.changes.len() >= MAX_QUEUED && queue.has_reader_thread();
        let mut queue = self.0.wait_while(self.0.lock(), is_behind);
        if !queue.is_stopped() {
            write(&mut queue);
            if std::mem::take(&mut queue.reader_sleeps) {
                self.0.changed.notify_all();
            }
        }
    }
}

impl Drop for JournalWriter {
    fn drop(&mut self) {
        self.0.stop();
        drop(self.0.wait_while(self.0.lock(), |queue| queue.has_reader_thread()));
    }
}

impl Channel {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) {
        self.lock().writing_is_over = true;
        self.changed.notify_all();
    }

    fn wait_while<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        holds: impl FnMut(&mut Queue) -> bool,
    ) -> MutexGuard<'a, Queue> {
        self.changed.wait_while(queue, holds).unwrap_or_else(PoisonError::into_inner)
    }

    fn hand_over(&self, mut queue: MutexGuard<'_, Queue>) -> Vec<Change> {
        self.changed.notify_all();
        std::mem::take(&mut queue.changes)
    }
}

impl Queue {
    fn is_stopped(&self) -> bool {
        self.writing_is_over || self.reading_is_over
    }

    /// Whether another thread is sure to come for the changes.
    fn has_reader_thread(&self) -> bool {
        !self.reading_is_over && self.reader.is_some_and(|reader| reader != thread::current().id())
    }

    /// Uses the slot of a snapshot that has been dropped, if there is one, so a replay keeps no more than the game did.
    fn save(&mut self, snapshot: &Snapshot) {
        let slot = self.slots.iter().position(|slot| slot.strong_count() == 0).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), Weak::new());
        self.slots[slot] = snapshot.identity();
        self.changes.push(Change::Save { slot: slot as u64 });
    }
}
