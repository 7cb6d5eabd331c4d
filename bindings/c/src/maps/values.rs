//! Custom properties and fields.

use super::lists::hw_value_list;
use super::parts::{Part, hw_part};
use super::{Loaded, hw_map};
use crate::arguments::*;
use crate::lists::list;
use crate::status::*;
use hitwell_levels::Value;
use std::ffi::{c_char, c_void};
use std::ptr;

pub type hw_value_kind = u32;

/// There is no property of that name.
pub const HW_NO_VALUE: hw_value_kind = 0;
/// A field that is not set.
pub const HW_NULL: hw_value_kind = 1;
pub const HW_BOOL: hw_value_kind = 2;
pub const HW_NUMBER: hw_value_kind = 3;
/// A string, a colour, a file's path or the name of an enum's value.
pub const HW_TEXT: hw_value_kind = 4;
pub const HW_LIST: hw_value_kind = 5;
/// Named values: a Tiled class, or an LDtk point or reference.
pub const HW_MEMBERS: hw_value_kind = 6;

/// A custom property in Tiled, or a field in LDtk. It needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_value {
    pub kind: hw_value_kind,
    /// Whether `flag` holds it, as it also does for the text "true" or "false".
    pub is_bool: bool,
    pub flag: bool,
    /// Whether `number` holds it, as it also does for a number typed as text.
    pub is_number: bool,
    pub number: f64,
    /// "" unless it is HW_TEXT.
    pub text: *const c_char,
    /// Its name in a list of properties or members, and otherwise "".
    pub name: *const c_char,
    pub map: hw_map,
    pub internal: *const c_void,
    pub reserved: [u64; 2],
}

impl hw_value {
    fn new(map: hw_map, loaded: &Loaded, name: &str, value: Option<&Value>) -> hw_value {
        let (flag, number) = (value.and_then(Value::as_bool), value.and_then(Value::as_number));
        hw_value {
            kind: match value {
                None => HW_NO_VALUE,
                Some(Value::Bool(_)) => HW_BOOL,
                Some(Value::Number(_)) => HW_NUMBER,
                Some(Value::Text(_)) => HW_TEXT,
                Some(Value::List(_)) => HW_LIST,
                Some(Value::Members(_)) => HW_MEMBERS,
                Some(_) => HW_NULL,
            },
            is_bool: flag.is_some(),
            flag: flag.unwrap_or_default(),
            is_number: number.is_some(),
            number: number.unwrap_or_default(),
            text: loaded.text(value.and_then(Value::as_text).unwrap_or_default()),
            name: loaded.text(name),
            map,
            internal: value.map_or(ptr::null(), ptr::from_ref).cast(),
            reserved: [0; _],
        }
    }

    fn read(value: Option<&hw_value>) -> Result<(hw_map, &'static Loaded, Option<&'static Value>)> {
        let value = need(value, "value")?;
        // SAFETY: `new` set it, and its map has not been freed.
        Ok((value.map, value.map.read()?, unsafe { value.internal.cast::<Value>().as_ref() }))
    }
}

/// A property by its name in any letter case, or HW_NO_VALUE. It may come from a template, a tile, a class or a layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_part_property(
    part: Option<&hw_part>,
    name: *const c_char,
    value: Option<&mut hw_value>,
) -> hw_status {
    answer(value, "value", || {
        let ((map, loaded, part), name) = (hw_part::read(part)?, unsafe { text(name, "name") }?);
        let found = match part {
            Part::Level(level) => level.property(name),
            Part::Layer(layer) => layer.property(name),
            Part::Object(object) => object.property(name),
            Part::Source(source) => source.property(name),
        };
        Ok(hw_value::new(map, loaded, "", found))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_part_properties(part: Option<&hw_part>, values: Option<&mut hw_value_list>) -> hw_status {
    list(values, "values", || {
        let (map, loaded, part) = hw_part::read(part)?;
        let all: Vec<(&str, &Value)> = match part {
            Part::Level(level) => level.properties().collect(),
            Part::Layer(layer) => layer.properties().collect(),
            Part::Object(object) => object.properties().collect(),
            Part::Source(source) => source.properties().collect(),
        };
        Ok(all.into_iter().map(move |(name, value)| hw_value::new(map, loaded, name, Some(value))))
    })
}

/// The items of an HW_LIST or the members of an HW_MEMBERS. Other values have none.
#[unsafe(no_mangle)]
pub extern "C" fn hw_value_items(value: Option<&hw_value>, items: Option<&mut hw_value_list>) -> hw_status {
    list(items, "items", || {
        let (map, loaded, value) = hw_value::read(value)?;
        let named = |name: &str, value| hw_value::new(map, loaded, name, Some(value));
        Ok(match value {
            Some(Value::List(items)) => items.iter().map(|item| named("", item)).collect(),
            Some(Value::Members(members)) => members.iter().map(|(name, value)| named(name, value)).collect(),
            _ => Vec::new(),
        })
    })
}

/// The member of that name, or HW_NO_VALUE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_value_member(
    value: *const hw_value,
    name: *const c_char,
    member: *mut hw_value,
) -> hw_status {
    // Pointers and a copy, since C may well pass one struct for both.
    let value = unsafe { value.as_ref() }.copied();
    answer(unsafe { member.as_mut() }, "member", || {
        let ((map, loaded, value), name) = (hw_value::read(value.as_ref())?, unsafe { text(name, "name") }?);
        Ok(hw_value::new(map, loaded, "", value.and_then(|value| value.member(name))))
    })
}
