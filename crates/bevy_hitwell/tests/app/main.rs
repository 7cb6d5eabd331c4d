//! The plugin in a headless app.

mod following;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "maps")]
mod maps;
mod moves;
mod order;
mod overlaps;
#[cfg(feature = "reflect")]
mod reflection;
mod rollback;
mod verbs;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_hitwell::hitwell::{Filter, Move, Pose};
use bevy_hitwell::{Actor, Collider, Collisions, HitwellPlugin, Mover, Overlap};
use bevy_transform::prelude::*;

struct Game(App);

impl Game {
    fn new() -> Game {
        let mut app = App::new();
        app.add_plugins((TransformPlugin, HitwellPlugin::new()));
        Game(app)
    }

    fn spawn(&mut self, [x, y]: [f32; 2], bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn((Transform::from_xyz(x, y, 0.0), bundle)).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    fn at(&self, entity: Entity) -> [f32; 2] {
        self.0.world().get::<Transform>(entity).unwrap().translation.truncate().into()
    }

    fn collisions(&self) -> &Collisions {
        self.0.world().resource()
    }

    /// The entities whose colliders cover a point.
    fn found_at(&self, point: [f32; 2]) -> Vec<Entity> {
        self.collisions().entities_at(point, Filter::new().sensors(true)).unwrap()
    }

    /// Where the hitwell world has an actor.
    fn pose(&self, entity: Entity) -> Pose {
        self.collisions().actor(self.collisions().actor_id(entity).unwrap()).unwrap().pose()
    }

    fn set(&mut self, entity: Entity, change: impl FnOnce(Collider) -> Collider) {
        self.0.world_mut().get_mut::<Collider>(entity).unwrap().set(change);
    }

    fn frame(&mut self) -> Vec<Overlap> {
        self.0.update();
        self.messages()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}

fn body() -> impl Bundle {
    (Actor::Mobile, Collider::rect([10.0, 10.0]))
}

fn with_mover<T: 'static>(game: &mut Game, work: impl Fn(&mut Mover) -> T + Send + Sync + 'static) -> T {
    game.0.world_mut().run_system_once(move |mut mover: Mover| work(&mut mover)).unwrap()
}

/// A lift whose top is at 0, with a rider on it.
fn lift_and_rider(game: &mut Game) -> (Entity, Entity) {
    let lift = game.spawn([0.0, -5.0], (Actor::Platform, Collider::rect([40.0, 10.0])));
    let rider = game.spawn([0.0, 8.0], body());
    assert!(with_mover(game, move |mover| mover.move_by(rider, [0.0, -9.0], Move::walk())).unwrap().on_floor());
    game.frame();
    (lift, rider)
}
