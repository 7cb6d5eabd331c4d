//! The lists that only maps give.

use super::parts::hw_part;
use super::report::hw_pick;
use super::values::hw_value;
use crate::lists::{List, lists};
use std::ffi::c_char;

#[repr(C)]
pub struct hw_part_list {
    pub items: *mut hw_part,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_value_list {
    pub items: *mut hw_value,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_pick_list {
    pub items: *mut hw_pick,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_text_list {
    pub items: *mut *const c_char,
    pub count: usize,
    pub allocated: usize,
}

lists!(hw_part_list: hw_part, hw_value_list: hw_value, hw_pick_list: hw_pick, hw_text_list: *const c_char);

#[unsafe(no_mangle)]
pub extern "C" fn hw_part_list_free(list: Option<&mut hw_part_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_value_list_free(list: Option<&mut hw_value_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_pick_list_free(list: Option<&mut hw_pick_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_text_list_free(list: Option<&mut hw_text_list>) {
    drop(list.map(List::take));
}
