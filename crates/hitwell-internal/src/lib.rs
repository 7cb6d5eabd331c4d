//! The lowest layer of `hitwell`. Use that crate instead: nothing here is promised to stay as it is.
//!
//! It is a crate of its own so that it is optimised while the compiler, on one core, is still reading the rest. That
//! also keeps all the `unsafe` out of `hitwell`. A function that is called once for each collider must be `#[inline]`.
#![doc(hidden)]
#![allow(missing_docs, clippy::len_without_is_empty, reason = "only hitwell calls it")]

pub mod index;
pub mod util;
