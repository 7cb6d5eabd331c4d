//! The pieces that the path of a push-out may not cross.
//!
//! The path may go on through the solid that the body penetrates, from piece to piece across seams. It may not enter
//! through an exposed surface: that of another solid, another wall of the same grid or outline, or a one-way top.

use super::obstacle::Obstacle;
use super::{Pair, Pairs, Penetration};
use crate::collide::distance_within;
use crate::collide::{Minkowski, one_way, witnesses};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::Core;
use crate::shape::PieceKey;
use crate::sort::Sort;

/// A piece that the way goes through.
struct Entry {
    /// How far along the way it is first touched. Negative if the body is sunk in it from the start.
    distance: f64,
    pair: Pair,
    place: V,
    obstacle: Obstacle,
}

impl Penetration<'_> {
    /// The first piece on the straight way to `by` that may not be gone through.
    pub(super) fn first_wall(&self, by: V) -> Option<(Pair, Obstacle)> {
        let start = self.start.filter(|_| by != V::ZERO)?;
        let mut entries = self.entries(by, start.touch);
        entries.order_by(|a, b| a.distance.total_cmp(&b.distance).then(a.pair.cmp(&b.pair)));
        let mut open = Pairs::default();
        for Entry { distance, pair, place, obstacle } in entries {
            if obstacle.one_way.is_some() {
                return Some((pair, obstacle));
            }
            let is_open = distance < 0.0 || open.contains(&with_any_body(pair.solid, pair.piece));
            if !is_open && (self.is_clear_of(pair.solid) || !self.is_on_open_piece(pair, place, &open)) {
                return Some((pair, obstacle));
            }
            open.insert(with_any_body(pair.solid, pair.piece));
        }
        self.first_wall_of_middle(start, by)
    }

    fn entries(&self, by: V, touch: f64) -> Vec<Entry> {
        let (way, pad) = (by / by.length(), self.tol * Tolerance::NEARBY);
        let swept = |bounds: Aabb, by: V| bounds.join(bounds.shifted(by)).padded(pad);
        let mut entries = Vec::new();
        for (index, body) in self.bodies.iter().enumerate() {
            (self.solids)(index, swept(body.bounds(), by), &mut |id, solid| {
                body.each_piece(swept(solid.bounds(), -by), &mut |mine| {
                    let own = self.fattened(mine, V::ZERO);
                    let bounds = own.bounds().padded(pad);
                    let is_shorter_than = |half: V| by.largest() < min(half.x, half.y);
                    let [from, along, fat] = match solid.beam_across(mine, Tolerance { base: pad }) {
                        // What a beam sweeps in a short step is a wider beam.
                        Some([from, along, fat]) if is_shorter_than(solid.bounds_in_shape(bounds).half()) => {
                            [from + by * 0.5, along, fat + by.abs() * 0.5]
                        }
                        _ => [bounds.center(), by, bounds.half()],
                    };
                    solid.pieces_along(from, along, fat, |theirs| {
                        let convex = theirs.convex();
                        let mut obstacle = self.obstacle(Minkowski::new(&convex, &own));
                        obstacle.one_way = (!self.pushes(id, theirs)).then(|| one_way::own_up(solid));
                        let is_passing =
                            || self.bodies.iter().any(|it| one_way::is_inside(it, solid, theirs, self.tol));
                        if obstacle.is_crossed(by) && !(obstacle.one_way.is_some() && is_passing()) {
                            let touched = max(obstacle.span(way).map_or(0.0, |span| span.enter), 0.0);
                            let (at, flat) = (way * touched, self.tol * Tolerance::LEVEL);
                            let (_, place) = witnesses(convex.core(), own.core(), at, obstacle.gap(at).normal, flat);
                            let distance = if obstacle.gap(V::ZERO).distance < -touch { -1.0 } else { touched };
                            let pair = Pair { solid: id, piece: theirs.key(), body: (index, mine.key()) };
                            entries.push(Entry { distance, pair, place, obstacle });
                        }
                        if self.spend(Self::OBSTACLE_COST) { 1.0 } else { -1.0 }
                    });
                });
            });
        }
        entries
    }

    /// Whether a piece is entered across a seam: at a place on a piece that the path is already allowed in.
    fn is_on_open_piece(&self, pair: Pair, place: V, open: &Pairs) -> bool {
        let reach = self.tol * Tolerance::CORNER;
        let near = Aabb::around(place, V::splat(reach));
        let mut found = false;
        (self.solids)(pair.body.0, near, &mut |id, solid| {
            found |= id == pair.solid
                && solid.any_piece(near, &mut |piece| {
                    open.contains(&with_any_body(id, piece.key()))
                        && distance_within(Core::point(&place), piece.convex().core(), reach).is_some()
                });
        });
        found
    }
}

/// A piece that is open to one body is open to all.
fn with_any_body(solid: u32, piece: PieceKey) -> Pair {
    Pair { solid, piece, body: Default::default() }
}
