//! Why a call was refused. Each error names the value at fault, and a refused call changes nothing.

use crate::math::Both;
use crate::{ActorId, ColliderId};
use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The largest coordinate or size.
pub(crate) const MAX_COORDINATE: f32 = 1e9;

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite, negative where it may not be, or past its limit.
    #[non_exhaustive]
    BadNumber {
        /// What the number stands for, such as `"radius"`.
        name: &'static str,
        /// The number.
        value: f32,
        /// What is allowed, in words.
        allowed: &'static str,
    },
    /// There are more of something than the limit allows.
    #[non_exhaustive]
    TooMany {
        /// What was counted, such as `"points"`.
        name: &'static str,
        /// How many there are.
        count: u64,
        /// How many there may be.
        limit: u64,
    },
    /// There are fewer of something than are needed.
    #[non_exhaustive]
    TooFew {
        /// What was counted, such as `"points in a polygon"`.
        name: &'static str,
        /// How many there are.
        count: u64,
        /// How many there must be.
        least: u64,
    },
    /// A polygon's outline crosses itself.
    #[non_exhaustive]
    SelfCrossing {
        /// One place where it does, in the polygon's own coordinates.
        near: crate::Vec2,
    },
    /// A cell of a grid is given a character that is not in the legend.
    #[non_exhaustive]
    UnknownTile {
        /// The character.
        symbol: char,
        /// The column and row.
        cell: [u32; 2],
    },
    /// An entry of a grid's legend is not allowed.
    #[non_exhaustive]
    BadLegend {
        /// The character that it is for.
        symbol: char,
        /// Why not, in words.
        reason: &'static str,
    },
    /// A cell is outside its grid.
    #[non_exhaustive]
    NoSuchCell {
        /// The column and row.
        cell: [u32; 2],
        /// How many columns and rows the grid has.
        size: [u32; 2],
    },
    /// A call that needs a grid of tiles was given a collider of another shape.
    #[non_exhaustive]
    NotAGrid,
    /// A distance was asked from a grid whose cells are all empty.
    #[non_exhaustive]
    EmptyGrid,
    /// The call is not for this kind of actor.
    #[non_exhaustive]
    WrongKind {
        /// The actor.
        actor: ActorId,
        /// Its kind.
        kind: crate::ActorKind,
        /// The kind that the call is for.
        needed: crate::ActorKind,
    },
    /// An actor would ride itself, or one of its own riders.
    #[non_exhaustive]
    RideInCircle {
        /// The would-be rider.
        actor: ActorId,
        /// What it was to ride.
        on: ActorId,
    },
    /// One entry of a list was refused, and so was the whole list.
    #[non_exhaustive]
    BadEntry {
        /// Its place in the list, from 0.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// An actor is in a list for the second time. This is the cause of a [`BadEntry`](Self::BadEntry).
    #[non_exhaustive]
    ListedTwice {
        /// The actor.
        actor: ActorId,
        /// The place of its first entry, from 0.
        first: usize,
    },
    /// The handle names no actor of this world: most likely it was despawned.
    StaleActor(ActorId),
    /// The handle names no collider of this world: most likely it was detached.
    StaleCollider(ColliderId),
    /// The bytes are not a saved world at all.
    NotASave,
    /// The saved world is in a format newer than this release can read.
    #[non_exhaustive]
    NewerSave {
        /// The version of its format.
        version: u32,
        /// The newest that this release reads.
        newest: u32,
    },
    /// The saved world is cut short, has been altered, or describes what no world could be.
    #[non_exhaustive]
    DamagedSave {
        /// What is wrong, in words.
        reason: &'static str,
        /// How far into the bytes that showed.
        offset: u64,
    },
    /// A grid was to be filled with a character that its legend does not have.
    #[non_exhaustive]
    NotInLegend {
        /// The character.
        symbol: char,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::BadNumber { name, value, allowed } => write!(f, "{name} is {value:?}, but must be {allowed}"),
            Error::TooMany { name, count, limit } => write!(f, "{count} {name} are too many: the limit is {limit}"),
            Error::TooFew { name, count, least } => write!(f, "too few {name}: {count}, but it takes {least}"),
            Error::SelfCrossing { near } => write!(f, "the polygon crosses itself near [{}, {}]", near.x, near.y),
            Error::UnknownTile { symbol, cell } => write!(f, "tile {symbol:?} in cell {cell:?} is not in the legend"),
            Error::NotInLegend { symbol } => write!(f, "tile {symbol:?} is not in the legend"),
            Error::BadLegend { symbol, reason } => write!(f, "{symbol:?} cannot have this legend: {reason}"),
            Error::NoSuchCell { cell, size: [columns, rows] } => {
                write!(f, "cell {cell:?} is outside the grid, which has {columns} columns and {rows} rows")
            }
            Error::EmptyGrid => write!(f, "the grid has only empty cells, so there is no distance to it"),
            Error::NotAGrid => write!(f, "the collider is not a grid of tiles"),
            Error::WrongKind { kind, needed, .. } => {
                let [kind, needed] = [kind, needed].both(|kind| format!("{kind:?}").to_lowercase());
                write!(f, "the actor's kind is {kind}, but must be {needed}")
            }
            Error::RideInCircle { .. } => write!(f, "the actor would ride in a circle: on itself, or on its own rider"),
            Error::BadEntry { index, cause } => write!(f, "entry {index} of the list: {cause}"),
            Error::ListedTwice { first, .. } => write!(f, "the actor is already in entry {first}"),
            Error::StaleActor(actor) => write!(f, "{actor:?} is not in the world"),
            Error::StaleCollider(collider) => write!(f, "{collider:?} is not in the world"),
            Error::NotASave => write!(f, "this is not a saved world"),
            Error::NewerSave { version, newest } => {
                write!(f, "the saved world is of version {version}, newer than this release's {newest}: update hitwell")
            }
            Error::DamagedSave { reason, offset } => write!(f, "the saved world is damaged: {reason} (byte {offset})"),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    #[cold]
    pub(crate) fn in_entry(self, index: usize) -> Error {
        Error::BadEntry { index, cause: Box::new(self) }
    }
}

/// A position, offset or displacement.
#[inline]
pub(crate) fn check_point(name: &'static str, point: [f32; 2]) -> Result<[f32; 2]> {
    if is_point(point) {
        return Ok(point);
    }
    let value = if is_point([point[0]; 2]) { point[1] } else { point[0] };
    Err(Error::BadNumber { name, value, allowed: "from -1e9 to 1e9" })
}

/// Tests both coordinates at once. Without its sign, a float's bits are in the order of its size, and NaN is largest.
#[inline(always)]
pub(crate) fn is_point(point: [f32; 2]) -> bool {
    const BOTH: u64 = 1 << 32 | 1;
    const SIGNS: u64 = BOTH << 31;
    const ROOM: u64 = BOTH * (i32::MAX as u32 - MAX_COORDINATE.to_bits()) as u64;
    let bits = u64::from(point[1].to_bits()) << 32 | u64::from(point[0].to_bits());
    ((bits & !SIGNS) + ROOM) & SIGNS == 0
}

/// A size, radius or distance.
#[inline]
pub(crate) fn check_length(name: &'static str, value: f32) -> Result<f32> {
    if (0.0..=MAX_COORDINATE).contains(&value) {
        return Ok(value);
    }
    Err(Error::BadNumber { name, value, allowed: "from 0 to 1e9" })
}

/// How far a search may go, which may be without end.
#[inline]
pub(crate) fn check_reach(name: &'static str, value: f32) -> Result<f32> {
    if value > MAX_COORDINATE { Ok(value) } else { check_length(name, value) }
}
