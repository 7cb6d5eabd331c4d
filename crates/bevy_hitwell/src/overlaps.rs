//! A tick's events, as messages and for observers.

use crate::caught_up::write_back;
use crate::{Collisions, Overlapping, overlapping};
use bevy_ecs::prelude::*;
use std::collections::HashMap;

/// One of the two colliders in an overlap. It says who they were even if they are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(hitwell::Side);

impl Side {
    /// The entity of the collider's actor.
    pub fn actor(&self) -> Entity {
        Entity::from_bits(self.0.tag())
    }

    /// The entity that has the collider: the actor's, or a descendant.
    pub fn collider(&self) -> Entity {
        Entity::from_bits(self.0.collider_tag())
    }

    /// The collider's layers.
    pub fn layers(&self) -> u64 {
        self.0.layers()
    }
}

/// The message that two colliders have begun or ceased to overlap, in the order of [`hitwell::World::tick`].
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_hitwell::Overlap;
///
/// const BULLETS: u64 = 1 << 1;
/// const ENEMIES: u64 = 1 << 2;
///
/// fn kill(mut overlaps: MessageReader<Overlap>, mut commands: Commands) {
///     for overlap in overlaps.read().filter(|overlap| overlap.is_begin()) {
///         if let Some((_bullet, enemy)) = overlap.between(BULLETS, ENEMIES) {
///             commands.entity(enemy.actor()).try_despawn();
///         }
///     }
/// }
/// # bevy_ecs::system::assert_is_system(kill);
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap(hitwell::Event);

impl Overlap {
    /// Whether they have begun to overlap.
    pub fn is_begin(&self) -> bool {
        self.0.is_begin()
    }

    /// Whether they have ceased to overlap.
    pub fn is_end(&self) -> bool {
        self.0.is_end()
    }

    /// Whether this is an end because they simply moved apart, and not because one was removed or disabled.
    pub fn parted(&self) -> bool {
        self.0.parted()
    }

    /// One side.
    pub fn a(&self) -> Side {
        Side(self.0.a())
    }

    /// The other side.
    pub fn b(&self) -> Side {
        Side(self.0.b())
    }

    /// The side of this actor's entity and the other, in that order, if it is one of the two.
    pub fn of(&self, actor: Entity) -> Option<(Side, Side)> {
        [(self.a(), self.b()), (self.b(), self.a())].into_iter().find(|(mine, _)| mine.actor() == actor)
    }

    /// The side on one of the `first` layers and the side on one of the `second`, in that order, if this is such a pair.
    pub fn between(&self, first: u64, second: u64) -> Option<(Side, Side)> {
        self.0.between(first, second).map(|(first, second)| (Side(first), Side(second)))
    }
}

/// For observers: an overlap has begun.
///
/// On each side it is triggered for the collider's entity, and then for its actor's if that is another. Observers'
/// commands wait until the whole tick has been heard, so an entity hears even if an earlier observer despawned it.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeginOverlap {
    /// The entity that is being told.
    pub entity: Entity,
    /// Its side.
    pub mine: Side,
    /// The other side.
    pub other: Side,
}

/// For observers: an overlap has ended. It is triggered as [`BeginOverlap`] is.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EndOverlap {
    /// The entity that is being told.
    pub entity: Entity,
    /// Its side.
    pub mine: Side,
    /// The other side.
    pub other: Side,
    /// Whether they simply moved apart, and neither was removed or disabled.
    pub parted: bool,
}

/// A message, and an event for observers: an actor could not get out of a platform's way. The rest is up to the game.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The actor.
    pub entity: Entity,
    /// The platform.
    pub platform: Entity,
}

pub(crate) fn tick(
    entities: &mut World,
    mut events: Local<Vec<hitwell::Event>>,
    lists: &mut QueryState<(Entity, Ref<Overlapping>)>,
) {
    entities.resource_mut::<Collisions>().mirror_mut().world.tick_into(&mut events);
    alternate(&mut events);
    let overlaps = events.iter().copied().map(Overlap);
    overlapping::renew(entities, lists, overlaps.clone());
    entities.write_message_batch(overlaps.clone());
    if is_observed::<BeginOverlap>(entities) || is_observed::<EndOverlap>(entities) {
        overlaps.for_each(|overlap| tell(entities, overlap));
        entities.resource_mut::<Collisions>().mirror_mut().focus = None;
    }
}

/// An entity's collider may be made anew after a move. Then the old one's end must come before the new one's begin.
fn alternate(events: &mut [hitwell::Event]) {
    if !events.iter().skip_while(|event| event.is_end()).any(|event| event.is_end() && !event.parted()) {
        return;
    }
    let handles = |event: &hitwell::Event| [event.a().collider(), event.b().collider()];
    let (mut begun, mut next) = (HashMap::new(), 0);
    while let Some(event) = events.get(next) {
        let (a, b) = (event.a().collider_tag(), event.b().collider_tag());
        if let Some(old) = begun.remove(&(a.min(b), a.max(b))) {
            let end = events[next..].iter().position(|event| handles(event) == old).unwrap_or(0);
            events[next..=next + end].rotate_right(1);
        } else if event.is_begin() {
            begun.insert((a.min(b), a.max(b)), handles(event));
        }
        next += 1;
    }
}

fn is_observed<E: Event>(entities: &World) -> bool {
    entities.event_key::<E>().and_then(|key| entities.observers().try_get_observers(key)).is_some()
}

fn tell(entities: &mut World, overlap: Overlap) {
    entities.resource_mut::<Collisions>().mirror_mut().focus = Some([overlap.a().actor(), overlap.b().actor()]);
    for (mine, other) in [(overlap.a(), overlap.b()), (overlap.b(), overlap.a())] {
        let parent = Some(mine.actor()).filter(|&actor| actor != mine.collider());
        for entity in [mine.collider()].into_iter().chain(parent) {
            if overlap.is_begin() {
                entities.trigger(BeginOverlap { entity, mine, other });
            } else {
                entities.trigger(EndOverlap { entity, mine, other, parted: overlap.parted() });
            }
            write_back(entities);
        }
    }
}
