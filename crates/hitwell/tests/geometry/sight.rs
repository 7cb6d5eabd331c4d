use crate::support::*;
use fastrand::Rng;
use hitwell::{Angle, Collider, Filter, Pose, Shape, Snapshot, Tile, Tiles, Vec2, World};

const ALL: Filter = Filter::new();

/// The distance of a point from the edge of a polygon, negative inside.
fn signed_distance(polygon: &[Vec2], point: Vec2) -> f32 {
    let (mut nearest, mut is_inside) = (f64::INFINITY, false);
    let from_point = |at: &Vec2| [f64::from(at.x) - f64::from(point.x), f64::from(at.y) - f64::from(point.y)];
    for ([ax, ay], [bx, by]) in polygon.iter().map(from_point).zip(polygon.iter().cycle().skip(1).map(from_point)) {
        let (dx, dy) = (bx - ax, by - ay);
        let share = (-(ax * dx + ay * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        nearest = nearest.min((ax + dx * share).hypot(ay + dy * share));
        is_inside ^= (ay > 0.0) != (by > 0.0) && ax - ay * dx / dy > 0.0;
    }
    (if is_inside { -nearest } else { nearest }) as f32
}

/// The plain twin: where each of many rays ends, the polygon does too.
#[track_caller]
fn assert_rays_agree(world: &World, eye: Vec2, radius: f32, [toward, spread]: [f32; 2], slack: f32, rng: &mut Rng) {
    let polygon = world.visible_in_cone(eye, radius, Angle::degrees(toward), Angle::degrees(spread), ALL).unwrap();
    for _ in 0..60 {
        let degrees = toward + between(rng, -0.5, 0.5) * spread;
        // A ray may graze a corner by the tolerance, so one right beside it may answer instead.
        let agrees = [0.0, 0.02, -0.02].into_iter().any(|aside| {
            let way = Angle::degrees(degrees + aside).direction();
            let far = world.ray(eye, eye + way * radius, ALL).unwrap().map_or(radius, |hit| hit.distance());
            let off = if polygon.is_empty() { far } else { signed_distance(&polygon, eye + way * far).abs() };
            off <= if far < radius * 0.99 { slack } else { slack + radius / 256.0 }
        });
        assert!(agrees, "from {eye:?} toward {degrees}° of {toward}° ± {spread}° / 2: {polygon:?}");
    }
    assert!(polygon.iter().all(|&corner| (corner - eye).length() <= radius + slack));
}

fn cave(rng: &mut Rng, cell: f32, side: u32) -> Tiles {
    let slope = Shape::polygon([[-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]].map(|at| Vec2::from(at) * cell));
    let ledge = Tile::new(Shape::rect([cell, cell / 4.0])).one_way(true);
    let tiles = Tiles::from_fn([cell, cell], [side, side], |_| b"###/=..........."[rng.usize(..16)].into());
    tiles.legend('/', slope).legend('=', ledge)
}

#[test]
fn sight_among_any_shapes_ends_where_rays_do() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let (_, mut down, up) = clutter(&mut rng, 25, 120);
        for _ in 0..4 {
            add_collider(&mut down, Collider::new(shape(&mut rng)).one_way(true), pose(&mut rng, 120));
        }
        for world in [&down, &up].repeat(8) {
            let cone = [between(&mut rng, -400.0, 400.0), [360.0, 360.0, 5.0, 90.0, 180.0, 359.0][rng.usize(..6)]];
            let (eye, radius) = (point(&mut rng, 120), between(&mut rng, 10.0, 300.0));
            // No round collider has a radius above 15.
            assert_rays_agree(world, eye, radius, cone, 15.0 / 256.0 + TOL, &mut rng);
        }
    }
}

#[test]
fn sight_in_a_grid_is_exact() {
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        let mut world = if round % 2 == 0 { World::new() } else { World::y_up() };
        let pose = Pose::new(Vec2::ZERO).with_angle(Angle::degrees([0.0, 0.0, 31.0][round % 3]));
        add(&mut world, cave(&mut rng, 8.0, 30), pose);
        for _ in 0..20 {
            let eye = Vec2::new(100.0, if world.is_y_up() { -120.0 } else { 120.0 }) + point(&mut rng, 80);
            // Where two solids meet at a corner, an eye is lifted to just one side of them.
            let is_open = |nth: u8| {
                world
                    .point(eye + Angle::degrees(f32::from(nth) * 22.5 + 9.0).direction() * 0.1, ALL)
                    .unwrap()
                    .is_empty()
            };
            if (0..16).filter(|&nth| is_open(nth) != is_open(nth + 1)).count() > 2 {
                continue;
            }
            // An eye on a surface is lifted off it, which moves the far end of a shadow.
            let slack = if world.point(eye, ALL).unwrap().is_empty() { TOL } else { 64.0 * TOL };
            assert_rays_agree(&world, eye, 200.0, [0.0, 360.0], slack, &mut rng);
        }
    }
}

#[test]
fn no_light_gets_through_a_seam() {
    let mut rng = Rng::with_seed(3);
    for gap in [0.0, 0.25 * TOL, 0.8 * TOL] {
        let mut world = World::new();
        for cell in (0..49)
            .map(|nth| [nth % 7 - 3, nth / 7 - 3])
            .filter(|cell: &[i8; 2]| cell.contains(&3) != cell.contains(&-3))
        {
            add(&mut world, Shape::rect([16.0 - gap; 2]), cell.map(|at| f32::from(at) * 16.0));
        }
        add(&mut world, Shape::rect([16.0 - gap; 2]), [48.0, -48.0]);
        for eye in [[8.0, 8.0], [-8.0, 24.0], [0.0, 0.0], [8.0, 40.0], [-40.0, -40.0], point(&mut rng, 39).into()] {
            let all_round = world.visible(eye, 500.0, ALL).unwrap();
            assert!(all_round.len() >= 4);
            let cone = world.visible_in_cone(eye, 500.0, Angle::degrees(-45.0), Angle::degrees(90.0), ALL).unwrap();
            for corner in all_round.iter().chain(&cone) {
                assert!(corner.x.abs().max(corner.y.abs()) <= 40.1, "{corner:?} from {eye:?}, {gap}");
            }
        }
    }
}

#[test]
fn a_room_of_tiles_has_four_corners_and_its_walls_see_nothing() {
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], ["#####", "#...#", "#...#", "#####"]), [-16.0, -16.0]);
    for eye in [[7.3, 11.1], [16.0, 16.0], [16.0, 32.0], [0.0, 0.0], [20.0, 32.001]] {
        let mut corners: Vec<[f32; 2]> = world.visible(eye, 1e9, ALL).unwrap().into_iter().map(Into::into).collect();
        corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(corners, [[0.0, 0.0], [0.0, 32.0], [48.0, 0.0], [48.0, 32.0]], "{eye:?}");
    }
    for eye in [[-8.0, 8.0], [-8.0, 16.0], [16.0, 32.01]] {
        assert_eq!(world.visible(eye, 100.0, ALL).unwrap(), []);
    }
}

#[test]
fn a_cone_starts_at_the_eye_and_a_pillar_casts_the_shadow_of_its_tangents() {
    let mut world = World::new();
    add(&mut world, Shape::circle(30.0), [50.0, 0.0]);
    let cone = world.visible_in_cone([0.0, 0.0], 100.0, Angle::ZERO, Angle::degrees(180.0), ALL).unwrap();
    assert_eq!([cone[0], cone[1], cone[cone.len() - 1]], [[0.0, 0.0], [0.0, -100.0], [0.0, 100.0]].map(Vec2::from));
    assert!(cone.contains(&Vec2::new(32.0, 24.0)) && cone.contains(&Vec2::new(32.0, -24.0)));
}

#[test]
fn a_dug_grid_gives_the_same_sight_once_saved_and_restored() {
    let mut rng = Rng::with_seed(4);
    let mut world = World::new();
    let land = add(&mut world, Tiles::from_fn([1.0, 1.0], [200, 200], |_| '#'), [0.0, 0.0]);
    for cell in (0..40_000).map(|nth| [nth % 200, nth / 200]) {
        if cell.iter().map(|at: &u32| at.abs_diff(100).pow(2)).sum::<u32>() < 6400 && rng.u8(..) > 1 {
            world.set_tile(land, cell, '.').unwrap();
        }
    }
    let mut restored = World::new();
    restored.restore(&Snapshot::from_bytes(&world.save().to_bytes()).unwrap());
    for _ in 0..10 {
        let eye = Vec2::new(100.5, 100.5) + point(&mut rng, 50);
        assert_eq!(world.visible(eye, 150.0, ALL), restored.visible(eye, 150.0, ALL));
        assert_rays_agree(&world, eye, 150.0, [0.0, 360.0], 2.0 * TOL, &mut rng);
    }
}

#[test]
fn a_sight_of_no_size_is_empty_and_a_bad_one_is_refused() {
    let world = World::new();
    let cone = |within, toward, spread| {
        world.visible_in_cone([0.0, 0.0], within, Angle::degrees(toward), Angle::degrees(spread), ALL)
    };
    assert_eq!((cone(0.0, 0.0, 90.0), cone(10.0, 0.0, 0.0)), (Ok(vec![]), Ok(vec![])));
    assert_eq!(cone(10.0, 0.0, 1000.0).unwrap().len(), 40);
    for (refused, start) in [
        (cone(f32::INFINITY, 0.0, 90.0), "within is inf"),
        (cone(10.0, f32::NAN, 90.0), "toward is NaN"),
        (cone(10.0, 0.0, -1.0), "spread is -1"),
    ] {
        assert!(refused.unwrap_err().to_string().starts_with(start));
    }
}
