//! Adding, changing, reading and removing colliders.

use crate::arguments::*;
use crate::handles::*;
use crate::lists::{hw_collider_list, list};
use crate::math::*;
use crate::shapes::{HW_NO_SHAPE, hw_shape};
use crate::status::*;
use crate::world::hw_world;
use hitwell::{Collider, ColliderRef, Shape};

/// A collision component: a shape, where it sits on its actor, and whom it meets.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_collider_def {
    pub version: u32,
    /// Its own angle, added to its actor's.
    pub angle: hw_angle,
    pub shape: hw_shape,
    /// From its actor's position. It turns with the actor.
    pub offset: hw_vec2,
    /// A number of the game's own, given back in events and hits.
    pub tag: u64,
    /// The layers that it is on, a bit each. The default is 1.
    pub layers: u64,
    /// The layers that it meets; by default all. Two colliders meet only if each is on a layer in the other's mask.
    pub mask: u64,
    /// Of the layers that it meets, those that stop it; by default all.
    pub blocked_by: u64,
    /// A sensor reports overlaps, but neither blocks nor is blocked.
    pub sensor: bool,
    /// Whether it leaves out mere touches.
    pub strict: bool,
    /// Whether it blocks only what comes from above it.
    pub one_way: bool,
    /// Nothing meets or finds a collider that is not enabled.
    pub enabled: bool,
    /// Whether hw_outlines shows it, as it does by default.
    pub show_debug: bool,
    pub reserved: [u64; 6],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_collider_info {
    pub id: hw_collider,
    pub actor: hw_actor,
    pub actor_tag: u64,
    /// Where its shape is in the world.
    pub pose: hw_pose,
    /// All but the shape, which is HW_NO_SHAPE here: hw_get_shape gives that. Change it and pass it to hw_set.
    pub def: hw_collider_def,
    pub reserved: [u64; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_resized {
    /// Where the actor is.
    pub at: hw_vec2,
    /// If not, nothing has changed.
    pub fits: bool,
    pub reserved: [u64; 2],
}

impl hw_collider_def {
    #[inline]
    pub(crate) fn read(&self) -> Result<Collider> {
        check_version(self.version, "hw_collider_def")?;
        Ok(self.with_shape(self.shape.read()?))
    }

    #[inline]
    fn with_shape(&self, shape: Shape) -> Collider {
        Collider::new(shape)
            .offset(self.offset)
            .angle(self.angle.into())
            .tag(self.tag)
            .layers(self.layers)
            .mask(self.mask)
            .blocked_by(self.blocked_by)
            .sensor(self.sensor)
            .strict(self.strict)
            .one_way(self.one_way)
            .enabled(self.enabled)
            .show_debug(self.show_debug)
    }
}

impl hw_collider_info {
    pub(crate) fn new(collider: ColliderRef<'_>, family: Family) -> hw_collider_info {
        hw_collider_info {
            id: family.name_collider(collider.id()),
            actor: family.name_actor(collider.actor()),
            actor_tag: collider.actor_tag(),
            pose: collider.pose().into(),
            def: hw_collider_def {
                angle: collider.angle().into(),
                offset: collider.offset().into(),
                tag: collider.tag(),
                layers: collider.layers(),
                mask: collider.mask(),
                blocked_by: collider.blocked_by(),
                sensor: collider.is_sensor(),
                strict: collider.is_strict(),
                one_way: collider.is_one_way(),
                enabled: collider.is_enabled(),
                show_debug: collider.shows_debug(),
                ..hw_collider_def_new(hw_shape::default())
            },
            reserved: [0; _],
        }
    }
}

fn find(world: hw_world, collider: hw_collider) -> Result<(ColliderRef<'static>, Family)> {
    let (world, family) = world.read()?;
    Ok((world.collider(family.collider(collider)?)?, family))
}

/// A solid of this shape, on layer 0, that meets every layer. The shape must not be freed before this is used.
#[unsafe(no_mangle)]
pub extern "C" fn hw_collider_def_new(shape: hw_shape) -> hw_collider_def {
    hw_collider_def {
        version: VERSION,
        angle: hw_angle::default(),
        shape,
        offset: hw_vec2::default(),
        tag: 0,
        layers: 1,
        mask: u64::MAX,
        blocked_by: u64::MAX,
        sensor: false,
        strict: false,
        one_way: false,
        enabled: true,
        show_debug: true,
        reserved: [0; _],
    }
}

/// Adds a collider to an actor. `collider` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_attach(
    world: hw_world,
    actor: hw_actor,
    def: Option<&hw_collider_def>,
    collider: Option<&mut hw_collider>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        give(collider, family.name_collider(world.attach(family.actor(actor)?, need(def, "def")?.read()?)?));
        Ok(())
    })
}

/// Removes a collider. Its overlaps end at the next tick. Doing so twice is no error. `was_there` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_detach(world: hw_world, collider: hw_collider, was_there: Option<&mut bool>) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        give(was_there, world.detach(family.collider(collider)?)?);
        Ok(())
    })
}

/// Changes a collider, keeping its handle. With HW_NO_SHAPE it keeps its shape too.
#[unsafe(no_mangle)]
pub extern "C" fn hw_set(world: hw_world, collider: hw_collider, def: Option<&hw_collider_def>) -> hw_status {
    run(|| {
        let ((world, family), def) = (world.write()?, need(def, "def")?);
        check_version(def.version, "hw_collider_def")?;
        let collider = family.collider(collider)?;
        let shape = match def.shape.kind {
            HW_NO_SHAPE => world.collider(collider)?.shape().clone(),
            _ => def.shape.read()?,
        };
        Ok(world.set(collider, |_| def.with_shape(shape))?)
    })
}

/// Gives a mobile actor's collider a new shape, if there is room. The actor shifts so that it reaches as far in the
/// direction `keep` as it did: down keeps its feet. `resized` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_resize(
    world: hw_world,
    collider: hw_collider,
    shape: hw_shape,
    keep: hw_vec2,
    resized: Option<&mut hw_resized>,
) -> hw_status {
    run(|| {
        let (world, family) = world.write()?;
        let result = world.resize(family.collider(collider)?, shape.read()?, keep)?;
        give(resized, hw_resized { at: result.at().into(), fits: result.fits(), reserved: [0; _] });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_get_collider(
    world: hw_world,
    collider: hw_collider,
    info: Option<&mut hw_collider_info>,
) -> hw_status {
    answer(info, "info", || find(world, collider).map(|(collider, family)| hw_collider_info::new(collider, family)))
}

/// A collider's shape as it is now. Free it before changing a grid, or the change has to copy the grid's index.
#[unsafe(no_mangle)]
pub extern "C" fn hw_get_shape(world: hw_world, collider: hw_collider, shape: Option<&mut hw_shape>) -> hw_status {
    answer(shape, "shape", || hw_shape::add(find(world, collider)?.0.shape().clone()))
}

/// The colliders that it overlapped at the last tick.
#[unsafe(no_mangle)]
pub extern "C" fn hw_collider_overlaps(
    world: hw_world,
    collider: hw_collider,
    others: Option<&mut hw_collider_list>,
) -> hw_status {
    list(others, "others", || {
        let (collider, family) = find(world, collider)?;
        Ok(collider.overlaps().map(move |other| family.name_collider(other)))
    })
}

/// Every collider, in the order of their handles.
#[unsafe(no_mangle)]
pub extern "C" fn hw_colliders(world: hw_world, colliders: Option<&mut hw_collider_list>) -> hw_status {
    list(colliders, "colliders", || {
        let (world, family) = world.read()?;
        Ok(world.colliders().map(move |collider| family.name_collider(collider.id())))
    })
}
