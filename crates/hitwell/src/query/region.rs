//! The colliders, and the cells of a grid, that a shape overlaps.

use crate::ColliderId;
use crate::collide::{is_buried, overlaps, pairs, pieces_overlap};
use crate::filter::QueryFilter;
use crate::shape::Placed;
use crate::store::{ColliderView, Store};
use std::ops::ControlFlow;

/// By handle.
pub(crate) fn colliders(store: &Store, probe: &Placed, filter: QueryFilter<'_>) -> Vec<ColliderId> {
    let tol = store.tolerance();
    let here = tol.at(probe.bounds().center());
    let (mut found, mut touched) = (Vec::new(), Vec::new());
    store.near(probe.bounds(), filter.wanted(), |collider| {
        let is_strict = filter.is_strict() || collider.is_strict();
        if !filter.sees(collider) {
            return;
        }
        if overlaps(probe, &collider.placed(), tol, is_strict) {
            found.push(collider.id());
        } else if is_strict && probe.is_thin(here) && overlaps(probe, &collider.placed(), tol, false) {
            touched.push(collider.id());
        }
    });
    // On a seam between colliders, a thin shape is deep in none of them but inside them all together.
    let together = |_, _, visit: &mut dyn FnMut(u32, &Placed)| {
        touched.iter().for_each(|id| visit(id.index, &store.collider_at(id.index).placed()));
    };
    if touched.len() > 1 && is_buried(probe, &together, here) {
        found.extend(touched);
    }
    found.sort_unstable();
    found
}

/// Row by row.
pub(crate) fn cells(store: &Store, grid: ColliderView<'_>, probe: &Placed, filter: QueryFilter<'_>) -> Vec<[u32; 2]> {
    let (tol, placed) = (store.tolerance(), grid.placed());
    let gather = |is_strict: bool| {
        let mut cells = Vec::new();
        _ = pairs(probe, &placed, tol, &mut |mine, tile| {
            if pieces_overlap(mine.convex.core(), tile.convex.core(), tol, is_strict) {
                cells.extend(tile.cell);
            }
            ControlFlow::Continue(())
        });
        cells
    };
    let is_strict = filter.is_strict() || grid.is_strict();
    let mut cells = gather(is_strict);
    if cells.is_empty() && is_strict && overlaps(probe, &placed, tol, true) {
        cells = gather(false);
    }
    cells.sort_by_key(|&[column, row]| (row, column));
    cells.dedup();
    cells
}
