//! A world that tests describe in y-down pixels near the origin, whatever units and place it really has.

use fastrand::Rng;
use hitwell::{Actor, ActorId, ActorKind, Angle, Collider, Filter, Move, Moved, Shape, Vec2, World};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Point = [f32; 2];

/// Runs a test with each of some seeds, and names those that fail.
pub fn seeds(count: u64, test: impl Fn(&mut Rng)) {
    seeds_and(count, &[], test);
}

/// The same, and with some rare ones that each lead to a close call.
pub fn seeds_and(count: u64, rare: &[u64], test: impl Fn(&mut Rng)) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let count = number("HITWELL_SEEDS").unwrap_or(count * number("HITWELL_EFFORT").unwrap_or(1));
    let (seeds, rare) = number("HITWELL_SEED").map_or((0..count, rare), |seed| (seed..seed + 1, &[]));
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| test(&mut Rng::with_seed(seed)))).is_err();
    let failed: Vec<u64> = seeds.chain(rare.iter().copied()).filter(fails).take(3).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Half the time on a grid of 4, where exact ties are common.
pub fn point(rng: &mut Rng, reach: f32) -> Point {
    let point = [between(rng, -reach, reach), between(rng, -reach, reach)];
    if rng.bool() { point.map(|part| (part / 4.0).round() * 4.0) } else { point }
}

pub fn distance(a: Point, b: Point) -> f32 {
    (Vec2::from(a) - b).length()
}

/// How a test's coordinates become the world's.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub unit: f32,
    pub origin: Point,
    /// -1 where an axis is mirrored. A world with y mirrored is y-up.
    pub signs: Point,
}

impl Frame {
    pub const PLAIN: Frame = Frame { unit: 1.0, origin: [0.0, 0.0], signs: [1.0, 1.0] };

    /// Pixels, metres, a unit that no float holds, or far from the origin; and mirrored either way.
    pub fn random(rng: &mut Rng) -> Frame {
        let (unit, origin) = pick(
            rng,
            &[
                (1.0, [0.0, 0.0]),
                (1.0, [0.0, 0.0]),
                (1.0 / 16.0, [0.0, 0.0]),
                (0.1, [3.3, -7.7]),
                (1.0, [100_000.0, 0.0]),
                (1.1, [-30_000.3, 50_000.7]),
            ],
        );
        Frame { unit, origin, signs: [(); 2].map(|()| pick(rng, &[1.0, -1.0])) }
    }

    pub fn vector(&self, v: Point) -> Point {
        [0, 1].map(|axis| v[axis] * self.unit * self.signs[axis])
    }

    pub fn point(&self, p: Point) -> Point {
        let v = self.vector(p);
        [0, 1].map(|axis| self.origin[axis] + v[axis])
    }

    pub fn back(&self, p: Vec2) -> Point {
        let p: Point = p.into();
        [0, 1].map(|axis| (p[axis] - self.origin[axis]) / self.unit * self.signs[axis])
    }

    pub fn angle(&self, degrees: f32) -> Angle {
        Angle::degrees(degrees * self.signs[0] * self.signs[1])
    }

    pub fn size(&self, size: Point) -> Point {
        size.map(|side| side * self.unit)
    }

    pub fn polygon(&self, points: &[Point]) -> Shape {
        Shape::polygon(points.iter().map(|&point| self.vector(point)))
    }

    pub fn polyline(&self, points: &[Point]) -> Shape {
        Shape::polyline(points.iter().map(|&point| self.vector(point)))
    }
}

pub struct Scene {
    pub world: World,
    pub frame: Frame,
    /// The tolerance within 2,000 pixels of the test's origin, in pixels.
    pub tol: f32,
}

impl Scene {
    pub fn new(frame: Frame) -> Scene {
        let world = if frame.signs[1] < 0.0 { World::y_up() } else { World::new() };
        let farthest = frame.origin[0].abs().max(frame.origin[1].abs()) + 2000.0 * frame.unit;
        let tol = world.tolerance().max(farthest / (1 << 21) as f32) / frame.unit;
        Scene { world, frame, tol }
    }

    pub fn random(rng: &mut Rng) -> Scene {
        Scene::new(Frame::random(rng))
    }

    pub fn spawn(&mut self, kind: ActorKind, at: Point, colliders: impl IntoIterator<Item = Collider>) -> ActorId {
        let actor = colliders.into_iter().fold(Actor::new(kind, self.frame.point(at)), Actor::with);
        self.world.spawn(actor).unwrap()
    }

    pub fn mobile(&mut self, at: Point, collider: Collider) -> ActorId {
        self.spawn(ActorKind::Mobile, at, [collider])
    }

    /// A fixed actor at the origin.
    pub fn fixed(&mut self, collider: Collider) -> ActorId {
        self.spawn(ActorKind::Fixed, [0.0, 0.0], [collider])
    }

    pub fn rect(&self, size: Point) -> Collider {
        Collider::rect(self.frame.size(size))
    }

    /// A fixed box between two corners.
    pub fn block(&mut self, [left, top]: Point, [right, bottom]: Point) -> ActorId {
        let collider = self.rect([right - left, bottom - top]);
        self.spawn(ActorKind::Fixed, [(left + right) / 2.0, (top + bottom) / 2.0], [collider])
    }

    /// Four walls of no thickness.
    pub fn room(&mut self, half: f32) -> ActorId {
        let corners = [[-half, -half], [half, -half], [half, half], [-half, half], [-half, -half]];
        self.fixed(Collider::new(self.frame.polyline(&corners)))
    }

    pub fn at(&self, actor: ActorId) -> Point {
        self.frame.back(self.world.actor(actor).unwrap().at())
    }

    pub fn go(&mut self, actor: ActorId, by: Point, how: Move) -> Moved {
        self.world.move_by(actor, self.frame.vector(by), how).unwrap()
    }

    #[track_caller]
    pub fn expect_at(&self, actor: ActorId, at: Point) {
        assert!(
            distance(self.at(actor), at) <= 3.0 * self.tol,
            "at {:?}, not {at:?}, {:?}",
            self.at(actor),
            self.frame
        );
    }

    /// The actors whose solids this one's overlap. If `strict`, only those that it is deeper in than the tolerance.
    pub fn overlapped(&self, actor: ActorId, strict: bool) -> Vec<ActorId> {
        let mine = self.world.actor(actor).unwrap().colliders().map(|id| self.world.collider(id).unwrap());
        let filter = Filter::new().exclude(actor).strict(strict);
        let found = mine.flat_map(|mine| self.world.region(mine.shape(), mine.pose(), filter).unwrap());
        found.map(|id| self.world.collider(id).unwrap().actor()).collect()
    }

    #[track_caller]
    pub fn expect_free(&self, actor: ActorId) {
        assert_eq!(self.overlapped(actor, true), [], "{actor:?} is inside at {:?}, {:?}", self.at(actor), self.frame);
    }

    /// Puts an actor somewhere that it touches nothing, or says that it found no such place.
    pub fn place_clear(&mut self, rng: &mut Rng, actor: ActorId, reach: f32) -> bool {
        (0..200).any(|_| {
            self.world.place(actor, self.frame.point(point(rng, reach))).unwrap();
            self.overlapped(actor, false).is_empty()
        })
    }
}
