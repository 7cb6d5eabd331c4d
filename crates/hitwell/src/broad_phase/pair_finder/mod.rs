//! Finds the pairs of colliders that have begun or ceased to overlap, at a cost that follows what has changed.
//!
//! A mover and a fixed collider are the business of [`FixedPairs`]. For two movers there are two ways. While few move,
//! each that did searches the index for its neighbours. While many do, [`MovingPairs`] tests them all in a vector pass.

mod candidates;
mod fixed;
mod moving;
mod pair;
mod pair_set;
mod proxies;
mod row;

pub(crate) use pair::{Difference, Pair};
pub(crate) use pair_set::PairSet;

use super::{Found, Index, Item, Wanted};
use crate::math::{Aabb, Tolerance};
use crate::shape::Placed;
use fixed::FixedPairs;
use moving::MovingPairs;

/// A pair list is dear to set up, so it is only let go after this many ticks in a row with few changes.
const PATIENCE: u32 = 16;

/// All that the finder may ask of a world. Colliders and actors go by their indices.
pub(crate) trait Colliders: Sync {
    fn index(&self) -> &Index;
    fn tolerance(&self) -> Tolerance;
    fn of_actor(&self, actor: u32) -> impl Iterator<Item = u32>;
    /// Its row among the movers, unless it is fixed, disabled or gone.
    fn row(&self, collider: u32) -> Option<u32>;
    fn placed(&self, collider: u32) -> Placed<'_>;
    fn is_strict(&self, collider: u32) -> bool;
    fn can_meet(&self, a: u32, b: u32) -> bool;
    /// Whether their shapes do. Every faster test here must agree with this one.
    fn overlaps(&self, a: u32, b: u32) -> bool;
    /// Whether any actor has several colliders.
    fn has_compounds(&self) -> bool;
    /// Whether any two actors ignore each other.
    fn has_ignores(&self) -> bool;
    /// Visits what is fixed and meets a box, in the groups that may hold what is wanted.
    fn fixed_near<'a>(&'a self, bounds: Aabb, wanted: Wanted, visit: impl FnMut(Item<'a>));
}

/// Who overlapped at the last tick.
#[derive(Clone, Default)]
pub(crate) struct PairFinder {
    fixed: FixedPairs,
    /// The pairs of movers are in one of these two.
    many: Option<Box<MovingPairs>>,
    few: PairSet,
    calm_ticks: u32,
    /// Pairs of any kind that are known to have overlapped, but that none of the above has looked at yet.
    inherited: Vec<Pair>,
}

impl PairFinder {
    /// For a world in which every mover counts as new.
    pub fn from_pairs(inherited: Vec<Pair>) -> PairFinder {
        PairFinder { inherited, ..PairFinder::default() }
    }

    /// Each once, in no order.
    pub fn to_pairs(&self) -> Vec<Pair> {
        let mut pairs = self.inherited.clone();
        self.fixed.list_overlapping(&mut pairs);
        self.many.iter().for_each(|many| many.list_overlapping(&mut pairs));
        self.few.list(&mut pairs);
        pairs
    }

    /// Catches up with the world, and sets `difference` to the pairs that have ended and begun, each in order.
    pub fn update(&mut self, world: &impl Colliders, difference: &mut Difference) {
        difference.lost.clear();
        difference.found.clear();
        difference.lost.extend(std::mem::take(&mut self.inherited));
        if world.index().changes.any() {
            self.update_moving(world, difference);
            self.fixed.update(world, difference);
        }
        difference.settle();
    }

    /// Whether a pair overlaps, once the finder has caught up with the world.
    #[inline]
    pub fn contains(&self, world: &impl Colliders, pair: Pair) -> bool {
        let [a, b] = pair.indices();
        match (world.row(a), world.row(b)) {
            (Some(row), None) => self.fixed.contains(row, b),
            (None, Some(row)) => self.fixed.contains(row, a),
            _ => world.can_meet(a, b) && world.overlaps(a, b),
        }
    }

    fn update_moving(&mut self, world: &impl Colliders, difference: &mut Difference) {
        let any_meet = world.index().moving.meeting(&world.index().moving) != 0;
        let is_busy = any_meet && world.index().changes.many;
        self.calm_ticks = if is_busy { 0 } else { self.calm_ticks.saturating_add(1) };
        if let Some(many) = self.many.take_if(|_| !any_meet || self.calm_ticks > PATIENCE) {
            let mut pairs = Vec::new();
            many.list_overlapping(&mut pairs);
            self.few = PairSet::new(&pairs);
        }
        if is_busy || !any_meet {
            std::mem::take(&mut self.few).list(&mut difference.lost);
        }
        if is_busy || self.many.is_some() {
            self.many.get_or_insert_default().update(world, difference);
        } else if any_meet {
            self.update_few(world, difference);
        }
    }

    fn update_few(&mut self, world: &impl Colliders, difference: &mut Difference) {
        let (index, mut own, mut near) = (world.index(), Difference::default(), Found::new());
        let mut changed = index.changes.colliders.clone();
        for &actor in &index.changes.actors {
            changed.extend(world.of_actor(actor));
        }
        changed.sort_unstable();
        changed.dedup();
        for mine in changed {
            own.lost.extend(self.few.of(mine).map(|other| Pair::new(mine, other)));
            if let Some(row) = world.row(mine) {
                let wanted = index.moving.wanted_by(index.movers.group[row as usize]);
                index.movers_near(index.movers.aabb(row).rect(0.0), wanted, &mut near);
                let met =
                    near.edit().drain(..).filter(|&other| world.can_meet(mine, other) && world.overlaps(mine, other));
                own.found.extend(met.map(|other| Pair::new(mine, other)));
            }
        }
        own.settle();
        self.few.apply(&own.lost, &own.found);
        difference.lost.extend(own.lost);
        difference.found.extend(own.found);
    }
}
