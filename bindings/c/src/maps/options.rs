//! What to load, where to put it, and what in it is solid.

use crate::arguments::*;
use crate::drawing::{HW_ONE_WAY, HW_SENSOR, HW_SOLID, hw_role};
use crate::math::hw_vec2;
use crate::status::*;
use hitwell_levels::{Options, Selector};
use std::ffi::c_char;
use std::ptr::null;

/// Picks tiles, IntGrid cells and objects, and says what they become.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_selector {
    pub version: u32,
    /// HW_SOLID, HW_ONE_WAY or HW_SENSOR.
    pub role: hw_role,
    /// Such as "layer:Walls" or "class:Spike".
    pub text: *const c_char,
    /// If `has_layers`, the collision layers of what is picked.
    pub layers: u64,
    /// If `has_mask`, its mask.
    pub mask: u64,
    pub has_layers: bool,
    pub has_mask: bool,
    pub reserved: [u64; 4],
}

/// How to load a map. It needs a selector, or `guess`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_map_options {
    pub version: u32,
    /// Whether to guess more selectors. The guess may change with the release: put what it picked in your game.
    pub guess: bool,
    pub selectors: *const hw_selector,
    pub selector_count: usize,
    /// The one level to load, or NULL.
    pub level: *const c_char,
    /// The path of the Tiled project that has the defaults of classes, or NULL for the nearest.
    pub project: *const c_char,
    /// Where the editor's origin lands in the world.
    pub at: hw_vec2,
    /// The length of one of the editor's pixels in the world.
    pub scale: f32,
    pub reserved: [u64; 8],
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_selector_new(role: hw_role, text: *const c_char) -> hw_selector {
    let (has_layers, has_mask) = (false, false);
    hw_selector { version: VERSION, role, text, layers: 0, mask: 0, has_layers, has_mask, reserved: [0; _] }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_map_options_new() -> hw_map_options {
    hw_map_options {
        version: VERSION,
        guess: false,
        selectors: null(),
        selector_count: 0,
        level: null(),
        project: null(),
        at: hw_vec2::default(),
        scale: 1.0,
        reserved: [0; _],
    }
}

fn add(options: Options, given: &hw_selector) -> Result<Options> {
    check_version(given.version, "hw_selector")?;
    let selector = Selector::new(unsafe { text(given.text, "a selector's text") }?);
    let selector = if given.has_layers { selector.layers(given.layers) } else { selector };
    let selector = if given.has_mask { selector.mask(given.mask) } else { selector };
    match given.role {
        HW_SOLID => Ok(options.solid(selector)),
        HW_ONE_WAY => Ok(options.one_way(selector)),
        HW_SENSOR => Ok(options.sensor(selector)),
        role => Err(unknown("hw_role that a selector can have", role)),
    }
}

pub(super) fn read(given: Option<&hw_map_options>) -> Result<Options> {
    let given = need(given, "options")?;
    check_version(given.version, "hw_map_options")?;
    let mut options = Options::new().guess(given.guess).at(given.at).scale(given.scale);
    if !given.level.is_null() {
        options = options.level(unsafe { text(given.level, "level") }?);
    }
    if !given.project.is_null() {
        options = options.project(unsafe { text(given.project, "project") }?);
    }
    unsafe { array(given.selectors, given.selector_count, "selectors") }?.iter().try_fold(options, add)
}
