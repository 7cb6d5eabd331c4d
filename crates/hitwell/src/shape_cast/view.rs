//! The world as a move in progress has it. A preview may change nothing, so what the move has done is kept here.

use crate::broad_phase::Item;
use crate::list::List;
use crate::math::{Aabb, V};
use crate::shape::{Piece, Placed};
use crate::store::{ColliderView, OneWayId, Store, Wanted};
use crate::{ActorId, ColliderId};

/// By index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ignored {
    Collider(u32),
    Actor(u32),
}

#[derive(Clone)]
pub(crate) struct WorldView<'a> {
    pub store: &'a Store,
    /// If set, the world is just this actor.
    only: Option<ActorId>,
    /// If set, it is just this collider of that actor.
    alone: Option<u32>,
    /// What does not block, in order.
    ignored: List<Ignored, 4>,
    /// One-way tiles and colliders that are being dropped through.
    pub dropped: Vec<OneWayId>,
    /// Actors that are no longer where the store has them, in order.
    displaced: Vec<(ActorId, V)>,
    is_plain: bool,
}

impl<'a> WorldView<'a> {
    #[inline]
    pub fn new(store: &'a Store) -> WorldView<'a> {
        WorldView {
            store,
            only: None,
            alone: None,
            ignored: List::new(),
            dropped: Vec::new(),
            displaced: Vec::new(),
            is_plain: true,
        }
    }

    pub fn only(store: &'a Store, actor: ActorId) -> WorldView<'a> {
        WorldView { only: Some(actor), is_plain: false, ..WorldView::new(store) }
    }

    pub fn alone(store: &'a Store, collider: ColliderView<'_>) -> WorldView<'a> {
        WorldView { alone: Some(collider.id().index), ..WorldView::only(store, collider.actor()) }
    }

    pub fn without(store: &'a Store, actors: &[ActorId]) -> WorldView<'a> {
        let mut view = WorldView::new(store);
        actors.iter().for_each(|&actor| view.ignore_actor(actor));
        view
    }

    /// The same view for another actor, which is not dropping through anything.
    pub fn for_another(&self) -> WorldView<'a> {
        WorldView { dropped: Vec::new(), ..self.clone() }
    }

    pub(super) fn ignore(&mut self, collider: ColliderId) {
        self.add_ignored(Ignored::Collider(collider.index));
    }

    pub fn ignore_actor(&mut self, actor: ActorId) {
        self.add_ignored(Ignored::Actor(actor.index));
    }

    fn add_ignored(&mut self, ignored: Ignored) {
        if let Err(index) = self.ignored.binary_search(&ignored) {
            self.ignored.edit().insert(index, ignored);
            self.is_plain = false;
        }
    }

    pub(super) fn ignores(&self, collider: ColliderId) -> bool {
        let actor = self.store.collider_at(collider.index).actor();
        [Ignored::Collider(collider.index), Ignored::Actor(actor.index)]
            .iter()
            .any(|it| self.ignored.binary_search(it).is_ok())
    }

    pub fn at(&self, actor: ActorId) -> V {
        self.slot(actor).map_or_else(|_| self.store.actor_at(actor.index).at().into(), |index| self.displaced[index].1)
    }

    pub fn displace(&mut self, actor: ActorId, to: V) {
        self.is_plain = false;
        match self.slot(actor) {
            Ok(index) => self.displaced[index].1 = to,
            Err(index) => self.displaced.insert(index, (actor, to)),
        }
    }

    /// Forgets what a move has done.
    #[inline]
    pub(super) fn restart(&mut self) {
        self.ignored.clear();
        self.dropped.clear();
        self.put_back();
    }

    /// Puts every actor back where the store has it.
    pub fn put_back(&mut self) {
        self.displaced.clear();
        self.is_plain = self.is_whole() && self.ignored.is_empty();
    }

    #[inline]
    pub fn displaced(&self) -> &[(ActorId, V)] {
        &self.displaced
    }

    /// Whether every collider is there, where the store has it.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Whether it is more than one actor.
    #[inline]
    pub(super) fn is_whole(&self) -> bool {
        self.only.is_none()
    }

    fn slot(&self, actor: ActorId) -> Result<usize, usize> {
        self.displaced.binary_search_by_key(&actor, |&(actor, _)| actor)
    }

    /// Visits what may be near `line`, which is `[from, by, pad]`: a segment fattened by `pad`. The caller must check the
    /// layers. `visit` returns the share of `by` that is still of interest.
    pub(super) fn along(
        &self,
        line: [V; 3],
        wanted: Wanted,
        visit: &mut dyn FnMut(ColliderView<'_>, Source<'_>) -> f64,
    ) {
        let near = Aabb::around(line[0], line[2]).join(Aabb::around(line[0] + line[1], line[2]));
        self.unindexed(near, &mut |collider, at| _ = visit(collider, Source::Shape(at)));
        if self.is_whole() {
            self.store.items_along(line, wanted, &mut |item| match self.store.collider_at(item.collider()) {
                collider if self.is_in_place(collider) => visit(collider, Source::of(&item)),
                _ => 1.0,
            });
        }
    }

    /// Whether a collider that the broad phase has found is there.
    #[inline]
    pub(super) fn is_in_place(&self, collider: ColliderView<'_>) -> bool {
        self.is_plain || !self.is_elsewhere(collider)
    }

    #[cold]
    fn is_elsewhere(&self, collider: ColliderView<'_>) -> bool {
        self.ignores(collider.id()) || self.slot(collider.actor()).is_ok()
    }

    /// Visits the colliders near a box that the broad phase is not asked for, with the position of each one's actor.
    #[cold]
    pub(super) fn unindexed(&self, near: Aabb, visit: &mut dyn FnMut(ColliderView<'_>, Option<V>)) {
        if let Some(index) = self.alone {
            return visit(self.store.collider_at(index), None);
        }
        for (actor, at) in self.only.map(|actor| (actor, self.at(actor))).iter().chain(&self.displaced) {
            let owner = self.store.actor_at(actor.index);
            let near = self.store.tolerance().around(near).shifted(V::from(owner.at()) - *at);
            for collider in self.store.colliders_near(owner, near) {
                if !self.ignores(collider.id()) {
                    visit(collider, Some(*at));
                }
            }
        }
    }
}

/// Where the pieces of a collider that has been found come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Piece(&'a Piece<'a>),
    /// Its shape, with its actor here if that is not where the store has it.
    Shape(Option<V>),
}

impl<'a> Source<'a> {
    #[inline]
    fn of(item: &'a Item<'a>) -> Source<'a> {
        if let Item::Piece(_, piece) = item { Source::Piece(piece) } else { Source::Shape(None) }
    }

    #[inline]
    pub fn along(
        self,
        collider: ColliderView<'_>,
        [from, by, pad]: [V; 3],
        width: f64,
        mut visit: impl FnMut(&Piece) -> f64,
    ) {
        match self {
            Source::Piece(piece) => visit(piece),
            Source::Shape(at) if collider.is_fine(width) => placed(collider, at).runs_along(from, by, pad, &mut visit),
            Source::Shape(at) => placed(collider, at).pieces_along(from, by, pad, visit),
        };
    }
}

#[inline]
pub(super) fn placed(collider: ColliderView<'_>, at: Option<V>) -> Placed<'_> {
    at.map_or_else(|| collider.placed(), |at| collider.placed_at(at))
}
