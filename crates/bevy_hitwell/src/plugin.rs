//! Adds hitwell to an app.

use crate::changes::follow_changes;
use crate::overlaps::tick;
use crate::structure::{observe_disabling, observe_structure};
use crate::{Collisions, Crushed, Overlap};
use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

/// Adds [`Collisions`], and the systems that keep it in step with the entities and report overlaps.
///
/// ```
/// # use bevy_app::prelude::*;
/// use bevy_hitwell::HitwellPlugin;
///
/// // For a game that moves things in `FixedUpdate`.
/// App::new().add_plugins(HitwellPlugin::new().schedule(FixedPostUpdate));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HitwellPlugin {
    schedule: InternedScheduleLabel,
    tolerance: Option<f32>,
}

/// The plugin's systems. They run in this order, and before transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitwellSystems {
    /// Takes in changed transforms and components, and moves and turns platforms with their riders.
    Follow,
    /// Reports overlaps.
    Tick,
}

impl HitwellPlugin {
    /// The plugin, with its systems in `PostUpdate`.
    pub fn new() -> HitwellPlugin {
        HitwellPlugin { schedule: PostUpdate.intern(), tolerance: None }
    }

    /// Runs the systems in another schedule.
    pub fn schedule(self, schedule: impl ScheduleLabel) -> HitwellPlugin {
        HitwellPlugin { schedule: schedule.intern(), ..self }
    }

    /// As [`hitwell::World::with_tolerance`]. One that is not valid is logged as an error, and the default is used.
    pub fn tolerance(self, tolerance: f32) -> HitwellPlugin {
        HitwellPlugin { tolerance: Some(tolerance), ..self }
    }
}

impl Default for HitwellPlugin {
    fn default() -> HitwellPlugin {
        HitwellPlugin::new()
    }
}

impl Plugin for HitwellPlugin {
    fn build(&self, app: &mut App) {
        let mut world = hitwell::World::y_up();
        match self.tolerance.map(|tolerance| world.clone().with_tolerance(tolerance)) {
            Some(Ok(adjusted)) => world = adjusted,
            Some(Err(error)) => log::error!("hitwell keeps its default tolerance: {error}"),
            None => {}
        }
        let sets = (HitwellSystems::Follow, HitwellSystems::Tick).chain().before(TransformSystems::Propagate);
        app.insert_resource(Collisions::new(world))
            .add_message::<Overlap>()
            .add_message::<Crushed>()
            .configure_sets(self.schedule, sets)
            .add_systems(self.schedule, follow_changes.in_set(HitwellSystems::Follow))
            .add_systems(self.schedule, tick.in_set(HitwellSystems::Tick));
        #[cfg(feature = "reflect")]
        app.register_type::<crate::Actor>().register_type::<crate::Collider>().register_type::<crate::Overlapping>();
        observe_structure(app.world_mut());
    }

    fn finish(&self, app: &mut App) {
        observe_disabling(app.world_mut());
    }
}
