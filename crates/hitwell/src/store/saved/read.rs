//! Builds a store from its description.
//!
//! Later calls index and count without checking, so all that they rely on is checked here: every value is one that a
//! call would have taken, every index is of the right kind of slot, and each slot is accounted for exactly once.

use super::layout::{FLAGS, KIND_BITS, KINDS, actor, collider, lists};
use super::{Reader, shapes};
use crate::error::{MAX_COORDINATE, Result, check_point};
use crate::math::{Both, Tolerance};
use crate::shape::TileKey;
use crate::store::footing::{BeforeReshape, MAX_LAG};
use crate::store::records::{ActorRecord, ColliderExtras, ColliderRecord};
use crate::store::slots::MAX_SLOTS;
use crate::store::{Dropping, Flags, Footing, OldCenter, Pair, Slip, Store};
use crate::{ActorId, ActorKind, Angle, Collider, ColliderId, Shape};
use std::sync::Arc;

const NO_ACTOR: &str = "it names an actor that never was";
const NO_COLLIDER: &str = "it names a collider that never was";

/// What a slot has turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// Empty, and in no list so far.
    Loose,
    Free,
    /// A collider of the actor with this index, or that actor itself.
    Held(u32),
    /// A collider that has been removed since the last tick.
    Removed,
}

struct Builder<'a, 'b> {
    reader: &'a mut Reader<'b>,
    version: u32,
    table: Vec<Shape>,
    store: Store,
    actors: Vec<Slot>,
    colliders: Vec<Slot>,
}

/// The store, and the pairs that overlapped at its last tick.
pub(super) fn world(reader: &mut Reader<'_>, version: u32) -> Result<(Store, Vec<Pair>)> {
    let table = shapes::read_table(reader)?;
    let y_up = reader.flag()?;
    let tolerance = Tolerance::new(reader.float()?).map_err(|_| reader.damaged("the tolerance is out of range"))?;
    let mut store = Store::new(y_up, tolerance);
    let counts = [reader.count()?, reader.count()?];
    reader.require(counts.iter().all(|&count| count <= MAX_SLOTS as usize), "it has too many slots")?;
    [store.actor_slots.end, store.collider_slots.end] = counts.both(|count| count as u32);
    let [actors, colliders] = counts.both(|count| vec![Slot::Loose; count]);

    let mut builder = Builder { reader, version, table, store, actors, colliders };
    (0..counts[0] as u32).try_for_each(|index| builder.actor(index))?;
    (0..counts[1] as u32).try_for_each(|index| builder.collider(index))?;
    builder.empty_slots()?;
    let overlaps = builder.overlaps()?;
    builder.pending()?;
    builder.lists()?;
    builder.check_floors()?;
    Ok((builder.store, overlaps))
}

impl Builder<'_, '_> {
    fn actor(&mut self, index: u32) -> Result<()> {
        let has = self.reader.whole()?;
        let id = ActorId { index, generation: self.generation()? };
        if has == 0 {
            *self.store.actors.get_mut(index) = ActorRecord::free(id.generation);
            return Ok(());
        }
        let reader = &mut *self.reader;
        let known = actor::KNOWN[self.version as usize - 1];
        let kind = KINDS.into_iter().find(|&(code, _)| has & KIND_BITS == code && has & !known == 0);
        let (_, kind) = kind.ok_or_else(|| reader.damaged("an actor is of no known kind"))?;
        let at = reader.point()?;
        let angle = Angle::degrees(reader.or(0.0, has & actor::ANGLE != 0, Reader::float)?);
        reader.require(check_point("at", at).is_ok() && angle.check("angle").is_ok(), "an actor is out of range")?;
        let tag = reader.or(0, has & actor::TAG != 0, Reader::whole)?;
        let footing = footing(reader, has)?;

        self.actors[index as usize] = Slot::Held(index);
        self.store.put_actor(id, kind, at, Angle::ZERO, tag);
        if has & actor::ANGLE != 0 {
            // Even by minus zero, which reads back.
            self.store.turn(id, angle);
        }
        self.store.set_footing(id, footing);
        if let Some(former) = former(reader, has)? {
            self.store.extras_mut(id).former = Some(former);
        }
        for _ in 0..reader.count()? {
            let collider = claim(reader, &mut self.colliders, Slot::Held(index))?;
            self.store.list_collider(id, collider);
        }
        Ok(())
    }

    fn collider(&mut self, index: u32) -> Result<()> {
        let has = self.reader.whole()?;
        let id = ColliderId { index, generation: self.generation()? };
        match self.colliders[index as usize] {
            Slot::Held(actor) if has & collider::PRESENT != 0 => {
                let collider = self.description(has)?;
                self.store.put_collider(id, self.store.actor_at(actor).id(), collider);
            }
            Slot::Loose if has == 0 => self.store.colliders.get_mut(index).generation = id.generation,
            _ => return Err(self.reader.damaged("the actors and their colliders disagree")),
        }
        Ok(())
    }

    fn description(&mut self, has: u64) -> Result<Collider> {
        let reader = &mut *self.reader;
        reader.require(has & !collider::KNOWN == 0, "a collider has an unknown property")?;
        let mut whole = |bit: u64| reader.or(0, has & bit != 0, Reader::whole);
        let (tag, layers) = (whole(collider::TAG)?, whole(collider::LAYERS)? ^ 1);
        let (mask, blocked_by) = (!whole(collider::MASK)?, !whole(collider::BLOCKED_BY)?);
        let offset = reader.or([0.0; 2], has & collider::OFFSET != 0, Reader::point)?;
        let angle = Angle::degrees(reader.or(0.0, has & collider::ANGLE != 0, Reader::float)?);
        let shape = reader.shape(&self.table)?;
        let set = |flags: Flags, (bit, flag, value): (u64, Flags, bool)| flags.with(flag, (has & bit != 0) == value);
        let flags = FLAGS.into_iter().fold(Flags::default(), set);
        let collider = Collider { shape, offset, angle, tag, layers, mask, blocked_by, flags };
        reader.require(collider.check().is_ok(), "a collider is out of range")?;
        Ok(collider)
    }

    /// Reads the free lists and the removed colliders. Any other empty slot must have run out of generations.
    fn empty_slots(&mut self) -> Result<()> {
        let free_actors = self.reader.list(|reader| claim(reader, &mut self.actors, Slot::Free))?;
        let free_colliders = self.reader.list(|reader| claim(reader, &mut self.colliders, Slot::Free))?;
        (self.store.actor_slots.free, self.store.collider_slots.free) =
            (Arc::new(free_actors), Arc::new(free_colliders));
        for _ in 0..self.reader.count()? {
            self.removed()?;
        }
        let actors =
            self.actors.iter().zip(0..).map(|(slot, index)| (slot, self.store.actor_at(index).id().generation));
        let colliders =
            self.colliders.iter().zip(0..).map(|(slot, index)| (slot, self.store.collider_at(index).id().generation));
        let is_sound = actors.chain(colliders).all(|(slot, generation)| match slot {
            Slot::Loose => generation == u32::MAX,
            Slot::Free => generation < u32::MAX,
            Slot::Held(_) | Slot::Removed => true,
        });
        self.reader.require(is_sound, "the empty slots and their lists disagree")
    }

    fn removed(&mut self) -> Result<()> {
        let index = claim(self.reader, &mut self.colliders, Slot::Removed)?;
        let actor = handle(self.reader)?;
        self.check_handle(actor)?;
        let (actor_tag, tag, layers) = (self.reader.whole()?, self.reader.whole()?, self.reader.whole()?);
        if tag != 0 {
            *self.store.collider_extras.get_mut(index) = ColliderExtras { tag, ..ColliderExtras::NONE };
        }
        let flags = Flags::default().with(Flags::HAS_EXTRAS, tag != 0);
        let record = self.store.colliders.get_mut(index);
        *record =
            ColliderRecord { generation: record.generation, flags, actor, actor_tag, layers, ..Default::default() };
        self.store.pending.removed.push(index);
        Ok(())
    }

    fn overlaps(&mut self) -> Result<Vec<Pair>> {
        let mut overlaps = Vec::new();
        for _ in 0..self.reader.count()? {
            overlaps.push(self.pair()?);
        }
        self.reader.require(overlaps.is_sorted_by(|a, b| a < b), "the overlaps are out of order")?;
        Ok(overlaps)
    }

    fn pending(&mut self) -> Result<()> {
        let touches = self.reader.count()?;
        for _ in 0..touches {
            let pair = self.pair()?;
            self.store.pending.touches.push(pair);
        }
        self.reader.require(self.store.pending.touches.drop_repeats().len() == touches, "a touch is listed twice")?;
        for _ in 0..self.reader.count()? {
            let index = self.reportable()?;
            let (layers, former) = (self.reader.whole()?, &mut self.store.pending.former_layers);
            self.reader.require(!former.contains_key(&index), "a collider's former layers are listed twice")?;
            former.insert(index, layers);
        }
        let most = self.store.collider_slots.end;
        self.store.pending.colliders_at_tick = self.reader.below(most + 1, "it counts colliders that never were")?;
        Ok(())
    }

    fn lists(&mut self) -> Result<()> {
        let has = self.reader.or(0, self.version >= 2, Reader::whole)?;
        self.reader.require(has & !lists::KNOWN == 0, "it has a list of no known kind")?;
        if has & lists::IGNORES != 0 {
            self.ignores()?;
        }
        for _ in 0..self.reader.or(0, has & lists::RIDES != 0, Reader::count)? {
            self.ride()?;
        }
        for _ in 0..self.reader.or(0, has & lists::DROPS != 0, Reader::count)? {
            self.dropping()?;
        }
        for _ in 0..self.reader.or(0, has & lists::SLIPS != 0, Reader::count)? {
            self.slip()?;
        }
        Ok(())
    }

    fn ignores(&mut self) -> Result<()> {
        let mut last = [0, 0];
        for _ in 0..self.reader.count()? {
            let pair = [self.live_actor()?.index, self.live_actor()?.index];
            self.reader
                .require(pair[0] < pair[1] && last < pair, "the actors that ignore each other are out of order")?;
            self.store.ignores.set(pair[0], pair[1], true);
            last = pair;
        }
        Ok(())
    }

    fn ride(&mut self) -> Result<()> {
        let (rider, carrier) = (self.mobile()?, self.live_actor()?);
        let is_new = self.store.carrier_of(rider).is_none();
        self.reader.require(is_new && self.store.may_ride(rider, carrier), "an actor rides twice, or in a circle")?;
        self.store.set_carrier(rider, Some(carrier));
        Ok(())
    }

    /// The colliders may be gone, so they are looked up afresh wherever they are used.
    fn dropping(&mut self) -> Result<()> {
        let (actor, at) = (self.mobile()?, self.reader.point()?);
        self.reader.require(check_point("at", at).is_ok(), "an actor is out of range")?;
        let through = self.reader.list(|reader| {
            let collider = ColliderId { index: reader.whole_32()?, generation: reader.whole_32()? };
            let has_cell = reader.flag()?;
            reader.or((collider, TileKey::default()), has_cell, |reader| {
                let cell = Some([reader.whole_32()?, reader.whole_32()?]);
                Ok((collider, TileKey { cell, part: reader.whole_32()? }))
            })
        })?;
        self.store.set_dropping(actor, Some(Dropping { at, through }));
        Ok(())
    }

    fn slip(&mut self) -> Result<()> {
        let (actor, reader) = (self.live_actor()?, &mut *self.reader);
        let [at, back, by] = [reader.point()?, reader.point()?, reader.point()?];
        // A way between two places can be longer than any coordinate.
        let is_sound = [at, back, by].as_flattened().iter().all(|part| part.abs() <= 4.0 * MAX_COORDINATE);
        reader.require(is_sound, "an actor has slipped out of range")?;
        self.store
            .set_slip(actor, Some(Slip { actor, at, back, by, first: handle(reader)?, is_carried: reader.flag()? }));
        Ok(())
    }

    fn live_actor(&mut self) -> Result<ActorId> {
        let index = self.reader.below(self.store.actor_slots.end, NO_ACTOR)?;
        self.reader.require(matches!(self.actors[index as usize], Slot::Held(_)), NO_ACTOR)?;
        Ok(self.store.actor_at(index).id())
    }

    fn mobile(&mut self) -> Result<ActorId> {
        let actor = self.live_actor()?;
        let is_mobile = self.store.actor_at(actor.index).kind() == ActorKind::Mobile;
        self.reader.require(is_mobile, "an actor that is not mobile rides or drops")?;
        Ok(actor)
    }

    fn check_floors(&self) -> Result<()> {
        let mut floors = self.store.actors().filter_map(|owner| self.store.footing(owner.id()).floor);
        floors.try_for_each(|floor| self.check_handle(floor))
    }

    fn pair(&mut self) -> Result<Pair> {
        let (a, b) = (self.reportable()?, self.reportable()?);
        let can_be = a < b && self.store.collider_at(a).actor() != self.store.collider_at(b).actor();
        self.reader.require(can_be, "it pairs colliders that cannot meet")?;
        Ok(Pair::new(a, b))
    }

    /// The index of a collider that an event may name.
    fn reportable(&mut self) -> Result<u32> {
        let index = self.reader.below(self.store.collider_slots.end, NO_COLLIDER)?;
        self.reader.require(matches!(self.colliders[index as usize], Slot::Held(_) | Slot::Removed), NO_COLLIDER)?;
        Ok(index)
    }

    /// The actor may be gone, but its handle must have been given out.
    fn check_handle(&self, ActorId { index, generation }: ActorId) -> Result<()> {
        let is_used = index < self.store.actor_slots.end;
        self.reader.require(is_used && (1..=self.store.actor_at(index).id().generation).contains(&generation), NO_ACTOR)
    }

    fn generation(&mut self) -> Result<u32> {
        let generation = self.reader.whole_32()?;
        self.reader.require(generation > 0, "a slot has generation 0")?;
        Ok(generation)
    }
}

fn footing(reader: &mut Reader<'_>, has: u64) -> Result<Footing> {
    let floor = reader.or(None, has & actor::FLOOR != 0, |reader| handle(reader).map(Some))?;
    let mut lag = |bit: u64| reader.or(0.0, has & bit != 0, Reader::float);
    let lag = [lag(actor::LAG_X)?, lag(actor::LAG_Y)?];
    reader.require(lag.iter().all(|lag| lag.abs() <= MAX_LAG), "a rider is too far behind its platform")?;
    let up = reader.or(None, has & actor::UP != 0, |reader| reader.point().map(Some))?;
    let is_direction = |up: [f32; 2]| check_point("up", up).is_ok() && up != [0.0; 2];
    reader.require(up.is_none_or(is_direction), "an actor's up is no direction")?;
    Ok(Footing { floor, lag, up })
}

fn former(reader: &mut Reader<'_>, has: u64) -> Result<Option<BeforeReshape>> {
    let (at, was) = match has & (actor::TURNED | actor::CENTERED) {
        0 => return Ok(None),
        actor::TURNED => (reader.point()?, OldCenter::Turned(Angle::degrees(reader.float()?))),
        actor::CENTERED => (reader.point()?, OldCenter::Centered(reader.point()?)),
        _ => return Err(reader.damaged("an actor has two former middles")),
    };
    let is_sound = match was {
        OldCenter::Turned(angle) => angle.check("angle").is_ok(),
        OldCenter::Centered(middle) => check_point("middle", middle).is_ok(),
    };
    reader.require(is_sound && check_point("at", at).is_ok(), "an actor is out of range")?;
    Ok(Some(BeforeReshape { at, was }))
}

fn handle(reader: &mut Reader<'_>) -> Result<ActorId> {
    Ok(ActorId { index: reader.whole_32()?, generation: reader.whole_32()? })
}

/// Reads the index of a slot that is not yet accounted for, and accounts for it.
fn claim(reader: &mut Reader<'_>, slots: &mut [Slot], claimed: Slot) -> Result<u32> {
    let index = reader.below(slots.len() as u32, "it lists a slot that does not exist")?;
    let before = std::mem::replace(&mut slots[index as usize], claimed);
    reader.require(before == Slot::Loose, "it uses a slot twice")?;
    Ok(index)
}
