//! Walks with another way up, along the ground, and onto ledges; and what a move says that it ends against.

use crate::scene::{Frame, Point, Scene, between, distance, pick, seeds};
use hitwell::{Actor, ActorId, Angle, Collider, Error, Move, Pose, Shape, Tiles, Vec2, World};

/// Ground with slopes, stairs, a wall and a roof, turned about the origin, and a walker in the air above it.
fn turned_level(heights: &[f32], body: &Shape, turn: Pose) -> (World, ActorId) {
    let mut world = World::new();
    let top = (0..).zip(heights).map(|(nth, &y)| [f32::from(nth as u8 / 2 + nth as u8 % 2) * 24.0 - 240.0, y]);
    let ground = Collider::polygon(top.chain([[300.0, 90.0], [-300.0, 90.0]]));
    let roof = Collider::rect([80.0, 8.0]).offset([60.0, -62.0]);
    let walls = [-200.0, 200.0].map(|x| Collider::rect([8.0, 400.0]).offset([x, 0.0]));
    world
        .spawn(walls.into_iter().fold(Actor::fixed([0.0; 2]).angle(turn.angle()).with(ground).with(roof), Actor::with))
        .unwrap();
    let walker = Actor::mobile(turn.to_world([3.0, -70.0])).angle(turn.angle()).with(body.clone().into());
    let walker = world.spawn(walker).unwrap();
    (world, walker)
}

#[test]
fn a_walk_in_a_turned_world_is_the_same_walk_turned() {
    seeds(150, |rng| {
        let mut heights = vec![0.0];
        for nth in 1..40 {
            // The odd ones end slopes, and the even ones steps.
            let change = if nth % 2 == 1 { between(rng, -15.0, 15.0) } else { pick(rng, &[0.0, 0.0, 2.5, -2.5, 9.0]) };
            heights.push((heights[nth - 1] + pick(rng, &[0.0, change])).clamp(-20.0, 40.0));
        }
        let body = pick(rng, &[Shape::rect([12.0, 24.0]), Shape::capsule([12.0, 24.0]), Shape::circle(7.0)]);
        let any = between(rng, -180.0, 180.0);
        let turn = Pose::default().with_angle(Angle::degrees(pick(rng, &[90.0, 180.0, 33.0, any])));
        let [(mut plain, hero), (mut turned, _)] =
            [Pose::default(), turn].map(|turn| turned_level(&heights, &body, turn));
        let how = Move::walk().step(pick(rng, &[0.0, 4.0])).snap(rng.u8(..4) > 0).follow(rng.u8(..4) == 0);
        let (mut fall, mut speed, mut unlike) = (0.0, 0.0, Vec::new());
        for frame in 0..200 {
            speed = if frame % 25 == 0 { pick(rng, &[0.0, 1.0, 1.0]) * between(rng, -6.0, 6.0) } else { speed };
            let from = plain.actor(hero).unwrap().at();
            turned.place(hero, turn.to_world(from)).unwrap();
            let one = plain.move_by(hero, [speed, fall], how).unwrap();
            let other = turned.move_by(hero, turn.to_world([speed, fall]), how.up(turn.to_world([0.0, -3.0]))).unwrap();
            let is_near = |a: Vec2, b: Vec2| (turn.to_world(a) - b).length() < 0.02;
            let is_alike = is_near(one.at(), other.at()) && is_near(one.velocity(), other.velocity());
            if !is_alike || one.on_floor() != other.on_floor() {
                unlike.push(format!("from {from:?} by {speed}, {fall}: {one:?}\n{other:?}"));
            }
            fall = if one.on_floor() { pick(rng, &[0.5, 0.5, 0.5, 0.0, -7.0]) } else { one.velocity().y + 0.5 };
        }
        // Rounding may put the two on either side of an exact tie, such as a corner that only just holds.
        assert!(unlike.len() <= 1, "{body:?} {how:?} {turn:?}\n{}", unlike.join("\n"));
    });
}

#[test]
fn a_box_that_goes_right_at_the_corner_of_a_ledge_gets_onto_it_whichever_way_is_up() -> Result<(), Error> {
    let ledges =
        [Shape::rect([32.0, 32.0]), Shape::polygon([[-16.0, -16.0], [16.0, -16.0], [16.0, 16.0], [-16.0, 9.0]])];
    for (degrees, side) in [0.0, 90.0, 180.0, 270.0, 33.0].into_iter().flat_map(|it| [(it, 1.0), (it, -1.0)]) {
        for ledge in &ledges {
            let (angle, mut world) = (Angle::degrees(degrees), World::new());
            let turned = |x: f32, y: f32| Vec2::new(x * side, y).rotate(angle);
            world.spawn(Actor::fixed([0.0, 0.0]).angle(angle).with(ledge.clone().into()))?;
            let hero = world.spawn(Actor::mobile(turned(-28.0, -28.0)).angle(angle).with(Collider::rect([16.0; 2])))?;
            let at = world.move_by(hero, turned(8.0, 8.0), Move::walk().up(turned(0.0, -1.0)))?.at();
            assert!(at.distance(turned(-20.0, -24.0)) < 0.001, "{at:?} at {degrees}, {side}, {ledge:?}");
        }
    }
    Ok(())
}

#[test]
fn an_up_of_no_length_is_refused_by_name() {
    let mut scene = Scene::new(Frame::PLAIN);
    let hero = scene.mobile([0.0, 0.0], Collider::circle(4.0));
    for up in [[0.0, 0.0], [f32::NAN, 1.0]] {
        let refusal = scene.world.move_by(hero, [1.0, 0.0], Move::walk().up(up)).unwrap_err();
        assert!(matches!(refusal, Error::BadNumber { name, .. } if name.ends_with("up")));
    }
    scene.expect_at(hero, [0.0, 0.0]);
}

#[test]
fn a_walk_that_follows_the_ground_goes_its_length_along_it() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let mut line: Vec<Point> = vec![[-400.0, 0.0], [20.0, 0.0]];
        (1..40).for_each(|nth| line.push([line[nth][0] + 20.0, line[nth][1] + between(rng, -20.0, 20.0)]));
        scene.fixed(Collider::new(scene.frame.polyline(&line)));
        // A body with hardly any size follows the line itself.
        let hero = scene.mobile([0.0, -0.25], Collider::circle(0.25 * scene.frame.unit));
        let (pace, moves) = (between(rng, 20.0, 90.0), 6.0);
        for _ in 0..moves as u32 {
            let moved = scene.go(hero, [pace, 1.0], Move::walk().follow(true));
            assert!(moved.velocity().dot(moved.floor().unwrap().normal()).abs() < 1e-3);
            assert!((moved.velocity().length() / scene.frame.unit - pace).abs() < 1e-3);
        }
        let end = scene.at(hero);
        let passed = line.windows(2).skip(1).filter(|ends| ends[0][0] < end[0]);
        let length: f32 = passed.map(|ends| distance(ends[0], if ends[1][0] < end[0] { ends[1] } else { end })).sum();
        assert!((20.0 + length - pace * moves).abs() < 0.01 * pace * moves, "{length} for {pace}");
    });
}

#[test]
fn a_round_foot_that_follows_the_ground_keeps_its_pace_over_a_crest() {
    seeds(100, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let fall = between(rng, 20.0, 110.0);
        scene.fixed(Collider::polygon([[-100.0, 0.0], [0.0, 0.0], [100.0, fall], [100.0, 200.0], [-100.0, 200.0]]));
        let (radius, pace) = (between(rng, 4.0, 12.0), between(rng, 1.0, 4.0));
        let hero = scene.mobile([between(rng, -10.0, -5.0), -radius], Collider::circle(radius));
        for _ in 0..25 {
            let from = scene.at(hero);
            assert!(scene.go(hero, [pace, 1.0], Move::walk().follow(true)).on_floor());
            // A chord is a little shorter than its arc.
            let gone = distance(from, scene.at(hero));
            assert!((0.96 * pace..pace + 0.04).contains(&gone), "{gone} for {pace}");
        }
    });
}

#[test]
fn with_snap_off_it_leaves_a_ramp_in_the_ramps_direction() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::polygon([[-100.0, 100.0], [0.0, 100.0], [80.0, 40.0], [80.0, 200.0], [-100.0, 200.0]]));
    let hero = scene.mobile([-16.0, 88.0], Collider::rect([12.0, 24.0]));
    let moved = scene.go(hero, [160.0, 1.0], Move::walk().follow(true).snap(false));
    scene.expect_at(hero, [114.0, -2.0]);
    assert_eq!((moved.on_floor(), moved.velocity()), (false, Vec2::new(128.0, -96.0)));
}

#[test]
fn with_snap_off_a_round_foot_is_launched_by_a_ramp_but_not_by_a_step() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        let (kerb, pace) = (between(rng, 0.5, 4.0), between(rng, 1.0, 9.0));
        let ground =
            [[-50.0, 0.0], [0.0, 0.0], [0.0, -kerb], [40.0, -kerb], [56.0, -kerb - 12.0], [56.0, 50.0], [-50.0, 50.0]];
        scene.fixed(Collider::new(pick(rng, &[scene.frame.polygon(&ground), scene.frame.polyline(&ground)])));
        let hero = scene.mobile([-20.0, -12.0], Collider::capsule(scene.frame.size([12.0, 24.0])));
        let how = Move::walk().follow(true).snap(false).step(4.25 * scene.frame.unit);
        let flight = (0..400).map(|_| scene.go(hero, [pace, 0.5], how)).find(|moved| !moved.on_floor()).unwrap();
        let [x, y] = scene.at(hero);
        assert!(x > 52.0 && y < -kerb - 22.0, "it left the floor at {x}, {y}");
        // A move that ends within the tolerance of the tip has begun to roll round it.
        let way = scene.frame.vector([0.8, -0.6]);
        assert!(flight.velocity().normalize().dot(way) / scene.frame.unit > 0.98, "{flight:?}");
    });
}

#[test]
fn a_jump_that_clips_a_ledge_is_lifted_onto_it_if_it_is_low_enough_and_there_is_room() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([50.0, 100.0], [150.0, 200.0]);
        let (clip, has_roof) = (pick(rng, &[1.0, 3.0, 4.0, 5.5]), rng.u8(..4) == 0);
        if has_roof {
            scene.block([0.0, 60.0], [150.0, 76.5]);
        }
        let size = scene.frame.size([12.0, 24.0]);
        let hero = scene.mobile([40.0, 88.0 + clip], pick(rng, &[Collider::rect(size), Collider::capsule(size)]));
        let moved = scene.go(hero, [20.0, 0.0], Move::walk().ledge(4.25 * scene.frame.unit));
        if clip <= 4.0 && !has_roof {
            scene.expect_at(hero, [60.0, 88.0]);
            assert!(moved.on_floor());
        } else {
            assert!(scene.at(hero)[0] < 50.0, "{moved:?}");
        }
    });
}

#[test]
fn a_ledge_whose_top_is_a_ramp_is_forgiven_as_much_as_a_level_one() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (clip, rise) = (pick(rng, &[0.5, 2.0, 4.0, 4.5, 9.0]), between(rng, 20.0, 110.0));
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [100.0, -rise], [100.0, 50.0], [0.0, 50.0]])));
        let hero = scene.mobile([-10.0, clip - 12.0], scene.rect([12.0, 24.0]));
        let moved = scene.go(hero, [20.0, 0.0], Move::walk().ledge(4.25 * scene.frame.unit));
        assert_eq!(moved.on_floor(), clip <= 4.0, "{clip} {rise}");
        scene.expect_at(hero, if clip <= 4.0 { [10.0, -12.0 - 0.16 * rise] } else { [-6.0, clip - 12.0] });
    });
}

#[test]
fn a_steep_slope_of_small_pieces_is_no_ledge() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::polyline((0..100u8).map(f32::from).map(|nth| [nth * 2.0, nth * -3.0])));
    let hero = scene.mobile([80.0, -150.0], Collider::rect([4.0, 24.0]));
    (0..20).for_each(|_| _ = scene.go(hero, [3.0, 0.0], Move::walk().ledge(8.0)));
    assert_eq!(scene.at(hero)[1], -150.0);
}

#[test]
fn the_floor_wall_and_ceiling_named_are_those_nearest_to_the_middle() {
    seeds(200, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let rows = ["######", "#....#", "#....#", "######"];
        scene.fixed(Collider::tiles(Tiles::from_rows([16.0, 16.0], rows)));
        let (x, y) = (between(rng, 23.0, 73.0), between(rng, 29.0, 35.0));
        let hero = scene.mobile([x, y], Collider::rect([12.0, 24.0]));
        let (column, row) = ((x / 16.0) as u32, (y / 16.0) as u32);
        let [down, up, left] =
            [[0.0, 99.0], [0.0, -99.0], [-99.0, 0.0]].map(|by| scene.world.preview(hero, by, Move::walk()).unwrap());
        for (moved, named, cell) in
            [(&down, down.floor(), [column, 3]), (&up, up.ceiling(), [column, 0]), (&left, left.wall(), [0, row])]
        {
            assert_eq!(
                (named.unwrap().cell(), moved.hits()[0].cell(), moved.hits()[0].tile()),
                (Some(cell), Some(cell), Some('#')),
                "at {x}, {y}"
            );
        }
    });
}

#[test]
fn a_turned_box_over_a_turned_shaft_of_its_own_width_has_no_floor() {
    let (mut world, turn) = (World::new(), Pose::default().with_angle(Angle::degrees(33.0)));
    world
        .spawn(Actor::fixed([0.0; 2]).angle(turn.angle()).with(Collider::tiles(Tiles::from_rows([16.0; 2], ["#.#"]))))
        .unwrap();
    let block = Actor::mobile(turn.to_world([24.0, -8.0])).angle(turn.angle()).with(Collider::rect([16.0; 2]));
    let block = world.spawn(block).unwrap();
    assert!(!world.move_by(block, [0.0; 2], Move::walk().up(turn.to_world([0.0, -1.0]))).unwrap().on_floor());
}

#[test]
fn a_crack_in_a_steep_slope_is_no_ledge() {
    for body in [Collider::rect([8.0, 24.0]), Collider::capsule([8.0, 24.0])] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.fixed(Collider::new(scene.frame.polygon(&[[-32.0, 48.0], [0.0, 0.0], [0.0, 48.0]])));
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, -0.5], [32.0, -48.0], [32.0, -0.5]])));
        let (hero, mut fall) = (scene.mobile([-4.0, -30.0], body), 0.0);
        for _ in 0..60 {
            let from = scene.at(hero);
            fall = scene.go(hero, [1.0, fall + 0.3], Move::walk().ledge(6.0)).velocity().y;
            assert!(scene.at(hero)[1] >= from[1], "it is lifted from {from:?} to {:?}", scene.at(hero));
        }
    }
}
