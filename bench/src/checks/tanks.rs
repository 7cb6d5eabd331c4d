//! 1,000 tanks that turn and slide among rocks, but pass through each other.
//!
//! Neither peer can sweep a turn and give way, so each does what is cheaper: Parry sets the angle and pushes out by
//! contacts before it casts the slide, and Rapier sets the angle for its character controller, or simulates bodies.

use crate::clock::Clock;
use crate::finding::{Finding, Target};
use crate::workloads::Rng;
use hitwell::{Actor, ActorId, Angle, Collider, Move, Vec2, World};
use parry2d::bounding_volume::BoundingVolume;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{self, ShapeCastOptions};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

const TANKS: usize = 1000;
const SIZE: [f32; 2] = [32.0, 20.0];
const SPEED: f32 = 2.0;
/// Each square of this side has a rock in it.
const PLOT: f32 = 96.0;
const PLOTS: usize = 48;
const TICKS: usize = 240;
const ROUNDS: usize = 5;
/// Rapier's metres to a pixel.
const SCALE: f32 = 1.0 / 16.0;

struct Field {
    rocks: Vec<([f32; 2], Vec<[f32; 2]>)>,
    tanks: Vec<Tank>,
    /// The radians that each tank turns in a tick, anew for each second.
    steering: Vec<Vec<f32>>,
}

#[derive(Clone, Copy)]
struct Tank {
    at: [f32; 2],
    angle: f32,
}

/// Turns each tank by its steering, and then drives it forward.
type Drive = Box<dyn FnMut(&mut [Tank], &[f32])>;

fn field() -> Field {
    let mut rng = Rng::seeded();
    let rock = |nth: usize| {
        let at = [nth % PLOTS, nth / PLOTS].map(|plot| (plot as f32 + 0.5) * PLOT + rng.range(-16.0, 16.0));
        let (radius, corners) = (rng.range(10.0, 26.0), 5 + nth % 4);
        let corner = |corner: usize| {
            let angle = (corner as f32 + rng.range(0.0, 0.6)) * std::f32::consts::TAU / corners as f32;
            [radius * angle.cos(), radius * angle.sin()]
        };
        (at, (0..corners).map(corner).collect())
    };
    let rocks = (0..PLOTS * PLOTS).map(rock).collect();
    // The corners of the plots are clear.
    let tank = |_| Tank { at: [(); 2].map(|()| rng.range(5.0, 43.0).round() * PLOT), angle: rng.range(-3.0, 3.0) };
    let tanks = (0..TANKS).map(tank).collect();
    let steering = (0..TICKS / 60).map(|_| (0..TANKS).map(|_| rng.range(-0.05, 0.05)).collect()).collect();
    Field { rocks, tanks, steering }
}

fn hitwell(field: &Field) -> Drive {
    let mut world = World::new();
    for (at, corners) in &field.rocks {
        world.spawn(Actor::fixed(*at).with(Collider::polygon(corners.iter().copied()))).unwrap();
    }
    let hull = || Collider::rect(SIZE).layers(2).mask(1);
    let spawn = |tank: &Tank| world.spawn(Actor::mobile(tank.at).angle(Angle::radians(tank.angle)).with(hull()));
    let actors: Vec<ActorId> = field.tanks.iter().map(spawn).map(Result::unwrap).collect();
    Box::new(move |tanks, steering| {
        for ((tank, &steer), &actor) in tanks.iter_mut().zip(steering).zip(&actors) {
            let angle = world.turn(actor, Angle::radians(steer), Move::slide()).unwrap().angle();
            let at = world.move_by(actor, angle.direction() * SPEED, Move::slide()).unwrap().at();
            *tank = Tank { at: at.into(), angle: angle.to_radians() };
        }
    })
}

fn rocks(field: &Field, scale: f32) -> Vec<(Pose, SharedShape)> {
    let rock = |(at, corners): &([f32; 2], Vec<[f32; 2]>)| {
        let shape = SharedShape::convex_polyline(corners.iter().map(|&corner| Vector::from(corner) * scale).collect());
        (Pose::from_translation(Vector::from(*at) * scale), shape.expect("a convex rock"))
    };
    field.rocks.iter().map(rock).collect()
}

fn hull(scale: f32) -> Cuboid {
    Cuboid::new(Vector::from(SIZE) * scale / 2.0)
}

fn parry(field: &Field) -> Drive {
    const SKIN: f32 = 0.05;
    let (rocks, hull, mut near) = (rocks(field, 1.0), hull(1.0), Vec::new());
    let leaves = rocks.iter().map(|(pose, shape)| shape.compute_aabb(pose)).enumerate();
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    Box::new(move |tanks, steering| {
        for (tank, steer) in tanks.iter_mut().zip(steering) {
            tank.angle += steer;
            let mut pose = Pose::new(tank.at.into(), tank.angle);
            near.clear();
            near.extend(tree.intersect_aabb(&hull.aabb(&pose).loosened(SPEED + 1.0)));
            let near = || near.iter().map(|&rock| &rocks[rock as usize]);
            for (at, rock) in near() {
                if let Ok(Some(contact)) = query::contact(&pose, &hull, at, &**rock, SKIN) {
                    pose.translation += contact.normal2 * (SKIN - contact.dist);
                }
            }
            let mut rest = pose.rotation * Vector::X * SPEED;
            for _ in 0..3 {
                let options =
                    ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..<_>::default() };
                let cast = |(at, rock): &(Pose, SharedShape)| {
                    query::cast_shapes(&pose, rest, &hull, at, Vector::ZERO, &**rock, options).unwrap()
                };
                let Some(hit) = near().filter_map(cast).min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
                else {
                    pose.translation += rest;
                    break;
                };
                pose.translation += rest * hit.time_of_impact + hit.normal2 * SKIN;
                rest = (rest - hit.normal2 * rest.dot(hit.normal2)) * (1.0 - hit.time_of_impact);
            }
            tank.at = pose.translation.into();
        }
    })
}

fn rapier_world(field: &Field) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    for (pose, shape) in rocks(field, SCALE) {
        world.insert_collider(ColliderBuilder::new(shape).position(pose).friction(0.0), None);
    }
    world.step();
    world
}

fn rapier_controller(field: &Field) -> Drive {
    let (world, hull) = (rapier_world(field), hull(SCALE));
    // Seen from above, no slope is too steep.
    let (max_slope_climb_angle, min_slope_slide_angle) = (std::f32::consts::PI, 0.0);
    let controller = KinematicCharacterController {
        snap_to_ground: None,
        max_slope_climb_angle,
        min_slope_slide_angle,
        ..<_>::default()
    };
    Box::new(move |tanks, steering| {
        let queries = world.query_pipeline();
        for (tank, steer) in tanks.iter_mut().zip(steering) {
            tank.angle += steer;
            let pose = Pose::new(Vector::from(tank.at) * SCALE, tank.angle);
            let by = pose.rotation * Vector::X * SPEED * SCALE;
            let moved = controller.move_shape(1.0 / 60.0, &queries, &hull, &pose, by, |_| {});
            tank.at = (Vector::from(tank.at) + moved.translation / SCALE).into();
        }
    })
}

fn rapier_bodies(field: &Field) -> Drive {
    let mut world = rapier_world(field);
    let groups = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);
    let spawn = |tank: &Tank| {
        let body = RigidBodyBuilder::dynamic().translation(Vector::from(tank.at) * SCALE).rotation(tank.angle);
        world.insert(body, ColliderBuilder::new(SharedShape::new(hull(SCALE))).friction(0.0).collision_groups(groups)).0
    };
    let bodies: Vec<RigidBodyHandle> = field.tanks.iter().map(spawn).collect();
    Box::new(move |tanks, steering| {
        for (&body, steer) in bodies.iter().zip(steering) {
            let body = &mut world.bodies[body];
            body.set_angvel(steer * 60.0, true);
            body.set_linvel(*body.rotation() * Vector::X * SPEED * SCALE * 60.0, true);
        }
        world.step();
        for (tank, &body) in tanks.iter_mut().zip(&bodies) {
            let body = &world.bodies[body];
            *tank = Tank { at: (body.translation() / SCALE).into(), angle: body.rotation().angle() };
        }
    })
}

struct Run {
    /// Milliseconds a tick.
    time: f64,
    /// The share of its speed that a tank made good.
    progress: f64,
    ends: Vec<Tank>,
}

fn run(field: &Field, mut drive: Drive) -> Run {
    let (mut tanks, mut time, mut gone) = (field.tanks.clone(), 0.0, 0.0);
    for tick in 0..TICKS {
        let before = tanks.clone();
        time += Clock::Thread.time(|| drive(&mut tanks, &field.steering[tick / 60]));
        gone +=
            tanks.iter().zip(before).map(|(now, then)| f64::from(Vec2::from(now.at).distance(then.at))).sum::<f64>();
    }
    Run { time: time / TICKS as f64, progress: gone / (f64::from(SPEED) * (TICKS * TANKS) as f64), ends: tanks }
}

pub fn tanks() -> Vec<Finding> {
    type Entry = (&'static str, fn(&Field) -> Drive);
    let entries: [Entry; 4] = [
        ("hitwell", hitwell),
        ("parry", parry),
        ("rapier's controller", rapier_controller),
        ("rapier's bodies", rapier_bodies),
    ];
    let field = field();
    let round = || entries.map(|(name, new)| (name, run(&field, new(&field))));
    let faster = |a: (&'static str, Run), b: (&'static str, Run)| if b.1.time < a.1.time { b } else { a };
    let mut best = Vec::from(round());
    for _ in 1..ROUNDS {
        best = best.into_iter().zip(round()).map(|(a, b)| faster(a, b)).collect();
    }
    let (_, ours) = best.remove(0);
    let (name, peer) = best.into_iter().reduce(faster).expect("a peer");

    let rocks = rocks(&field, 1.0);
    let is_sunk = |tank: &&Tank| {
        let pose = Pose::new(tank.at.into(), tank.angle);
        let near = rocks.iter().filter(|(at, _)| at.translation.distance(pose.translation) < PLOT);
        near.filter_map(|(at, rock)| query::contact(&pose, &hull(1.0), at, &**rock, 0.0).unwrap())
            .any(|it| it.dist < -0.05)
    };
    let sunk = [&ours, &peer].map(|run| run.ends.iter().filter(is_sunk).count());
    let progress = format!("{:.3} for {:.3}", ours.progress, peer.progress);
    vec![
        Finding::ratio(format!("tanks: times faster than {name}"), [peer.time, ours.time], Target::AtLeast(2.0)),
        Finding::new(
            "tanks: progress, over the peer's",
            ours.progress / peer.progress,
            Target::AtLeast(0.95),
            progress,
        ),
        Finding::new("tanks: sunk", sunk[0] as f64, Target::AtMost(0.0), format!("the peer has {}", sunk[1])),
    ]
}
