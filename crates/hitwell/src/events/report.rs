//! Puts a tick's events in their order.
//!
//! Ends of earlier overlaps come first, so that leaving one room precedes entering the next. Then come the begins from
//! moves, in the order touched; then the other begins; then the ends of what was only passed.

use super::Event;
use crate::broad_phase::threads;
use crate::side::{Kind, Side};
use crate::store::{ColliderView, Pair, Store};

/// What became of a pair that a move touched.
#[derive(Clone, Copy)]
enum Fate {
    Unknown,
    Begun,
    BegunBefore,
}

/// `ended` and `begun` are in order. `overlapping` is all that overlap now, if that is to hand.
pub(super) fn report(
    store: &Store,
    ended: &[Pair],
    begun: &[Pair],
    overlapping: Option<&[Pair]>,
    events: &mut Vec<Event>,
) {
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

    let mut fates = vec![Fate::Unknown; pending.touches.len()];
    let mut settle = |pair: Pair, fate: Fate| pending.place_of_touch(pair).map(|nth| fates[nth] = fate).is_some();
    overlapping.unwrap_or_default().iter().chain(ended).for_each(|&pair| _ = settle(pair, Fate::BegunBefore));
    let untouched: Vec<Pair> = begun.iter().copied().filter(|&pair| !settle(pair, Fate::Begun)).collect();
    let overlaps = |[a, b]: [ColliderView<'_>; 2]| a.can_meet(b) && a.overlaps(b);
    let mut passed = Vec::new();
    for (&pair, fate) in pending.touches.iter().zip(fates) {
        match fate {
            Fate::BegunBefore => continue,
            Fate::Unknown if overlapping.is_none() && overlaps(colliders(store, pair)) => continue,
            Fate::Unknown => passed.push(pair),
            Fate::Begun => {}
        }
        events.push(begin(store, pair));
    }
    extend(events, store, &untouched, begin);
    super::sort::sort(&mut passed, &mut Vec::new());
    events.extend(passed.into_iter().map(|pair| end(store, pair)));
}

#[inline(always)]
fn extend(events: &mut Vec<Event>, store: &Store, pairs: &[Pair], event: impl Fn(&Store, Pair) -> Event + Sync) {
    threads::spread(pairs.chunks(threads::part(pairs.len(), 30)), events, Vec::append, |pairs, events| {
        // The records are scattered, so each is asked for well before it is needed.
        let expect = |pair: &Pair| pair.indices().into_iter().for_each(|index| store.prefetch(index));
        let mut ahead = pairs.iter();
        ahead.by_ref().take(24).for_each(expect);
        events.extend(pairs.iter().map(|&pair| {
            ahead.next().into_iter().for_each(expect);
            event(store, pair)
        }));
    });
}

#[inline(always)]
fn colliders(store: &Store, pair: Pair) -> [ColliderView<'_>; 2] {
    [store.collider_at(pair.indices()[0]), store.collider_at(pair.indices()[1])]
}

#[inline(always)]
fn begin(store: &Store, pair: Pair) -> Event {
    let [a, b] = colliders(store, pair);
    Event::new(Kind::Begin, a.side(), b.side())
}

#[inline(always)]
fn end(store: &Store, pair: Pair) -> Event {
    let [a, b] = colliders(store, pair);
    Event::new(if a.can_meet(b) { Kind::Parted } else { Kind::Severed }, a.side(), b.side())
}
