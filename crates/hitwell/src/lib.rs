//! 2D game collision and movement.

mod actor;
mod collider;
mod debug;
mod error;
mod events;
mod field;
mod geometry;
mod handle;
mod index;
mod journal;
mod motion;
mod query;
mod store;
mod util;
mod world;

pub use actor::{Actor, ActorKind};
pub use collider::Collider;
pub use debug::{Camera, Drawing, Outline, Role};
pub use error::Error;
pub use events::{Event, Handler, Side};
pub use geometry::{Angle, Contact, Pose, Shape, ShapeView, Tile, Tiles, Vec2};
pub use handle::{ActorId, ColliderId};
pub use journal::{Change, Journal, Setting};
pub use motion::push_out::{Push, Pushed};
pub use motion::{Carried, Move, Moved};
pub use query::{Filter, Hit};
pub use world::{ActorRef, ColliderRef, Snapshot, World};
