//! The world as a move in progress has it. A preview may change nothing, so what the move has done is kept here.

use crate::geometry::{Bounds, Placed, V};
use crate::store::{Body, Store, Wanted};
use crate::{ActorId, ColliderId};
use smallvec::SmallVec;

#[derive(Clone)]
pub(crate) struct Stage<'a> {
    pub store: &'a Store,
    /// If set, the world is just this actor.
    only: Option<ActorId>,
    /// Colliders that do not block, in order.
    ignored: SmallVec<[ColliderId; 4]>,
    /// One-way tiles and colliders that are being dropped through.
    pub(super) dropped: Vec<(ColliderId, Option<[u32; 2]>)>,
    /// Actors that are no longer where the store has them, in order.
    displaced: Vec<(ActorId, V)>,
}

impl<'a> Stage<'a> {
    #[inline]
    pub fn new(store: &'a Store) -> Stage<'a> {
        Stage { store, only: None, ignored: SmallVec::new(), dropped: Vec::new(), displaced: Vec::new() }
    }

    pub fn only(store: &'a Store, actor: ActorId) -> Stage<'a> {
        Stage { only: Some(actor), ..Stage::new(store) }
    }

    pub fn without(store: &'a Store, actor: ActorId) -> Stage<'a> {
        let mut stage = Stage::new(store);
        store.owner(actor.index).colliders().for_each(|body| stage.ignore(body.id()));
        stage
    }

    /// The same stage for another actor, which is not dropping through anything.
    pub fn for_another(&self) -> Stage<'a> {
        Stage { dropped: Vec::new(), ..self.clone() }
    }

    #[inline(never)]
    pub(super) fn ignore(&mut self, collider: ColliderId) {
        if let Err(index) = self.ignored.binary_search(&collider) {
            self.ignored.insert(index, collider);
        }
    }

    pub(super) fn ignores(&self, collider: ColliderId) -> bool {
        self.ignored.binary_search(&collider).is_ok()
    }

    pub fn at(&self, actor: ActorId) -> V {
        self.slot(actor).map_or_else(|_| self.store.owner(actor.index).at().into(), |index| self.displaced[index].1)
    }

    pub fn displace(&mut self, actor: ActorId, to: V) {
        match self.slot(actor) {
            Ok(index) => self.displaced[index].1 = to,
            Err(index) => self.displaced.insert(index, (actor, to)),
        }
    }

    /// Puts every actor back where the store has it.
    pub fn put_back(&mut self) {
        self.displaced.clear();
    }

    #[inline]
    pub fn displaced(&self) -> &[(ActorId, V)] {
        &self.displaced
    }

    /// Whether every collider is there, where the store has it.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.only.is_none() & self.ignored.is_empty() & self.displaced.is_empty()
    }

    #[inline(never)]
    fn slot(&self, actor: ActorId) -> Result<usize, usize> {
        self.displaced.binary_search_by_key(&actor, |&(actor, _)| actor)
    }

    /// Visits the colliders near a box, and perhaps more.
    #[inline]
    pub(super) fn near(&self, bounds: Bounds, wanted: Wanted, mut visit: impl FnMut(Body<'_>, Placed<'_>)) {
        let is_plain = self.is_plain();
        if self.only.is_none() {
            self.store.near(bounds, wanted, |body| {
                if is_plain || self.is_in_place(body) {
                    visit(body, body.placed());
                }
            });
        }
        if !is_plain {
            self.unindexed(&mut visit);
        }
    }

    /// Visits the colliders near a line fattened by `pad`. `visit` returns the share of `by` still of interest.
    pub(super) fn along(
        &self,
        (from, by, pad): (V, V, V),
        wanted: Wanted,
        mut visit: impl FnMut(Body<'_>, Placed<'_>) -> f64,
    ) {
        self.unindexed(&mut |body, placed| _ = visit(body, placed));
        if self.only.is_none() {
            let mut visit = |body: Body<'_>| if self.is_in_place(body) { visit(body, body.placed()) } else { 1.0 };
            self.store.along(from, by, pad, wanted, &mut visit);
        }
    }

    #[inline(never)]
    fn is_in_place(&self, body: Body<'_>) -> bool {
        !self.ignores(body.id()) && self.slot(body.actor()).is_err()
    }

    fn unindexed(&self, visit: &mut dyn FnMut(Body<'_>, Placed<'_>)) {
        for (actor, at) in self.only.map(|actor| (actor, self.at(actor))).iter().chain(&self.displaced) {
            for body in self.store.owner(actor.index).colliders() {
                if !self.ignores(body.id()) {
                    visit(body, body.placed_at(*at));
                }
            }
        }
    }
}
