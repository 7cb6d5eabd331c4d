//! The named checks, each of which measures something and says how that stands to its target.

pub mod builds;
pub mod memory;
#[cfg(feature = "peers")]
pub mod peers;
mod rollback;
pub mod scaling;

use crate::finding::Finding;

/// The workloads, and how many times faster than the fastest peer hitwell must be on each.
pub const WORKLOADS: [(&str, f64); 13] = [
    ("swarm-1k", 5.0),
    ("swarm-10k", 6.0),
    ("swarm-100k", 5.0),
    ("clustered", 5.0),
    ("bullets", 8.0),
    ("mixed", 4.0),
    ("churn", 2.5),
    ("jumpy", 2.5),
    ("level", 1.5),
    ("idle", 1.5),
    ("rays", 3.0),
    ("rays-rubble", 1.0),
    ("walkers", 3.0),
];

pub type Check = (&'static str, fn() -> Vec<Finding>);

pub const OTHERS: &[Check] = &[
    #[cfg(feature = "peers")]
    ("spinning", peers::spinning),
    #[cfg(feature = "peers")]
    ("swept", peers::swept),
    ("memory", memory::memory),
    ("rollback", rollback::rollback),
    ("still", scaling::still),
    ("lifetime", scaling::lifetime),
    ("sliding", scaling::sliding),
    ("interleaved", scaling::interleaved),
    ("huge-sensor", scaling::huge_sensor),
    ("metres", builds::metres),
    ("portable", builds::portable),
    ("parallel", builds::parallel),
];
