//! Bodies of several pieces among walls of no thickness, which are where they are drawn and yet slip down no seam.

use crate::almost::speck;
use crate::hills::{patrol, skyline};
use crate::scene::{Frame, Point, Scene, between, distance, pick, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{Actor, ActorKind, Angle, Collider, Filter, Move, Pose, Push, Shape, Tiles, Vec2, World};

/// An arch that reaches 12 each way from its middle. Its top is flat, and has seams at x = -4 and 4.
fn arch(rng: &mut Rng, frame: &Frame) -> Collider {
    if rng.bool() {
        let half = [[12.0, -12.0], [12.0, 12.0], [4.0, 12.0], [4.0, -4.0]];
        let corners: Vec<Point> = half.into_iter().chain(half.into_iter().rev().map(|[x, y]| [-x, y])).collect();
        return Collider::new(frame.polygon(&corners));
    }
    let corner = Vec2::new(-12.0, -12.0 * frame.signs[1]) * frame.unit;
    Collider::tiles(Tiles::from_rows(frame.size([8.0; 2]), ["###", "#.#", "#.#"])).offset(corner)
}

#[test]
fn it_walks_between_solids_and_lines_that_are_flush_with_them() {
    seeds_and(60, &[1023], |rng| {
        let mut scene = Scene::random(rng);
        let frame = scene.frame;
        for top in skyline(rng).windows(2) {
            let column = [top[0], top[1], [top[1][0], 96.0], [top[0][0], 96.0], top[0]];
            let shapes = [frame.polygon(&column), frame.polyline(&column), frame.polyline(top)];
            scene.fixed(Collider::new(pick(rng, &shapes)));
        }
        let body = scene.mobile([480.0, -200.0], arch(rng, &frame));
        assert!(scene.go(body, [0.0, 400.0], Move::walk()).on_floor());
        patrol(rng, &mut scene, body, Move::walk(), [40.0, 920.0], false);
    });
}

#[test]
fn it_falls_down_a_well_of_lines_that_it_fits_exactly() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-12.0, 0.0], [-12.0, 100.0], [12.0, 100.0], [12.0, 0.0]])));
        let body = scene.mobile([0.0, -20.0], arch(rng, &scene.frame));
        let (how, speed) = (pick(rng, &[Move::slide(), Move::walk(), Move::stop()]), pick(rng, &[2.0, 13.0, 900.0]));
        (0..60).for_each(|_| _ = scene.go(body, [0.0, speed], how));
        scene.expect_at(body, [0.0, 88.0]);
    });
}

#[test]
fn a_needle_that_is_aimed_down_a_seam_stops_it_at_its_surface() {
    seeds(200, |rng| {
        let (mut scene, any) = (Scene::random(rng), between(rng, -180.0, 180.0));
        let (frame, degrees) = (scene.frame, pick(rng, &[0.0, 0.0, 90.0, any]));
        let turn = |point: Point| Point::from(Vec2::from(point).rotate(Angle::degrees(degrees)));
        let x = pick(rng, &[-4.0, 4.0]) + speck(rng, -2.0);
        let needles = [frame.polyline(&[turn([x, -20.0]), turn([x, -60.0])]), frame.polyline(&[turn([x, -20.0]); 2])];
        scene.fixed(Collider::new(pick(rng, &needles)));
        let body = scene.mobile([0.0, 0.0], arch(rng, &frame));
        scene.world.set_angle(body, frame.angle(degrees)).unwrap();

        let mine = scene.world.collider(scene.world.actor(body).unwrap().colliders().next().unwrap()).unwrap();
        let (shape, pose): (&Shape, Pose) = (mine.shape(), mine.pose());
        let to = pose.at() + frame.vector(turn([0.0, -30.0]));
        let cast = scene.world.cast(shape, pose, to, Filter::new().exclude(body)).unwrap().unwrap();
        assert!((cast.distance() / frame.unit - 8.0).abs() <= 3.0 * scene.tol, "{cast:?}");
        assert!(distance(cast.normal().into(), frame.vector(turn([0.0, 1.0 / frame.unit]))) < 0.01, "{cast:?}");

        let (how, speed) = (pick(rng, &[Move::slide(), Move::stop()]), pick(rng, &[0.5, 20.0, 900.0]));
        (0..20).for_each(|_| _ = scene.go(body, turn([0.0, -speed]), how));
        let height = Vec2::from(scene.at(body)).dot(turn([0.0, -1.0]));
        assert!((height - 8.0).abs() <= 3.0 * scene.tol, "{height} at {speed} in {frame:?}");
    });
}

#[test]
fn a_needle_slips_between_no_two_colliders_of_one_actor() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let frame = scene.frame;
        let halves = [-4.0, 4.0].map(|x| scene.rect([8.0, 16.0]).offset(frame.vector([x, 0.0])));
        let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], halves);
        scene.fixed(Collider::new(frame.polyline(&[[0.0, 20.0], [0.0, 60.0]])));
        let (how, speed) = (pick(rng, &[Move::slide(), Move::walk(), Move::stop()]), pick(rng, &[1.0, 20.0, 900.0]));
        (0..20).for_each(|_| _ = scene.go(body, [0.0, speed], how));
        scene.expect_at(body, [0.0, 12.0]);
    });
}

#[test]
fn a_needle_is_not_threaded_through_the_point_where_two_pieces_meet() {
    seeds(200, |rng| {
        let (mut scene, any) = (Scene::random(rng), between(rng, -180.0, 180.0));
        let (frame, degrees) = (scene.frame, pick(rng, &[0.0, 0.0, 90.0, any]));
        let turn = |point: Point| Point::from(Vec2::from(point).rotate(Angle::degrees(degrees)));
        let pair = |a: Collider, b: Collider, [x, y]: [f32; 2]| {
            vec![a.offset(frame.vector([-x, -x])), b.offset(frame.vector([y, y]))]
        };
        let ball = |offset: f32| Collider::new(Shape::circle(offset * 2f32.sqrt() * frame.unit));
        let bodies = [
            pair(scene.rect([8.0, 8.0]), scene.rect([8.0, 8.0]), [4.0, 4.0]),
            pair(scene.rect([4.0, 4.0]), scene.rect([12.0, 12.0]), [2.0, 6.0]),
            pair(scene.rect([8.0, 8.0]), ball(3.0), [4.0, 3.0]),
            pair(ball(5.0), ball(3.0), [5.0, 3.0]),
        ];
        let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], pick(rng, &bodies));
        scene.world.set_angle(body, frame.angle(degrees)).unwrap();
        scene.fixed(Collider::new(frame.polyline(&[turn([20.0, -20.0]), turn([60.0, -60.0])])));
        let (how, speed) = (pick(rng, &[Move::slide(), Move::stop()]), pick(rng, &[1.5, 20.0, 900.0]));
        (0..20).for_each(|_| _ = scene.go(body, turn([speed, -speed]), how));
        // Beside a ball the notch is so narrow that the tip is wedged a little before its end.
        let past = Vec2::from(scene.at(body)).dot(turn([0.5f32.sqrt(), -0.5f32.sqrt()])) - 800f32.sqrt();
        assert!((-1.0..=3.0 * scene.tol).contains(&past), "{past}");
        scene.expect_free(body);
    });
}

#[test]
fn a_needle_in_an_inner_corner_meets_only_its_two_sides() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let frame = scene.frame;
        let cells = [[-4.0, -4.0], [-4.0, 4.0], [4.0, 4.0]].map(|at| scene.rect([8.0, 8.0]).offset(frame.vector(at)));
        let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], cells);
        scene.fixed(Collider::new(frame.polyline(&[[3.0, -4.0], [60.0, -60.0]])));
        let moved = scene.go(body, [between(rng, 5.0, 12.0), -between(rng, 5.0, 12.0)], Move::slide());
        scene.expect_at(body, [3.0, -4.0]);
        assert!(moved.hits().iter().all(|hit| (hit.normal().x * hit.normal().y).abs() < 0.01), "{moved:?}");
    });
}

/// Two boxes that together reach 8 each way from their middle, and meet at `seam`.
fn head_and_feet(scene: &Scene, seam: f32) -> [Collider; 2] {
    [[-8.0, seam], [seam, 8.0]]
        .map(|[top, bottom]| scene.rect([16.0, bottom - top]).offset(scene.frame.vector([0.0, (top + bottom) / 2.0])))
}

#[test]
fn it_is_pushed_off_a_line_and_not_onto_its_own_seam() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-50.0, 0.0], [50.0, 0.0]])));
        let body = scene.spawn(ActorKind::Mobile, [0.0, -pick(rng, &[3.0, 4.0, 5.0, 7.0])], head_and_feet(&scene, 4.0));
        match rng.bool() {
            true => assert!(!scene.world.push_out(body, Push::shortest()).unwrap().is_stuck()),
            false => assert!(scene.go(body, [0.0, 1.0], Move::walk()).on_floor()),
        }
        scene.expect_at(body, [0.0, -8.0]);
    });
}

#[test]
fn a_row_of_tiles_is_pushed_off_a_line_and_not_onto_a_seam_between_its_cells() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[0.0, -50.0], [0.0, 50.0]])));
        let row = Collider::tiles(Tiles::from_rows(scene.frame.size([8.0, 8.0]), ["####"]));
        let centred = row.offset([-16.0 * scene.frame.unit, 0.0]);
        let body = scene.mobile([between(rng, -11.0, 11.0), 0.0], centred);
        assert!(!scene.world.push_out(body, Push::shortest()).unwrap().is_stuck());
        assert!(scene.at(body)[0].abs() > 15.0, "the line is inside it at {:?}", scene.at(body));
    });
}

#[test]
fn a_needle_reaches_the_roof_of_a_notch_where_a_slope_touches_a_row_of_cells() {
    seeds(200, |rng| {
        let (mut world, angle) = (World::new(), Angle::degrees(between(rng, 0.0, 360.0)));
        let slope = Shape::polygon([[-4.0, 4.0], [4.0, 4.0], [4.0, -4.0]]);
        let tiles = Collider::tiles(Tiles::from_rows([8.0, 8.0], ["##", "/#"]).legend('/', slope));
        let body = world.spawn(Actor::mobile([0.0, 0.0]).angle(angle).with(tiles)).unwrap();
        let needle = Collider::segment([-1.3, 17.4], [4.6, 9.3]);
        world.spawn(Actor::fixed([0.0, 0.0]).angle(angle).with(needle)).unwrap();
        let turned = |point: Point| Point::from(Pose::new([0.0, 0.0]).with_angle(angle).to_world(point));
        let at = world.move_by(body, turned([6.0, 3.0]), Move::stop()).unwrap().at();
        assert!(distance(at.into(), turned([2.6, 1.3])) < 0.01, "{angle:?} to {at:?}");
    });
}

#[test]
fn a_one_way_shelf_that_its_feet_are_in_does_not_bar_its_head() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.spawn(ActorKind::Fixed, [0.0, 4.0], [scene.rect([100.0, 4.0]).one_way(true)]);
        scene.block([-50.0, -50.0], [50.0, -4.0]);
        let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], head_and_feet(&scene, 0.0));
        assert!(!scene.world.push_out(body, Push::shortest()).unwrap().is_stuck());
        scene.expect_at(body, [0.0, 4.0]);
    });
}

#[test]
fn it_turns_on_a_line_as_on_a_solid() {
    seeds(60, |rng| {
        let frame = Frame::random(rng);
        let (body, turn) = (arch(rng, &frame), frame.angle(between(rng, -200.0, 200.0)));
        let corners = [[-90.0, 0.0], [90.0, 0.0], [0.0, 90.0]];
        let [solid, line] = [frame.polygon(&corners), frame.polyline(&corners[..2])].map(|floor| {
            let mut scene = Scene::new(frame);
            scene.fixed(Collider::new(floor));
            let body = scene.mobile([0.0, -20.0], body.clone());
            scene.go(body, [0.0, 20.0], Move::walk());
            assert_eq!(scene.world.turn(body, turn, Move::slide()).unwrap().by(), turn);
            scene.expect_free(body);
            (scene.at(body), scene.tol)
        });
        assert!(distance(solid.0, line.0) <= 3.0 * line.1, "{solid:?} {line:?}");
    });
}

#[test]
fn a_turn_that_stops_goes_as_far_along_a_line_as_along_a_solid() {
    let floors = [
        Collider::new(Frame::PLAIN.polyline(&[[-90.0, 0.0], [90.0, 0.0]])),
        Collider::rect([180.0, 20.0]).offset([0.0, 10.0]),
    ];
    let [line, solid] = floors.map(|floor| {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.fixed(floor);
        let body = scene.spawn(ActorKind::Mobile, [0.0, -10.0], [scene.rect([30.0, 8.0]), scene.rect([8.0, 8.0])]);
        scene.world.turn(body, Frame::PLAIN.angle(60.0), Move::stop()).unwrap().by().to_degrees()
    });
    assert!((line - solid).abs() < 0.001, "{line} {solid}");
}

#[test]
fn a_turn_takes_no_needle_down_a_seam() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (frame, arm) = (scene.frame, pick(rng, &[50.0, 1000.0]));
        let x = arm + pick(rng, &[0.0, 0.0, 1.0]) * speck(rng, -2.0);
        scene.fixed(Collider::new(frame.polyline(&[[x, 0.0], [x, -30.0]])));
        let halves = [-4.0, 4.0].map(|x| scene.rect([8.0, 16.0]).offset(frame.vector([arm + x, 8.0])));
        let (body, from) = (scene.spawn(ActorKind::Mobile, [0.0, 0.0], halves), frame.angle(1.0));
        scene.world.set_angle(body, from).unwrap();
        let how = pick(rng, &[Move::slide(), Move::stop()]);
        let turned = scene.world.turn(body, frame.angle(-1.1), how).unwrap();
        let top = frame.back(Pose::new(turned.at()).with_angle(turned.angle()).to_world(frame.vector([arm, 0.0])));
        assert!(top[1].abs() <= 3.0 * scene.tol, "{top:?} {turned:?}");
    });
}
