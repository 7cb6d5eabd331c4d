//! Names for a world that comes from bytes: those that a scene saved with it, or else ones made from its handles.

use super::{Names, Owner, slot};
use crate::refusal::{Refusal, Result};
use hitwell::{ActorId, ColliderId, World};
use std::sync::Arc;

/// Marks a snapshot's extra bytes as ours, and not a game's. A line of JSON follows.
const MARK: &[u8] = b"hitwell names ";
const VERSION: &[u8] = b"1\n";

/// Actors, as handle, name and count of colliders ever attached; then colliders, as handle and whole name.
type Stored<S> = (Vec<(u64, S, u64)>, Vec<(u64, S)>);

/// `a7`, or `a7v2` for the second actor in that slot.
pub(super) fn actor_by_handle(actor: ActorId) -> String {
    by_handle('a', actor.to_bits())
}

/// The part after the `/`.
pub(crate) fn collider_by_handle(collider: ColliderId) -> String {
    by_handle('c', collider.to_bits())
}

pub(super) fn label_by_handle(actor: ActorId, collider: ColliderId) -> String {
    format!("{}/{}", actor_by_handle(actor), collider_by_handle(collider))
}

fn by_handle(letter: char, bits: u64) -> String {
    match (bits as u32, bits >> 32) {
        (index, 1) => format!("{letter}{index}"),
        (index, generation) => format!("{letter}{index}v{generation}"),
    }
}

impl Names {
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored: Stored<&str> = (
            self.owners.iter().map(|(actor, owner)| (actor.to_bits(), &*owner.name, owner.attached)).collect(),
            self.labels.iter().map(|(collider, label)| (collider.to_bits(), &**label)).collect(),
        );
        [MARK, VERSION, &serde_json::to_vec(&stored).expect("numbers and text can always be written")].concat()
    }

    /// The names for a world that was saved with these extra bytes.
    pub fn from_bytes(bytes: &[u8], world: &World) -> Result<Names> {
        let Some(versioned) = bytes.strip_prefix(MARK) else { return Names::from_handles(world) };
        let newer = || Refusal::new("the names in the saved world are of a newer version: update hitwell");
        let damaged = || Refusal::new("the names in the saved world are damaged");
        let (actors, colliders): Stored<String> =
            serde_json::from_slice(versioned.strip_prefix(VERSION).ok_or_else(newer)?).map_err(|_| damaged())?;

        let mut names = Names::default();
        for (bits, name, attached) in actors {
            let (actor, name) = (ActorId::from_bits(bits), Arc::<str>::from(name));
            let is_sound = world.actor(actor).is_ok()
                && !name.contains('/')
                && attached < u64::MAX / 2
                && names.actors.insert(name.clone(), actor).is_none()
                && names.owners.insert(actor, Owner { name, attached }).is_none();
            is_sound.then_some(()).ok_or_else(damaged)?;
        }
        for (bits, label) in colliders {
            names.label_collider(world, ColliderId::from_bits(bits), label).then_some(()).ok_or_else(damaged)?;
        }
        let is_whole =
            world.actors().count() == names.actors.len() && world.colliders().count() == names.colliders.len();
        is_whole.then_some(names).ok_or_else(damaged)
    }

    fn from_handles(world: &World) -> Result<Names> {
        let mut names = Names::default();
        // Removed colliders are only heard of in the next tick. With all else disabled it is a quick one.
        let mut emptied = world.clone();
        for actor in world.actors() {
            names.add_actor(&actor_by_handle(actor.id()), actor.id());
            for collider in actor.colliders() {
                names.add_collider(actor.id(), Some(&collider_by_handle(collider)), collider);
                emptied.set(collider, |collider| collider.enabled(false))?;
            }
        }
        for side in emptied.tick().iter().flat_map(|event| [event.a(), event.b()]) {
            if !names.labels.contains_key(&side.collider()) {
                names.label_collider(world, side.collider(), label_by_handle(side.actor(), side.collider()));
            }
        }
        Ok(names)
    }

    /// Names a collider, which may have departed. Returns whether both it and the name were new.
    fn label_collider(&mut self, world: &World, collider: ColliderId, label: String) -> bool {
        let label: Arc<str> = label.into();
        if world.collider(collider).is_err() {
            self.departed.insert(slot(collider), collider);
        } else if self.colliders.insert(label.clone(), collider).is_some() {
            return false;
        }
        self.labels.insert(collider, label).is_none()
    }
}
