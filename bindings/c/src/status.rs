//! Status codes, the last message, and the guard that keeps panics out of C.

use hitwell::Error;
use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::num::NonZeroI32;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// HW_OK, or the broad cause of a refusal.
pub type hw_status = i32;

pub const HW_OK: hw_status = 0;
/// A value is not allowed, or the call is not for this kind of actor or shape.
pub const HW_BAD_INPUT: hw_status = 1;
pub const HW_NULL_POINTER: hw_status = 2;
pub const HW_SHORT_ARRAY: hw_status = 3;
/// The actor or collider is not in the world: most likely it was removed.
pub const HW_STALE_HANDLE: hw_status = 4;
/// The actor, collider or map is of another world.
pub const HW_WRONG_WORLD: hw_status = 5;
/// The world, shape, snapshot, tracing or map was freed, or never made.
pub const HW_FREED: hw_status = 6;
/// A filter's test tried to change the world that was being asked.
pub const HW_BUSY: hw_status = 7;
/// The bytes are not a saved world, are damaged, or are from a newer release.
pub const HW_BAD_SAVE: hw_status = 8;
/// A file is missing or cannot be read.
pub const HW_UNREADABLE: hw_status = 9;
/// A file is damaged, or is not a map.
pub const HW_BAD_FILE: hw_status = 10;
/// A map is past a limit, or too many things have been made and not freed.
pub const HW_TOO_LARGE: hw_status = 11;
/// No selector was given, and the guess was not asked for or found nothing solid.
pub const HW_NOTHING_SOLID: hw_status = 12;
/// The map has no marker, object, layer or level of that name.
pub const HW_NOT_FOUND: hw_status = 13;
/// A fault in hitwell itself. Unlike any other status, it may leave the world half changed.
pub const HW_INTERNAL: hw_status = 14;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why this thread's last refused call was refused, or "". The text lasts until the next one is.
/// It is "" once the thread has begun to exit.
#[unsafe(no_mangle)]
pub extern "C" fn hw_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn hw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A refusal whose message is already stored, so that results stay in registers.
pub(crate) struct Refusal(NonZeroI32);

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[cold]
#[inline(never)]
pub(crate) fn refuse(status: hw_status, message: impl Display) -> Refusal {
    let text = c_string(&message.to_string());
    // A C++ destructor may call in after the thread's own storage is gone.
    _ = MESSAGE.try_with(|message| message.replace(text));
    Refusal(NonZeroI32::new(status).expect("a refusal is not HW_OK"))
}

impl Refusal {
    #[cold]
    pub(crate) fn in_entry(self, index: usize) -> Refusal {
        let cause = MESSAGE.try_with(RefCell::take).unwrap_or_default();
        refuse(self.0.get(), format_args!("entry {index} of the list: {}", cause.to_string_lossy()))
    }
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("no zero is left in it")
}

fn status_of(error: &Error) -> hw_status {
    match error {
        Error::BadEntry { cause, .. } => status_of(cause),
        Error::StaleActor(_) | Error::StaleCollider(_) => HW_STALE_HANDLE,
        Error::NotASave | Error::NewerSave { .. } | Error::DamagedSave { .. } => HW_BAD_SAVE,
        _ => HW_BAD_INPUT,
    }
}

impl From<Error> for Refusal {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Refusal {
        refuse(status_of(&error), error)
    }
}

/// The body of every function that returns a status.
#[inline(always)]
pub(crate) fn run(body: impl FnOnce() -> Result<()>) -> hw_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => HW_OK,
        Ok(Err(refusal)) => refusal.0.get(),
        Err(panic) => panicked(panic),
    }
}

#[cold]
#[inline(never)]
fn panicked(panic: Box<dyn Any + Send>) -> hw_status {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    refuse(HW_INTERNAL, format_args!("a fault in hitwell: {}", text.unwrap_or("it panicked"))).0.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(run(|| panic!("out of {}", "luck")), HW_INTERNAL);
        assert_eq!(MESSAGE.take().as_c_str(), c"a fault in hitwell: out of luck");
    }
}
