//! How actors and colliders are laid out in memory.
//!
//! All that a hit or an event needs of an ordinary collider is in one cache line. What few have, such as an offset or
//! an angle, is kept beside it in pages that the others never pay for.

use super::collider_list::ColliderList;
use super::footing::BeforeReshape;
use super::{Flags, Footing};
use crate::math::{Both, Rot};
use crate::{ActorId, ActorKind, Angle, Shape};
use std::sync::Arc;

/// No row, or no collider.
pub(crate) const NONE: u32 = u32::MAX;

/// Where an actor's position is kept. Its colliders hold a copy, to spare them a visit to their actor.
#[derive(Clone, Copy, Default)]
pub(super) struct Location([u32; 2]);

impl Location {
    pub fn fixed(at: [f32; 2]) -> Location {
        Location(at.both(f32::to_bits))
    }

    pub fn moving(actor_row: u32, collider_row: u32) -> Location {
        Location([actor_row, collider_row])
    }

    #[inline]
    pub fn fixed_at(self) -> [f32; 2] {
        self.0.both(f32::from_bits)
    }

    #[inline]
    pub fn actor_row(self) -> u32 {
        self.0[0]
    }

    #[inline]
    pub fn collider_row(self) -> u32 {
        self.0[1]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct ActorRecord {
    pub generation: u32,
    /// `None` while the slot is free.
    pub kind: Option<ActorKind>,
    /// It has more than two colliders, and all are listed in its extras.
    pub has_list: bool,
    pub has_extras: bool,
    pub location: Location,
    /// Otherwise they are here, and `NONE` follows them.
    pub few: [u32; 2],
    pub tag: u64,
}

impl ActorRecord {
    pub fn free(generation: u32) -> ActorRecord {
        ActorRecord { generation, few: [NONE; 2], ..ActorRecord::default() }
    }

    /// Whether it has more than one collider.
    pub fn is_compound(&self) -> bool {
        self.few[1] != NONE
    }
}

#[derive(Clone, Default)]
pub(super) struct ActorExtras {
    pub angle: Angle,
    pub rot: Rot,
    pub footing: Footing,
    pub former: Option<BeforeReshape>,
    pub colliders: Option<Arc<ColliderList>>,
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct ColliderRecord {
    pub generation: u32,
    pub flags: Flags,
    pub kind: ActorKind,
    /// Only for one that is fixed.
    pub group: u8,
    pub actor: ActorId,
    pub actor_tag: u64,
    pub layers: u64,
    pub mask: u64,
    pub location: Location,
    pub shape: Shape,
}

const _: () = assert!(size_of::<ColliderRecord>() == 64);

impl Default for ColliderRecord {
    fn default() -> ColliderRecord {
        ColliderRecord {
            generation: 0,
            flags: Flags::default(),
            kind: ActorKind::Fixed,
            group: 0,
            actor: ActorId::from_bits(0),
            actor_tag: 0,
            layers: 0,
            mask: 0,
            location: Location::default(),
            shape: Shape::circle(0.0),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ColliderExtras {
    pub offset: [f32; 2],
    pub angle: Angle,
    pub rot: Rot,
    pub tag: u64,
    pub blocked_by: u64,
}

impl ColliderExtras {
    pub const NONE: ColliderExtras =
        ColliderExtras { offset: [0.0; 2], angle: Angle::ZERO, rot: Rot::NONE, tag: 0, blocked_by: u64::MAX };

    pub fn is_posed(&self) -> bool {
        self.offset != [0.0; 2] || self.angle != Angle::ZERO
    }

    pub fn is_needed(&self) -> bool {
        self.is_posed() || self.tag != 0 || self.blocked_by != u64::MAX
    }
}

impl Default for ColliderExtras {
    fn default() -> ColliderExtras {
        ColliderExtras::NONE
    }
}
