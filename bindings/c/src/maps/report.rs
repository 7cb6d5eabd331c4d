//! What a load decided, and what it found odd.

use super::hw_map;
use super::lists::{hw_pick_list, hw_text_list};
use crate::drawing::{HW_ONE_WAY, HW_SENSOR, HW_SOLID, hw_role};
use crate::lists::list;
use crate::status::*;
use hitwell_levels::{Map, Pick, Role};
use std::ffi::c_char;

/// A selector, and what it decided.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_pick {
    pub selector: *const c_char,
    /// Why the guess chose it, or "" if it was given.
    pub reason: *const c_char,
    pub cells: u64,
    pub objects: u64,
    pub role: hw_role,
    /// Whether the guess is unsure of it.
    pub is_weak: bool,
    pub reserved: [u64; 2],
}

fn list_picks(map: hw_map, picks: Option<&mut hw_pick_list>, of: fn(&Map) -> &[Pick]) -> hw_status {
    list(picks, "picks", || {
        let loaded = map.read()?;
        Ok(of(&loaded.map).iter().map(|pick| hw_pick {
            selector: loaded.text(pick.selector()),
            reason: loaded.text(pick.reason().unwrap_or_default()),
            cells: pick.cells(),
            objects: pick.objects(),
            role: match pick.role() {
                Role::OneWay => HW_ONE_WAY,
                Role::Sensor => HW_SENSOR,
                _ => HW_SOLID,
            },
            is_weak: pick.is_weak(),
            reserved: [0; _],
        }))
    })
}

/// The selectors that were given, and then those that were guessed.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_picks(map: hw_map, picks: Option<&mut hw_pick_list>) -> hw_status {
    list_picks(map, picks, Map::picks)
}

/// What else the guess weighed and left out.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_alternatives(map: hw_map, picks: Option<&mut hw_pick_list>) -> hw_status {
    list_picks(map, picks, Map::alternatives)
}

/// What was odd but could be loaded, in words for people.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_warnings(map: hw_map, warnings: Option<&mut hw_text_list>) -> hw_status {
    list(warnings, "warnings", || map.read().map(|loaded| loaded.map.warnings().iter().map(|text| loaded.text(text))))
}
