//! A best-first search for the point nearest to the origin that is in no obstacle and behind no wall.
//!
//! That point is the foot of a perpendicular on an edge or arc, or the intersection of two such curves. Candidates are
//! tried nearest first. One that turns out to be in an unknown obstacle adds that obstacle, and with it new candidates.

use super::obstacle::{Curve, Obstacle};
use super::{Pair, Pairs, Penetration};
use crate::collide::Minkowski;
use crate::math::{Tolerance, V};
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

#[derive(Clone, Copy)]
struct Candidate {
    /// The distance in steps too small to matter, then downwardness and leftwardness, which break ties.
    rank: [f64; 3],
    at: V,
    /// For the foot of a perpendicular, the unit vector from the origin. Zero for an intersection.
    onward: V,
}

struct Search<'a> {
    penetration: &'a Penetration<'a>,
    limit: f64,
    /// Every place nearer than this has been ruled out.
    done: f64,
    candidates: BinaryHeap<Reverse<Candidate>>,
    known: Pairs,
    /// The obstacles that reach beyond `done`, each with how far.
    live: Vec<(Obstacle, f64)>,
    /// The edges of the regions that walls hide from the origin.
    shadows: Vec<Curve>,
}

impl Penetration<'_> {
    /// The shortest step, of at most `limit`, that frees the bodies.
    pub fn nearest(&self, limit: f64) -> Option<V> {
        let (candidates, known, live, shadows) = Default::default();
        let mut search =
            Search { penetration: self, limit: limit + self.slack, done: 0.0, candidates, known, live, shadows };
        search.propose(V::ZERO, false);
        while let Some(Reverse(next)) = search.candidates.pop() {
            if !self.spend(1 + search.live.len() / 16) {
                break;
            }
            if search.rules_out(next) {
                continue;
            }
            search.done = next.at.length() - self.tol * Tolerance::NEARBY;
            if let Some((pair, sum)) = search.deepest_unknown(next.at) {
                search.add(pair, self.obstacle(sum), self.is_clear_of(pair.solid));
                search.candidates.push(Reverse(next));
            } else if let Some((pair, wall)) = self.first_wall(next.at) {
                search.add(pair, wall, true);
            } else {
                return self.has_effort().then_some(next.at);
            }
        }
        None
    }
}

impl Search<'_> {
    fn rules_out(&self, Candidate { at, onward, .. }: Candidate) -> bool {
        let mut obstacles = self.live.iter().rev().map(|(obstacle, _)| obstacle);
        obstacles.clone().any(|obstacle| obstacle.holds(at, onward, self.penetration.slack))
            || obstacles.any(|obstacle| obstacle.is_wall && self.penetration.spend(1) && obstacle.is_crossed(at))
    }

    fn deepest_unknown(&self, at: V) -> Option<(Pair, Minkowski)> {
        let mut deepest: Option<(f64, Pair, Minkowski)> = None;
        self.penetration.each_near_pair(at, &mut |pair, sum| {
            let distance = sum.gap(at).distance;
            let is_deeper = deepest.as_ref().is_none_or(|best| (distance, pair) < (best.0, best.1));
            if is_deeper && distance < -self.penetration.slack * Tolerance::EXACT && !self.known.contains(&pair) {
                deepest = Some((distance, pair, sum));
            }
        });
        deepest.map(|(_, pair, sum)| (pair, sum))
    }

    fn add(&mut self, pair: Pair, mut new: Obstacle, is_wall: bool) {
        let Penetration { slack, tol, up, .. } = *self.penetration;
        self.known.insert(pair);
        self.live.retain(|(_, reach)| *reach >= self.done);
        new.trace();
        new.is_wall = is_wall;
        let shadow = if is_wall { new.shadow(tol) } else { Vec::new() };

        let mut crossings = Vec::new();
        let mut cross = |ours: &[Curve], theirs: &[Curve]| {
            self.penetration.spend(ours.len() * theirs.len() / 16);
            for (one, other) in ours.iter().flat_map(|one| theirs.iter().map(move |other| (one, other))) {
                one.crossings(other, slack, |point| crossings.push(point));
            }
        };
        cross(&new.outline, &self.shadows);
        for (old, _) in &self.live {
            cross(&shadow, &old.outline);
            if old.bounds.padded(slack).meets(new.bounds) {
                cross(&new.outline, &old.outline);
            }
        }
        crossings.into_iter().for_each(|point| self.propose(point, false));
        new.outline.iter().filter_map(|curve| curve.foot(up, slack)).for_each(|foot| self.propose(foot, true));

        self.shadows.extend(shadow);
        let reach = if is_wall { f64::INFINITY } else { new.reach() };
        self.live.push((new, reach));
    }

    fn propose(&mut self, at: V, is_foot: bool) {
        let distance = at.length();
        if (self.done..=self.limit).contains(&distance) {
            let steps = (distance / (self.penetration.slack * Tolerance::EXACT)).round();
            let rank = [steps, 0.0 - at.dot(self.penetration.up) + 0.0, 0.0 - at.x];
            let onward = if is_foot && distance > 0.0 { at / distance } else { V::ZERO };
            self.candidates.push(Reverse(Candidate { rank, at, onward }));
        }
    }
}

impl Ord for Candidate {
    /// A foot comes before a crossing that is as near, because it is the more exact.
    fn cmp(&self, other: &Candidate) -> Ordering {
        let by = |index: usize| self.rank[index].total_cmp(&other.rank[index]);
        by(0).then((self.onward == V::ZERO).cmp(&(other.onward == V::ZERO))).then(by(1)).then(by(2))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Candidate) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Candidate) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}
