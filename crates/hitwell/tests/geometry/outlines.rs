use crate::support::*;
use fastrand::Rng;
use hitwell::{Angle, Filter, Shape, ShapeView, Silhouette, Tiles, Vec2, World};

fn trace(rows: &[&str], within: f32) -> Vec<Silhouette> {
    let size = [rows[0].len() as u32, rows.len() as u32];
    Silhouette::trace(size, within, |[x, y]| rows[y as usize].as_bytes()[x as usize] == b'#').unwrap()
}

fn rings(patch: &Silhouette) -> Vec<Vec<[f32; 2]>> {
    let plain = |ring: &[Vec2]| ring.iter().map(|&point| point.into()).collect();
    [patch.outline()].into_iter().chain(patch.holes()).map(plain).collect()
}

fn corners(shape: &Shape) -> &[Vec2] {
    let ShapeView::Polygon(points) = shape.view() else { panic!("{shape:?} is no polygon") };
    points
}

#[test]
fn a_frame_has_a_hole_and_what_lies_in_it_is_another_patch() {
    let patches = trace(&["#####", "#...#", "#.#.#", "#...#", "#####"], 100.0);
    assert_eq!(
        patches.iter().map(rings).collect::<Vec<_>>(),
        [
            vec![
                vec![[0.0, 0.0], [5.0, 0.0], [5.0, 5.0], [0.0, 5.0]],
                vec![[1.0, 1.0], [1.0, 4.0], [4.0, 4.0], [4.0, 1.0]]
            ],
            vec![vec![[2.0, 2.0], [3.0, 2.0], [3.0, 3.0], [2.0, 3.0]]]
        ]
    );
}

#[test]
fn stairs_become_a_slope() {
    let stairs = Silhouette::trace([100, 100], 1.0, |[x, y]| x <= y).unwrap();
    assert!(stairs.len() == 1 && stairs[0].outline().len() <= 5);
    let line = Silhouette::trace([100, 100], 1.0, |[x, y]| x == y).unwrap();
    assert!(line.len() == 1 && line[0].outline().len() <= 6);
}

#[test]
fn traced_shapes_hold_the_solid_pixels_but_for_those_near_the_edge() {
    let mut rng = Rng::with_seed(1);
    for round in 0..600 {
        // From noise to blots, with many holes and many pixels that share only a corner.
        let (side, blot, share) = (rng.u32(1..28), rng.u32(1..4), between(&mut rng, 0.3, 0.9));
        let noise: Vec<f32> = (0..32 * 32).map(|_| rng.f32()).collect();
        let blurred = |[x, y]: [u32; 2]| {
            (0..blot * blot).map(|nth| noise[((y + nth / blot) * 32 + x + nth % blot) as usize]).sum::<f32>()
        };
        let is_solid = |pixel| blurred(pixel) / ((blot * blot) as f32) < 0.5 + (share - 0.5) / (blot * 2 - 1) as f32;
        let within = [0.0, 0.8, 1.5, 3.0, 50.0][round % 5];

        let (mut traced, mut solid, mut empty) = (World::new(), World::new(), World::new());
        let patches = Silhouette::trace([side, side], within, is_solid).unwrap();
        for patch in &patches {
            let shape = patch.to_shape([1.0, 1.0]).unwrap_or_else(|error| panic!("{error}: {:?}", rings(patch)));
            assert_eq!(traced.region(&shape, [0.0, 0.0], Filter::new().strict(true)).unwrap(), []);
            add(&mut traced, shape, [0.0, 0.0]);
        }
        let exact = Silhouette::trace([side, side], 0.0, is_solid).unwrap();
        assert!(patches.iter().map(|it| it.holes().len()).eq(exact.iter().map(|it| it.holes().len())));

        let in_picture =
            |pixel: [u32; 2]| pixel.iter().all(|at| (1..=side).contains(at)) && is_solid(pixel.map(|at| at - 1));
        for (world, wanted) in [(&mut solid, true), (&mut empty, false)] {
            let symbol = |pixel| if in_picture(pixel) == wanted { '#' } else { '.' };
            add(world, Tiles::from_fn([1.0, 1.0], [side + 2; 2], symbol), [-1.0, -1.0]);
        }
        for pixel in (0..side * side).map(|nth| [nth % side, nth / side]) {
            let middle = pixel.map(|at| at as f32 + 0.5);
            if traced.point(middle, Filter::new()).unwrap().is_empty() == is_solid(pixel) {
                let other = if is_solid(pixel) { &empty } else { &solid };
                assert!(other.nearest(middle, within + TOL, Filter::new()).unwrap().is_some(), "{round} {pixel:?}");
            }
        }
    }
}

#[test]
fn a_bad_picture_is_refused_before_it_is_read() {
    let refused = |size, within| Silhouette::trace(size, within, |_| unreachable!()).unwrap_err().to_string();
    assert!(refused([8, 8], f32::NAN).starts_with("within is NaN"));
    assert!(refused([1 << 16; 2], 1.0).starts_with("4294967296 pixels are too many"));
    assert_eq!(Silhouette::trace([0, 9], 1.0, |_| true), Ok(vec![]));
    let sieve = Silhouette::trace([301, 301], 1.0, |[x, y]| x % 2 == 0 || y % 2 == 0).unwrap();
    assert!(sieve[0].to_shape([1.0, 1.0]).unwrap_err().to_string().contains("points in a polygon are too many"));
}

#[test]
fn sectors_and_rounded_rectangles_keep_to_their_arcs() {
    for degrees in [1.0, 45.0, 180.0, 181.0, 359.9] {
        let sector = Shape::sector(256.0, Angle::degrees(degrees));
        assert_eq!((sector.check(), corners(&sector)[0]), (Ok(()), Vec2::ZERO));
        assert_near(corners(&sector)[1], Angle::degrees(-degrees / 2.0).direction() * 256.0, 1e-4);
        for ends in corners(&sector)[1..].windows(2) {
            assert!((255.0..256.0).contains(&((ends[0] + ends[1]) * 0.5).length()));
        }
    }
    let card = Shape::rounded_rect([60.0, 40.0], 8.0);
    assert!(corners(&card).contains(&Vec2::new(30.0, 12.0)) && corners(&card).contains(&Vec2::new(-22.0, -20.0)));
    for (&a, &b) in corners(&card).iter().zip(corners(&card).iter().cycle().skip(1)) {
        let core = Shape::rect([44.0, 24.0]).contact([0.0, 0.0], &Shape::segment(a, b), [0.0, 0.0]).unwrap();
        assert!((8.0 - 8.0 / 256.0..=8.0001).contains(&core.distance()));
    }
    assert_eq!(Shape::sector(5.0, Angle::degrees(400.0)), Shape::circle(5.0));
    assert_eq!(
        (Shape::sector(0.0, Angle::degrees(90.0)).check(), Shape::sector(5.0, Angle::ZERO).check()),
        (Ok(()), Ok(()))
    );
    assert_eq!(Shape::rounded_rect([6.0, 4.0], 0.0), Shape::rect([6.0, 4.0]));
    assert_eq!(Shape::rounded_rect([6.0, 4.0], 9.0), Shape::capsule([6.0, 4.0]));
    assert!(refusal(Shape::sector(-1.0, Angle::ZERO)).starts_with("radius is -1"));
    assert!(refusal(Shape::sector(1.0, Angle::degrees(-9.0))).starts_with("spread is -9"));
    assert!(refusal(Shape::rounded_rect([6.0, f32::NAN], 1.0)).starts_with("height is NaN"));
}
