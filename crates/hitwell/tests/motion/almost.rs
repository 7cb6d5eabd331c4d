//! Outlines as editors and generators leave them: sides that are almost in line, almost upright, almost parallel to the
//! body's, or almost of no length. They must act as their tidy twins do.

use crate::bodies::{convex, ring, walker};
use crate::clutter::wander;
use crate::hills::{patrol, skyline};
use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{ActorKind, Angle, Collider, Filter, Move, Pose, Push, Shape};

/// A number of either sign and any order of magnitude up to a power of ten, or now and then zero.
pub fn speck(rng: &mut Rng, most: f32) -> f32 {
    pick(rng, &[0.0, 1.0, 1.0, -1.0, -1.0]) * libm::powf(10.0, between(rng, -8.0, most))
}

/// The same line with more corners, which only rounding takes off it. Some are very near the old ones.
fn subdivided(rng: &mut Rng, line: &[Point]) -> Vec<Point> {
    let mut points = vec![line[0]];
    for ends in line.windows(2) {
        let mut shares: Vec<f32> = (0..rng.usize(..4)).map(|_| between(rng, 0.1, 0.9)).collect();
        shares.extend(pick(rng, &[None, None, Some(0.003), Some(0.9995)]));
        shares.sort_by(f32::total_cmp);
        points.extend(shares.iter().map(|share| [0, 1].map(|k| ends[0][k] + (ends[1][k] - ends[0][k]) * share)));
        points.push(ends[1]);
    }
    points
}

/// A convex polygon, and the same with more corners.
fn twins(rng: &mut Rng, frame: &Frame, size: f32) -> [Shape; 2] {
    let (half, count) = (size * between(rng, 0.3, 1.0), rng.usize(3..7));
    let rectangle = vec![[-size, -half], [size, -half], [size, half], [-size, half]];
    let corners = if rng.bool() { rectangle } else { ring(rng, count, size, size) };
    [frame.polygon(&corners), frame.polygon(&subdivided(rng, &[&corners[..], &corners[..1]].concat())[1..])]
}

/// Degrees that are almost a whole number of quarter turns from these.
fn almost(rng: &mut Rng, degrees: f32) -> f32 {
    degrees + pick(rng, &[0.0, 90.0, 180.0]) + speck(rng, -1.0)
}

#[test]
fn a_walker_crosses_slopes_that_are_almost_straight() {
    seeds_and(200, &[778], |rng| {
        let (mut scene, mut line) = (Scene::random(rng), vec![[0.0, 0.0]]);
        for column in 1..=20 {
            let (height, any) = (line[column - 1][1], between(rng, -48.0, 48.0));
            let next: f32 = height + pick(rng, &[0.0, 48.0, -48.0, any]) + speck(rng, -3.0);
            line.push([column as f32 * 48.0, if next.abs() <= 64.0 { next } else { height }]);
        }
        let line = subdivided(rng, &line);
        let polygon = scene.frame.polygon(&[&line[..], &[[960.0, 96.0], [0.0, 96.0]]].concat());
        let ground = pick(rng, &[polygon.clone(), polygon, scene.frame.polyline(&line)]);
        scene.fixed(Collider::new(ground).one_way(rng.u8(..4) == 0));
        let body = scene.mobile([480.0, -200.0], walker(rng, &scene.frame).0);
        assert!(scene.go(body, [0.0, 400.0], Move::walk()).on_floor());
        patrol(rng, &mut scene, body, Move::walk().max_slope(Angle::degrees(60.0)), [40.0, 920.0], true);
    });
}

#[test]
fn a_walker_whose_up_is_almost_plumb_keeps_its_one_way_floor() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&skyline(rng))).one_way(true));
        let body = scene.mobile([480.0, -200.0], walker(rng, &scene.frame).0);
        let how = Move::walk().up(scene.frame.vector([speck(rng, -6.0), -1.0]));
        scene.go(body, [0.0, 400.0], how);
        for _ in 0..200 {
            assert!(scene.go(body, [between(rng, -3.0, 3.0), 0.0], how).on_floor(), "{:?}", scene.at(body));
        }
    });
}

#[test]
fn a_walker_crosses_the_seams_of_a_floor_that_is_almost_level() {
    seeds_and(100, &[2325, 4833], |rng| {
        let mut scene = Scene::random(rng);
        let (frame, most) = (scene.frame, 0.1 * scene.world.tolerance() / scene.frame.unit);
        for left in (0..20).map(|column| column as f32 * 16.0) {
            let corners = [[left, 0.0], [left + 16.0, 0.0], [left + 16.0, 96.0], [left, 96.0]];
            let rough = corners.map(|it| it.map(|part| part + pick(rng, &[0.0, 1.0]) * between(rng, -most, most)));
            scene.fixed(Collider::new(frame.polygon(&rough)));
        }
        let collider = walker(rng, &frame).0.angle(Angle::degrees(speck(rng, -1.0)));
        let body = scene.mobile([160.0, -200.0], collider);
        assert!(scene.go(body, [0.0, 400.0], Move::walk()).on_floor());
        patrol(rng, &mut scene, body, Move::walk(), [60.0, 260.0], false);
    });
}

#[test]
fn a_slide_stays_on_top_of_one_way_ground_that_is_almost_level() {
    seeds_and(100, &[217, 330, 406], |rng| {
        let (mut scene, mut left) = (Scene::random(rng), [-200.0, 0.0]);
        for _ in 0..25 {
            let right = [left[0] + 16.0, left[1] + pick(rng, &[0.0, 1.0]) * between(rng, -0.1, 0.1)];
            let column = scene.frame.polygon(&[left, right, [right[0], 50.0], [left[0], 50.0]]);
            scene.fixed(Collider::new(column).one_way(true));
            left = right;
        }
        let collider = walker(rng, &scene.frame).0.angle(Angle::degrees(speck(rng, -1.0)));
        let body = scene.mobile([0.0, -30.0], collider);
        for _ in 0..200 {
            let side = between(rng, -10.0, 10.0) - scene.at(body)[0] / 20.0;
            scene.go(body, [side, between(rng, 0.0, 10.0)], Move::slide());
            scene.expect_free(body);
        }
    });
}

#[test]
fn a_body_stays_out_of_solids_that_are_almost_parallel_to_it() {
    seeds(100, |rng| {
        let (mut scene, any) = (Scene::random(rng), between(rng, -180.0, 180.0));
        let (frame, degrees) = (scene.frame, pick(rng, &[0.0, 45.0, any]));
        scene.room(150.0);
        for _ in 0..25 {
            let [tidy, rough] = twins(rng, &frame, 20.0);
            let collider = Collider::new(pick(rng, &[tidy, rough])).angle(frame.angle(almost(rng, degrees)));
            scene.spawn(ActorKind::Fixed, point(rng, 150.0), [collider]);
        }
        let shapes = [convex(rng, &frame, 16.0), convex(rng, &frame, 16.0), twins(rng, &frame, 8.0)[1].clone()];
        let body = scene.mobile([0.0, 0.0], Collider::new(pick(rng, &shapes)).angle(frame.angle(almost(rng, degrees))));
        assert!(scene.place_clear(rng, body, 120.0));
        for _ in 0..20 {
            wander(rng, &mut scene, body, 10);
            let by = frame.angle(pick(rng, &[90.0, -90.0, 180.0]));
            assert!(!scene.world.turn(body, by, pick(rng, &[Move::slide(), Move::stop()])).unwrap().is_stuck());
            scene.expect_free(body);
        }
    });
}

#[test]
fn more_corners_along_its_sides_change_no_cast_ray_contact_or_push_out() {
    seeds_and(300, &[1625, 2697, 4935], |rng| {
        let (frame, any) = (Frame::random(rng), between(rng, -180.0, 180.0));
        let (degrees, shape) = (pick(rng, &[0.0, 45.0, any]), convex(rng, &frame, 10.0));
        let [own, theirs] = [(); 2].map(|()| frame.angle(almost(rng, degrees)));
        let mut scenes = twins(rng, &frame, 40.0).map(|solid| {
            let mut scene = Scene::new(frame);
            let solid = scene.fixed(Collider::new(solid).angle(theirs));
            let body = scene.mobile([0.0, 0.0], Collider::new(shape.clone()).angle(own));
            (scene, [body, solid])
        });
        for _ in 0..30 {
            let (from, to, tol) = (point(rng, 70.0), point(rng, 5.0), scenes[0].0.tol);
            let [tidy, rough] = scenes.each_mut().map(|(Scene { world, .. }, actors @ [_, _])| {
                let (start, end, filter) = (frame.point(from), frame.point(to), Filter::new().exclude(actors[0]));
                world.place(actors[0], start).unwrap();
                let [a, b] = actors.map(|actor| world.actor(actor).unwrap().colliders().next().unwrap());
                let cast = world.cast(&shape, Pose::new(start).with_angle(own), end, filter).unwrap();
                let [cast, ray] = [cast, world.ray(start, end, filter).unwrap()].map(|hit| hit.map(|it| it.distance()));
                let contact = world.contact(a, b).unwrap().distance().max(-3.0 * frame.unit);
                let pushed = world.push_out(actors[0], Push::shortest().limit(200.0 * frame.unit)).unwrap().by();
                [cast.unwrap_or(-1.0), ray.unwrap_or(-1.0), contact, distance(pushed.into(), [0.0; 2])]
            });
            let is_same = |nth: usize| (tidy[nth] - rough[nth]).abs() <= 8.0 * tol * frame.unit;
            assert!((0..4).all(is_same), "{tidy:?} {rough:?} from {from:?} in {frame:?}");
        }
    });
}
