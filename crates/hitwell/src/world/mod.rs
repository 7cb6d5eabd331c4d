//! The public verbs. Each checks what it is given and hands the work on.

mod drawing;
mod edits;
mod journal;
mod lists;
mod moves;
mod push;
mod queries;
mod shift;
mod snapshot;
mod subset;
mod ticks;
mod views;

pub use subset::Subset;
pub use ticks::Handler;
pub use views::{ActorRef, ColliderRef};

use crate::error::{Error, Result};
use crate::events::Overlaps;
use crate::journal::JournalWriter;
use crate::math::Tolerance;
use crate::store::{Digests, Store};
use crate::{Change, Vec2};
use std::fmt;
use std::sync::Mutex;

/// One match or one room: actors, their colliders, and who overlaps whom.
///
/// Each frame a game [places](Self::place) or [moves](Self::move_by) its actors, then [ticks](Self::tick) to hear what
/// has begun or ceased to overlap. Queries take `&self` and always see the latest change.
///
/// ```
/// use hitwell::{Actor, Collider, World};
///
/// let mut world = World::new();
/// let player = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(100.0)))?;
/// world.spawn(Actor::fixed([400.0, 200.0]).with(Collider::rect([100.0, 100.0])))?;
///
/// world.place(player, [250.0, 200.0])?;
/// assert!(world.tick()[0].is_begin());
/// assert!(world.tick().is_empty());
/// # Ok::<(), hitwell::Error>(())
/// ```
///
/// A world is `Send + Sync`, holds no closures and shares nothing mutable with any other. A clone copies only what
/// moves.
pub struct World {
    pub(crate) store: Store,
    pub(crate) overlaps: Overlaps,
    transient: Transient,
}

/// What belongs to this very value and not to the state that it is in. It is neither cloned nor restored.
#[derive(Default)]
struct Transient {
    journal: Option<JournalWriter>,
    /// With tags, and without.
    digests: Mutex<[Digests; 2]>,
    lists: Option<Box<lists::Lists>>,
}

impl World {
    /// An empty world where y points down, as on a screen.
    pub fn new() -> World {
        World::empty(false)
    }

    /// An empty world where y points up.
    pub fn y_up() -> World {
        World::empty(true)
    }

    fn empty(y_up: bool) -> World {
        World {
            store: Store::new(y_up, Tolerance::DEFAULT),
            overlaps: Overlaps::default(),
            transient: Transient::default(),
        }
    }

    /// The same empty world with another tolerance, from 1e-9 to 1e3.
    ///
    /// The default of 1/512 suits both pixels and metres. Only a game whose actors are much smaller than a tenth of
    /// its unit needs a smaller one. It cannot be changed once anything has been spawned.
    pub fn with_tolerance(mut self, tolerance: f32) -> Result<World> {
        let checked = Tolerance::new(tolerance)?;
        if !self.store.is_unused() {
            return Err(Error::BadNumber {
                name: "tolerance",
                value: tolerance,
                allowed: "set before anything is spawned",
            });
        }
        self.store = Store::new(self.is_y_up(), checked);
        self.note(|| Change::Open { snapshot: self.snapshot() });
        Ok(self)
    }

    /// The small length that absorbs rounding. Far from the origin it is 1/2^21 of the largest coordinate, if that is
    /// more.
    pub fn tolerance(&self) -> f32 {
        self.store.slack()
    }

    /// Whether y points up.
    pub fn is_y_up(&self) -> bool {
        self.store.y_up()
    }

    /// The unit vector that points up.
    pub fn up(&self) -> Vec2 {
        Vec2::new(0.0, if self.is_y_up() { 1.0 } else { -1.0 })
    }
}

impl Default for World {
    fn default() -> World {
        World::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("y_up", &self.is_y_up())
            .field("actors", &self.actors().count())
            .field("colliders", &self.colliders().count())
            .finish_non_exhaustive()
    }
}
