//! Joins trapezoids, which come from left to right, into larger convex pieces.

use super::edge::Edge;
use crate::math::V;
use rustc_hash::FxHashMap;

/// The top or the bottom of a piece, from left to right.
struct Chain {
    points: Vec<V>,
    way: V,
}

impl Chain {
    fn new(edge: &Edge, from: f64, to: f64) -> Chain {
        Chain { points: vec![at(edge, from), at(edge, to)], way: edge.way() }
    }

    fn turn(&self, edge: &Edge) -> f64 {
        self.way.cross(edge.way())
    }

    fn extend(&mut self, edge: &Edge, to: f64) {
        if self.turn(edge) == 0.0 {
            self.points.pop();
        }
        self.points.push(at(edge, to));
        self.way = edge.way();
    }
}

pub(super) struct Columns {
    most: usize,
    pieces: Vec<[Chain; 2]>,
    /// Pieces by their right side.
    by_side: FxHashMap<[u64; 3], usize>,
    /// Where the outline doubles back on itself, with no area.
    lines: Vec<Vec<V>>,
}

impl Columns {
    pub fn new(most: usize) -> Columns {
        Columns { most, pieces: Vec::new(), by_side: FxHashMap::default(), lines: Vec::new() }
    }

    pub fn add_line(&mut self, from: V, to: V) {
        self.lines.push(vec![from, to]);
    }

    /// Adds what is between two edges from one x to another.
    pub fn add(&mut self, low: &Edge, high: &Edge, from: f64, to: f64) {
        let side = |x: f64| [x, at(low, x).y, at(high, x).y].map(f64::to_bits);
        let takes_it = |[under, over]: &[Chain; 2]| {
            let new_corners = usize::from(under.turn(low) != 0.0) + usize::from(over.turn(high) != 0.0);
            let fits = under.points.len() + over.points.len() + new_corners <= self.most;
            fits && under.turn(low) >= 0.0 && over.turn(high) <= 0.0
        };
        let index = match self.by_side.remove(&side(from)).filter(|&index| takes_it(&self.pieces[index])) {
            Some(index) => {
                self.pieces[index][0].extend(low, to);
                self.pieces[index][1].extend(high, to);
                index
            }
            None => {
                self.pieces.push([Chain::new(low, from, to), Chain::new(high, from, to)]);
                self.pieces.len() - 1
            }
        };
        if at(low, to).y < at(high, to).y {
            self.by_side.insert(side(to), index);
        }
    }

    pub fn finish(self) -> Vec<Vec<V>> {
        let ring = |[under, over]: [Chain; 2]| {
            let mut ring = under.points;
            let (first, last) = (ring[0], ring[ring.len() - 1]);
            // A side of no height is a single corner.
            let is_corner = |point: &V| [first, last].iter().all(|end| point.x != end.x || point.y > end.y);
            ring.extend(over.points.into_iter().rev().filter(is_corner));
            ring
        };
        self.pieces.into_iter().map(ring).chain(self.lines).collect()
    }
}

/// The point of an edge at this x: exact at its ends, and all along a level one.
fn at(edge: &Edge, x: f64) -> V {
    let nearer = if x - edge.from.x <= edge.to.x - x { edge.from } else { edge.to };
    V::new(x, nearer.y + (x - nearer.x) * edge.way().y / edge.way().x)
}
