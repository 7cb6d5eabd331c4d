//! The same game three ways. A frame moves every circle, finds the overlaps and counts those that began.

use crate::swarm::{Flight, RADIUS, Swarm};
use avian2d::prelude as avian;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_hitwell::hitwell::{self, Move};
use bevy_hitwell::{Actor, Collider, HitwellPlugin, Mover, Overlap};
use cpu_time::ThreadTime;

/// Plays a frame, and gives its microseconds and how many overlaps began.
pub type Contender = Box<dyn FnMut() -> (f64, usize)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Placed,
    Swept,
}

#[derive(Resource, Default)]
struct Begins(usize);

#[derive(Component)]
struct Sprite;

/// Moving the sprites is the game's own work, so it is outside the timed frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Untimed;

fn timed(frame: impl FnOnce() -> usize) -> (f64, usize) {
    let start = ThreadTime::now();
    let begins = frame();
    (start.elapsed().as_secs_f64() * 1e6, begins)
}

pub fn library(swarm: &Swarm, motion: Motion) -> Contender {
    let (mut world, mut events) = (hitwell::World::y_up(), Vec::new());
    let circle = |at: Vec2| hitwell::Actor::mobile(at).with(hitwell::Collider::circle(RADIUS).sensor(true));
    let mut circles: Vec<_> =
        swarm.0.iter().map(|&(at, flight)| (world.spawn(circle(at)).unwrap(), at, flight)).collect();
    Box::new(move || {
        timed(|| {
            for (actor, at, flight) in &mut circles {
                let by = flight.step(*at);
                *at = match motion {
                    Motion::Placed => world.place(*actor, *at + by).map(|()| *at + by).unwrap(),
                    Motion::Swept => world.move_by(*actor, by, Move::slide()).unwrap().at().to(),
                };
            }
            world.tick_into(&mut events);
            events.iter().filter(|event| event.is_begin()).count()
        })
    })
}

/// Half of the sprites are children of the other half.
pub fn plugin(swarm: &Swarm, motion: Motion, sprites: usize) -> Contender {
    let mut app = App::new();
    app.add_plugins(HitwellPlugin::new()).add_systems(
        Last,
        |mut heard: MessageReader<Overlap>, mut begins: ResMut<Begins>| {
            begins.0 += heard.read().filter(|overlap| overlap.is_begin()).count();
        },
    );
    match motion {
        Motion::Placed => app.add_systems(Update, place),
        Motion::Swept => app.add_systems(Update, sweep),
    };
    for _ in 0..sprites / 2 {
        app.world_mut().spawn((Sprite, Transform::IDENTITY, children![(Sprite, Transform::IDENTITY)]));
    }
    play(app, swarm, (Actor::Mobile, Collider::circle(RADIUS).sensor(true)))
}

/// Kinematic sensors, with one substep since nothing is solved. Avian needs transforms to be propagated.
pub fn avian(swarm: &Swarm) -> Contender {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, avian::PhysicsPlugins::new(PostUpdate)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(avian::SubstepCount(1))
        .add_systems(Update, place)
        .add_systems(Last, |mut heard: MessageReader<avian::CollisionStart>, mut begins: ResMut<Begins>| {
            begins.0 += heard.read().count();
        });
    play(
        app,
        swarm,
        (avian::RigidBody::Kinematic, avian::Collider::circle(RADIUS), avian::Sensor, avian::CollisionEventsEnabled),
    )
}

fn play(mut app: App, swarm: &Swarm, circle: impl Bundle + Clone) -> Contender {
    app.init_resource::<Begins>().add_systems(Untimed, |mut sprites: Query<&mut Transform, With<Sprite>>| {
        sprites.iter_mut().for_each(|mut sprite| sprite.translation.x += 1.0);
    });
    app.finish();
    // Time stands still in the first frame.
    app.update();
    for &(at, flight) in &swarm.0 {
        app.world_mut().spawn((circle.clone(), flight, Transform::from_translation(at.extend(0.0))));
    }
    Box::new(move || {
        app.world_mut().run_schedule(Untimed);
        timed(|| {
            app.update();
            std::mem::take(&mut app.world_mut().resource_mut::<Begins>().0)
        })
    })
}

fn place(mut circles: Query<(&mut Transform, &mut Flight)>) {
    circles.iter_mut().for_each(|(mut transform, mut flight)| {
        let by = flight.step(transform.translation.truncate());
        transform.translation += by.extend(0.0);
    });
}

fn sweep(mut circles: Query<(Entity, &Transform, &mut Flight)>, mut mover: Mover) {
    for (circle, transform, mut flight) in &mut circles {
        mover.move_by(circle, flight.step(transform.translation.truncate()), Move::slide()).unwrap();
    }
}
