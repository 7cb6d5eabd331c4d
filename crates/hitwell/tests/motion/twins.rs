//! A move does not depend on how the things around it were found, or on whether there were any.

use crate::bodies::{any_move, convex};
use crate::scene::{Frame, Scene, between, pick, point, seeds_and};
use fastrand::Rng;
use hitwell::{Actor, ActorKind, Collider, Filter, Move, Shape, Tile, Tiles};

fn upright(rng: &mut Rng, frame: &Frame, size: f32) -> Collider {
    let [width, height] = frame.size([(); 2].map(|()| pick(rng, &[0.0, 0.5, 0.75, 1.0, 1.0, 1.0, 1.5]) * size));
    pick(rng, &[Collider::circle(width / 2.0), Collider::rect([width, height]), Collider::capsule([width, height])])
}

/// Floors of boxes and of tiles with gaps in them, under things of all kinds.
fn furnish(rng: &mut Rng, scene: &mut Scene) {
    let size = scene.frame.size([16.0, 16.0]);
    for x in (-8..8).map(|column| column as f32 * 16.0 + 8.0) {
        let kind = if rng.u8(..12) == 0 { ActorKind::Platform } else { ActorKind::Fixed };
        let collider = Collider::rect(size).one_way(rng.u8(..8) == 0).enabled(rng.u8(..8) > 0);
        scene.spawn(kind, [x, 8.0], [collider]);
    }
    let tiles = Tiles::from_fn(size, [16, 1], |_| pick(rng, &['#', '#', '#', '#', '-', '.']));
    let tiles = Collider::tiles(tiles.legend('-', Tile::new(Shape::rect(size)).one_way(true)));
    scene.spawn(ActorKind::Fixed, [-128.0 * scene.frame.signs[0], 96.0], [tiles]);
    for _ in 0..25 {
        let any = Collider::new(convex(rng, &scene.frame, 24.0));
        let collider = if rng.u8(..8) == 0 { any } else { upright(rng, &scene.frame, 24.0) };
        let collider = collider.sensor(rng.u8(..3) == 0).strict(rng.u8(..4) == 0).layers(1 << rng.u8(..2));
        scene.spawn(pick(rng, &[ActorKind::Fixed, ActorKind::Mobile]), point(rng, 128.0), [collider]);
    }
}

#[test]
fn a_move_is_the_same_inside_a_sensor_and_among_things_that_were_indexed_late() {
    seeds_and(400, &[659], |rng| {
        let mut scene = Scene::random(rng);
        furnish(rng, &mut scene);
        let frame = scene.frame;
        let offset = frame.vector(pick(rng, &[[0.0, 0.0], [3.0, -8.0]]));
        let collider = upright(rng, &frame, 16.0).offset(offset).sensor(rng.u8(..10) == 0);
        let body = scene.mobile([0.0, 0.0], collider);
        let mut twin = scene.world.clone();
        // With this around it no move is in the open. What is edited after a search is no longer in the grid of pieces.
        let air = twin
            .spawn(Actor::fixed(frame.point([0.0, 0.0])).with(Collider::circle(1e4 * frame.unit).sensor(true)))
            .unwrap();
        twin.point([0.0, 0.0], Filter::new()).unwrap();
        for collider in twin.colliders().map(|collider| collider.id()).step_by(4).collect::<Vec<_>>() {
            twin.set(collider, |same| same).unwrap();
        }
        for _ in 0..20 {
            let mut at = frame.point(point(rng, 110.0)).into();
            let any = any_move(rng, &frame);
            let how = pick(rng, &[Move::walk(), Move::pass(), any]).drop(rng.u8(..8) == 0).mask(pick(rng, &[!0, 1]));
            for _ in 0..15 {
                let any = between(rng, -9.0, 9.0);
                let by = frame.vector([pick(rng, &[0.0, 2.0, -4.0, any]), pick(rng, &[0.0, 0.5, 12.0, 20.0, -3.0])]);
                let [(quick, events), (whole, twins)] = [&mut scene.world, &mut twin].map(|world| {
                    world.place(body, at).unwrap();
                    world.tick();
                    let preview = world.preview(body, by, how).unwrap();
                    assert_eq!(world.move_by(body, by, how).unwrap(), preview);
                    (preview, world.tick())
                });
                let twins: Vec<_> = twins.into_iter().filter(|event| event.of(air).is_none()).collect();
                assert_eq!((&quick, events), (&whole, twins), "from {at:?} by {by:?} {how:?}");
                at = quick.at();
            }
        }
    });
}

#[test]
fn a_move_heeds_each_change_to_its_actor() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([50.0, -50.0], [60.0, 50.0]);
    let body = scene.mobile([0.0, 0.0], Collider::circle(4.0));
    let reach = |scene: &mut Scene, body| {
        scene.world.place(body, [20.0, 0.0]).unwrap();
        scene.world.move_by(body, [10.0, 0.0], Move::stop()).map(|moved| moved.at().x).ok()
    };
    assert_eq!(reach(&mut scene, body), Some(30.0));
    let lance = scene.world.attach(body, Collider::circle(4.0).offset([20.0, 0.0])).unwrap();
    assert_eq!(reach(&mut scene, body), Some(26.0));
    scene.world.detach(lance).unwrap();
    assert_eq!(reach(&mut scene, body), Some(30.0));
    scene.world.set_kind(body, ActorKind::Fixed).unwrap();
    assert_eq!(reach(&mut scene, body), None);
    scene.world.despawn(body).unwrap();
    let heir = scene.spawn(ActorKind::Platform, [0.0, 0.0], []);
    assert_eq!(reach(&mut scene, heir), None);
}
