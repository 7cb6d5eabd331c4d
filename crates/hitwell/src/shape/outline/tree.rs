//! A tree of boxes over an outline's pieces, so that a search costs what it finds.

use crate::math::{Aabb, Both, V};
use crate::shape::search::{Goal, Search, best_first};

/// Each node is followed by its first half and then its second. A node over `n` pieces takes `2n - 1` places.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Aabb>,
    /// The pieces, in the order of the leaves.
    order: Vec<u32>,
}

impl Tree {
    pub fn new(pieces: &[Aabb]) -> Tree {
        let mut tree = Tree::default();
        if pieces.len() > 1 {
            tree.nodes.reserve_exact(2 * pieces.len() - 1);
            tree.grow(pieces, &mut (0..pieces.len() as u64).collect::<Vec<_>>());
        }
        tree
    }

    /// The low half of each key is a piece's index, and the high half is room to sort them by.
    fn grow(&mut self, pieces: &[Aabb], keys: &mut [u64]) {
        let bounds = |key: u64| pieces[key as u32 as usize];
        let all = keys.iter().fold(Aabb::EMPTY, |all, &key| all.join(bounds(key)));
        self.nodes.push(all);
        if let [key] = *keys {
            return self.order.push(key as u32);
        }
        let spread = Aabb::of(keys.iter().map(|&key| bounds(key).center()));
        for key in &mut *keys {
            let from_first = bounds(*key).center() - spread.min;
            let along = if spread.half().x >= spread.half().y { from_first.x } else { from_first.y };
            *key = u64::from((along as f32).abs().to_bits()) << 32 | u64::from(*key as u32);
        }
        keys.sort_unstable();
        let (first, second) = keys.split_at_mut(keys.len() / 2);
        self.grow(pieces, first);
        self.grow(pieces, second);
    }

    pub fn search(&self, origin: V, search: &Search<'_, impl Goal>, visit: &mut impl FnMut(u32)) {
        if !self.order.is_empty() {
            self.descend(0, &self.order, origin, search, visit);
        }
    }

    fn descend(
        &self,
        node: usize,
        pieces: &[u32],
        origin: V,
        search: &Search<'_, impl Goal>,
        visit: &mut impl FnMut(u32),
    ) {
        if let [index] = pieces {
            return visit(*index);
        }
        let (first, second) = pieces.split_at(pieces.len() / 2);
        let nodes = [node + 1, node + 2 * first.len()];
        let ranks = nodes.both(|node| search.0.rank(self.nodes[node].shifted(origin)));
        best_first(search, ranks, |half| self.descend(nodes[half], [first, second][half], origin, search, visit));
    }
}
