//! Sorts the colliders of one list by their layers and mask, to tell cheaply who has nothing to do with the others.

use crate::broad_phase::{Admits, CollisionMatrix, Wanted, matrix};
use crate::filter::Blockers;
use crate::store::ColliderView;

/// With more kinds than this, the last takes all the rest.
const MAX_KINDS: usize = size_of::<CollisionMatrix>() / size_of::<u16>();

struct Kind {
    /// The unions of its colliders' layers and masks.
    layers: u64,
    mask: u64,
    /// The layers that they are all on.
    shared: u64,
    has_solids: bool,
}

#[derive(Default)]
pub(super) struct Kinds(Vec<Kind>);

impl Kinds {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Counts in a collider.
    #[inline]
    pub fn add(&mut self, layers: u64, mask: u64, is_solid: bool) {
        let nth = self.place(layers, mask);
        if nth == self.0.len() {
            self.0.push(Kind { layers, mask, shared: layers, has_solids: false });
        }
        let kind = &mut self.0[nth];
        (kind.layers, kind.mask, kind.shared) = (kind.layers | layers, kind.mask | mask, kind.shared & layers);
        kind.has_solids |= is_solid;
    }

    #[inline]
    pub fn of(&self, collider: ColliderView<'_>) -> u8 {
        self.place(collider.layers(), collider.mask()) as u8
    }

    #[inline]
    fn place(&self, layers: u64, mask: u64) -> usize {
        let is_same = |kind: &Kind| (kind.layers, kind.mask) == (layers, mask);
        self.0.iter().position(is_same).unwrap_or(self.0.len().min(MAX_KINDS - 1))
    }

    pub fn matrix(&self) -> CollisionMatrix {
        matrix(self.0.len(), &|a, b| {
            let wanted = Wanted { mask: self.0[a].mask, layers: Some(self.0[a].layers), sensors: true };
            wanted.admits(self.0[b].layers, self.0[b].mask)
        })
    }

    pub fn may_be_among(&self, blockers: Blockers) -> bool {
        self.0.iter().any(|kind| kind.has_solids && blockers.may_see_mobile(kind.layers, kind.mask, kind.shared))
    }
}
