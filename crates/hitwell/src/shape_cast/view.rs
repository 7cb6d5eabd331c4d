//! The world as a move in progress has it. A preview may change nothing, so what the move has done is kept here.

use crate::math::{Aabb, V};
use crate::shape::Placed;
use crate::store::{ColliderView, Store, Wanted};
use crate::{ActorId, ColliderId};
use smallvec::SmallVec;

#[derive(Clone)]
pub(crate) struct WorldView<'a> {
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

impl<'a> WorldView<'a> {
    #[inline]
    pub fn new(store: &'a Store) -> WorldView<'a> {
        WorldView { store, only: None, ignored: SmallVec::new(), dropped: Vec::new(), displaced: Vec::new() }
    }

    pub fn only(store: &'a Store, actor: ActorId) -> WorldView<'a> {
        WorldView { only: Some(actor), ..WorldView::new(store) }
    }

    pub fn without(store: &'a Store, actor: ActorId) -> WorldView<'a> {
        let mut view = WorldView::new(store);
        store.actor_at(actor.index).colliders().for_each(|collider| view.ignore(collider.id()));
        view
    }

    /// The same view for another actor, which is not dropping through anything.
    pub fn for_another(&self) -> WorldView<'a> {
        WorldView { dropped: Vec::new(), ..self.clone() }
    }

    pub(super) fn ignore(&mut self, collider: ColliderId) {
        if let Err(index) = self.ignored.binary_search(&collider) {
            self.ignored.insert(index, collider);
        }
    }

    pub(super) fn ignores(&self, collider: ColliderId) -> bool {
        self.ignored.binary_search(&collider).is_ok()
    }

    pub fn at(&self, actor: ActorId) -> V {
        self.slot(actor).map_or_else(|_| self.store.actor_at(actor.index).at().into(), |index| self.displaced[index].1)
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

    fn slot(&self, actor: ActorId) -> Result<usize, usize> {
        self.displaced.binary_search_by_key(&actor, |&(actor, _)| actor)
    }

    /// Visits the colliders near a box, and perhaps more.
    #[inline]
    pub(super) fn near(&self, bounds: Aabb, wanted: Wanted, mut visit: impl FnMut(ColliderView<'_>, Placed<'_>)) {
        let is_plain = self.is_plain();
        if self.only.is_none() {
            self.store.near(bounds, wanted, |collider| {
                if is_plain || self.is_in_place(collider) {
                    visit(collider, collider.placed());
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
        mut visit: impl FnMut(ColliderView<'_>, Placed<'_>) -> f64,
    ) {
        self.unindexed(&mut |collider, placed| _ = visit(collider, placed));
        if self.only.is_none() {
            let mut visit = |collider: ColliderView<'_>| {
                if self.is_in_place(collider) { visit(collider, collider.placed()) } else { 1.0 }
            };
            self.store.along(from, by, pad, wanted, &mut visit);
        }
    }

    fn is_in_place(&self, collider: ColliderView<'_>) -> bool {
        !self.ignores(collider.id()) && self.slot(collider.actor()).is_err()
    }

    fn unindexed(&self, visit: &mut dyn FnMut(ColliderView<'_>, Placed<'_>)) {
        for (actor, at) in self.only.map(|actor| (actor, self.at(actor))).iter().chain(&self.displaced) {
            for collider in self.store.actor_at(actor.index).colliders() {
                if !self.ignores(collider.id()) {
                    visit(collider, collider.placed_at(*at));
                }
            }
        }
    }
}
