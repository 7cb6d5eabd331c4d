//! A landscape of 2,048 × 1,024 single pixels, beside the same one in tiles of 16.

use crate::clock::{Clock, fastest};
use crate::finding::{Finding, Target};
use crate::workloads::{Rng, Walker};
use hitwell::{Actor, ActorId, Camera, Collider, ColliderId, Move, Shape, Tiles, World};
use std::hint::black_box;

const SIZE: [u32; 2] = [2048, 1024];
const ROUNDS: usize = 5;
const CRATER: i32 = 30;

/// The y of the ground, which points down. No slope is steeper than 40°.
fn surface(x: f32) -> f32 {
    512.0 + 90.0 * (x / 210.0).sin() + 14.0 * (x / 37.0).sin()
}

fn landscape(cell: u32) -> (World, ColliderId) {
    let center = |index: u32| (index as f32 + 0.5) * cell as f32;
    let heights: Vec<f32> = (0..SIZE[0] / cell).map(|column| surface(center(column))).collect();
    let symbol = |[column, row]: [u32; 2]| if center(row) > heights[column as usize] { '#' } else { '.' };
    let tiles = Tiles::from_fn([cell as f32; 2], SIZE.map(|side| side / cell), symbol);
    let mut world = World::new();
    let land = world.spawn(Actor::fixed([0.0; 2])).unwrap();
    let grid = world.attach(land, Collider::tiles(tiles)).unwrap();
    (world, grid)
}

/// 200 capsules that stand on the ground, and do not meet each other.
fn worms(world: &mut World) -> Vec<(ActorId, ColliderId)> {
    let mut rng = Rng::seeded();
    let worm = |_| {
        let x = rng.range(300.0, 1750.0);
        let actor = world.spawn(Actor::mobile([x, surface(x) - 40.0])).unwrap();
        let body = world.attach(actor, Collider::capsule([12.0, 24.0]).layers(2).mask(1)).unwrap();
        world.move_by(actor, [0.0, 80.0], Move::stop()).unwrap();
        (actor, body)
    };
    (0..200).map(worm).collect()
}

/// They step up a cell, so that they get as far on either ground.
fn walking(cell: u32) -> f64 {
    let (mut world, _) = landscape(cell);
    let (worms, how) = (worms(&mut world), Move::walk().step(cell.max(4) as f32));
    let new = |nth: usize| Walker { pos: [0.0; 2], vel: [[2.0, -1.3][nth % 2], 0.0], grounded: false };
    let mut walkers: Vec<Walker> = (0..worms.len()).map(new).collect();
    Clock::Thread.time(|| {
        for tick in 0..60 {
            for (nth, (walker, &(actor, _))) in walkers.iter_mut().zip(&worms).enumerate() {
                walker.think(nth, tick);
                walker.grounded = world.move_by(actor, [walker.vel[0], -walker.vel[1]], how).unwrap().on_floor();
            }
            black_box(world.tick());
        }
    })
}

/// Each is asked about above the ground, on it and sunk into it.
fn contact(cell: u32) -> f64 {
    let (mut world, grid) = landscape(cell);
    let worms = worms(&mut world);
    let mut ask_after = |drop: f32| {
        worms.iter().for_each(|&(actor, _)| _ = world.move_by(actor, [0.0, drop], Move::pass()).unwrap());
        Clock::Thread.time(|| worms.iter().for_each(|&(_, body)| _ = black_box(world.contact(body, grid).unwrap())))
    };
    [-20.0, 20.0, 3.0].map(&mut ask_after).iter().sum()
}

/// All of it, pixel for pixel.
fn outlines(cell: u32) -> f64 {
    let ((world, _), size) = (landscape(cell), SIZE.map(|side| side as f32));
    let camera = Camera::new(size.map(|side| side / 2.0), size);
    Clock::Thread.time(|| (0..10).for_each(|_| _ = black_box(world.outlines(&camera).unwrap())))
}

/// Thirty craters under the ground, by a fill or a cell at a time.
fn carving(by_fill: bool) -> f64 {
    let ((mut world, grid), crater) = (landscape(1), Shape::circle(CRATER as f32));
    let square = (-CRATER..CRATER).flat_map(|y| (-CRATER..CRATER).map(move |x| [x, y]));
    let cells: Vec<_> = square.filter(|&[x, y]| (x as f32 + 0.5).hypot(y as f32 + 0.5) <= CRATER as f32).collect();
    Clock::Thread.time(|| {
        for [x, y] in (0..30).map(|nth| [50 + 65 * nth, 700 + nth]) {
            if by_fill {
                assert_eq!(world.fill(grid, &crater, [x as f32, y as f32], '.').unwrap() as usize, cells.len());
            } else {
                cells
                    .iter()
                    .for_each(|[dx, dy]| world.set_tile(grid, [(x + dx) as u32, (y + dy) as u32], '.').unwrap());
            }
        }
    })
}

pub fn pixels() -> Vec<Finding> {
    let over_tiles = |name: &str, time: fn(u32) -> f64| {
        let times = fastest(ROUNDS, || [1, 16].map(time));
        Finding::ratio(format!("pixels: {name}, over tiles of 16"), times, Target::AtMost(8.0))
    };
    let craters = fastest(ROUNDS, || [true, false].map(carving));
    vec![
        Finding::ratio("pixels: a fill, over setting each cell", craters, Target::AtMost(0.1)),
        over_tiles("walking", walking),
        over_tiles("contact", contact),
        over_tiles("outlines", outlines),
    ]
}
