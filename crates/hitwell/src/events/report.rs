//! Puts a tick's events in their order.
//!
//! Ends of earlier overlaps come first, so that leaving one room precedes entering the next. Then come the begins from
//! moves, in the order touched; then the other begins; then the ends of what was only passed.

use super::event::{Event, Kind};
use crate::store::{Pair, Store};

/// `ended` and `begun` are in order.
pub(super) fn report(store: &Store, ended: &[Pair], begun: &[Pair], events: &mut Vec<Event>) {
    let pending = store.pending();
    let bodies = |pair: Pair| pair.indices().map(|index| store.body(index));
    let begin = |pair: Pair| {
        let [a, b] = bodies(pair);
        Event::new(Kind::Begin, a.side(), b.side())
    };
    let end = |pair: Pair, former: bool| {
        let [a, b] = bodies(pair);
        let [side_a, side_b] = [a, b].map(|body| match former.then(|| pending.former_layers.get(&body.id().index)) {
            Some(Some(&layers)) => body.side().with_layers(layers),
            _ => body.side(),
        });
        Event::new(if a.can_meet(b) { Kind::Parted } else { Kind::Severed }, side_a, side_b)
    };

    events.reserve(ended.len() + begun.len());
    let former = !pending.former_layers.is_empty();
    events.extend(ended.iter().map(|&pair| end(pair, former)));
    if pending.touches.is_empty() {
        return events.extend(begun.iter().map(|&pair| begin(pair)));
    }

    let (mut reported, mut passed) = (vec![false; begun.len()], Vec::new());
    for &pair in &pending.touches {
        let [a, b] = bodies(pair);
        if let Ok(nth) = begun.binary_search(&pair) {
            reported[nth] = true;
        } else if (a.can_meet(b) && a.overlaps(b)) || ended.binary_search(&pair).is_ok() {
            // It had begun before.
            continue;
        } else {
            passed.push(pair);
        }
        events.push(begin(pair));
    }
    events.extend(begun.iter().zip(reported).filter(|(_, reported)| !reported).map(|(&pair, _)| begin(pair)));
    passed.sort_unstable();
    events.extend(passed.into_iter().map(|pair| end(pair, false)));
}
