//! Actors that yield to each other.

use crate::bodies::{any_shape, clutter, turned, walker};
use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds, seeds_and};
use crate::together::go_all;
use hitwell::{ActorId, ActorKind, Collider, Filter, Move, Vec2};

const CROWD: u64 = 0b10;
const SLIDE: Move = Move::slide().crowd(CROWD);

fn member(scene: &mut Scene, at: Point, body: Collider) -> ActorId {
    scene.mobile(at, body.layers(CROWD).mask(1))
}

fn disc(scene: &mut Scene, at: Point) -> ActorId {
    member(scene, at, Collider::circle(8.0 * scene.frame.unit))
}

fn toward(goal: Point, speed: f32) -> impl Fn(Point) -> Point {
    move |at| ((Vec2::from(goal) - at) * (speed / distance(goal, at).max(speed))).into()
}

/// Moves all for some frames, and gives the mean length of their last steps.
fn run(scene: &mut Scene, actors: &[ActorId], frames: u32, how: Move, way: impl Fn(Point) -> Point) -> f32 {
    let mut before = Vec::new();
    for _ in 0..frames {
        before = actors.iter().map(|&actor| scene.at(actor)).collect();
        go_all(scene, &Vec::from_iter(actors.iter().zip(&before).map(|(&actor, &at)| (actor, way(at), how))));
    }
    actors.iter().zip(before).map(|(&actor, at)| distance(scene.at(actor), at)).sum::<f32>() / actors.len() as f32
}

/// The depth of the deepest overlap between any two, in pixels.
fn deepest(scene: &Scene, actors: &[ActorId]) -> f32 {
    let body = |actor: ActorId| scene.world.actor(actor).unwrap().colliders().next().unwrap();
    let pairs = actors.iter().enumerate().flat_map(|(nth, &a)| actors[..nth].iter().map(move |&b| (a, b)));
    let near = pairs.filter(|&(a, b)| distance(scene.at(a), scene.at(b)) < 60.0);
    near.map(|(a, b)| -scene.world.contact(body(a), body(b)).unwrap().distance()).fold(0.0, f32::max) / scene.frame.unit
}

#[test]
fn any_shapes_on_one_spot_spread_out_and_come_to_rest() {
    seeds_and(24, &[87, 512, 561], |rng| {
        let mut scene = Scene::random(rng);
        let shape = any_shape(rng, &scene.frame, 14.0);
        let body = turned(rng, &scene.frame, shape);
        let actors: Vec<ActorId> = (0..14).map(|_| member(&mut scene, [0.0, 0.0], body.clone())).collect();
        let step = run(&mut scene, &actors, 250, SLIDE, |_| [0.0, 0.0]);
        let depth = deepest(&scene, &actors);
        assert!(step < 0.05 && depth < 2.5, "steps of {step}, {depth} deep, {body:?}");
    });
}

#[test]
fn a_pile_of_upright_shapes_beside_a_wall_spreads_out_in_four_seconds() {
    seeds(8, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.room(150.0);
        let (body, at) =
            (pick(rng, &[Collider::rect([14.0, 14.0]), Collider::capsule([12.0, 16.0])]), point(rng, 100.0));
        let actors: Vec<ActorId> = (0..60).map(|_| member(&mut scene, at, body.clone())).collect();
        run(&mut scene, &actors, 240, SLIDE, |_| [0.0, 0.0]);
        let apart =
            |nth: usize| actors[..nth].iter().all(|&other| distance(scene.at(actors[nth]), scene.at(other)) > 10.0);
        assert!((0..actors.len()).all(apart), "{body:?} from {at:?}");
    });
}

#[test]
fn a_pile_of_hundreds_spreads_out() {
    let mut scene = Scene::new(Frame::PLAIN);
    let actors: Vec<ActorId> = (0..300).map(|_| disc(&mut scene, [0.0, 0.0])).collect();
    run(&mut scene, &actors, 600, SLIDE, |_| [0.0, 0.0]);
    assert!(deepest(&scene, &actors) < 2.0);
}

#[test]
fn pressed_together_at_any_speed_it_rests_and_no_two_are_half_in_each_other() {
    seeds_and(20, &[32, 36, 57, 97, 130, 165], |rng| {
        let mut scene = Scene::random(rng);
        let (body, speed) = (walker(rng, &scene.frame).0, pick(rng, &[1.0, 3.0, 12.0]));
        let actors: Vec<ActorId> = (0..50).map(|_| member(&mut scene, point(rng, 120.0), body.clone())).collect();
        // Against a wall, half the time.
        scene.block([-1000.0, -900.0], [pick(rng, &[-150.0, -900.0]), 900.0]);
        let step = run(&mut scene, &actors, 700, SLIDE, toward([-160.0, 0.0], speed));
        let depth = deepest(&scene, &actors);
        assert!(step < 0.05 && depth < 7.0, "steps of {step}, {depth} deep at {speed}, {body:?}");
    });
}

#[test]
fn pressed_fast_into_a_slanted_corner_it_does_not_churn() {
    seeds(10, |rng| {
        let mut scene = Scene::random(rng);
        let (body, speed) = (walker(rng, &scene.frame).0, pick(rng, &[6.0, 12.0]));
        let corner = [[-150.0 + between(rng, 0.0, 300.0), -900.0], [-150.0, 0.0], [between(rng, -300.0, 0.0), 900.0]];
        scene.fixed(Collider::new(scene.frame.polyline(&corner)));
        let actors: Vec<ActorId> = (0..40).map(|_| member(&mut scene, point(rng, 95.0), body.clone())).collect();
        let step = run(&mut scene, &actors, 600, SLIDE, toward([-160.0, 0.0], speed));
        assert!(step < 0.1, "steps of {step} at {speed}, {body:?}");
    });
}

#[test]
fn long_shapes_that_lie_side_by_side_at_a_slant_come_to_rest() {
    seeds(8, |rng| {
        let mut scene = Scene::random(rng);
        let body = Collider::capsule(scene.frame.size([24.0, 6.0])).angle(scene.frame.angle(between(rng, 20.0, 70.0)));
        let actors: Vec<ActorId> = (0..36).map(|_| member(&mut scene, point(rng, 70.0), body.clone())).collect();
        let step = run(&mut scene, &actors, 600, SLIDE, toward([0.0, 0.0], pick(rng, &[1.0, 3.0, 12.0])));
        let depth = deepest(&scene, &actors);
        assert!(step < 0.1 && depth < 3.0, "steps of {step}, {depth} deep, {body:?}");
    });
}

#[test]
fn a_neighbour_and_a_wall_together_stop_an_actor_and_the_wall_is_a_hit() {
    let mut scene = Scene::new(Frame::PLAIN);
    let wall = scene.block([-50.0, -100.0], [0.0, 100.0]);
    let diamond = Collider::polygon([[0.0, -10.0], [10.0, 0.0], [0.0, 10.0], [-10.0, 0.0]]);
    // The neighbour's face turns a move downward into the wall.
    member(&mut scene, [20.0, 10.0], diamond.clone());
    let actor = member(&mut scene, [10.0, 0.0], diamond);
    let moved = scene.go(actor, [0.0, 20.0], SLIDE);
    assert!(moved.at().x == 10.0 && (0.5..3.0).contains(&moved.at().y), "{moved:?}");
    assert_eq!(Vec::from_iter(moved.hits().iter().map(|hit| hit.actor())), [wall]);
}

#[test]
fn boxes_that_each_overlap_three_above_and_three_below_do_not_shake() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-90.0, -500.0], [-6.0, 500.0]);
    scene.block([70.0, -500.0], [90.0, 500.0]);
    let at = |nth: u8| [f32::from(nth % 9) * 8.0, f32::from(nth / 9) * 23.5 - 90.0];
    let actors: Vec<ActorId> = (0..81).map(|nth| member(&mut scene, at(nth), Collider::rect([12.0, 24.0]))).collect();
    let step = run(&mut scene, &actors, 60, SLIDE, |at| [0.0, -at[1].clamp(-0.5, 0.5)]);
    assert!(step < 0.01, "steps of {step}");
}

/// Sends two dozen actors, the first at x = `start`, to a door 24 high at the origin. Says whether they all get through.
fn files_through(scene: &mut Scene, body: &Collider, start: f32, speed: f32, frames: u32) -> bool {
    // In a mirror image of itself, which is what jams.
    let at = |nth: u8| [start - 17.0 * f32::from(nth / 6), 17.0 * (f32::from(nth % 6) - 2.5)];
    let actors: Vec<ActorId> = (0..24).map(|nth| member(scene, at(nth), body.clone())).collect();
    let way = |at: Point| if at[0] < 8.0 { toward([20.0, 0.0], speed)(at) } else { [speed, 0.0] };
    run(scene, &actors, frames, SLIDE, way);
    actors.iter().all(|&actor| scene.at(actor)[0] > 0.0)
}

fn add_door(scene: &mut Scene, thickness: f32) {
    scene.block([0.0, 12.0], [thickness, 500.0]);
    scene.block([0.0, -500.0], [thickness, -12.0]);
}

fn add_funnel(scene: &mut Scene, spread: f32) {
    for side in [1.0, -1.0] {
        scene.fixed(Collider::new(scene.frame.polyline(&[[0.0, 12.0 * side], [-100.0, spread * side]])));
    }
}

const HEXAGON: [Point; 6] = [[0.0, -8.0], [7.0, -4.0], [7.0, 4.0], [0.0, 8.0], [-7.0, 4.0], [-7.0, -4.0]];

#[test]
fn discs_file_through_a_door_half_as_wide_again_at_any_speed() {
    seeds(12, |rng| {
        let (mut scene, speed, thickness) = (Scene::random(rng), pick(rng, &[0.3, 1.5, 6.0]), pick(rng, &[0.0, 16.0]));
        add_door(&mut scene, thickness);
        let (body, frames) = (Collider::circle(8.0 * scene.frame.unit), (700.0 / speed) as u32 + 50);
        assert!(files_through(&mut scene, &body, -30.0, speed, frames), "at {speed}, {thickness} thick");
    });
}

#[test]
fn capsules_and_hexagons_file_through_a_funnel() {
    seeds_and(12, &[61, 73], |rng| {
        let (mut scene, speed, spread) = (Scene::random(rng), pick(rng, &[1.0, 3.0, 8.0]), between(rng, 72.0, 250.0));
        add_funnel(&mut scene, spread);
        let bodies = [Collider::capsule(scene.frame.size([12.0, 16.0])), Collider::new(scene.frame.polygon(&HEXAGON))];
        let body = pick(rng, &bodies);
        assert!(files_through(&mut scene, &body, -100.0, speed, (1200.0 / speed) as u32), "at {speed}, {body:?}");
    });
}

#[test]
fn capsules_boxes_and_hexagons_file_through_a_door_or_a_funnel() {
    seeds(36, |rng| {
        let (mut scene, speed, spread) = (Scene::random(rng), pick(rng, &[1.0, 3.0, 8.0]), between(rng, 72.0, 250.0));
        let is_funnel = rng.bool();
        if is_funnel {
            add_funnel(&mut scene, spread)
        } else {
            add_door(&mut scene, 16.0)
        }
        let size = scene.frame.size([pick(rng, &[8.0, 12.0, 20.0]), 16.0]);
        let bodies = [Collider::capsule(size), Collider::rect(size), Collider::new(scene.frame.polygon(&HEXAGON))];
        let (body, frames) = (pick(rng, &bodies), (1200.0 / speed) as u32 + 600);
        assert!(files_through(&mut scene, &body, -100.0, speed, frames), "at {speed}, {is_funnel}, {body:?}");
    });
}

#[test]
fn the_order_of_the_list_does_not_matter_and_walls_hold() {
    seeds_and(20, &[293, 462, 1111], |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 10, any_shape);
        let (mask, mut moves) = (pick(rng, &[1, !0]), Vec::new());
        for _ in 0..40 {
            let shape = any_shape(rng, &scene.frame, 12.0);
            let actor = scene.mobile([0.0, 0.0], Collider::new(shape).layers(CROWD).mask(mask));
            assert!(scene.place_clear(rng, actor, 130.0));
            moves.push((actor, [0.0; 2], pick(rng, &[SLIDE, SLIDE, Move::walk().crowd(CROWD)])));
        }
        let mut twin = Scene { world: scene.world.clone(), ..scene };
        let way = toward([200.0, 200.0], between(rng, 1.0, 20.0));
        for _ in 0..30 {
            moves.iter_mut().for_each(|(actor, by, _)| *by = way(scene.at(*actor)));
            go_all(&mut scene, &moves);
            rng.shuffle(&mut moves);
            go_all(&mut twin, &moves);
            assert_eq!(scene.world.hash(), twin.world.hash());
            assert_eq!(scene.world.tick(), twin.world.tick());
        }
        // Each by itself, since a line between a wall and a neighbour is in a seam.
        for (actor, ..) in moves {
            let mine = scene.world.collider(scene.world.actor(actor).unwrap().colliders().next().unwrap()).unwrap();
            assert_eq!(
                scene.world.region(mine.shape(), mine.pose(), Filter::new().mask(!CROWD).strict(true)),
                Ok(vec![])
            );
        }
    });
}

#[test]
fn a_single_move_its_preview_and_a_list_of_one_all_yield_alike() {
    seeds(100, |rng| {
        let (mut scene, count) = (Scene::random(rng), pick(rng, &[5, 60]));
        let mut any = |_| {
            let shape = any_shape(rng, &scene.frame, 14.0);
            member(&mut scene, point(rng, 40.0), Collider::new(shape))
        };
        let actors: Vec<ActorId> = (0..count).map(&mut any).collect();
        let (actor, by, how) = (pick(rng, &actors), point(rng, 20.0), pick(rng, &[SLIDE, Move::walk().crowd(CROWD)]));
        let mut twin = Scene { world: scene.world.clone(), ..scene };
        let preview = scene.world.preview(actor, scene.frame.vector(by), how).unwrap();
        assert_eq!(scene.go(actor, by, how), preview);
        assert_eq!(preview.velocity(), scene.frame.vector(by).into());
        assert_eq!(go_all(&mut twin, &[(actor, by, how)]), [preview]);
        assert_eq!(scene.world.hash(), twin.world.hash());
    });
}

#[test]
fn a_fast_chaser_stops_at_the_player_and_one_that_would_miss_goes_straight() {
    let mut scene = Scene::new(Frame::PLAIN);
    let [player, chaser, passer] = [[0.0, 0.0], [50.0, 0.0], [-20.0, 17.0]].map(|at| disc(&mut scene, at));
    scene.go(passer, [30.0, 0.0], SLIDE);
    assert_eq!(scene.at(passer), [10.0, 17.0]);
    scene.world.despawn(passer).unwrap();
    assert!(run(&mut scene, &[chaser], 30, SLIDE, |_| [-40.0, 0.0]) < 0.001);
    assert!((14.0..16.0).contains(&scene.at(chaser)[0]) && scene.at(player) == [0.0, 0.0]);
}

#[test]
fn only_mobile_solids_that_are_not_ignored_are_yielded_to_and_only_by_slides_and_walks() {
    let mut scene = Scene::new(Frame::PLAIN);
    let body = Collider::circle(8.0).layers(CROWD);
    let (me, other) = (scene.mobile([0.0, 0.0], body.clone()), scene.mobile([30.0, 0.0], body.clone()));
    let end = |scene: &Scene, how| scene.world.preview(me, [20.0, 0.0], how).unwrap().at().x;
    assert!(end(&scene, SLIDE) > 14.0 && end(&scene, SLIDE) <= 15.0);
    assert_eq!(end(&scene, Move::stop().crowd(CROWD)), 14.0);
    scene.world.set_kind(other, ActorKind::Platform).unwrap();
    assert_eq!(end(&scene, SLIDE), 14.0);
    scene.world.despawn(other).unwrap();
    let ignored = scene.mobile([30.0, 0.0], body.clone());
    scene.world.ignore(me, ignored).unwrap();
    scene.mobile([30.0, 0.0], body.sensor(true));
    assert_eq!(end(&scene, SLIDE), 20.0);
}

#[test]
fn walkers_on_one_spot_part_sideways_and_stay_on_the_floor() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        let (body, feet) = walker(rng, &scene.frame);
        let actors: Vec<ActorId> =
            (0..4).map(|nth| member(&mut scene, [0.0, -feet - nth as f32], body.clone())).collect();
        let step = run(&mut scene, &actors, 120, Move::walk().crowd(CROWD), |_| [0.0, 8.0]);
        assert!(step < 0.01 && deepest(&scene, &actors) < 0.5);
        actors.iter().for_each(|&actor| scene.expect_at(actor, [scene.at(actor)[0], -feet]));
    });
}

#[test]
fn round_walkers_that_press_up_a_slope_come_to_rest() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::new(scene.frame.polygon(&[[-200.0, 200.0], [100.0, -100.0], [100.0, 200.0]])));
    scene.block([100.0, -200.0], [150.0, 200.0]);
    let actors = [0.0, 20.0, 40.0, 60.0, 80.0].map(|x| disc(&mut scene, [x, -x - 12.0]));
    assert!(run(&mut scene, &actors, 600, Move::walk().crowd(CROWD), |_| [1.0, 1.0]) < 0.01);
}
