//! Saving and restoring a world, and its hash.

use crate::arguments::*;
use crate::handles::Family;
use crate::lists::{hw_byte_list, list};
use crate::pool::{Pool, Pooled};
use crate::status::*;
use crate::world::{WORLDS, hw_world};
use hitwell::Snapshot;
use std::ffi::c_void;

/// A world as it was when saved.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_snapshot {
    pub id: u64,
}

struct Saved {
    snapshot: Snapshot,
    /// Bytes are the same on every machine, so they have none.
    family: Option<Family>,
}

impl Pooled for Saved {
    const NAME: &'static str = "snapshot";
}

static SNAPSHOTS: Pool<Saved> = Pool::new();

fn add(snapshot: Snapshot, family: Option<Family>) -> Result<hw_snapshot> {
    Ok(hw_snapshot { id: SNAPSHOTS.add(Saved { snapshot, family })? })
}

/// Saves all that later calls depend on. Fixed actors, grids and polygons are shared, not copied.
#[unsafe(no_mangle)]
pub extern "C" fn hw_save(world: hw_world, snapshot: Option<&mut hw_snapshot>) -> hw_status {
    answer(snapshot, "snapshot", || world.read().and_then(|(world, family)| add(world.save(), Some(family))))
}

/// Goes back to a saved state. From there the same calls give the same results, handles and events as they did.
///
/// The world then takes the handles of the one that was saved. If the snapshot came from bytes, it goes on taking its own.
#[unsafe(no_mangle)]
pub extern "C" fn hw_restore(world: hw_world, snapshot: hw_snapshot) -> hw_status {
    run(|| {
        let (hosted, saved) = (WORLDS.get_mut(world.id)?, SNAPSHOTS.get(snapshot.id)?);
        hosted.world.restore(&saved.snapshot);
        hosted.family = saved.family.unwrap_or(hosted.family);
        Ok(())
    })
}

/// A number that stands for all that hw_save would keep. It is the same on every target and in every language, but may
/// change with the release.
#[unsafe(no_mangle)]
pub extern "C" fn hw_hash(world: hw_world, hash: Option<&mut u64>) -> hw_status {
    answer(hash, "hash", || Ok(world.read()?.0.hash()))
}

/// What hw_hash would be if every tag were 0, for a game whose tags are addresses.
#[unsafe(no_mangle)]
pub extern "C" fn hw_hash_without_tags(world: hw_world, hash: Option<&mut u64>) -> hw_status {
    answer(hash, "hash", || Ok(world.read()?.0.hash_without_tags()))
}

/// The bytes are the same on every target and in every language, and will open in every later release.
#[unsafe(no_mangle)]
pub extern "C" fn hw_snapshot_to_bytes(snapshot: hw_snapshot, bytes: Option<&mut hw_byte_list>) -> hw_status {
    list(bytes, "bytes", || Ok(SNAPSHOTS.get(snapshot.id)?.snapshot.to_bytes()))
}

/// The bytes may come from anywhere: what is not a whole saved world is HW_BAD_SAVE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_snapshot_from_bytes(
    bytes: *const c_void,
    count: usize,
    snapshot: Option<&mut hw_snapshot>,
) -> hw_status {
    answer(snapshot, "snapshot", || add(Snapshot::from_bytes(unsafe { array(bytes.cast(), count, "bytes") }?)?, None))
}

/// Gives another snapshot, with bytes of the game's own to be stored with the world under the same checksum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_snapshot_with_extra(
    snapshot: hw_snapshot,
    extra: *const c_void,
    count: usize,
    with_extra: Option<&mut hw_snapshot>,
) -> hw_status {
    answer(with_extra, "with_extra", || {
        let (saved, extra) = (SNAPSHOTS.get(snapshot.id)?, unsafe { array(extra.cast(), count, "extra") }?);
        add(saved.snapshot.clone().with_extra(extra), saved.family)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_snapshot_extra(snapshot: hw_snapshot, extra: Option<&mut hw_byte_list>) -> hw_status {
    list(extra, "extra", || Ok(SNAPSHOTS.get(snapshot.id)?.snapshot.extra().iter().copied()))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_snapshot_free(snapshot: hw_snapshot) -> hw_status {
    run(|| SNAPSHOTS.free(snapshot.id))
}
