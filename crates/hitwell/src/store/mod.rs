//! Actors, colliders and their handles, with the index kept current after every call.
//!
//! Records live in copy-on-write pages and the index of fixed colliders is shared, so a clone copies only what moves.

mod changes;
mod footing;
mod ignores;
mod movers;
mod paged;
mod pending;
mod proxy;
mod read;
mod records;
mod saved;
mod search;
mod slots;
mod swept;
mod upkeep;
mod write;

pub(crate) use crate::broad_phase::{Found, Pair, Wanted};
pub(crate) use footing::Footing;
pub(crate) use movers::Movers;
pub(crate) use read::{ActorView, ColliderView};
pub(crate) use saved::Digests;

use crate::broad_phase::{Groups, Scenery, Scratch};
use crate::flags::Flags;
use crate::math::Tolerance;
use changes::Changes;
use ignores::Ignores;
use paged::Paged;
use pending::Pending;
use records::{ActorExtras, ActorRecord, ColliderExtras, ColliderRecord};
use slots::Slots;
use std::sync::atomic::AtomicBool;

#[derive(Clone)]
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

    // The rest follows from the above, and is only here for speed.
    /// How many actors have more than one collider.
    compounds: u32,
    movers: Movers,
    fixed: Groups,
    /// For each of those groups.
    scenery: Vec<Scenery>,
    moving: Groups,
    changes: Changes,
    /// Nothing needs to hear that a mover was placed: not the next tick, not a grid and not a journal.
    unwatched: Scratch<AtomicBool>,
}

impl Store {
    pub fn new(y_up: bool, tolerance: Tolerance) -> Store {
        Store {
            y_up,
            tolerance,
            actor_slots: Slots::default(),
            actors: Paged::default(),
            actor_extras: Paged::default(),
            collider_slots: Slots::default(),
            colliders: Paged::default(),
            collider_extras: Paged::default(),
            ignores: Ignores::default(),
            pending: Pending::default(),
            compounds: 0,
            movers: Movers::default(),
            fixed: Groups::default(),
            scenery: Vec::new(),
            moving: Groups::default(),
            changes: Changes::default(),
            unwatched: Scratch::default(),
        }
    }

    #[inline]
    pub fn y_up(&self) -> bool {
        self.y_up
    }

    #[inline]
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// Whether nothing has ever been spawned.
    pub fn is_unused(&self) -> bool {
        self.actor_slots.end == 0
    }

    pub fn has_compounds(&self) -> bool {
        self.compounds > 0
    }

    pub fn movers(&self) -> &Movers {
        &self.movers
    }

    pub fn moving_groups(&self) -> &Groups {
        &self.moving
    }

    pub fn fixed_groups(&self) -> &Groups {
        &self.fixed
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn pending(&self) -> &Pending {
        &self.pending
    }
}
