//! hitwell's C ABI. `include/hitwell/hitwell.h` is made from these files, so their names and comments are C's.
//!
//! No panic and no Rust layout crosses it, and it holds no collision logic. It is released for good: structs grow only
//! into their `reserved` fields, and a call that needs another argument becomes another function.
//!
//! # Safety
//!
//! Every function trusts the rules at the top of the header: a pointer is null or valid for its count, a list is zeroed
//! or as a call left it, and no thread uses a world while another changes it. Everything else is checked.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

// The header follows this order, and the blank lines keep rustfmt from sorting it.
pub mod status;

pub mod math;

pub mod handles;

pub mod world;

pub mod shapes;

pub mod tiles;

pub mod colliders;

pub mod actors;

pub mod events;

pub mod moves;

pub mod details;

pub mod filter;

pub mod queries;

pub mod snapshots;

pub mod drawing;

pub mod tracing;

#[cfg(feature = "maps")]
pub mod maps;

pub mod lists;

mod arguments;
mod pool;
