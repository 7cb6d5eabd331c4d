//! Queries among movers, however their changes and the queries fall between each other.

use crate::support::*;
use fastrand::Rng;
use hitwell::{Actor, ActorId, ActorKind, Collider, ColliderRef, Filter, Hit, Pose, Shape, Vec2, World};

struct Game {
    world: World,
    actors: Vec<(ActorId, Pose, Collider)>,
}

impl Game {
    fn spawn(&mut self, rng: &mut Rng) {
        let body = Collider::new(convex(rng)).layers(1 << rng.u8(..2)).strict(rng.u8(..8) == 0);
        let (at, body) = (pose(rng, 200), if rng.u8(..4) == 0 { body.offset(point(rng, 8)) } else { body });
        let id = self.world.spawn(actor(ActorKind::Mobile, at, &body).tag(rng.u64(..))).unwrap();
        self.actors.push((id, at, body));
    }

    fn change(&mut self, rng: &mut Rng) {
        let nth = rng.usize(..self.actors.len());
        let (id, at, _) = &mut self.actors[nth];
        match rng.u8(..12) {
            0 => {
                self.world.despawn(self.actors.swap_remove(nth).0).unwrap();
                self.spawn(rng);
            }
            1 => {
                *at = at.with_angle(pose(rng, 0).angle());
                self.world.set_angle(*id, at.angle()).unwrap();
            }
            way => {
                let to = if way == 2 { point(rng, 200) } else { at.at() + point(rng, 4) * 0.25 };
                *at = Pose::new(to).with_angle(at.angle());
                self.world.place(*id, to).unwrap();
            }
        }
    }

    /// The same colliders in a new world, where they are fixed and so have an index of another kind.
    fn frozen(&self) -> World {
        let mut frozen = World::new();
        for (id, at, body) in &self.actors {
            frozen.spawn(actor(ActorKind::Fixed, *at, body).tag(self.world.actor(*id).unwrap().tag())).unwrap();
        }
        frozen
    }
}

fn actor(kind: ActorKind, at: Pose, body: &Collider) -> Actor {
    Actor::new(kind, at.at()).angle(at.angle()).with(body.clone())
}

/// The tags in a region and on a ray, and the distances of the nearest few.
fn answers(world: &World, (probe, from, to, filter): &(Shape, Vec2, Vec2, Filter)) -> [Vec<u64>; 3] {
    let region = world.region(probe, *from, *filter).unwrap();
    assert!(region.is_sorted());
    let tag = |id| world.actor(world.collider(id).unwrap().actor()).unwrap().tag();
    let nearest = world.nearest_few(*to, 5, f32::INFINITY, *filter).unwrap();
    let mut answers: [Vec<u64>; 3] = [
        region.into_iter().map(tag).collect(),
        world.ray_all(*from, *to, *filter).unwrap().iter().map(Hit::tag).collect(),
        nearest.iter().map(|hit| hit.distance().to_bits().into()).collect(),
    ];
    answers.iter_mut().for_each(|list| list.sort_unstable());
    answers
}

#[test]
fn queries_find_among_movers_what_they_find_among_the_same_things_fixed() {
    for seed in 0..12 {
        let (rng, mut game) = (&mut Rng::with_seed(seed), Game { world: World::new(), actors: Vec::new() });
        (0..[3, 40, 300][seed as usize % 3]).for_each(|_| game.spawn(rng));
        let mut saves = Vec::new();
        for step in 0..120 {
            (0..[0, 1, 1, 5, 20, 30, 400][rng.usize(..7)]).for_each(|_| game.change(rng));
            match rng.u8(..8) {
                0 | 1 => _ = game.world.tick(),
                2 => saves.push((game.world.save(), game.actors.clone())),
                3 if !saves.is_empty() => {
                    let (save, actors) = &saves[rng.usize(..saves.len())];
                    game.world.restore(save);
                    game.actors.clone_from(actors);
                }
                _ => {}
            }
            let frozen = game.frozen();
            for _ in 0..rng.u8(..4) {
                let filter = Filter::new().mask(rng.u64(1..4)).strict(rng.u8(..4) == 0);
                let question = (convex(rng), point(rng, 200), point(rng, 300), filter);
                assert_eq!(answers(&game.world, &question), answers(&frozen, &question), "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_collider_is_found_where_it_is_whichever_layers_were_searched_while_its_actor_moved() {
    for seed in 0..300 {
        let (rng, mut world) = (&mut Rng::with_seed(seed), World::new());
        let body = |rng: &mut Rng| Collider::circle(8.0).layers(1 << rng.u8(..4));
        let actors = [(); 4].map(|()| world.spawn(Actor::mobile(point(rng, 50)).with(body(rng))).unwrap());
        for step in 0..60 {
            let actor = actors[rng.usize(..actors.len())];
            let (at, kind) = world.actor(actor).map(|it| (it.at(), it.kind())).unwrap();
            let other_kind = if kind == ActorKind::Mobile { ActorKind::Platform } else { ActorKind::Mobile };
            match rng.u8(..16) {
                0 => _ = world.attach(actor, body(rng)).unwrap(),
                1 => world.set_kind(actor, other_kind).unwrap(),
                2 => _ = world.tick(),
                // So many that its layers are no longer followed, though others are.
                3 => (0..40).for_each(|_| world.place(actor, point(rng, 50)).unwrap()),
                4 => world = world.clone(),
                _ => world.place(actor, at + Vec2::new(0.5, 0.0)).unwrap(),
            }
            // Later layers are first searched later.
            let (mask, edge) = (1 << rng.u8(..=step / 16), world.actor(actor).unwrap().at() + Vec2::new(7.9, 0.0));
            let is_there = |it: &ColliderRef| {
                it.layers() == mask && world.actor(it.actor()).unwrap().at().distance(edge) <= 8.0 + 0.001
            };
            let expected = Vec::from_iter(world.colliders().filter(is_there).map(|it| it.id()));
            assert_eq!(world.point(edge, Filter::new().mask(mask)).unwrap(), expected, "seed {seed}, step {step}");
        }
    }
}
