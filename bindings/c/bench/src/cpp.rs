//! The contender whose loops are in `game.cpp`. Each `unsafe` here passes it a slice with its true length.

use crate::contenders::{self, Contender, Events, REACH, SIGHT};
use crate::games::horde::Chaser;
use crate::games::level::{Level, Point, Rock};
use crate::games::{self, Engine};
use crate::workloads::{Ray, Scene, Walker};
use hitwell_c as _;
use std::ffi::c_void;
use std::mem::offset_of;

pub const ON_SCENES: contenders::Entry = ("C++", |scene| Some(Box::new(Cpp::of_scene(scene))));
pub const ON_LEVELS: games::Entry = ("C++", |level| Box::new(Cpp::of_level(level)));

// C++ reads these in place, since copying them would be timed.
const _: () = {
    assert!(size_of::<Ray>() == 20 && offset_of!(Ray, origin) == 0 && offset_of!(Ray, dir) == 8);
    assert!(size_of::<Walker>() == 20 && offset_of!(Walker, pos) == 0 && offset_of!(Walker, vel) == 8);
    assert!(size_of::<Chaser>() == 20 && offset_of!(Chaser, pos) == 0 && offset_of!(Chaser, vel) == 8);
};

type Game = *mut c_void;

#[allow(improper_ctypes)]
unsafe extern "C" {
    safe fn game_new() -> Game;
    fn game_free(game: Game);
    fn game_body(
        game: Game,
        index: usize,
        at: &Point,
        half: f32,
        is_circle: bool,
        moves: bool,
        tag: u64,
        layers: u64,
        mask: u64,
    );
    fn game_polygon(game: Game, points: *const Point, count: usize);
    fn game_slopes(game: Game, cells: *const u8, columns: usize, rows: usize);
    fn game_tick(game: Game, places: *const Point, count: usize);
    fn game_keys(game: Game, begins: bool, count: &mut usize) -> *const u64;
    fn game_rays(game: Game, rays: *const Ray, count: usize, distances: *mut f32) -> usize;
    fn game_look(game: Game, points: *const Point, count: usize, reach: f32, sight: f32, distance: &mut f64) -> usize;
    fn game_walk(game: Game, walkers: *mut Walker, count: usize, with_sensors: bool);
    fn game_shoot(game: Game, shots: *const Ray, count: usize, stopped: *mut bool);
    fn game_chase(game: Game, chasers: *mut Chaser, count: usize);
}

struct Cpp(Game);

impl Drop for Cpp {
    fn drop(&mut self) {
        unsafe { game_free(self.0) }
    }
}

impl Cpp {
    fn of_scene(scene: &Scene) -> Cpp {
        let cpp = Cpp(game_new());
        (0..scene.bodies.len()).for_each(|index| cpp.spawn(scene, index));
        cpp
    }

    fn spawn(&self, scene: &Scene, index: usize) {
        let (body, at, moves) = (&scene.bodies[index], &scene.pos[index], index < scene.movers);
        let (tag, layers, mask) = (body.id.into(), body.layer.into(), body.mask.into());
        unsafe { game_body(self.0, index, at, body.half, body.circle, moves, tag, layers, mask) }
    }

    fn of_level(level: &Level) -> Cpp {
        let (game, mut circles) = (game_new(), 0..);
        let polygon = |ring: &[Point]| unsafe { game_polygon(game, ring.as_ptr(), ring.len()) };
        let cells = level.rows.concat();
        match level.rows.len() {
            0 => level.outlines().for_each(|ring| polygon(&ring)),
            rows => unsafe { game_slopes(game, cells.as_ptr(), cells.len() / rows, rows) },
        }
        for rock in &level.rocks {
            match rock {
                Rock::Circle(at, radius) => unsafe {
                    game_body(game, circles.next().unwrap(), at, *radius, true, false, 0, 1, u64::MAX)
                },
                Rock::Convex(ring) => polygon(ring),
            }
        }
        Cpp(game)
    }

    fn rays(&self, rays: &[Ray], hits: &mut Vec<f32>) {
        hits.clear();
        hits.reserve(rays.len());
        unsafe {
            let count = game_rays(self.0, rays.as_ptr(), rays.len(), hits.as_mut_ptr());
            hits.set_len(count);
        }
    }
}

impl Contender for Cpp {
    fn tick(&mut self, scene: &Scene, events: &mut Events) {
        scene.respawned.clone().for_each(|index| self.spawn(scene, index));
        unsafe { game_tick(self.0, scene.pos.as_ptr(), scene.movers) };
        for (begins, keys) in [(true, &mut events.begins), (false, &mut events.ends)] {
            let mut count = 0;
            let first = unsafe { game_keys(self.0, begins, &mut count) };
            if count > 0 {
                keys.extend_from_slice(unsafe { std::slice::from_raw_parts(first, count) });
            }
        }
    }

    fn cast_rays(&mut self, _: &Scene, rays: &[Ray], hits: &mut Vec<f32>) -> bool {
        self.rays(rays, hits);
        true
    }

    fn look(&mut self, _: &Scene, points: &[Point]) -> Option<(usize, f64)> {
        let mut distance = 0.0;
        Some((unsafe { game_look(self.0, points.as_ptr(), points.len(), REACH, SIGHT, &mut distance) }, distance))
    }

    fn walk(&mut self, walkers: &mut [Walker]) -> bool {
        unsafe { game_walk(self.0, walkers.as_mut_ptr(), walkers.len(), false) };
        true
    }
}

impl Engine for Cpp {
    fn walk(&mut self, walkers: &mut [Walker]) -> Option<()> {
        unsafe { game_walk(self.0, walkers.as_mut_ptr(), walkers.len(), true) };
        Some(())
    }

    fn cast_rays(&mut self, rays: &[Ray], hits: &mut Vec<f32>) -> Option<()> {
        self.rays(rays, hits);
        Some(())
    }

    fn shoot(&mut self, shots: &[Ray], stopped: &mut [bool]) -> Option<()> {
        unsafe { game_shoot(self.0, shots.as_ptr(), shots.len().min(stopped.len()), stopped.as_mut_ptr()) };
        Some(())
    }

    fn chase(&mut self, chasers: &mut [Chaser]) -> Option<()> {
        unsafe { game_chase(self.0, chasers.as_mut_ptr(), chasers.len()) };
        Some(())
    }
}
