//! Stops and passes against the other actors of their list, each where it is at the moment.
//!
//! A shot is swept as its target sees it, so seams and one-way surfaces count as they do in any move. A stop that ends
//! early changes what later ones meet, so the meetings are taken in the order of time.

use super::encounters::{Encounters, Traveller, near_legs};
use super::track::{Corner, cut, legs};
use super::{Entry, List};
use crate::filter::{Barriers, Blockers};
use crate::math::{Both, Tolerance, V};
use crate::motion::{Mode, Moved};
use crate::shape_cast::{Caster, Cursor, WorldView};
use crate::sort::Sort;
use crate::store::Store;
use crate::{ActorId, ColliderId, Hit};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

struct Meeting {
    moment: f64,
    /// The places in the list of the shot and of what it meets.
    pair: [usize; 2],
    hit: Hit,
    /// Whether the target had already been stopped when this was worked out.
    is_final: bool,
}

#[derive(Default)]
pub(super) struct Shots {
    meetings: Vec<Meeting>,
    /// The meetings still to come, soonest first and then by handle.
    queue: BinaryHeap<Reverse<(u64, ActorId, ColliderId, usize)>>,
    /// Pairs of stops, first the one that can block the other.
    duels: Vec<[usize; 2]>,
}

impl Shots {
    /// Gives each stop the first of the others that it meets, if any, and cuts its track short there.
    pub fn stop(&mut self, store: &Store, encounters: &Encounters, list: &mut List, corners: &mut [Corner]) {
        self.meetings.clear();
        self.duels.clear();
        for [shot, target] in aimed(encounters, list, Mode::Stop) {
            if list.entries[target.entry].mode == Mode::Stop && can_block(store, list, [shot, target]) {
                self.duels.push([target.entry, shot.entry]);
            }
            if may_hit(store, list, corners, [shot, target]) {
                self.aim(store, list, corners, [shot.entry, target.entry]);
            }
        }
        self.duels.order();
        while let Some(Reverse((.., nth))) = self.queue.pop() {
            let Meeting { moment, pair: [shot, target], is_final, .. } = self.meetings[nth];
            // Two that stop each other work out their one moment apart, and may differ by rounding.
            let is_early = |other: u32| self.meetings[other as usize].moment < moment - Tolerance::PARALLEL;
            if list.entries[shot].meeting.is_some() || (!is_final && list.entries[target].meeting.is_some_and(is_early))
            {
                continue;
            }
            let entry = &mut list.entries[shot];
            entry.meeting = Some(nth as u32);
            entry.track.end = entry.track.start + cut(entry.track_mut(corners), moment) as u32;
            let mut duel = self.duels.partition_point(|duel| duel[0] < shot);
            while let Some(&[_, other]) = self.duels.get(duel).filter(|duel| duel[0] == shot) {
                if list.entries[other].meeting.is_none() {
                    self.aim(store, list, corners, [other, shot]);
                }
                duel += 1;
            }
        }
    }

    /// When a stop was ended by another of the list, and on what.
    pub fn end_of(&self, entry: &Entry) -> Option<(f64, Hit)> {
        entry.meeting.map(|nth| &self.meetings[nth as usize]).map(|meeting| (meeting.moment, meeting.hit))
    }

    /// Queues the first meeting of a stop with one target, unless a wall has stopped it before.
    fn aim(&mut self, store: &Store, list: &List, corners: &[Corner], pair: [usize; 2]) {
        let [shot, target] = pair.both(|place| &list.entries[place]);
        sweep(store, list, [shot, target], corners, |moment, hit| {
            if moment < corners[shot.track.end as usize - 1].moment {
                self.queue.push(Reverse((moment.to_bits(), shot.actor, hit.collider(), self.meetings.len())));
                self.meetings.push(Meeting { moment, pair, hit, is_final: target.meeting.is_some() });
            }
            false
        });
    }
}

/// Adds to the hits of each pass the others of the list that it crosses.
pub(super) fn pass(store: &Store, encounters: &Encounters, list: &List, corners: &[Corner], moved: &mut [Moved]) {
    for pair in aimed(encounters, list, Mode::Pass).filter(|&pair| may_hit(store, list, corners, pair)) {
        let hits = &mut moved[pair[0].entry].met;
        sweep(store, list, pair.both(|traveller| &list.entries[traveller.entry]), corners, |_, hit| {
            if hits.iter().all(|known| known.collider() != hit.collider()) {
                hits.push(hit);
            }
            true
        });
        hits.order_by(|a, b| a.distance().total_cmp(&b.distance()).then(a.collider().cmp(&b.collider())));
    }
}

/// The pairs whose first is moved in this mode. A pair may come both ways round.
fn aimed<'a>(encounters: &'a Encounters, list: &List, mode: Mode) -> impl Iterator<Item = [&'a Traveller; 2]> {
    let (mut pairs, mut swapped) = (encounters.pairs(), None);
    let both_ways =
        std::iter::from_fn(move || swapped.take().or_else(|| pairs.next().inspect(|&[a, b]| swapped = Some([b, a]))));
    both_ways.filter(move |[shot, _]| list.entries[shot.entry].mode == mode)
}

#[inline]
fn may_hit(store: &Store, list: &List, corners: &[Corner], pair: [&Traveller; 2]) -> bool {
    near_legs(pair, &list.entries, corners).next().is_some() && can_block(store, list, pair)
}

fn can_block(store: &Store, list: &List, [shot, target]: [&Traveller; 2]) -> bool {
    let (mine, barriers) = (store.collider_at(shot.collider), Barriers::on(list.how(&list.entries[shot.entry]).mask));
    let theirs = store.collider_at(target.collider);
    mine.is_solid() && Blockers::of(mine, barriers).sees(theirs) && !store.rides(theirs.actor(), mine.actor())
}

/// Visits the first hit on each collider of a target, with its moment, for as long as `visit` returns true.
fn sweep(
    store: &Store,
    list: &List,
    [shot, target]: [&Entry; 2],
    corners: &[Corner],
    mut visit: impl FnMut(f64, Hit) -> bool,
) {
    let mut caster = Caster::new(WorldView::only(store, target.actor));
    caster.add_actor(store.actor_at(shot.actor.index), Barriers::on(list.how(shot).mask));
    // The caster has the target where the store does.
    let (stored, speed) = (V::from(store.actor_at(target.actor.index).at()), V::from(shot.asked).length());
    let mut report = |Corner { moment, at }, hit: Hit| visit(moment, hit.shifted(at - stored, moment * speed));
    for (nth, leg) in legs(shot.track(corners), target.track(corners)).enumerate() {
        let (from, mut cursor) = (stored + leg.from, Cursor::default());
        let inside = if nth == 0 { caster.hits_from_inside(from, leg.by) } else { Default::default() };
        for &hit in &inside {
            if !report(leg.after(0.0), hit) {
                return;
            }
            caster.ignore([hit.collider()]);
        }
        while let Some(stop) = caster.sweep_on(from, leg.by, &mut cursor) {
            if caster.only_reaches(leg.by, &stop) {
                break;
            }
            let hit = caster.hit(&stop.surface, stop.at, 0.0);
            if !report(leg.after(1.0 - stop.left), hit) {
                return;
            }
            caster.ignore([hit.collider()]);
        }
    }
}
