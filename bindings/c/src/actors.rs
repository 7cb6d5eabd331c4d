//! Adding, changing, reading and removing actors.

use crate::arguments::*;
use crate::colliders::hw_collider_def;
use crate::handles::*;
use crate::lists::{hw_actor_list, hw_collider_list, list};
use crate::math::*;
use crate::status::*;
use crate::world::hw_world;
use hitwell::{Actor, ActorId, ActorKind, ActorRef};

pub type hw_actor_kind = u32;

/// A player, an enemy or a bullet: blocked by solids, carried and pushed by platforms.
pub const HW_MOBILE: hw_actor_kind = 0;
/// A wall or a trigger zone. Two fixed actors never meet.
pub const HW_FIXED: hw_actor_kind = 1;
/// A lift, a door or a crusher. Nothing blocks it, and it carries and pushes mobile actors.
pub const HW_PLATFORM: hw_actor_kind = 2;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_actor_def {
    pub version: u32,
    pub kind: hw_actor_kind,
    pub at: hw_vec2,
    pub angle: hw_angle,
    /// A number of the game's own, given back in events and hits. A pointer fits in it.
    pub tag: u64,
    pub reserved: [u64; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_actor_info {
    pub id: hw_actor,
    pub kind: hw_actor_kind,
    pub at: hw_vec2,
    pub angle: hw_angle,
    pub tag: u64,
    pub reserved: [u64; 4],
}

/// An entry of hw_place_all.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_placement {
    pub actor: hw_actor,
    pub at: hw_vec2,
}

const KINDS: [ActorKind; 3] = [ActorKind::Mobile, ActorKind::Fixed, ActorKind::Platform];

fn read_kind(kind: hw_actor_kind) -> Result<ActorKind> {
    KINDS.get(kind as usize).copied().ok_or_else(|| unknown("hw_actor_kind", kind))
}

#[inline]
fn find(world: hw_world, actor: hw_actor) -> Result<(ActorRef<'static>, Family)> {
    let (world, family) = world.read()?;
    Ok((world.actor(family.actor(actor)?)?, family))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_actor_def_new(kind: hw_actor_kind, at: hw_vec2) -> hw_actor_def {
    hw_actor_def { version: VERSION, kind, at, angle: hw_angle::default(), tag: 0, reserved: [0; _] }
}

/// Adds an actor with its colliders, whose handles hw_actor_colliders gives. `actor` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_spawn(
    world: hw_world,
    def: Option<&hw_actor_def>,
    colliders: *const hw_collider_def,
    count: usize,
    actor: Option<&mut hw_actor>,
) -> hw_status {
    run(|| {
        let ((world, family), def) = (world.write()?, need(def, "def")?);
        check_version(def.version, "hw_actor_def")?;
        let mut whole = Actor::new(read_kind(def.kind)?, def.at).angle(def.angle.into()).tag(def.tag);
        for collider in unsafe { array(colliders, count, "colliders") }? {
            whole = whole.with(collider.read()?);
        }
        give(actor, family.name_actor(world.spawn(whole)?));
        Ok(())
    })
}

/// Removes an actor with its colliders. Their overlaps end at the next tick. Doing so twice is no error, since a bullet
/// can hit two enemies in one tick. `was_there` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_despawn(world: hw_world, actor: hw_actor, was_there: Option<&mut bool>) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        give(was_there, world.despawn(family.actor(actor)?)?);
        Ok(())
    })
}

/// Teleports an actor of any kind. Nothing blocks it, and it touches nothing on the way.
#[unsafe(no_mangle)]
pub extern "C" fn hw_place(world: hw_world, actor: hw_actor, at: hw_vec2) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.place(family.actor(actor)?, at)?)
    })
}

/// Places many actors. A list with a bad entry in it, or with an actor twice, is refused whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_place_all(world: hw_world, places: *const hw_placement, count: usize) -> hw_status {
    run(|| {
        let ((world, family), places) = (world.write()?, unsafe { array(places, count, "places") }?);
        check_each(places, |place| family.actor(place.actor))?;
        Ok(world.place_all(places.iter().map(|place| (ActorId::from_bits(place.actor.bits), place.at)))?)
    })
}

/// Turns an actor about its position. Like hw_place, it is a teleport.
#[unsafe(no_mangle)]
pub extern "C" fn hw_set_angle(world: hw_world, actor: hw_actor, angle: hw_angle) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.set_angle(family.actor(actor)?, angle.into())?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_set_kind(world: hw_world, actor: hw_actor, kind: hw_actor_kind) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.set_kind(family.actor(actor)?, read_kind(kind)?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_set_tag(world: hw_world, actor: hw_actor, tag: u64) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.set_tag(family.actor(actor)?, tag)?)
    })
}

/// Makes two actors neither block nor overlap each other, until that is undone. Queries still see both.
#[unsafe(no_mangle)]
pub extern "C" fn hw_ignore(world: hw_world, actor: hw_actor, other: hw_actor) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.ignore(family.actor(actor)?, family.actor(other)?)?)
    })
}

/// Undoes hw_ignore. Either actor may be gone. `did_ignore` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_unignore(
    world: hw_world,
    actor: hw_actor,
    other: hw_actor,
    did_ignore: Option<&mut bool>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        give(did_ignore, world.unignore(family.actor(actor)?, family.actor(other)?)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_ignores(
    world: hw_world,
    actor: hw_actor,
    other: hw_actor,
    ignores: Option<&mut bool>,
) -> hw_status {
    answer(ignores, "ignores", || {
        let (world, family) = world.read()?;
        Ok(world.ignores(family.actor(actor)?, family.actor(other)?))
    })
}

/// HW_STALE_HANDLE says that the actor is gone.
#[unsafe(no_mangle)]
pub extern "C" fn hw_get_actor(world: hw_world, actor: hw_actor, info: Option<&mut hw_actor_info>) -> hw_status {
    answer(info, "info", || {
        let (actor, family) = find(world, actor)?;
        Ok(hw_actor_info {
            id: family.name_actor(actor.id()),
            kind: KINDS.iter().position(|&kind| kind == actor.kind()).expect("C has every kind") as u32,
            at: actor.at().into(),
            angle: actor.angle().into(),
            tag: actor.tag(),
            reserved: [0; _],
        })
    })
}

/// Its colliders, in the order attached.
#[unsafe(no_mangle)]
pub extern "C" fn hw_actor_colliders(
    world: hw_world,
    actor: hw_actor,
    colliders: Option<&mut hw_collider_list>,
) -> hw_status {
    list(colliders, "colliders", || {
        let (actor, family) = find(world, actor)?;
        Ok(actor.colliders().map(move |collider| family.name_collider(collider)))
    })
}

/// The colliders that any of its own overlapped at the last tick.
#[unsafe(no_mangle)]
pub extern "C" fn hw_actor_overlaps(
    world: hw_world,
    actor: hw_actor,
    others: Option<&mut hw_collider_list>,
) -> hw_status {
    list(others, "others", || {
        let (actor, family) = find(world, actor)?;
        Ok(actor.overlaps().map(move |other| family.name_collider(other)))
    })
}

/// Every actor, in the order of their handles.
#[unsafe(no_mangle)]
pub extern "C" fn hw_actors(world: hw_world, actors: Option<&mut hw_actor_list>) -> hw_status {
    list(actors, "actors", || {
        let (world, family) = world.read()?;
        Ok(world.actors().map(move |actor| family.name_actor(actor.id())))
    })
}
