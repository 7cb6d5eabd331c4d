//! A chain of actors that push each other one way, until one meets something that will not give.
//!
//! Progress is a share of the whole push. Each actor starts to move when the first of those behind it reaches it, so
//! they are found in that order, as in Dijkstra's algorithm. Nothing moves until it is known how far all can go.

use crate::ActorId;
use crate::filter::Barriers;
use crate::math::V;
use crate::shape_cast::{Caster, Stop, WorldView};
use crate::store::ColliderView;

/// The most actors in one chain. Any more will not give.
const MAX_MEMBERS: usize = 4096;

/// The actor at the back, which does the pushing.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub actor: ActorId,
    pub at: V,
    pub by: V,
    pub barriers: Barriers,
}

/// What a collider does when a member of a chain runs into it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Response {
    Gives,
    Blocks,
    LetsThrough,
}

/// Is told the member, the collider and the normal that it is met with.
type Responder<'a> = &'a dyn Fn(ActorId, ColliderView<'_>, V) -> Response;

pub(super) struct PushChain {
    /// Each actor, the lead first, and the share of the push at which it starts to move.
    members: Vec<(ActorId, f64)>,
    /// The share of the push that can be made.
    pub limit: f64,
    /// Who is stopped there, and on what.
    pub end: Option<(ActorId, Stop)>,
}

impl PushChain {
    /// Those ahead of the lead go by `by` over the whole push.
    pub fn find(view: &WorldView<'_>, lead: Lead, by: V, responder: Responder<'_>) -> PushChain {
        let mut chain = PushChain { members: vec![(lead.actor, 0.0)], limit: 1.0, end: None };
        let mut done = 0;
        while let Some(next) =
            (done..chain.members.len()).min_by(|&a, &b| chain.members[a].1.total_cmp(&chain.members[b].1))
        {
            chain.members.swap(done, next);
            let (actor, start) = chain.members[done];
            if start >= chain.limit {
                break;
            }
            let is_lead = done == 0;
            done += 1;
            let member = if is_lead { lead } else { Lead { actor, at: view.at(actor), by, barriers: Barriers::ALL } };
            let mut caster = Caster::new(if is_lead { view.clone() } else { view.for_another() });
            caster.add_actor(view.store.actor_at(actor.index), member.barriers);
            // Those that are already under way keep their distance, but a lead that goes another way is a wall.
            match (is_lead, lead.by == by) {
                (true, _) => {}
                (false, true) => caster.ignore_actor(lead.actor),
                (false, false) => caster.view_mut().displace(lead.actor, lead.at),
            }
            chain.look_ahead(&mut caster, member, start, responder);
        }
        chain
    }

    /// Finds what one member reaches. Each round leaves out one more actor.
    fn look_ahead(&mut self, caster: &mut Caster<'_>, member: Lead, start: f64, responder: Responder<'_>) {
        let run = self.limit - start;
        while let Some(stop) = caster.sweep(member.at, member.by * run) {
            let (other, reached) = (caster.collider(&stop.surface), start + run * (1.0 - stop.left));
            let response = responder(member.actor, other, stop.surface.normal);
            if response == Response::LetsThrough {
                // A pile would otherwise take a sweep for each.
                caster.ignore_near(&|it| responder(member.actor, it, stop.surface.normal) == Response::LetsThrough);
            } else if let Some(known) = self.members[1..].iter_mut().find(|(actor, _)| *actor == other.actor()) {
                known.1 = crate::math::min(known.1, reached);
            } else if response == Response::Gives && caster.only_reaches(member.by * run, &stop) {
                // It would give by no more than rounding, and still count as pushed.
            } else if self.has_room_for(other.actor()) && response == Response::Gives {
                self.members.push((other.actor(), reached));
            } else {
                (self.limit, self.end) = (reached, Some((member.actor, stop)));
                return;
            }
            caster.ignore_actor(other.actor());
        }
    }

    fn has_room_for(&self, actor: ActorId) -> bool {
        self.members.len() < MAX_MEMBERS && actor != self.members[0].0
    }

    /// The actors ahead of the lead that move, and the share of the push that each goes.
    pub fn pushed(&self) -> impl Iterator<Item = (ActorId, f64)> {
        let shares = self.members[1..].iter().map(|&(actor, start)| (actor, self.limit - start));
        shares.filter(|&(_, share)| share > 0.0)
    }
}
