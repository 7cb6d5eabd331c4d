//! The component that lists whom an entity overlaps.

use crate::{Collisions, Overlap};
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::prelude::*;

/// Whom an entity overlapped at the last tick. Put it on the entities that need it, and the plugin keeps it filled.
///
/// On an actor it speaks for all of that actor's colliders, and on a collider below one for that collider alone.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_hitwell::Overlapping;
///
/// #[derive(Component)]
/// struct Lava;
///
/// fn burn(pools: Query<&Overlapping, With<Lava>>, mut commands: Commands) {
///     for &bather in pools.iter().flat_map(Overlapping::actors) {
///         commands.entity(bather).try_despawn();
///     }
/// }
/// # bevy_ecs::system::assert_is_system(burn);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(no_auto_register, Component, Clone, Debug, Default, PartialEq)
)]
pub struct Overlapping {
    #[entities]
    actors: Vec<Entity>,
    #[entities]
    colliders: Vec<Entity>,
}

impl Overlapping {
    /// The entities of the other actors, each once, in the order of their handles.
    pub fn actors(&self) -> &[Entity] {
        &self.actors
    }

    /// The entities that have the other colliders, in the order of their handles.
    pub fn colliders(&self) -> &[Entity] {
        &self.colliders
    }

    /// Whether an entity is among the actors or the colliders.
    pub fn contains(&self, entity: Entity) -> bool {
        self.actors.contains(&entity) || self.colliders.contains(&entity)
    }

    /// Whether it overlaps nothing.
    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    fn of(collisions: &Collisions, entity: Entity) -> Option<Overlapping> {
        let others: Vec<_> = match collisions.actor_id(entity) {
            Ok(actor) => collisions.actor(actor).ok()?.overlaps().collect(),
            Err(_) => collisions.collider(collisions.collider_id(entity).ok()?).ok()?.overlaps().collect(),
        };
        let others = others.into_iter().filter_map(|other| collisions.collider(other).ok());
        let mut actors: Vec<_> = others.clone().map(|other| (other.actor(), other.actor_tag())).collect();
        actors.sort_unstable();
        actors.dedup();
        Some(Overlapping {
            actors: actors.into_iter().map(|(_, tag)| Entity::from_bits(tag)).collect(),
            colliders: others.map(|other| Entity::from_bits(other.tag())).collect(),
        })
    }
}

/// Fills the lists that are new, and those of the entities in a tick's overlaps.
pub(crate) fn renew(
    entities: &mut World,
    lists: &mut QueryState<(Entity, Ref<Overlapping>)>,
    overlaps: impl Iterator<Item = Overlap>,
) {
    let mut stale: Vec<_> = lists.iter(entities).filter(|(_, list)| list.is_changed()).map(|it| it.0).collect();
    if lists.matched_archetypes().next().is_some() {
        let sides = overlaps.flat_map(|overlap| [overlap.a(), overlap.b()]);
        let named = sides.flat_map(|side| [side.actor(), side.collider()]);
        stale.extend(named.filter(|&entity| entities.get::<Overlapping>(entity).is_some()));
    }
    stale.sort_unstable();
    stale.dedup();
    for entity in stale {
        let renewed = Overlapping::of(entities.resource(), entity).unwrap_or_default();
        if let Some(mut list) = entities.get_mut::<Overlapping>(entity) {
            list.set_if_neq(renewed);
        }
    }
}
