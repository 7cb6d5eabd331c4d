//! The plugin in a headless app.

mod following;
#[cfg(feature = "gizmos")]
mod gizmos;
mod moves;
mod overlaps;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::Filter;
use bevy_hitwell::{Collisions, HitwellPlugin, Overlap};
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
        let found = self.collisions().point(point, Filter::new().sensors(true)).unwrap();
        found.into_iter().map(|collider| self.collisions().collider_entity(collider).unwrap()).collect()
    }

    fn frame(&mut self) -> Vec<Overlap> {
        self.0.update();
        self.messages()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}
