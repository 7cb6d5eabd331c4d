//! hitwell, as a game would call it, with no hints: one `place` for each mover, then `tick`.

use super::*;
use crate::workloads::{Body, Spinner};
use ::hitwell::{Actor, ActorId, Angle, Collider, Filter, Move, Shape, World};

pub const PLAIN: Entry = ("hitwell", |s| Some(Box::new(Hitwell::<1>::new(s))));
pub const METRES: Entry = ("hitwell/metres", |s| Some(Box::new(Hitwell::<32>::new(s))));
pub const SWEPT: Entry = ("hitwell/swept", |s| Some(Box::new(Swept(Hitwell::new(s)))));
pub const SPINNING: Entry = ("hitwell/spinning", |s| Some(Box::new(Spinning::new(s))));

/// `PIXELS` is how many of the scene's pixels make one of the world's units.
pub struct Hitwell<const PIXELS: u32 = 1> {
    pub world: World,
    pub actors: Vec<ActorId>,
    walkers: Vec<ActorId>,
}

impl<const PIXELS: u32> Hitwell<PIXELS> {
    pub fn new(s: &Scene) -> Self {
        let mut world = World::y_up();
        let actors = (0..s.bodies.len()).map(|i| Self::spawn(&mut world, s, i)).collect();
        Hitwell { world, actors, walkers: Vec::new() }
    }

    fn units(pixels: [f32; 2]) -> [f32; 2] {
        pixels.map(|length| length / PIXELS as f32)
    }

    fn spawn(world: &mut World, s: &Scene, i: usize) -> ActorId {
        let (b, at) = (&s.bodies[i], Self::units(s.pos[i]));
        let size = Self::units([2.0 * b.half; 2]);
        let shape = if b.circle { Collider::circle(size[0] / 2.0) } else { Collider::rect(size) };
        let actor = if i < s.movers { Actor::mobile(at) } else { Actor::fixed(at) };
        world.spawn(actor.tag(b.id.into()).with(shape.layers(b.layer.into()).mask(b.mask.into()))).unwrap()
    }

    pub fn place(&mut self, s: &Scene, from: usize) {
        for (&actor, &at) in self.actors[from..].iter().zip(&s.pos[from..s.movers]) {
            self.world.place(actor, Self::units(at)).unwrap();
        }
    }
}

fn tick(world: &mut World, events: &mut Events) {
    for event in world.tick() {
        let key = pair_key(event.a().tag() as u32, event.b().tag() as u32);
        if event.is_begin() { events.begins.push(key) } else { events.ends.push(key) }
    }
}

impl<const PIXELS: u32> Contender for Hitwell<PIXELS> {
    fn tick(&mut self, s: &Scene, events: &mut Events) {
        for i in s.respawned.clone() {
            self.world.despawn(self.actors[i]).unwrap();
            self.actors[i] = Self::spawn(&mut self.world, s, i);
        }
        self.place(s, 0);
        tick(&mut self.world, events);
    }

    fn cast_rays(&mut self, _: &Scene, rays: &[Ray], hits: &mut Vec<f32>) -> bool {
        hits.extend(rays.iter().filter_map(|r| {
            let hit = self.world.ray(Self::units(r.origin), Self::units(r.end()), Filter::new()).unwrap();
            hit.map(|hit| hit.distance() * PIXELS as f32)
        }));
        true
    }

    fn look(&mut self, _: &Scene, points: &[[f32; 2]]) -> Option<(usize, f64)> {
        let [reach, sight] = Self::units([REACH, SIGHT]);
        let (aura, mut count, mut distance) = (Shape::circle(reach), 0, 0.0);
        for point in points.iter().copied().map(Self::units) {
            count += self.world.region(&aura, point, Filter::new()).unwrap().len();
            let nearest = self.world.nearest(point, sight, Filter::new()).unwrap();
            distance += nearest.map_or(0.0, |hit| f64::from(hit.distance() * PIXELS as f32));
        }
        Some((count, distance))
    }

    fn walk(&mut self, walkers: &mut [Walker]) -> bool {
        for w in &walkers[self.walkers.len()..] {
            let size = Self::units([2.0 * Walker::RADIUS, 2.0 * (Walker::RADIUS + Walker::HALF_SEGMENT)]);
            let body = Actor::mobile(Self::units(w.pos)).with(Collider::capsule(size).layers(1).mask(2));
            self.walkers.push(self.world.spawn(body).unwrap());
        }
        for (w, &actor) in walkers.iter_mut().zip(&self.walkers) {
            let moved = self.world.move_by(actor, Self::units(w.vel), Move::walk()).unwrap();
            w.pos = (moved.at() * PIXELS as f32).into();
            w.grounded = moved.on_floor();
        }
        // The peers make no events here, but a game using hitwell would.
        std::hint::black_box(self.world.tick());
        true
    }
}

/// Bullets get to their places by `pass` moves, and so meet all that is on the way.
struct Swept(Hitwell);

impl Contender for Swept {
    fn tick(&mut self, s: &Scene, events: &mut Events) {
        for (&bullet, &by) in self.0.actors.iter().zip(&s.vel[..s.bullets]) {
            self.0.world.move_by(bullet, by, Move::pass()).unwrap();
        }
        self.0.place(s, s.bullets);
        tick(&mut self.0.world, events);
    }
}

struct Spinning {
    world: World,
    actors: Vec<ActorId>,
    ticks: u32,
}

impl Spinning {
    fn new(s: &Scene) -> Spinning {
        let mut world = World::y_up();
        let spawn = |(body, &at): (&Body, &[f32; 2])| {
            let shape = match body.spinner() {
                Spinner::Capsule(size) => Collider::capsule(size),
                Spinner::Polygon(points) => Collider::polygon(points),
            };
            world.spawn(Actor::mobile(at).tag(body.id.into()).with(shape)).unwrap()
        };
        let actors = s.bodies.iter().zip(&s.pos).map(spawn).collect();
        Spinning { world, actors, ticks: 0 }
    }
}

impl Contender for Spinning {
    fn tick(&mut self, s: &Scene, events: &mut Events) {
        for ((&actor, &at), body) in self.actors.iter().zip(&s.pos).zip(&s.bodies) {
            self.world.place(actor, at).unwrap();
            self.world.set_angle(actor, Angle::radians(body.angle(self.ticks))).unwrap();
        }
        self.ticks += 1;
        tick(&mut self.world, events);
    }
}
