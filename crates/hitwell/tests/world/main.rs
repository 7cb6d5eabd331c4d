//! Actors, colliders and events, through the public API.

mod events;
mod handlers;
mod ignores;
mod refusals;

use hitwell::{Actor, ActorId, Collider, ColliderId, World};

/// A mobile circle of radius 5 on the x axis.
fn ball(world: &mut World, tag: u64, x: f32) -> (ActorId, ColliderId) {
    let actor = world.spawn(Actor::mobile([x, 0.0]).tag(tag)).unwrap();
    (actor, world.attach(actor, Collider::circle(5.0).tag(10 * tag)).unwrap())
}

/// A tick's events by their actors' tags: `+` begins, `-` parts, and `x` ends for any other reason.
fn tick(world: &mut World) -> String {
    let word = |event: &hitwell::Event| {
        let sign = if event.is_begin() { '+' } else { ['x', '-'][usize::from(event.parted())] };
        format!("{sign}{}{}", event.a().tag(), event.b().tag())
    };
    world.tick().iter().map(word).collect::<Vec<_>>().join(" ")
}
