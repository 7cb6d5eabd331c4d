//! The public verbs. Each checks what it is given and hands the work on.

mod drawing;
mod edits;
mod queries;
mod snapshot;
mod ticks;
mod views;

pub use snapshot::Snapshot;
pub use views::{ActorRef, ColliderRef};

use crate::Vec2;
use crate::error::{Error, Result};
use crate::events::Overlaps;
use crate::geometry::Tolerance;
use crate::store::Store;
use std::fmt;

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
#[derive(Clone)]
pub struct World {
    pub(crate) store: Store,
    pub(crate) overlaps: Overlaps,
}

impl World {
    /// An empty world where y points down, as on a screen.
    pub fn new() -> World {
        World { store: Store::new(false, Tolerance::DEFAULT), overlaps: Overlaps::default() }
    }

    /// An empty world where y points up.
    pub fn y_up() -> World {
        World { store: Store::new(true, Tolerance::DEFAULT), overlaps: Overlaps::default() }
    }

    /// The same empty world with another tolerance, from 1e-9 to 1e3.
    ///
    /// The default of 1/512 suits both pixels and metres. Only a game whose actors are much smaller than a tenth of
    /// its unit needs a smaller one. It cannot be changed once anything has been spawned.
    pub fn with_tolerance(self, tolerance: f32) -> Result<World> {
        let refuse = |allowed| Err(Error::BadNumber { name: "tolerance", value: tolerance, allowed });
        if !(1e-9..=1e3).contains(&tolerance) {
            return refuse("from 1e-9 to 1e3");
        }
        if !self.store.is_unused() {
            return refuse("set before anything is spawned");
        }
        Ok(World { store: Store::new(self.is_y_up(), Tolerance { base: tolerance.into() }), ..self })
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
