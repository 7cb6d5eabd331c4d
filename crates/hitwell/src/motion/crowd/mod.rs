//! Crowds: actors that yield to each other instead of blocking.
//!
//! Yielding only changes the displacement. The move that follows is an ordinary one that the crowd does not block, so
//! it keeps every promise about walls. Its velocity is that of what was asked, or easing apart would gather speed.

mod give_way;
mod member;
mod neighbours;

use super::together::Entry;
use super::{Move, Moved, owner_of_kind, run};
use crate::broad_phase::{prefetch, threads};
use crate::error::{Result, check_point};
use crate::store::{Store, Wanted};
use crate::{ActorId, ActorKind, Vec2};
use give_way::{Limits, give_way};
use member::{Member, side_of};
use neighbours::{Neighbours, Role};
use smallvec::SmallVec;

/// A search for one actor's neighbours costs as much as reading this many movers.
const SEARCH_COST: usize = 16;
/// About how many nanoseconds one member takes to give way.
const EACH_TAKES: usize = 150;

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
    check_point("displacement", by.into())?;
    let Some(me) = Member::of(owner_of_kind(store, actor, ActorKind::Mobile)?) else { return Ok(by) };
    let (side, mut near, mut limits) = (side_of(how, store.y_up()), SmallVec::<[u32; 32]>::new(), Limits::new());
    let me = me.moving(by, side);
    each_near(store, &me, how.crowd, |other| near.push(other));
    near.sort_unstable();
    near.dedup();
    let members: SmallVec<[Member; 16]> = near.iter().filter_map(|&other| Member::of(store.actor_at(other))).collect();
    Ok(give_way(store, (&me, by, how), members.iter(), &mut limits))
}

fn each_near(store: &Store, me: &Member, crowd: u64, mut visit: impl FnMut(u32)) {
    store.near(me.around(), Wanted { mask: crowd, layers: None, sensors: false }, |other| {
        if other.is_in_crowd(crowd) {
            visit(other.actor().index);
        }
    });
}

/// Working memory for making many actors yield at once.
#[derive(Default)]
pub(super) struct Crowd {
    /// Those that yield or may be yielded to, by handle.
    members: Vec<Member>,
    neighbours: Neighbours,
    near: Vec<u32>,
    work: Work,
}

/// What one thread needs.
#[derive(Default)]
struct Work {
    /// The places of entries in the list, and their new displacements.
    steps: Vec<(usize, Vec2)>,
    limits: Limits,
}

impl Crowd {
    /// Changes the displacements of the entries that yield. `layers` are all that any of them yields to.
    pub fn give_way(&mut self, store: &Store, entries: &mut [Entry], layers: u64) {
        self.gather(store, entries, layers);
        self.neighbours.find(store.slack());
        let (members, neighbours, list) = (&self.members, &self.neighbours, &*entries);
        let part = threads::part(members.len(), EACH_TAKES);
        let parts = (0..members.len()).step_by(part).map(|start| start..members.len().min(start + part));
        let append = |all: &mut Work, more: &mut Work| all.steps.append(&mut more.steps);
        threads::spread(parts, &mut self.work, append, |part, Work { steps, limits }| {
            for (nth, me) in part.clone().zip(&members[part]) {
                let Some((place, Entry { how, by, .. })) = yielding(store, list, me.actor) else { continue };
                neighbours.of((nth + 2).min(members.len() - 1)).iter().for_each(|&it| prefetch(&members[it as usize]));
                let others = neighbours.of(nth).iter().map(|&other| &members[other as usize]);
                steps.push((place, give_way(store, (me, *by, how), others, limits)));
            }
        });
        self.work.steps.drain(..).for_each(|(place, by)| entries[place].by = by);
    }

    /// Lists the members: from all that can move, or by searching around the entries if those are few.
    fn gather(&mut self, store: &Store, entries: &[Entry], layers: u64) {
        let Crowd { members, neighbours, near, .. } = self;
        let member_of = |actor: u32| {
            let owner = Some(store.actor_at(actor)).filter(|owner| owner.kind() == ActorKind::Mobile)?;
            let member = Member::of(owner)?;
            let Some((_, Entry { by, how, .. })) = yielding(store, entries, member.actor) else {
                return Some((member, 0));
            };
            Some((member.moving(*by, side_of(how, store.y_up())), how.crowd))
        };
        near.clear();
        if entries.len() * SEARCH_COST >= store.index.movers.at.len() {
            near.extend(store.index.movers.actors().map(|(actor, _)| actor.index));
        } else {
            for (member, crowd) in entries.iter().filter_map(|entry| member_of(entry.actor.index)) {
                near.push(member.actor.index);
                each_near(store, &member, crowd, |other| near.push(other));
            }
            near.sort_unstable();
            near.dedup();
        }
        members.clear();
        neighbours.clear();
        for (member, crowd) in near.iter().filter_map(|&actor| member_of(actor)) {
            let role = match (crowd != 0, member.layers & layers != 0) {
                (true, true) => Role::Both,
                (false, true) => Role::Bystander,
                (true, false) => Role::Outsider,
                (false, false) => continue,
            };
            neighbours.add(&member, role, member.layers & crowd != 0, store.tolerance().base);
            members.push(member);
        }
    }
}

/// An actor's entry and its place in the list, if it has one that yields.
#[inline]
fn yielding<'a>(store: &Store, entries: &'a [Entry], actor: ActorId) -> Option<(usize, &'a Entry)> {
    store.place_in_list(actor).map(|place| (place, &entries[place])).filter(|(_, entry)| entry.how.yields_to() != 0)
}
