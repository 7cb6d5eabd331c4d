//! Checks on what C passes in, each naming the argument at fault.

use crate::status::*;
use std::ffi::{CStr, c_char};

/// In the `version` of every struct of options. It is unlikely in memory that was never set.
pub(crate) const VERSION: u32 = 0x6877_0001;

#[inline(always)]
pub(crate) fn check_version(version: u32, name: &'static str) -> Result<()> {
    if version == VERSION { Ok(()) } else { Err(unmade(name)) }
}

#[cold]
#[inline(never)]
fn unmade(name: &str) -> Refusal {
    refuse(HW_BAD_INPUT, format_args!("an {name} must start as what {name}_new returns"))
}

#[inline(always)]
pub(crate) fn need<T>(pointer: Option<T>, name: &'static str) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

#[cold]
#[inline(never)]
fn null(name: &str) -> Refusal {
    refuse(HW_NULL_POINTER, format_args!("{name} is a null pointer"))
}

/// Writes a result that the caller need not want.
#[inline(always)]
pub(crate) fn give<T: Copy>(out: Option<&mut T>, value: T) {
    if let Some(out) = out {
        *out = value;
    }
}

/// The body of a function with one result, which it must have a place for before it does anything.
#[inline(always)]
pub(crate) fn answer<T: Copy>(out: Option<&mut T>, name: &'static str, body: impl FnOnce() -> Result<T>) -> hw_status {
    run(
        #[inline(always)]
        || {
            let out = need(out, name)?;
            body().map(|value| *out = value)
        },
    )
}

#[cold]
#[inline(never)]
pub(crate) fn unknown(what: &str, value: u32) -> Refusal {
    refuse(HW_BAD_INPUT, format_args!("{value} is not an {what}"))
}

pub(crate) fn symbol(code: u32) -> Result<char> {
    char::from_u32(code).ok_or_else(|| refuse(HW_BAD_INPUT, format_args!("{code} is not a Unicode character")))
}

pub(crate) fn check_room(name: &str, count: usize, needed: u64) -> Result<()> {
    match (count as u64) < needed {
        true => Err(refuse(HW_SHORT_ARRAY, format_args!("{name} is too short: it has {count}, but needs {needed}"))),
        false => Ok(()),
    }
}

#[inline]
fn check_array<T>(first: *const T, count: usize, name: &'static str) -> Result<bool> {
    // Most likely it was a negative number.
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(refuse(HW_BAD_INPUT, format_args!("no array is as long as {name} is said to be: {count}")));
    }
    if count > 0 && first.is_null() { Err(null(name)) } else { Ok(count > 0) }
}

#[inline]
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, name: &'static str) -> Result<&'a [T]> {
    // SAFETY: the caller's pointer is valid for its count.
    Ok(if check_array(first, count, name)? { unsafe { std::slice::from_raw_parts(first, count) } } else { &[] })
}

/// The first `needed` places of an array for results.
pub(crate) unsafe fn room<'a, T>(
    first: *mut T,
    capacity: usize,
    needed: usize,
    name: &'static str,
) -> Result<&'a mut [T]> {
    check_room(name, capacity, needed as u64)?;
    let has_any = check_array(first, needed, name)?;
    // SAFETY: the caller's pointer is valid for its capacity.
    Ok(if has_any { unsafe { std::slice::from_raw_parts_mut(first, needed) } } else { &mut [] })
}

pub(crate) unsafe fn text<'a>(first: *const c_char, name: &'static str) -> Result<&'a str> {
    need((!first.is_null()).then_some(()), name)?;
    // SAFETY: the caller's text ends with a zero.
    unsafe { CStr::from_ptr(first) }.to_str().map_err(|_| refuse(HW_BAD_INPUT, format_args!("{name} is not UTF-8")))
}

/// Checks each entry of a list, and says which one is refused.
#[inline]
pub(crate) fn check_each<T, U>(list: &[T], check: impl Fn(&T) -> Result<U>) -> Result<()> {
    list.iter().enumerate().try_for_each(|(index, entry)| check(entry).map(drop).map_err(|no| no.in_entry(index)))
}

pub(crate) fn read_each<T, U>(list: &[T], read: impl Fn(&T) -> Result<U>) -> Result<Vec<U>> {
    list.iter().enumerate().map(|(index, entry)| read(entry).map_err(|no| no.in_entry(index))).collect()
}
