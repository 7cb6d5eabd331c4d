//! The named checks, each of which measures something and says how that stands to its target.

pub mod builds;
mod cliffs;
mod drawn;
pub mod memory;
#[cfg(feature = "peers")]
pub mod peers;
mod pixels;
mod rollback;
pub mod scaling;
#[cfg(feature = "peers")]
mod space;
#[cfg(feature = "peers")]
mod tanks;
mod ways_up;

use crate::finding::Finding;
use crate::games::{horde, together};

/// The workloads, and how many times faster than the fastest peer hitwell must be on each.
pub const WORKLOADS: [(&str, f64); 24] = [
    ("hills", 6.0),
    ("slopes", 6.0),
    ("stairs", 3.0),
    ("planks", 3.0),
    ("sight", 2.0),
    ("tile-sight", 1.5),
    ("plank-sight", 2.0),
    ("long-rays", 1.0),
    ("shots", 1.5),
    ("auras", 3.0),
    ("steering", 7.0),
    ("swarm-1k", 6.0),
    ("swarm-10k", 9.0),
    ("swarm-100k", 6.0),
    ("clustered", 7.0),
    ("bullets", 8.0),
    ("mixed", 8.0),
    ("churn", 3.0),
    ("jumpy", 4.0),
    ("level", 3.0),
    ("idle", 2.0),
    ("rays", 4.0),
    ("rays-rubble", 1.5),
    ("walkers", 5.0),
];

pub type Check = (&'static str, fn() -> Vec<Finding>);

/// To add a check, give it a file in this folder and a line here.
pub const OTHERS: &[Check] = &[
    #[cfg(feature = "peers")]
    ("spinning", peers::spinning),
    #[cfg(feature = "peers")]
    ("swept", peers::swept),
    #[cfg(feature = "peers")]
    ("tanks", tanks::tanks),
    #[cfg(feature = "peers")]
    ("visible", space::visible),
    #[cfg(feature = "peers")]
    ("nearest", space::nearest),
    ("drawn", drawn::drawn),
    #[cfg(feature = "peers")]
    ("horde", horde::horde),
    ("horde-growth", horde::growth),
    ("together", together::together),
    ("memory", memory::memory),
    ("rollback", rollback::rollback),
    ("still", scaling::still),
    ("lifetime", scaling::lifetime),
    ("sliding", scaling::sliding),
    ("interleaved", scaling::interleaved),
    ("huge-sensor", scaling::huge_sensor),
    ("cliffs", cliffs::cliffs),
    ("pixels", pixels::pixels),
    ("ways-up", ways_up::ways_up),
    ("metres", builds::metres),
    ("portable", builds::portable),
    ("parallel", builds::parallel),
];
