//! From bytes to values: the encoding, then where each step starts and ends, then what its keys hold.

mod blank;
mod decode;
mod escapes;
mod frame;
mod grammar;
mod input;
mod json;
mod keys;
mod scan;
mod shapes;
mod syntax;
mod text;

pub(crate) use frame::Steps;
pub(crate) use json::{Json, Kind};
pub(crate) use keys::Keys;
pub(crate) use shapes::{COLLIDER, Pass, SHAPE, changed_collider, need_shape, new_collider};
pub(crate) use text::StepText;
