//! Works out the moves of a list, many at a time where none depends on another, and carries them out in order.

use super::track::{Corner, add_track, moment_at};
use super::{List, Touch};
use crate::broad_phase::threads;
use crate::error::Error;
use crate::filter::Barriers;
use crate::math::{Tolerance, V, max};
use crate::motion::mover::Path;
use crate::motion::run::{self, Plan};
use crate::motion::{Mode, Moved, carry};
use crate::shape_cast::{Caster, Touches, WorldView};
use crate::store::{ActorView, Pair, Store, TouchLog};
use crate::{ActorId, Vec2};
use std::ops::Range;

/// About how many nanoseconds a move takes to work out.
pub(super) const EACH_TAKES: usize = 150;

/// A result is fetched so many moves before it is written, which is past those that are made ready at a time.
const AHEAD: usize = super::CACHED + 4;

/// A move that has been worked out and not yet made.
pub(super) struct End {
    /// Its place in the list.
    entry: u32,
    pub at: Vec2,
    pub carrier: Option<ActorId>,
    /// How many of the fixed pairs are its own, and whether they are all that it overlaps.
    fixed: u32,
    pub knows_fixed: bool,
    /// How many of the corners are its own.
    corners: u32,
}

/// Flat lists, in the order worked out, so that those of several threads can be joined.
#[derive(Default)]
pub(super) struct Plans {
    pub ends: Vec<End>,
    fixed: Vec<Pair>,
    pub corners: Vec<Corner>,
    pub touches: Vec<Touch>,
    /// Why the first move that could not be made was refused.
    pub refusal: Option<Error>,
    log: TouchLog,
}

/// One caster serves many moves. `last` is the actor that is its body.
struct Sweeper<'a> {
    caster: Caster<'a>,
    last: Option<(ActorView<'a>, Barriers)>,
}

impl Plans {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.touches.clear();
    }

    fn append(&mut self, more: &mut Plans) {
        self.ends.append(&mut more.ends);
        self.fixed.append(&mut more.fixed);
        self.corners.append(&mut more.corners);
        self.touches.append(&mut more.touches);
        self.refusal = self.refusal.take().or(more.refusal.take());
    }

    /// Works out the shots in a range of the list, or else the other moves, and gives them their tracks.
    pub fn work_out(
        &mut self,
        store: &Store,
        (list, moved): (&mut List, &mut [Moved]),
        range: Range<usize>,
        shots: bool,
    ) {
        let (part, mut corner) = (threads::part(range.len(), EACH_TAKES), self.corners.len() as u32);
        let parts = range.clone().step_by(part).zip(moved[range].chunks_mut(part));
        threads::spread(parts, self, Plans::append, |(first, moved), plans| {
            let mut sweeper = Sweeper { caster: Caster::new(WorldView::new(store)), last: None };
            plans.ends.reserve(moved.len());
            for (nth, entry) in list.entries[first..][..moved.len()].iter().enumerate() {
                if entry.is_shot() == shots {
                    Moved::prefetch(moved.as_ptr().wrapping_add(nth + AHEAD));
                    plans.work_out_one(&mut sweeper, list, first + nth, &mut moved[nth]);
                }
            }
        });
        for end in self.ends.iter().filter(|end| end.corners > 0) {
            list.entries[end.entry as usize].track = corner..corner + end.corners;
            corner += end.corners;
        }
    }

    #[inline]
    fn work_out_one(&mut self, sweeper: &mut Sweeper<'_>, list: &List, place: usize, moved: &mut Moved) {
        let Sweeper { caster, last } = sweeper;
        let (store, entry) = (caster.view().store, &list.entries[place]);
        let (owner, how, first) = (store.actor_at(entry.actor.index), list.how(entry), self.corners.len());
        let (start, mut plan) = (Vec2::from(owner.at()), Plan::new());
        moved.restart(start, list.steps[place]);
        let result = if carry::is_needed(store, entry.actor, how) {
            // Only its track is kept.
            carry::trace(store, entry.actor, how, moved, &mut plan.path)
        } else if run::is_free(store, owner, how, moved) {
            run::go_freely(moved)
        } else {
            let alike = last.replace((owner, how.barriers())).filter(|last| last.1 == how.barriers());
            caster.next_mover(alike.map(|last| last.0), owner, how.barriers());
            // It does not matter when a walker touched its floor, unless it may meet others of the list too.
            run::work_out(caster, owner, how, moved, &mut plan, entry.may_meet || how.mode != Mode::Walk)
        };
        if let Err(error) = result {
            self.refuse(place, error, start, moved);
            plan = Plan::new();
        }
        if entry.may_meet || plan.touches.iter().any(|(distance, ..)| distance > 0.0) {
            let end = if plan.path.is_empty() { V::from(start) + list.steps[place].into() } else { moved.at.into() };
            let straight = [start.into(), end];
            add_track(
                &mut self.corners,
                if plan.path.len() > 1 { &plan.path } else { &straight },
                how,
                moved,
                store.y_up(),
            );
        }
        for (distance, mine, other) in plan.touches.iter() {
            let is_true = || moved.hits().iter().any(|hit| hit.collider().index == other);
            if !entry.may_meet || !store.collider_at(other).is_listed() || is_true() {
                let moment = moment_at(&self.corners[first..], distance);
                self.touches.push(Touch::new(moment, [mine, other], place));
            }
        }
        plan.fixed.iter().for_each(|&pair| self.fixed.push(pair));
        let (fixed, corners) = (plan.fixed.len() as u32, (self.corners.len() - first) as u32);
        let Plan { knows_fixed, .. } = plan;
        self.ends.push(End { entry: place as u32, at: moved.at, carrier: moved.carrier, fixed, knows_fixed, corners });
        moved.by = entry.asked;
    }

    /// Leaves an actor where it is, since its move would end past the limit of the coordinates.
    #[cold]
    pub fn refuse(&mut self, place: usize, error: Error, start: Vec2, moved: &mut Moved) {
        self.refusal.get_or_insert(error.in_entry(place));
        *moved = Moved { at: start, is_stuck: true, ..Moved::free(moved.by) };
    }

    /// Makes the moves that have been worked out.
    pub fn carry_out(&mut self, store: &mut Store, list: &List) {
        let mut fixed = &self.fixed[..];
        for end in self.ends.drain(..) {
            let (entry, own) = (&list.entries[end.entry as usize], fixed.split_off(..end.fixed as usize));
            store.arrive(entry.actor, end.at.into(), own.filter(|_| end.knows_fixed));
            run::stand_on(store, entry.actor, list.how(entry), end.carrier);
        }
        self.fixed.clear();
    }

    /// Keeps only the tracks of the moves that have been worked out, whose touches start at `first_touch`.
    pub fn discard(&mut self, first_touch: usize) {
        self.ends.clear();
        self.fixed.clear();
        self.touches.truncate(first_touch);
    }

    /// Makes a move that may take other actors along, just as a call of its own would.
    pub fn make_whole(&mut self, store: &mut Store, list: &List, place: usize, moved: &mut Moved) {
        let entry = &list.entries[place];
        let start = store.actor_at(entry.actor.index).at().into();
        *moved = Moved::free(list.steps[place]);
        store.swap_touches(&mut self.log);
        let result = run::move_by(store, entry.actor, list.how(entry), moved);
        store.swap_touches(&mut self.log);
        result.unwrap_or_else(|error| self.refuse(place, error, start, moved));
        moved.by = entry.asked;
        // The log has their order but not their moments, which for the actor's own come from its track.
        let straight = [Corner { moment: 0.0, at: start.into() }, Corner { moment: 1.0, at: moved.at.into() }];
        let track = Some(entry.track(&self.corners)).filter(|track| !track.is_empty()).unwrap_or(&straight);
        let (pairs, mut own, mut moment) = (self.log.drop_repeats(), Touches::none(), 0.0);
        if !pairs.is_empty() {
            let path: Path = track.iter().map(|corner| corner.at).collect();
            own.follow(store, store.actor_at(entry.actor.index), &path, &|_| false);
        }
        let mut own = own.iter();
        for &pair in pairs {
            let distance =
                own.clone().position(|(_, mine, other)| Pair::new(mine, other) == pair).and_then(|nth| own.nth(nth));
            moment = max(distance.map_or(0.0, |it| moment_at(track, it.0)), moment + Tolerance::PARALLEL);
            let is_hit = moved.hits().iter().any(|hit| pair.indices().contains(&hit.collider().index));
            if is_hit || !pair.indices().iter().all(|&index| store.collider_at(index).is_listed()) {
                self.touches.push(Touch::new(moment, pair.indices(), place));
            }
        }
        self.log.clear();
    }
}
