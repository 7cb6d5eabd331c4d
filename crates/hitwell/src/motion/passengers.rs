//! The actors that one call takes along. They travel together, so they do not meet each other on the way.

use super::frame::project;
use super::mover::Corner;
use super::push_chain::{Lead, PushChain, Response};
use super::{by_handle, position, within_limits};
use crate::filter::Barriers;
use crate::math::{Tolerance, V};
use crate::shape_cast::{Caster, Contacts, Stop, Touches, WorldView};
use crate::store::Store;
use crate::{ActorId, ActorKind};
use rustc_hash::FxHashMap;

/// How many surfaces a passenger slides along in one go.
const MAX_SLIDES: usize = 6;

/// What the second of two actors does when the first runs into it, if it is mobile.
pub(super) type Manners<'a> = &'a dyn Fn(ActorId, ActorId) -> Response;

pub(super) struct Passengers {
    /// Those whose motion causes it all. They are already where they are going, and block no passenger.
    pub leaders: Vec<ActorId>,
    /// The corners of each actor's path.
    paths: FxHashMap<ActorId, Vec<V>>,
    /// Where those that have moved in this stage began it.
    stage: FxHashMap<ActorId, V>,
    /// How many times anyone has been shifted.
    pub shifts: usize,
}

impl Passengers {
    pub fn of(leader: ActorId) -> Passengers {
        Passengers { leaders: vec![leader], paths: FxHashMap::default(), stage: FxHashMap::default(), shifts: 0 }
    }

    /// Those that are no longer where they were, by handle.
    pub fn moved(&self, store: &Store) -> Vec<ActorId> {
        let mut moved = self.all();
        moved.retain(|&actor| self.start(actor) != position(store, actor));
        moved
    }

    /// By handle.
    fn all(&self) -> Vec<ActorId> {
        let mut all = self.paths.keys().copied().collect();
        by_handle(&mut all);
        all
    }

    pub fn has(&self, actor: ActorId) -> bool {
        self.paths.contains_key(&actor)
    }

    /// Where one of them was before the call.
    pub fn start(&self, actor: ActorId) -> V {
        self.paths[&actor][0]
    }

    pub fn has_several_legs(&self, actor: ActorId) -> bool {
        self.paths.get(&actor).is_some_and(|path| path.len() > 2)
    }

    pub fn begin_stage(&mut self) {
        self.stage.clear();
    }

    /// In no defined order.
    pub fn in_stage(&self) -> impl Iterator<Item = ActorId> {
        self.stage.keys().copied()
    }

    pub fn start_of_stage(&self, store: &Store, actor: ActorId) -> V {
        self.stage.get(&actor).copied().unwrap_or_else(|| position(store, actor))
    }

    pub fn shift(&mut self, store: &mut Store, actor: ActorId, to: V) {
        let (from, to) = (position(store, actor), within_limits(to).round());
        if from != to.into() {
            self.paths.entry(actor).or_insert_with(|| vec![from]).push(to.into());
            self.stage.entry(actor).or_insert(from);
            self.shifts += 1;
            store.shift_dropping(actor, to.into());
        }
    }

    /// Takes everyone back to where they were.
    pub fn undo(self, store: &mut Store) {
        for actor in self.all() {
            store.shift_dropping(actor, self.start(actor).round().into());
        }
    }

    /// Pushes an actor in a straight line, and the mobile actors in its way that give. Says what stopped it.
    pub fn push(&mut self, store: &mut Store, actor: ActorId, by: V, manners: Manners<'_>) -> Option<Stop> {
        let lead = Lead { actor, at: position(store, actor), by, barriers: Barriers::ALL };
        let chain = PushChain::find(&WorldView::without(store, &self.leaders), lead, by, &|member, other, _| {
            if other.kind() == ActorKind::Mobile { manners(member, other.actor()) } else { Response::Blocks }
        });
        let members = || chain.pushed().chain([(actor, chain.limit)]);
        members().for_each(|(member, share)| self.shift(store, member, position(store, member) + by * share));
        members().filter(|&(_, share)| share > 0.0).for_each(|(member, _)| self.remove_depth(store, member));
        chain.end.map(|(_, end)| Stop { at: position(store, actor), left: 1.0 - chain.limit, ..end })
    }

    /// The same, sliding along what will not give.
    pub fn slide(&mut self, store: &mut Store, actor: ActorId, by: V, manners: Manners<'_>) {
        let (mut rest, mut corner) = (by, Corner::none());
        for _ in 0..MAX_SLIDES {
            let Some(end) = self.push(store, actor, rest, manners) else { break };
            rest = project(rest * end.left, end.surface.normal);
            if rest.dot(by) <= 0.0 || corner.closes(&end, store.tolerance().at(end.at)) {
                break;
            }
        }
    }

    /// Gives back the depth that rounding has left, or push after push would ratchet an actor into a tilted floor.
    fn remove_depth(&mut self, store: &mut Store, actor: ActorId) {
        let (at, mut contacts) = (position(store, actor), Contacts::none());
        let mut caster = Caster::new(WorldView::without(store, &self.leaders));
        caster.add_actor(store.actor_at(actor.index), Barriers::ALL);
        caster.contacts(at, &mut contacts);
        if (Tolerance::SETTLED..=1.0).contains(&(contacts.depth() / caster.tol(at))) {
            let to = caster.least_deep_position(at, &mut contacts, store.up_of(actor), f64::INFINITY);
            drop(caster);
            self.shift(store, actor, to);
        }
    }

    /// The same for an actor that the leaders have shoved, which is clear of them too.
    pub fn remove_depth_from_all(&mut self, store: &mut Store, actor: ActorId) {
        let leaders = std::mem::take(&mut self.leaders);
        self.remove_depth(store, actor);
        self.leaders = leaders;
    }

    /// Once everyone is in place: records what the passengers touched, but for each other and the leaders.
    pub fn arrive(&self, store: &mut Store) {
        let mut touches = Touches::none();
        let is_fellow = |actor: ActorId| self.leaders.contains(&actor) || self.has(actor);
        for actor in self.all() {
            touches.follow(store, store.actor_at(actor.index), &self.paths[&actor], &is_fellow);
        }
        touches.record(store);
    }
}
