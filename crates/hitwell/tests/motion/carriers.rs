//! Riders go with their carrier whatever moves it, whoever they overlap, and in a list at the right moments.

use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds};
use hitwell::{ActorId, ActorKind, Angle, Collider, Move, Push, Shape, Vec2};

fn boxed(scene: &mut Scene, at: Point, size: Point, layers: u64) -> ActorId {
    scene.mobile(at, scene.rect(size).layers(layers))
}

/// Who has begun to overlap an actor since the last tick, in order.
fn met_by(scene: &mut Scene, actor: ActorId) -> Vec<ActorId> {
    let events = scene.world.tick();
    events.iter().filter(|event| event.is_begin()).filter_map(|event| Some(event.of(actor)?.1.actor())).collect()
}

#[test]
fn riders_that_overlap_each_other_are_all_carried_the_whole_way() {
    seeds(100, |rng| {
        let (mut scene, kind) = (Scene::random(rng), pick(rng, &[ActorKind::Platform, ActorKind::Mobile]));
        let cart = scene.spawn(kind, [0.0, 4.0], [scene.rect([200.0, 8.0])]);
        let mut riders = Vec::new();
        for _ in 0..5 {
            let (size, x) = (pick(rng, &[[12.0, 24.0], [24.0, 24.0], [8.0, 8.0]]), between(rng, -15.0, 15.0));
            riders.push(boxed(&mut scene, [x, -20.0], size, 2));
        }
        riders.iter().for_each(|&rider| _ = scene.go(rider, [0.0, 30.0], Move::walk().mask(1)));
        let (starts, by): (Vec<_>, _) = (riders.iter().map(|&rider| scene.at(rider)).collect(), point(rng, 30.0));
        match kind {
            ActorKind::Mobile => _ = scene.go(cart, by, Move::slide().carry(true)),
            _ => _ = scene.world.move_platform(cart, scene.frame.vector(by)).unwrap(),
        }
        for (rider, start) in riders.into_iter().zip(starts) {
            scene.expect_at(rider, (Vec2::from(start) + by).into());
        }
    });
}

#[test]
fn what_an_actor_holds_goes_with_it_whatever_pushes_it() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let (hero, offset) = (boxed(&mut scene, [0.0, 0.0], [12.0, 24.0], 1), pick(rng, &[[4.0, -4.0], [0.0, -30.0]]));
        let item = boxed(&mut scene, offset, [4.0, 4.0], 1);
        scene.world.ride(item, Some(hero)).unwrap();
        if rng.bool() {
            let piston = scene.spawn(ActorKind::Platform, [-18.0, 0.0], [scene.rect([20.0, 20.0])]);
            scene.world.move_platform(piston, scene.frame.vector([6.0, 0.0])).unwrap();
        } else {
            scene.block([-22.0, -20.0], [-2.0, 20.0]);
            scene.world.push_out(hero, Push::shortest()).unwrap();
        }
        scene.expect_at(hero, [4.0, 0.0]);
        scene.expect_at(item, [4.0 + offset[0], offset[1]]);
    });
}

#[test]
fn a_rider_is_in_the_way_of_neither_a_crouch_nor_a_listed_stop_of_its_carrier() {
    let mut scene = Scene::new(Frame::PLAIN);
    let (hero, item) = (boxed(&mut scene, [0.0, 0.0], [12.0, 24.0], 1), boxed(&mut scene, [6.0, 2.0], [8.0, 8.0], 1));
    scene.world.ride(item, Some(hero)).unwrap();
    let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
    assert!(scene.world.resize(body, Shape::rect([12.0, 12.0]), [0.0, 1.0]).unwrap().fits());
    scene.world.move_all([(hero, [10.0, 0.0], Move::stop()), (item, [0.0, 0.0], Move::slide())]).unwrap();
    scene.expect_at(hero, [10.0, 6.0]);
}

#[test]
fn the_rider_of_one_that_rides_inside_a_platform_stays_inside_too() {
    let mut scene = Scene::new(Frame::PLAIN);
    let ship = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::rect([100.0, 60.0])]);
    let (hero, item) = (boxed(&mut scene, [0.0, 0.0], [12.0, 12.0], 1), boxed(&mut scene, [20.0, 0.0], [4.0, 4.0], 1));
    scene.world.ride(hero, Some(ship)).unwrap();
    scene.world.ride(item, Some(hero)).unwrap();
    assert_eq!(scene.world.move_platform(ship, [2.0, 0.0]).unwrap().crushed(), []);
    scene.expect_at(item, [22.0, 0.0]);
}

#[test]
fn the_rider_of_a_crate_that_does_not_move_is_a_wall() {
    let mut scene = Scene::new(Frame::PLAIN);
    boxed(&mut scene, [0.0, 10.0], [200.0, 20.0], 2);
    let (guard, hero) =
        (boxed(&mut scene, [20.0, -12.0], [8.0, 24.0], 4), boxed(&mut scene, [6.0, -12.1], [12.0, 24.0], 1));
    scene.go(guard, [0.0, 1.0], Move::walk());
    scene.go(hero, [26.0, 4.0], Move::walk().shove(2).carry(true));
    scene.expect_at(hero, [10.0, -12.0]);
}

#[test]
fn a_round_carrier_takes_its_load_over_a_crest_under_a_roof_that_it_just_fits() {
    seeds(40, |rng| {
        let (mut scene, speed) = (Scene::random(rng), pick(rng, &[1.0, 2.0, 4.0]));
        scene.fixed(Collider::new(scene.frame.polygon(&[[-64.0, 64.0], [0.0, 0.0], [200.0, 0.0], [200.0, 64.0]])));
        scene.block([-200.0, -48.0], [200.0, -32.0 - scene.tol]);
        let hero = scene.mobile([-40.0, 20.0], Collider::circle(8.0 * scene.frame.unit));
        let load = boxed(&mut scene, [-40.0, 0.0], [16.0, 16.0], 1);
        scene.go(hero, [0.0, 30.0], Move::walk());
        for _ in 0..(60.0 / speed) as u32 {
            scene.go(load, [0.0, 30.0], Move::walk());
            scene.go(hero, [speed, 0.25], Move::walk().carry(true));
        }
        assert!(scene.at(hero)[0] > 19.0 && scene.at(load)[0] > 19.0, "{:?} {:?}", scene.at(hero), scene.frame);
    });
}

#[test]
fn a_shot_meets_a_carrier_where_it_is_though_its_rider_is_ahead_of_it() {
    for (from, hits) in [([50.0, -50.0], 1), ([100.0, -25.0], 0)] {
        let mut scene = Scene::new(Frame::PLAIN);
        let knight = scene.mobile([0.0, 0.0], Collider::rect([16.0, 16.0]).blocked_by(1));
        let shield = scene.mobile([10.0, 0.0], Collider::rect([4.0, 16.0]).mask(1));
        let shot = scene.mobile(from, Collider::circle(1.0).layers(2));
        scene.world.ride(shield, Some(knight)).unwrap();
        let moved = scene.world.move_all([(knight, [100.0, 0.0], Move::slide()), (shot, [0.0, 100.0], Move::stop())]);
        assert_eq!(moved.unwrap()[1].hits().len(), hits);
    }
}

#[test]
fn a_sword_that_is_carried_in_a_list_meets_what_it_crosses_whatever_its_own_mode() {
    for how in [Move::slide(), Move::pass()] {
        let mut scene = Scene::new(Frame::PLAIN);
        let [hero, crossed, gone] =
            [[0.0, 0.0], [50.0, 20.0], [100.0, 20.0]].map(|at| boxed(&mut scene, at, [8.0; 2], 1));
        let (sword, slide) = (scene.mobile([0.0, 20.0], Collider::rect([8.0, 8.0]).sensor(true)), Move::slide());
        scene.world.ride(sword, Some(hero)).unwrap();
        let still = [0.0, 0.0];
        let list =
            [(hero, [100.0, 0.0], slide), (sword, still, how), (crossed, still, slide), (gone, [0.0, 100.0], slide)];
        scene.world.move_all(list).unwrap();
        assert_eq!(met_by(&mut scene, sword), [crossed]);
    }
}

#[test]
fn a_listed_move_that_may_shove_touches_in_the_order_of_time() {
    let mut scene = Scene::new(Frame::PLAIN);
    let (hero, coin) = (boxed(&mut scene, [0.0, 0.0], [2.0, 2.0], 2), Collider::circle(4.0).sensor(true));
    let coins = [(ActorKind::Fixed, 98.0), (ActorKind::Mobile, 85.0), (ActorKind::Fixed, 40.0)];
    let [far, listed, near] = coins.map(|(kind, x)| scene.spawn(kind, [x, 0.0], [coin.clone()]));
    scene.world.move_all([(hero, [100.0, 0.0], Move::slide().shove(4)), (listed, [0.0, 0.0], Move::slide())]).unwrap();
    assert_eq!(met_by(&mut scene, hero), [near, listed, far]);
}

#[test]
fn the_top_of_a_stack_goes_with_the_crate_under_it_whichever_are_shoved() {
    seeds(100, |rng| {
        let (mut scene, overhang, has_kerb) = (Scene::random(rng), pick(rng, &[0.0, 2.0]), rng.bool());
        scene.block([-100.0, 0.0], [100.0, 16.0]);
        if has_kerb {
            scene.block([22.0 + overhang, -4.0], [40.0, 0.0]);
        }
        let mut starts = [[14.0 + overhang, -8.0], [14.0, -24.0], [14.0, -40.0]];
        rng.shuffle(&mut starts);
        let crates = starts.map(|at| (boxed(&mut scene, at, [16.0, 16.0], 2), at));
        let hero = boxed(&mut scene, [0.0, -12.0], [12.0, 24.0], 1);
        crates.iter().for_each(|it| _ = scene.go(it.0, [0.0, 1.0], Move::walk()));
        scene.go(hero, [3.0, 1.0], Move::walk().shove(2).carry(true));
        let went = if has_kerb { overhang } else { 3.0 };
        scene.expect_at(hero, [went, -12.0]);
        crates.iter().for_each(|&(it, [x, y])| scene.expect_at(it, [x.max(14.0 + went), y]));
    });
}

#[test]
fn the_rider_of_a_pushed_rider_is_not_carried_into_the_first_carrier() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        let wall = scene.spawn(ActorKind::Platform, [-16.0, 0.0], [scene.rect([20.0, 200.0])]);
        let [top, middle, root] =
            [[5.0, 0.0], [0.0, 30.0], [17.0, 0.0]].map(|at| boxed(&mut scene, at, [12.0, 12.0], 1));
        scene.world.ride(middle, Some(root)).unwrap();
        scene.world.ride(top, Some(middle)).unwrap();
        scene.world.move_platform(wall, scene.frame.vector([10.0, 0.0])).unwrap();
        scene.expect_at(top, [10.0, 0.0]);
        scene.expect_at(root, [22.0, 0.0]);
    });
}

#[test]
fn a_carrier_that_turns_pushes_its_riders_clear_in_whichever_order_they_were_spawned() {
    let riders = [([28.681, 17.934], Collider::rect([16.0; 2])), ([22.285, 33.934], Collider::circle(8.0))];
    for order in [[0, 1], [1, 0]] {
        let mut scene = Scene::new(Frame::PLAIN);
        let plank = scene.mobile([0.0, 0.0], Collider::capsule([100.0, 16.0]).angle(Angle::degrees(3.0)));
        let ids = order.map(|nth: usize| scene.mobile(riders[nth].0, riders[nth].1.clone()));
        ids.iter().for_each(|&rider| scene.world.ride(rider, Some(plank)).unwrap());
        scene.world.turn(plank, Angle::degrees(3.0), Move::slide()).unwrap();
        for (nth, rider) in order.into_iter().zip(ids) {
            scene.expect_free(rider);
            assert!(distance(scene.at(rider), riders[nth].0) < 3.0, "{:?}", scene.at(rider));
        }
    }
}

#[test]
fn the_rider_of_a_carrier_that_turns_or_is_pushed_out_moves_no_bystander() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 0.0], [100.0, 20.0]);
    let [carrier, rider, bystander] = [(0.0, [60.0, 10.0]), (-15.0, [20.0; 2]), (-35.0, [40.0, 20.0])]
        .map(|(y, size)| boxed(&mut scene, [0.0, y], size, 1));
    scene.world.ride(rider, Some(carrier)).unwrap();
    scene.world.push_out(carrier, Push::shortest()).unwrap();
    scene.world.turn(carrier, Angle::degrees(10.0), Move::slide()).unwrap();
    scene.expect_at(bystander, [0.0, -35.0]);
    scene.expect_free(bystander);
}

#[test]
fn a_rider_that_a_wall_pins_blocks_the_turn_of_its_carrier() {
    for how in [Move::stop(), Move::slide()] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.block([-100.0, 15.0], [100.0, 40.0]);
        let (plank, rider) =
            (boxed(&mut scene, [0.0, 0.0], [60.0, 6.0], 1), boxed(&mut scene, [20.0, 10.0], [10.0; 2], 1));
        scene.block([25.0, 14.0], [40.0, 40.0]);
        scene.block([0.0, 14.0], [15.0, 40.0]);
        scene.world.ride(rider, Some(plank)).unwrap();
        let turned = scene.world.turn(plank, Angle::degrees(15.0), how).unwrap();
        assert_eq!(turned.hits().first().map(|hit| hit.actor()), Some(rider));
        scene.expect_free(plank);
        scene.expect_at(rider, [20.0, 10.0]);
    }
}

#[test]
fn a_carrier_that_turns_among_walls_ends_inside_none_of_its_riders() {
    seeds(150, |rng| {
        let mut scene = Scene::random(rng);
        scene.room(40.0);
        let tank = boxed(&mut scene, [0.0, 0.0], [between(rng, 30.0, 70.0), 10.0], 1);
        let mut all = vec![tank];
        for _ in 0..4 {
            let body = pick(rng, &[Collider::circle(8.0), scene.rect([14.0, 20.0])]);
            let rider = scene.mobile([0.0, 0.0], body);
            if scene.place_clear(rng, rider, 30.0) {
                scene.world.ride(rider, Some(tank)).unwrap();
                all.push(rider);
            } else {
                scene.world.despawn(rider).unwrap();
            }
        }
        for _ in 0..10 {
            let how = pick(rng, &[Move::stop(), Move::slide()]);
            scene.world.turn(tank, Angle::degrees(between(rng, -40.0, 40.0)), how).unwrap();
            all.iter().for_each(|&actor| scene.expect_free(actor));
        }
    });
}

#[test]
fn a_pinned_rider_of_a_rider_is_not_dragged_into_the_actor_that_turns() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 35.0], [100.0, 60.0]);
    let tank = boxed(&mut scene, [12.5, 4.0], [64.0, 28.0], 1);
    scene.world.set_angle(tank, Angle::degrees(-14.5)).unwrap();
    let first = boxed(&mut scene, [42.0, 20.5], [10.0, 16.0], 1);
    let second = scene.mobile([30.5, 25.0], Collider::capsule([12.0, 20.0]));
    scene.world.ride(first, Some(tank)).unwrap();
    scene.world.ride(second, Some(first)).unwrap();
    let turned = scene.world.turn(tank, Angle::degrees(90.0), Move::stop()).unwrap();
    assert_eq!(turned.hits().first().map(|hit| hit.actor()), Some(second));
    scene.expect_free(tank);
}

#[test]
fn a_long_turn_takes_a_rider_along_until_a_wall_pins_it() {
    for side in [1.0, -1.0] {
        let mut scene = Scene::new(Frame { signs: [side, 1.0], ..Frame::PLAIN });
        scene.block([-100.0, 25.0], [100.0, 60.0]);
        scene.block([-100.0, 10.0], [5.0, 60.0]);
        let plank = boxed(&mut scene, [0.0, 0.0], [60.0, 6.0], 2);
        let rider = scene.mobile([20.0, 8.0], Collider::circle(5.0).layers(2));
        scene.world.ride(rider, Some(plank)).unwrap();
        let turned = scene.world.turn(plank, Angle::degrees(90.0 * side), Move::stop().mask(2)).unwrap();
        // With the rider in the corner, the plank would touch it at 42.47°.
        assert!((41.47..42.48).contains(&(turned.by().to_degrees() * side)), "{turned:?}");
        assert!(distance(scene.at(rider), [10.0, 20.0]) < 0.6, "at {:?}", scene.at(rider));
        let [hit] = turned.hits() else { panic!("{turned:?}") };
        assert_eq!(hit.actor(), rider);
        assert!((hit.distance() - hit.point().length() * turned.by().to_radians().abs()).abs() < 0.01, "{hit:?}");
    }
}

#[test]
fn a_carrier_that_rolls_over_a_pinned_rider_lists_its_face_once() {
    seeds(50, |rng| {
        let mut scene = Scene::new(Frame { unit: 1.0 / 16.0, ..Frame::PLAIN });
        scene.block([-100.0, -90.0], [100.0, -70.0]);
        let tank = boxed(&mut scene, [13.05, between(rng, -41.45, -40.0)], [42.0, 28.0], 1);
        scene.world.set_angle(tank, Angle::degrees(-130.0)).unwrap();
        let rider = boxed(&mut scene, [between(rng, -2.0, 0.8), -66.0], [8.0; 2], 1);
        scene.world.ride(rider, Some(tank)).unwrap();
        let turned = scene.world.turn(tank, Angle::degrees(45.0), Move::slide()).unwrap();
        assert!(turned.hits().iter().filter(|hit| hit.normal().x.abs() < 1e-6).count() <= 1, "{turned:?}");
    });
}
