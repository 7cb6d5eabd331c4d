//! 20,000 bullets bounce round an arena, and none gets out. A shield follows the mouse; Escape quits.

use hitwell::{Actor, Camera, Collider, Drawing, Move, World};
use macroquad::prelude::*;

const SCENERY: u64 = 1 << 0;
const BULLETS: u64 = 1 << 1;
const SHIELD: u64 = 1 << 2;

#[macroquad::main("bullets")]
async fn main() -> Result<(), hitwell::Error> {
    let mut world = World::new();
    let around = |sixths: u8, radius: f32| Vec2::from_angle(f32::from(sixths % 6) * 60_f32.to_radians()) * radius;
    for nth in 0..6 {
        let wall = Collider::segment(around(nth, 1000.0), around(nth + 1, 1000.0));
        world.spawn(Actor::fixed([0.0, 0.0]).with(wall).with(Collider::circle(90.0).offset(around(nth, 560.0))))?;
    }
    let shield = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(70.0).layers(SHIELD).sensor(true)))?;

    // Drawing a copy without the bullets spares the world from indexing them.
    let mut scenery = world.clone();

    // The mask leaves out other bullets, so those pairs cost nothing.
    let bullet = Collider::circle(2.0).layers(BULLETS).mask(SCENERY | SHIELD);
    let mut bullets = Vec::new();
    for number in 0..20_000 {
        let way = Vec2::from_angle(number as f32 * 2.4);
        let actor = world.spawn(Actor::mobile(way * (number as f32).sqrt() * 3.0).with(bullet.clone()))?;
        bullets.push((actor, way * (3.0 + (number % 3) as f32)));
    }

    let (mut moved, mut events, mut hits, mut frames) = (Vec::new(), Vec::new(), 0, 0);
    while !is_key_pressed(KeyCode::Escape) {
        let camera = Camera::new([0.0, 0.0], [screen_width(), screen_height()]).zoom(screen_height() / 1900.0);
        let started = get_time();
        // In one list, the shield meets each bullet where it is at that moment, however fast the mouse is swung.
        let swing: Vec2 = (camera.to_world(&world, mouse_position()) - world.actor(shield)?.at()).to();
        let moves = bullets.iter().map(|&(actor, velocity)| (actor, velocity, Move::bounce()));
        world.move_all_into(moves.chain([(shield, swing, Move::pass())]), &mut moved)?;
        bullets.iter_mut().zip(&moved).for_each(|((_, velocity), moved)| *velocity = moved.velocity().to());
        world.tick_into(&mut events);
        hits += events.iter().filter(|event| event.is_begin() && event.between(BULLETS, SHIELD).is_some()).count();
        let spent = (get_time() - started) * 1000.0;

        clear_background(Drawing::BACKGROUND.into());
        for (actor, _) in &bullets {
            let at = camera.to_pixel(&world, world.actor(*actor)?.at());
            draw_rectangle(at.x - 0.5, at.y - 0.5, 1.0, 1.0, GOLD);
        }
        scenery.place(shield, world.actor(shield)?.at())?;
        for outline in scenery.outlines(&camera)? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        frames += 1;
        if frames % 30 == 0 {
            println!("{frames} frames: {hits} hits on the shield, {spent:.1} ms of collision in the last");
        }
        next_frame().await;
    }
    Ok(())
}
