use super::ball;
use hitwell::{Actor, ActorId, Angle, Collider, ColliderId, Error, Filter, Move, Shape, World};

#[track_caller]
fn refuses<T>(world: &mut World, naming: &str, call: impl FnOnce(&mut World) -> Result<T, Error>) {
    let before = world.save().to_bytes();
    let message = call(world).err().expect("an error").to_string();
    assert!(message.contains(naming), "{message}");
    assert!(world.save().to_bytes() == before, "the world changed: {message}");
}

#[test]
fn a_bad_number_is_named_and_changes_nothing() {
    let world = &mut World::new();
    let (actor, body) = ball(world, 1, 0.0);
    for bad in [f32::NAN, f32::INFINITY, -2e9] {
        let named = &format!("{bad:?}");
        let good_then = |collider| Actor::mobile([0.0; 2]).with(Collider::circle(1.0)).with(collider);
        refuses(world, named, |world| world.spawn(Actor::mobile([bad, 0.0])));
        refuses(world, named, |world| world.spawn(good_then(Collider::circle(bad))));
        refuses(world, named, |world| world.spawn(good_then(Collider::segment([0.0; 2], [0.0, bad]))));
        refuses(world, named, |world| world.attach(actor, Collider::circle(1.0).offset([0.0, bad])));
        refuses(world, named, |world| world.set(body, |it| it.layers(2).shape(Shape::capsule([bad, 1.0]))));
        refuses(world, named, |world| world.place(actor, [0.0, bad]));
        refuses(world, named, |world| world.move_by(actor, [bad, 0.0], Move::slide()));
        refuses(world, named, |world| world.rays([([0.0; 2], [1.0; 2]), ([0.0; 2], [bad; 2])], Filter::new()));
    }
    refuses(world, "-1.0", |world| world.attach(actor, Collider::rect([1.0, -1.0])));
    refuses(world, "angle", |world| world.set_angle(actor, Angle::degrees(f32::NAN)));
}

#[test]
fn a_stale_or_made_up_handle_is_refused() {
    let world = &mut World::new();
    let (actor, body) = ball(world, 1, 0.0);
    world.despawn(actor).unwrap();
    world.tick();
    ball(world, 2, 0.0);
    for bits in [actor.to_bits(), 0, 1, u64::MAX, 1 << 32 | 31] {
        let actor = ActorId::from_bits(bits);
        refuses(world, "not in the world", |world| world.place(actor, [1.0; 2]));
        refuses(world, "not in the world", |world| world.move_by(actor, [1.0; 2], Move::pass()));
        refuses(world, "not in the world", |world| world.attach(actor, Collider::circle(1.0)));
        refuses(world, "not in the world", |world| world.set_tag(actor, 1));
    }
    for body in [body, ColliderId::from_bits(0), ColliderId::from_bits(u64::MAX)] {
        refuses(world, "not in the world", |world| world.set(body, |it| it));
        refuses(world, "not in the world", |world| world.set_tile(body, [0, 0], '#'));
    }
}

#[test]
fn the_tolerance_is_only_set_on_an_unused_world() {
    assert_eq!(World::y_up().with_tolerance(1e-6).unwrap().tolerance(), 1e-6);
    assert!(World::new().with_tolerance(0.0).is_err());
    let mut world = World::new();
    ball(&mut world, 1, 0.0);
    assert!(world.with_tolerance(1e-6).is_err());
}
