//! Asking a world what is where.

use crate::arguments::*;
use crate::filter::{ask, hw_filter};
use crate::handles::*;
use crate::lists::*;
use crate::math::*;
use crate::shapes::{hw_contact, hw_shape};
use crate::status::*;
use crate::world::hw_world;
use hitwell::{ColliderId, Filter, Hit, Vec2, World};

/// A place on a collider that a query or a move met.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_hit {
    pub actor: hw_actor,
    pub collider: hw_collider,
    /// The actor's tag.
    pub tag: u64,
    pub collider_tag: u64,
    pub layers: u64,
    pub point: hw_vec2,
    /// The unit vector out of the surface.
    pub normal: hw_vec2,
    /// How far the ray, shape or actor had gone.
    pub distance: f32,
    /// The cell, if `in_grid`.
    pub cell: hw_cell,
    /// The character of that cell.
    pub tile: u32,
    /// If not, nothing was hit and all else is zero.
    pub found: bool,
    pub in_grid: bool,
    pub reserved: [u64; 2],
}

/// An entry of hw_rays.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_line {
    pub from: hw_vec2,
    pub to: hw_vec2,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_spot {
    pub at: hw_vec2,
    pub found: bool,
}

impl hw_hit {
    #[inline(always)]
    pub(crate) fn new(hit: &Hit, family: Family) -> hw_hit {
        hw_hit {
            actor: family.name_actor(hit.actor()),
            collider: family.name_collider(hit.collider()),
            tag: hit.tag(),
            collider_tag: hit.collider_tag(),
            layers: hit.layers(),
            point: hit.point().into(),
            normal: hit.normal().into(),
            distance: hit.distance(),
            cell: hit.cell().unwrap_or_default().into(),
            tile: hit.tile().map_or(0, u32::from),
            found: true,
            in_grid: hit.cell().is_some(),
            reserved: [0; _],
        }
    }

    #[inline(always)]
    pub(crate) fn or_none(hit: Option<Hit>, family: Family) -> hw_hit {
        hit.map_or_else(hw_hit::default, |hit| hw_hit::new(&hit, family))
    }
}

#[inline(always)]
fn one((hit, family): (Option<Hit>, Family)) -> Result<hw_hit> {
    Ok(hw_hit::or_none(hit, family))
}

fn many((hits, family): (Vec<Hit>, Family)) -> Result<impl Iterator<Item = hw_hit>> {
    Ok(hits.into_iter().map(move |hit| hw_hit::new(&hit, family)))
}

fn named((colliders, family): (Vec<ColliderId>, Family)) -> Result<impl Iterator<Item = hw_collider>> {
    Ok(colliders.into_iter().map(move |collider| family.name_collider(collider)))
}

fn corners((points, _): (Vec<Vec2>, Family)) -> Result<impl Iterator<Item = hw_vec2>> {
    Ok(points.into_iter().map(hw_vec2::from))
}

/// The first hit on the line from one point to another.
#[unsafe(no_mangle)]
pub extern "C" fn hw_ray(
    world: hw_world,
    from: hw_vec2,
    to: hw_vec2,
    filter: Option<&hw_filter>,
    hit: Option<&mut hw_hit>,
) -> hw_status {
    answer(hit, "hit", || one(ask!(world, filter, |world, filter| world.ray(from, to, filter)?)))
}

/// Each collider's first hit by a ray, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn hw_ray_all(
    world: hw_world,
    from: hw_vec2,
    to: hw_vec2,
    filter: Option<&hw_filter>,
    hits: Option<&mut hw_hit_list>,
) -> hw_status {
    list(hits, "hits", || many(ask!(world, filter, |world, filter| world.ray_all(from, to, filter)?)))
}

/// A subset has no `rays` of its own.
trait Rays {
    fn cast_rays(&self, rays: &[hw_line], filter: Filter) -> Result<Vec<Option<Hit>>>;
}

impl Rays for World {
    fn cast_rays(&self, rays: &[hw_line], filter: Filter) -> Result<Vec<Option<Hit>>> {
        Ok(self.rays(rays.iter().map(|ray| (ray.from, ray.to)), filter)?)
    }
}

impl<F: Fn(hitwell::ColliderRef<'_>) -> bool> Rays for hitwell::Subset<'_, F> {
    fn cast_rays(&self, rays: &[hw_line], filter: Filter) -> Result<Vec<Option<Hit>>> {
        read_each(rays, |ray| Ok(self.ray(ray.from, ray.to, filter)?))
    }
}

/// hw_ray for each line, into `hits`, which has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_rays(
    world: hw_world,
    rays: *const hw_line,
    count: usize,
    filter: Option<&hw_filter>,
    hits: *mut hw_hit,
    capacity: usize,
) -> hw_status {
    run(|| {
        let (rays, hits) = unsafe { (array(rays, count, "rays")?, room(hits, capacity, count, "hits")?) };
        let (found, family) = ask!(world, filter, |world, filter| world.cast_rays(rays, filter)?);
        hits.iter_mut().zip(found).for_each(|(hit, found)| *hit = hw_hit::or_none(found, family));
        Ok(())
    })
}

/// Sweeps a shape along a line, and gives what would stop it. The hit's distance is how far the shape gets.
#[unsafe(no_mangle)]
pub extern "C" fn hw_cast(
    world: hw_world,
    shape: hw_shape,
    from: hw_pose,
    to: hw_vec2,
    filter: Option<&hw_filter>,
    hit: Option<&mut hw_hit>,
) -> hw_status {
    answer(hit, "hit", || {
        one(ask!(world, filter, |world, filter| world.cast(&shape.read()?, from.read(), to, filter)?))
    })
}

/// Each collider's first hit by a cast that nothing stops, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn hw_cast_all(
    world: hw_world,
    shape: hw_shape,
    from: hw_pose,
    to: hw_vec2,
    filter: Option<&hw_filter>,
    hits: Option<&mut hw_hit_list>,
) -> hw_status {
    list(hits, "hits", || {
        many(ask!(world, filter, |world, filter| world.cast_all(&shape.read()?, from.read(), to, filter)?))
    })
}

/// The colliders that a point is in or on, sorted by handle.
#[unsafe(no_mangle)]
pub extern "C" fn hw_point(
    world: hw_world,
    at: hw_vec2,
    filter: Option<&hw_filter>,
    colliders: Option<&mut hw_collider_list>,
) -> hw_status {
    list(colliders, "colliders", || named(ask!(world, filter, |world, filter| world.point(at, filter)?)))
}

/// The colliders that a shape overlaps, sorted by handle.
#[unsafe(no_mangle)]
pub extern "C" fn hw_region(
    world: hw_world,
    shape: hw_shape,
    pose: hw_pose,
    filter: Option<&hw_filter>,
    colliders: Option<&mut hw_collider_list>,
) -> hw_status {
    list(colliders, "colliders", || {
        named(ask!(world, filter, |world, filter| world.region(&shape.read()?, pose.read(), filter)?))
    })
}

/// The cells of a grid whose tiles a shape overlaps, row by row. Of the filter only `strict` counts.
#[unsafe(no_mangle)]
pub extern "C" fn hw_cells(
    world: hw_world,
    grid: hw_collider,
    shape: hw_shape,
    pose: hw_pose,
    filter: Option<&hw_filter>,
    cells: Option<&mut hw_cell_list>,
) -> hw_status {
    list(cells, "cells", || {
        let (world, family) = world.read()?;
        let found =
            world.cells(family.collider(grid)?, &shape.read()?, pose.read(), hw_filter::read(filter, family)?)?;
        Ok(found.into_iter().map(hw_cell::from))
    })
}

/// The nearest point of any collider `within` a distance, which may be infinite.
#[unsafe(no_mangle)]
pub extern "C" fn hw_nearest(
    world: hw_world,
    at: hw_vec2,
    within: f32,
    filter: Option<&hw_filter>,
    hit: Option<&mut hw_hit>,
) -> hw_status {
    answer(hit, "hit", || one(ask!(world, filter, |world, filter| world.nearest(at, within, filter)?)))
}

/// The same for each of the `count` nearest colliders, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn hw_nearest_few(
    world: hw_world,
    at: hw_vec2,
    count: usize,
    within: f32,
    filter: Option<&hw_filter>,
    hits: Option<&mut hw_hit_list>,
) -> hw_status {
    list(hits, "hits", || many(ask!(world, filter, |world, filter| world.nearest_few(at, count, within, filter)?)))
}

/// The polygon of all that rays from a point reach `within` a radius. The triangles from `at` to each side fill it.
#[unsafe(no_mangle)]
pub extern "C" fn hw_visible(
    world: hw_world,
    at: hw_vec2,
    within: f32,
    filter: Option<&hw_filter>,
    points: Option<&mut hw_point_list>,
) -> hw_status {
    list(points, "points", || corners(ask!(world, filter, |world, filter| world.visible(at, within, filter)?)))
}

/// What is visible in a cone whose middle points `toward` an angle, and whose whole width is `spread`.
#[unsafe(no_mangle)]
pub extern "C" fn hw_visible_in_cone(
    world: hw_world,
    at: hw_vec2,
    within: f32,
    toward: hw_angle,
    spread: hw_angle,
    filter: Option<&hw_filter>,
    points: Option<&mut hw_point_list>,
) -> hw_status {
    let (toward, spread) = (toward.into(), spread.into());
    list(points, "points", || {
        corners(ask!(world, filter, |world, filter| world.visible_in_cone(at, within, toward, spread, filter)?))
    })
}

/// The nearest position `within` a distance where a shape is in nothing. It may lie beyond a wall.
#[unsafe(no_mangle)]
pub extern "C" fn hw_free_spot(
    world: hw_world,
    shape: hw_shape,
    pose: hw_pose,
    within: f32,
    filter: Option<&hw_filter>,
    spot: Option<&mut hw_spot>,
) -> hw_status {
    answer(spot, "spot", || {
        let (at, _) =
            ask!(world, filter, |world, filter| world.free_spot(&shape.read()?, pose.read(), within, filter)?);
        Ok(hw_spot { at: at.unwrap_or_default().into(), found: at.is_some() })
    })
}

/// Whether a shape lies wholly within colliders, taken together.
#[unsafe(no_mangle)]
pub extern "C" fn hw_covered(
    world: hw_world,
    shape: hw_shape,
    pose: hw_pose,
    filter: Option<&hw_filter>,
    covered: Option<&mut bool>,
) -> hw_status {
    answer(covered, "covered", || {
        Ok(ask!(world, filter, |world, filter| world.covered(&shape.read()?, pose.read(), filter)?).0)
    })
}

/// The distance or depth between two colliders, whatever their layers and flags.
#[unsafe(no_mangle)]
pub extern "C" fn hw_get_contact(
    world: hw_world,
    a: hw_collider,
    b: hw_collider,
    contact: Option<&mut hw_contact>,
) -> hw_status {
    answer(contact, "contact", || {
        let (world, family) = world.read()?;
        Ok(world.contact(family.collider(a)?, family.collider(b)?)?.into())
    })
}
