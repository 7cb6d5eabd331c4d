//! Whether a shape lies wholly within colliders, taken together.
//!
//! What is not yet known to be covered is kept as convex cells. The piece that holds the middle of a cell is cut out
//! of it, which leaves smaller cells, until none is left or one's middle is in the shape and in no piece. A round
//! side is cut by tangents, only where a cell has a corner beyond it. Every piece counts as a little larger than it
//! is, which closes seams and means that no piece is cut out of the same place twice.

use crate::collide::{Gap, gap};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V};
use crate::shape::{Convex, Core, PieceKey, Placed, Points};
use crate::store::Store;

pub(crate) fn covered(store: &Store, probe: &Placed, filter: QueryFilter<'_>) -> bool {
    !probe.any_piece(Aabb::EVERYWHERE, &mut |piece| !covers(store, &piece.convex(), filter))
}

fn covers(store: &Store, probe: &Convex, filter: QueryFilter<'_>) -> bool {
    let Aabb { min, max } = probe.bounds();
    let tol = store.tolerance().within(probe.bounds());
    let (margin, hair) = (tol * Tolerance::COVER, tol * Tolerance::LEVEL);
    let mut cells = vec![Points::from_slice(&[min, V::new(max.x, min.y), max, V::new(min.x, max.y)])];
    while let Some(mut cell) = cells.pop() {
        let middle = cell.iter().fold(V::ZERO, |sum, &corner| sum + corner) / cell.len() as f64;
        let outside = gap_at(middle, probe);
        if outside.distance > hair {
            split(&mut cell, middle - outside.normal * (outside.distance - hair * 0.5), outside.normal);
            cells.extend((!cell.is_empty()).then_some(cell));
            continue;
        }
        let Some(piece) = piece_at(store, middle, margin - hair, filter) else { return false };
        let gaps = probe.points.iter().map(|&point| (point, gap_at(point, &piece)));
        let Some((point, farthest)) = gaps.max_by(|a, b| a.1.distance.total_cmp(&b.1.distance)) else { break };
        if farthest.distance + probe.radius <= margin {
            return true;
        }
        // A round piece takes many cuts, and what sticks out of it farthest is most often bare.
        if piece.radius > 0.0 && piece_at(store, point + farthest.normal * probe.radius, tol, filter).is_none() {
            return false;
        }
        cut_out(&piece, cell, margin, tol, &mut cells);
    }
    true
}

fn gap_at(point: V, piece: &Convex) -> Gap {
    gap(Core::point(&point), piece.core(), V::UP)
}

/// Of the pieces within `reach` of a point, the one that it is deepest in.
fn piece_at(store: &Store, point: V, reach: f64, filter: QueryFilter<'_>) -> Option<Convex> {
    let near = Aabb::around(point, V::splat(reach));
    let mut best: Option<((f64, u32, PieceKey), Convex)> = None;
    store.near(near, filter.wanted(), |collider| {
        if filter.sees(collider) {
            collider.placed().each_run(near, &mut |piece| {
                let convex = piece.convex();
                let rank = (gap_at(point, &convex).distance, collider.id().index, piece.key());
                if rank.0 <= reach && best.as_ref().is_none_or(|best| rank < best.0) {
                    best = Some((rank, convex));
                }
            });
        }
    });
    best.map(|(_, piece)| piece)
}

/// Adds to `cells` the parts of one that are more than `margin` from a piece. The rest is within `tol` of it.
fn cut_out(piece: &Convex, mut cell: Points, margin: f64, tol: f64, cells: &mut Vec<Points>) {
    let mut cut = |cell: &mut Points, on_surface: V, normal: V| {
        cells.extend(Some(split(cell, on_surface + normal * margin, normal)).filter(|beyond| !beyond.is_empty()));
    };
    for (a, b) in piece.core().sides().filter(|(a, b)| a != b) {
        let normal = (a - b).perp() / (a - b).length();
        cut(&mut cell, a + normal * piece.radius, normal);
    }
    // A cut puts its new corners no earlier in the cell than the first that it takes away.
    let mut nth = 0;
    while let Some(&corner) = cell.get(nth) {
        match gap_at(corner, piece) {
            Gap { distance, normal } if distance > tol => cut(&mut cell, corner - normal * distance, normal),
            _ => nth += 1,
        }
    }
}

/// Cuts a cell along a line, and returns the part on the side that the normal points to.
fn split(cell: &mut Points, on_line: V, normal: V) -> Points {
    let height = |point: V| (point - on_line).dot(normal);
    let (mut kept, mut beyond) = (Points::new(), Points::new());
    for (&a, &b) in cell.iter().zip(cell.iter().cycle().skip(1)) {
        if height(a) > 0.0 { &mut beyond } else { &mut kept }.push(a);
        if (height(a) > 0.0) != (height(b) > 0.0) {
            let crossing = a + (b - a) * (height(a) / (height(a) - height(b)));
            kept.push(crossing);
            beyond.push(crossing);
        }
    }
    *cell = kept;
    beyond
}
