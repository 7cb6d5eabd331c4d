//! A platformer on a Tiled map, drawn with gizmos. Arrows walk, Space jumps and Down drops through planks.
//!
//! Save `assets/hills.tmx` in Tiled while it runs, and the level changes.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_hitwell::hitwell::Move;
use bevy_hitwell::hitwell_levels::Options;
use bevy_hitwell::{
    Actor, BeginOverlap, Collider, Crushed, HitwellPlugin, MapCollider, MapObject, MapPlugin, MapRoot, Mover,
    draw_colliders,
};

const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 320.0;
const WALK_SPEED: f32 = 120.0;

#[derive(Component)]
struct Player {
    start: Vec2,
    rise: f32,
}

#[derive(Component)]
struct Lift {
    home: Vec3,
}

#[derive(Component)]
struct Mill;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, HitwellPlugin::new().schedule(FixedPostUpdate), MapPlugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (run_lifts, turn_mills, walk).chain())
        .add_systems(Update, draw_colliders)
        .add_observer(furnish)
        .run()
}

fn setup(assets: Res<AssetServer>, mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 528.0, min_height: 288.0 };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection), Transform::from_xyz(256.0, -128.0, 0.0)));
    let options = Options::new().solid("layer:Ground").one_way("class:Plank").sensor("class:Spike");
    commands
        .spawn(MapRoot::new(assets.load("hills.tmx")).options(options.solid("layer:Machines").sensor("class:Coin")));
}

/// Gives the map's objects their parts to play.
fn furnish(added: On<Add, MapObject>, objects: Query<(&MapObject, &Transform)>, mut commands: Commands) -> Result {
    let ((object, transform), mut entity) = (objects.get(added.entity)?, commands.entity(added.entity));
    match object.class() {
        "Player" => entity
            .insert((Player { start: object.at().to(), rise: 0.0 }, Actor::Mobile, Collider::capsule([10.0, 20.0])))
            .observe(touch)
            .observe(|crushed: On<Crushed>, player: Single<&Player>, mut mover: Mover| -> Result {
                Ok(mover.place(crushed.entity, player.start)?)
            }),
        "Lift" => entity.insert((Lift { home: transform.translation }, Actor::Platform)),
        "Mill" => entity.insert((Mill, Actor::Platform)),
        _ => return Ok(()),
    };
    Ok(())
}

fn run_lifts(mut lifts: Query<(&Lift, &mut Transform)>, time: Res<Time>) {
    for (lift, mut transform) in &mut lifts {
        transform.translation = lift.home + Vec3::Y * 48.0 * (1.0 - time.elapsed_secs().cos());
    }
}

fn turn_mills(mut mills: Query<&mut Transform, With<Mill>>, time: Res<Time>) {
    mills.iter_mut().for_each(|mut mill| mill.rotate_z(0.4 * time.delta_secs()));
}

fn walk(
    player: Single<(Entity, &mut Player)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut mover: Mover,
) -> Result {
    let ((entity, mut player), held) = (player.into_inner(), |key| f32::from(keys.pressed(key)));
    let across = (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft)) * WALK_SPEED;
    let velocity = Vec2::new(across, player.rise - GRAVITY * time.delta_secs());
    let moved =
        mover.move_by(entity, velocity * time.delta_secs(), Move::walk().drop(keys.pressed(KeyCode::ArrowDown)))?;
    player.rise = if moved.on_floor() { held(KeyCode::Space) * JUMP_SPEED } else { moved.deflect(velocity).y };
    Ok(())
}

fn touch(
    touch: On<BeginOverlap>,
    (player, parts): (Single<&Player>, Query<&MapCollider>),
    mut mover: Mover,
    mut commands: Commands,
) -> Result {
    match parts.get(touch.other.collider())?.source(None).map(|source| source.class()) {
        Some("Coin") => commands.entity(touch.other.actor()).try_despawn(),
        Some("Spike") => mover.place(touch.entity, player.start)?,
        _ => {}
    }
    Ok(())
}
