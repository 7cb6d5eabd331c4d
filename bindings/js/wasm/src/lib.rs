//! The exports that the JavaScript package calls. They are private to it, and change with it.
//!
//! JavaScript checks types and keys, the library checks values, and this crate only carries them between the two.

#[macro_use]
mod call;
mod arguments;
#[cfg(feature = "maps")]
mod maps;
mod results;
mod verbs;
mod words;
