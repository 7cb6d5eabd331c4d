//! Sight and the nearest few, beside what a game would otherwise build them from.

use crate::clock::{Clock, middle};
use crate::contenders::hitwell::Hitwell;
use crate::finding::{Finding, Target};
use crate::workloads::{Rng, Scene};
use hitwell::{Actor, Angle, Collider, Filter, Vec2, World};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use parry2d::math::Pose;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Cuboid;
use rstar::RTree;
use std::num::NonZero;

const ROUNDS: usize = 9;

/// The most by which two libraries' answers may differ, as a share. A fast wrong answer does not count.
fn agreement(what: &str, [ours, theirs]: [f64; 2], share: f64) -> Option<Finding> {
    let (off, detail) = ((ours / theirs - 1.0).abs(), format!("{ours} for {theirs}"));
    Some(Finding::new(format!("{what} wrong by"), off, Target::AtMost(share), detail)).filter(|it| !it.holds())
}

/// A light that reaches all of a screen with 50 crates on it, half of them turned, from 200 places between them.
pub fn visible() -> Vec<Finding> {
    const REACH: f32 = 1000.0;
    let (mut rng, mut world, mut crates) = (Rng::seeded(), World::new(), Vec::new());
    for nth in 0..50 {
        let at = [rng.range(0.0, 800.0), rng.range(0.0, 600.0)];
        let (size, turn) =
            ([(); 2].map(|()| rng.range(16.0, 48.0)), if nth % 2 == 0 { 0.0 } else { rng.range(0.0, 3.0) });
        world.spawn(Actor::fixed(at).angle(Angle::radians(turn)).with(Collider::rect(size))).unwrap();
        crates.push((Pose::new(at.into(), turn), Cuboid::new(size.map(|side| side / 2.0).into())));
    }
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, crates.iter().map(|(pose, it)| it.aabb(pose)).enumerate());
    let places = std::iter::repeat_with(|| [rng.range(0.0, 800.0), rng.range(0.0, 600.0)]);
    let eyes: Vec<_> = places.filter(|&at| world.point(at, Filter::new()).unwrap().is_empty()).take(200).collect();
    let ways: Vec<[f32; 2]> = (0..360u16).map(|nth| Angle::degrees(nth.into()).direction().into()).collect();

    let by_polygon = |&eye: &[f32; 2]| {
        let corners = world.visible(eye, REACH, Filter::new()).unwrap();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(a, b): (&Vec2, &Vec2)| f64::from(a.x * b.y - a.y * b.x) / 2.0).sum::<f64>()
    };
    let by_rays = |&eye: &[f32; 2]| {
        let reach = |&way: &[f32; 2]| {
            let ray = Ray::new(eye.into(), way.into());
            let cast = |nth: u32, best| crates[nth as usize].1.cast_ray(&crates[nth as usize].0, &ray, best, true);
            tree.cast_ray(&ray, REACH, cast).map_or(REACH, |hit| hit.1)
        };
        ways.iter().map(|way| f64::from(reach(way).powi(2)) * std::f64::consts::PI / 360.0).sum::<f64>()
    };
    let mut areas = [0.0; 2];
    let times = middle((0..ROUNDS).map(|_| {
        let ours = Clock::Thread.time(|| areas[0] = eyes.iter().map(by_polygon).sum());
        [ours, Clock::Thread.time(|| areas[1] = eyes.iter().map(by_rays).sum())].map(|all| all / eyes.len() as f64)
    }));
    let speed = Finding::ratio("visible: a polygon, in 360 of Parry's rays", times, Target::AtMost(1.0));
    [speed].into_iter().chain(agreement("visible: area", areas, 0.02)).collect()
}

/// Each frame 10,000 movers are placed, and 500 of them ask for the nearest 8. The trees know only points, so all
/// the movers are circles of one size.
pub fn nearest() -> Vec<Finding> {
    const FEW: NonZero<usize> = NonZero::new(8).unwrap();
    const RADIUS: f32 = 8.0;
    let mut scene = Scene::swarm_of(10_000);
    scene.bodies.iter_mut().for_each(|body| (body.half, body.circle) = (RADIUS, true));
    let mut game = Hitwell::<1>::new(&scene);
    let to_rim = |squared: f32| f64::from((squared.sqrt() - RADIUS).max(0.0));
    let (mut sums, mut frames) = ([0.0; 3], Vec::new());
    for _ in 0..10 * ROUNDS {
        scene.step();
        let seekers = || scene.pos.iter().step_by(20);
        let ours = Clock::Thread.time(|| {
            game.place(&scene, 0);
            let found = seekers().flat_map(|&at| game.world.nearest_few(at, FEW.get(), f32::INFINITY, Filter::new()));
            sums[0] += found.flatten().map(|hit| f64::from(hit.distance())).sum::<f64>();
        });
        game.world.tick();
        let kiddo = Clock::Thread.time(|| {
            let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&scene.pos).expect("a tree");
            let found = seekers().flat_map(|at| tree.query(at).nearest_n::<SquaredEuclidean<f32>>(FEW).execute());
            sums[1] += found.map(|near| to_rim(near.distance)).sum::<f64>();
        });
        let rstar = Clock::Thread.time(|| {
            let tree = RTree::bulk_load(scene.pos.clone());
            let found = seekers().flat_map(|&at| tree.nearest_neighbor_iter_with_distance_2(at).take(FEW.get()));
            sums[2] += found.map(|(_, squared)| to_rim(squared)).sum::<f64>();
        });
        frames.push([ours, kiddo, rstar]);
    }
    let beside = |(peer, name): (usize, &str)| {
        let times = middle(frames.iter().map(|frame| [frame[peer], frame[0]]));
        let speed = Finding::ratio(format!("nearest: times faster than {name}"), times, Target::AtLeast(1.0));
        [speed].into_iter().chain(agreement("nearest: distances", [sums[0], sums[peer]], 1e-4))
    };
    [(1, "kiddo"), (2, "rstar")].into_iter().flat_map(beside).collect()
}
