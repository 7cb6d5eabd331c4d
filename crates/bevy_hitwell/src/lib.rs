//! [hitwell] for Bevy 0.19. This crate follows Bevy's versions, so a new Bevy means a new major version of it.
//!
//! Give entities a [`Collider`], and an [`Actor`] if they move. They follow their `Transform`. Move them against solids
//! with [`Mover`], ask [`Collisions`] what is where, and hear of overlaps as [`Overlap`] messages or by observing
//! [`BeginOverlap`] and [`EndOverlap`], or read them from [`Overlapping`]. A [`Checkpoint`] rolls it all back.
//!
//! The features are `gizmos`, `maps`, `record`, `reflect` and `serde`. None is on by default.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_transform::prelude::*};
//! use bevy_hitwell::hitwell::Move;
//! use bevy_hitwell::{Actor, BeginOverlap, Collider, HitwellPlugin, Mover};
//!
//! #[derive(Component)]
//! struct Player;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((Player, Actor::Mobile, Collider::capsule([12.0, 24.0])));
//!     commands.spawn((Collider::rect([400.0, 16.0]), Transform::from_xyz(0.0, -20.0, 0.0)));
//!     commands
//!         .spawn((Collider::circle(4.0).sensor(true), Transform::from_xyz(30.0, 0.0, 0.0)))
//!         .observe(|coin: On<BeginOverlap>, mut commands: Commands| commands.entity(coin.entity).despawn());
//! }
//!
//! fn walk(player: Single<Entity, With<Player>>, mut mover: Mover) -> Result {
//!     mover.move_by(*player, [2.0, -4.0], Move::walk())?;
//!     Ok(())
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(HitwellPlugin::new()).add_systems(Startup, setup).add_systems(Update, walk);
//! # (0..20).for_each(|_| app.update());
//! # assert_eq!(app.world().resource::<bevy_hitwell::Collisions>().actors().count(), 2);
//! ```

mod actor;
mod caught_up;
mod changes;
mod checkpoint;
mod collider;
mod collisions;
mod error;
mod follow;
mod form;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "maps")]
mod maps;
mod mirror;
mod mover;
mod overlapping;
mod overlaps;
mod platforms;
mod plugin;
mod pose;
mod structure;
mod write_back;

pub use actor::Actor;
pub use checkpoint::{Checkpoint, restore_checkpoint, save_checkpoint};
pub use collider::Collider;
pub use collisions::{Collisions, HitEntities};
pub use error::Error;
#[cfg(feature = "gizmos")]
pub use gizmos::draw_colliders;
pub use hitwell;
#[cfg(feature = "maps")]
pub use hitwell_levels;
#[cfg(feature = "record")]
pub use hitwell_scene::Recording;
#[cfg(feature = "maps")]
pub use maps::{MapCollider, MapFile, MapObject, MapPlugin, MapRoot, MapSpawned, SpawnedMap};
pub use mover::Mover;
pub use overlapping::Overlapping;
pub use overlaps::{BeginOverlap, Crushed, EndOverlap, Overlap, Side};
pub use plugin::{HitwellPlugin, HitwellSystems};

#[cfg(all(doctest, feature = "maps"))]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
