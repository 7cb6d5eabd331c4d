//! All of a world that later calls depend on, put by.

use crate::error::Result;
use crate::events::Overlaps;
use crate::store::Store;
use std::fmt;
use std::sync::{Arc, Weak};

/// A world as it was when [saved](crate::World::save). A clone shares all of it.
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
    pub(crate) state: Arc<State>,
    extra: Option<Arc<[u8]>>,
}

pub(crate) struct State {
    pub store: Store,
    pub overlaps: Overlaps,
}

impl Snapshot {
    pub(crate) fn new(store: Store, overlaps: Overlaps) -> Snapshot {
        Snapshot { state: Arc::new(State { store, overlaps }), extra: None }
    }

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
        let (store, overlaps, extra) = Store::from_bytes(bytes)?;
        Ok(Snapshot::new(store, Overlaps::from_pairs(overlaps)).with_extra(extra))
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
        f.debug_struct("Snapshot").field("actors", &self.state.store.actors().count()).finish_non_exhaustive()
    }
}
