//! A lantern in a cave that can be dug. Arrow keys walk, and dig what is in the way; Escape quits.

use hitwell::{Actor, ActorId, Camera, Collider, ColliderId, Error, Filter, Move, Shape, Tiles, World};
use macroquad::prelude::*;

/// The cave is a grid of single pixels.
const SIZE: [u32; 2] = [400, 300];
const START: Vec2 = vec2(90.0, 150.0);
const GEM: Vec2 = vec2(330.0, 150.0);
const CHAMBERS: [(Vec2, f32); 4] = [(START, 50.0), (vec2(130.0, 100.0), 45.0), (GEM, 40.0), (vec2(220.0, 240.0), 35.0)];
const PILLARS: [(Vec2, f32); 3] = [(vec2(110.0, 120.0), 7.0), (vec2(70.0, 175.0), 5.0), (vec2(145.0, 90.0), 9.0)];
const REACH: f32 = 120.0;

struct Cave {
    world: World,
    rock: ColliderId,
    miner: ActorId,
}

impl Cave {
    fn new() -> Result<Cave, Error> {
        let mut world = World::new();
        let ground = world.spawn(Actor::fixed([0.0, 0.0]))?;
        let rock = world.attach(ground, Collider::tiles(Tiles::from_fn([1.0, 1.0], SIZE, |_| '#')))?;
        for (circles, to) in [(&CHAMBERS[..], '.'), (&PILLARS[..], '#')] {
            for &(at, radius) in circles {
                world.fill(rock, &Shape::circle(radius), at, to)?;
            }
        }
        // No digging gets through this.
        let [right, bottom] = SIZE.map(|side| side as f32);
        world.attach(
            ground,
            Collider::polyline([[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom], [0.0, 0.0]]),
        )?;
        let miner = world.spawn(Actor::mobile(START).with(Collider::circle(5.0)))?;
        Ok(Cave { world, rock, miner })
    }

    /// Walks, and takes a bite out of the rock that is met. Returns where the miner is.
    fn walk(&mut self, by: Vec2) -> Result<Vec2, Error> {
        let moved = self.world.move_by(self.miner, by, Move::stop())?;
        let at: Vec2 = moved.at().to();
        if !moved.hits().is_empty() {
            self.world.fill(self.rock, &Shape::circle(8.0), at, '.')?;
        }
        Ok(at)
    }

    /// The polygon that the lantern lights.
    fn light(&self, at: Vec2) -> Result<Vec<hitwell::Vec2>, Error> {
        self.world.visible(at, REACH, Filter::new().exclude(self.miner))
    }
}

fn lights(light: &[hitwell::Vec2], point: Vec2) -> bool {
    let sides = light.iter().zip(light.iter().cycle().skip(1));
    let crossed = sides.filter(|(a, b)| (a.y > point.y) != (b.y > point.y));
    crossed.filter(|(a, b)| point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)).count() % 2 == 1
}

#[macroquad::main("lantern")]
async fn main() -> Result<(), Error> {
    let (mut cave, mut is_found) = (Cave::new()?, false);
    while !is_key_pressed(KeyCode::Escape) {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)).normalize_or_zero();
        let at = cave.walk(way * 70.0 * get_frame_time().min(0.1))?;
        let light = cave.light(at)?;

        let camera = Camera::new(at, [screen_width(), screen_height()]).zoom(2.5);
        let pixel = |point: Vec2| camera.to_pixel(&cave.world, point).to::<Vec2>();
        clear_background(BLACK);
        for (a, b) in light.iter().zip(light.iter().cycle().skip(1)) {
            draw_triangle(pixel(at), pixel(a.to()), pixel(b.to()), Color::from_rgba(120, 96, 48, 255));
        }
        if lights(&light, GEM) {
            draw_poly(pixel(GEM).x, pixel(GEM).y, 4, 9.0, 0.0, SKYBLUE);
            if !std::mem::replace(&mut is_found, true) {
                println!("A gem glitters.");
            }
        }
        draw_circle(pixel(at).x, pixel(at).y, 12.5, YELLOW);
        next_frame().await;
    }
    Ok(())
}

#[test]
fn the_gem_is_dark_until_a_tunnel_is_dug_to_it() -> Result<(), Error> {
    let mut cave = Cave::new()?;
    let light = cave.light(START)?;
    assert!(lights(&light, vec2(130.0, 150.0)) && !lights(&light, vec2(125.0, 97.5)), "a pillar casts a shadow");

    let mut first_seen_from = None;
    for _frame in 0..400 {
        let at = cave.walk(vec2(1.0, 0.0))?;
        if first_seen_from.is_none() && lights(&cave.light(at)?, GEM) {
            first_seen_from = Some(at.x);
        }
    }
    // The gem's chamber starts at x = 290, and a bite reaches 8 ahead.
    assert!(first_seen_from.is_some_and(|x| (281.0..286.0).contains(&x)), "{first_seen_from:?}");
    Ok(())
}
