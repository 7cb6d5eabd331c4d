//! Many moves over one stretch of time.
//!
//! Slides, walks and bounces are made first, as they would be one by one, and each leaves a track: where its actor is at
//! each moment. Stops and passes, the shots, are then worked out against all that stands still, and after that against
//! the tracks. Last, actors of the list touch where their tracks bring them to one place at one moment.

mod encounters;
mod kinds;
mod plans;
mod shots;
mod track;

use super::crowd::Crowd;
use super::moved::Deflection;
use super::{Mode, Move, Moved, owner_of_kind, run};
use crate::broad_phase::threads;
use crate::error::{MAX_COORDINATE, Result, check_point};
use crate::filter::Blockers;
use crate::math::V;
use crate::store::Store;
use crate::{ActorId, ActorKind, Vec2};
use encounters::Encounters;
use kinds::Kinds;
use plans::Plans;
use shots::Shots;
use std::ops::Range;

/// A list with a move that reaches this far out is made with a copy of the world to go back to.
const FAR_OUT: f64 = MAX_COORDINATE as f64 / 16.0;

/// On one thread, so many moves are worked out and made at a time, while their results are in the cache.
const CACHED: usize = 32;

/// One move of the list.
pub(crate) struct Entry {
    pub actor: ActorId,
    pub how: Move,
    pub asked: Vec2,
    /// What was asked, once it has yielded to its crowd or been stopped by another.
    pub(super) by: Vec2,
    start: Vec2,
    /// The kinds of its colliders, a bit each.
    kinds: u16,
    /// Whether any of them may meet a collider of the list. If so it has a track.
    may_meet: bool,
    track: Range<usize>,
    /// For a stop, its meeting with another of the list.
    meeting: Option<usize>,
}

impl Entry {
    #[inline]
    fn is_shot(&self) -> bool {
        matches!(self.how.mode, Mode::Stop | Mode::Pass)
    }
}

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
    entries: Vec<Entry>,
    kinds: Kinds,
    crowd: Crowd,
    plans: Plans,
    encounters: Encounters,
    shots: Shots,
}

/// What there is to do for a whole list.
#[derive(Default)]
struct Needs {
    /// The layers that any move yields to.
    crowd: u64,
    has_shots: bool,
    may_meet: bool,
    is_far_out: bool,
}

impl Together {
    /// Takes a new list, which is not checked yet.
    #[inline]
    pub fn read(&mut self, moves: impl Iterator<Item = (ActorId, Vec2, Move)>) {
        self.entries.clear();
        self.entries.extend(moves.map(|(actor, by, how)| Entry {
            actor,
            how,
            asked: by,
            by,
            start: Vec2::ZERO,
            kinds: 0,
            may_meet: false,
            track: 0..0,
            meeting: None,
        }));
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Makes all the moves or none. `moved` must be empty, and is left so if they are refused.
    pub fn make(&mut self, store: &mut Store, moved: &mut Vec<Moved>) -> Result<()> {
        let result = self.check(store).and_then(|needs| {
            // Whether a move would end past the limit shows only once those before it have been made.
            let before = needs.is_far_out.then(|| store.clone());
            moved.reserve(self.entries.len());
            self.run(store, &needs, moved);
            let Some((refusal, before)) = self.plans.refusal.take().zip(before) else { return Ok(()) };
            *store = before;
            moved.clear();
            Err(refusal)
        });
        self.entries.iter().for_each(|entry| store.unlist(entry.actor));
        result
    }

    fn check(&mut self, store: &mut Store) -> Result<Needs> {
        let mut needs = Needs::default();
        self.kinds.clear();
        for (place, entry) in self.entries.iter_mut().enumerate() {
            check_entry(store, place, entry, &mut self.kinds).map_err(|error| error.in_entry(place))?;
            needs.crowd |= entry.how.yields_to();
            needs.has_shots |= entry.is_shot();
            needs.is_far_out |= V::from(entry.start).largest() + V::from(entry.by).largest() >= FAR_OUT;
        }
        let meeting = self.kinds.meetings().iter().fold(0, |all, kinds| all | kinds);
        needs.may_meet = meeting != 0 && self.entries.len() > 1;
        if needs.may_meet {
            self.entries.iter_mut().for_each(|entry| entry.may_meet = entry.kinds & meeting != 0);
        }
        Ok(needs)
    }

    fn run(&mut self, store: &mut Store, needs: &Needs, moved: &mut Vec<Moved>) {
        self.plans.clear();
        if needs.crowd != 0 {
            self.crowd.give_way(store, &mut self.entries, needs.crowd);
        }
        self.make_in_order(store, moved);
        let (first_touch, all) = (self.plans.touches.len(), 0..self.entries.len());
        if needs.has_shots {
            self.plans.work_out(store, (&mut self.entries, moved), all, true);
        }
        if needs.may_meet {
            self.encounters.find(store, &self.entries, &self.plans.corners, &self.kinds);
        }
        if needs.has_shots {
            if needs.may_meet {
                self.shots.stop(store, &self.encounters, &mut self.entries, &mut self.plans.corners);
            }
            self.make_shots(store, first_touch, moved);
        }
        let Together { entries, plans: Plans { corners, touches, .. }, encounters, .. } = self;
        if needs.may_meet {
            if entries.iter().any(|entry| entry.how.mode == Mode::Pass) {
                shots::pass(store, encounters, entries, corners, moved);
            }
            encounters.add_touches(store, entries, corners, touches);
        }
        touches.sort_unstable();
        touches.iter().for_each(|touch| store.touch_at(touch.colliders));
    }

    /// Makes the slides, walks and bounces. Those in a row that none of the list can block are worked out at once.
    fn make_in_order(&mut self, store: &mut Store, moved: &mut Vec<Moved>) {
        let Together { entries, kinds, plans, .. } = self;
        let (mut first, mut has_taken_along) = (0, false);
        let longest = if threads::part(entries.len(), plans::EACH_TAKES) < entries.len() { usize::MAX } else { CACHED };
        while let Some(skipped) = entries[first..].iter().position(|entry| !entry.is_shot()) {
            first += skipped;
            let is_plain = |entry: &Entry| run::moves_only_itself(store, entry.actor, &entry.how);
            let is_apart = |entry: &&Entry| entry.is_shot() || is_plain(entry) && !may_be_blocked(store, entry, kinds);
            let (is_plain, first_touch) = (is_plain(&entries[first]), plans.touches.len());
            let end = first
                + 1
                + if is_plain { entries[first + 1..].iter().take(longest).take_while(is_apart).count() } else { 0 };
            moved.resize_with(end, || Moved::free(Vec2::ZERO));
            if is_plain || entries[first].may_meet {
                plans.work_out(store, (entries, moved), first..end, false);
            }
            if is_plain {
                plans.carry_out(store, entries);
            } else {
                plans.discard(first_touch);
                plans.make_whole(store, first, &entries[first], &mut moved[first]);
                has_taken_along = true;
            }
            first = end;
        }
        moved.resize_with(entries.len(), || Moved::free(Vec2::ZERO));
        if has_taken_along {
            for entry in entries.iter().filter(|entry| entry.may_meet && !entry.is_shot()) {
                let end = store.actor_at(entry.actor.index).at().into();
                track::stretch(&mut plans.corners[entry.track.clone()], entry.start.into(), end);
            }
        }
    }

    /// Makes the stops and passes, which have been worked out but for their meetings with others of the list.
    fn make_shots(&mut self, store: &mut Store, first_touch: usize, moved: &mut [Moved]) {
        let Together { entries, plans, shots, .. } = self;
        let is_plain = |entry: &Entry| !entry.is_shot() || run::moves_only_itself(store, entry.actor, &entry.how);
        let are_plain = entries.iter().all(is_plain);
        if are_plain {
            let end_of = |touch: &Touch| shots.end_of(&entries[touch.entry as usize]);
            plans
                .touches
                .retain(|touch| end_of(touch).is_none_or(|(end, _)| f32::from_bits(touch.moment) <= end as f32));
        } else {
            // What one shoves may be in the way of the next, so each is worked out again in its turn.
            plans.discard(first_touch);
        }
        let shots_of_list = entries.iter_mut().zip(moved).enumerate().filter(|(_, (entry, _))| entry.is_shot());
        for (nth, (place, (entry, moved))) in shots_of_list.enumerate() {
            let end = shots.end_of(entry);
            if let Some((moment, _)) = end {
                entry.by = (V::from(entry.by) * moment).round();
            }
            if !are_plain {
                plans.make_whole(store, place, entry, moved);
            } else if end.is_some() {
                *moved = Moved::free(entry.by);
                let result = run::preview(store, entry.actor, &entry.how, moved);
                result.unwrap_or_else(|error| plans.refuse(place, error, entry.start, moved));
                (plans.ends[nth].at, plans.ends[nth].knows_fixed) = (moved.at, false);
            }
            if let Some((_, hit)) = end {
                moved.hits.clear();
                moved.hits.push(hit);
                (moved.by, moved.deflection) = (entry.asked, Deflection::HALT);
            }
        }
        plans.carry_out(store, entries);
    }
}

#[inline]
fn check_entry(store: &mut Store, place: usize, entry: &mut Entry, kinds: &mut Kinds) -> Result<()> {
    entry.how.check()?;
    check_point("displacement", entry.by.into())?;
    let owner = owner_of_kind(store, entry.actor, ActorKind::Mobile)?;
    (entry.start, entry.how.skips_listed) = (owner.at().into(), entry.is_shot());
    for collider in owner.colliders().filter(|collider| collider.is_enabled()) {
        entry.kinds |= 1 << kinds.add(collider);
    }
    store.list(entry.actor, place)
}

/// Whether an actor of the list may stand in the way of a move.
#[inline]
fn may_be_blocked(store: &Store, entry: &Entry, kinds: &Kinds) -> bool {
    let solids = || store.actor_at(entry.actor.index).colliders().filter(|collider| collider.is_solid());
    entry.may_meet && solids().any(|solid| kinds.may_be_among(Blockers::of(solid, entry.how.barriers())))
}
