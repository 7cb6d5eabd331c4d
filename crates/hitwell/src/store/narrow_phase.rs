//! The store as the pair finder sees it.

use super::{Store, Wanted};
use crate::broad_phase::{Colliders, Index, Item};
use crate::math::{Aabb, Tolerance};
use crate::shape::Placed;

impl Colliders for Store {
    #[inline]
    fn index(&self) -> &Index {
        &self.index
    }

    #[inline]
    fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    #[inline]
    fn of_actor(&self, actor: u32) -> impl Iterator<Item = u32> {
        self.actor_at(actor).colliders().map(|collider| collider.index)
    }

    #[inline]
    fn row(&self, collider: u32) -> Option<u32> {
        self.collider_at(collider).row()
    }

    #[inline]
    fn placed(&self, collider: u32) -> Placed<'_> {
        self.collider_at(collider).placed()
    }

    #[inline]
    fn is_strict(&self, collider: u32) -> bool {
        self.collider_at(collider).is_strict()
    }

    #[inline]
    fn can_meet(&self, a: u32, b: u32) -> bool {
        self.collider_at(a).can_meet(self.collider_at(b))
    }

    #[inline]
    fn overlaps(&self, a: u32, b: u32) -> bool {
        self.collider_at(a).overlaps(self.collider_at(b))
    }

    #[inline]
    fn has_compounds(&self) -> bool {
        self.compounds > 0
    }

    #[inline]
    fn has_ignores(&self) -> bool {
        Store::has_ignores(self)
    }

    #[inline]
    fn fixed_near<'a>(&'a self, bounds: Aabb, wanted: Wanted, visit: impl FnMut(Item<'a>)) {
        Store::fixed_near(self, bounds, wanted, visit);
    }
}
