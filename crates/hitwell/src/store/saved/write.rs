//! Describes a store, part by part. Two stores that no caller could tell apart get the same description.

use super::Writer;
use super::layout::{FLAGS, KINDS, actor, collider, lists};
use crate::math::Both;
use crate::shape::TileKey;
use crate::sort::Sort;
use crate::store::footing::BeforeReshape;
use crate::store::{Flags, Footing, OldCenter, Pair, Store};
use crate::{Collider, Shape};

impl Writer {
    pub fn settings(&mut self, store: &Store) {
        self.byte(store.y_up().into());
        self.float(store.tolerance().base as f32);
        self.whole(store.actor_slots.end);
        self.whole(store.collider_slots.end);
    }

    pub fn actor(&mut self, store: &Store, index: u32) {
        let owner = store.actor_at(index);
        let Some((kind, _)) = KINDS.into_iter().find(|&(_, kind)| owner.record.kind == Some(kind)) else {
            self.byte(0);
            return self.whole(owner.id().generation);
        };
        let Footing { floor, lag, up } = store.footing(owner.id());
        let (angle, tag) = (owner.angle().to_degrees(), self.tag(owner.tag()));
        let former = store.actor_extras.get(index).and_then(|extras| extras.former);
        let has = bit(actor::ANGLE, angle.to_bits() != 0)
            | bit(actor::TAG, tag != 0)
            | bit(actor::FLOOR, floor.is_some())
            | bit(actor::LAG_X, lag[0] != 0.0)
            | bit(actor::LAG_Y, lag[1] != 0.0)
            | former
                .map_or(0, |it| if matches!(it.was, OldCenter::Turned(_)) { actor::TURNED } else { actor::CENTERED })
            | bit(actor::UP, up.is_some());
        self.whole(kind | has);
        self.whole(owner.id().generation);
        self.point(owner.at());
        if has & actor::ANGLE != 0 {
            self.float(angle);
        }
        if has & actor::TAG != 0 {
            self.whole(tag);
        }
        if let Some(floor) = floor {
            self.handle(floor);
        }
        lag.into_iter().filter(|&lag| lag != 0.0).for_each(|lag| self.float(lag));
        if let Some(up) = up {
            self.point(up);
        }
        if let Some(BeforeReshape { at, was }) = former {
            self.point(at);
            match was {
                OldCenter::Turned(angle) => self.float(angle.to_degrees()),
                OldCenter::Centered(middle) => self.point(middle),
            }
        }
        self.count(owner.colliders().len());
        owner.colliders().for_each(|collider| self.whole(collider.index));
    }

    /// `number` stands in for a polygon, a polyline or a grid.
    pub fn collider(&mut self, store: &Store, index: u32, number: &mut dyn FnMut(&Shape) -> u64) {
        let collider = store.collider_at(index);
        if !collider.record.flags.has(Flags::LIVE) {
            self.byte(0);
            return self.whole(collider.id().generation);
        }
        let Collider { shape, offset, angle, tag, layers, mask, blocked_by, flags } = collider.to_collider();
        // Masks are mostly ones, so they are shorter inverted.
        let wholes = [
            (collider::TAG, self.tag(tag)),
            (collider::LAYERS, layers ^ 1),
            (collider::MASK, !mask),
            (collider::BLOCKED_BY, !blocked_by),
        ];
        let mut has = collider::PRESENT
            | bit(collider::OFFSET, offset.both(f32::to_bits) != [0, 0])
            | bit(collider::ANGLE, angle.to_degrees().to_bits() != 0);
        wholes.into_iter().for_each(|(own, value)| has |= bit(own, value != 0));
        FLAGS.into_iter().for_each(|(own, flag, value)| has |= bit(own, flags.has(flag) == value));

        self.whole(has);
        self.whole(collider.id().generation);
        wholes.into_iter().filter(|&(_, value)| value != 0).for_each(|(_, value)| self.whole(value));
        if has & collider::OFFSET != 0 {
            self.point(offset);
        }
        if has & collider::ANGLE != 0 {
            self.float(angle.to_degrees());
        }
        self.shape(&shape, number);
    }

    /// What decides the next handles and the next events.
    pub fn between_ticks(&mut self, store: &Store, overlaps: &[Pair]) {
        let pending = store.pending();
        self.indices(&store.actor_slots.free);
        self.indices(&store.collider_slots.free);
        self.count(pending.removed.len());
        for &index in &pending.removed {
            let side = store.collider_at(index).side();
            self.whole(index);
            self.handle(side.actor());
            [side.tag(), side.collider_tag()].into_iter().for_each(|tag| self.whole(self.tag(tag)));
            self.whole(side.layers());
        }
        self.pairs(overlaps.iter().map(|pair| pair.indices()));
        self.pairs(pending.touches.clone().drop_repeats().iter().map(|pair| pair.indices()));
        let mut changed = Vec::from_iter(&pending.former_layers);
        changed.retain(|&(&index, &layers)| store.collider_at(index).layers() != layers);
        changed.order();
        self.count(changed.len());
        for (&index, &layers) in changed {
            self.whole(index);
            self.whole(layers);
        }
        self.whole(pending.colliders_at_tick);
    }

    fn pairs(&mut self, pairs: impl ExactSizeIterator<Item = [u32; 2]>) {
        self.count(pairs.len());
        pairs.flatten().for_each(|index| self.whole(index));
    }

    /// The lists that most worlds have nothing in.
    pub fn lists(&mut self, store: &Store) {
        let (mut rides, mut drops) = (Vec::new(), Vec::new());
        for (actor, tie) in store.all_ties() {
            tie.carrier.inspect(|carrier| rides.push([actor.index, carrier.index]));
            tie.dropping.as_ref().inspect(|&dropping| drops.push((actor, dropping)));
        }
        let mut slips = Vec::from_iter(store.pending().slips.values().filter(|slip| store.actor(slip.actor).is_ok()));
        slips.order_by_key(|slip| slip.actor);
        self.whole(
            bit(lists::IGNORES, store.has_ignores())
                | bit(lists::RIDES, !rides.is_empty())
                | bit(lists::DROPS, !drops.is_empty())
                | bit(lists::SLIPS, !slips.is_empty()),
        );
        if store.has_ignores() {
            self.pairs(store.ignored_pairs().into_iter());
        }
        if !rides.is_empty() {
            self.pairs(rides.into_iter());
        }
        if !drops.is_empty() {
            self.count(drops.len());
            for (actor, dropping) in drops {
                self.whole(actor.index);
                self.point(dropping.at);
                self.count(dropping.through.len());
                for &(collider, TileKey { cell, part }) in &dropping.through {
                    [collider.index, collider.generation].into_iter().for_each(|number| self.whole(number));
                    self.byte(cell.is_some().into());
                    cell.into_iter()
                        .flat_map(|[column, row]| [column, row, part])
                        .for_each(|number| self.whole(number));
                }
            }
        }
        if !slips.is_empty() {
            self.count(slips.len());
            for slip in slips {
                self.whole(slip.actor.index);
                [slip.at, slip.back, slip.by].into_iter().for_each(|point| self.point(point));
                self.handle(slip.first);
                self.byte(slip.is_carried.into());
            }
        }
    }
}

#[inline]
fn bit(bit: u64, is_set: bool) -> u64 {
    if is_set { bit } else { 0 }
}
