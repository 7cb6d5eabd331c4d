//! Actors are squeezed, crushed, spawned on, reshaped and turned in a closed room, and never end beyond its walls.

use crate::bodies::{convex, outline, turned, walker};
use crate::scene::{Frame, Point, Scene, between, pick, point, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{ActorId, ActorKind, Angle, Carried, Collider, Filter, Move, Push, Shape, Vec2};

/// How far each wall is from the centre.
const HALF: f32 = 40.0;

/// A regular polygon of thin walls, at any tilt.
struct Room {
    scene: Scene,
    /// The unit vector from the centre to each wall.
    outward: Vec<Vec2>,
    walls: ActorId,
    /// Those that are one-way, and face inward.
    shelves: ActorId,
}

impl Room {
    fn new(rng: &mut Rng) -> Room {
        let origin = pick(rng, &[[0.0, 0.0], [4310.0, 1150.0], [100_000.0, 0.0], [-100_000.0, 100_000.0]]);
        let mut scene = Scene::new(Frame { origin, ..Frame::PLAIN });
        let (sides, any) = (pick(rng, &[3, 4, 4, 4, 6]), between(rng, 0.0, 360.0));
        let (tilt, step) = (pick(rng, &[0.0, 0.0, 1.0, -20.0, any]), 360.0 / sides as f32);
        let direction = |nth: f32| Angle::degrees(90.0 + tilt + step * nth).direction();
        let outward: Vec<Vec2> = (0..sides).map(|nth| direction(nth as f32)).collect();
        let (mut walls, mut shelves) = (Vec::new(), Vec::new());
        if rng.u8(..4) == 0 {
            let radius = HALF / Angle::degrees(step / 2.0).direction().x;
            walls.push(Collider::polyline((0..=sides).map(|nth| direction((nth % sides) as f32 + 0.5) * radius)));
        } else {
            for (nth, &out) in outward.iter().enumerate() {
                let thickness = pick(rng, &[0.0, 0.5, 2.0, 8.0]);
                let wall = Collider::rect([6.0 * HALF, thickness]).offset(out * (HALF + thickness / 2.0));
                let wall = wall.angle(Angle::degrees(tilt + step * nth as f32));
                if rng.u8(..4) == 0 { shelves.push(wall.one_way(true)) } else { walls.push(wall) }
            }
        }
        let [walls, shelves] = [walls, shelves].map(|all| scene.spawn(ActorKind::Fixed, [0.0, 0.0], all));
        Room { scene, outward, walls, shelves }
    }

    /// Up to three actors, each of which has walked up against something.
    fn populate(&mut self, rng: &mut Rng) -> Vec<ActorId> {
        let count = pick(rng, &[1, 1, 2, 3]);
        let mut actors = Vec::new();
        for at in &[[0.0, 0.0], [18.0, 0.0], [-18.0, 0.0]][..count] {
            let actor = self.scene.mobile(*at, walker(rng, &self.scene.frame).0);
            actors.extend((self.scene.overlapped(actor, false).is_empty()).then_some(actor));
        }
        for &actor in &actors {
            self.scene.go(actor, point(rng, 100.0), pick(rng, &[Move::walk(), Move::slide()]));
        }
        actors
    }

    #[track_caller]
    fn expect_within(&self, actor: ActorId) {
        let at = Vec2::from(self.scene.at(actor));
        assert!(self.outward.iter().all(|&out| at.dot(out) < HALF), "{actor:?} is beyond a wall, at {at:?}");
    }

    fn is_in(&self, actor: ActorId, other: ActorId) -> bool {
        self.scene.overlapped(actor, true).contains(&other)
    }

    #[track_caller]
    fn expect_out_of_walls(&self, actor: ActorId) {
        self.expect_within(actor);
        let inside = self.scene.overlapped(actor, true);
        for walls in [self.walls, self.shelves].into_iter().filter(|walls| inside.contains(walls)) {
            // That query rounds the pose of a collider with an offset, so the colliders themselves have the last word.
            let world = &self.scene.world;
            let mine = world.actor(actor).unwrap().colliders().next().unwrap();
            for wall in world.actor(walls).unwrap().colliders() {
                let contact = world.contact(mine, wall).unwrap();
                let farthest = contact.on_a().x.abs().max(contact.on_a().y.abs());
                let tol = world.tolerance().max(farthest / (1 << 21) as f32);
                assert!(contact.distance() >= -tol, "{actor:?} has sunk into a wall");
            }
        }
    }

    /// Has the actor free itself, by a move or a push-out. Says whether it is stuck.
    fn recover(&mut self, rng: &mut Rng, actor: ActorId) -> bool {
        let before = self.scene.at(actor);
        let is_stuck = match rng.u8(..3) {
            0 => {
                self.scene.world.push_out(actor, Push::shortest().limit(pick(rng, &[30.0, 200.0]))).unwrap().is_stuck()
            }
            _ => self.scene.go(actor, point(rng, 3.0), pick(rng, &[Move::walk(), Move::slide()])).is_stuck(),
        };
        assert!(!is_stuck || self.scene.at(actor) == before);
        self.expect_within(actor);
        is_stuck
    }

    /// Presses a platform toward the first actor, by moves and turns. It stops at a crush, unless it is `relentless`.
    fn press(&mut self, rng: &mut Rng, relentless: bool) {
        let actors = self.populate(rng);
        let shape = match rng.u8(..3) {
            0 => Shape::rect([300.0, pick(rng, &[2.0, 64.0])]),
            1 => convex(rng, &self.scene.frame, 30.0),
            _ => outline(rng, &self.scene.frame, 30.0),
        };
        let is_one_way = rng.u8(..6) == 0;
        let collider = turned(rng, &self.scene.frame, shape).one_way(is_one_way);
        let (target, way) =
            (Vec2::from(self.scene.at(actors[0])), Angle::degrees(between(rng, 0.0, 360.0)).direction());
        let way = pick(rng, &[way, self.outward[0], Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0)]);
        let press = self.scene.spawn(ActorKind::Platform, (target - way * 90.0 + point(rng, 12.0)).into(), [collider]);
        let approach = between(rng, 40.0, 80.0);
        let pace = pick(rng, &[0.1, 1.0, 3.0, 30.0]);
        for call in 0..6 {
            let (length, is_turn) = (if call == 0 { approach } else { pace }, call > 0 && rng.u8(..4) == 0);
            let carried: Carried = match is_turn {
                true => self.scene.world.turn_platform(press, Angle::degrees(length * pick(rng, &[0.4, -0.4]))),
                false => self.scene.world.move_platform(press, way * length),
            }
            .unwrap();
            for &actor in &actors {
                self.expect_out_of_walls(actor);
                let (is_crushed, is_inside) =
                    (carried.crushed().contains(&actor), !is_one_way && self.is_in(actor, press));
                // Only a call that is longer than half an actor is wide can take the platform right through it.
                let may_pass = length > 3.0 && !is_one_way;
                assert!(is_crushed == is_inside || (is_crushed && may_pass), "call {call}: {actor:?} {carried:?}");
            }
            if !carried.crushed().is_empty() && !relentless {
                return;
            }
            let actor = pick(rng, &actors);
            self.recover(rng, actor);
            self.expect_out_of_walls(actor);
        }
    }

    fn spawn_on(&mut self, rng: &mut Rng) {
        let actor = self.populate(rng)[0];
        // Being a little sunk in a solid wall does not open it.
        if rng.bool() {
            let at = self.scene.world.actor(actor).unwrap().at();
            self.scene.world.place(actor, at + point(rng, 1.0)).unwrap();
            if self.is_in(actor, self.shelves) {
                self.scene.world.place(actor, at).unwrap();
            }
        }
        for _ in 0..2 {
            let at: Point = (Vec2::from(self.scene.at(actor)) + point(rng, 12.0)).into();
            let (size, kind) = (pick(rng, &[12.0, 40.0]), pick(rng, &[ActorKind::Mobile, ActorKind::Platform]));
            let shape = outline(rng, &self.scene.frame, size);
            self.scene.spawn(kind, at, [turned(rng, &self.scene.frame, shape)]);
            if !self.recover(rng, actor) {
                self.expect_out_of_walls(actor);
            }
        }
    }

    fn deform(&mut self, rng: &mut Rng, is_turn: bool) {
        let actor = self.populate(rng)[0];
        let body = self.scene.world.actor(actor).unwrap().colliders().next().unwrap();
        for call in 0..4 {
            if is_turn && call > 0 {
                self.scene
                    .world
                    .set_angle(actor, Angle::degrees(pick(rng, &[90.0, 5.0, -37.0]) * call as f32))
                    .unwrap();
            } else {
                // Its position stays inside it, and so says which side of a wall it is on.
                let size = [between(rng, 6.0, 30.0), between(rng, 6.0, 90.0)];
                let offset = size.map(|side| side * pick(rng, &[0.0, 0.3, -0.3]));
                self.scene.world.set(body, |body| body.shape(Shape::rect(size)).offset(offset)).unwrap();
            }
            // A one-way wall that it has grown into no longer holds it.
            if self.is_in(actor, self.shelves) {
                return;
            }
            if !self.recover(rng, actor) {
                self.expect_out_of_walls(actor);
            }
        }
    }
}

#[test]
fn nobody_ends_beyond_a_wall_and_the_crushed_are_those_inside_the_platform() {
    seeds_and(3000, &[181305, 193089, 220058, 254246, 280912, 600068, 895110, 911034], |rng| {
        let mut room = Room::new(rng);
        match rng.u8(..5) {
            0 => room.press(rng, false),
            1 => room.press(rng, true),
            2 => room.spawn_on(rng),
            3 => room.deform(rng, false),
            _ => room.deform(rng, true),
        }
    });
}

#[test]
fn a_slow_press_never_ratchets_an_actor_into_a_tilted_floor() {
    seeds_and(40, &[471, 1558, 4298], |rng| {
        let far = pick(rng, &[1100.0, 4300.0, 100_000.0]);
        let mut scene = Scene::new(Frame { origin: [far, far], ..Frame::PLAIN });
        let floor = scene.fixed(Collider::rect([4000.0, 2.0]).angle(Angle::degrees(between(rng, -30.0, 30.0))));
        let actor = scene.mobile([0.0, -60.0], walker(rng, &scene.frame).0);
        scene.go(actor, [0.0, 100.0], Move::walk());
        let press = scene.spawn(ActorKind::Platform, [0.0, -62.0], [Collider::rect([2000.0, 64.0])]);
        let (pace, walks) = (pick(rng, &[0.1, 0.17]), rng.bool());
        for _ in 0..200 {
            scene.world.move_platform(press, [0.0, pace]).unwrap();
            if walks {
                scene.go(actor, [0.0, 0.25], Move::walk());
            }
            assert!(!scene.overlapped(actor, true).contains(&floor));
        }
    });
}

#[test]
fn tiles_that_appear_on_an_actor_never_push_it_through_a_thin_wall_of_their_grid() {
    seeds(200, |rng| {
        let mut scene = Scene::new(Frame { origin: [pick(rng, &[0.0, 100_000.0]), 0.0], ..Frame::PLAIN });
        let thickness = pick(rng, &[0.0, 1.0, 4.0]);
        let wall = hitwell::Tile::new(Shape::rect([thickness, 16.0])).offset([thickness / 2.0 - 8.0, 0.0]);
        let map =
            scene.fixed(Collider::tiles(hitwell::Tiles::from_rows([16.0, 16.0], [".....]"; 12]).legend(']', wall)));
        let grid = scene.world.actor(map).unwrap().colliders().next().unwrap();
        let actor = scene.mobile([40.0, between(rng, 88.0, 104.0)], walker(rng, &scene.frame).0);
        scene.go(actor, [100.0, 0.0], Move::stop());
        scene.go(actor, [-pick(rng, &[0.0, 0.0, 1.5]), 0.0], Move::stop());
        for column in rng.u32(1..5)..5 {
            (3..9).for_each(|row| scene.world.set_tile(grid, [column, row], '#').unwrap());
        }
        let is_stuck = scene.go(actor, [0.0, 0.0], Move::slide()).is_stuck();
        assert!(scene.at(actor)[0] < 80.0);
        assert_eq!(
            is_stuck,
            !scene.world.point(scene.frame.point(scene.at(actor)), Filter::new().exclude(actor)).unwrap().is_empty()
        );
    });
}
