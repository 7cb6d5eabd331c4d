//! Puts a tick's events in their order.
//!
//! Ends of earlier overlaps come first, so that leaving one room precedes entering the next. Then come the begins from
//! moves, in the order touched; then the other begins; then the ends of what was only passed.

use super::Event;
use crate::broad_phase::{Difference, threads};
use crate::math::Both;
use crate::side::{EventKind, Side};
use crate::store::{Pair, Store};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

/// `overlaps` says whether a pair overlaps now.
pub(super) fn report(store: &Store, difference: &Difference, overlaps: impl Fn(Pair) -> bool, events: &mut Vec<Event>) {
    let Difference { lost: ended, found: begun, .. } = difference;
    let pending = store.pending();
    events.reserve(ended.len() + begun.len());
    extend(events, store, ended, end);
    if !pending.former_layers.is_empty() {
        let former =
            |side: Side| pending.former_layers.get(&side.collider().index).map_or(side, |&it| side.with_layers(it));
        events.iter_mut().for_each(|event| *event = event.map_sides(former));
    }

    // Most touches are of the ground that a walker has stood on all along, and get no further than the first test.
    let (mut touched, mut passed) = (FixedBitSet::new(), Vec::new());
    let mut is_passed = FxHashSet::default();
    let touches = pending.touches.with_repeats();
    for (nth, &pair) in touches.iter().enumerate() {
        if let Some(ahead) = touches.get(nth + 8).filter(|_| !begun.is_empty()) {
            ahead.indices().into_iter().for_each(|index| store.prefetch(index));
        }
        let is_new = if overlaps(pair) {
            let Ok(nth) = begun.binary_search(&pair) else { continue };
            touched.grow(begun.len());
            !touched.put(nth)
        } else {
            let is_new = ended.binary_search(&pair).is_err() && is_passed.insert(pair);
            passed.extend(is_new.then_some(pair));
            is_new
        };
        if is_new {
            events.push(begin(store, pair));
        }
    }
    if touched.is_empty() {
        extend(events, store, begun, begin);
    } else {
        events.extend(touched.zeroes().map(|nth| begin(store, begun[nth])));
    }
    passed.sort_unstable();
    extend(events, store, &passed, end);
}

#[inline(always)]
fn extend(events: &mut Vec<Event>, store: &Store, pairs: &[Pair], event: impl Fn(&Store, Pair) -> Event + Sync) {
    threads::spread(pairs.chunks(threads::part(pairs.len(), 30)), events, Vec::append, |pairs, events| {
        // The records are scattered, so each is asked for well before it is needed.
        let prefetch = |pair: &Pair| pair.indices().into_iter().for_each(|index| store.prefetch(index));
        let mut ahead = pairs.iter();
        ahead.by_ref().take(24).for_each(prefetch);
        events.extend(pairs.iter().map(|&pair| {
            ahead.next().into_iter().for_each(prefetch);
            event(store, pair)
        }));
    });
}

#[inline(always)]
fn begin(store: &Store, pair: Pair) -> Event {
    let [a, b] = pair.indices().both(|index| store.collider_at(index));
    Event::new(EventKind::Begin, a.side(), b.side())
}

#[inline(always)]
fn end(store: &Store, pair: Pair) -> Event {
    let [a, b] = pair.indices().both(|index| store.collider_at(index));
    Event::new(if a.can_meet(b) { EventKind::Parted } else { EventKind::Severed }, a.side(), b.side())
}
