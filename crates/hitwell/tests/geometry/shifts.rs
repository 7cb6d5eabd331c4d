use crate::support::*;
use fastrand::Rng;
use hitwell::{Actor, Angle, Collider, Filter, Move, Vec2, World};

#[test]
fn a_shifted_world_is_the_one_that_was_built_there() {
    let mut rng = Rng::with_seed(1);
    let (by, mut worlds) = (Vec2::new(-1000.25, 640.0), [World::new(), World::new()]);
    for nth in 0..90 {
        let (shape, at) = (shape(&mut rng), pose(&mut rng, 100));
        for (world, to) in worlds.iter_mut().zip([at.at(), at.at() + by]) {
            let actor = [Actor::fixed(to), Actor::mobile(to), Actor::platform(to)][nth % 3].clone();
            world.spawn(actor.angle(at.angle()).with(Collider::new(shape.clone()))).unwrap();
        }
    }
    let [mut shifted, mut built] = worlds;
    assert_eq!(shifted.tick(), built.tick());
    shifted.shift(by).unwrap();
    assert_eq!((shifted.tick(), shifted.hash()), (vec![], built.hash()));
    assert_eq!(shifted.visible(by, 500.0, Filter::new()), built.visible(by, 500.0, Filter::new()));
    assert_eq!(shifted.nearest_few(by, 90, 500.0, Filter::new()), built.nearest_few(by, 90, 500.0, Filter::new()));
}

#[test]
fn a_stack_on_a_sloping_lift_far_away_stays_together_when_it_is_brought_home() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let far =
            Vec2::new(between(&mut rng, -1.0, 1.0), between(&mut rng, -1.0, 1.0)) * [1e4, 1e5, 1e6][rng.usize(..3)];
        let mut world = World::new();
        let slope = Angle::degrees(between(&mut rng, -30.0, 30.0));
        let lift = world.spawn(Actor::platform(far).angle(slope).with(Collider::rect([400.0, 20.0]))).unwrap();
        let riders = [Collider::rect([60.3, 20.1]), Collider::capsule([12.2, 24.7])].map(|body| {
            let rider = world.spawn(Actor::mobile(far + Vec2::new(3.0, -200.0)).with(body)).unwrap();
            assert!(world.move_by(rider, [0.0, 300.0], Move::walk()).unwrap().on_floor());
            rider
        });
        assert_eq!(world.tick().len(), 2);
        let before = riders.map(|rider| world.actor(rider).unwrap().at() - far);

        world.shift(-far).unwrap();
        assert_eq!(world.tick(), []);
        for (rider, before) in riders.into_iter().zip(before) {
            assert_near(world.actor(rider).unwrap().at(), before, far.length() / 1e6);
        }
        assert_eq!(world.move_platform(lift, [5.0, 3.0]).unwrap().moved(), riders);
        assert_eq!(world.tick(), []);
    }
}

#[test]
fn a_shift_past_the_limit_moves_nothing() {
    let mut world = World::new();
    for x in [0.0, 9e8] {
        world.spawn(Actor::mobile([x, 0.0])).unwrap();
    }
    let before = world.hash();
    assert!(world.shift([2e8, 0.0]).unwrap_err().to_string().starts_with("a shifted position is 11"));
    assert!(world.shift([0.0, f32::NAN]).unwrap_err().to_string().starts_with("by is NaN"));
    assert_eq!(world.hash(), before);
}
