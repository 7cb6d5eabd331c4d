//! From bytes to values: the encoding, then where each step starts and ends, then what its keys hold.

mod decode;
mod frame;
mod json;
mod shapes;
mod text;

pub(crate) use frame::Steps;
pub(crate) use json::{Json, Keys, Kind};
pub(crate) use shapes::{COLLIDER, SHAPE, changed_collider, need_shape, new_collider};
pub(crate) use text::StepText;
