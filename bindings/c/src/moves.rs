//! Moving, turning and pushing actors.

use crate::arguments::*;
use crate::details::hw_details;
use crate::handles::*;
use crate::lists::{List, hw_actor_list, hw_hit_list};
use crate::math::*;
use crate::queries::hw_hit;
use crate::status::*;
use crate::world::hw_world;
use hitwell::{ActorId, Carried, Move, Moved, Push};

pub type hw_mode = u32;

/// The rest of the move goes along the surface. For top-down games.
pub const HW_SLIDE: hw_mode = 0;
/// Platformer rules: keeps its pace on slopes, stays on the ground over crests, and never creeps while it stands.
pub const HW_WALK: hw_mode = 1;
/// The move ends at the first solid.
pub const HW_STOP: hw_mode = 2;
/// The rest of the move is reflected.
pub const HW_BOUNCE: hw_mode = 3;
/// Nothing blocks the actor. The solids that would have are listed as hits.
pub const HW_PASS: hw_mode = 4;

/// How to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_move {
    pub version: u32,
    pub mode: hw_mode,
    /// The steepest floor. The default is 50 degrees.
    pub max_slope: hw_angle,
    /// The highest ledge that a walk goes up and down without leaving the floor.
    pub step: f32,
    /// A move that clips a corner by no more than this is shifted round it.
    pub nudge: f32,
    /// A walk through the air that clips the top of a ledge by no more than this is lifted onto it.
    pub ledge: f32,
    /// Which way is up for this move, if `has_up`.
    pub up: hw_vec2,
    /// Only solids on these layers block this move. The default is all.
    pub mask: u64,
    /// Mobile actors on these layers are pushed ahead.
    pub shove: u64,
    /// Mobile actors on these layers do not block a slide or a walk. The actor yields to them instead.
    pub crowd: u64,
    pub has_up: bool,
    /// Whether a walk follows the floor over crests and down slopes, as it does by default.
    pub snap: bool,
    /// Whether to pass through the one-way colliders and tiles that the actor starts on.
    pub drop: bool,
    /// Whether to take along the actors that stand on this one.
    pub carry: bool,
    /// Whether the sideways part of a walk is a length along the floor.
    pub follow: bool,
    pub reserved: [u64; 8],
}

/// What a move came to. An hw_details has the rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_moved {
    /// Where the actor ended.
    pub at: hw_vec2,
    /// The displacement asked for, less what surfaces took from it: what to carry into the next frame.
    pub velocity: hw_vec2,
    /// How many surfaces stopped or turned it.
    pub hit_count: u32,
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    /// Whether it started inside a solid with no way out, and so went nowhere.
    pub is_stuck: bool,
    pub reserved: [u64; 3],
}

/// An entry of hw_move_all. Many may point to one `how`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_motion {
    pub actor: hw_actor,
    pub by: hw_vec2,
    pub how: *const hw_move,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_turned {
    pub at: hw_vec2,
    pub angle: hw_angle,
    /// How far it got.
    pub by: hw_angle,
    pub is_stuck: bool,
    pub reserved: [u64; 3],
}

/// Where a platform ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_carried {
    pub at: hw_vec2,
    pub angle: hw_angle,
    pub reserved: [u64; 2],
}

pub type hw_way = u32;

/// By the shortest step in any direction.
pub const HW_SHORTEST: hw_way = 0;
/// By the shortest step in one direction.
pub const HW_ALONG: hw_way = 1;
/// Along the line from the centre of the deepest solid through the centre of the actor.
pub const HW_ALONG_CENTERS: hw_way = 2;

/// How to push out.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_push {
    pub version: u32,
    pub way: hw_way,
    /// For HW_ALONG.
    pub direction: hw_vec2,
    /// How far it may go, if `has_limit`. Otherwise that is the diagonal of the actor's bounds.
    pub limit: f32,
    pub has_limit: bool,
    pub reserved: [u64; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_pushed {
    pub at: hw_vec2,
    pub by: hw_vec2,
    /// Whether there was no way out within the limit.
    pub is_stuck: bool,
    pub reserved: [u64; 2],
}

const MODES: [Move; 5] = [Move::slide(), Move::walk(), Move::stop(), Move::bounce(), Move::pass()];

impl hw_move {
    #[inline(always)]
    fn checked(how: Option<&hw_move>) -> Result<&hw_move> {
        let how = need(how, "how")?;
        check_version(how.version, "hw_move")?;
        if (how.mode as usize) < MODES.len() { Ok(how) } else { Err(unknown("hw_mode", how.mode)) }
    }

    #[inline(always)]
    fn read(&self) -> Move {
        let how = MODES[self.mode as usize]
            .max_slope(self.max_slope.into())
            .step(self.step)
            .nudge(self.nudge)
            .ledge(self.ledge)
            .mask(self.mask)
            .shove(self.shove)
            .crowd(self.crowd)
            .snap(self.snap)
            .drop(self.drop)
            .carry(self.carry)
            .follow(self.follow);
        if self.has_up { how.up(self.up) } else { how }
    }
}

impl From<&Moved> for hw_moved {
    #[inline(always)]
    fn from(moved: &Moved) -> hw_moved {
        hw_moved {
            at: moved.at().into(),
            velocity: moved.velocity().into(),
            hit_count: moved.hits().len() as u32,
            on_floor: moved.on_floor(),
            on_wall: moved.on_wall(),
            on_ceiling: moved.on_ceiling(),
            is_stuck: moved.is_stuck(),
            reserved: [0; _],
        }
    }
}

#[inline(always)]
fn report(result: Moved, family: Family, moved: Option<&mut hw_moved>, details: Option<&mut hw_details>) {
    give(moved, (&result).into());
    if let Some(details) = details {
        details.keep_one(result, family);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_move_new(mode: hw_mode) -> hw_move {
    hw_move {
        version: VERSION,
        mode,
        max_slope: hw_degrees(50.0),
        step: 0.0,
        nudge: 0.0,
        ledge: 0.0,
        up: hw_vec2::default(),
        mask: u64::MAX,
        shove: 0,
        crowd: 0,
        has_up: false,
        snap: true,
        drop: false,
        carry: false,
        follow: false,
        reserved: [0; _],
    }
}

/// Moves a mobile actor by a displacement. At any speed it never passes through a solid or ends inside one, and the
/// next tick hears of all that it touched on the way. `moved` and `details` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_move_by(
    world: hw_world,
    actor: hw_actor,
    by: hw_vec2,
    how: Option<&hw_move>,
    moved: Option<&mut hw_moved>,
    details: Option<&mut hw_details>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        report(world.move_by(family.actor(actor)?, by, hw_move::checked(how)?.read())?, family, moved, details);
        Ok(())
    })
}

/// What hw_move_by would give, with nothing changed or touched.
#[unsafe(no_mangle)]
pub extern "C" fn hw_preview(
    world: hw_world,
    actor: hw_actor,
    by: hw_vec2,
    how: Option<&hw_move>,
    moved: Option<&mut hw_moved>,
    details: Option<&mut hw_details>,
) -> hw_status {
    run(|| {
        let (world, family) = world.read()?;
        report(world.preview(family.actor(actor)?, by, hw_move::checked(how)?.read())?, family, moved, details);
        Ok(())
    })
}

/// Moves many mobile actors over one stretch of time, and writes a result for each into `moved`, which has room for
/// `capacity`. A list with a bad move in it, or with an actor twice, is refused whole. `details` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_move_all(
    world: hw_world,
    moves: *const hw_motion,
    count: usize,
    moved: *mut hw_moved,
    capacity: usize,
    details: Option<&mut hw_details>,
) -> hw_status {
    run(|| {
        let ((world, family), moves) = (world.write()?, unsafe { array(moves, count, "moves") }?);
        let moved = unsafe { room(moved, capacity, count, "moved") }?;
        check_each(moves, |entry| {
            family.actor(entry.actor).and_then(|_| hw_move::checked(unsafe { entry.how.as_ref() }))
        })?;
        let read = |entry: &hw_motion| (ActorId::from_bits(entry.actor.bits), entry.by, unsafe { &*entry.how }.read());
        let mut unwanted = Vec::new();
        let results = details.map_or(&mut unwanted, |details| details.results(family));
        world.move_all_into(moves.iter().map(read), results)?;
        moved.iter_mut().zip(results).for_each(|(moved, result)| *moved = (&*result).into());
        Ok(())
    })
}

/// Turns a mobile actor about its position, never through a solid. Of `how`, only the mode and the mask count.
/// `turned` and `hits` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_turn(
    world: hw_world,
    actor: hw_actor,
    by: hw_angle,
    how: Option<&hw_move>,
    turned: Option<&mut hw_turned>,
    hits: Option<&mut hw_hit_list>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        let result = world.turn(family.actor(actor)?, by.into(), hw_move::checked(how)?.read())?;
        let (at, angle, by) = (result.at().into(), result.angle().into(), result.by().into());
        give(turned, hw_turned { at, angle, by, is_stuck: result.is_stuck(), reserved: [0; _] });
        hw_hit_list::give(hits, result.hits().iter().map(|hit| hw_hit::new(hit, family)));
        Ok(())
    })
}

fn report_carried(
    result: &Carried,
    family: Family,
    carried: Option<&mut hw_carried>,
    [moved, crushed]: [Option<&mut hw_actor_list>; 2],
) {
    give(carried, hw_carried { at: result.at().into(), angle: result.angle().into(), reserved: [0; _] });
    hw_actor_list::give(moved, family.name_actors(result.moved()));
    hw_actor_list::give(crushed, family.name_actors(result.crushed()));
}

/// Moves a platform, which nothing stops. `moved` gets the actors that it carried or pushed, and `crushed` those that
/// could not get out of its way. Each of the three results may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_move_platform(
    world: hw_world,
    platform: hw_actor,
    by: hw_vec2,
    carried: Option<&mut hw_carried>,
    moved: Option<&mut hw_actor_list>,
    crushed: Option<&mut hw_actor_list>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        report_carried(&world.move_platform(family.actor(platform)?, by)?, family, carried, [moved, crushed]);
        Ok(())
    })
}

/// Turns a platform about its position. It carries, pushes and crushes as hw_move_platform does.
#[unsafe(no_mangle)]
pub extern "C" fn hw_turn_platform(
    world: hw_world,
    platform: hw_actor,
    by: hw_angle,
    carried: Option<&mut hw_carried>,
    moved: Option<&mut hw_actor_list>,
    crushed: Option<&mut hw_actor_list>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        report_carried(&world.turn_platform(family.actor(platform)?, by.into())?, family, carried, [moved, crushed]);
        Ok(())
    })
}

/// Sets a mobile actor to go with another's moves and turns, touching or not. A zeroed `on` lets it go.
#[unsafe(no_mangle)]
pub extern "C" fn hw_ride(world: hw_world, actor: hw_actor, on: hw_actor) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        Ok(world.ride(family.actor(actor)?, family.actor_or_none(on)?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_push_new(way: hw_way) -> hw_push {
    hw_push { version: VERSION, way, direction: hw_vec2::default(), limit: 0.0, has_limit: false, reserved: [0; _] }
}

/// Moves a mobile actor out of all the solids that it is sunk in, and leaves it touching. `pushed` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_push_out(
    world: hw_world,
    actor: hw_actor,
    push: Option<&hw_push>,
    pushed: Option<&mut hw_pushed>,
) -> hw_status {
    run(|| {
        let ((world, family), push) = (world.write()?, need(push, "push")?);
        check_version(push.version, "hw_push")?;
        let how = match push.way {
            HW_SHORTEST => Push::shortest(),
            HW_ALONG => Push::along(push.direction),
            HW_ALONG_CENTERS => Push::along_centers(),
            way => return Err(unknown("hw_way", way)),
        };
        let result = world.push_out(family.actor(actor)?, if push.has_limit { how.limit(push.limit) } else { how })?;
        let (at, by) = (result.at().into(), result.by().into());
        give(pushed, hw_pushed { at, by, is_stuck: result.is_stuck(), reserved: [0; _] });
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use hitwell::Angle;

    #[test]
    fn the_defaults_are_the_library_s_and_each_field_is_its_own_option() {
        let walk = hw_move_new(HW_WALK);
        assert_eq!(walk.read(), Move::walk());
        assert_eq!(
            hw_move { max_slope: hw_degrees(1.0), step: 2.0, nudge: 3.0, ledge: 4.0, ..walk }.read(),
            Move::walk().max_slope(Angle::degrees(1.0)).step(2.0).nudge(3.0).ledge(4.0)
        );
        assert_eq!(
            hw_move { up: hw_vec2 { x: 1.0, y: 2.0 }, has_up: true, mask: 3, shove: 4, crowd: 5, ..walk }.read(),
            Move::walk().up([1.0, 2.0]).mask(3).shove(4).crowd(5)
        );
        assert_eq!(hw_move { snap: false, ..walk }.read(), Move::walk().snap(false));
        assert_eq!(hw_move { drop: true, ..walk }.read(), Move::walk().drop(true));
        assert_eq!(hw_move { carry: true, ..walk }.read(), Move::walk().carry(true));
        assert_eq!(hw_move { follow: true, ..walk }.read(), Move::walk().follow(true));
        assert_eq!(hw_move_new(HW_PASS).read(), Move::pass());
    }
}
