//! A tank with a sword. Cut down the guards to open the door, then take the raft to the flag.
//! Arrow keys drive and space swings; Escape quits.

use hitwell::{Actor, ActorId, Angle, Camera, Collider, Drawing, Error, Filter, Move, Pose, Vec2, World};
use macroquad::prelude::*;

const TANK: u64 = 1 << 1;
const SWORD: u64 = 1 << 2;
const GUARDS: u64 = 1 << 3;
const RAFT: u64 = 1 << 4;
const RIVER: u64 = 1 << 5;
const FLAG: u64 = 1 << 6;

const START: [f32; 2] = [40.0, 200.0];
const POSTS: [[f32; 2]; 3] = [[110.0, 70.0], [190.0, 200.0], [110.0, 330.0]];
/// A swing takes so few steps that a sword which was only placed would skip over a guard.
const SWING_STEPS: u8 = 4;
const SWING: f32 = 180.0;

struct Game {
    world: World,
    tank: ActorId,
    door: ActorId,
    raft: ActorId,
    /// The sword while it is out, and the steps that its swing has left.
    sword: Option<(ActorId, u8)>,
    guards_left: usize,
    steps: u32,
    has_won: bool,
}

impl Game {
    fn new() -> Result<Game, Error> {
        let mut world = World::new();
        let walls = Actor::fixed([0.0, 0.0])
            .with(Collider::polyline([[0.0, 0.0], [640.0, 0.0], [640.0, 400.0], [0.0, 400.0], [0.0, 0.0]]))
            .with(Collider::rect([8.0, 160.0]).offset([240.0, 80.0]))
            .with(Collider::rect([8.0, 160.0]).offset([240.0, 320.0]));
        world.spawn(walls)?;
        for at in [[50.0, 50.0], [190.0, 110.0], [180.0, 350.0], [310.0, 300.0], [570.0, 90.0]] {
            let rock = [[-18.0, -6.0], [-4.0, -17.0], [16.0, -9.0], [14.0, 13.0], [-10.0, 15.0]];
            world.spawn(Actor::fixed(at).with(Collider::polygon(rock)))?;
        }
        for at in POSTS {
            world.spawn(Actor::fixed(at).with(Collider::circle(5.0).layers(GUARDS)))?;
        }
        world.spawn(Actor::fixed([430.0, 200.0]).with(Collider::rect([140.0, 400.0]).layers(RIVER).sensor(true)))?;
        world.spawn(Actor::fixed([600.0, 200.0]).with(Collider::circle(10.0).layers(FLAG).sensor(true)))?;

        // An actor turns about its position, so the door's is its hinge.
        let door =
            world.spawn(Actor::platform([240.0, 162.0]).with(Collider::capsule([4.0, 78.0]).offset([0.0, 37.0])))?;
        let raft = world
            .spawn(Actor::platform([380.0, 200.0]).with(Collider::rect([60.0, 60.0]).layers(RAFT).sensor(true)))?;
        let (hull, gun) = (Collider::rect([32.0, 20.0]), Collider::rect([10.0, 4.0]).offset([21.0, 0.0]));
        let tank = world.spawn(Actor::mobile(START).with(hull.layers(TANK)).with(gun.layers(TANK)))?;
        Ok(Game { world, tank, door, raft, sword: None, guards_left: POSTS.len(), steps: 0, has_won: false })
    }

    fn step(&mut self, drive: f32, steer: f32, swing: bool) -> Result<(), Error> {
        self.move_platforms()?;
        // In a slide the tank gives way as it turns, so it can turn round beside a wall.
        let angle = self.world.turn(self.tank, Angle::degrees(3.0 * steer), Move::slide())?.angle();
        let at = self.world.move_by(self.tank, angle.direction() * (2.0 * drive), Move::slide())?.at();
        self.swing_sword(swing)?;

        let is_over =
            |layers| self.world.point(at, Filter::new().mask(layers).sensors(true)).map(|found| !found.is_empty());
        let (is_aboard, is_over_water) = (is_over(RAFT)?, is_over(RIVER)?);
        self.world.ride(self.tank, is_aboard.then_some(self.raft))?;
        if is_over_water && !is_aboard {
            self.world.place(self.tank, START)?;
        }

        for event in self.world.tick().iter().filter(|event| event.is_begin()) {
            if let Some((_, guard)) = event.between(SWORD, GUARDS) {
                self.guards_left -= usize::from(self.world.despawn(guard.actor())?);
            }
            self.has_won |= event.between(TANK, FLAG).is_some();
        }
        Ok(())
    }

    fn move_platforms(&mut self) -> Result<(), Error> {
        self.steps += 1;
        // The raft waits at each bank.
        let way = [0.0, 1.0, 0.0, -1.0][self.steps as usize / 100 % 4];
        self.world.move_platform(self.raft, [way, 0.0])?;
        if self.guards_left == 0 && self.world.actor(self.door)?.angle() < Angle::degrees(90.0) {
            // It opens toward the tank, and sweeps that aside if it is in the way.
            self.world.turn_platform(self.door, Angle::degrees(1.5))?;
        }
        Ok(())
    }

    fn swing_sword(&mut self, swing: bool) -> Result<(), Error> {
        match self.sword.take() {
            Some((sword, 0)) => _ = self.world.despawn(sword)?,
            Some((sword, left)) => {
                self.world.turn(sword, Angle::degrees(SWING / f32::from(SWING_STEPS)), Move::pass())?;
                self.sword = Some((sword, left - 1));
            }
            None if swing => {
                let (pose, blade) = (self.pose(), Collider::rect([48.0, 2.0]).offset([24.0, 0.0]));
                let drawn = Actor::mobile(pose.at()).angle(pose.angle() - Angle::degrees(SWING / 2.0));
                let sword = self.world.spawn(drawn.with(blade.layers(SWORD).mask(GUARDS).sensor(true)))?;
                self.world.ride(sword, Some(self.tank))?;
                self.sword = Some((sword, SWING_STEPS));
            }
            None => {}
        }
        Ok(())
    }

    fn pose(&self) -> Pose {
        self.world.actor(self.tank).expect("the tank is never despawned").pose()
    }
}

#[macroquad::main("tank")]
async fn main() -> Result<(), Error> {
    let (mut game, mut time) = (Game::new()?, 0.0);
    while !is_key_pressed(KeyCode::Escape) {
        time = f64::max(time, get_time() - 0.1);
        while time < get_time() {
            time += 1.0 / 60.0;
            let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
            game.step(
                axis(KeyCode::Down, KeyCode::Up),
                axis(KeyCode::Left, KeyCode::Right),
                is_key_down(KeyCode::Space),
            )?;
        }

        clear_background(Drawing::BACKGROUND.into());
        let size = Vec2::new(screen_width(), screen_height());
        let camera = Camera::new([320.0, 200.0], size).zoom(f32::min(size.x / 680.0, size.y / 480.0));
        for outline in game.world.outlines(&camera)? {
            outline.segments().for_each(|[a, b]| draw_line(a.x, a.y, b.x, b.y, 2.0, outline.color().into()));
        }
        let news = match game.guards_left {
            _ if game.has_won => "The flag is yours!",
            0 => "Take the raft over the river.",
            _ => "Cut down the guards with space.",
        };
        draw_text(news, 16.0, 32.0, 28.0, WHITE);
        next_frame().await;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Game, POSTS, START};
    use hitwell::{Angle, Vec2};

    impl Game {
        /// Drives until it is near a point, and says whether it got there.
        fn drive_to(&mut self, target: [f32; 2], within: f32) -> bool {
            (0..600).any(|_| {
                let way = (Vec2::from(target) - self.pose().at()).rotate(-self.pose().angle());
                let off = Angle::of(way).to_degrees();
                self.step(f32::from(off.abs() < 10.0), (off / 3.0).clamp(-1.0, 1.0), false).unwrap();
                way.length() < within
            })
        }

        fn wait(&mut self, steps: u32, swing: bool) {
            (0..steps).for_each(|_| self.step(0.0, 0.0, swing).unwrap());
        }

        fn cut_down_the_guards(&mut self) {
            for post in [POSTS[0], POSTS[2], POSTS[1]] {
                assert!(self.drive_to(post, 42.0), "{:?}", self.pose());
                self.wait(6, true);
            }
            assert_eq!(self.guards_left, 0);
            assert!(self.drive_to([130.0, 200.0], 5.0), "{:?}", self.pose());
        }
    }

    #[test]
    fn it_can_be_won() {
        let mut game = Game::new().unwrap();
        game.cut_down_the_guards();
        assert!(game.drive_to([330.0, 200.0], 5.0), "{:?}", game.pose());
        game.wait(400 - game.steps % 400, false);
        assert!(game.drive_to([380.0, 200.0], 3.0));
        let boarded = game.pose().at();
        game.wait(200 - game.steps % 400, false);
        assert!(game.pose().at().distance(boarded + [100.0, 0.0]) < 0.01, "{:?}", game.pose());
        assert!(game.drive_to([600.0, 200.0], 20.0) && game.has_won);
    }

    #[test]
    fn the_door_is_shut_while_a_guard_stands() {
        let mut game = Game::new().unwrap();
        assert!(game.drive_to([200.0, 230.0], 5.0));
        assert!(!game.drive_to([330.0, 200.0], 5.0) && game.pose().at().x < 240.0);
    }

    #[test]
    fn the_river_sends_the_tank_back() {
        let mut game = Game::new().unwrap();
        game.world.place(game.tank, [350.0, 50.0]).unwrap();
        (0..6).for_each(|_| game.step(1.0, 0.0, false).unwrap());
        assert!(game.pose().at().distance(START) < 5.0);
    }
}
