use crate::support::*;
use fastrand::Rng;
use hitwell::{ActorId, Angle, Collider, Filter, Hit, Pose, Shape, Tiles, Vec2, World};

const ALL: Filter = Filter::new();

fn actors(world: &World) -> Vec<ActorId> {
    world.actors().map(|actor| actor.id()).collect()
}

fn nearest_first(hits: impl Iterator<Item = Hit>) -> Vec<Hit> {
    let mut hits: Vec<Hit> = hits.collect();
    hits.sort_by(|a, b| a.distance().total_cmp(&b.distance()));
    hits
}

#[test]
fn a_filter_is_still_a_plain_value() {
    #[derive(Clone, Copy, Default)]
    struct Gun {
        filter: Filter,
    }
    impl From<Gun> for Filter {
        fn from(gun: Gun) -> Filter {
            gun.filter
        }
    }
    let mut world = World::new();
    let balls = [0.0, 1.0].map(|x| add(&mut world, Shape::circle(5.0), [x, 0.0]));
    assert_eq!(world.point([0.0, 0.0], Default::default()).unwrap(), balls);
    let gun = Gun { filter: actors(&world).into_iter().fold(ALL, Filter::exclude) };
    assert_eq!(world.point([0.0, 0.0], gun.into()).unwrap(), balls[..1]);
}

#[test]
fn a_subset_answers_as_a_world_without_the_rest_does() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..30 {
        let (_, world, _) = clutter(&mut rng, 40, 80);
        let left_out: Vec<ActorId> = actors(&world).into_iter().filter(|_| rng.bool()).collect();
        let mut rest = world.clone();
        left_out.iter().for_each(|&actor| assert!(rest.despawn(actor).unwrap()));
        for _ in 0..10 {
            let (probe, at, to) = (convex(&mut rng), pose(&mut rng, 100), point(&mut rng, 400));
            macro_rules! answers {
                ($of:expr) => {
                    (
                        ($of.ray(at.at(), to, ALL), $of.ray_all(at.at(), to, ALL)),
                        ($of.cast(&probe, at, to, ALL), $of.cast_all(&probe, at, to, ALL)),
                        ($of.point(at.at(), ALL), $of.region(&probe, at, ALL)),
                        ($of.nearest(to, 1e9, ALL), $of.nearest_few(to, 5, 1e9, ALL)),
                        $of.visible(at.at(), 90.0, ALL),
                        $of.visible_in_cone(to, 300.0, at.angle(), Angle::degrees(70.0), ALL),
                        ($of.free_spot(&probe, at, 30.0, ALL), $of.covered(&Shape::circle(1.0), at, ALL)),
                    )
                };
            }
            assert_eq!(answers!(world.without(&left_out)), answers!(rest));
            assert_eq!(answers!(world.only(|collider| !left_out.contains(&collider.actor()))), answers!(rest));
        }
    }
}

#[test]
fn the_nearest_few_are_the_first_of_each_collider_asked_alone() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..30 {
        let (_, world, _) = clutter(&mut rng, 40, 100);
        for count in [0, 1, 3, 8, 20, usize::MAX] {
            let (at, within) = (point(&mut rng, 150), [40.0, f32::INFINITY][rng.usize(..2)]);
            let alone = |actor| world.only(|collider| collider.actor() == actor).nearest(at, within, ALL).unwrap();
            let mut want = nearest_first(actors(&world).into_iter().filter_map(alone));
            want.truncate(count);
            assert_eq!(world.nearest_few(at, count, within, ALL).unwrap(), want);
        }
    }
}

#[test]
fn a_cast_meets_all_that_would_stop_it_alone() {
    let mut rng = Rng::with_seed(3);
    for round in 0..120 {
        // Boxes that abut make ties, where the surface that is met belongs to a neighbour.
        let (_, mut world, _) = clutter(&mut rng, if round % 2 == 0 { 40 } else { 0 }, 100);
        for cell in (0..64u8).filter(|_| round % 2 == 1 && rng.u8(..3) > 0) {
            add(&mut world, Shape::rect([8.0, 8.0]), [cell % 8, cell / 8].map(|at| f32::from(at) * 8.0 - 28.0));
        }
        for _ in 0..20 {
            let (probe, from) = (convex(&mut rng), pose(&mut rng, 60));
            let to = [point(&mut rng, 100), Vec2::new(from.at().x, -from.at().y), -from.at()][rng.usize(..3)];
            let hits = world.cast_all(&probe, from, to, ALL).unwrap();
            assert!(hits.is_sorted_by_key(Hit::distance));
            let alone = |actor| world.only(|collider| collider.actor() == actor).cast(&probe, from, to, ALL).unwrap();
            let want: Vec<Hit> = actors(&world).into_iter().filter_map(alone).collect();
            assert_eq!(hits.len(), want.len(), "{probe:?} {from:?} {to:?}");
            let way = (to - from.at()) / (to - from.at()).length().max(TOL);
            let at = |far: f32| Pose::new(from.at() + way * far).with_angle(from.angle());
            assert!(
                hits.iter().all(|hit| world.region(&probe, at(hit.distance()), ALL).unwrap().contains(&hit.collider()))
            );
            for far in (0..20u8).map(|nth| f32::from(nth) / 20.0 * (to - from.at()).length()) {
                for sunk_in in world.region(&probe, at(far), ALL.strict(true)).unwrap() {
                    assert!(hits.iter().any(|hit| hit.collider() == sunk_in && hit.distance() <= far));
                }
            }
            for want in want {
                let hit = hits.iter().find(|hit| hit.collider() == want.collider()).unwrap();
                assert!((hit.distance() - want.distance()).abs() <= 0.25, "{hit:?} {want:?}");
            }
        }
    }
}

#[test]
fn a_free_spot_is_free_and_no_place_tried_on_the_way_is() {
    let mut rng = Rng::with_seed(4);
    let mut moved = 0;
    for _ in 0..25 {
        let (_, world, _) = clutter(&mut rng, 40, 70);
        for _ in 0..12 {
            let (probe, at) = (shape(&mut rng), pose(&mut rng, 70));
            let meets = |spot: Vec2, filter| {
                !world.region(&probe, Pose::new(spot).with_angle(at.angle()), filter).unwrap().is_empty()
            };
            let spot = world.free_spot(&probe, at, 40.0, ALL).unwrap();
            let far = spot.map_or(40.0, |spot| (spot - at.at()).length());
            assert!(
                far <= 40.0 + TOL && spot.is_none_or(|spot| !meets(spot, ALL.strict(true))),
                "{probe:?} {at:?} {spot:?} {far}"
            );
            assert_eq!(far == 0.0, !meets(at.at(), ALL.strict(true)));
            for _ in 0..if far > 0.1 { 100 } else { 0 } {
                let step =
                    Angle::degrees(between(&mut rng, 0.0, 360.0)).direction() * (rng.f32().sqrt() * (far - 0.05));
                assert!(meets(at.at() + step, ALL), "{step:?} is nearer than {far}");
            }
            moved += usize::from(spot.is_some() && far > 0.0);
        }
    }
    assert!(moved > 100);
}

#[test]
fn a_free_spot_may_be_a_sealed_cell_that_just_fits() {
    let mut world = World::new();
    add(
        &mut world,
        Tiles::from_fn([16.0, 16.0], [40, 40], |cell| if cell == [23, 20] { '.' } else { '#' }),
        [0.0, 0.0],
    );
    let find = |size, within| world.free_spot(&Shape::rect([size, size]), [328.0, 330.0], within, ALL);
    assert_eq!(find(16.0, 100.0), Ok(Some(Vec2::new(376.0, 328.0))));
    assert_eq!(find(16.1, 100.0), Ok(None));
    assert_eq!(find(18.0, f32::INFINITY), Ok(Some(Vec2::new(328.0, 649.0))));
    assert!(find(16.0, -1.0).unwrap_err().to_string().starts_with("within is -1"));
}

#[test]
fn a_free_spot_is_found_from_deep_in_ground_of_single_pixels() {
    let mut world = World::new();
    add(&mut world, Tiles::from_fn([1.0, 1.0], [1000, 700], |_| '#'), [0.0, 0.0]);
    let arch = Shape::polygon([[-9.0, 2.0], [-9.0, -9.0], [9.0, -9.0], [9.0, 2.0], [0.0, -5.0]]);
    for shape in [Shape::circle(2.0), arch] {
        assert_eq!(world.free_spot(&shape, [500.0, 300.0], 400.0, ALL), Ok(Some(Vec2::new(500.0, -2.0))));
    }
}

#[test]
fn a_shape_is_covered_if_each_of_its_points_is_in_something() {
    let mut rng = Rng::with_seed(5);
    let (mut covered, mut unproven) = (0, 0);
    for _ in 0..20 {
        let (_, world, _) = clutter(&mut rng, 60, 40);
        for _ in 0..15 {
            let (probe, at) = (convex(&mut rng), pose(&mut rng, 40));
            let dot = Shape::circle(0.0);
            let is_bare = |spot: Vec2| {
                probe.contact(at, &dot, spot).unwrap().distance() <= 0.0
                    && world.nearest(spot, TOL, ALL).unwrap().is_none()
            };
            let mut spots = (0..120 * 120u16).map(|nth| [nth % 120, nth / 120].map(|at| f32::from(at) * 0.503 - 30.0));
            let has_bare_spot = spots.any(|spot| is_bare(at.at() + Vec2::from(spot)));
            let is_covered = world.covered(&probe, at, ALL).unwrap();
            assert!(!(is_covered && has_bare_spot), "{probe:?} {at:?}");
            covered += usize::from(is_covered);
            unproven += usize::from(!is_covered && !has_bare_spot);
        }
    }
    // A bare sliver can lie between the points that were tried.
    assert!(covered > 30 && unproven < 8, "{covered} {unproven}");
}

#[test]
fn cover_has_no_seams_and_misses_no_pinhole() {
    let turned = |at: Vec2| Pose::new(at).with_angle(Angle::degrees(30.0));
    let mut world = World::new();
    add(&mut world, Tiles::from_fn([1.0, 1.0], [40, 40], |_| '#'), turned(Vec2::ZERO));
    let along = |x: f32, y: f32| Angle::degrees(30.0).direction() * x + Angle::degrees(120.0).direction() * y;
    for (shape, x) in [(Shape::rect([40.0, 40.0]), 20.0), (Shape::circle(9.0), 9.0), (Shape::circle(0.0), 0.0)] {
        assert!(world.covered(&shape, turned(along(x, 20.0)), ALL).unwrap());
        assert!(!world.covered(&shape, turned(along(x - 1.5 * TOL, 20.0)), ALL).unwrap());
    }

    // Three circles whose rims pass through the origin, or a little way from it.
    for (apart, is_covered) in [(10.0, true), (10.0 + 2.0 * TOL, false)] {
        let mut world = World::new();
        for degrees in [0.0, 120.0, 240.0] {
            add_collider(&mut world, Collider::circle(10.0).sensor(true), Angle::degrees(degrees).direction() * apart);
        }
        assert_eq!(world.covered(&Shape::circle(4.0), [1.0, 2.0], ALL.sensors(true)), Ok(is_covered));
        assert_eq!(world.covered(&Shape::circle(4.0), [1.0, 2.0], ALL), Ok(false));
    }
}
