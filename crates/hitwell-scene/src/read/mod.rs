//! From bytes to typed steps: the characters, then where each step starts and ends, then what its keys hold.

mod deserialize;
mod frame;
mod input;
mod json;
mod keys;
mod shapes;
mod syntax;
mod values;

pub(crate) use frame::Steps;
pub(crate) use json::{Json, Kind};
pub(crate) use keys::Keys;
pub(crate) use shapes::{ColliderKeys, NamedCollider, ShapeKeys};
pub(crate) use values::*;
