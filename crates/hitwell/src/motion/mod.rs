//! Moving actors among solids: push-outs, one file for each mode of a move, and platforms.

mod bounce;
mod carry;
mod contacts;
pub(crate) mod crowd;
mod frame;
mod moved;
mod mover;
mod nudge;
mod one_way;
mod options;
mod pass;
mod passengers;
mod platform;
mod push_chain;
pub(crate) mod push_out;
pub(crate) mod reshape;
mod resize;
mod rest;
mod riders;
mod run;
mod shove;
mod slide;
mod stop;
mod surroundings;
mod together;
mod turn;
mod walk;

pub use moved::{Carried, Moved};
pub(crate) use options::Mode;
pub use options::Move;
pub(crate) use platform::{move_platform, take_riders_along, turn_platform};
pub use resize::Resized;
pub(crate) use resize::resize;
pub(crate) use run::{move_by, preview};
pub(crate) use together::Together;
pub use turn::Turned;
pub(crate) use turn::turn;

use surroundings::{
    by_handle, contacts_at, contacts_of, mobiles_along, mobiles_near, position, solid_bounds, stop_of, with_caster,
};

use crate::error::{Error, MAX_COORDINATE, Result};
use crate::math::V;
use crate::store::{ActorView, Store};
use crate::{ActorId, ActorKind};

#[inline]
pub(crate) fn owner_of_kind(store: &Store, actor: ActorId, needed: ActorKind) -> Result<ActorView<'_>> {
    let owner = store.actor(actor)?;
    if owner.kind() == needed { Ok(owner) } else { Err(Error::WrongKind { actor, kind: owner.kind(), needed }) }
}

/// An actor that is taken along stops at the limit of the coordinates.
fn within_limits(at: V) -> V {
    let limit = V::splat(MAX_COORDINATE.into());
    at.min(limit).max(-limit)
}
