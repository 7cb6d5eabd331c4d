//! A runner with loops and little planets: collect every ring. Left, right and space; Escape quits.

use hitwell::{Actor, ActorId, Angle, Camera, Collider, Drawing, Error, Move, Vec2, World};
use macroquad::prelude::*;

const GROUND: u64 = 1 << 0;
/// A loop crosses itself, so each half is on a layer of its own and only one blocks at the bottom.
const LEFT_HALF: u64 = 1 << 1;
const RIGHT_HALF: u64 = 1 << 2;
const RINGS: u64 = 1 << 3;

const LOOP_RADIUS: f32 = 70.0;
const LOOPS: [Vec2; 2] = [Vec2::new(500.0, -LOOP_RADIUS), Vec2::new(1000.0, -LOOP_RADIUS)];
const PLANET_RADIUS: f32 = 50.0;
const PLANET_PULL: f32 = 115.0;
const PLANETS: [Vec2; 2] = [Vec2::new(1500.0, -190.0), Vec2::new(1660.0, -320.0)];

// In pixels and steps of 1/60 s.
const GRAVITY: f32 = 0.25;
const PUSH: f32 = 0.2;
const DRAG: f32 = 0.02;
const JUMP: f32 = 7.0;
/// Any slower, and the runner drops off a wall or a ceiling.
const GRIP_SPEED: f32 = 2.0;

struct Game {
    world: World,
    runner: ActorId,
    at: Vec2,
    velocity: Vec2,
    /// The normal of what it runs on.
    floor: Option<Vec2>,
    half: u64,
    rings_left: usize,
}

impl Game {
    fn new() -> Result<Game, Error> {
        let mut world = World::new();
        let track = [[-200.0, -600.0], [-200.0, 0.0], [2000.0, 0.0], [2000.0, -600.0]];
        world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::polyline(track)))?;
        let below = |radius: f32, degrees: f32| Vec2::new(0.0, radius).rotate(Angle::degrees(degrees));
        let mut rings = Vec::new();
        for center in LOOPS {
            let half = |step: f32| Collider::polyline((0..=24u8).map(|nth| below(LOOP_RADIUS, step * f32::from(nth))));
            world.spawn(Actor::fixed(center).with(half(7.5).layers(LEFT_HALF)).with(half(-7.5).layers(RIGHT_HALF)))?;
            rings.extend([120.0, 180.0, 240.0].map(|degrees| center + below(LOOP_RADIUS - 10.0, degrees)));
        }
        for center in PLANETS {
            world.spawn(Actor::fixed(center).with(Collider::circle(PLANET_RADIUS)))?;
            rings.extend([60.0, 180.0, 300.0].map(|degrees| center + below(PLANET_RADIUS + 10.0, degrees)));
        }
        for &at in &rings {
            world.spawn(Actor::fixed(at).with(Collider::circle(5.0).layers(RINGS).sensor(true)))?;
        }
        let at = Vec2::new(0.0, -8.0);
        let runner = world.spawn(Actor::mobile(at).with(Collider::circle(8.0)))?;
        Ok(Game { world, runner, at, velocity: Vec2::ZERO, floor: None, half: RIGHT_HALF, rings_left: rings.len() })
    }

    fn step(&mut self, run: f32, jump: bool) -> Result<(), Error> {
        let planet = PLANETS.into_iter().find(|planet| planet.distance(self.at) < PLANET_PULL);
        let sky = planet.map_or(self.world.up(), |planet| (self.at - planet).normalize());
        let floor = self.floor.filter(|floor| floor.dot(sky) > 0.5 || self.velocity.length() > GRIP_SPEED);

        // On the ground, up is wherever the floor faces. That is all it takes to run round a loop or a planet.
        let up = floor.unwrap_or(sky);
        let ahead = up.perp();
        self.velocity += ahead * (run * PUSH - DRAG * self.velocity.dot(ahead)) - sky * GRAVITY;
        if floor.is_some() {
            self.velocity = ahead * self.velocity.dot(ahead) + up * if jump { JUMP } else { -GRAVITY };
        }
        let how = Move::walk().up(up).follow(true).mask(GROUND | self.halves());
        let moved = self.world.move_by(self.runner, self.velocity, how)?;
        (self.at, self.velocity, self.floor) = (moved.at(), moved.velocity(), moved.floor().map(|hit| hit.normal()));

        for event in self.world.tick().iter().filter(|event| event.is_begin()) {
            if let Some((ring, _)) = event.between(RINGS, GROUND) {
                self.rings_left -= usize::from(self.world.despawn(ring.actor())?);
            }
        }
        Ok(())
    }

    /// The runner goes in past the near half of a loop and up the far one, then down the near one and out.
    fn halves(&mut self) -> u64 {
        let offset = LOOPS.map(|center| self.at - center).into_iter().min_by(|a, b| a.x.abs().total_cmp(&b.x.abs()));
        let offset = offset.unwrap_or_default();
        let (near, far) = if offset.x < 0.0 { (LEFT_HALF, RIGHT_HALF) } else { (RIGHT_HALF, LEFT_HALF) };
        if offset.x.abs() > LOOP_RADIUS + 8.0 {
            self.half = far;
        } else if offset.y < 0.0 {
            self.half = near;
            return near | far;
        }
        self.half
    }
}

#[macroquad::main("runner")]
async fn main() -> Result<(), Error> {
    let (mut game, mut time) = (Game::new()?, 0.0);
    while !is_key_pressed(KeyCode::Escape) {
        time = f64::max(time, get_time() - 0.1);
        while time < get_time() {
            time += 1.0 / 60.0;
            let run = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
            game.step(run, is_key_down(KeyCode::Space))?;
        }

        clear_background(Drawing::BACKGROUND.into());
        for outline in game.world.outlines(&Camera::new(game.at, [screen_width(), screen_height()]))? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        let news =
            if game.rings_left == 0 { "You have them all!".into() } else { format!("{} rings to go", game.rings_left) };
        draw_text(&news, 16.0, 32.0, 28.0, WHITE);
        next_frame().await;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Game, LOOPS, PLANET_RADIUS, PLANETS};

    impl Game {
        /// Plays with the keys that `player` gives, until it gives none.
        #[track_caller]
        fn play(&mut self, player: impl Fn(&Game) -> Option<(f32, bool)>) {
            for _ in 0..2000 {
                let Some((run, jump)) = player(self) else { return };
                self.step(run, jump).unwrap();
            }
            panic!("it got no farther than {:?}, with {} rings to go", self.at, self.rings_left);
        }

        /// Runs at no more than this speed.
        fn pace(&self, speed: f32) -> f32 {
            self.floor.map_or(0.0, |floor| (speed - self.velocity.dot(floor.perp())).clamp(-1.0, 1.0))
        }
    }

    #[test]
    fn every_ring_can_be_had() {
        let mut game = Game::new().unwrap();
        game.play(|game| {
            assert!(game.floor.is_some() || game.at.x == 0.0, "it left the track at {:?}", game.at);
            (game.at.x < LOOPS[1].x + 200.0).then_some((1.0, false))
        });
        assert_eq!(game.rings_left, 6);
        for (planet, rings_left) in PLANETS.into_iter().zip([3, 0]) {
            let is_overhead = |game: &Game| game.floor.is_some_and(|up| up.dot((planet - game.at).normalize()) > 0.99);
            game.play(|game| (!is_overhead(game)).then(|| (game.pace(1.0), false)));
            game.step(0.0, true).unwrap();
            game.play(|game| game.floor.is_none().then_some((0.0, false)));
            assert!((game.at.distance(planet) - PLANET_RADIUS - 8.0).abs() < 0.01, "it landed at {:?}", game.at);
            game.play(|game| (game.rings_left > rings_left).then(|| (game.pace(4.0), false)));
        }
    }

    #[test]
    fn too_slow_a_runner_does_not_get_round_a_loop() {
        let mut game = Game::new().unwrap();
        for _ in 0..1000 {
            game.step(game.pace(1.5).min(0.5), false).unwrap();
        }
        assert!(game.rings_left == 12 && (game.at.x - LOOPS[0].x).abs() < 70.0, "{:?}", game.at);
    }
}
