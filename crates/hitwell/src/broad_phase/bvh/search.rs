//! Searches all the trees of a BVH: by box, or nearest first.

use super::{Bvh, Node};
use crate::broad_phase::aabb_x16::LANES;
use crate::broad_phase::probe::{NearestFirst, Probe};
use crate::broad_phase::simd::{Simd, dispatch, u32x8};
use crate::broad_phase::{Aabb32, Found};
use std::hint::select_unpredictable;

/// Enough levels for all the ids that there can be.
const DEPTH: usize = 7;
/// A search goes breadth first, so that nodes need not wait for each other, until it has listed so many. It then goes
/// depth first, which needs little room.
const BREADTH: usize = 2 * LANES;
const IDS: usize = BREADTH + DEPTH * LANES;

/// A search by box. Its slots hold nodes to visit up to `pending`, and ids from `IDS` up to `found`.
struct Work {
    slots: [u32; IDS + 3 * LANES],
    pending: usize,
    found: usize,
}

/// Is told of the boxes of a leaf before any of them is visited.
pub(crate) type Prefetch<'a> = &'a dyn Fn(&[u32]);

impl Bvh {
    /// Adds the boxes that meet this one.
    pub fn near(&self, rect: Aabb32, found: &mut Found) {
        dispatch!(simd => self.descend(simd, rect, found));
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, rect: Aabb32, found: &mut Found) {
        let mut work = Work { slots: [0; _], pending: self.trees.len(), found: IDS };
        work.slots[..LANES].iter_mut().zip(&self.trees).for_each(|(slot, tree)| *slot = tree.root as u32);
        let mut done = 0;
        while done < work.pending && work.pending <= BREADTH {
            work.visit(simd, &self.nodes[work.slots[done] as usize], rect, found);
            done += 1;
        }
        while done < work.pending {
            work.pending -= 1;
            work.visit(simd, &self.nodes[work.slots[work.pending] as usize], rect, found);
        }
        work.flush(found);
    }

    /// Visits the boxes within `limit`, roughly nearest first. `visit` may lower that, and this returns what it comes to.
    #[inline]
    pub fn nearest_first(
        &self,
        (probe, limit): (&impl Probe, f64),
        prefetch: Prefetch<'_>,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        let mut search = NearestFirst::new(probe, limit, visit);
        self.trees.iter().for_each(|tree| self.visit(tree.root, &mut search, prefetch));
        search.exact_limit
    }

    fn visit<P: Probe>(&self, place: usize, search: &mut NearestFirst<'_, P>, prefetch: Prefetch<'_>) {
        let node = &self.nodes[place];
        if node.is_leaf {
            prefetch(&node.ids);
        }
        dispatch!(simd => {
            let mut ranking = search.probe.ranking(simd, &node.boxes, node.filled, search.limit);
            while let Some(lane) = ranking.take(search.limit) {
                match node.is_leaf {
                    true => search.visit_box(node.ids[lane]),
                    false => self.visit(node.ids[lane] as usize, search, prefetch),
                }
            }
        });
    }
}

impl Work {
    /// Lists a node's children, or a leaf's ids, whose boxes meet `rect`. A branch on `is_leaf` would be mispredicted.
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, node: &Node, rect: Aabb32, found: &mut Found) {
        let [low, high] = node.boxes.meeting(simd, node.filled, rect).to_le_bytes();
        let start = select_unpredictable(node.is_leaf, self.found, self.pending);
        let middle = start + low.count_ones() as usize;
        u32x8::from_slice(simd, &node.ids, 0).compress_into(low, &mut self.slots, start);
        u32x8::from_slice(simd, &node.ids, 8).compress_into(high, &mut self.slots, middle);
        let end = middle + high.count_ones() as usize;
        (self.found, self.pending) = select_unpredictable(node.is_leaf, (end, self.pending), (self.found, end));
        if self.found > IDS + 2 * LANES {
            self.flush(found);
        }
    }

    #[inline(always)]
    fn flush(&mut self, found: &mut Found) {
        self.slots[IDS..std::mem::replace(&mut self.found, IDS)].iter().for_each(|&id| found.push(id));
    }
}
