//! Puts a tick's events in their order.
//!
//! Ends of earlier overlaps come first, so that leaving one room precedes entering the next. Then come the begins from
//! moves, in the order touched; then the other begins; then the ends of what was only passed.

use super::event::{Event, Kind, Side};
use crate::index::threads;
use crate::store::{Body, Pair, Store};

/// `ended` and `begun` are in order.
pub(super) fn report(store: &Store, ended: &[Pair], begun: &[Pair], events: &mut Vec<Event>) {
    let pending = store.pending();
    events.reserve(ended.len() + begun.len());
    extend(events, store, ended, end);
    if !pending.former_layers.is_empty() {
        let former =
            |side: Side| pending.former_layers.get(&side.collider().index).map_or(side, |&it| side.with_layers(it));
        events.iter_mut().for_each(|event| *event = event.map_sides(former));
    }
    if pending.touches.is_empty() {
        return extend(events, store, begun, begin);
    }

    let (mut reported, mut passed) = (vec![false; begun.len()], Vec::new());
    for &pair in &pending.touches {
        let [a, b] = bodies(store, pair);
        if let Ok(nth) = begun.binary_search(&pair) {
            reported[nth] = true;
        } else if (a.can_meet(b) && a.overlaps(b)) || ended.binary_search(&pair).is_ok() {
            // It had begun before.
            continue;
        } else {
            passed.push(pair);
        }
        events.push(begin(store, pair));
    }
    events.extend(begun.iter().zip(reported).filter(|(_, reported)| !reported).map(|(&pair, _)| begin(store, pair)));
    passed.sort_unstable();
    events.extend(passed.into_iter().map(|pair| end(store, pair)));
}

#[inline(always)]
fn extend(events: &mut Vec<Event>, store: &Store, pairs: &[Pair], event: impl Fn(&Store, Pair) -> Event + Sync) {
    threads::spread(pairs.chunks(threads::part(pairs.len(), 30)), events, Vec::append, |pairs, events| {
        events.reserve(pairs.len());
        for pairs in pairs.chunks(64) {
            // The records are scattered. A loop this short has many on their way from memory at once.
            let read = |pair: &Pair| bodies(store, *pair).map(Body::layers);
            std::hint::black_box(pairs.iter().map(read).fold(0, |all, [a, b]| all ^ a ^ b));
            events.extend(pairs.iter().map(|&pair| event(store, pair)));
        }
    });
}

#[inline(always)]
fn bodies(store: &Store, pair: Pair) -> [Body<'_>; 2] {
    [store.body(pair.indices()[0]), store.body(pair.indices()[1])]
}

#[inline(always)]
fn begin(store: &Store, pair: Pair) -> Event {
    let [a, b] = bodies(store, pair);
    Event::new(Kind::Begin, a.side(), b.side())
}

#[inline(always)]
fn end(store: &Store, pair: Pair) -> Event {
    let [a, b] = bodies(store, pair);
    Event::new(if a.can_meet(b) { Kind::Parted } else { Kind::Severed }, a.side(), b.side())
}
