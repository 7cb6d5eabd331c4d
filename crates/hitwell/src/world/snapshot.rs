//! Saving and restoring a world, in memory and as bytes, and its hash.

use crate::World;
use crate::error::Result;
use crate::events::Overlaps;
use crate::store::Store;
use std::fmt;
use std::sync::{Arc, PoisonError, Weak};

/// A world as it was when [saved](World::save). A clone shares all of it.
///
/// ```
/// use hitwell::{Actor, Collider, Snapshot, World};
///
/// let mut world = World::new();
/// let hero = world.spawn(Actor::mobile([3.0, 4.0]).with(Collider::circle(8.0)))?;
/// let bytes = world.save().to_bytes();
///
/// // On another machine, or with a later release:
/// let mut other = World::new();
/// other.restore(&Snapshot::from_bytes(&bytes)?);
/// assert_eq!(other.actor(hero)?.at().x, 3.0);
/// assert_eq!(other.hash(), world.hash());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    state: Arc<State>,
    extra: Option<Arc<[u8]>>,
}

pub(crate) struct State {
    store: Store,
    overlaps: Overlaps,
}

impl Snapshot {
    /// The snapshot as bytes, which are the same on every target and will open in every later release.
    ///
    /// A polygon or grid is stored once, however many colliders use it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.state.store.to_bytes(&self.state.overlaps.to_pairs(), self.extra())
    }

    /// The snapshot that gave these bytes.
    ///
    /// They may come from anywhere: what is damaged, from a newer release or not a saved world is refused, and the
    /// error says which.
    pub fn from_bytes(bytes: &[u8]) -> Result<Snapshot> {
        let contents = Store::from_bytes(bytes)?;
        let state = State { store: contents.store, overlaps: Overlaps::from_pairs(contents.overlaps) };
        Ok(Snapshot { state: Arc::new(state), extra: Some(contents.extra.into()) })
    }

    /// Adds bytes of the game's own, to be stored with the world under the same checksum. No world ever reads them.
    #[must_use]
    pub fn with_extra(self, extra: &[u8]) -> Snapshot {
        Snapshot { extra: Some(extra.into()), ..self }
    }

    /// What was given to [`with_extra`](Self::with_extra), or nothing.
    pub fn extra(&self) -> &[u8] {
        self.extra.as_deref().unwrap_or_default()
    }

    /// Lasts as long as this snapshot or a clone of it does.
    pub(crate) fn identity(&self) -> Weak<State> {
        Arc::downgrade(&self.state)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("actors", &self.state.store.owners().count()).finish_non_exhaustive()
    }
}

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
        self.note_save(&snapshot);
        snapshot
    }

    /// Goes back to a saved state. From there the same calls give the same results, handles and events as they did.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.copy(&snapshot.state.store, &snapshot.state.overlaps);
        self.note_restore(snapshot);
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
        let mut digests = self.aside.digests.lock().unwrap_or_else(PoisonError::into_inner);
        self.store.hash(&self.overlaps.to_pairs(), &mut digests)
    }

    /// A save that the journal does not hear of.
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { state: Arc::new(State { store: self.store.clone(), overlaps: self.overlaps.clone() }), extra: None }
    }

    fn copy(&mut self, store: &Store, overlaps: &Overlaps) {
        self.store.clone_from(store);
        self.overlaps.clone_from(overlaps);
    }
}

impl Clone for World {
    /// The clone keeps no [journal](World::start_journal).
    fn clone(&self) -> World {
        World { store: self.store.clone(), overlaps: self.overlaps.clone(), aside: Default::default() }
    }

    /// This is a [restore](World::restore), so the world's own journal goes on.
    fn clone_from(&mut self, source: &World) {
        self.copy(&source.store, &source.overlaps);
        self.note(|| crate::Change::Open { snapshot: self.snapshot() });
    }
}
