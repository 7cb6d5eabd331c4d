//! A slab that is cut into pieces at any slant acts as the whole one does, even for what is aimed right at a seam.

use crate::almost::speck;
use crate::bodies::convex;
use crate::scene::{Frame, Point, Scene, between, distance, pick, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{Actor, ActorId, Angle, Collider, Filter, Hit, Move, Pose, Push, Shape, Tiles, Vec2, World};

/// Two scenes with a slab whose top is at y = 0 before it is turned, and the same body.
struct Twins {
    scenes: [Scene; 2],
    body: ActorId,
    shape: Shape,
    angle: Angle,
    turn: Angle,
    /// Where each seam meets the top, and the unit vector down it.
    seams: Vec<(f32, Vec2)>,
}

impl Twins {
    fn new(rng: &mut Rng, most_degrees: f32, one_way: bool) -> Twins {
        let (frame, any) = (Frame::random(rng), between(rng, -most_degrees, most_degrees));
        let turn = Angle::degrees(pick(rng, &[0.0, 0.0, 45.0, any, any]) + speck(rng, -2.0));
        let mut cuts = vec![[-400.0; 2]];
        for nth in -2..=2 {
            let (top, slant) = (nth as f32 * 12.0 + between(rng, -3.0, 3.0).round(), between(rng, -2.0, 2.0));
            let bottom = nth as f32 * 60.0 + pick(rng, &[0.0, slant]) * 10.0;
            cuts.push([top, if nth == 0 && rng.bool() { top } else { bottom }]);
        }
        cuts.push([400.0; 2]);
        let place = |point: Point| Point::from(Vec2::from(point).rotate(turn));
        let piece =
            |a: Point, b: Point| frame.polygon(&[[a[0], 0.0], [b[0], 0.0], [b[1], 60.0], [a[1], 60.0]].map(place));
        let thin = [Shape::circle(0.0), Shape::rect(frame.size([0.0, 8.0])), Shape::circle(0.01 * frame.unit)];
        let shapes = [pick(rng, &thin), convex(rng, &frame, 10.0), Shape::rect(frame.size([12.0, 24.0]))];
        let (shape, angle) = (pick(rng, &shapes), frame.angle(pick(rng, &[0.0, turn.to_degrees()])));
        let mut scenes = [Scene::new(frame), Scene::new(frame)];
        let [body, _] = scenes.each_mut().map(|it| it.mobile([0.0, 0.0], Collider::new(shape.clone()).angle(angle)));
        scenes[0].fixed(Collider::new(piece(cuts[0], cuts[6])).one_way(one_way));
        cuts.windows(2).for_each(|two| _ = scenes[1].fixed(Collider::new(piece(two[0], two[1])).one_way(one_way)));
        let seams = cuts[1..6].iter().map(|&[top, bottom]| (top, Vec2::new(bottom - top, 60.0).normalize())).collect();
        Twins { scenes, body, shape, angle, turn, seams }
    }

    /// A start above the slab, and a step that brings the middle or a corner of the body to the mouth of a seam.
    fn aim(&self, rng: &mut Rng) -> [Point; 2] {
        let (top, down) = pick(rng, &self.seams);
        let any = Angle::degrees(between(rng, 10.0, 170.0)).direction();
        let way = pick(rng, &[down, down, any, Vec2::new(0.0, 1.0)]).rotate(Angle::degrees(speck(rng, 0.0)));
        let corner = pick(rng, &[[0.0, 0.0], [0.0, 0.0], [5.0, 5.0], [-6.0, 12.0], [8.0, 8.0], [0.0, 4.0], [0.0, 8.0]]);
        let from = Vec2::new(top + speck(rng, -1.0), 0.0) - corner - way * (25.0 / way.y);
        [from, way * (45.0 / way.y)].map(|it| it.rotate(self.turn).into())
    }

    fn both<T>(&mut self, from: Point, mut act: impl FnMut(&mut Scene) -> T) -> [T; 2] {
        self.scenes.each_mut().map(|scene| {
            scene.world.place(self.body, scene.frame.point(from)).unwrap();
            act(scene)
        })
    }

    #[track_caller]
    fn expect_same_hit(&self, [whole, cut]: [Option<Hit>; 2], story: impl Fn() -> String) {
        let slack = 16.0 * self.scenes[0].tol * self.scenes[0].frame.unit;
        let is_same =
            |(a, b): (Hit, Hit)| (a.distance() - b.distance()).abs() <= slack && a.normal().distance(b.normal()) < 0.04;
        assert!(whole.zip(cut).map_or(whole.is_none() && cut.is_none(), is_same), "{whole:?} {cut:?} {}", story());
    }
}

#[test]
fn a_ray_or_a_cast_at_a_seam_meets_the_top() {
    seeds_and(300, &[311, 343, 2950, 4227], |rng| {
        let one_way = rng.u8(..4) == 0;
        let mut twins = Twins::new(rng, if one_way { 50.0 } else { 180.0 }, one_way);
        let (frame, filter) = (twins.scenes[0].frame, Filter::new().exclude(twins.body));
        let (shape, angle) = (twins.shape.clone(), twins.angle);
        for _ in 0..30 {
            let [from, by] = twins.aim(rng);
            let (start, end) = (frame.point(from), frame.point([from[0] + by[0], from[1] + by[1]]));
            let rays = twins.both(from, |scene| scene.world.ray(start, end, filter).unwrap());
            twins.expect_same_hit(rays, || format!("ray {start:?} {end:?} {frame:?}"));
            let all = twins.both(from, |scene| scene.world.ray_all(start, end, filter).unwrap().first().copied());
            twins.expect_same_hit(all, || format!("all {start:?} {end:?} {frame:?}"));
            let pose = Pose::new(start).with_angle(angle);
            let casts = twins.both(from, |scene| scene.world.cast(&shape, pose, end, filter).unwrap());
            twins.expect_same_hit(casts, || format!("cast {shape:?} {pose:?} {end:?} {frame:?}"));
        }
    });
}

#[test]
fn a_move_at_a_seam_ends_where_it_would_on_the_whole() {
    seeds_and(300, &[9433], |rng| {
        let one_way = rng.u8(..4) == 0;
        let mut twins = Twins::new(rng, 45.0, one_way);
        let (body, tol) = (twins.body, twins.scenes[0].tol);
        for _ in 0..30 {
            let ([from, by], how) =
                (twins.aim(rng), pick(rng, &[Move::slide(), Move::walk(), Move::stop(), Move::bounce()]));
            let onward = Vec2::new(between(rng, -30.0, 30.0), between(rng, 2.0, 30.0)).rotate(twins.turn).into();
            let [whole, cut] = twins.both(from, |scene| {
                let first = scene.go(body, by, how);
                let middle = scene.at(body);
                (first.on_floor(), middle, scene.go(body, onward, how).on_floor(), scene.at(body))
            });
            let slack = 16.0 * tol + if how == Move::bounce() { 0.1 } else { 0.0 };
            let is_same = distance(whole.1, cut.1) <= slack && distance(whole.3, cut.3) <= 2.0 * slack;
            assert!(
                is_same && (whole.0, whole.2) == (cut.0, cut.2),
                "{whole:?} {cut:?} {:?} {by:?} {:?} {:?} {how:?}",
                twins.shape,
                twins.turn,
                twins.scenes[0].frame
            );
        }
    });
}

#[test]
fn a_turn_on_a_seam_gives_way_as_on_the_whole() {
    seeds(100, |rng| {
        let mut twins = Twins::new(rng, 180.0, false);
        let (body, tol) = (twins.body, twins.scenes[0].tol);
        for _ in 0..20 {
            let ([from, by], turn) = (twins.aim(rng), Angle::degrees(between(rng, -100.0, 100.0)));
            let [whole, cut] = twins.both(from, |scene| {
                scene.world.set_angle(body, Angle::ZERO).unwrap();
                scene.go(body, by, Move::stop());
                (scene.world.turn(body, turn, Move::slide()).unwrap().by(), scene.at(body))
            });
            assert!(
                whole.0 == cut.0 && distance(whole.1, cut.1) <= 0.1 + 32.0 * tol,
                "{whole:?} {cut:?} {:?} {:?}",
                twins.shape,
                twins.turn
            );
        }
    });
}

#[test]
fn a_push_out_does_not_leave_a_spear_in_the_seam_of_a_wall() {
    let mut world = World::new();
    world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(Tiles::from_rows([16.0, 16.0], ["####"; 6])))).unwrap();
    let parts =
        Actor::mobile([-6.0, 48.0]).with(Collider::rect([16.0, 16.0])).with(Collider::segment([0.0, 0.0], [20.0, 0.0]));
    let hero = world.spawn(parts).unwrap();
    assert_eq!(world.push_out(hero, Push::shortest()).unwrap().at(), [-20.0, 48.0].into());
}

#[test]
fn a_box_that_meets_a_wall_corner_to_corner_over_the_foot_of_a_ramp_slides_up_the_wall() {
    for how in [Move::slide(), Move::walk()] {
        let mut world = World::new();
        let tiles = Tiles::from_rows([16.0, 16.0], ["7..", "L..", ".#."])
            .legend('7', Shape::polygon([[-8.0, -8.0], [8.0, 8.0], [8.0, -8.0]]))
            .legend('L', Shape::polygon([[-8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]]));
        world.spawn(Actor::fixed([-24.0, -24.0]).with(Collider::tiles(tiles))).unwrap();
        let hero = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::rect([16.0, 16.0]))).unwrap();
        let moved = world.move_by(hero, [-2.0, -2.0], how).unwrap();
        assert_eq!((moved.at(), moved.hits()[0].normal()), ([0.0, -2.0].into(), [1.0, 0.0].into()));
    }
}

#[test]
fn a_lip_in_a_wall_is_either_a_floor_or_slid_past() {
    for steps in 0..12_u8 {
        // Here positions come in eighths of the tolerance.
        let (mut scene, lip) = (Scene::new(Frame::PLAIN), f32::from(steps) / 4096.0);
        scene.block([3000.0, 0.0], [3016.0, 100.0]);
        scene.block([3000.0 + lip, -100.0], [3016.0 + lip, 0.0]);
        let body = scene.mobile([2990.0, -16.0], Collider::rect([8.0, 16.0]));
        let moved = (0..20).map(|_| scene.go(body, [4.0, 1.0], Move::walk())).last().unwrap();
        assert_eq!(moved.at().y, if moved.on_floor() { -8.0 } else { 4.0 }, "{steps}");
    }
}
