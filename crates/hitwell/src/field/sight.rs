//! Which colliders stand in the way of a moving one.

use crate::ActorId;
use crate::index::Admits;
use crate::store::{Body, Wanted};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub wanted: Wanted,
    /// Their layers must share a bit with this too.
    pub blocked_by: u64,
    pub exclude: Option<ActorId>,
    pub sensors: bool,
}

impl Sight {
    /// What blocks a solid: the solids that it can meet and is blocked by, narrowed by `mask`. One-way ones are included.
    #[inline]
    pub fn of(mine: Body<'_>, mask: u64) -> Sight {
        Sight {
            wanted: mine.wanted(),
            blocked_by: mine.blocked_by() & mask,
            exclude: Some(mine.actor()),
            sensors: false,
        }
    }

    #[inline]
    pub fn sees(&self, other: Body<'_>) -> bool {
        other.is_enabled()
            & (self.sensors | !other.is_sensor())
            & self.wanted.admits(other.layers(), other.mask())
            & (other.layers() & self.blocked_by != 0)
            & (self.exclude != Some(other.actor()))
    }
}
