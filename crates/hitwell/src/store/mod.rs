//! Actors, colliders and their handles, with the index kept current after every call.
//!
//! Records live in copy-on-write pages and the index of fixed colliders is shared, so a clone copies only what moves.

mod collider_list;
mod footing;
mod ignores;
mod listed;
mod narrow_phase;
mod paged;
mod pending;
mod proxy;
mod read;
mod records;
mod saved;
mod search;
mod slots;
mod ties;
mod upkeep;
mod write;

pub(crate) use crate::broad_phase::{Found, Pair, Wanted};
pub(crate) use footing::{Footing, OldCenter};
pub(crate) use pending::{Slip, TouchLog};
pub(crate) use read::{ActorView, ColliderView};
pub(crate) use saved::Digests;
pub(crate) use ties::{Dropping, OneWayId};

use crate::broad_phase::{Index, Scratch};
use crate::flags::Flags;
use crate::math::Tolerance;
use ignores::Ignores;
use paged::Paged;
use pending::Pending;
use records::{ActorExtras, ActorRecord, ColliderExtras, ColliderRecord};
use slots::Slots;
use std::sync::Arc;
use ties::Ties;

#[derive(Clone, Default)]
pub(crate) struct Store {
    y_up: bool,
    tolerance: Tolerance,
    actor_slots: Slots,
    actors: Paged<ActorRecord>,
    actor_extras: Paged<ActorExtras>,
    collider_slots: Slots,
    colliders: Paged<ColliderRecord>,
    collider_extras: Paged<ColliderExtras>,
    ignores: Ignores,
    pending: Pending,
    ties: Option<Arc<Ties>>,

    // The rest follows from the above, and is only here for speed.
    /// How many actors have more than one collider.
    compounds: u32,
    /// Whether any collider has ever been one-way, or had such tiles.
    may_have_one_way: bool,
    pub index: Index,
    /// By actor, one more than its place in the list of the call in progress, or zero.
    listed: Scratch<Vec<u32>>,
}

impl Store {
    pub fn new(y_up: bool, tolerance: Tolerance) -> Store {
        Store { y_up, tolerance, index: Index::new(tolerance.base as f32), ..Store::default() }
    }

    #[inline]
    pub fn y_up(&self) -> bool {
        self.y_up
    }

    #[inline]
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// A clone. The derived one is long, and is compiled anew for each module that calls it.
    pub fn copy(&self) -> Store {
        self.clone()
    }

    /// Whether nothing has ever been spawned.
    pub fn is_unused(&self) -> bool {
        self.actor_slots.end == 0
    }

    #[inline]
    pub fn may_have_one_way(&self) -> bool {
        self.may_have_one_way
    }

    pub fn pending(&self) -> &Pending {
        &self.pending
    }
}
