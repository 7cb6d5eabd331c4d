//! Saving and restoring a world, and its hash.

use crate::events::Overlaps;
use crate::store::Store;
use crate::{Snapshot, World};
use std::sync::PoisonError;

impl World {
    /// Saves all that later calls depend on. Fixed actors, grids and polygons are shared, not copied.
    ///
    /// ```
    /// use hitwell::{Actor, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.spawn(Actor::mobile([0.0, 0.0]))?;
    /// let then = world.save();
    /// world.despawn(hero)?;
    /// world.restore(&then);
    /// assert!(world.actor(hero).is_ok());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn save(&self) -> Snapshot {
        let snapshot = self.snapshot();
        if let Some(writer) = &self.transient.journal {
            writer.note_save(&snapshot);
        }
        snapshot
    }

    /// Goes back to a saved state. From there the same calls give the same results, handles and events as they did.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.copy(&snapshot.state.store, &snapshot.state.overlaps);
        if let Some(writer) = &self.transient.journal {
            writer.note_restore(snapshot);
        }
    }

    /// A number that stands for all that [`save`](Self::save) would keep. If two machines' differ, they have drifted.
    ///
    /// It is the same on every target, but may change with the release. It is no defence against a cheat who wants two
    /// worlds to share one. After the first call its cost follows what moves and what has changed, not the level.
    ///
    /// ```
    /// use hitwell::{Actor, World};
    ///
    /// let mut mine = World::new();
    /// let hero = mine.spawn(Actor::mobile([0.0, 0.0]))?;
    /// let theirs = mine.clone();
    /// assert_eq!(mine.hash(), theirs.hash());
    /// mine.place(hero, [0.001, 0.0])?;
    /// assert_ne!(mine.hash(), theirs.hash());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn hash(&self) -> u64 {
        let mut digests = self.transient.digests.lock().unwrap_or_else(PoisonError::into_inner);
        self.store.hash(&self.overlaps.to_pairs(), &mut digests, false)
    }

    /// What [`hash`](Self::hash) would be if every tag were 0, for a game whose tags differ from machine to machine.
    ///
    /// ```
    /// use hitwell::{Actor, Collider, World};
    ///
    /// let [mine, theirs] = [0, 7].map(|tag| {
    ///     let mut world = World::new();
    ///     world.spawn(Actor::fixed([0.0, 0.0]).tag(tag).with(Collider::circle(1.0).tag(tag))).map(|_| world)
    /// });
    /// let (mine, theirs) = (mine?, theirs?);
    /// assert_ne!(theirs.hash(), mine.hash());
    /// assert_eq!(theirs.hash_without_tags(), mine.hash());
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn hash_without_tags(&self) -> u64 {
        let mut digests = self.transient.digests.lock().unwrap_or_else(PoisonError::into_inner);
        self.store.hash(&self.overlaps.to_pairs(), &mut digests, true)
    }

    /// A save that the journal does not hear of.
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.store.copy(), self.overlaps.clone())
    }

    fn copy(&mut self, store: &Store, overlaps: &Overlaps) {
        self.store = store.copy();
        self.overlaps.clone_from(overlaps);
    }
}

impl Clone for World {
    /// The clone keeps no [journal](World::start_journal).
    fn clone(&self) -> World {
        World { store: self.store.copy(), overlaps: self.overlaps.clone(), transient: Default::default() }
    }

    /// This is a [restore](World::restore), so the world's own journal goes on.
    fn clone_from(&mut self, source: &World) {
        self.copy(&source.store, &source.overlaps);
        self.note(|| crate::Change::Open { snapshot: self.snapshot() });
    }
}
