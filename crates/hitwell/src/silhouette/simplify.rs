//! Douglas-Peucker simplification that keeps the topology, after Saalfeld.
//!
//! A chord stands for a chain of corners if it is near enough to them all, and no other corner of the picture lies on
//! it or between the two. Then no two chords cross. All coordinates are whole numbers, so those tests are exact.

use super::trace::Ring;
use crate::Vec2;
use crate::collide::nearest_on_segment;
use crate::math::{Aabb, Both, V, max, min};
use crate::sort::Sort;

/// Every corner of a picture.
pub(super) struct Corners<'a> {
    rings: &'a [Ring],
    /// Each one's place as `[y, x]`, its ring and its index there, in order.
    sorted: Vec<([i32; 2], u32, u32)>,
}

/// The corners of a ring from one index to another. The index past its last corner is its first again.
#[derive(Clone, Copy)]
struct Chain {
    ring: usize,
    from: usize,
    to: usize,
    /// How many splits it has come from.
    depth: usize,
}

impl<'a> Corners<'a> {
    pub fn new(rings: &'a [Ring]) -> Corners<'a> {
        let mut sorted = Vec::new();
        for (ring, number) in rings.iter().zip(0..) {
            sorted.extend(ring.corners.iter().zip(0..).map(|(at, index)| ([at.y as i32, at.x as i32], number, index)));
        }
        sorted.order();
        Corners { rings, sorted }
    }

    pub fn simplified(&self, ring: usize, within: f64) -> Vec<Vec2> {
        let mut kept = Vec::new();
        let mut chains = vec![Chain { ring, from: 0, to: self.rings[ring].corners.len(), depth: 0 }];
        while let Some(chain) = chains.pop() {
            match self.farthest(chain) {
                // The ring and its two halves are always split, so that it keeps an inside.
                Some((index, distance)) if chain.depth < 2 || distance > within || self.is_blocked(chain, distance) => {
                    let chain = Chain { depth: chain.depth + 1, ..chain };
                    chains.extend([Chain { from: index, ..chain }, Chain { to: index, ..chain }]);
                }
                _ => kept.push(self.at(ring, chain.from).round()),
            }
        }
        kept
    }

    fn at(&self, ring: usize, index: usize) -> V {
        let corners = &self.rings[ring].corners;
        corners[index % corners.len()]
    }

    /// The corner that is farthest from the chord, and how far. Of equals the middle one, so that stairs are halved.
    fn farthest(&self, Chain { ring, from, to, .. }: Chain) -> Option<(usize, f64)> {
        let [a, b] = [from, to].both(|index| self.at(ring, index));
        let distance = |at: V| (at - nearest_on_segment(a, b, at)).length();
        let off_middle = |index: usize| (2 * index).abs_diff(from + to);
        (from + 1..to).map(|index| (index, distance(self.at(ring, index)))).max_by(|one, other| {
            (one.1 as f32).total_cmp(&(other.1 as f32)).then(off_middle(other.0).cmp(&off_middle(one.0)))
        })
    }

    /// Whether another corner is on the chord, or between it and the chain, which strays no more than `reach` from it.
    fn is_blocked(&self, chain: Chain, reach: f64) -> bool {
        let Chain { ring, from, to, .. } = chain;
        let [a, b] = [from, to].both(|index| self.at(ring, index));
        let bounds = Aabb::of((from..=to).map(|index| self.at(ring, index)));
        let mut crossings = None;
        let mut others = self.near_line([a, b], reach, bounds).filter(|&(other, index)| {
            (other != ring || !(from..=to).contains(&index)) && ![a, b].contains(&self.at(other, index))
        });
        a == b
            || others.any(|(other, index)| {
                let (at, side) = (self.at(other, index), (b - a).cross(self.at(other, index) - a));
                if side == 0.0 && (at - a).dot(at - b) < 0.0 {
                    return true;
                }
                // Where pixels share only a corner, the chain may pass through this one too. So count the crossings
                // to the left of the pixel that it turns around.
                let count = self.rings[other].corners.len();
                let inward = self.at(other, index + 1) + self.at(other, index + count - 1) - at * 2.0;
                let [x, y] = [at.x as i32 - i32::from(inward.x < 0.0), at.y as i32 - i32::from(inward.y < 0.0)];
                let crossings: &Vec<[i32; 2]> = crossings.get_or_insert_with(|| self.upright_edges(chain));
                let of_chain =
                    crossings.partition_point(|&edge| edge <= [y, x]) - crossings.partition_point(|&edge| edge[0] < y);
                let of_chord = (a.y > y.into()) != (b.y > y.into()) && side * (b.y - a.y) < 0.0;
                (of_chain + usize::from(of_chord)) % 2 == 1
            })
    }

    /// The ring and index of the corners in some bounds that are within `reach` of a line, and a few more.
    fn near_line(&self, [a, b]: [V; 2], reach: f64, bounds: Aabb) -> impl Iterator<Item = (usize, usize)> {
        (bounds.min.y as i32..=bounds.max.y as i32).flat_map(move |y| {
            let (mut left, mut right, along) = (bounds.min.x, bounds.max.x, b - a);
            if along.y != 0.0 {
                let x = a.x + along.x * (f64::from(y) - a.y) / along.y;
                let half = reach * along.length() / along.y.abs() + 1.0;
                (left, right) = (max(left, x - half), min(right, x + half));
            }
            let rest = &self.sorted[self.sorted.partition_point(|corner| corner.0 < [y, left as i32])..];
            let row = rest.iter().take_while(move |corner| corner.0 <= [y, right as i32]);
            row.map(|&(_, ring, index)| (ring as usize, index as usize))
        })
    }

    /// The `[y, x]` of the pixel to the right of each upright step of a chain, in order.
    fn upright_edges(&self, Chain { ring, from, to, .. }: Chain) -> Vec<[i32; 2]> {
        let mut edges = Vec::new();
        for [a, b] in (from..to).map(|index| [self.at(ring, index), self.at(ring, index + 1)]) {
            edges.extend((min(a.y, b.y) as i32..max(a.y, b.y) as i32).map(|y| [y, a.x as i32]));
        }
        edges.order();
        edges
    }
}
