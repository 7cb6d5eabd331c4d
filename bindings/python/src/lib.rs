//! The compiled part of the Python package. It converts arguments and results, and leaves all else to the library.
//!
//! What each call means to a user is written once, in `python/hitwell/_hitwell.pyi`.

mod arguments;
mod attributes;
mod collider;
mod drawing;
mod error;
mod event;
mod handle;
mod map;
mod owners;
mod point;
mod refs;
mod results;
mod shape;
mod silhouette;
mod tiles;
mod world;

#[pyo3::pymodule(gil_used = true)]
mod _hitwell {
    #[pymodule_export]
    use crate::{
        collider::Collider,
        drawing::{Camera, Outline},
        event::{Event, Side},
        handle::{ActorId, ColliderId},
        map::{Layer, Level, Map, MapObject, Pick, Selector, Source},
        point::{_angle_of, _rotate},
        refs::{ActorRef, ColliderRef},
        results::{Carried, Contact, Hit, Moved, Pushed, Resized, Turned},
        shape::Shape,
        silhouette::Silhouette,
        tiles::{Tile, Tiles},
        world::{Snapshot, World},
    };

    #[pymodule_export]
    const ALL_LAYERS: u64 = u64::MAX;

    #[pymodule_export]
    const BACKGROUND: (u8, u8, u8, u8) = crate::drawing::color(hitwell::Drawing::BACKGROUND);

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
