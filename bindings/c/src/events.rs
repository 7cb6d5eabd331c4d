//! Ticks, heard as a list or through callbacks.

use crate::handles::*;
use crate::lists::{List, hw_event_list};
use crate::status::*;
use crate::world::{WORLDS, hw_world};
use hitwell::{Event, Side};
use std::ffi::c_void;

/// One of the two colliders in an event. It says who they were even if they are gone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_side {
    pub actor: hw_actor,
    pub collider: hw_collider,
    /// The actor's tag.
    pub tag: u64,
    pub collider_tag: u64,
    pub layers: u64,
}

/// Two colliders have begun or ceased to overlap.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_event {
    pub a: hw_side,
    pub b: hw_side,
    pub is_begin: bool,
    /// Whether it is an end because they moved apart, and not because one was removed, disabled or filtered out.
    pub parted: bool,
    pub reserved: [u32; 3],
}

/// Hears an event for one of its two owners: `a` is that one, and `b` the other. It must return, not jump or throw.
pub type hw_handler = Option<extern "C" fn(context: *mut c_void, world: hw_world, event: &hw_event)>;

impl hw_event {
    #[inline(always)]
    fn new(event: &Event, family: Family) -> hw_event {
        let side = |side: Side| hw_side {
            actor: family.name_actor(side.actor()),
            collider: family.name_collider(side.collider()),
            tag: side.tag(),
            collider_tag: side.collider_tag(),
            layers: side.layers(),
        };
        let (a, b) = (side(event.a()), side(event.b()));
        hw_event { a, b, is_begin: event.is_begin(), parted: event.parted(), reserved: [0; _] }
    }
}

/// Lists each pair of colliders that has begun or ceased to overlap since the last tick. The list is yours, so a loop
/// over it may change the world. `events` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_tick(world: hw_world, events: Option<&mut hw_event_list>) -> hw_status {
    run(|| {
        let hosted = WORLDS.get_mut(world.id)?;
        hosted.world.tick_into(&mut hosted.events);
        let family = hosted.family;
        hw_event_list::give(events, hosted.events.iter().map(|event| hw_event::new(event, family)));
        Ok(())
    })
}

/// Ticks, and calls a handler twice for each event, once for each owner. Either handler may be NULL.
///
/// A handler may change the world. That shows in the next tick, and the second owner hears even if the first has
/// despawned it.
#[unsafe(no_mangle)]
pub extern "C" fn hw_tick_with(
    world: hw_world,
    on_begin_overlap: hw_handler,
    on_end_overlap: hw_handler,
    context: *mut c_void,
) -> hw_status {
    run(|| {
        let (events, family) = world.write().map(|(world, family)| (world.tick(), family))?;
        for event in events.iter().map(|event| hw_event::new(event, family)) {
            if let Some(hear) = if event.is_begin { on_begin_overlap } else { on_end_overlap } {
                hear(context, world, &event);
                hear(context, world, &hw_event { a: event.b, b: event.a, ..event });
            }
        }
        Ok(())
    })
}
