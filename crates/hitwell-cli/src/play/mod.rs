//! The game behind `hitwell play`. Only `window`, `paint` and `screenshot` need a display.

mod clock;
mod game;
mod keys;
mod paint;
mod place;
mod player;
mod playground;
mod props;
mod screenshot;
mod start;
mod view;
mod window;

pub use game::Game;
pub use place::Place;
pub use start::Start;
pub use window::{Plan, open};

type Result<T> = std::result::Result<T, hitwell::Error>;
