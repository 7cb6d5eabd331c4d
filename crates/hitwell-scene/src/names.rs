//! What a scene calls its actors and colliders.
//!
//! A removed collider's `end` events come in the next tick, by when a newcomer may have taken its name. So a name is
//! freed at once, but can still be looked up by the old handle until that tick.

mod stored;

pub(crate) use stored::collider_by_handle;

use crate::refusal::{Refusal, Result, quoted, suggestion};
use crate::value::Value;
use hitwell::{ActorId, ColliderId};
use std::collections::BTreeMap;
use std::sync::Arc;
use stored::{actor_by_handle, label_by_handle};

/// Among more names than this, a misspelt one gets no suggestion: refusals must stay quick.
const MAX_SUGGESTED: usize = 2000;

#[derive(Clone)]
struct Owner {
    name: Arc<str>,
    /// How many colliders it has ever been given, which names the next that has no name.
    attached: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Names {
    actors: BTreeMap<Arc<str>, ActorId>,
    colliders: BTreeMap<Arc<str>, ColliderId>,
    owners: BTreeMap<ActorId, Owner>,
    /// Whole names, `actor/name`, those of the departed included.
    labels: BTreeMap<ColliderId, Arc<str>>,
    /// By slot.
    departed: BTreeMap<u32, ColliderId>,
}

impl Names {
    pub fn find_actor(&self, name: &str) -> Option<ActorId> {
        self.actors.get(name).copied()
    }

    pub fn find_collider(&self, name: &str) -> Option<ColliderId> {
        self.colliders.get(name).copied()
    }

    pub fn actor(&self, name: &str) -> Result<ActorId> {
        self.find_actor(name).ok_or_else(|| missing("actor", name, &self.actors))
    }

    pub fn collider(&self, name: &str) -> Result<ColliderId> {
        if let Some(collider) = self.find_collider(name) {
            return Ok(collider);
        }
        let prefix = format!("{name}/");
        match self.colliders.range(Arc::from(prefix.as_str())..).next() {
            Some((own, _)) if own.starts_with(&prefix) => Err(Refusal::new(format!(
                "{} is an actor, not a collider; did you mean {}?",
                quoted(name),
                quoted(own)
            ))),
            _ => Err(missing("collider", name, &self.colliders)),
        }
    }

    pub fn actor_name(&self, actor: ActorId) -> Option<&str> {
        self.owners.get(&actor).map(|owner| &*owner.name)
    }

    pub fn collider_name(&self, collider: ColliderId) -> Option<&str> {
        self.labels.get(&collider).map(|label| &**label)
    }

    /// The name for a reply. One that has no name, as in a recording, is called after its handle.
    pub fn of_actor(&self, actor: ActorId) -> String {
        self.actor_name(actor).map_or_else(|| actor_by_handle(actor), String::from)
    }

    pub fn of_collider(&self, actor: ActorId, collider: ColliderId) -> String {
        self.collider_name(collider).map_or_else(|| label_by_handle(actor, collider), String::from)
    }

    /// A sorted list for a reply.
    pub fn of_actors(&self, actors: &[ActorId]) -> Value {
        Value::sorted(actors.iter().map(|&actor| self.of_actor(actor)))
    }

    /// A sorted list for a reply. A collider alone does not say whose it is, so these must have names.
    pub fn of_colliders(&self, colliders: impl IntoIterator<Item = ColliderId>) -> Value {
        Value::sorted(colliders.into_iter().map(|collider| self.collider_name(collider).unwrap_or("?").into()))
    }

    /// Refuses a name that a new actor cannot have.
    pub fn check_new_actor(&self, name: &str) -> Result<()> {
        if name.contains('/') {
            return Err(Refusal::new(format!("an actor's name may not hold a \"/\", as {} does", quoted(name))));
        }
        if self.actors.contains_key(name) {
            return Err(Refusal::new(format!("there is already an actor called {}", quoted(name))));
        }
        Ok(())
    }

    /// Refuses a name, or the lack of one, that the actor's next collider cannot have.
    pub fn check_new_collider(&self, actor: ActorId, name: Option<&str>) -> Result<()> {
        let label = self.label(actor, name);
        if self.colliders.contains_key(label.as_str()) {
            return Err(Refusal::new(format!("there is already a collider called {}", quoted(&label))));
        }
        Ok(())
    }

    pub fn add_actor(&mut self, name: &str, actor: ActorId) {
        let name: Arc<str> = name.into();
        self.actors.insert(name.clone(), actor);
        self.owners.insert(actor, Owner { name, attached: 0 });
    }

    pub fn add_collider(&mut self, actor: ActorId, name: Option<&str>, collider: ColliderId) {
        // A world that never ticks lets its removed colliders go in the end, which shows when a slot comes round.
        if let Some(forgotten) = self.departed.remove(&slot(collider)) {
            self.labels.remove(&forgotten);
        }
        let label: Arc<str> = self.label(actor, name).into();
        self.colliders.insert(label.clone(), collider);
        self.labels.insert(collider, label);
        self.owners.entry(actor).and_modify(|owner| owner.attached += 1);
    }

    pub fn remove_actor(&mut self, actor: ActorId) {
        if let Some(owner) = self.owners.remove(&actor) {
            self.actors.remove(&owner.name);
        }
    }

    pub fn remove_collider(&mut self, collider: ColliderId, has_events_due: bool) {
        if let Some(label) = self.labels.get(&collider) {
            self.colliders.remove(label);
        }
        if has_events_due {
            self.departed.insert(slot(collider), collider);
        } else {
            self.labels.remove(&collider);
        }
    }

    pub fn has_departed(&self) -> bool {
        !self.departed.is_empty()
    }

    /// Called once a tick has named the removed colliders for the last time.
    pub fn forget_departed(&mut self) {
        for collider in std::mem::take(&mut self.departed).into_values() {
            self.labels.remove(&collider);
        }
    }

    fn label(&self, actor: ActorId, name: Option<&str>) -> String {
        match name {
            Some(name) => format!("{}/{name}", self.of_actor(actor)),
            None => format!("{}/{}", self.of_actor(actor), self.owners.get(&actor).map_or(0, |owner| owner.attached)),
        }
    }
}

fn slot(collider: ColliderId) -> u32 {
    collider.to_bits() as u32
}

/// Refuses a name that is not among `known`.
pub(crate) fn missing<K: AsRef<str>, V>(what: &str, name: &str, known: &BTreeMap<K, V>) -> Refusal {
    let help = if known.len() <= MAX_SUGGESTED { suggestion(name, known.keys().map(K::as_ref)) } else { None };
    Refusal::new(format!("there is no {what} called {}{}", quoted(name), help.unwrap_or_default()))
}
