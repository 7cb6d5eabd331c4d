//! Loads levels from [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io) into a [`hitwell::World`], with
//! collision that matches what the editor shows. It does not need the images.
//!
//! ```
//! use hitwell::{Actor, Collider, World};
//! use hitwell_levels::{Map, Options};
//!
//! let mut world = World::new();
//! let map = Map::load(&mut world, "tests/maps/cave.tmx", &Options::new().solid("layer:Ground"))?;
//! let start = map.marker("Start")?.at();
//! let player = world.spawn(Actor::mobile(start).with(Collider::capsule([12.0, 24.0])))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Options`] and its [`Selector`]s say what is solid, one-way or a sensor.
//! - [`Map`] is what one load made. It finds markers, changes tiles and unloads.
//! - [`Source`] leads from a hit or an event back to the layer, the object or cell, its class and its properties.
//! - [`Files`] lets maps live in an archive or a browser.

mod budget;
mod build;
mod error;
mod files;
mod map;
mod model;
mod object;
mod options;
mod pick;
mod plane;
mod read;
mod source;

pub use error::{Error, ErrorKind};
pub use files::Files;
pub use map::Map;
pub use model::{Layer, Level, Value};
pub use object::Object;
pub use options::{Options, Role, Selector};
pub use pick::Pick;
#[doc(hidden)]
pub use read::is_map;
pub use source::Source;
