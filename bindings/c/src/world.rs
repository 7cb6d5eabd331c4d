//! Making and freeing worlds, and what concerns one as a whole.

use crate::arguments::answer;
use crate::handles::Family;
use crate::math::hw_vec2;
use crate::pool::{Pool, Pooled};
use crate::status::*;
use hitwell::{Event, World};

/// One match or one room: actors, their colliders, and who overlaps whom.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_world {
    pub id: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_world_info {
    /// The unit vector that points up.
    pub up: hw_vec2,
    /// The small length that absorbs rounding.
    pub tolerance: f32,
    pub is_y_up: bool,
    /// The `family` of the handles that it gives.
    pub family: u64,
    pub reserved: [u64; 5],
}

pub(crate) struct Hosted {
    pub world: World,
    pub family: Family,
    /// Spares each tick an allocation.
    pub events: Vec<Event>,
}

impl Pooled for Hosted {
    const NAME: &'static str = "world";
}

pub(crate) static WORLDS: Pool<Hosted> = Pool::new();

impl hw_world {
    fn add(world: World, family: Family) -> Result<hw_world> {
        Ok(hw_world { id: WORLDS.add(Hosted { world, family, events: Vec::new() })? })
    }

    #[inline(always)]
    pub(crate) fn read(self) -> Result<(&'static World, Family)> {
        WORLDS.get(self.id).map(|hosted| (&hosted.world, hosted.family))
    }

    #[inline(always)]
    pub(crate) fn write(self) -> Result<(&'static mut World, Family)> {
        WORLDS.get_mut(self.id).map(|hosted| (&mut hosted.world, hosted.family))
    }
}

/// Makes an empty world where y points down, as on a screen.
#[unsafe(no_mangle)]
pub extern "C" fn hw_world_new(world: Option<&mut hw_world>) -> hw_status {
    answer(world, "world", || hw_world::add(World::new(), Family::new()))
}

/// Makes an empty world where y points up.
#[unsafe(no_mangle)]
pub extern "C" fn hw_world_new_y_up(world: Option<&mut hw_world>) -> hw_status {
    answer(world, "world", || hw_world::add(World::y_up(), Family::new()))
}

/// Makes a copy, in which the same handles hold. Only what moves is copied.
#[unsafe(no_mangle)]
pub extern "C" fn hw_world_clone(world: hw_world, clone: Option<&mut hw_world>) -> hw_status {
    answer(clone, "clone", || world.read().and_then(|(world, family)| hw_world::add(world.clone(), family)))
}

/// Here as with all that can be freed, a zeroed handle is no error, and freeing twice is HW_FREED.
#[unsafe(no_mangle)]
pub extern "C" fn hw_world_free(world: hw_world) -> hw_status {
    run(|| WORLDS.free(world.id))
}

/// Changes the tolerance from its default of 1/512, which suits both pixels and metres. Nothing may have been spawned.
#[unsafe(no_mangle)]
pub extern "C" fn hw_set_tolerance(world: hw_world, tolerance: f32) -> hw_status {
    run(|| {
        let (world, _) = world.write()?;
        *world = world.clone().with_tolerance(tolerance)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_get_world(world: hw_world, info: Option<&mut hw_world_info>) -> hw_status {
    answer(info, "info", || {
        let (world, family) = world.read()?;
        let (up, tolerance) = (world.up().into(), world.tolerance());
        Ok(hw_world_info { up, tolerance, is_y_up: world.is_y_up(), family: family.0, reserved: [0; _] })
    })
}

/// Displaces every actor alike, to keep the action near the origin. It causes no event.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shift(world: hw_world, by: hw_vec2) -> hw_status {
    run(|| Ok(world.write()?.0.shift(by)?))
}
