//! What every library under test must do.

pub mod hitwell;
#[cfg(feature = "peers")]
pub mod peers;

use crate::workloads::{Ray, Scene, Walker};

pub const REACH: f32 = 48.0;
pub const SIGHT: f32 = 300.0;

/// Each unordered pair appears once, as two 32-bit ids of the contender's choosing.
#[derive(Default)]
pub struct Events {
    pub begins: Vec<u64>,
    pub ends: Vec<u64>,
}

pub trait Contender {
    /// Replaces `scene.respawned`, writes the movers' positions, finds overlaps, appends events.
    fn tick(&mut self, scene: &Scene, events: &mut Events);
    /// Appends the distance to the closest hit of each ray that hits. `false` if unsupported.
    fn cast_rays(&mut self, _scene: &Scene, _rays: &[Ray], _hits: &mut Vec<f32>) -> bool {
        false
    }
    /// For each point, counts the movers within `REACH` and adds the distance to the nearest within `SIGHT`.
    fn look(&mut self, _scene: &Scene, _points: &[[f32; 2]]) -> Option<(usize, f64)> {
        None
    }
    /// Moves and slides each walker by its `vel`. `false` if unsupported.
    fn walk(&mut self, _walkers: &mut [Walker]) -> bool {
        false
    }
}

/// A name, and a constructor that returns `None` for scenes it sits out.
pub type Entry = (&'static str, fn(&Scene) -> Option<Box<dyn Contender>>);

#[inline(always)]
pub fn pair_key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}
