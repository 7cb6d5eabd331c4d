//! All that steps act on: the world, what its parts are called, and what lies outside it.

use crate::names::Names;
use crate::picture::Painter;
use crate::read::{ActorName, ColliderName};
use crate::refusal::{Refusal, Result, Under, quoted};
use hitwell::{ActorId, ColliderId, Snapshot, Vec2, World};
use hitwell_levels::Map;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A world and its names, put by.
#[derive(Clone)]
pub(crate) struct Saved {
    pub world: Snapshot,
    pub names: Arc<Names>,
}

/// What a viewer needs and no reply tells.
#[derive(Default)]
pub(crate) struct Watched {
    /// The corners of the line that each move of the last `move` or `move_all` followed.
    pub traces: Vec<Vec<Vec2>>,
    /// What the last `load` read.
    pub map: Option<Map>,
}

#[derive(Default)]
pub(crate) struct State {
    pub world: World,
    /// Shared with the saves until a name changes.
    pub names: Arc<Names>,
    /// Whether a move may have touched something that no tick has reported yet.
    pub has_moved: bool,
    /// Kept only for a viewer.
    pub watched: Option<Watched>,
    pub slots: BTreeMap<String, Saved>,
    pub folder: Option<PathBuf>,
    pub painter: Option<Painter>,
}

impl State {
    pub fn save(&self) -> Saved {
        Saved { world: self.world.save(), names: self.names.clone() }
    }

    pub fn restore(&mut self, saved: Saved) {
        self.world.restore(&saved.world);
        self.names = saved.names;
        self.has_moved = true;
    }

    pub fn names_mut(&mut self) -> &mut Names {
        Arc::make_mut(&mut self.names)
    }

    /// The actor that a step names under this key.
    pub fn actor(&self, key: &str, name: &ActorName) -> Result<ActorId> {
        self.names.actor(&name.0).under(key)
    }

    /// The collider that a step names under this key.
    pub fn collider(&self, key: &str, name: &ColliderName) -> Result<ColliderId> {
        self.names.collider(&name.0).under(key)
    }

    /// Removes an actor, and frees its names.
    pub fn despawn(&mut self, actor: ActorId) -> Result<()> {
        for collider in self.world.actor(actor)?.colliders().collect::<Vec<_>>() {
            self.retire(collider)?;
        }
        self.names_mut().remove_actor(actor);
        self.world.despawn(actor)?;
        Ok(())
    }

    /// Removes a collider, and frees its name.
    pub fn detach(&mut self, collider: ColliderId) -> Result<()> {
        self.retire(collider)?;
        self.world.detach(collider)?;
        Ok(())
    }

    /// Frees the name of a collider that is about to leave the world.
    fn retire(&mut self, collider: ColliderId) -> Result<()> {
        let has_events_due = self.has_moved || self.world.collider(collider)?.overlaps().next().is_some();
        self.names_mut().remove_collider(collider, has_events_due);
        Ok(())
    }

    /// Where a file that the scene names is.
    pub fn path(&self, file: &str) -> Result<PathBuf> {
        let Some(folder) = &self.folder else {
            return Err(Refusal::new(format!("this run may not use files, such as {}", quoted(file))));
        };
        // Scenes written on Windows must run elsewhere too.
        Ok(folder.join(if cfg!(windows) { file.to_owned() } else { file.replace('\\', "/") }))
    }
}
