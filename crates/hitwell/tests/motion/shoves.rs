//! Crates are pushed ahead in chains, and no farther than the pusher goes.

use crate::bodies::{any_move, any_shape, clutter, outline, turned, walker};
use crate::scene::{Frame, Scene, between, pick, seeds, seeds_and};
use hitwell::{Collider, Move, ShapeView, Vec2};

const CRATES: u64 = 1 << 5;

#[test]
fn a_row_of_crates_is_pushed_at_full_pace_until_it_meets_a_wall() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        for x in (-2..20).map(|index| index as f32 * 16.0) {
            scene.block([x, 0.0], [x + 16.0, 16.0]);
        }
        scene.block([300.0, -100.0], [320.0, 0.0]);
        let count = rng.usize(1..6);
        let collider = scene.rect([16.0, 16.0]).layers(CRATES);
        let crates: Vec<_> = (1..=count).map(|nth| scene.mobile([nth as f32 * 20.0, -8.0], collider.clone())).collect();
        let hero = scene.mobile([0.0, -12.0], scene.rect([12.0, 24.0]));
        let (how, speed) = (pick(rng, &[Move::walk(), Move::slide()]).shove(CRATES), between(rng, 1.0, 40.0));
        let end = 294.0 - 16.0 * count as f32;
        while scene.at(hero)[0] + speed < end - 1.0 {
            let from = scene.at(hero);
            let moved = scene.go(hero, [speed, 0.5], how);
            scene.expect_at(hero, [from[0] + speed, -12.0]);
            assert!(!moved.on_wall() && moved.velocity() == scene.frame.vector([speed, 0.0]).into(), "{moved:?}");
        }
        assert!(scene.go(hero, [100.0, 0.5], how).on_wall());
        assert!((scene.at(hero)[0] - end).abs() <= (2 + count) as f32 * scene.tol);
        scene.expect_at(crates[count - 1], [292.0, -8.0]);
        crates.iter().for_each(|&one| scene.expect_free(one));
    });
}

#[test]
fn a_crate_that_is_only_reached_is_not_listed_as_shoved() {
    seeds(100, |rng| {
        let mut scene = Scene::new(Frame { unit: pick(rng, &[1.0, 1.0 / 16.0, 0.01]), ..Frame::PLAIN });
        let (x, steps) = (8.0 + 16.0 * rng.u32(..20) as f32, pick(rng, &[1, 5, 8, 10]));
        let collider = scene.rect([16.0, 16.0]).layers(CRATES);
        let [hero, first, _second] = [0.0, 32.0, 64.0].map(|ahead| scene.mobile([x + ahead, 0.0], collider.clone()));
        let how = pick(rng, &[Move::slide(), Move::walk(), Move::walk().carry(true)]).shove(CRATES);
        for shoved in [&[][..], &[first]] {
            for _ in 0..steps {
                let moved = scene.go(hero, [16.0 / steps as f32, 0.0], how);
                assert_eq!((moved.shoved(), moved.hits()), (shoved, &[][..]));
            }
        }
    });
}

#[test]
fn a_walker_of_any_height_shoves_a_crate_up_a_ramp_and_along_the_top() {
    seeds(150, |rng| {
        let (mut scene, top) = (Scene::random(rng), pick(rng, &[-64.0, -32.0]));
        let ground = [[-100.0, 0.0], [0.0, 0.0], [64.0, top], [400.0, top], [400.0, 20.0], [-100.0, 20.0]];
        scene.fixed(Collider::new(scene.frame.polygon(&ground)));
        let size = [12.0, pick(rng, &[8.0, 12.0, 15.0, 16.0, 17.0, 24.0])];
        let body = pick(rng, &[scene.rect(size), Collider::capsule(scene.frame.size(size))]);
        let hero = scene.mobile([-60.0, -0.5 * size[1]], body);
        let load = scene.mobile([-30.0, -8.0], scene.rect([16.0, 16.0]).layers(CRATES));
        let speed = pick(rng, &[0.5, 1.0, 1.7, 4.0]);
        for _ in 0..(200.0 / speed) as usize {
            let from = scene.at(load)[0];
            assert!(scene.go(hero, [speed, 0.25], Move::walk().shove(CRATES)).on_floor());
            assert!(scene.at(load)[0] - from <= 2.0 * speed + scene.tol, "{size:?} flings it from {from}");
            scene.go(load, [0.0, 4.0], Move::walk());
            assert!(scene.at(load)[1] >= top - 8.0 - speed - scene.tol, "it rides on the head of {size:?}");
            scene.expect_free(load);
        }
        assert!(scene.at(hero)[0] > 120.0, "{size:?} by {speed} to {:?}", scene.at(hero));
        scene.expect_at(load, [scene.at(hero)[0] + 14.0, top - 8.0]);
    });
}

#[test]
fn a_crate_that_is_met_from_below_is_not_flung_ahead() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let ground = [[-100.0, 0.0], [0.0, 0.0], [64.0, -48.0], [400.0, -48.0], [400.0, 20.0], [-100.0, 20.0]];
        scene.fixed(Collider::new(scene.frame.polygon(&ground)));
        let hero = scene.mobile([-60.0, -4.0], scene.rect([12.0, 8.0]));
        // It is ahead, and comes to overhang the top of the ramp, or else it is on the walker's head.
        let load = scene.mobile(pick(rng, &[[-30.0, -4.0], [-60.0, -12.0]]), scene.rect([32.0, 8.0]).layers(CRATES));
        let speed = pick(rng, &[1.0, 1.7, 4.0]);
        for _ in 0..(250.0 / speed) as usize {
            let (from, is_level) = (scene.at(load)[0], scene.at(hero)[0] + speed < -6.0);
            scene.go(hero, [speed, 0.25], Move::walk().shove(CRATES).carry(is_level));
            assert!(scene.at(load)[0] - from < 2.0 * speed + 0.1, "by {speed} from {from} to {:?}", scene.at(load));
            scene.go(load, [0.0, 4.0], Move::walk());
        }
        assert!(scene.at(hero)[0] > 80.0, "by {speed} to {:?}", scene.at(hero));
    });
}

#[test]
fn a_crate_goes_no_farther_than_the_pusher_can() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([50.0, -100.0], [60.0, -9.0]);
    let low = scene.mobile([20.0, 0.0], Collider::rect([16.0, 16.0]).layers(CRATES));
    let hero = scene.mobile([0.0, -4.0], Collider::rect([12.0, 24.0]));
    let moved = scene.go(hero, [500.0, 0.0], Move::slide().shove(CRATES));
    assert_eq!((moved.at(), moved.shoved(), scene.at(low)), (Vec2::new(44.0, -4.0), &[low][..], [58.0, 0.0]));
}

#[test]
fn a_walker_pushes_a_crate_up_a_ramp_but_stands_on_one() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-100.0, 0.0], [50.0, 0.0], [450.0, -100.0]])));
        let load = scene.mobile([20.0, -16.0], scene.rect([16.0, 32.0]).layers(CRATES));
        let (collider, sole) = walker(rng, &scene.frame);
        let hero = scene.mobile([20.0, -80.0], collider);
        let how = Move::walk().shove(CRATES);
        assert!(scene.go(hero, [0.0, 100.0], how).shoved().is_empty());
        scene.expect_at(hero, [20.0, -32.0 - sole]);
        scene.world.place(hero, scene.frame.point([0.0, -sole])).unwrap();
        for _ in 0..100 {
            let from = scene.at(hero);
            let moved = scene.go(hero, [2.0, 0.5], how);
            assert!((scene.at(hero)[0] - from[0] - 2.0).abs() <= scene.tol, "{from:?} {moved:?}");
            scene.go(load, [0.0, 0.5], Move::walk());
        }
        scene.expect_free(load);
    });
}

#[test]
fn a_shove_from_any_side_leaves_everyone_free_and_a_preview_moves_nobody() {
    seeds_and(30, &[448], |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 10, any_shape);
        let mut actors = Vec::new();
        for _ in 0..12 {
            // Not a line: one that is pressed from both sides is in a seam, which counts as inside.
            let mut shapes = std::iter::repeat_with(|| outline(rng, &scene.frame, 16.0));
            let shape = shapes.find(|shape| !matches!(shape.view(), ShapeView::Polyline(_))).unwrap();
            let actor = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape).layers(CRATES));
            assert!(scene.place_clear(rng, actor, 110.0));
            actors.push(actor);
        }
        for _ in 0..150 {
            let [hero, target] = [(); 2].map(|()| pick(rng, &actors));
            let (from, to, haste) = (scene.at(hero), scene.at(target), pick(rng, &[0.1, 1.0, 2.0]));
            let (by, how) =
                ([0, 1].map(|axis| (to[axis] - from[axis]) * haste), any_move(rng, &scene.frame).shove(CRATES));
            let before = scene.world.hash();
            let preview = scene.world.preview(hero, scene.frame.vector(by), how).unwrap();
            assert_eq!(scene.world.hash(), before);
            assert_eq!(scene.go(hero, by, how), preview);
            assert!(!preview.is_stuck());
            for &actor in preview.shoved().iter().chain([&hero]) {
                scene.expect_free(actor);
                assert!(scene.at(actor).iter().all(|part| part.abs() < 170.0));
            }
        }
    });
}

#[test]
fn a_cage_is_shoved_from_inside_for_more_than_its_own_width() {
    let mut scene = Scene::new(Frame::PLAIN);
    let bars = [[-20.0, 20.0], [-20.0, -20.0], [20.0, -20.0], [20.0, 20.0]];
    let cage = scene.mobile([0.0, 0.0], Collider::polyline(bars).layers(CRATES));
    let hero = scene.mobile([0.0, 0.0], Collider::rect([12.0, 24.0]));
    let moved = scene.go(hero, [100.0, 0.0], Move::slide().shove(CRATES));
    assert_eq!(moved.at(), Vec2::new(100.0, 0.0));
    scene.expect_at(cage, [86.0, 0.0]);
}

#[test]
fn a_row_of_crates_and_its_pusher_keep_their_floor_over_every_bend() {
    seeds(60, |rng| {
        let (mut scene, one_way, rise) = (Scene::random(rng), rng.bool(), pick(rng, &[8.0, 16.0, -8.0, -16.0]));
        let line = [[-100.0, 0.0], [64.0, 0.0], [80.0, rise], [112.0, rise], [128.0, 0.0], [400.0, 0.0]];
        scene.fixed(Collider::new(scene.frame.polyline(&line)).one_way(one_way));
        // A corner then comes to a bend exactly, or just past it.
        let start = pick(rng, &[0.0, 1.0, 1.5]) * scene.tol;
        let hero = scene.mobile([start, -16.0], scene.rect([12.0, 32.0]));
        let crates = [14.0, 30.0].map(|x| scene.mobile([start + x, -12.0], scene.rect([16.0, 24.0]).layers(2)));
        for frame in 0..75 {
            assert!(scene.go(hero, [2.0, 0.25], Move::walk().shove(2)).on_floor(), "{frame} {:?}", scene.frame);
            for one in crates {
                assert!(scene.go(one, [0.0, 4.0], Move::walk()).on_floor(), "{frame} {:?}", scene.frame);
            }
        }
    });
}

#[test]
fn a_walk_does_not_hit_a_ball_that_its_crate_has_pushed_away() {
    let mut scene = Scene::new(Frame::PLAIN);
    let hero = scene.mobile([0.0, 0.0], Collider::rect([8.0, 8.0]));
    let crate_ = scene.mobile([7.0, 6.0], Collider::rect([4.0, 8.0]));
    let balls = [13.0, 21.0, 29.0, 37.0, 45.0].map(|x| scene.mobile([x, 7.0], Collider::circle(4.0)));
    let moved = scene.go(hero, [50.0, 0.0], Move::walk().shove(1));
    assert_eq!(moved.hits(), []);
    for (actor, at) in [(hero, [50.0, 0.0]), (crate_, [56.0, 6.0]), (balls[4], [94.0, 7.0])] {
        scene.expect_at(actor, at);
    }
}

#[test]
fn shoved_crates_stay_on_their_floors_down_a_slope_and_at_the_foot_of_a_ramp() {
    seeds(60, |rng| {
        let (mut scene, fall) = (Scene::random(rng), pick(rng, &[0.0, 1.0]) * between(rng, 10.0, 100.0));
        let ground = [
            [-100.0, -fall],
            [100.0, fall],
            [400.0, fall - between(rng, 30.0, 200.0)],
            [400.0, 200.0],
            [-100.0, 200.0],
        ];
        let ground = scene.fixed(Collider::new(scene.frame.polygon(&ground)));
        let collider = scene.rect([16.0, 16.0]).layers(CRATES);
        let crates = [14.0, 30.0, 46.0].map(|x| scene.mobile([x, -100.0], collider.clone()));
        let hero = scene.mobile([0.0, -100.0], scene.rect([12.0, 24.0]));
        crates.into_iter().chain([hero]).for_each(|actor| _ = scene.go(actor, [0.0, 300.0], Move::walk()));
        let speed = between(rng, 0.5, 3.0);
        while scene.at(crates[2])[0] < if fall == 0.0 { 107.0 } else { 88.0 } {
            assert!(scene.go(hero, [speed, 0.3], Move::walk().shove(CRATES)).hits().is_empty());
            for krate in crates {
                scene.expect_free(krate);
                assert!(scene.overlapped(krate, false).contains(&ground), "at {:?}", scene.at(krate));
            }
        }
    });
}

#[test]
fn a_crate_that_is_shoved_off_a_ledge_keeps_its_height() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 0.0], [20.0, 50.0]);
    scene.block([20.0, 2.0], [200.0, 50.0]);
    let krate = scene.mobile([14.0, -8.0], Collider::rect([16.0, 16.0]).layers(CRATES));
    let hero = scene.mobile([0.0, -12.0], Collider::rect([12.0, 24.0]));
    scene.go(hero, [20.0, 0.3], Move::walk().shove(CRATES));
    scene.expect_at(krate, [34.0, -8.0]);
}

#[test]
fn a_boulder_that_its_pusher_does_not_block_is_shoved_downhill_at_full_pace() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::polygon([[-100.0, -25.0], [300.0, 75.0], [-100.0, 75.0]]));
    let boulder = scene.mobile([24.0, -60.0], Collider::circle(16.0).layers(CRATES).blocked_by(1));
    let hero = scene.mobile([0.0, -60.0], Collider::circle(6.0).layers(2));
    [boulder, hero].into_iter().for_each(|actor| _ = scene.go(actor, [0.0, 200.0], Move::walk()));
    (0..20).for_each(|_| _ = scene.go(hero, [3.0, 0.3], Move::walk().shove(CRATES)));
    assert_eq!(scene.at(hero)[0], 60.0);
}

#[test]
fn a_walker_falls_past_the_edge_of_a_ledge_that_a_jammed_crate_fills() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([0.0, 0.0], [32.0, 64.0]);
        scene.block([16.0, -16.0], [32.0, 0.0]);
        scene.mobile([8.0, -8.0], scene.rect([16.0, 16.0]).layers(CRATES));
        let hero = scene.mobile([-8.0, -8.0], scene.rect([16.0, 16.0]));
        scene.go(hero, [pick(rng, &[1.0, 2.0, 8.0]), 4.0], Move::walk().shove(CRATES).snap(rng.bool()));
        scene.expect_at(hero, [-8.0, -4.0]);
    });
}

#[test]
fn a_ball_shoves_the_ball_that_is_above_it_on_a_ramp() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-100.0, 0.0], [100.0, 50.0]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [100.0, -100.0], [100.0, 0.0]])));
        let ball = Collider::circle(8.0 * scene.frame.unit).layers(CRATES);
        let balls = [-10.0, -26.0].map(|x| scene.mobile([x, -8.0], ball.clone()));
        let hero = scene.mobile([-40.0, -12.0], scene.rect([12.0, 24.0]));
        for _ in 0..70 {
            scene.go(hero, [1.0, 0.3], Move::walk().shove(CRATES));
            balls.into_iter().for_each(|ball| scene.expect_free(ball));
        }
        assert!(scene.at(hero)[0] > 29.0, "at {:?}", scene.at(hero));
    });
}

#[test]
fn a_walker_keeps_its_floor_as_it_shoves_a_ball_over_a_crest_or_down_a_step() {
    seeds(40, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let foot = pick(rng, &[[64.0, 16.0], [64.0, 32.0], [0.0, 2.0]]);
        let ground = [[-100.0, 0.0], [0.0, 0.0], foot, [200.0, foot[1]], [200.0, 99.0], [-100.0, 99.0]];
        scene.fixed(Collider::polygon(ground));
        let ball = scene.mobile([-10.0, -8.0], Collider::circle(8.0).layers(CRATES));
        let hero = scene.mobile([-26.0, -16.0], Collider::capsule([16.0, 32.0]));
        let speed = between(rng, 1.0, 2.0);
        while scene.at(hero)[0] < 30.0 {
            let from = [scene.at(hero), scene.at(ball)];
            let moved = scene.go(hero, [speed, 0.3], Move::walk().step(4.0).shove(CRATES));
            assert!(moved.on_floor(), "from {from:?} by {speed} toward {foot:?} to {:?}", moved.at());
            scene.go(ball, [0.0, 2.0], Move::walk());
            scene.expect_free(hero);
        }
    });
}

#[test]
fn a_crate_that_a_wall_holds_is_not_dragged_along_beside_one_that_is_shoved() {
    for places in [[[18.0, -14.0], [-14.0, 18.0]], [[-14.0, 18.0], [18.0, -14.0]]] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.block([-100.0, 26.0], [100.0, 50.0]);
        let hero = scene.mobile([0.0, 0.0], Collider::rect([20.0, 20.0]));
        let crates = places.map(|at| scene.mobile(at, Collider::rect([16.0, 16.0]).layers(CRATES)));
        (0..3).for_each(|_| drop(scene.go(hero, [1.0, 1.0], Move::slide().shove(CRATES))));
        let ends = places.map(|[x, y]| if x > 0.0 { [x + 3.0, y] } else { [x, y] });
        assert_eq!((crates.map(|it| scene.at(it)), scene.at(hero)), (ends, [3.0, 0.0]));
    }
}
