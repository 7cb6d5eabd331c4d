//! Many moves over one stretch of time.
//!
//! Slides, walks and bounces are made first, as they would be one by one, and each leaves a track: where its actor is at
//! each moment. Stops and passes, the shots, are then worked out against all that stands still, and after that against
//! the tracks. Last, actors of the list touch where their tracks bring them to one place at one moment.

mod check;
mod encounters;
mod kinds;
mod list;
mod plans;
mod shots;
mod track;

pub(super) use list::List;

use super::crowd::Crowd;
use super::{Mode, Move, Moved, run};
use crate::Vec2;
use crate::broad_phase::threads;
use crate::error::Result;
use crate::filter::Blockers;
use crate::math::V;
use crate::store::Store;
use check::{Needs, check};
use encounters::Encounters;
use kinds::Kinds;
use list::Entry;
use plans::Plans;
use shots::Shots;

/// On one thread, so many moves are worked out and made at a time, while their results are in the cache.
const CACHED: usize = 32;

/// Two colliders that touch on the way. They sort by their moment, and then by handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Touch {
    /// The bits of an `f32` that is not negative, which are in the order of its size.
    moment: u32,
    colliders: [u32; 2],
    /// The place in the list of the move that found it.
    entry: u32,
}

impl Touch {
    #[inline]
    fn new(moment: f64, colliders: [u32; 2], entry: usize) -> Touch {
        Touch { moment: (moment as f32).abs().to_bits(), colliders, entry: entry as u32 }
    }
}

/// A list of moves, and the working memory to make them. It is kept from call to call only to spare allocations.
#[derive(Default)]
pub(crate) struct Together {
    pub list: List,
    kinds: Kinds,
    crowd: Crowd,
    plans: Plans,
    encounters: Encounters,
    shots: Shots,
    later: Vec<Touch>,
}

impl Together {
    /// Makes all the moves or none. Their results take the place of what `moved` holds, and a refusal leaves it empty.
    pub fn make(&mut self, store: &mut Store, moved: &mut Vec<Moved>) -> Result<()> {
        threads::wake(self.list.entries.len(), plans::EACH_TAKES);
        let result = check(store, &mut self.list, &mut self.kinds).and_then(|needs| {
            moved.truncate(self.list.entries.len());
            moved.reserve(self.list.entries.len() - moved.len());
            // Whether a move would end past the limit shows only once those before it have been made.
            let before = needs.is_far_out.then(|| store.copy());
            self.run(store, &needs, moved);
            let Some((error, before)) = self.plans.refusal.take().zip(before) else { return Ok(()) };
            *store = before;
            Err(error)
        });
        store.unlist(self.list.entries.iter().map(|entry| entry.actor));
        result.inspect_err(|_| moved.clear())
    }

    fn run(&mut self, store: &mut Store, needs: &Needs, moved: &mut Vec<Moved>) {
        self.plans.clear();
        if needs.crowd != 0 {
            self.crowd.give_way(store, &mut self.list, needs.crowd);
        }
        self.make_in_order(store, needs, moved);
        let (first_touch, all) = (self.plans.touches.len(), 0..self.list.entries.len());
        if needs.has_shots {
            self.plans.work_out(store, (&mut self.list, moved), all, true);
            // One may have been carried or shoved before its turn.
            let has_track = |entry: &&Entry| needs.may_take_along && entry.may_meet && entry.is_shot();
            for entry in self.list.entries.iter().filter(has_track) {
                let track = entry.track_mut(&mut self.plans.corners);
                track::stretch(track, entry.start.into(), track[track.len() - 1].at);
            }
        }
        if needs.may_meet {
            self.encounters.find(store, &self.list.entries, &self.plans.corners, &self.kinds);
        }
        if needs.has_shots {
            if needs.may_meet {
                self.shots.stop(store, &self.encounters, &mut self.list, &mut self.plans.corners);
            }
            self.make_shots(store, first_touch, moved);
        }
        let Together { list, plans: Plans { corners, touches, .. }, encounters, later, .. } = self;
        if needs.may_meet {
            if list.entries.iter().any(|entry| entry.mode == Mode::Pass) {
                shots::pass(store, encounters, list, corners, moved);
            }
            encounters.add_touches(store, &list.entries, corners, touches);
        }
        // Most are of floors, from the first moment, and are in order already.
        later.extend(touches.extract_if(.., |touch| touch.moment != 0));
        for touches in [touches, later] {
            touches.sort_unstable();
            touches.drain(..).for_each(|touch| store.touch_at(touch.colliders));
        }
    }

    /// Makes the slides, walks and bounces. Those in a row that none of the list can block are worked out at once.
    fn make_in_order(&mut self, store: &mut Store, needs: &Needs, moved: &mut Vec<Moved>) {
        let (Together { list, kinds, plans, .. }, mut first, mut has_taken_along) = (self, 0, false);
        let count = list.entries.len();
        let longest = if threads::part(count, plans::EACH_TAKES) < count { usize::MAX } else { CACHED };
        while let Some(skipped) = list.entries[first..].iter().position(|entry| !entry.is_shot()) {
            first += skipped;
            let is_plain = |entry: &Entry| run::moves_only_itself(store, entry.actor, list.how(entry));
            let is_blocked = |entry: &Entry| entry.may_meet && may_be_blocked(store, entry, list.how(entry), kinds);
            let is_apart = |entry: &&Entry| entry.is_shot() || is_plain(entry) && !is_blocked(entry);
            let (is_plain, first_touch) = (is_plain(&list.entries[first]), plans.touches.len());
            let rest = list.entries[first + 1..].iter().take(if is_plain { longest } else { 0 });
            let end = first
                + 1
                + if needs.may_meet || needs.may_take_along { rest.take_while(is_apart).count() } else { rest.len() };
            lengthen(moved, end);
            if is_plain || list.entries[first].may_meet {
                plans.work_out(store, (list, moved), first..end, false);
            }
            if is_plain {
                plans.carry_out(store, list);
            } else {
                plans.discard(first_touch);
                plans.make_whole(store, list, first, &mut moved[first]);
                has_taken_along = true;
            }
            first = end;
        }
        lengthen(moved, count);
        if has_taken_along {
            for entry in list.entries.iter().filter(|entry| entry.may_meet && !entry.is_shot()) {
                let end = store.actor_at(entry.actor.index).at().into();
                track::stretch(entry.track_mut(&mut plans.corners), entry.start.into(), end);
            }
        }
    }

    /// Makes the stops and passes, which have been worked out but for their meetings with others of the list.
    fn make_shots(&mut self, store: &mut Store, first_touch: usize, moved: &mut [Moved]) {
        let Together { list, plans, shots, .. } = self;
        let is_plain = |entry: &Entry| !entry.is_shot() || run::moves_only_itself(store, entry.actor, list.how(entry));
        let are_plain = list.entries.iter().all(is_plain);
        if are_plain {
            let end_of = |touch: &Touch| shots.end_of(&list.entries[touch.entry as usize]);
            plans
                .touches
                .retain(|touch| end_of(touch).is_none_or(|(end, _)| f32::from_bits(touch.moment) <= end as f32));
        } else {
            // What one shoves may be in the way of the next, so each is worked out again in its turn.
            plans.discard(first_touch);
        }
        let mut nth = 0;
        for (place, moved) in moved.iter_mut().enumerate() {
            let Some(entry) = Some(&list.entries[place]).filter(|entry| entry.is_shot()) else { continue };
            let end = shots.end_of(entry);
            if let Some((moment, _)) = end {
                list.steps[place] = (V::from(entry.asked) * moment).round();
            }
            if !are_plain {
                plans.make_whole(store, list, place, moved);
            } else if end.is_some() {
                *moved = Moved::free(list.steps[place]);
                let result = run::preview(store, entry.actor, list.how(entry), moved);
                result.unwrap_or_else(|error| plans.refuse(place, error, entry.start, moved));
                (plans.ends[nth].at, plans.ends[nth].knows_fixed) = (moved.at, false);
            }
            if let Some((_, hit)) = end {
                moved.halt_at(hit);
                moved.by = entry.asked;
            }
            nth += 1;
        }
        plans.carry_out(store, list);
    }
}

#[inline]
fn lengthen(moved: &mut Vec<Moved>, len: usize) {
    moved.resize_with(len.max(moved.len()), || Moved::free(Vec2::ZERO));
}

/// Whether an actor of the list may stand in the way of a move.
fn may_be_blocked(store: &Store, entry: &Entry, how: &Move, kinds: &Kinds) -> bool {
    let mut solids = store.actor_at(entry.actor.index).colliders().filter(|collider| collider.is_solid());
    solids.any(|solid| kinds.may_be_among(Blockers::of(solid, how.barriers())))
}
