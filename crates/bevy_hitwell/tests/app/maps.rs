use crate::Game;
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Filter, World};
use bevy_hitwell::hitwell_levels::{Map, Options};
use bevy_hitwell::{HitEntities, HitwellPlugin, MapCollider, MapObject, MapPlugin, MapRoot, MapSpawned};
use std::path::Path;
use std::time::{Duration, Instant};

const MAPS: &str = "../hitwell-levels/tests/maps";

#[derive(Resource, Default)]
struct Loads(u32);

/// A game whose assets are in memory, and start as a copy of the importer's maps.
fn game() -> (Game, Dir) {
    let (mut app, root) = (App::new(), Dir::default());
    let files =
        ["cave.tmx", "rock.tsx", "rooms.ldtk", "rooms/Cellar.ldtkl", "yard/yard.tmx", "yard/game.tiled-project"];
    files.into_iter().for_each(|file| root.insert_asset_text(Path::new(file), &text(file)));
    let reader = MemoryAssetReader { root: root.clone() };
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(move || Box::new(reader.clone())))
        .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), HitwellPlugin::new(), MapPlugin))
        .init_resource::<Loads>()
        .add_observer(|_: On<MapSpawned>, mut loads: ResMut<Loads>| loads.0 += 1);
    (Game(app), root)
}

fn text(file: &str) -> String {
    std::fs::read_to_string(Path::new(MAPS).join(file)).unwrap()
}

fn load(game: &mut Game, at: [f32; 2], file: &'static str, options: Options) -> Entity {
    let root = MapRoot::new(game.0.world().resource::<AssetServer>().load(file)).options(options);
    let root = game.spawn(at, root);
    await_load(game);
    root
}

fn await_load(game: &mut Game) {
    let (start, before) = (Instant::now(), game.0.world().resource::<Loads>().0);
    while game.0.world().resource::<Loads>().0 == before {
        assert!(start.elapsed() < Duration::from_secs(120), "no map was spawned");
        game.frame();
    }
}

/// What Bevy's file watcher does.
fn rewrite(game: &mut Game, assets: &Dir, file: &'static str, text: &str) {
    assets.insert_asset_text(Path::new(file), text);
    game.0.world().resource::<AssetServer>().reload(file);
}

fn objects(game: &mut Game) -> Vec<(String, [f32; 2])> {
    let mut query = game.0.world_mut().query_filtered::<(Entity, &Name), With<MapObject>>();
    query.iter(game.0.world()).map(|(entity, name)| (name.to_string(), game.at(entity))).collect()
}

#[test]
fn a_map_is_spawned_as_the_importer_loads_it() {
    let guess = || Options::new().guess(true);
    let cellar = guess().level("Cellar");
    for (file, options) in
        [("cave.tmx", guess()), ("rooms.ldtk", guess()), ("rooms.ldtk", cellar), ("yard/yard.tmx", guess())]
    {
        let (mut game, mut world) = (game().0, World::y_up());
        let map = Map::load(&mut world, Path::new(MAPS).join(file), &options).unwrap();
        load(&mut game, [0.0, 0.0], file, options);
        let list = |world: &World| Vec::from_iter(world.colliders().map(|it| (it.pose(), it.to_collider().tag(0))));
        assert_eq!(list(game.collisions()), list(&world), "{file}");
        assert_eq!(objects(&mut game).len(), map.objects().count());
    }
}

#[test]
fn a_map_goes_with_its_root_and_leads_back_to_the_editor() {
    let mut game = game().0;
    let root = load(&mut game, [1000.0, 0.0], "cave.tmx", Options::new().solid("layer:Ground"));
    assert!(objects(&mut game).contains(&("Start".into(), [32.0, -48.0])));
    let hit = game.collisions().ray([1024.0, -40.0], [1024.0, -200.0], Filter::new()).unwrap().unwrap();
    let source = game.0.world().get::<MapCollider>(hit.collider_entity()).unwrap().source(hit.cell()).unwrap();
    assert_eq!((source.class(), source.property("friction").unwrap().as_number()), ("Rock", Some(0.8)));

    game.entity(root).despawn();
    assert_eq!((game.collisions().actors().count(), objects(&mut game)), (0, vec![]));
}

#[test]
fn a_change_to_any_of_its_files_spawns_it_anew_unless_it_is_broken() {
    let (mut game, assets) = game();
    load(&mut game, [0.0, 0.0], "cave.tmx", Options::new().solid("class:Rock"));
    rewrite(&mut game, &assets, "cave.tmx", &text("cave.tmx").replace(r#"x="32""#, r#"x="40""#));
    await_load(&mut game);
    assert!(objects(&mut game).contains(&("Start".into(), [40.0, -48.0])));

    rewrite(&mut game, &assets, "rock.tsx", "<tileset");
    (0..50).for_each(|_| _ = game.frame());
    assert_eq!([[8.0, -8.0], [136.0, -72.0]].map(|at| game.found_at(at).len()), [1, 0]);

    rewrite(&mut game, &assets, "rock.tsx", &text("rock.tsx").replace("Water", "Rock"));
    await_load(&mut game);
    assert_eq!([[8.0, -8.0], [136.0, -72.0]].map(|at| game.found_at(at).len()), [1, 1]);
    assert_eq!((objects(&mut game).len(), game.0.world().resource::<Loads>().0), (3, 3));
}

#[test]
fn a_child_that_has_left_the_map_outlives_it() {
    let mut game = game().0;
    let root = load(&mut game, [0.0, 0.0], "cave.tmx", Options::new().guess(true));
    let mut objects = game.0.world_mut().query::<(Entity, &MapObject)>();
    let hero = objects.iter(game.0.world()).find(|it| it.1.name() == "Start").unwrap().0;
    game.entity(hero).remove::<ChildOf>();
    let next = MapRoot::new(game.0.world().resource::<AssetServer>().load("yard/yard.tmx"));
    game.entity(root).insert(next);
    await_load(&mut game);
    assert!(game.0.world().get_entity(hero).is_ok());
}
