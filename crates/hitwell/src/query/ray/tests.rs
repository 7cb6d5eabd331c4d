use super::*;
use crate::{Actor, Angle, Collider, Filter, World};
use fastrand::Rng;

#[test]
fn the_lean_path_gives_what_the_plain_one_does() {
    let mut rng = Rng::with_seed(1);
    let mut number =
        |reach: i16| f32::from(rng.i16(-reach..=reach)) * 4.0 + [0.0, 0.0, 0.002, rng.f32()][rng.usize(..4)];
    let mut hits = 0;
    for round in 0..200u8 {
        let (mut world, far) = (World::new(), if round % 4 == 0 { 40_000.0 } else { 0.0 });
        for index in 0..30u8 {
            let size = [number(4).abs(), number(4).abs()];
            let collider = [Collider::rect(size), Collider::circle(size[0]), Collider::capsule(size)]
                [usize::from(index % 3)]
            .clone();
            let actor = Actor::fixed([number(20) + far, number(20)]).angle(Angle::degrees(f32::from(index) * 90.0));
            world.spawn(actor.with(collider)).unwrap();
        }
        for _ in 0..300 {
            let [from, to] = [(); 2].map(|()| V::from([number(24) + far, number(24)]));
            let ray = Ray::new(&world.store, from, to, Filter::new().into());
            let (lean, plain) = (ray.first_by::<true>(), ray.first_by::<false>());
            let same = lean.zip(plain).map_or(lean == plain, |(lean, plain)| {
                (lean.point - plain.point).length() < 1e-4 && (lean.normal - plain.normal).length() < 1e-4
            });
            assert!(same, "{from:?} to {to:?}: {lean:?}, not {plain:?}");
            hits += usize::from(lean.is_some());
        }
    }
    assert!(hits > 20_000);
}

/// Tiles with holes, doubles and other things among them, some of them on other layers.
fn tiled_world(rng: &mut Rng, size: [f32; 2], corner: f32) -> World {
    let (mut world, fill, clutter) = (World::new(), [0.1, 0.4][rng.usize(..2)], [0.0, 0.02, 0.1][rng.usize(..3)]);
    for cell in (0..16u8).flat_map(|y| (0..150u8).map(move |x| [x, y])) {
        let at = [0, 1].map(|axis| corner + (f32::from(cell[axis]) + 0.5) * size[axis]);
        let tile = Collider::rect(size).layers(if cell[1] < 12 { 1 } else { 2 });
        if rng.f32() < fill && !cell[1].is_multiple_of(5) {
            world.spawn(Actor::fixed(at).with(tile.clone())).unwrap();
        }
        if rng.f32() < fill * clutter {
            let odd = match rng.usize(..6) {
                0 => Actor::fixed(at).with(tile),
                1 => Actor::fixed(at).with(tile.sensor(true)),
                2 => Actor::fixed(at).with(tile.one_way(true)),
                3 => Actor::fixed(at).with(Collider::circle(size[0] * rng.f32())),
                4 => Actor::fixed([at[0] + size[0] / 4.0, at[1]]).with(tile),
                _ => Actor::mobile(at).with(tile),
            };
            world.spawn(odd).unwrap();
        }
    }
    world
}

#[test]
fn a_mosaic_gives_the_very_bits_that_the_grid_does() {
    let (mut settled, mut rays) = (0, 0);
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let size = [[16.0, 16.0], [24.0, 10.0], [0.5, 0.5], [0.1, 0.1]][rng.usize(..4)];
        let corner = [0.0, -37.0, 50_000.0][rng.usize(..3)];
        let mut world = tiled_world(rng, size, corner);
        for nth in 0..3000 {
            let (actors, reach) = (world.store.actors().count(), [3, 20, 200][rng.usize(..3)]);
            let actor = world.store.actors().nth(rng.usize(..actors)).unwrap().id();
            if nth % 1000 == 999 {
                world.despawn(actor).unwrap();
            }
            let start = [rng.i32(-5..155), rng.i32(-5..20)];
            let end = [start[0] + rng.i32(-reach..=reach), start[1] + rng.i32(-3..=3) * rng.i32(0..4)];
            let [from, to] = [start, end].map(|cell| {
                let within = |rng: &mut Rng| [0.0, 1e-4, 0.5, rng.f32(), rng.f32().powi(8)][rng.usize(..5)];
                V::from([0, 1].map(|axis| corner + (cell[axis] as f32 + within(rng)) * size[axis]))
            });
            let filter = Filter::new().mask(rng.u64(1..4)).sensors(rng.bool());
            let ray =
                Ray::new(&world.store, from, to, if nth % 9 == 0 { filter.exclude(actor) } else { filter }.into());
            assert_eq!(ray.first(), ray.first_of_rest::<true>(0, None), "seed {seed}: {from:?} to {to:?}");
            let settle = |mosaic: &_, is_all| ray.glance_at_mosaic(mosaic, is_all, &mut None);
            let by_mosaics = world.store.settle_by_mosaics(QueryFilter::from(filter).wanted(), settle);
            (settled, rays) = (settled + usize::from(by_mosaics != Some(0)), rays + 1);
        }
    }
    assert!(settled > rays / 5, "{settled} of {rays}");
}

#[test]
fn a_mosaic_agrees_beside_a_seam_that_another_layer_nearly_covers() {
    let mut world = World::new();
    let tol = world.tolerance();
    for x in (0..8u8).map(|nth| f32::from(nth) * 16.0) {
        world.spawn(Actor::fixed([x + 8.0, 8.0]).with(Collider::rect([16.0; 2]))).unwrap();
        world.spawn(Actor::fixed([x + 72.0 + 3.0 * tol, -8.0]).with(Collider::rect([16.0; 2]).layers(2))).unwrap();
    }
    let (mut rng, mut at_corners) = (Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let (x, lean) = (64.0 + f64::from(tol) * (6.0 * rng.f64() - 3.0), 9.0 * rng.f64().powi(8));
        let filter = Filter::new().mask(rng.u64(1..4));
        let ray = Ray::new(&world.store, V::new(x - lean, -4.0), V::new(x + lean, 4.0), filter.into());
        assert_eq!(ray.first(), ray.first_of_rest::<true>(0, None), "at {x}, leaning {lean}");
        let mut best = None;
        world.store.settle_by_mosaics(QueryFilter::from(filter).wanted(), |it, is_all| {
            ray.glance_at_mosaic(it, is_all, &mut best)
        });
        at_corners += usize::from(best.is_some_and(|best| !best.is_clean));
    }
    assert!(at_corners > 100, "{at_corners}");
}
