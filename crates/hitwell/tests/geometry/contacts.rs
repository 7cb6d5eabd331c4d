use crate::support::*;
use fastrand::Rng;
use hitwell::{Angle, Pose, Shape, Tiles, Vec2};

fn moved(pose: Pose, by: Vec2) -> Pose {
    Pose::new(pose.at() + by).with_angle(pose.angle())
}

#[test]
fn overlap_and_contact_agree_for_every_pair_in_either_order() {
    let mut rng = Rng::with_seed(5);
    for round in 0..6000 {
        let (a, at_a, b, at_b) = (shape(&mut rng), pose(&mut rng, 20), shape(&mut rng), pose(&mut rng, 20));
        let story = format!("round {round}: {a:?} at {at_a:?}, {b:?} at {at_b:?}");
        let (overlaps, contact) = (a.overlaps(at_a, &b, at_b).unwrap(), a.contact(at_a, &b, at_b).unwrap());
        assert_eq!(overlaps, b.overlaps(at_b, &a, at_a).unwrap(), "{story}");
        assert_eq!(overlaps, contact.distance() <= TOL * 0.875, "{story}: {contact:?}");
        let step = contact.normal() * contact.distance();
        assert!((contact.normal().length() - 1.0).abs() < 1e-5, "{story}: {contact:?}");
        assert!((contact.on_b() + step - contact.on_a()).length() <= 2.0 * TOL, "{story}: {contact:?}");

        let back = b.contact(at_b, &a, at_a).unwrap().distance();
        let is_capped = contact.distance() > back + TOL;
        if !is_capped && back <= contact.distance() + TOL {
            let after = a.contact(moved(at_a, -step), &b, at_b).unwrap().distance();
            assert!(after.abs() <= 2.0 * TOL, "{story}: {contact:?} leaves {after}");
            for (shape, pose, point) in [(&a, at_a, contact.on_a()), (&b, at_b, contact.on_b())] {
                assert!(shape.overlaps(pose, &Shape::circle(2.0 * TOL), point).unwrap(), "{story}: {contact:?}");
            }
        }
        for [x, y] in ring(if contact.distance() < -0.1 { 16 } else { 0 }, |_| contact.distance() * 0.95) {
            assert!(a.overlaps(moved(at_a, Vec2::new(x, y)), &b, at_b).unwrap(), "{story}: {contact:?}, [{x}, {y}]");
        }
    }
}

#[test]
fn a_box_on_tiles_meets_them_in_the_middle_of_its_sole() {
    let (floor, body) = (Shape::tiles(Tiles::from_rows([16.0, 16.0], ["####"])), Shape::rect([32.0, 24.0]));
    for x in [16.0, 21.0, 32.0] {
        for gap in [5.0, 0.0, -3.0] {
            let contact = body.contact([x, -12.0 - gap], &floor, [0.0, 0.0]).unwrap();
            assert_eq!((contact.distance(), contact.normal()), (gap, Vec2::new(0.0, -1.0)));
            assert_eq!((contact.on_a(), contact.on_b()), (Vec2::new(x, -gap), Vec2::new(x, 0.0)));
        }
    }
}

#[test]
fn no_normal_comes_from_a_seam() {
    let (block, dot) = (Shape::tiles(Tiles::from_rows([16.0, 16.0], ["##", "##"])), Shape::circle(0.0));
    for (at, normal) in [([16.0, 0.0], [0.0, -1.0]), ([16.0, 32.0], [0.0, 1.0]), ([32.0, 16.0], [1.0, 0.0])] {
        let contact = dot.contact(at, &block, [0.0, 0.0]).unwrap();
        assert_eq!((contact.distance(), contact.normal()), (0.0, normal.into()));
    }
    let along_seam = Shape::segment([0.0, -5.0], [0.0, 5.0]).contact([16.0, 30.0], &block, [0.0, 0.0]).unwrap();
    assert!((along_seam.distance() + 7.0).abs() <= TOL, "{along_seam:?}");
    assert_eq!(along_seam.normal(), Vec2::new(0.0, 1.0));
}

#[test]
fn the_depth_in_a_grid_is_at_most_the_diagonal_of_the_bounds() {
    let rock = Shape::tiles(Tiles::from_fn([16.0, 16.0], [50, 50], |_| '#'));
    let contact = Shape::rect([6.0, 8.0]).contact([400.0, 700.0], &rock, [0.0, 0.0]).unwrap();
    assert_eq!((contact.distance(), contact.normal()), (-10.0, Vec2::new(0.0, 1.0)));
}

#[test]
fn a_convex_polygon_of_many_corners_gives_its_whole_depth() {
    let contact = Shape::circle(1.0).contact([0.0, 50.0], &Shape::polygon(ring(400, |_| 100.0)), [0.0, 0.0]).unwrap();
    assert!((contact.distance() + 51.0).abs() < 0.01, "{contact:?}");
}

#[test]
fn the_tolerance_is_that_of_the_place_of_contact_and_not_of_the_shapes() {
    let (ball, flat) = (Shape::circle(1.0), Angle::ZERO);
    for (ground, angle) in [
        (Shape::rect([1e9, 1e9]), flat),
        (Shape::circle(5e8), flat),
        (Shape::capsule([1e9, 1e9]), Angle::degrees(30.0)),
    ] {
        let pose = Pose::new([0.0, 5e8]).with_angle(angle);
        assert!(ground.overlaps(pose, &ball, [0.0, -1.001]).unwrap());
        assert!(!ground.overlaps(pose, &ball, [0.0, -1.003]).unwrap());
    }
    assert!(ball.overlaps([1e6, 0.0], &ball, [1e6, 2.4]).unwrap());
    assert!(!ball.overlaps([1e6, 0.0], &ball, [1e6, 2.5]).unwrap());
}

#[test]
fn shapes_of_any_size_anywhere_give_finite_answers() {
    let mut rng = Rng::with_seed(6);
    let sizes = [0.0, 1e-38, 1e-12, 1e-4, 1.0, 1e4, 1e9];
    let mut extreme = || {
        let [w, h, x, y] = [(); 4].map(|()| sizes[rng.usize(..sizes.len())]);
        let bent = [[0.0, 0.0], [w, 0.0], [w / 4.0, h / 4.0], [0.0, h]];
        let shapes = [
            Shape::circle(w),
            Shape::rect([w, h]),
            Shape::capsule([w, h]),
            Shape::polygon(bent),
            Shape::polyline(bent),
            Tiles::from_rows([w, h], ["#.", "##"]).into(),
        ];
        (shapes[rng.usize(..shapes.len())].clone(), Pose::new([x, -y]).with_angle(pose(&mut rng, 0).angle()))
    };
    for _ in 0..20_000 {
        let ((a, at_a), (b, at_b)) = (extreme(), extreme());
        let story = format!("{a:?} at {at_a:?}, {b:?} at {at_b:?}");
        let contact = a.contact(at_a, &b, at_b).expect(&story);
        assert!(contact.distance().is_finite() && (contact.on_a() - contact.on_b()).length().is_finite(), "{story}");
        assert!((contact.normal().length() - 1.0).abs() < 1e-4, "{story}: {contact:?}");
        assert_eq!(a.overlaps(at_a, &b, at_b), b.overlaps(at_b, &a, at_a), "{story}");
    }
}

#[test]
fn an_empty_grid_meets_nothing_and_has_no_distance() {
    let (empty, ball) = (Shape::tiles(Tiles::empty([16.0, 16.0], [4, 4])), Shape::circle(50.0));
    assert!(!ball.overlaps([0.0, 0.0], &empty, [0.0, 0.0]).unwrap());
    assert!(ball.contact([0.0, 0.0], &empty, [0.0, 0.0]).unwrap_err().to_string().contains("only empty cells"));
}

#[test]
fn a_concave_shape_is_not_free_of_a_line_that_lies_in_its_seam() {
    let boot = Shape::polygon([[0.0, 0.0], [8.0, 0.0], [8.0, 32.0], [24.0, 32.0], [24.0, 40.0], [0.0, 40.0]]);
    let wall = Shape::segment([0.0, 24.0], [0.0, 60.0]);
    for x in [8.0, 9.0, 12.0] {
        assert_eq!(boot.contact([0.0, 0.0], &wall, [x, 0.0]).unwrap().distance(), -x);
        assert_eq!(wall.contact([x, 0.0], &boot, [0.0, 0.0]).unwrap().distance(), -x);
    }
}
