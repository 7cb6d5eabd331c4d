//! The hash of a world, at a cost that follows what moves and what has changed.
//!
//! Each page of records is hashed by itself, and its digest kept for as long as it is the very same page. No write has
//! to remember to say that it happened. Actors that can move keep their positions elsewhere, and are hashed every time.

use super::Writer;
use crate::shape::digest_of;
use crate::store::paged::{Mark, PAGE, Paged};
use crate::store::records::{ActorExtras, ActorRecord, ColliderExtras, ColliderRecord};
use crate::store::{Pair, Store};
use crate::{ActorKind, Shape};
use std::ops::Range;

/// What the last hash found. It may be used with any store, and never changes the result.
#[derive(Default)]
pub(crate) struct Digests {
    actors: Vec<Page<ActorRecord, ActorExtras>>,
    colliders: Vec<Page<ColliderRecord, ColliderExtras>>,
}

struct Page<R, E> {
    records: Mark<R>,
    extras: Mark<E>,
    digest: u64,
    /// The slots that the digest leaves out.
    movers: Vec<u32>,
}

impl Store {
    pub fn hash(&self, overlaps: &[Pair], digests: &mut [Digests; 2], hides_tags: bool) -> u64 {
        let digests = &mut digests[usize::from(hides_tags)];
        renew(&mut digests.actors, &self.actors, &self.actor_extras, self.actor_slots.end, &|writer, slots| {
            writer.hides_tags = hides_tags;
            let moves = |&index: &u32| self.actor_at(index).kind() != ActorKind::Fixed;
            slots.clone().filter(|index| !moves(index)).for_each(|index| writer.actor(self, index));
            slots.filter(moves).collect()
        });
        renew(
            &mut digests.colliders,
            &self.colliders,
            &self.collider_extras,
            self.collider_slots.end,
            &|writer, slots| {
                writer.hides_tags = hides_tags;
                slots.for_each(|index| writer.collider(self, index, &mut Shape::digest));
                Vec::new()
            },
        );

        let mut writer = Writer { hides_tags, ..Writer::default() };
        writer.settings(self);
        for page in &digests.actors {
            writer.raw(&page.digest.to_le_bytes());
            writer.count(page.movers.len());
            for &index in &page.movers {
                writer.whole(index % PAGE as u32);
                writer.actor(self, index);
            }
        }
        digests.colliders.iter().for_each(|page| writer.raw(&page.digest.to_le_bytes()));
        writer.between_ticks(self, overlaps);
        writer.lists(self);
        digest_of(0, &writer.bytes)
    }
}

/// Hashes the pages that are new. `describe` writes some slots, and returns those that it left out.
fn renew<R, E>(
    pages: &mut Vec<Page<R, E>>,
    records: &Paged<R>,
    extras: &Paged<E>,
    end: u32,
    describe: &dyn Fn(&mut Writer, Range<u32>) -> Vec<u32>,
) {
    pages.truncate((end as usize).div_ceil(PAGE));
    let mut writer = Writer::default();
    for (nth, first) in (0..end).step_by(PAGE).enumerate() {
        if pages.get(nth).is_some_and(|page| records.is_as(nth, &page.records) && extras.is_as(nth, &page.extras)) {
            continue;
        }
        writer.bytes.clear();
        let movers = describe(&mut writer, first..end.min(first + PAGE as u32));
        let digest = digest_of(0, &writer.bytes);
        let page = Page { records: records.mark(nth), extras: extras.mark(nth), digest, movers };
        match pages.get_mut(nth) {
            Some(old) => *old = page,
            None => pages.push(page),
        }
    }
}
