//! A world as lines to draw.

use crate::arguments::*;
use crate::handles::hw_collider;
use crate::lists::{List, hw_outline_list, hw_point_list};
use crate::math::hw_vec2;
use crate::status::*;
use crate::world::hw_world;
use hitwell::{Camera, Drawing, Role};
use std::ffi::{CStr, c_char};

/// What an outline stands for. The first three are also what a map's selector makes of what it picks.
pub type hw_role = u32;

pub const HW_SOLID: hw_role = 0;
pub const HW_SENSOR: hw_role = 1;
pub const HW_ONE_WAY: hw_role = 2;
pub const HW_OVERLAPPING: hw_role = 3;
pub const HW_CONTACT: hw_role = 4;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_camera {
    pub version: u32,
    /// How many pixels a unit of the world takes.
    pub zoom: f32,
    /// The point of the world in the middle of the picture.
    pub center: hw_vec2,
    /// The picture's width and height in pixels.
    pub size: hw_vec2,
    pub reserved: [u64; 3],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_drawing {
    pub version: u32,
    /// Whether to mark the point and normal of each overlap in view.
    pub contacts: bool,
    pub has_layers: bool,
    /// If `has_layers`, only the colliders on these are drawn.
    pub layers: u64,
    pub reserved: [u64; 4],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_outline {
    /// Two or more, in pixels. They are in the list of points that hw_outlines was given.
    pub points: *const hw_vec2,
    pub point_count: usize,
    pub collider: hw_collider,
    pub role: hw_role,
    pub color: hw_color,
    /// Whether a line joins the last point to the first.
    pub is_closed: bool,
    pub reserved: [u64; 2],
}

const ROLES: [(Role, &CStr); 5] = [
    (Role::Solid, c"solid"),
    (Role::Sensor, c"sensor"),
    (Role::OneWay, c"one-way"),
    (Role::Overlapping, c"overlapping"),
    (Role::Contact, c"contact"),
];

fn color([r, g, b, a]: [u8; 4]) -> hw_color {
    hw_color { r, g, b, a }
}

fn read(camera: Option<&hw_camera>) -> Result<Camera> {
    let camera = need(camera, "camera")?;
    check_version(camera.version, "hw_camera")?;
    Ok(Camera::new(camera.center, camera.size).zoom(camera.zoom))
}

/// A short name in lower case, or "" for what is not a role.
#[unsafe(no_mangle)]
pub extern "C" fn hw_role_name(role: hw_role) -> *const c_char {
    ROLES.get(role as usize).map_or(c"", |known| known.1).as_ptr()
}

/// Its colour, which shows on hw_background. What is not a role is transparent.
#[unsafe(no_mangle)]
pub extern "C" fn hw_role_color(role: hw_role) -> hw_color {
    ROLES.get(role as usize).map(|known| color(known.0.color())).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_background() -> hw_color {
    color(Drawing::BACKGROUND)
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_camera_new(center: hw_vec2, size: hw_vec2) -> hw_camera {
    hw_camera { version: VERSION, zoom: 1.0, center, size, reserved: [0; _] }
}

/// A camera for a picture of this size that shows every collider that is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn hw_camera_fit(world: hw_world, size: hw_vec2, camera: Option<&mut hw_camera>) -> hw_status {
    answer(camera, "camera", || {
        let fitted = Camera::fit(world.read()?.0, size);
        Ok(hw_camera { zoom: fitted.zoom_factor(), ..hw_camera_new(fitted.center().into(), size) })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_camera_to_pixel(
    world: hw_world,
    camera: Option<&hw_camera>,
    point: hw_vec2,
    pixel: Option<&mut hw_vec2>,
) -> hw_status {
    answer(pixel, "pixel", || Ok(read(camera)?.to_pixel(world.read()?.0, point).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_camera_to_world(
    world: hw_world,
    camera: Option<&hw_camera>,
    pixel: hw_vec2,
    point: Option<&mut hw_vec2>,
) -> hw_status {
    answer(point, "point", || Ok(read(camera)?.to_world(world.read()?.0, pixel).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_drawing_new() -> hw_drawing {
    hw_drawing { version: VERSION, contacts: false, has_layers: false, layers: 0, reserved: [0; _] }
}

/// The outline of each collider that the camera sees. `points` gets the points of them all. `drawing` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_outlines(
    world: hw_world,
    camera: Option<&hw_camera>,
    drawing: Option<&hw_drawing>,
    outlines: Option<&mut hw_outline_list>,
    points: Option<&mut hw_point_list>,
) -> hw_status {
    run(|| {
        let ((world, family), drawing) = (world.read()?, drawing.copied().unwrap_or_else(|| hw_drawing_new()));
        let (outlines, points) = (need(outlines, "outlines")?, need(points, "points")?);
        check_version(drawing.version, "hw_drawing")?;
        let how = Drawing::new().contacts(drawing.contacts);
        let how = if drawing.has_layers { how.layers(drawing.layers) } else { how };
        let drawn = world.outlines_with(&read(camera)?, how)?;

        points.fill(drawn.iter().flat_map(|outline| outline.points()).map(|&point| point.into()));
        let mut next = points.items.cast_const();
        outlines.fill(drawn.iter().map(|outline| {
            let (points, point_count) = (next, outline.points().len());
            next = next.wrapping_add(point_count);
            hw_outline {
                points,
                point_count,
                collider: family.name_collider(outline.collider()),
                role: ROLES.iter().position(|known| known.0 == outline.role()).expect("C has every role") as u32,
                color: color(outline.color()),
                is_closed: outline.is_closed(),
                reserved: [0; _],
            }
        }));
        Ok(())
    })
}
