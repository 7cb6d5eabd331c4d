//! A short way for a mobile actor with one collider to search its path and move along it.
//!
//! Shots are many, and their records do not fit the cache. So the row of such an actor's collider is remembered, and
//! a move that finds nothing near reads only the movers' flat arrays.

use super::records::NONE;
use super::{ActorView, ColliderView, Store};
use crate::broad_phase::{Found, Rect, larger, smaller};
use crate::math::Tolerance;
use crate::{ActorId, ActorKind};

/// Where the store keeps a mobile actor that has one collider, which is enabled.
#[derive(Clone, Copy)]
pub(crate) struct Lone {
    actor_row: u32,
    row: u32,
}

impl Store {
    /// `None` for any other actor.
    pub fn lone_of(&self, owner: ActorView<'_>) -> Option<Lone> {
        let &[index] = owner.collider_indices() else { return None };
        let collider = Some(self.collider_at(index))
            .filter(|collider| collider.is_enabled() && collider.kind() == ActorKind::Mobile)?;
        Some(Lone { actor_row: collider.record.location.actor_row(), row: collider.record.location.collider_row() })
    }

    /// The same, remembered. It is `None` for a stale handle too.
    #[inline(always)]
    pub fn lone(&mut self, actor: ActorId) -> Option<Lone> {
        let actor_row = self.movers.row_of(actor)?;
        match self.movers.lone.get(actor_row) {
            Some(&row) if row != NONE => Some(Lone { actor_row: actor_row as u32, row }),
            _ => self.find_lone(actor),
        }
    }

    #[inline(never)]
    fn find_lone(&mut self, actor: ActorId) -> Option<Lone> {
        let lone = self.lone_of(self.actor_at(actor.index))?;
        self.movers.lone.resize(self.movers.at.len(), NONE);
        self.movers.lone[lone.actor_row as usize] = lone.row;
        Some(lone)
    }

    /// To be called whenever one of an actor's colliders comes, goes or changes.
    #[inline]
    pub(super) fn forget_lone(&mut self, actor: ActorId) {
        if let Some(row) = self.movers.row_of(actor).and_then(|actor_row| self.movers.lone.get_mut(actor_row)) {
            *row = NONE;
        }
    }

    #[inline(always)]
    pub fn lone_at(&self, lone: Lone) -> [f32; 2] {
        self.movers.at[lone.actor_row as usize]
    }

    #[inline(always)]
    pub fn lone_collider(&self, lone: Lone) -> ColliderView<'_> {
        self.collider_at(self.movers.collider[lone.row as usize])
    }

    /// A box that holds all that it may meet or come near on a displacement, if that is a short one.
    #[inline(always)]
    pub fn room_for(&self, lone: Lone, by: [f32; 2]) -> Option<Rect> {
        let at = self.lone_at(lone);
        let aabb = self.movers.local[lone.row as usize].shifted(at);
        let is_short = |half: [f32; 2]| {
            (by[0].abs() <= self.tolerance.short(half[0])) & (by[1].abs() <= self.tolerance.short(half[1]))
        };
        // What is short for a point is short for anything, and that is known before the box has been read.
        if !(is_short([0.0; 2]) || is_short(aabb.half())) {
            return None;
        }
        // The position counts too, since an offset may cancel a large one that has been rounded.
        let far =
            [0, 1].map(|axis| larger(aabb.center()[axis].abs() + aabb.half()[axis], at[axis].abs()) + by[axis].abs());
        let (mut tol, far_off) = (self.slack(), larger(far[0], far[1]) * Tolerance::RELATIVE as f32);
        // The hint keeps this a branch, so that near the origin the search does not wait for the sums above.
        if far_off > tol {
            tol = std::hint::black_box(far_off);
        }
        let half = aabb.half().map(|half| half + tol * (Tolerance::AROUND + 2.0) as f32);
        let low = |axis: usize| aabb.center()[axis] + smaller(by[axis], 0.0) - half[axis];
        let high = |axis: usize| aabb.center()[axis] + larger(by[axis], 0.0) + half[axis];
        Some(Rect { min: [low(0), low(1)], max: [high(0), high(1)] })
    }

    /// Whether a glance shows that a box holds nothing for it to meet.
    #[inline(always)]
    pub fn is_known_clear(&self, lone: Lone, room: Rect) -> bool {
        let wanted = self.moving.wanted_by(self.movers.group[lone.row as usize]);
        self.fixed.is_known_clear(room, wanted) && self.moving.is_known_clear(room, wanted)
    }

    /// Lists the colliders in a box that it may meet, and perhaps a few more.
    #[inline(always)]
    pub fn near_lone(&self, lone: Lone, room: Rect, near: &mut Found) {
        let own = self.movers.collider[lone.row as usize];
        self.prefetch(own);
        self.find(room, self.moving.wanted_by(self.movers.group[lone.row as usize]), true, near);
        if let Some(own) = near.iter().position(|&index| index == own) {
            near.swap_remove(own);
        }
    }

    /// Puts it at a checked position.
    #[inline(always)]
    pub fn shift_lone(&mut self, actor: ActorId, Lone { actor_row, row }: Lone, to: [f32; 2]) {
        self.movers.at[actor_row as usize] = to;
        self.changes.actor(actor.index);
        if self.moving.has_grid(self.movers.group[row as usize]) {
            self.reindex(actor.index);
        }
    }
}
