//! Which colliders of a list may meet each other on the way, and when they first do.

use super::kinds::Kinds;
use super::track::{Corner, Leg, bounds_of, legs};
use super::{Entry, Touch};
use crate::broad_phase::{Aabb32, PairList, SortedGrid};
use crate::collide::each_sum;
use crate::math::{Aabb, Both, Tolerance, V, min};
use crate::store::{ColliderView, Store};

/// A collider of an actor in the list.
pub(super) struct Traveller {
    pub entry: usize,
    pub collider: u32,
    /// As seen from its actor, with room for the tolerance anywhere on its track.
    bounds: Aabb,
}

#[derive(Default)]
pub(super) struct Encounters {
    travellers: Vec<Traveller>,
    /// The bounds of each one's whole track, and its kind.
    boxes: Vec<Aabb32>,
    kinds: Vec<u8>,
    grid: SortedGrid,
    pairs: PairList,
}

impl Encounters {
    /// Lists the pairs whose tracks have bounds that meet. Cutting a track short later adds none.
    pub fn find(&mut self, store: &Store, entries: &[Entry], corners: &[Corner], kinds: &Kinds) {
        self.travellers.clear();
        self.boxes.clear();
        self.kinds.clear();
        for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.may_meet) {
            let track = bounds_of(entry.track(corners));
            for collider in store.actor_at(entry.actor.index).colliders().filter(|collider| collider.is_enabled()) {
                let own = collider.placed_at(V::ZERO).bounds();
                let swept = Aabb { min: track.min + own.min, max: track.max + own.max };
                let (bounds, collider_index) = (own.padded(store.tolerance().within(swept)), collider.id().index);
                self.travellers.push(Traveller { entry: place, collider: collider_index, bounds });
                self.boxes.push(swept.into());
                self.kinds.push(kinds.of(collider));
            }
        }
        self.grid.build(&self.boxes, &self.kinds, 0, &kinds.matrix(), store.slack());
        self.pairs.clear();
        self.grid.pairs_within(&mut self.pairs);
    }

    /// In no defined order.
    #[inline]
    pub fn pairs(&self) -> impl Iterator<Item = [&Traveller; 2]> {
        let pairs = (0..self.pairs.len()).map(|nth| self.pairs.get(nth).both(|one| &self.travellers[one as usize]));
        pairs.filter(|[a, b]| a.entry != b.entry)
    }

    /// Adds the pairs that are in one place at one moment.
    pub fn add_touches(&self, store: &Store, entries: &[Entry], corners: &[Corner], touches: &mut Vec<Touch>) {
        for [a, b] in self.pairs() {
            // Which comes first must not show in the rounding.
            let [a, b] = if a.collider < b.collider { [a, b] } else { [b, a] };
            let first = near_legs([a, b], entries, corners).find_map(|leg| {
                let pair = [a, b].both(|traveller| store.collider_at(traveller.collider));
                pair[0].can_meet(pair[1]).then(|| first_touch(store, pair, &leg))?
            });
            touches.extend(first.map(|moment| Touch::new(moment, [a.collider, b.collider], a.entry)));
        }
    }
}

/// The legs in which the bounds of two colliders may meet.
#[inline]
pub(super) fn near_legs<'a>(
    [a, b]: [&Traveller; 2],
    entries: &[Entry],
    corners: &'a [Corner],
) -> impl Iterator<Item = Leg> + use<'a> {
    let bounds = Aabb { min: b.bounds.min - a.bounds.max, max: b.bounds.max - a.bounds.min };
    let track = |traveller: &Traveller| entries[traveller.entry].track(corners);
    legs(track(a), track(b)).filter(move |leg| leg.may_meet(bounds))
}

/// The moment in a leg at which two colliders first touch, by the same measure as for a single move.
fn first_touch(store: &Store, [ours, theirs]: [ColliderView<'_>; 2], leg: &Leg) -> Option<f64> {
    let (body, obstacle) = (ours.placed_at(leg.from), theirs.placed_at(V::ZERO));
    let (length, mut first) = (leg.by.length(), f64::INFINITY);
    let way = if length > 0.0 { leg.by / length } else { V::ZERO };
    let swept = body.bounds().join(body.bounds().shifted(leg.by)).clip(obstacle.bounds());
    let places = swept.shifted(leg.after(0.0).at).join(swept.shifted(leg.after(1.0).at));
    // Where the tolerance varies, it takes the one that cannot claim an overlap which a tick would deny.
    let margin = match ours.is_strict() | theirs.is_strict() {
        true => Tolerance::on_path(true) * store.tolerance().within(places),
        false => Tolerance::BRUSH * store.tolerance().least_within(places),
    };
    each_sum(&body, &obstacle, leg.by, margin.abs(), &mut |hull, radius| {
        first = min(first, hull.reached(V::ZERO, way, radius + margin).unwrap_or(f64::INFINITY));
    });
    (first <= length).then(|| leg.after(if first > 0.0 { first / length } else { 0.0 }).moment)
}
