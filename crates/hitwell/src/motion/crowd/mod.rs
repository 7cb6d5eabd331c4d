//! Crowds: actors that yield to each other instead of blocking.
//!
//! Yielding only changes the displacement. The move that follows is an ordinary one that the crowd does not block, so
//! it keeps every promise about walls. Its velocity is that of what was asked, or easing apart would gather speed.

mod give_way;
mod limits;
mod member;
mod neighbours;
mod overlaps;
mod walls;

use super::together::List;
use super::{Move, Moved, owner_of_kind, run};
use crate::broad_phase::{Found, Lists, prefetch, threads};
use crate::error::Result;
use crate::store::{Store, Wanted};
use crate::{ActorId, ActorKind, Vec2};
use give_way::give_way;
use limits::Limits;
use member::{Member, side_of};
use neighbours::{Neighbours, Role};
use smallvec::SmallVec;
use std::ops::Range;

/// A search for one actor's neighbours costs as much as reading this many movers.
const SEARCH_COST: usize = 16;
/// About how many nanoseconds one member takes.
const GATHERING_TAKES: usize = 30;
const GIVING_WAY_TAKES: usize = 150;
/// So many members have their neighbours found and fetched while those before them give way.
const AT_A_TIME: usize = 32;

/// As [`run::move_by`], for a move that yields.
pub(crate) fn move_by(store: &mut Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let asked = moved.by;
    moved.by = yield_alone(store, actor, asked, how)?;
    run::move_by(store, actor, how, moved).map(|()| moved.by = asked)
}

/// As [`run::preview`], for a move that yields.
pub(crate) fn preview(store: &Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let asked = moved.by;
    moved.by = yield_alone(store, actor, asked, how)?;
    run::preview(store, actor, how, moved).map(|()| moved.by = asked)
}

fn yield_alone(store: &Store, actor: ActorId, by: Vec2, how: &Move) -> Result<Vec2> {
    let Some(me) = Member::of(owner_of_kind(store, actor, ActorKind::Mobile)?) else { return Ok(by) };
    let (me, mut near) = (me.moving(by, side_of(how, store.y_up())), Found::new());
    each_near(store, &me, how.crowd, &mut |other| near.push(other));
    near.sort_unstable();
    near.edit().dedup();
    let (mut members, mut others) = (SmallVec::<[Member; 16]>::new(), Found::new());
    for member in near.iter().filter_map(|&other| Member::of(store.actor_at(other))) {
        others.push(members.len() as u32);
        members.push(member);
    }
    Ok(by + give_way(store, &me, how, (&members, &others), &mut Limits::new()).round())
}

fn each_near(store: &Store, me: &Member, crowd: u64, visit: &mut dyn FnMut(u32)) {
    store.near(me.around(), Wanted { mask: crowd, layers: None, sensors: false }, |other| {
        if other.is_in_crowd(crowd) {
            visit(other.actor().index);
        }
    });
}

/// Working memory for making many actors yield at once.
#[derive(Default)]
pub(super) struct Crowd {
    /// The actors that may yield or be yielded to, by handle, and the member that each is if it does.
    near: Vec<u32>,
    members: Vec<Member>,
    neighbours: Neighbours,
    work: Work,
}

/// What one thread needs.
#[derive(Default)]
struct Work {
    /// The places of entries in the list, and what to add to their displacements.
    changes: Vec<(u32, Vec2)>,
    /// The neighbours of the members that are giving way, and of the next.
    lists: [Lists; 2],
    limits: Limits,
}

impl Crowd {
    /// Changes the displacements of the entries that yield. `layers` are all that any of them yields to.
    pub fn give_way(&mut self, store: &Store, list: &mut List, layers: u64) {
        self.list_actors(store, list);
        self.gather(store, list, layers);
        self.neighbours.bury();
        threads::wake(self.near.len(), GIVING_WAY_TAKES);
        self.neighbours.lay_out(store.slack());
        let (mut work, count) = (std::mem::take(&mut self.work), self.neighbours.grid.ids().len());
        let part = threads::part(count, GIVING_WAY_TAKES);
        let parts = (0..count).step_by(part).map(|start| start..count.min(start + part));
        let append = |all: &mut Work, more: &mut Work| all.changes.append(&mut more.changes);
        threads::spread(parts, &mut work, append, |part, work| {
            let batch = |start: usize| start.min(part.end)..part.end.min(start + AT_A_TIME);
            self.fetch(batch(part.start), &mut work.lists[0]);
            for start in part.clone().step_by(AT_A_TIME) {
                self.fetch(batch(start + AT_A_TIME), &mut work.lists[1]);
                self.give_way_in(store, list, batch(start), work);
                work.lists.swap(0, 1);
            }
        });
        work.changes.drain(..).for_each(|(place, change)| list.steps[place as usize] += change);
        self.work = work;
    }

    /// Lists the neighbours of the members in some places of the grid, and starts to fetch them all.
    fn fetch(&self, places: Range<usize>, lists: &mut Lists) {
        self.neighbours.grid.ids()[places.clone()].iter().for_each(|&id| prefetch(&self.members[id as usize]));
        self.neighbours.grid.list_neighbours(places, lists);
        lists.all().iter().for_each(|&id| prefetch(&self.members[id as usize]));
    }

    /// Takes the members in some places of the grid. In that order, each has much the same neighbours as the last.
    fn give_way_in(
        &self,
        store: &Store,
        list: &List,
        places: Range<usize>,
        Work { changes, lists: [lists, _], limits }: &mut Work,
    ) {
        let (members, ids) = (&self.members[..], &self.neighbours.grid.ids()[places]);
        let mut with_mates;
        for (&id, mut others) in ids.iter().zip(lists.iter()) {
            let me = &members[id as usize];
            let Some(how) = list.hows.get(me.how as usize) else { continue };
            if let mates @ [_, ..] = self.neighbours.mates_of(id) {
                with_mates = Found::from_slice(others);
                mates.iter().for_each(|&pair| with_mates.push(pair as u32));
                others = &with_mates;
            }
            changes.push((me.place, give_way(store, me, how, (members, others), limits).round()));
        }
    }

    /// Lists all that can move, or searches around the entries if those are few.
    fn list_actors(&mut self, store: &Store, list: &List) {
        self.near.clear();
        if list.entries.len() * SEARCH_COST >= store.index.movers.at.len() {
            return store.index.movers.actors().for_each(|(actor, _)| self.near.push(actor.index));
        }
        for entry in &list.entries {
            let Some((member, crowd)) = member_of(store, list, entry.actor.index) else { continue };
            self.near.push(member.actor);
            each_near(store, &member, crowd, &mut |other| self.near.push(other));
        }
        self.near.sort_unstable();
        self.near.dedup();
    }

    fn gather(&mut self, store: &Store, list: &List, layers: u64) {
        let (Crowd { near, members, neighbours, .. }, tol) = (self, store.tolerance().base);
        let part = threads::part(near.len(), GATHERING_TAKES);
        members.resize(near.len(), Member::NOBODY);
        let parts = near.chunks(part).zip(members.chunks_mut(part)).zip(neighbours.parts(near.len(), part));
        threads::spread(
            parts,
            &mut (),
            |(), ()| {},
            |((actors, members), mut part), ()| {
                for (nth, (&actor, slot)) in actors.iter().zip(members).enumerate() {
                    let Some((member, crowd)) =
                        member_of(store, list, actor).filter(|it| it.1 | it.0.layers & layers != 0)
                    else {
                        part.leave_out(nth);
                        continue;
                    };
                    let role = match (crowd != 0, member.layers & layers != 0) {
                        (true, true) => Role::Both,
                        (true, false) => Role::Outsider,
                        (false, _) => Role::Bystander,
                    };
                    part.set(nth, &member, role, member.layers & crowd != 0, tol);
                    *slot = member;
                }
            },
        );
    }
}

/// A mobile actor that has a solid, and the layers that it yields to.
#[inline(always)]
fn member_of(store: &Store, list: &List, actor: u32) -> Option<(Member, u64)> {
    let owner = Some(store.actor_at(actor)).filter(|owner| owner.kind() == ActorKind::Mobile)?;
    let member = Member::of(owner)?;
    let Some(place) = store.place_in_list(owner.id()) else { return Some((member, 0)) };
    let (entry, how) = (&list.entries[place], list.how(&list.entries[place]));
    if how.yields_to() == 0 {
        return Some((member, 0));
    }
    let member = member.moving(list.steps[place], side_of(how, store.y_up()));
    Some((Member { how: entry.how, place: place as u32, ..member }, how.yields_to()))
}
