//! The changes made to a world, as plain data for somebody else to write down.
//!
//! The world holds a [`Pen`] and its reader a [`Journal`]. A reader on a thread of its own must miss nothing and must
//! not be left far behind, so the world waits for such a one when the pile is high and when it stops writing.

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
const HIGH_PILE: usize = 1 << 14;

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
pub struct Journal(Arc<Desk>);

/// The world's end of a journal.
pub(crate) struct Pen(Arc<Desk>);

#[derive(Default)]
struct Desk {
    pile: Mutex<Pile>,
    bell: Condvar,
}

#[derive(Default)]
struct Pile {
    changes: Vec<Change>,
    /// The snapshots that the reader has heard of, by slot.
    slots: Vec<Weak<State>>,
    /// The thread that last waited for changes.
    follower: Option<ThreadId>,
    follower_sleeps: bool,
    writing_is_over: bool,
    reading_is_over: bool,
}

impl Journal {
    pub(crate) fn new() -> (Journal, Pen) {
        let desk = Arc::new(Desk::default());
        (Journal(desk.clone()), Pen(desk))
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
        let mut pile = self.0.lock();
        pile.follower = Some(thread::current().id());
        let mut pile = self.0.wait_while(pile, |pile| {
            pile.follower_sleeps = pile.changes.is_empty() && !pile.writing_is_over;
            pile.follower_sleeps
        });
        pile.reading_is_over = pile.changes.is_empty();
        Some(self.0.hand_over(pile)).filter(|changes| !changes.is_empty())
    }

    /// Stops it. What it holds can still be taken.
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let mut pile = self.0.lock();
        pile.reading_is_over = true;
        self.0.hand_over(pile);
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").field("changes", &self.0.lock().changes.len()).finish()
    }
}

impl Pen {
    pub fn is_stopped(&self) -> bool {
        self.0.lock().is_stopped()
    }

    #[cold]
    pub fn note(&self, change: &dyn Fn() -> Change) {
        self.write(&|pile| pile.changes.push(change()));
    }

    #[cold]
    pub fn note_save(&self, snapshot: &Snapshot) {
        self.write(&|pile| pile.save(snapshot));
    }

    /// A game that rolls back does so every frame, so a snapshot is spelt out only the first time that it is seen.
    #[cold]
    pub fn note_restore(&self, snapshot: &Snapshot) {
        let identity = snapshot.identity();
        self.write(&|pile| match pile.slots.iter().position(|slot| slot.ptr_eq(&identity)) {
            Some(slot) => pile.changes.push(Change::Restore { slot: slot as u64 }),
            None => {
                pile.changes.push(Change::Open { snapshot: snapshot.clone() });
                pile.save(snapshot);
            }
        });
    }

    fn write(&self, write: &dyn Fn(&mut Pile)) {
        let is_behind = |pile: &mut Pile| pile.changes.len() >= HIGH_PILE && pile.is_followed();
        let mut pile = self.0.wait_while(self.0.lock(), is_behind);
        if !pile.is_stopped() {
            write(&mut pile);
            if std::mem::take(&mut pile.follower_sleeps) {
                self.0.bell.notify_all();
            }
        }
    }
}

impl Drop for Pen {
    fn drop(&mut self) {
        self.0.stop();
        drop(self.0.wait_while(self.0.lock(), |pile| pile.is_followed()));
    }
}

impl Desk {
    fn lock(&self) -> MutexGuard<'_, Pile> {
        self.pile.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) {
        self.lock().writing_is_over = true;
        self.bell.notify_all();
    }

    fn wait_while<'a>(&self, pile: MutexGuard<'a, Pile>, holds: impl FnMut(&mut Pile) -> bool) -> MutexGuard<'a, Pile> {
        self.bell.wait_while(pile, holds).unwrap_or_else(PoisonError::into_inner)
    }

    fn hand_over(&self, mut pile: MutexGuard<'_, Pile>) -> Vec<Change> {
        self.bell.notify_all();
        std::mem::take(&mut pile.changes)
    }
}

impl Pile {
    fn is_stopped(&self) -> bool {
        self.writing_is_over || self.reading_is_over
    }

    /// Whether another thread is sure to come for the changes.
    fn is_followed(&self) -> bool {
        !self.reading_is_over && self.follower.is_some_and(|follower| follower != thread::current().id())
    }

    /// Uses the slot of a snapshot that has been dropped, if there is one, so a replay keeps no more than the game did.
    fn save(&mut self, snapshot: &Snapshot) {
        let slot = self.slots.iter().position(|slot| slot.strong_count() == 0).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), Weak::new());
        self.slots[slot] = snapshot.identity();
        self.changes.push(Change::Save { slot: slot as u64 });
    }
}
