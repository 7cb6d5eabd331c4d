//! Polygons and polylines: checked and cut into convex pieces once, when they are made.

mod columns;
mod edge;
mod split;
mod tree;

use super::search::{Goal, Search};
use crate::error::{Error, Result, check_point};
use crate::math::{Aabb, Tolerance, V, Vec2};
use smallvec::SmallVec;
use std::sync::OnceLock;
use tree::Tree;

pub(crate) const MAX_POINTS: usize = 65_536;

/// A convex polygon stays in one piece up to this many corners.
const MAX_WHOLE: usize = 64;

/// Other pieces have no more corners than a `Convex` holds without allocating.
const MAX_PIECE: usize = 8;

pub(super) struct Outline {
    /// The corners of all the pieces, one piece after another.
    corners: SmallVec<[V; 8]>,
    /// Where each piece starts among the corners, and where the last one ends.
    starts: Vec<u32>,
    tree: Tree,
    pub bounds: Aabb,
    /// Whether the pieces add up to a convex shape.
    pub is_convex: bool,
    /// The size of the shortest edge of any piece.
    shortest: f64,
    given: Vec<Vec2>,
    fault: Option<Box<Error>>,
    pub digest: OnceLock<u64>,
}

impl Outline {
    pub fn polygon(points: &mut dyn Iterator<Item = [f32; 2]>) -> Outline {
        Outline::new(points, "points in a polygon", 3, |outline, mut ring| {
            while ring.len() > 1 && are_one(ring[0], ring[ring.len() - 1]) {
                ring.pop();
            }
            if ring.len() < 3 {
                outline.add(&ring);
                return Ok(());
            }
            outline.is_convex = turns_one_way(&ring);
            let most = if outline.is_convex && ring.len() <= MAX_WHOLE { usize::MAX } else { MAX_PIECE };
            let pieces = split::into_convex(&ring, most).map_err(|at| Error::SelfCrossing { near: at.round() })?;
            pieces.iter().for_each(|piece| outline.add(piece));
            Ok(())
        })
    }

    pub fn polyline(points: &mut dyn Iterator<Item = [f32; 2]>) -> Outline {
        Outline::new(points, "points in a polyline", 2, |outline, chain| {
            chain.windows(chain.len().min(2)).for_each(|ends| outline.add(ends));
            Ok(())
        })
    }

    pub fn refused(fault: Error) -> Outline {
        Outline { fault: Some(Box::new(fault)), ..Outline::polygon(&mut std::iter::empty()) }
    }

    fn new(
        points: &mut dyn Iterator<Item = [f32; 2]>,
        name: &'static str,
        least: usize,
        cut: fn(&mut Outline, Vec<V>) -> Result<()>,
    ) -> Outline {
        // The iterator may be endless, so what is past the limit is never read.
        let given: Vec<Vec2> = (&mut *points).take(MAX_POINTS + 1).map(Vec2::from).collect();
        let count = (given.len() as u64).saturating_add(match points.size_hint() {
            (left, Some(most)) if left == most => left as u64,
            _ => 0,
        });
        let checked = match given.len() {
            few if few < least => Err(Error::TooFew { name, count, least: least as u64 }),
            many if many > MAX_POINTS => Err(Error::TooMany { name, count, limit: MAX_POINTS as u64 }),
            _ => given.iter().try_for_each(|&point| check_point("a point's coordinate", point.into()).map(drop)),
        };
        let mut distinct: Vec<V> = given.iter().map(|&point| point.into()).collect();
        distinct.dedup_by(|next, last| are_one(*last, *next));
        let mut outline = Outline {
            corners: SmallVec::new(),
            starts: vec![0],
            tree: Tree::default(),
            bounds: Aabb::of_list(&distinct),
            is_convex: false,
            shortest: f64::INFINITY,
            given,
            fault: None,
            digest: OnceLock::new(),
        };
        outline.fault = checked.and_then(|()| cut(&mut outline, distinct)).err().map(Box::new);
        let count = outline.starts.len() as u32 - 1;
        outline.is_convex |= count == 1;
        outline.tree = Tree::new(&(0..count).map(|index| Aabb::of_list(outline.piece(index))).collect::<Vec<_>>());
        outline
    }

    fn add(&mut self, piece: &[V]) {
        let sides = super::Core { points: piece, radius: 0.0 }.sides();
        self.shortest = sides.fold(self.shortest, |shortest, (a, b)| shortest.min((b - a).largest()));
        self.corners.extend_from_slice(piece);
        self.starts.push(self.corners.len() as u32);
    }

    pub fn given(&self) -> &[Vec2] {
        &self.given
    }

    pub fn check(&self) -> Result<()> {
        self.fault.as_deref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Whether no edge is so short that rounding would decide its direction this far from the origin.
    #[inline]
    pub fn is_coarse(&self, distance: f64) -> bool {
        self.shortest > 4.0 * distance * Tolerance::NOISE + Tolerance::SPECK
    }

    pub fn piece_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Its corners, if it is a single piece.
    #[inline]
    pub fn whole(&self) -> Option<&[V]> {
        (self.starts.len() == 2).then_some(&self.corners)
    }

    #[inline]
    fn piece(&self, index: u32) -> &[V] {
        &self.corners[self.starts[index as usize] as usize..self.starts[index as usize + 1] as usize]
    }

    /// Visits the index and corners of each piece that the search wants, with the outline moved to `origin`.
    #[inline]
    pub fn search(&self, origin: V, search: &Search<'_, impl Goal>, visit: &mut impl FnMut(u32, &[V])) {
        match self.whole() {
            Some(corners) => visit(0, corners),
            None => self.tree.search(origin, search, &mut |index| visit(index, self.piece(index))),
        }
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Outline) -> bool {
        std::ptr::eq(self, other) || self.given == other.given
    }
}

/// Whether two neighbouring points differ by rounding alone, as the ends of a ring made with a sine often do.
fn are_one(a: V, b: V) -> bool {
    (a - b).largest() <= a.largest() * Tolerance::WELD
}

fn turns_one_way(ring: &[V]) -> bool {
    let at = |index: usize| ring[index % ring.len()];
    let turns = || (0..ring.len()).map(|i| (at(i + 1) - at(i), at(i + 2) - at(i + 1)));
    let doubles_back = turns().any(|(a, b)| a.cross(b) == 0.0 && a.dot(b) < 0.0);
    !doubles_back && (turns().all(|(a, b)| a.cross(b) >= 0.0) || turns().all(|(a, b)| a.cross(b) <= 0.0))
}
