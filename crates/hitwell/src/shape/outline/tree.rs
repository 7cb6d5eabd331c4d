//! A tree of boxes over an outline's pieces, so that a search costs what it finds.

use crate::math::{Aabb, Both, V};
use crate::shape::search::{Search, best_first};

/// Each node is followed by its first half and then its second. A node over `n` pieces takes `2n - 1` places.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Aabb>,
    /// The pieces, in the order of the leaves.
    order: Vec<u32>,
}

impl Tree {
    pub fn new(pieces: impl ExactSizeIterator<Item = Aabb>) -> Tree {
        let mut tree = Tree::default();
        if pieces.len() > 1 {
            tree.nodes.reserve_exact(2 * pieces.len() - 1);
            tree.grow(&mut pieces.zip(0..).collect::<Vec<_>>());
        }
        tree
    }

    fn grow(&mut self, pieces: &mut [(Aabb, u32)]) {
        self.nodes.push(pieces.iter().fold(Aabb::EMPTY, |all, piece| all.join(piece.0)));
        if let [(_, index)] = pieces {
            return self.order.push(*index);
        }
        let spread = Aabb::of(pieces.iter().map(|piece| piece.0.center())).half();
        let key = |bounds: Aabb| if spread.x >= spread.y { bounds.center().x } else { bounds.center().y };
        let middle = pieces.len() / 2;
        pieces.select_nth_unstable_by(middle, |a, b| key(a.0).total_cmp(&key(b.0)).then(a.1.cmp(&b.1)));
        let (first, second) = pieces.split_at_mut(middle);
        self.grow(first);
        self.grow(second);
    }

    pub fn search(&self, origin: V, search: &impl Search, visit: &mut impl FnMut(u32)) {
        if !self.order.is_empty() {
            self.descend(0, &self.order, origin, search, visit);
        }
    }

    fn descend(&self, node: usize, pieces: &[u32], origin: V, search: &impl Search, visit: &mut impl FnMut(u32)) {
        if let [index] = pieces {
            return visit(*index);
        }
        let (first, second) = pieces.split_at(pieces.len() / 2);
        let nodes = [node + 1, node + 2 * first.len()];
        let ranks = nodes.both(|node| search.rank(self.nodes[node].shifted(origin)));
        best_first(search, ranks, |half| self.descend(nodes[half], [first, second][half], origin, search, visit));
    }
}
