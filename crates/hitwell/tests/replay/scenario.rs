//! One long scenario with every shape, mode and query, boiled down to one hash.
//!
//! It has four parts: a game played on each axis, calls with awkward floats, and then a horde and a crowd big enough for
//! every vector path and for threads. Results are hashed as their `Debug` text, which spells out every bit of a float.

use super::calls;
use hitwell::{Actor, ActorId, ActorKind, Angle, Camera, Collider, ColliderId, Drawing, Error, Filter, Move, Pose};
use hitwell::{Push, Shape, Silhouette, Tile, Tiles, Vec2, World};
use std::hash::Hasher;
use twox_hash::XxHash64;

const ROOM: [&str; 12] = [
    "#............................#",
    "#............................#",
    "#......====........o.........#",
    "#............................#",
    "#...............###......==..#",
    "#..==........................#",
    "#............................#",
    "#.........../##\\.............#",
    "#........../####\\.......#....#",
    "#...._..../######\\.....##._..#",
    "##############################",
    "##############################",
];
const CRATES: u64 = 0b10;

pub fn run() -> u64 {
    let mut hash = XxHash64::with_seed(0);
    for world in [World::new(), World::y_up()] {
        let mut game = Game::new(world);
        for frame in 0..300 {
            hash.write(game.frame().as_bytes());
            if frame % 50 == 0 {
                hash.write(&game.world.save().to_bytes());
                game.world = calls::through_bytes(&game.world);
            }
        }
    }
    let mut dice = Dice(1 << 32);
    for _ in 0..40 {
        hash.write(calls::transcript(&[(); 2000].map(|()| dice.below(256) as u8)).as_bytes());
    }
    horde(&mut dice, &mut hash).unwrap();
    crowd(&mut dice, &mut hash).unwrap();
    hash.finish()
}

/// Random numbers that no update of a crate can change.
#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: u32) -> u32 {
        self.0 += 1;
        (XxHash64::oneshot(self.0, &[]) % u64::from(end)) as u32
    }

    fn within(&mut self, reach: f32) -> f32 {
        (self.below(20_001) as f32 / 10_000.0 - 1.0) * reach
    }

    fn point(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.within(reach), self.within(reach))
    }

    fn angle(&mut self) -> Angle {
        Angle::radians(self.within(4.0))
    }

    fn shape(&mut self, nth: u32) -> Shape {
        let size = [8.0 + self.within(3.0), 12.0 + self.within(3.0)];
        match nth % 8 {
            0 => Shape::circle(size[0] * 0.6),
            1 => Shape::rect(size),
            2 => Shape::capsule(size),
            3 => Shape::segment([-5.0, 1.0], size),
            4 => Shape::polygon([[-6.0, -5.0], [7.0, -4.0], size, [-4.0, 6.0]]),
            5 => Shape::polygon([[-7.0, -7.0], [0.0, -2.0], [7.0, -7.0], size, [-7.0, 7.0]]),
            6 => Shape::polyline([[-7.0, 4.0], [0.0, -5.0], size]),
            _ => Shape::tiles(Tiles::from_rows([5.0, 5.0], ["#.#", "###"])),
        }
    }
}

/// A room of slopes, shelves, lifts, crates and coins, with movers of every shape in every mode.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    dice: Dice,
    /// The sign of y that is down.
    down: f32,
    frames: u32,
    grid: ColliderId,
    lifts: Vec<ActorId>,
    /// Each with its velocity.
    movers: Vec<(ActorId, Vec2)>,
}

impl Game {
    pub fn new(mut world: World) -> Game {
        let down = -world.up().y;
        let ramp = |side: f32| Shape::polygon([[-8.0, 8.0 * down], [8.0, 8.0 * down], [8.0 * side, -8.0 * down]]);
        let tiles = Tiles::from_rows([16.0, 16.0], ["#".repeat(30).as_str()].into_iter().chain(ROOM))
            .legend('/', ramp(1.0))
            .legend('\\', ramp(-1.0))
            .legend('o', Shape::circle(7.0))
            .legend('_', Tile::new(Shape::rect([16.0, 3.0])).offset([0.0, 6.5 * down]))
            .legend('=', Tile::new(Shape::rect([16.0, 4.0])).one_way(true));
        let room = world.spawn(Actor::fixed([-240.0, -96.0 * down])).unwrap();
        let grid = world.attach(room, Collider::new(Shape::tiles(tiles))).unwrap();
        let mut game = Game { world, dice: Dice(0), down, frames: 0, grid, lifts: Vec::new(), movers: Vec::new() };
        game.furnish().unwrap();
        game
    }

    fn furnish(&mut self) -> Result<(), Error> {
        for nth in 0..16 {
            let prop = Collider::new(self.dice.shape(nth)).sensor(nth >= 8).strict(nth % 3 == 0).one_way(nth == 3);
            let at = self.somewhere();
            self.world.spawn(Actor::fixed(at).angle(self.dice.angle()).tag(nth.into()).with(prop))?;
        }
        for x in [-170.0, -100.0, 100.0] {
            let deck = Collider::rect([60.0, 6.0]).one_way(x > 0.0);
            self.lifts.push(self.world.spawn(Actor::platform([x, 40.0 * self.down]).with(deck))?);
        }
        for nth in 0..40 {
            let mover = self.mover(nth)?;
            self.movers.push(mover);
        }
        Ok(())
    }

    fn somewhere(&mut self) -> Vec2 {
        Vec2::new(self.dice.within(210.0), self.dice.within(64.0))
    }

    fn mover(&mut self, nth: u32) -> Result<(ActorId, Vec2), Error> {
        let body = Collider::new(self.dice.shape(nth)).layers(if nth.is_multiple_of(3) { CRATES } else { 1 });
        let mut actor = Actor::mobile(self.somewhere()).with(body);
        if nth.is_multiple_of(7) {
            actor = actor.angle(self.dice.angle()).with(Collider::circle(3.0).offset([6.0, 0.0]).blocked_by(1));
        }
        Ok((self.world.spawn(actor)?, self.dice.point(4.0)))
    }

    /// Plays one frame, and gives all its results.
    pub fn frame(&mut self) -> String {
        self.frames += 1;
        let text = [self.edit(), self.turns(), self.moves(), self.queries(), self.space()].map(Result::unwrap).concat();
        format!("{text}{:?} {:x}", self.world.tick(), self.world.hash())
    }

    fn edit(&mut self) -> Result<String, Error> {
        let nth = self.dice.below(40);
        let (actor, _) = self.movers[nth as usize];
        let push = [Push::shortest(), Push::along(self.world.up()).limit(40.0), Push::along_centers()];
        match self.frames % 6 {
            0 => {
                self.world.despawn(actor)?;
                self.movers[nth as usize] = self.mover(nth)?;
            }
            1 => self.world.set_tile(self.grid, [1 + nth % 28, 11], if nth < 10 { '=' } else { '#' })?,
            2 => self.world.set_angle(actor, self.dice.angle())?,
            3 => {
                let at = self.somewhere();
                self.world.place(actor, at)?;
            }
            4 => {
                let body = self.world.actor(actor)?.colliders().next().unwrap();
                self.world.set(body, |body| body.shape(self.dice.shape(nth)))?;
            }
            _ => {
                let (brush, at) = (self.dice.shape(nth), self.somewhere());
                self.world.fill(self.grid, &brush, at, if nth < 30 { '.' } else { '#' })?;
                let carriers = [None, Some(self.lifts[2]), None, Some(self.movers[0].0).filter(|_| nth > 0)];
                self.world.ride(actor, carriers[self.dice.below(4) as usize])?;
            }
        }
        Ok(format!("{:?}", self.world.push_out(self.movers[nth as usize].0, push[nth as usize % 3])?))
    }

    fn turns(&mut self) -> Result<String, Error> {
        let [actor, other] = [(); 2].map(|()| self.movers[self.dice.below(40) as usize].0);
        if !self.world.unignore(actor, other)? {
            self.world.ignore(actor, other)?;
        }
        let how = [Move::slide(), Move::stop(), Move::walk(), Move::pass()][self.frames as usize % 4];
        let turned = self.world.turn(actor, self.dice.angle(), how)?;
        let (body, shape) = (self.world.actor(other)?.colliders().next().unwrap(), self.dice.shape(self.frames));
        Ok(format!("{turned:?}{:?}", self.world.resize(body, shape, [0.0, self.down])?))
    }

    fn moves(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        for (&lift, pace) in self.lifts.iter().zip([[0.0, 1.3], [0.9, 0.0], [0.7, -0.6]]) {
            let way = if self.frames % 60 < 30 { 1.0 } else { -1.0 };
            text += &format!("{:?}", self.world.move_platform(lift, Vec2::from(pace) * way)?);
            text += &format!("{:?}", self.world.turn_platform(lift, Angle::degrees(pace[0] * way))?);
        }
        for (nth, (actor, velocity)) in self.movers.iter_mut().enumerate() {
            let walk = Move::walk().step(4.0).nudge(2.0).shove(CRATES).drop(self.dice.below(20) == 0);
            let walk = walk.follow(nth % 3 == 1).ledge(3.0).carry(nth % 2 == 0);
            let walk = if nth % 4 == 2 { walk.up([0.4, -self.down]) } else { walk };
            let climb = walk.max_slope(Angle::degrees(30.0 + nth as f32)).snap(nth % 2 == 0);
            let how = [walk, Move::slide().nudge(2.0), Move::stop(), Move::bounce(), Move::pass()][nth % 5];
            let how = if nth % 5 == 4 && nth > 20 { climb } else { how };
            if self.dice.below(25) == 0 {
                *velocity = self.dice.point(if nth % 5 == 3 { 40.0 } else { 5.0 });
            }
            let by = *velocity + Vec2::new(0.0, 0.3 * self.down);
            let moved = self.world.move_by(*actor, by, how)?;
            *velocity = moved.deflect(by);
            text += &format!("{moved:?}");
            if moved.at().length() > 300.0 {
                self.world.place(*actor, [0.0, -50.0 * self.down])?;
                *velocity = Vec2::new(0.0, 0.0);
            }
        }
        Ok(text)
    }

    fn space(&mut self) -> Result<String, Error> {
        if self.frames % 100 == 70 {
            self.world.shift([70_000.0, -9000.0])?;
            self.world.shift([-70_000.0, 9000.0])?;
        }
        let (from, to, angle, noise) = (self.somewhere(), self.somewhere(), self.dice.angle(), &mut self.dice);
        let patches = Silhouette::trace([6, 6], 1.0, |_| noise.below(4) > 0)?;
        let made = [Shape::sector(9.0, Angle::degrees(self.frames as f32)), Shape::rounded_rect([9.0, 14.0], 3.0)];
        let shape = match self.frames % 10 {
            0 => patches[0].to_shape([2.0, 2.0])?,
            nth @ 1..3 => made[nth as usize - 1].clone(),
            nth => self.dice.shape(nth),
        };
        let (pose, filter) = (Pose::new(from).with_angle(angle), Filter::new());
        let world = self.world.without(&self.lifts[1..]);
        let several = (world.nearest_few(from, 5, 200.0, filter)?, world.cast_all(&shape, pose, to, filter)?);
        let cone = world.visible_in_cone(to, 200.0, angle, Angle::degrees(70.0), filter)?;
        let room = (world.free_spot(&shape, pose, 20.0, filter)?, world.covered(&shape, pose, filter)?);
        Ok(format!("{:?}", (patches, several, world.visible(from, 90.0, filter)?, cone, room)))
    }

    fn queries(&mut self) -> Result<String, Error> {
        let (from, to, shape) = (self.somewhere(), self.somewhere(), self.dice.shape(self.frames));
        let (pose, other) = (Pose::new(from).with_angle(self.dice.angle()), self.dice.shape(self.frames / 8));
        let (world, (actor, _)) = (&self.world, self.movers[self.dice.below(40) as usize]);
        let filter =
            Filter::new().exclude(actor).sensors(self.frames.is_multiple_of(3)).strict(self.dice.below(2) == 0);
        let (body, beside) = (world.actor(actor)?.colliders().next().unwrap(), from + self.dice.point(12.0));
        let lines = (world.ray(from, to, filter)?, world.ray_all(from, to, filter)?);
        let sweeps = (world.cast(&shape, pose, to, filter)?, world.preview(actor, to, Move::bounce())?);
        let areas = (world.point(from, filter)?, world.region(&shape, pose, filter)?);
        let near = (world.cells(self.grid, &shape, pose, filter)?, world.nearest(from, 80.0, filter)?);
        let contacts = (world.contact(body, self.grid)?, shape.contact(pose, &other, beside)?);
        let drawn = world.outlines_with(&Camera::new(from, [40.0, 30.0]).zoom(1.5), Drawing::new().contacts(true))?;
        Ok(format!("{:?}", (lines, sweeps, areas, near, contacts, shape.overlaps(pose, &other, beside)?, drawn)))
    }
}

/// Chasers among rocks, some of them in a pile, with shots flying through: all moved in one list.
fn horde(dice: &mut Dice, hash: &mut XxHash64) -> Result<(), Error> {
    const REACH: f32 = 400.0;
    let [rocks, chasers, shots] = [1, 0b10, 0b100];
    let (mut world, mut moves) = (World::new(), Vec::new());
    for nth in 0..100 {
        world.spawn(Actor::fixed(dice.point(REACH)).angle(dice.angle()).with(Collider::new(dice.shape(nth))))?;
    }
    for nth in 0..3000 {
        let (how, layers, mask) = match nth % 10 {
            0 | 1 => (Move::stop(), shots, rocks | chasers | shots),
            2 => (Move::pass(), shots, chasers),
            3 => (Move::walk().crowd(chasers), chasers, rocks | shots),
            _ => (Move::slide().crowd(chasers), chasers, rocks | shots),
        };
        let blocked_by = if layers == shots { mask } else { rocks };
        let body = Collider::new(dice.shape(nth / 3)).layers(layers).mask(mask).blocked_by(blocked_by);
        let at = dice.point(if nth < 60 { 0.0 } else { REACH });
        moves.push((
            world.spawn(Actor::mobile(at).with(body))?,
            dice.point(if layers == shots { 40.0 } else { 3.0 }),
            how,
        ));
    }
    for _ in 0..4 {
        let moved = world.move_all(moves.iter().copied())?;
        hash.write(format!("{moved:?} {:x} {:?}", world.hash(), world.tick()).as_bytes());
        world.place_all(moves.iter().step_by(10).map(|&(shot, ..)| (shot, dice.point(REACH))))?;
    }
    Ok(())
}

/// Drifts slowly, then jumps, then thins out, since the index meets each of those in another way.
fn crowd(dice: &mut Dice, hash: &mut XxHash64) -> Result<(), Error> {
    const REACH: f32 = 2600.0;
    let mut world = World::new();
    let mut actors = Vec::new();
    for nth in 0..120_000 {
        let kind = if nth % 10 == 0 { ActorKind::Fixed } else { ActorKind::Mobile };
        let shape = dice.shape(if nth % 50 == 1 { nth / 50 } else { nth % 3 });
        let collider = Collider::new(shape).layers(1 << (nth % 4)).mask(if nth % 7 == 0 { 0b11 } else { !0 });
        actors.push(world.spawn(Actor::new(kind, dice.point(REACH)).with(collider))?);
    }
    for (every, pace) in [(1, 0.2), (1, 0.2), (1, 0.2), (1, 0.2), (1, 2.0), (1, 50.0), (100, 3.0), (1, 0.2)] {
        for &actor in actors.iter().step_by(every) {
            let actor = world.actor(actor)?;
            if actor.kind() == ActorKind::Mobile {
                world.place(actor.id(), actor.at() + dice.point(pace))?;
            }
        }
        for event in world.tick() {
            let words = [event.is_begin().into(), event.a().collider().to_bits(), event.b().collider().to_bits()];
            hash.write(words.map(u64::to_le_bytes).as_flattened());
        }
        actors.drain(..500).try_for_each(|actor| world.despawn(actor).map(drop))?;
    }
    let rays: Vec<_> = (0..3000).map(|_| (dice.point(REACH), dice.point(REACH))).collect();
    hash.write(
        format!("{:?} {:x?}", world.rays(rays, Filter::new())?, [world.hash(), world.hash_without_tags()]).as_bytes(),
    );
    Ok(())
}
