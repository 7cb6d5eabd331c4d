//! A world as bytes, and its hash.
//!
//! The bytes must open in every later release, so they describe the world and say nothing of rows or the index.
//! `docs/formats.md` lays them out. The hash is taken over the same description, so it misses nothing that is saved.

mod envelope;
mod grid;
mod hash;
mod layout;
mod read;
mod reader;
mod shapes;
mod write;
mod writer;

pub(crate) use hash::Digests;

use super::{Pair, Store};
use crate::error::Result;
use reader::Reader;
use shapes::ShapeTable;
use writer::Writer;

impl Store {
    pub fn to_bytes(&self, overlaps: &[Pair], extra: &[u8]) -> Vec<u8> {
        let (mut world, mut table) = (Writer::default(), ShapeTable::default());
        world.settings(self);
        (0..self.actor_slots.end).for_each(|index| world.actor(self, index));
        for index in 0..self.collider_slots.end {
            world.collider(self, index, &mut |shape| table.number(shape));
        }
        world.between_ticks(self, overlaps);
        world.lists(self);
        world.count(extra.len());
        envelope::seal(&[&table.into_bytes(), &world.bytes, extra])
    }

    /// Gives back the three things that [`to_bytes`](Self::to_bytes) was given.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Store, Vec<Pair>, &[u8])> {
        let (mut reader, version) = envelope::open(bytes)?;
        let (store, overlaps) = read::world(&mut reader, version)?;
        let length = reader.count()?;
        let extra = reader.take(length)?;
        reader.require(reader.is_at_end(), "there is more after the end of the world")?;
        Ok((store, overlaps, extra))
    }
}
