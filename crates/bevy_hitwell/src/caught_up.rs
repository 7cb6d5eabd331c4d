//! Lets a system's moves start from the transforms as earlier systems left them.
//!
//! A query cannot do this: Bevy would refuse it beside the system's own `Query<&mut Transform>`. So the system runs
//! alone, and the components are read while its parameters are fetched, before it can have written anything.

use crate::Collisions;
use crate::changes::Watched;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccessSet;
use bevy_ecs::system::{SystemMeta, SystemParam, SystemParamValidationError};
use bevy_ecs::world::DeferredWorld;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;

type Inner<'w> = ResMut<'w, Collisions>;

/// [`Collisions`], with every change so far followed. What it moves is written back with the system's commands.
pub(crate) struct CaughtUp<'w>(pub Inner<'w>);

pub(crate) fn write_back(entities: &mut World) {
    if entities.get_resource::<Collisions>().is_some_and(|collisions| !collisions.mirror().ahead.is_empty()) {
        Collisions::scope(entities, |_, _| {});
    }
}

// SAFETY: Access to the resource is registered by `ResMut`. All else is only read, and the system is exclusive.
#[allow(unsafe_code)]
unsafe impl SystemParam for CaughtUp<'_> {
    type State = (<Inner<'static> as SystemParam>::State, Watched);
    type Item<'w, 's> = CaughtUp<'w>;

    fn init_state(entities: &mut World) -> Self::State {
        (Inner::init_state(entities), Watched::from_world(entities))
    }

    fn init_access(state: &Self::State, meta: &mut SystemMeta, access: &mut FilteredAccessSet, entities: &mut World) {
        Inner::init_access(&state.0, meta, access, entities);
        meta.set_exclusive();
        meta.set_has_deferred();
    }

    fn apply(_: &mut Self::State, _: &SystemMeta, entities: &mut World) {
        write_back(entities);
    }

    fn queue(_: &mut Self::State, _: &SystemMeta, mut entities: DeferredWorld) {
        entities.commands().queue(write_back);
    }

    unsafe fn get_param<'w>(
        (resource, watched): &mut Self::State,
        meta: &SystemMeta,
        entities: UnsafeWorldCell<'w>,
        this_run: Tick,
    ) -> Result<CaughtUp<'w>, SystemParamValidationError> {
        // SAFETY: `init_access` has registered this access, and the caller's promises are passed on.
        let mut collisions = unsafe { Inner::get_param(resource, meta, entities, this_run) }?;
        // SAFETY: No other system runs, and this one is fetching a parameter, so nothing is written while this reference
        // lives. Nothing is kept from it, and `Collisions` is not read through it.
        let entities = unsafe { entities.world() };
        collisions.bypass_change_detection().mirror_mut().catch_up(entities, watched, this_run);
        Ok(CaughtUp(collisions))
    }
}
