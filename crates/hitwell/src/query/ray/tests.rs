use super::*;
use crate::{Actor, Angle, Collider, Filter, Shape, Tile, Tiles, World};
use fastrand::Rng;

/// Mostly on a lattice, or nearly so, which makes seams, corners and grazes common.
fn number(rng: &mut Rng, reach: i16) -> f32 {
    f32::from(rng.i16(-reach..=reach)) * 4.0 + [0.0, 0.0, 0.0, 0.002, -0.005, rng.f32()][rng.usize(..6)]
}

fn collider(rng: &mut Rng) -> Collider {
    let (size, mut point) = ([(); 2].map(|()| number(rng, 4).abs()), |()| [(); 2].map(|()| number(rng, 5)));
    let points = [(); 3].map(&mut point);
    match rng.usize(..9) {
        0 => Collider::circle(size[0]),
        1 => Collider::capsule(size),
        2 => Collider::segment(points[0], points[1]),
        3 => Collider::polyline(points),
        4 => Collider::polygon(points),
        5 => Collider::polygon([[0.0, 0.0], [8.0, 12.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0]]),
        6 => Collider::tiles(
            Tiles::from_fn([4.0, 8.0], [9, 4], |_| ['.', '.', '#', '#', '/', '='][rng.usize(..6)])
                .legend('/', Shape::polygon([[-2.0, 4.0], [2.0, -4.0], [2.0, 4.0]]))
                .legend('=', Tile::new(Shape::rect([4.0, 2.0])).offset([0.0, -3.0]).one_way(true)),
        ),
        _ => Collider::rect(size),
    }
}

fn cluttered_world(rng: &mut Rng, far: f32) -> World {
    let mut world = if rng.bool() { World::new() } else { World::y_up() };
    for _ in 0..30 {
        let at = [number(rng, 20) + far, number(rng, 20)];
        let degrees = [0.0, 0.0, 90.0, 180.0, 45.0, 360.0 * rng.f32()][rng.usize(..6)];
        let actor = if rng.u8(..4) == 0 { Actor::mobile(at) } else { Actor::fixed(at) };
        let collider = collider(rng).one_way(rng.u8(..8) == 0).sensor(rng.u8(..8) == 0).layers(rng.u64(1..4));
        world.spawn(actor.angle(Angle::degrees(degrees)).with(collider)).unwrap();
    }
    world
}

/// One collider a tile, with holes, doubles and other things among them.
fn tiled_world(rng: &mut Rng, far: f32) -> World {
    let mut world = World::new();
    for at in (-6..6i8).flat_map(|y| (-6..6i8).map(move |x| [f32::from(x) * 8.0 + 4.0 + far, f32::from(y) * 8.0 + 4.0]))
    {
        let tile = Collider::rect([8.0, 8.0]);
        let collider = match rng.u8(..60) {
            0 => collider(rng),
            1 => tile.sensor(true),
            2 => tile.one_way(true),
            3 => tile.offset([8.0, 0.0]),
            4..25 => tile,
            _ => continue,
        };
        world.spawn(Actor::fixed(at).with(collider)).unwrap();
    }
    world
}

/// Every piece of every collider through the careful test, with no index.
fn plain_crossings(ray: &Ray, world: &World) -> (Vec<Crossing>, Vec<Crossing>) {
    let mut crossings = Vec::new();
    let is_seen = |it: &ColliderView| ray.filter.wanted().admits(it.layers(), it.mask()) && ray.filter.sees(*it);
    for collider in world.store.colliders().filter(is_seen) {
        let mut cross = |piece: &Piece| crossings.extend(ray.exact_test(collider, piece));
        collider.placed().each_piece(crate::math::Aabb::EVERYWHERE, &mut cross);
    }
    crossings.into_iter().partition(|crossing| crossing.sides == Sides::BOTH)
}

#[test]
fn a_ray_gives_the_very_bits_collider_and_cell_that_the_careful_test_of_every_piece_does() {
    let (mut hits, mut in_cells) = (0, 0);
    for seed in 0..120 {
        let (rng, far) = (&mut Rng::with_seed(seed), if seed % 4 == 0 { 40_000.0 } else { 0.0 });
        let mut world = if seed % 3 == 0 { tiled_world(rng, far) } else { cluttered_world(rng, far) };
        let colliders: Vec<_> = world.colliders().map(|collider| (collider.actor(), collider.id())).collect();
        for nth in 0..300 {
            let (actor, collider) = colliders[rng.usize(..colliders.len())];
            match nth % 100 {
                50 => world.set(collider, |it| it.sensor(rng.bool())).unwrap(),
                70 => world.set(collider, |it| it.one_way(rng.bool())).unwrap(),
                _ => {}
            }
            let [from, to] = [(); 2].map(|()| V::from([number(rng, 24) + far, number(rng, 24)]));
            let ends = [to, to, to, V::new(from.x, to.y), V::new(to.x, from.y), from + (to - from) * 1e6];
            let (to, filter) = (ends[rng.usize(..6)], Filter::new().mask(rng.u64(1..4)).sensors(rng.bool()));
            let ray =
                Ray::new(&world.store, from, to, if nth % 9 == 0 { filter.exclude(actor) } else { filter }.into());
            let (firsts, grazes) = plain_crossings(&ray, &world);
            let plain = ray.first_of(firsts.iter().copied().min_by(Crossing::order), grazes.clone());
            assert_eq!(ray.first(), plain, "seed {seed}: {from:?} to {to:?}");
            assert_eq!(ray.all(), ray.all_of(firsts, grazes), "seed {seed}: {from:?} to {to:?}");
            hits += usize::from(plain.is_some());
            in_cells += usize::from(plain.is_some_and(|hit| hit.cell.is_some()));
        }
    }
    assert!(hits > 10_000 && in_cells > 1_000, "{hits} and {in_cells}");
}
