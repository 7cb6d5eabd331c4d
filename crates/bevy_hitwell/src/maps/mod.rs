//! Tiled and LDtk maps as assets.

mod files;
mod spawn;

pub use files::MapFile;

use crate::HitwellSystems;
use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetEvent, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use files::{MapFileLoader, MapFiles};
use hitwell::ColliderId;
use hitwell_levels::{Map, Object, Options, Source};
use std::ops::Deref;
use std::sync::Arc;

/// Spawns each [`MapRoot`]'s map in `PreUpdate`. Add it after `DefaultPlugins`, or `AssetPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapPlugin;

impl Plugin for MapPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<MapFile>().register_asset_loader(MapFileLoader);
        app.add_systems(PreUpdate, load_maps.before(HitwellSystems::Follow));
    }
}

/// Spawns a Tiled map or world, or an LDtk project, as this entity's children.
///
/// They are spawned anew when this component or any of the map's files changes. A load that fails is logged as an
/// error, and leaves the children as they were.
///
/// ```
/// # use {bevy_asset::AssetServer, bevy_ecs::prelude::*};
/// use bevy_hitwell::{MapRoot, hitwell_levels::Options};
///
/// fn setup(assets: Res<AssetServer>, mut commands: Commands) {
///     commands.spawn(MapRoot::new(assets.load("cave.tmx")).options(Options::new().solid("layer:Ground")));
/// }
/// # bevy_ecs::system::assert_is_system(setup);
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform, Progress)]
#[must_use]
pub struct MapRoot {
    file: Handle<MapFile>,
    options: Options,
}

impl MapRoot {
    /// The map in a file that the `AssetServer` loads. What is solid in it is guessed.
    pub fn new(file: Handle<MapFile>) -> MapRoot {
        MapRoot { file, options: Options::new().guess(true) }
    }

    /// Says what to load and what is solid, in place of the guess.
    pub fn options(self, options: Options) -> MapRoot {
        MapRoot { options, ..self }
    }
}

/// What a [`MapRoot`] has spawned. It dereferences to the [`Map`], for its levels, layers and properties.
///
/// The map's handles are not those of [`Collisions`](crate::Collisions), and its positions are from the root.
#[derive(Component, Clone, Debug)]
pub struct SpawnedMap(Arc<(Map, hitwell::World)>);

impl Deref for SpawnedMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.0.0
    }
}

/// For observers: a [`MapRoot`]'s map has been spawned, or spawned anew.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapSpawned {
    /// The root.
    pub entity: Entity,
}

/// A Tiled object or an LDtk entity: a marker, or a fixed actor if it was picked. It dereferences to the [`Object`].
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_hitwell::{Actor, MapObject};
///
/// fn furnish(added: On<Add, MapObject>, objects: Query<&MapObject>, mut commands: Commands) -> Result {
///     if objects.get(added.entity)?.class() == "Lift" {
///         commands.entity(added.entity).insert(Actor::Platform);
///     }
///     Ok(())
/// }
/// # World::new().add_observer(furnish);
/// ```
#[derive(Component, Clone, Debug)]
pub struct MapObject(Object);

impl Deref for MapObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}

/// Leads from a collider of a map back to the layer, class and properties that the editor shows.
#[derive(Component, Clone, Debug)]
pub struct MapCollider {
    map: SpawnedMap,
    id: ColliderId,
}

impl MapCollider {
    /// What it was made from. Given a hit's [`cell`](hitwell::Hit::cell), that is the tile that the file has there.
    pub fn source(&self, cell: Option<[u32; 2]>) -> Option<Source<'_>> {
        let (map, world) = &*self.map.0;
        cell.and_then(|cell| map.cell_source(world, self.id, cell)).or_else(|| map.source(self.id))
    }
}

#[derive(Component, Default)]
struct Progress {
    files: MapFiles,
    is_stale: bool,
    children: Vec<Entity>,
}

fn load_maps(
    mut roots: Query<(Entity, Ref<MapRoot>, &mut Progress)>,
    mut events: MessageReader<AssetEvent<MapFile>>,
    (server, assets): (Res<AssetServer>, Res<Assets<MapFile>>),
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, root, progress) in &mut roots {
        let progress = progress.into_inner();
        progress.is_stale |=
            root.is_changed() || events.iter().any(|event| progress.files.is_outdated_by(event, &assets));
        if !progress.is_stale {
            continue;
        }
        let Some(loaded) = progress.files.load(&root, &server, &assets) else { continue };
        progress.is_stale = false;
        match loaded {
            Ok(map) => {
                map.warnings()
                    .iter()
                    .for_each(|warning| log::warn!("hitwell, in the map of entity {entity}: {warning}"));
                let old = std::mem::take(&mut progress.children);
                commands.queue(move |entities: &mut World| {
                    for child in old {
                        if entities.get(child) == Some(&ChildOf(entity)) {
                            entities.despawn(child);
                        }
                    }
                });
                progress.children = spawn::children(&map, entity, &mut commands);
                commands.entity(entity).try_insert(map);
                commands.trigger(MapSpawned { entity });
            }
            Err(error) => log::error!("hitwell cannot load the map of entity {entity}: {error}"),
        }
    }
}
