//! 2D collision and movement for games, with nothing to tune.
//!
//! A [`World`] holds [`Actor`]s, and each has any number of [`Collider`]s. Every frame a game moves its actors, then
//! ticks to hear what has begun or ceased to overlap. There are no forces or masses: the game says where things want
//! to go, and the world says what they meet.
//!
//! ```
//! use hitwell::{Actor, Collider, Filter, Move, World};
//!
//! let mut world = World::new(); // y points down; or World::y_up()
//! let player = world.spawn(Actor::mobile([0.0, 0.0]).tag(1).with(Collider::circle(10.0)))?;
//! world.spawn(Actor::fixed([100.0, 0.0]).tag(2).with(Collider::rect([20.0, 200.0])))?;
//!
//! let moved = world.move_by(player, [500.0, 30.0], Move::slide())?;
//! assert_eq!((moved.at().x, moved.at().y), (80.0, 30.0));
//!
//! for event in world.tick() {
//!     if event.is_begin() {
//!         println!("{} met {}", event.a().tag(), event.b().tag());
//!     }
//! }
//!
//! let hit = world.ray([0.0, 0.0], [500.0, 0.0], Filter::new().exclude(player))?;
//! assert_eq!(hit.map(|hit| hit.distance()), Some(90.0));
//! # Ok::<(), hitwell::Error>(())
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | describe things | [`Actor`], [`Collider`], [`Shape`], [`Tiles`] |
//! | add, change and remove them | [`World::spawn`], [`World::set`], [`World::place`], [`World::despawn`] |
//! | move them | [`World::move_by`] with a [`Move`], [`World::move_all`], [`World::turn`], [`World::move_platform`], [`World::push_out`] |
//! | hear of overlaps | [`World::tick`], [`Event`], [`Handler`] |
//! | ask | [`World::ray`], [`World::cast`], [`World::region`], [`World::nearest`], [`World::visible`], [`World::contact`] |
//! | draw | [`World::outlines`] |
//! | roll back | [`World::save`], [`World::restore`], [`World::hash`] |
//!
//! Points go in as anything that converts into `[f32; 2]`, such as the vectors of glam, nalgebra and mint. They come out
//! as a [`Vec2`], and [`Vec2::to`] turns that into yours. Builders never fail: the call that hands one to the world
//! returns an [`Error`] that names the bad value, and changes nothing.
//!
//! The `parallel` feature spreads large ticks, [`World::rays`] and [`World::move_all`] over rayon's threads. The results are the same.

mod actor;
mod broad_phase;
mod collide;
mod collider;
mod debug;
mod error;
mod events;
mod filter;
mod flags;
mod handle;
mod hit;
mod journal;
mod list;
mod math;
mod motion;
mod query;
mod shape;
mod shape_cast;
mod side;
mod silhouette;
mod snapshot;
mod sort;
mod store;
mod world;

pub use actor::{Actor, ActorKind};
pub use collide::Contact;
pub use collider::{Collider, ColliderParts};
pub use debug::{Camera, Drawing, Outline, Role};
pub use error::Error;
pub use events::Event;
pub use filter::Filter;
pub use handle::{ActorId, ColliderId};
pub use hit::Hit;
pub use journal::{Change, Journal, Setting};
pub use math::{Angle, Pose, Vec2};
pub use motion::push_out::{Push, Pushed};
pub use motion::{Carried, Move, Moved, Resized, Turned};
pub use shape::{Shape, ShapeView, Tile, Tiles};
pub use side::Side;
pub use silhouette::Silhouette;
pub use snapshot::Snapshot;
pub use world::{ActorRef, ColliderRef, Handler, Subset, World};
