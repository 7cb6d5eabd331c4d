use crate::support::*;
use fastrand::Rng;
use hitwell::{Actor, Camera, Collider, Drawing, Outline, Role, Shape, Tiles, Vec2, World};

const SIZE: [f32; 2] = [800.0, 600.0];

fn lines(world: &World, camera: Camera) -> Vec<[Vec2; 2]> {
    world.outlines(&camera).unwrap().iter().flat_map(Outline::segments).collect()
}

fn ink(world: &World, camera: Camera) -> f32 {
    lines(world, camera).iter().map(|&[from, to]| (to - from).length()).sum()
}

#[test]
fn every_line_lies_on_its_collider_and_a_y_up_world_looks_the_same() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..40 {
        let (solids, down, up) = clutter(&mut rng, 20, 150);
        let (at, zoom) = (point(&mut rng, 100), between(&mut rng, 1.0, 8.0));
        let camera = Camera::new(at, SIZE).zoom(zoom);
        for outline in down.outlines(&camera).unwrap() {
            let (shape, pose) = &solids[down.colliders().position(|it| it.id() == outline.collider()).unwrap()];
            for [from, to] in outline.segments() {
                let middle = camera.to_world(&down, (from + to) / 2.0);
                assert!(shape.overlaps(*pose, &Shape::circle(0.5 / zoom), middle).unwrap());
                assert!((-10.0..810.0).contains(&to.x) && (-10.0..610.0).contains(&to.y));
            }
        }
        assert!((ink(&down, camera) - ink(&up, Camera::new(flip(at), SIZE).zoom(zoom))).abs() < 2.0);
    }
}

#[test]
fn a_grid_and_a_concave_polygon_are_drawn_without_their_seams() {
    let corner = Shape::polygon([[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [48.0, 16.0], [48.0, 32.0], [0.0, 32.0]]);
    for shape in [corner, Tiles::from_rows([16.0, 16.0], ["#", "###"]).into()] {
        let (mut world, camera) = (World::new(), Camera::new([0.0, 0.0], SIZE));
        add(&mut world, shape, [0.0, 0.0]);
        assert_eq!((lines(&world, camera).len(), ink(&world, camera)), (6, 160.0));
    }
}

#[test]
fn a_picture_has_a_bounded_number_of_lines_at_any_zoom() {
    let mut world = World::new();
    add(
        &mut world,
        Tiles::from_fn([16.0, 16.0], [2000, 2000], |[x, y]| if (x + y) % 2 == 0 { '#' } else { '.' }),
        [0.0, 0.0],
    );
    add(&mut world, Shape::circle(1e9), [0.0, 1e9]);
    for zoom in [1e-30, 1e-6, 0.01, 0.13, 1.0, 1e6, 1e30] {
        let count = lines(&world, Camera::new([0.0, 0.0], SIZE).zoom(zoom)).len();
        assert!((1..2000).contains(&count), "{count} lines at {zoom}");
    }
    assert!(lines(&world, Camera::new([-1000.0, 1000.0], SIZE)).is_empty());
}

#[test]
fn a_size_of_negative_zero_is_zero() {
    let world = |zero: f32| {
        let (mut world, size) = (World::new(), [16.0, zero]);
        let grid = Tiles::from_rows(size, ["##", ".#"]).into();
        for shape in [Shape::circle(zero), Shape::rect(size), Shape::capsule(size), grid] {
            add(&mut world, shape, [0.0, 0.0]);
        }
        (lines(&world, Camera::new([0.0, 0.0], SIZE)), world.save().to_bytes())
    };
    assert_eq!(world(-0.0), world(0.0));
}

#[test]
fn each_kind_of_collider_has_its_own_role_and_contacts_can_be_shown() {
    let (mut world, ball) = (World::new(), Collider::circle(5.0));
    let kinds = [
        ball.clone().layers(0),
        ball.clone().sensor(true),
        ball.clone().one_way(true),
        ball.clone().show_debug(false),
        ball.clone().enabled(false),
        ball.clone(),
    ];
    kinds
        .into_iter()
        .zip(0..)
        .for_each(|(kind, i): (_, u8)| _ = add_collider(&mut world, kind, [f32::from(i) * 20.0, 0.0]));
    world.spawn(Actor::mobile([100.0, -9.0]).with(ball)).unwrap();
    let camera = Camera::fit(&world, SIZE);
    let roles = |drawing| world.outlines_with(&camera, drawing).unwrap().iter().map(Outline::role).collect::<Vec<_>>();
    let plain = [Role::Solid, Role::Sensor, Role::OneWay, Role::Overlapping, Role::Overlapping];
    assert_eq!(roles(Drawing::new()), plain);
    assert_eq!(roles(Drawing::new().contacts(true)), [&plain[..], &[Role::Contact; 2]].concat());
    assert!(world.outlines(&camera).unwrap().iter().all(Outline::is_closed));
}

#[test]
fn a_bad_camera_is_refused_with_its_cause() {
    let refusal = |camera: Camera| World::new().outlines(&camera).unwrap_err().to_string();
    assert!(refusal(Camera::new([0.0, 0.0], SIZE).zoom(0.0)).starts_with("zoom is 0"));
    assert!(refusal(Camera::new([f32::NAN, 0.0], SIZE)).starts_with("the camera's position is NaN"));
    assert!(refusal(Camera::new([0.0, 0.0], [-1.0, 1.0])).starts_with("the picture's width is -1"));
}

#[test]
fn a_drawing_can_be_limited_to_layers() {
    let mut world = World::new();
    let wall = add_collider(&mut world, Collider::rect([20.0, 20.0]).layers(0b01), [0.0, 0.0]);
    let hero = world.spawn(Actor::mobile([15.0, 0.0])).unwrap();
    let body = world.attach(hero, Collider::circle(5.0).layers(0b10)).unwrap();
    let ghost = add_collider(&mut world, Collider::circle(5.0).layers(0), [90.0, 0.0]);
    let drawn = |drawing: Drawing| {
        let outlines = world.outlines_with(&Camera::new([0.0, 0.0], SIZE), drawing.contacts(true)).unwrap();
        let mut drawn: Vec<_> = outlines.iter().map(|outline| (outline.collider(), outline.role())).collect();
        drawn.dedup();
        drawn
    };
    assert!(drawn(Drawing::new()).contains(&(ghost, Role::Solid)));
    assert_eq!(drawn(Drawing::new().layers(0b01)), [(wall, Role::Overlapping), (wall, Role::Contact)]);
    assert_eq!(drawn(Drawing::new().layers(0b10)), [(body, Role::Overlapping), (body, Role::Contact)]);
    assert_eq!(drawn(Drawing::new().layers(0b100)), []);
}

#[test]
fn a_list_that_is_drawn_into_keeps_its_memory_and_none_of_its_lines() {
    let mut rng = Rng::with_seed(16);
    let (_, world, _) = clutter(&mut rng, 30, 600);
    let mut outlines = Vec::new();
    for _ in 0..40 {
        let camera = Camera::new(point(&mut rng, 1500), SIZE);
        let places = [(); 2].map(|()| {
            world.outlines_into(&camera, Drawing::new(), &mut outlines).unwrap();
            outlines.iter().map(|outline| outline.points().as_ptr()).collect::<Vec<_>>()
        });
        assert_eq!(places[0], places[1]);
        assert!(world.outlines_into(&camera.zoom(0.0), Drawing::new(), &mut outlines).is_err());
        assert_eq!(outlines, world.outlines(&camera).unwrap());
    }
}
