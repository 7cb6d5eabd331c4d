//! The library's handles do not know their world, so here each goes with the number of its world's family.

use crate::status::*;
use hitwell::{ActorId, ColliderId};
use std::sync::atomic::{AtomicU64, Ordering};

/// Names an actor. Two of one world name the same one if their `bits` are equal, and `bits` of 0 name none.
///
/// It is good in the world that gave it, in clones of that world, and in a world restored from a snapshot of it. Any
/// other world refuses it. To store or send a handle, keep only `bits`, which are the same on every machine: a handle
/// whose `family` is 0 is taken by any world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_actor {
    pub bits: u64,
    pub family: u64,
}

/// Names a collider, as an hw_actor names an actor.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_collider {
    pub bits: u64,
    pub family: u64,
}

/// The worlds that come from one new world, by clones and snapshots.
#[derive(Clone, Copy)]
pub(crate) struct Family(pub u64);

impl Family {
    pub(crate) fn new() -> Family {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Family(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    #[inline(always)]
    fn check(self, family: u64, what: &'static str) -> Result<()> {
        if family == self.0 || family == 0 { Ok(()) } else { Err(foreign(what)) }
    }

    #[cfg(feature = "maps")]
    pub(crate) fn check_map(self, family: Family) -> Result<()> {
        self.check(family.0, "map")
    }

    #[inline(always)]
    pub(crate) fn actor(self, actor: hw_actor) -> Result<ActorId> {
        self.check(actor.family, "actor").map(|()| ActorId::from_bits(actor.bits))
    }

    #[inline(always)]
    pub(crate) fn actor_or_none(self, actor: hw_actor) -> Result<Option<ActorId>> {
        (actor.bits != 0).then(|| self.actor(actor)).transpose()
    }

    #[inline(always)]
    pub(crate) fn collider(self, collider: hw_collider) -> Result<ColliderId> {
        self.check(collider.family, "collider").map(|()| ColliderId::from_bits(collider.bits))
    }

    #[inline(always)]
    pub(crate) fn name_actor(self, actor: ActorId) -> hw_actor {
        hw_actor { bits: actor.to_bits(), family: self.0 }
    }

    pub(crate) fn name_actors(self, actors: &[ActorId]) -> impl Iterator<Item = hw_actor> {
        actors.iter().map(move |&actor| self.name_actor(actor))
    }

    #[inline(always)]
    pub(crate) fn name_collider(self, collider: ColliderId) -> hw_collider {
        hw_collider { bits: collider.to_bits(), family: self.0 }
    }
}

#[cold]
#[inline(never)]
fn foreign(what: &str) -> Refusal {
    refuse(HW_WRONG_WORLD, format_args!("the {what} is of another world"))
}
