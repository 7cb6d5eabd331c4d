//! The colliders, and the cells of a grid, that a shape overlaps.

use crate::ColliderId;
use crate::broad_phase::{CenteredBox, Seen};
use crate::collide::{any_pair, is_buried, overlaps, pieces_overlap, tolerance_among};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V};
use crate::shape::Placed;
use crate::sort::Sort;
use crate::store::{ColliderView, Store};
use smallvec::SmallVec;

/// A shape of up to this many pieces is searched for piece by piece.
const FEW_PIECES: usize = 8;

/// By handle.
pub(crate) fn colliders(store: &Store, probe: &Placed, filter: QueryFilter<'_>) -> Vec<ColliderId> {
    let tol = store.tolerance();
    let here = tol.at(probe.bounds().center());
    // What is not deep in one side of a seam may be a whole tolerance from the other.
    let is_beside = |solid: &Placed| {
        let base = tol.least_within(probe.bounds().clip(solid.bounds())) / Tolerance::TOUCH;
        overlaps(probe, solid, Tolerance { base }, false)
    };
    let in_order = |id: ColliderId| id.to_bits().rotate_left(32);
    let (mut found, mut touched) = (SmallVec::<[u64; 64]>::new(), Vec::new());
    near_shape(store, probe, filter, |collider, is_sure| {
        let is_strict = filter.is_strict() || collider.is_strict();
        if !filter.sees(collider) {
            return;
        }
        if is_sure || overlaps(probe, &collider.placed(), tol, is_strict) {
            found.push(in_order(collider.id()));
        } else if is_strict && probe.is_thin(here) && is_beside(&collider.placed()) {
            touched.push(collider.id());
        }
    });
    // On a seam between colliders, a thin shape is deep in none of them but inside them all together.
    let together = |_, _, visit: &mut dyn FnMut(u32, &Placed)| {
        touched.iter().for_each(|id| visit(id.index, &store.collider_at(id.index).placed()));
    };
    if touched.len() > 1 && is_buried(probe, &together, tolerance_among(&[*probe], probe.bounds(), &together, tol)) {
        touched.iter().for_each(|&id| found.push(in_order(id)));
    }
    found.sort_unstable();
    found.iter().map(|number| ColliderId::from_bits(number.rotate_right(32))).collect()
}

/// Visits the colliders that may overlap a shape, each once, and says of each whether it is sure to.
fn near_shape<'a>(
    store: &'a Store,
    probe: &Placed,
    filter: QueryFilter<'_>,
    mut visit: impl FnMut(ColliderView<'a>, bool),
) {
    let wanted = filter.wanted();
    if let Some((half, radius)) = probe.rounded_box() {
        let shape = CenteredBox::rounded_box(probe.at.round().into(), half.round().into(), radius > 0.0);
        return store.overlapping(shape, wanted, |collider, is_sure| visit(collider, is_sure && !filter.is_strict()));
    } else if probe.shape.piece_count().is_none_or(|pieces| pieces > FEW_PIECES) {
        return store.near(probe.bounds(), wanted, |collider| visit(collider, false));
    }
    let (mut seen, is_one_piece) = (Seen::default(), probe.is_one_piece());
    let mut visit = |collider: ColliderView<'a>| {
        if is_one_piece || seen.is_new(collider.id().index) {
            visit(collider, false);
        }
        1.0
    };
    probe.each_piece(Aabb::EVERYWHERE, &mut |piece| match piece.beam(piece.bounds().half(), store.tolerance()) {
        Some([from, by, pad]) => store.along(from, by, pad, wanted, &mut visit),
        None => store.near(piece.bounds(), wanted, |collider| _ = visit(collider)),
    });
}

/// Row by row.
pub(crate) fn cells(store: &Store, grid: ColliderView<'_>, probe: &Placed, filter: QueryFilter<'_>) -> Vec<[u32; 2]> {
    let (tol, placed) = (store.tolerance(), grid.placed());
    let gather = |is_strict: bool| {
        let mut cells = Vec::new();
        any_pair(probe, &placed, tol, &mut |mine, tile| {
            if pieces_overlap(mine.to_core(&mut [V::ZERO; 4]), tile.to_core(&mut [V::ZERO; 4]), tol, is_strict) {
                cells.extend(tile.cell);
            }
            false
        });
        cells
    };
    let is_strict = filter.is_strict() || grid.is_strict();
    let mut cells = gather(is_strict);
    if cells.is_empty() && is_strict && overlaps(probe, &placed, tol, true) {
        cells = gather(false);
    }
    cells.order_by_key(|&[column, row]| (row, column));
    cells.dedup();
    cells
}
