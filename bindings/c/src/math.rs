//! Points, angles and poses, and the arithmetic on them that must be the same on every target.

use hitwell::{Angle, Pose, Vec2};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_vec2 {
    pub x: f32,
    pub y: f32,
}

/// A positive angle turns +x toward +y. Whole quarter turns are exact.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_angle {
    pub degrees: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_pose {
    pub at: hw_vec2,
    pub angle: hw_angle,
}

/// A cell of a grid, or a grid's size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_cell {
    pub column: u32,
    pub row: u32,
}

macro_rules! conversions {
    ($($from:ty => $to:ty, |$it:pat_param| $value:expr;)*) => {$(
        impl From<$from> for $to {
            #[inline(always)]
            fn from($it: $from) -> $to {
                $value
            }
        }
    )*};
}

conversions! {
    hw_vec2 => [f32; 2], |point| [point.x, point.y];
    Vec2 => hw_vec2, |point| hw_vec2 { x: point.x, y: point.y };
    hw_angle => Angle, |angle| Angle::degrees(angle.degrees);
    Angle => hw_angle, |angle| hw_angle { degrees: angle.to_degrees() };
    Pose => hw_pose, |pose| hw_pose { at: pose.at().into(), angle: pose.angle().into() };
    hw_cell => [u32; 2], |cell| [cell.column, cell.row];
    [u32; 2] => hw_cell, |[column, row]| hw_cell { column, row };
}

impl hw_vec2 {
    fn read(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl hw_pose {
    #[inline]
    pub(crate) fn read(self) -> Pose {
        Pose::new(self.at).with_angle(self.angle.into())
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_degrees(degrees: f32) -> hw_angle {
    hw_angle { degrees }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_radians(radians: f32) -> hw_angle {
    Angle::radians(radians).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_angle_to_radians(angle: hw_angle) -> f32 {
    Angle::from(angle).to_radians()
}

/// The angle from +x to a vector. Unlike atan2 it is the same on every target.
#[unsafe(no_mangle)]
pub extern "C" fn hw_angle_of(vector: hw_vec2) -> hw_angle {
    Angle::of(vector).into()
}

/// The unit vector at an angle from +x. Unlike sin and cos it is the same on every target.
#[unsafe(no_mangle)]
pub extern "C" fn hw_angle_direction(angle: hw_angle) -> hw_vec2 {
    Angle::from(angle).direction().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_length(vector: hw_vec2) -> f32 {
    vector.read().length()
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_distance(a: hw_vec2, b: hw_vec2) -> f32 {
    a.read().distance(b)
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_dot(a: hw_vec2, b: hw_vec2) -> f32 {
    a.read().dot(b)
}

/// The vector with a length of 1, or zero if it is zero.
#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_normalize(vector: hw_vec2) -> hw_vec2 {
    vector.read().normalize().into()
}

/// The vector after a quarter turn from +x toward +y.
#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_perp(vector: hw_vec2) -> hw_vec2 {
    vector.read().perp().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_vec2_rotate(vector: hw_vec2, angle: hw_angle) -> hw_vec2 {
    vector.read().rotate(angle.into()).into()
}

/// Where a point of something at this pose is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn hw_pose_to_world(pose: hw_pose, point: hw_vec2) -> hw_vec2 {
    pose.read().to_world(point).into()
}
