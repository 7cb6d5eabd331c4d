//! Find the key and leave the crypt, on a map made for Tiled. Arrow keys; Escape quits.

use hitwell::{Actor, Camera, Collider, Drawing, Filter, Move, World};
use hitwell_levels::{Map, Options};
use macroquad::prelude::*;

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crypt.tmx");
const BARRELS: u64 = 1 << 1;

#[macroquad::main("top_down")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    let options = Options::new().solid("layer:Walls").solid("layer:Furniture").sensor("layer:Triggers");
    let map = Map::load(&mut world, MAP, &options)?;
    for barrel in map.markers().filter(|marker| marker.class() == "Barrel") {
        world.spawn(Actor::mobile(barrel.at()).with(Collider::rect([13.0, 13.0]).layers(BARRELS)))?;
    }
    let player = world.spawn(Actor::mobile(map.marker("Start")?.at()).with(Collider::circle(6.0)))?;
    let gate = map.object("Gate")?.actor().ok_or("the gate is not solid")?;
    let watcher = map.marker("Watcher")?.at();

    while !is_key_pressed(KeyCode::Escape) {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)).normalize_or_zero();
        let by = way * 110.0 * get_frame_time().min(0.1);
        let at = world.move_by(player, by, Move::slide().nudge(5.0).shove(BARRELS))?.at();

        for event in world.tick().iter().filter(|event| event.is_begin()) {
            let Some((_, other)) = event.of(player) else { continue };
            match map.source(other.collider()).map(|source| source.class()) {
                Some("Key") => {
                    println!("The gate opens.");
                    world.despawn(other.actor())?;
                    world.despawn(gate)?;
                }
                Some("Exit") => {
                    println!("You are out!");
                    return Ok(());
                }
                _ => {}
            }
        }

        let camera = Camera::new(at, [screen_width(), screen_height()]).zoom(2.5);
        clear_background(Drawing::BACKGROUND.into());
        for outline in world.outlines(&camera)? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        // The watcher sees the player unless something is in between.
        if world.ray(watcher, at, Filter::new().exclude(player))?.is_none() {
            let [a, b] = [watcher, at].map(|point| camera.to_pixel(&world, point));
            draw_line(a.x, a.y, b.x, b.y, 1.0, ORANGE);
        }
        next_frame().await;
    }
    Ok(())
}
