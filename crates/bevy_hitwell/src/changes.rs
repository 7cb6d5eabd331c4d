//! Finds the components that were changed in place. Entities with no actor or collider at or below them cost nothing.
//!
//! Change ticks only say where to look. What is done follows from the values, in the order of the handles, so it is
//! the same on every machine and after a rollback.

use crate::caught_up::write_back;
use crate::mirror::{ActorLink, Below, Mirror, report};
use crate::structure::{disabling, observe_disabling};
use crate::{Actor, Collider, Collisions, pose};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use hitwell::{ActorId, ActorKind, Angle};

pub(crate) type TakesPart = Or<(With<Actor>, With<Collider>)>;

#[derive(FromWorld)]
pub(crate) struct Watched {
    transforms: QueryState<(Entity, Ref<'static, Transform>), TakesPart>,
    actors: QueryState<(Entity, Ref<'static, Actor>)>,
    colliders: QueryState<(Entity, Ref<'static, Collider>)>,
}

/// What is left to do once the simplest changes have been followed.
#[derive(Default)]
struct Later {
    turns: Vec<(ActorId, Entity, Angle)>,
    entities: Vec<Entity>,
    /// Where the next entity's link most likely is.
    next_link: usize,
}

pub(crate) fn follow_changes(entities: &mut World, mut watched: Local<Watched>) {
    observe_disabling(entities);
    let mut crushed = Vec::new();
    Collisions::scope(entities, |mirror, entities| {
        mirror.catch_up(entities, &mut watched, entities.read_change_tick());
        mirror.links.round += 1;
        crushed = std::mem::take(&mut mirror.links.crushed);
    });
    for crushed in crushed {
        entities.write_message(crushed);
        entities.trigger(crushed);
        write_back(entities);
    }
}

impl Mirror {
    /// Follows all changes so far. `this_run` is the tick of the running system, which may go on to make more.
    pub fn catch_up(&mut self, entities: &World, watched: &mut Watched, this_run: Tick) {
        let changed = match self.focus {
            // A search of every entity for each observer of each overlap would take too long.
            Some(pair) => pair.into(),
            None => self.search(entities, watched, this_run),
        };
        self.follow(entities, changed);
        self.travel();
    }

    /// Follows the simplest changes, and returns the entities that have others.
    fn search(&mut self, entities: &World, watched: &mut Watched, this_run: Tick) -> Vec<Entity> {
        let followed = self.followed.replace(Tick::new(this_run.get().wrapping_sub(1)));
        let followed = followed.filter(|_| disabling(entities).count() == self.disabling);
        let now = entities.read_change_tick();
        let is_new = |tick: Tick| followed.is_none_or(|followed| tick.is_newer_than(followed, now));

        let mut later = Later::default();
        watched.transforms.iter(entities).for_each(|(entity, own)| {
            if is_new(own.last_changed()) {
                self.follow_transform(entity, &own, &mut later);
            }
        });
        later.turns.sort_unstable_by_key(|turn| turn.0);
        later.turns.iter().for_each(|&(_, entity, angle)| report(entity, self.set_angle(entity, angle)));

        let mut changed = later.entities;
        let mut note = |entity: Entity, tick: Tick| {
            if is_new(tick) {
                changed.push(entity);
            }
        };
        watched.actors.iter(entities).for_each(|(entity, it)| note(entity, it.last_changed()));
        watched.colliders.iter(entities).for_each(|(entity, it)| note(entity, it.last_changed()));
        changed.extend(self.links.groups.iter().filter(|&&group| {
            let own = entities.get_entity(group).ok().and_then(|group| group.get_ref::<Transform>());
            own.map_or(followed.is_none(), |own| is_new(own.last_changed()))
        }));
        if followed.is_none() {
            changed.extend(self.links.actors.keys().chain(self.links.colliders.keys()));
        }
        changed
    }

    /// Most of what moves is an actor with no parent, whose own `Transform` is all that need be read.
    #[inline(always)]
    fn follow_transform(&mut self, entity: Entity, own: &Transform, later: &mut Later) {
        let links = &mut self.links.actors;
        let (place, link) = match links.get_index_mut(later.next_link) {
            Some((&key, link)) if key == entity => (later.next_link, link),
            _ => match links.get_full_mut(&entity) {
                Some((place, _, link)) => (place, link),
                None => return later.entities.push(entity),
            },
        };
        later.next_link = place + 1;
        let is_shifted = (link.own.rotation == own.rotation) & (link.own.scale == own.scale);
        let most_below = if is_shifted { Below::Colliders } else { Below::Nothing };
        if !(link.is_root & (link.kind != ActorKind::Platform) & (link.below <= most_below)) {
            return later.entities.push(entity);
        }
        let at = own.translation.truncate();
        if at != link.own.translation.truncate() {
            if let Err(error) = self.world.place(link.id, at) {
                return report(entity, Err(error.into()));
            }
            link.note_place(at.to_array().into());
            link.own.translation = own.translation;
        }
        if !is_shifted {
            later.note_turn(entity, link, own);
        }
    }
}

impl Later {
    #[inline(never)]
    fn note_turn(&mut self, entity: Entity, link: &mut ActorLink, own: &Transform) {
        let angle = pose::flatten(own.compute_affine()).angle();
        self.turns.extend((angle != link.seen.angle()).then_some((link.id, entity, angle)));
        link.own = *own;
    }
}
