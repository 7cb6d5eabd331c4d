//! 10,000 enemies chase the player round pillars, and keep off each other. Arrow keys; Escape quits.

use hitwell::{Actor, Camera, Collider, Drawing, Move, World};
use macroquad::prelude::*;

const SCENERY: u64 = 1 << 0;
const ENEMIES: u64 = 1 << 1;
const AURA: u64 = 1 << 2;

#[macroquad::main("survivor")]
async fn main() -> Result<(), hitwell::Error> {
    let mut world = World::new();
    let spiral = |nth: usize, gap: f32| Vec2::from_angle(nth as f32 * 2.4) * (nth as f32).sqrt() * gap;
    for nth in 1..40 {
        world.spawn(Actor::fixed(spiral(nth, 130.0)).with(Collider::rect([50.0, 50.0])))?;
    }
    let (body, aura) = (Collider::circle(8.0).mask(SCENERY), Collider::circle(40.0).layers(AURA).mask(ENEMIES));
    let player = world.spawn(Actor::mobile([0.0, 0.0]).with(body).with(aura.sensor(true)))?;
    // The enemies are drawn as dots, so the outlines come from a copy without them.
    let mut scenery = world.clone();

    // Their mask leaves out each other, so the crowd causes no events.
    let enemy = Collider::circle(6.0).layers(ENEMIES).mask(SCENERY | AURA);
    let (mut enemies, outskirts) = (Vec::new(), |nth: usize| spiral(8_000 + nth % 10_000, 10.0));
    for nth in 0..10_000 {
        enemies.push((world.spawn(Actor::mobile(outskirts(nth)).with(enemy.clone()))?, outskirts(nth)));
    }

    let (mut moved, mut events, mut slain, mut frames) = (Vec::new(), Vec::new(), 0, 0);
    while !is_key_pressed(KeyCode::Escape) {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)).normalize_or_zero();
        let started = get_time();
        let goal: Vec2 = world.move_by(player, way * 3.0, Move::slide())?.at().to();
        let chase = |at: Vec2| (goal - at).clamp_length_max(1.5);
        let how = Move::slide().crowd(ENEMIES);
        world.move_all_into(enemies.iter().map(|&(actor, at)| (actor, chase(at), how)), &mut moved)?;
        world.tick_into(&mut events);
        // One that steps into the aura comes back far away.
        for (enemy, _) in events.iter().filter(|event| event.is_begin()).filter_map(|it| it.between(ENEMIES, AURA)) {
            slain += 1;
            world.place(enemy.actor(), goal + outskirts(slain))?;
        }
        let spent = (get_time() - started) * 1000.0;

        let camera = Camera::new(goal, [screen_width(), screen_height()]).zoom(0.5);
        clear_background(Drawing::BACKGROUND.into());
        for (actor, at) in &mut enemies {
            *at = world.actor(*actor)?.at().to();
            let pixel = camera.to_pixel(&world, *at);
            draw_rectangle(pixel.x - 2.0, pixel.y - 2.0, 4.0, 4.0, RED);
        }
        scenery.place(player, goal)?;
        for outline in scenery.outlines(&camera)? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        frames += 1;
        if frames % 30 == 0 {
            println!("{frames} frames: {slain} slain, {spent:.1} ms of collision in the last");
        }
        next_frame().await;
    }
    Ok(())
}
