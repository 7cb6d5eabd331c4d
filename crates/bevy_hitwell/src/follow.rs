//! Makes the hitwell world say what the components say.
//!
//! Whatever happened to an entity, the remedy is the same: compare it and its descendants with their links.

use crate::error::Result;
use crate::mirror::{ActorLink, Below, ColliderLink, Mirror, report};
use crate::structure::{active, takes_part};
use crate::{Actor, Collider, pose};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use hitwell::{ActorKind, Angle};

/// The entity whose actor a collider on this one belongs to.
fn owner(entities: &World, entity: Entity) -> Entity {
    pose::lineage(entities, entity).find(|&above| entities.get::<Actor>(above).is_some()).unwrap_or(entity)
}

impl Mirror {
    /// Follows these entities and their descendants: all actors first, since a collider needs its actor.
    pub fn follow(&mut self, entities: &World, changed: Vec<Entity>) {
        let mut family = self.with_descendants(entities, changed);
        // The order in which Bevy lists entities depends on their history, which a rollback does not bring back.
        family.sort_by_cached_key(|&entity| {
            let handles = (self.actor_id(entity).ok(), self.collider_id(entity).ok());
            (handles == (None, None), handles)
        });
        family.iter().for_each(|&entity| self.note_ancestors(entities, entity));
        family.iter().for_each(|&entity| report(entity, self.follow_actor(entities, entity)));
        family.iter().for_each(|&entity| report(entity, self.follow_collider(entities, entity)));
    }

    /// Lists each once, and leaves out the branches that have no actor or collider.
    fn with_descendants(&mut self, entities: &World, mut family: Vec<Entity>) -> Vec<Entity> {
        let (ancestors, groups) = (&mut self.links.ancestors, &mut self.links.groups);
        let (mut listed, mut next) = (EntityHashSet::with_capacity(family.len()), 0);
        family.retain(|&entity| listed.insert(entity));
        while let Some(&entity) = family.get(next) {
            next += 1;
            if !ancestors.contains_key(&entity) {
                continue;
            }
            let children = entities.get::<Children>(entity).into_iter().flatten().copied();
            let matters = |&child: &Entity| takes_part(entities, child) || ancestors.contains_key(&child);
            let mut children = children.filter(matters).peekable();
            let has_any = children.peek().is_some();
            family.extend(children.filter(|&child| listed.insert(child)));
            if !has_any {
                ancestors.remove(&entity);
            }
            match has_any && !takes_part(entities, entity) {
                true => groups.insert(entity),
                false => groups.remove(&entity),
            };
        }
        family
    }

    fn note_ancestors(&mut self, entities: &World, entity: Entity) {
        if entities.get::<ChildOf>(entity).is_none() || !takes_part(entities, entity) {
            return;
        }
        let role = if owner(entities, entity) == entity { Below::Actors } else { Below::Colliders };
        for ancestor in pose::lineage(entities, entity).skip(1) {
            let below = self.links.ancestors.entry(ancestor).or_default();
            if *below < role {
                *below = role;
                self.links.actors.entry(ancestor).and_modify(|link| link.below = role);
                self.links.groups.extend((!takes_part(entities, ancestor)).then_some(ancestor));
            }
        }
    }

    fn follow_actor(&mut self, entities: &World, entity: Entity) -> Result<()> {
        let wanted = active(entities, entity).and_then(|parts| {
            let stands_alone = || parts.contains::<Collider>() && owner(entities, entity) == entity;
            Some((parts, parts.get::<Actor>().copied().or_else(|| stands_alone().then_some(Actor::Fixed))?.kind()))
        });
        let Some((parts, kind)) = wanted else {
            if let Some(link) = self.links.actors.swap_remove(&entity) {
                self.world.despawn(link.id)?;
            }
            return Ok(());
        };
        let (seen, own) = (pose::in_world(entities, entity), parts.get::<Transform>().copied().unwrap_or_default());
        let (is_root, below) =
            (!parts.contains::<ChildOf>(), self.links.ancestors.get(&entity).copied().unwrap_or_default());
        let Some(link) = self.links.actors.get_mut(&entity) else {
            let id =
                self.world.spawn(hitwell::Actor::new(kind, seen.at()).angle(seen.angle()).tag(entity.to_bits()))?;
            let ([is_shelf, must_move, must_turn], known, first_round) = ([false; 3], seen, self.links.round);
            let link =
                ActorLink { id, kind, seen, own, known, is_root, below, is_shelf, must_move, must_turn, first_round };
            self.links.actors.insert(entity, link);
            return Ok(());
        };
        (link.is_root, link.below) = (is_root, below);
        if std::mem::replace(&mut link.kind, kind) != kind {
            self.world.set_kind(link.id, kind)?;
        }
        let (moves, turns) = (seen.at() != link.seen.at(), seen.angle() != link.seen.angle());
        // A new platform may get its transform or its parent a command later, and must not sweep its way there.
        if kind == ActorKind::Platform && link.first_round != self.links.round {
            self.links.travelling.extend((moves || turns).then_some(entity));
            (link.must_move, link.must_turn) = (link.must_move || moves, link.must_turn || turns);
            (link.seen, link.own) = (seen, own);
            return Ok(());
        }
        if moves {
            self.world.place(link.id, seen.at())?;
            link.note_place(seen.at());
        }
        link.own = own;
        if turns { self.set_angle(entity, seen.angle()) } else { Ok(()) }
    }

    /// Gives an actor the angle that its transforms have.
    pub fn set_angle(&mut self, entity: Entity, angle: Angle) -> Result<()> {
        if let Some(link) = self.links.actors.get_mut(&entity) {
            self.world.set_angle(link.id, angle)?;
            (link.seen, link.known) = (link.seen.with_angle(angle), link.known.with_angle(angle));
            self.note_reshaped(entity);
        }
        Ok(())
    }

    fn follow_collider(&mut self, entities: &World, entity: Entity) -> Result<()> {
        let wanted = active(entities, entity).and_then(|parts| parts.get::<Collider>()).and_then(|given| {
            let owner = owner(entities, entity);
            Some((given, owner, self.actor_id(owner).ok()?))
        });
        let Some((given, owner, actor)) = wanted else { return self.forget_collider(entity) };
        let seat = pose::seat(entities, entity, owner);
        let seated = || given.seated(seat).tag(entity.to_bits());
        let on_actor = |link: &&mut ColliderLink| self.world.collider(link.id).is_ok_and(|it| it.actor() == actor);
        let id = match self.links.colliders.get_mut(&entity).filter(on_actor) {
            Some(link) if link.given == *given && link.seat == seat => {
                // An equal shape need not be the same one, which is quicker to compare.
                link.given = given.clone();
                return Ok(());
            }
            // An actor whose transform is not valid stays as it was, with its parts.
            Some(_) if !pose::combined(entities, pose::lineage(entities, owner)).matrix3.is_finite() => return Ok(()),
            Some(link) => {
                let (id, mut seated) = (link.id, seated());
                // A call's edit of the shape may not have reached the component yet.
                if self.ahead.shapes.contains(&entity) && link.given.shape == given.shape {
                    seated = seated.shape(self.world.collider(id)?.shape().clone());
                }
                self.world.set(id, |_| seated).map(|()| id)
            }
            None => {
                self.forget_collider(entity)?;
                self.world.attach(actor, seated())
            }
        };
        let id = id.inspect_err(|_| report(entity, self.forget_collider(entity)))?;
        self.links.colliders.insert(entity, ColliderLink { id, given: given.clone(), seat });
        self.note_reshaped(owner);
        self.links.actors.entry(owner).and_modify(|link| link.is_shelf |= given.may_be_one_way());
        Ok(())
    }

    fn forget_collider(&mut self, entity: Entity) -> Result<()> {
        if let Some(link) = self.links.colliders.remove(&entity) {
            self.world.detach(link.id)?;
        }
        Ok(())
    }
}
