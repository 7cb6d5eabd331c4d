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
