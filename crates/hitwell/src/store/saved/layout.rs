//! The numbers that the format gives a meaning. None may ever change, whatever becomes of the types that they stand for.

use crate::ActorKind;
use crate::store::Flags;

/// The version that is written. Each has only added to the one before, so one reader reads them all.
pub const VERSION: u32 = 2;

/// The low two bits of an actor's first number. Zero is an empty slot.
pub const KINDS: [(u64, ActorKind); 3] = [(1, ActorKind::Mobile), (2, ActorKind::Fixed), (3, ActorKind::Platform)];
pub const KIND_BITS: u64 = 3;

/// The other bits say which values follow. One that does not is at its default.
pub mod actor {
    pub const ANGLE: u64 = 1 << 2;
    pub const TAG: u64 = 1 << 3;
    pub const FLOOR: u64 = 1 << 4;
    pub const LAG_X: u64 = 1 << 5;
    pub const UP: u64 = 1 << 6;
    pub const LAG_Y: u64 = 1 << 7;
    pub const TURNED: u64 = 1 << 8;
    pub const CENTERED: u64 = 1 << 9;

    /// The bits that each version has, from version 1 on.
    pub const KNOWN: [u64; super::VERSION as usize] = [(1 << 6) - 1, (1 << 10) - 1];
}

/// From version 2 on, a number after the count of colliders at the last tick says which further lists follow. One that
/// does not is empty.
pub mod lists {
    pub const IGNORES: u64 = 1;
    pub const RIDES: u64 = 1 << 1;
    pub const DROPS: u64 = 1 << 2;
    pub const SLIPS: u64 = 1 << 3;
    pub const KNOWN: u64 = IGNORES | RIDES | DROPS | SLIPS;
}

/// The bits of a collider's first number. Zero is an empty slot.
pub mod collider {
    pub const PRESENT: u64 = 1;
    pub const TAG: u64 = 1 << 1;
    pub const LAYERS: u64 = 1 << 2;
    pub const MASK: u64 = 1 << 3;
    pub const OFFSET: u64 = 1 << 4;
    pub const ANGLE: u64 = 1 << 5;
    pub const BLOCKED_BY: u64 = 1 << 7;
    pub const KNOWN: u64 = (1 << 12) - 1;
}

/// More bits of that number: each is set if its flag has this value.
pub const FLAGS: [(u64, Flags, bool); 5] = [
    (1 << 6, Flags::SENSOR, true),
    (1 << 8, Flags::STRICT, true),
    (1 << 9, Flags::ONE_WAY, true),
    (1 << 10, Flags::ENABLED, false),
    (1 << 11, Flags::SHOW_DEBUG, false),
];

/// A shape's first byte.
pub mod shape {
    pub const CIRCLE: u8 = 0;
    pub const RECT: u8 = 1;
    pub const CAPSULE: u8 = 2;
    pub const SEGMENT: u8 = 3;
    /// Where a shape is used: it is in the table.
    pub const IN_TABLE: u8 = 4;
    /// These three are only in the table.
    pub const POLYGON: u8 = 5;
    pub const POLYLINE: u8 = 6;
    pub const TILES: u8 = 7;
}

/// A grid is stored in squares of this many cells a side.
pub const SQUARE: u32 = 16;
