//! Which colliders a query sees.

use crate::ActorId;
use crate::store::{Body, Wanted};

/// Which colliders a query sees. By default: the solids on all layers.
///
/// ```
/// use hitwell::{Actor, Collider, Filter, World};
/// let mut world = World::new();
/// let me = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(8.0)))?;
/// assert!(world.point([0.0, 0.0], Filter::new().exclude(me))?.is_empty());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub(crate) mask: u64,
    pub(crate) exclude: Option<ActorId>,
    pub(crate) sensors: bool,
    pub(crate) strict: bool,
}

impl Filter {
    /// Sees the solids on all layers.
    pub const fn new() -> Filter {
        Filter { mask: u64::MAX, exclude: None, sensors: false, strict: false }
    }

    /// Sees only colliders on these layers.
    #[must_use]
    pub const fn mask(self, mask: u64) -> Filter {
        Filter { mask, ..self }
    }

    /// Leaves out one actor's colliders: the one last named. It need not be in the world any more.
    #[must_use]
    pub const fn exclude(self, actor: ActorId) -> Filter {
        Filter { exclude: Some(actor), ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub const fn sensors(self, sensors: bool) -> Filter {
        Filter { sensors, ..self }
    }

    /// Makes a point, region or cells query leave out what it only touches.
    #[must_use]
    pub const fn strict(self, strict: bool) -> Filter {
        Filter { strict, ..self }
    }

    #[inline]
    pub(crate) fn wanted(&self) -> Wanted {
        Wanted { mask: self.mask, layers: None }
    }

    /// Whether a collider that the index has given is seen.
    #[inline]
    pub(crate) fn sees(&self, body: Body<'_>) -> bool {
        (self.sensors || !body.is_sensor()) && self.exclude != Some(body.actor())
    }
}

impl Default for Filter {
    fn default() -> Filter {
        Filter::new()
    }
}
