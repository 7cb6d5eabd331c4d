//! A platformer with slopes, one-way shelves, a lift and coins. Arrow keys and space; Escape quits.

use hitwell::{Actor, Camera, Collider, Drawing, Move, Shape, Tile, Tiles, World};
use macroquad::prelude::*;

const PLAYER: u64 = 1 << 1;
const COINS: u64 = 1 << 2;
const STEP: f32 = 1.0 / 60.0;
const MAP: [&str; 10] = [
    "#......................#",
    "#......................#",
    "#......................#",
    "#...........#######....#",
    "#.....----.............#",
    "#......................#",
    "#..----................#",
    "#........./##`.........#",
    "#......../####`........#",
    "########################",
];

#[macroquad::main("platformer")]
async fn main() -> Result<(), hitwell::Error> {
    let tiles = Tiles::from_rows([16.0, 16.0], MAP)
        .legend('/', Shape::polygon([[-8.0, 8.0], [8.0, -8.0], [8.0, 8.0]]))
        .legend('`', Shape::polygon([[-8.0, 8.0], [-8.0, -8.0], [8.0, 8.0]]))
        .legend('-', Tile::new(Shape::rect([16.0, 4.0])).offset([0.0, -6.0]).one_way(true));
    let mut world = World::new();
    world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(tiles)))?;
    for at in [[184.0, 100.0], [128.0, 52.0], [248.0, 36.0]] {
        world.spawn(Actor::fixed(at).with(Collider::circle(4.0).layers(COINS).sensor(true)))?;
    }
    let lift = world.spawn(Actor::platform([336.0, 140.0]).with(Collider::rect([40.0, 4.0]).one_way(true)))?;
    let player = world.spawn(Actor::mobile([32.0, 120.0]).with(Collider::capsule([12.0, 22.0]).layers(PLAYER)))?;
    let (mut fall, mut on_floor, mut time) = (0.0, false, 0.0);

    while !is_key_pressed(KeyCode::Escape) {
        time = f32::max(time, get_time() as f32 - 0.1);
        while time < get_time() as f32 {
            time += STEP;
            let lift_y = 95.0 + 45.0 * time.cos();
            world.move_platform(lift, [0.0, lift_y - world.actor(lift)?.at().y])?;

            let run = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
            fall = if on_floor && is_key_down(KeyCode::Space) { -5.8 } else { fall + 0.3 };
            let moved = world.move_by(player, [run * 2.0, fall], Move::walk().drop(is_key_down(KeyCode::Down)))?;
            (fall, on_floor) = (moved.velocity().y, moved.on_floor());

            for event in world.tick().iter().filter(|event| event.is_begin()) {
                if let Some((_, coin)) = event.between(PLAYER, COINS) {
                    world.despawn(coin.actor())?;
                    println!("A coin!");
                }
            }
        }

        clear_background(Drawing::BACKGROUND.into());
        for outline in world.outlines(&Camera::fit(&world, [screen_width(), screen_height()]))? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        next_frame().await;
    }
    Ok(())
}
