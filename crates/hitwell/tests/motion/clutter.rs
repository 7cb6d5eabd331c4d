//! Random moves among random solids never end inside one and never get through one.

use crate::bodies::{any_displacement, any_move, any_shape, clutter, convex, outline, turned};
use crate::scene::{Frame, Scene, between, distance, pick, point, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{ActorId, ActorKind, Collider, Move, Shape};

pub fn wander(rng: &mut Rng, scene: &mut Scene, body: ActorId, moves: usize) {
    for _ in 0..moves {
        let (from, by, how) = (scene.at(body), any_displacement(rng), any_move(rng, &scene.frame));
        let preview = scene.world.preview(body, scene.frame.vector(by), how).unwrap();
        let moved = scene.go(body, by, how);
        assert_eq!(preview, moved);
        assert!(!moved.is_stuck());
        scene.expect_free(body);
        let at = scene.at(body);
        assert!(at[0].abs() < 190.0 && at[1].abs() < 190.0, "it left the room");
        if [Move::slide(), Move::stop(), Move::bounce()].contains(&how) {
            let asked = [from[0] + by[0], from[1] + by[1]];
            assert!(distance(from, at) <= distance(from, asked) + 3.0 * scene.tol);
            assert!(!moved.hits().is_empty() || distance(at, asked) <= 3.0 * scene.tol, "nothing blocked it");
        }
    }
}

#[test]
fn a_convex_body_stays_out_of_everything_for_200_000_moves() {
    seeds(800, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 30, any_shape);
        let shape = convex(rng, &scene.frame, 16.0);
        let body = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape));
        assert!(scene.place_clear(rng, body, 120.0));
        wander(rng, &mut scene, body, 250);
    });
}

#[test]
fn a_body_of_many_concave_colliders_stays_out_of_everything() {
    seeds_and(20, &[575, 1574, 1597, 2716], |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 20, any_shape);
        let frame = scene.frame;
        let collider = |_| {
            let shape = any_shape(rng, &frame, 12.0);
            turned(rng, &frame, shape).offset(frame.vector(point(rng, 12.0)))
        };
        let colliders: Vec<Collider> = (0..3).map(collider).collect();
        let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], colliders.into_iter().take(rng.usize(1..=3)));
        assert!(scene.place_clear(rng, body, 110.0));
        wander(rng, &mut scene, body, 100);
    });
}

#[test]
fn a_point_or_a_line_stays_in_a_room_of_separate_boxes() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        for along in (-5..5).map(|index| index as f32 * 16.0) {
            for [x, y] in [[along, -80.0], [along, 64.0], [-80.0, along], [64.0, along]] {
                scene.block([x, y], [x + 16.0, y + 16.0]);
            }
        }
        let shape = pick(rng, &[Shape::circle(0.0), Shape::rect(scene.frame.size([0.0, 8.0]))]);
        let body = scene.mobile([0.0, 0.0], Collider::new(shape));
        for _ in 0..200 {
            let start = point(rng, 48.0).map(|part| (part / 16.0).round() * 16.0);
            scene.world.place(body, scene.frame.point(start)).unwrap();
            let by = pick(rng, &[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [-2.0, 1.0]]);
            for _ in 0..2 {
                let moved = scene.go(body, by.map(|part| part * 300.0), any_move(rng, &scene.frame));
                assert!(!moved.is_stuck() && scene.at(body).iter().all(|part| part.abs() <= 64.0 + scene.tol));
            }
        }
    });
}

#[test]
fn a_stop_passes_through_nothing_and_ends_touching() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 30, any_shape);
        let shape = convex(rng, &scene.frame, 16.0);
        let body = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape));
        for _ in 0..10 {
            assert!(scene.place_clear(rng, body, 120.0));
            let from = scene.world.actor(body).unwrap().at();
            let moved = scene.go(body, point(rng, 200.0), Move::stop());
            assert!(moved.hits().iter().all(|hit| scene.overlapped(body, false).contains(&hit.actor())));
            assert!(
                moved.hits().is_empty() || moved.on_floor() || moved.on_wall() || moved.on_ceiling() || {
                    // Only a corner that meets a corner is none of these.
                    let point = scene.frame.back(moved.hits()[0].point());
                    distance(point, point.map(f32::round)) <= 3.0 * scene.tol
                }
            );
            for share in (1..40).map(|step| step as f32 / 40.0) {
                scene.world.place(body, from + (moved.at() - from) * share).unwrap();
                scene.expect_free(body);
            }
        }
    });
}

#[test]
fn a_crowd_that_presses_together_never_sinks_into_itself() {
    seeds(6, |rng| {
        let mut scene = Scene::random(rng);
        scene.room(80.0);
        let mut crowd = Vec::new();
        for _ in 0..25 {
            let shape = convex(rng, &scene.frame, 10.0);
            let body = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape));
            assert!(scene.place_clear(rng, body, 64.0));
            crowd.push(body);
        }
        let (goal, shove) = (point(rng, 120.0), u64::from(rng.bool()));
        for _ in 0..60 {
            for &body in &crowd {
                let (at, haste) = (scene.at(body), between(rng, 0.0, 0.1));
                let by = [0, 1].map(|axis| (goal[axis] - at[axis]) * haste);
                let moved = scene.go(body, by, any_move(rng, &scene.frame).shove(shove));
                assert!(!moved.is_stuck());
                moved.shoved().iter().chain([&body]).for_each(|&actor| scene.expect_free(actor));
            }
        }
        assert!(crowd.iter().all(|&body| scene.at(body).iter().all(|part| part.abs() < 80.0)));
    });
}

#[test]
fn a_mirrored_world_gives_the_mirrored_move() {
    seeds(20, |rng| {
        let seed = rng.u64(..);
        let play = |signs| {
            let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new(Frame { signs, ..Frame::PLAIN }));
            clutter(rng, &mut scene, 30, outline);
            let shape = convex(rng, &scene.frame, 16.0);
            let body = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape));
            let one_move = |_| {
                assert!(scene.place_clear(rng, body, 120.0));
                // Not on a grid: where two surfaces are met at the same instant, one of them has to come first.
                let by = [between(rng, -60.0, 60.0), between(rng, -60.0, 60.0)];
                let moved = scene.go(body, by, any_move(rng, &scene.frame));
                (scene.at(body), scene.frame.back(moved.velocity()), [moved.on_floor(), moved.on_wall()])
            };
            (0..50).map(one_move).collect::<Vec<_>>()
        };
        let plain = play([1.0, 1.0]);
        for signs in [[-1.0, 1.0], [1.0, -1.0]] {
            for (a, b) in plain.iter().zip(play(signs)) {
                assert!(distance(a.0, b.0) < 0.01 && distance(a.1, b.1) < 0.01 && a.2 == b.2, "{a:?} and {b:?}");
            }
        }
    });
}
