//! Saving and restoring a world in memory.

use crate::World;

/// A world as it was when [saved](World::save).
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: World,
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
        Snapshot { world: self.clone() }
    }

    /// Goes back to a saved state. From there the same calls give the same results, handles and events as they did.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(&snapshot.world);
    }
}
