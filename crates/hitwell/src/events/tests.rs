//! The fast ways through a tick, against a plain double loop.

use crate::broad_phase::{Reach, Wanted, convex_overlap};
use crate::collide::overlaps;
use crate::math::{Aabb, V};
use crate::{Actor, ActorId, ActorKind, Angle, Collider, ColliderId, Filter, Move, Pose, Shape, Tiles, World};
use fastrand::Rng;
use std::collections::BTreeSet;

type Pairs = BTreeSet<(ColliderId, ColliderId)>;

fn double_loop(world: &World) -> Pairs {
    let colliders: Vec<_> = world.store.colliders().map(|collider| (collider, collider.placed().bounds())).collect();
    let mut pairs = Pairs::new();
    for (nth, &(a, bounds)) in colliders.iter().enumerate() {
        let near = bounds.padded(2.0 * world.store.tolerance().at(bounds.min.abs().max(bounds.max.abs())));
        let met =
            colliders[nth + 1..].iter().filter(|&&(b, other)| near.meets(other) && a.can_meet(b) && a.overlaps(b));
        pairs.extend(met.map(|(b, _)| (a.id(), b.id())));
    }
    pairs
}

fn seeds() -> u64 {
    std::env::var("HITWELL_SEEDS").map_or(30, |count| count.parse().unwrap())
}

/// A random game, with its own habits.
struct Game {
    rng: Rng,
    world: World,
    actors: Vec<(ActorId, [f32; 2])>,
    centers: Vec<[f32; 2]>,
    unit: f32,
    /// How far from a centre things are put.
    spread: f32,
    kinds_of_layer: u64,
    /// The share of colliders that are not plain circles and squares.
    oddness: f32,
    fixed_share: f32,
    on_whole_numbers: bool,
}

impl Game {
    fn new(seed: u64) -> Game {
        let mut game = Game::empty(seed, 200.0);
        (0..[5, 60, 400][game.rng.usize(..3)]).for_each(|_| game.spawn());
        game
    }

    fn empty(seed: u64, spread: f32) -> Game {
        let mut rng = Rng::with_seed(seed);
        let far = [0.0, 0.0, 3e3, 5e5, 9e8][rng.usize(..5)];
        let centers = (0..rng.usize(1..4)).map(|_| [0; 2].map(|_| (rng.f32() * 2.0 - 1.0) * far)).collect();
        Game {
            world: if rng.bool() { World::new() } else { World::y_up() },
            actors: Vec::new(),
            centers,
            spread,
            unit: [1.0, 1.0, 1.0 / 32.0][rng.usize(..3)],
            kinds_of_layer: [1, 3, 7, 7][rng.usize(..4)],
            oddness: [0.0, 0.05, 0.5, 1.0][rng.usize(..4)],
            fixed_share: [0.0, 0.2, 0.7][rng.usize(..3)],
            on_whole_numbers: rng.bool(),
            rng,
        }
    }

    fn length(&mut self, most: f32) -> f32 {
        let length = (self.rng.f32() * 2.0 - 1.0) * most;
        self.unit * if self.on_whole_numbers { length.round() } else { length }
    }

    fn point(&mut self) -> [f32; 2] {
        self.centers[self.rng.usize(..self.centers.len())].map(|center| center + self.length(self.spread))
    }

    fn angle(&mut self) -> Angle {
        Angle::degrees([0.0, 90.0, self.rng.f32() * 360.0][self.rng.usize(..3)])
    }

    fn collider(&mut self) -> Collider {
        let odd = self.rng.f32() < self.oddness;
        let most = if odd { [0.0, 1.0, 24.0, 24.0, 300.0, 1e5][self.rng.usize(..6)] } else { 24.0 };
        let [a, b] = [0; 2].map(|_| self.length(most).abs());
        let mut collider = match self.rng.usize(..if odd { 8 } else { 2 }) {
            0 => Collider::circle(a / 2.0),
            1 => Collider::rect([a, b]),
            2 => Collider::capsule([a, b]),
            3 => Collider::segment([-a, 0.0], [b, a]),
            4 => Collider::polyline([[-a, 0.0], [b + 1.0, a], [0.0, -b]]),
            5 | 6 => {
                let corners = self.rng.u8(3..11);
                let corner = |nth: u8| (f32::from(nth) * std::f32::consts::TAU / f32::from(corners)).sin_cos();
                Collider::polygon((0..corners).map(corner).map(|(sin, cos)| [(a + 0.5) * cos, (b + 0.5) * sin]))
            }
            _ => {
                let (cell, size) =
                    ([a / 4.0 + 1.0, b / 4.0 + 1.0], [[3, 2], [3, 2], [3, 2], [9, 8]][self.rng.usize(..4)]);
                let tiles = Tiles::from_fn(cell, size, |[x, y]| {
                    ['#', '#', '.', '/', 'o'][self.rng.usize(..=(x + y).min(4) as usize)]
                });
                let slope = Shape::polygon([[0.0, 0.0], [cell[0], 0.0], [0.0, cell[1]]]);
                Collider::tiles(tiles.legend('/', slope).legend('o', Shape::circle(cell[0])))
            }
        };
        if odd && self.rng.bool() {
            collider =
                collider.offset([self.length(20.0), self.length(20.0)]).angle(self.angle()).strict(self.rng.bool());
        }
        collider
            .sensor(self.rng.u8(..4) == 0)
            .layers(self.rng.u64(1..=self.kinds_of_layer))
            .mask(self.rng.u64(1..=self.kinds_of_layer))
    }

    fn spawn(&mut self) {
        let kind = if self.rng.f32() < self.fixed_share { ActorKind::Fixed } else { ActorKind::Mobile };
        let actor = Actor::new(kind, self.point()).with(self.collider());
        let velocity = [self.length(3.0), self.length(3.0)];
        self.actors.push((self.world.spawn(actor).unwrap(), velocity));
    }

    fn edit(&mut self) {
        let nth = self.rng.usize(..self.actors.len());
        let actor = self.actors[nth].0;
        let collider = self.world.actor(actor).unwrap().colliders().last();
        let (at, angle, other) = (self.point(), self.angle(), self.collider());
        let cell = [self.rng.u32(..4), self.rng.u32(..4)];
        match (self.rng.usize(..9), collider) {
            (0, _) => {
                assert!(self.world.despawn(self.actors.swap_remove(nth).0).unwrap());
                self.spawn();
            }
            (1, Some(collider)) => assert!(self.world.detach(collider).unwrap()),
            (2, Some(collider)) => self.world.set(collider, |_| other).unwrap(),
            (3, Some(collider)) => self.world.set(collider, |it| it.enabled(self.rng.bool())).unwrap(),
            (4, Some(collider)) => _ = self.world.set_tile(collider, cell, ['#', '.'][self.rng.usize(..2)]),
            (5, _) if self.oddness > 0.0 => _ = self.world.attach(actor, other).unwrap(),
            (6, _) => self.world.set_kind(actor, [ActorKind::Fixed, ActorKind::Mobile][self.rng.usize(..2)]).unwrap(),
            (7, _) => self.world.set_angle(actor, angle).unwrap(),
            _ => self.world.place(actor, at).unwrap(),
        }
    }

    fn advance(&mut self) {
        for &(id, velocity) in &self.actors {
            let actor = self.world.actor(id).unwrap();
            let (at, angle) = (actor.at(), actor.angle().to_degrees());
            if actor.kind() == ActorKind::Mobile {
                self.world.place(id, at + velocity).unwrap();
                self.world
                    .set_angle(id, Angle::degrees(if angle % 90.0 == 0.0 { angle } else { angle + 3.0 }))
                    .unwrap();
            }
        }
    }

    /// Moves some actors by sweeping them, which spares the tick its search for what is fixed.
    fn sweep(&mut self) {
        for _ in 0..self.rng.usize(..8) {
            let (id, velocity) = self.actors[self.rng.usize(..self.actors.len())];
            let how = [Move::pass(), Move::stop(), Move::slide(), Move::walk()][self.rng.usize(..4)];
            _ = self.world.move_by(id, velocity.map(|speed| 3.0 * speed), how);
        }
    }

    /// Spawns a great many of one kind, which calls for new groups. Their going calls for new rows.
    fn burst(&mut self, kind: ActorKind) -> Vec<ActorId> {
        let spark = self.collider().shape(Shape::circle(self.unit));
        let sparks: Vec<_> =
            (0..1400).map(|nth| if nth < 50 { self.point() } else { [nth as f32 * 5e3, -9e8] }).collect();
        sparks.into_iter().map(|at| self.world.spawn(Actor::new(kind, at).with(spark.clone())).unwrap()).collect()
    }

    /// A query makes the index keep up with every write.
    fn query(&mut self) {
        let near = Aabb::around(self.point().into(), V::splat(30.0 * f64::from(self.unit)));
        let mut found = BTreeSet::new();
        self.world.store.near(near, Wanted { mask: 1, layers: None, sensors: true }, |collider| {
            assert!(found.insert(collider.id()))
        });
        for collider in self.world.store.colliders() {
            let wanted = collider.is_enabled() && collider.layers() & 1 != 0;
            let (mut is_met, spare) = (false, &mut [V::ZERO; 4]);
            let near = crate::shape::Piece::new(near, &[], 0.0, 0).to_core(spare);
            collider.placed().each_piece(Aabb::EVERYWHERE, &mut |piece| {
                is_met |= crate::collide::distance_within(near, piece.convex().core(), 0.0).is_some();
            });
            assert!(if found.contains(&collider.id()) { wanted } else { !(wanted && is_met) });
        }
    }
}

#[test]
fn events_are_the_difference_that_a_double_loop_finds_in_the_order_of_their_handles() {
    for seed in 0..seeds() {
        let (mut game, mut before) = (Game::new(seed), Pairs::new());
        for spell in 0..4 {
            let [busy, asks, queries] = [0; 3].map(|_| game.rng.bool());
            let edits = [0, 1, 2, 30][game.rng.usize(..4)];
            for tick in 0..20 {
                (0..edits).for_each(|_| game.edit());
                if busy {
                    game.advance();
                }
                if queries {
                    game.query();
                }
                if tick == 7 {
                    game.world = game.world.clone();
                }
                let events = game.world.tick();
                let got: Vec<_> = events.iter().map(|e| (e.is_begin(), (e.a().collider(), e.b().collider()))).collect();
                let now = double_loop(&game.world);
                let ends = before.difference(&now).map(|&pair| (false, pair));
                let want: Vec<_> = ends.chain(now.difference(&before).map(|&pair| (true, pair))).collect();
                assert_eq!(got, want, "seed {seed}, spell {spell}, tick {tick}");
                if asks {
                    let listed = game.world.colliders().flat_map(|a| a.overlaps().map(move |b| (a.id(), b)));
                    assert_eq!(listed.filter(|(a, b)| a < b).collect::<Pairs>(), now, "seed {seed}");
                }
                before = now;
            }
        }
    }
}

#[test]
fn overlaps_after_moves_and_edits_in_any_order_are_those_that_a_double_loop_finds() {
    for seed in 0..seeds() {
        let (mut game, mut heard) = (Game::new(seed), Pairs::new());
        let mut sparks = Vec::new();
        for tick in 0..12 {
            if tick == 3 && seed % 3 == 0 {
                sparks = game.burst(if seed % 4 == 0 { ActorKind::Fixed } else { ActorKind::Mobile });
            } else if tick == 5 {
                sparks.drain(..).for_each(|spark| assert!(game.world.despawn(spark).unwrap()));
            }
            play(&mut game, &mut heard, seed);
        }
    }
}

/// With so few colliders, each edit may be of the last that some other can meet.
#[test]
fn so_are_those_of_a_handful_of_actors_close_together() {
    for seed in 0..50 * seeds() {
        let (mut game, mut heard) = (Game::empty(seed, 12.0), Pairs::new());
        (game.kinds_of_layer, game.fixed_share, game.oddness) = (7, 0.4, 0.0);
        (0..5).for_each(|_| game.spawn());
        (0..40).for_each(|_| play(&mut game, &mut heard, seed));
    }
}

/// Does a few things and ticks. `heard` has the pairs that have begun and not ended.
fn play(game: &mut Game, heard: &mut Pairs, seed: u64) {
    for _ in 0..game.rng.usize(..5) {
        [Game::sweep, Game::sweep, Game::edit, Game::advance, Game::query][game.rng.usize(..5)](game);
    }
    for event in game.world.tick() {
        let pair = (event.a().collider(), event.b().collider());
        assert!(if event.is_begin() { heard.insert(pair) } else { heard.remove(&pair) }, "seed {seed}");
    }
    assert_eq!(*heard, double_loop(&game.world), "seed {seed}");
}

#[test]
fn a_region_finds_what_a_scan_does_among_movers_that_keep_moving() {
    let mut met = 0;
    for seed in 0..seeds() {
        let mut game = Game::new(seed);
        for _ in 0..8 {
            game.advance();
            let (length, sensors) = (game.length(600.0).abs() + 1.0, game.rng.bool());
            let bent = Shape::polyline([[-length, 0.0], [0.0, 9.0], [length, 0.0]]);
            let shape = [Shape::rect([length, 2.0]), Shape::capsule([3.0, length]), bent][game.rng.usize(..3)].clone();
            let (pose, store) = (Pose::new(game.point()).with_angle(game.angle()), &game.world.store);
            let probe = shape.checked_at(pose, store.y_up()).unwrap();
            let seen = store.colliders().filter(|it| it.is_enabled() && (sensors || !it.is_sensor()));
            let scanned = seen.filter(|it| overlaps(&probe, &it.placed(), store.tolerance(), it.is_strict()));
            let want: Vec<_> = scanned.map(|it| it.id()).collect();
            let mut got = game.world.region(&shape, pose, Filter::new().sensors(sensors)).unwrap();
            // Strict ones also count where the shape lies in a seam between them.
            got.retain(|id| want.contains(id) || !store.collider_at(id.index).is_strict());
            assert_eq!(got, want, "seed {seed}");
            met += got.len();
        }
    }
    assert!(met as u64 > seeds(), "{met}");
}

#[test]
fn hulls_decide_most_pairs_and_never_against_the_geometry() {
    let (mut close, mut decided) = (0, 0);
    for seed in 0..300 {
        let mut game = Game::new(seed);
        (game.world, game.oddness) = (World::new(), 1.0);
        let reach = Reach::new(game.world.store.tolerance());
        for _ in 0..40 {
            let actors = [0; 2].map(|_| Actor::mobile(game.point()).angle(game.angle()).with(game.collider()));
            let [a, b] = actors.map(|actor| game.world.spawn(actor).unwrap());
            let [first, second] = [a, b].map(|actor| game.world.actor(actor).unwrap().colliders().next().unwrap());
            // Brings them from far apart, through every close call, to deep in each other.
            for gap in [5.0, 0.1, 0.003, 0.0018, 0.0016, 0.0, -0.002, -1.0, -9.0] {
                let contact = game.world.contact(first, second).unwrap();
                let at = game.world.actor(a).unwrap().at() + contact.normal() * (gap - contact.distance());
                let store = &game.world.place(a, at).map(|()| &game.world.store);
                let Ok(store) = store else { break };
                let [a, b] = [first, second].map(|collider| store.collider_at(collider.index));
                let convex = |row: u32| (store.index.movers.hull(row), store.index.movers.aabb(row));
                let [one, other] = [a, b].map(|collider| convex(collider.row().unwrap()));
                if [one, other].iter().any(|(hull, aabb)| hull.is_none() && aabb.radius().is_none()) {
                    break;
                }
                let verdict = convex_overlap(one, other, reach);
                assert!(verdict.is_none_or(|verdict| verdict == a.overlaps(b)), "seed {seed}, gap {gap}");
                (close, decided) = (close + 1, decided + usize::from(verdict.is_some()));
            }
        }
    }
    assert!(close > 10_000 && decided > close / 2, "{decided} of {close}");
}
