//! Where a sight is taken from: clear of every surface, so that each edge plainly faces it or does not.

use crate::collide::{Gap, gap, one_way};
use crate::math::{Aabb, Tolerance, V, chord_ends, min};
use crate::shape::{Convex, Core};
use crate::store::ColliderView;

pub(super) struct Eye {
    pub at: V,
    pub radius: f64,
    pub tol: f64,
}

impl Eye {
    /// An eye on a surface is lifted off it by about the tolerance. There is none inside a solid or on a buried seam.
    pub fn new(at: V, radius: f64, tol: f64, in_reach: &[(f64, ColliderView<'_>)]) -> Option<Eye> {
        let (eye, near) = (Eye { at, radius, tol }, tol * Tolerance::NEARBY);
        let mut solids: Vec<Convex> = Vec::new();
        for &(_, collider) in in_reach.iter().take_while(|(distance, _)| *distance <= near) {
            let placed = collider.placed();
            placed.each_piece(Aabb::around(at, V::splat(near)), &mut |piece| {
                let convex = piece.convex();
                let is_on_top = |up| {
                    let Gap { distance, normal } = gap(Core::point(&at), convex.core(), up);
                    distance >= -tol * Tolerance::TOUCH && one_way::blocks(up, normal)
                };
                if !convex.core().is_line() && collider.one_way_up(piece.one_way).is_none_or(is_on_top) {
                    solids.push(convex);
                }
            });
        }
        let clearance = |at: V| {
            solids.iter().map(|solid| gap(Core::point(&at), solid.core(), V::UP).distance).fold(f64::INFINITY, min)
        };
        // An eye that is this clear is in no seam.
        let enough = tol * Tolerance::THIN;
        match clearance(at) {
            clear if clear >= enough => Some(eye),
            clear if clear < -tol => None,
            _ => [1.0, 2.0, 4.0].into_iter().find_map(|step| {
                let place = |way: V| at + way * (step * tol);
                let open: Vec<V> = chord_ends(360.0).skip(1).filter(|&way| clearance(place(way)) >= enough).collect();
                // Only from straight out of a sharp corner are both its sides seen.
                let middle = open.iter().fold(V::ZERO, |sum, &way| sum + way);
                let way = open.into_iter().max_by(|a, b| a.dot(middle).total_cmp(&b.dot(middle)))?;
                Some(Eye { at: place(way), ..eye })
            }),
        }
    }

    /// Whether a piece is a line that the eye is on. As for a ray, there is then no side of it to be on.
    pub fn is_on_line(&self, core: Core<'_>) -> bool {
        core.is_line() && gap(Core::point(&self.at), core, V::UP).distance <= self.tol * Tolerance::HAIR
    }
}
