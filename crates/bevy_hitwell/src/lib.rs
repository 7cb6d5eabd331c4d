//! [hitwell] for Bevy 0.19. This crate follows Bevy's versions, so a new Bevy means a new major version of it.
//!
//! Give entities a [`Collider`], and an [`Actor`] if they move. They follow their `Transform`. Move them against solids
//! with [`Mover`], ask [`Collisions`] what is where, and hear of overlaps as [`Overlap`] messages or by observing
//! [`BeginOverlap`] and [`EndOverlap`].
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

mod collisions;
mod components;
mod error;
mod follow;
#[cfg(feature = "gizmos")]
mod gizmos;
mod mover;
mod overlaps;
mod plugin;
mod pose;
mod write_back;

pub use collisions::Collisions;
pub use components::{Actor, Collider};
pub use error::Error;
#[cfg(feature = "gizmos")]
pub use gizmos::draw_colliders;
pub use hitwell;
pub use mover::Mover;
pub use overlaps::{BeginOverlap, Crushed, EndOverlap, Overlap, Side};
pub use plugin::{HitwellPlugin, HitwellSystems};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
