//! Chooses the cells of a grid from the pieces themselves, and enters each piece in those that it crosses.
//!
//! Where many small pieces crowd one cell, as in a town on a wide plain, they get a finer grid of their own.

use super::cells::{Cells, Entry, NESTED};
use crate::math::{Aabb, Both, V, max, min};
use crate::shape::{Core, Piece};
use crate::sort::Sort;

const CELLS_A_PIECE: f64 = 8.0;
/// Up to so many cells a level can afford finer ones, with which most searches in its open spaces meet only empty cells.
const CACHED_CELLS: f64 = 65_536.0;
const FINE_CELLS_A_PIECE: f64 = 128.0;
const ENTRIES_A_PIECE: f64 = 16.0;
/// Rays take a step for each row, even an empty one.
const MAX_ROWS: f64 = 8192.0;
/// A cell with more small pieces than this gets a finer grid.
const CROWDED: usize = 16;
/// No cell is smaller than this many times the tolerance.
const LEAST_CELL: f64 = 16.0;

type Pieces<'a> = &'a dyn Fn(u32) -> Piece<'a>;

/// `links` gives the collider and the corners for a piece's entries.
pub(super) fn lay_out<'a>(ids: &[u32], piece: Pieces<'a>, links: &dyn Fn(u32) -> [u32; 2], slack: f64) -> Cells {
    let mut cells = empty_cells(ids, piece, slack);
    let mut listed = Vec::with_capacity(ids.len());
    ids.iter().for_each(|&id| each_cell(&cells, &piece(id), |cell| listed.push((cell as u64) << 32 | u64::from(id))));
    listed.sort_unstable();

    let count = cells.columns * cells.rows as usize;
    cells.occupied.resize(count.div_ceil(64) + 1, 0);
    cells.starts.reserve_exact(count + 1);
    cells.entries.reserve_exact(listed.len());
    let entry = |id: u32, [collider, corners]: [u32; 2], Aabb { min, max }: Aabb| Entry {
        min: min.round().into(),
        max: max.round().into(),
        id,
        collider,
        corners,
    };
    let small = if cells.size > 4.0 * LEAST_CELL * slack { cells.size / 8.0 } else { -1.0 };
    for members in listed.chunk_by(|a, b| a >> 32 == b >> 32) {
        let (cell, members) = ((members[0] >> 32) as usize, members.iter().map(|&listed| listed as u32));
        cells.starts.resize(cell + 1, cells.entries.len() as u32);
        cells.occupied[cell / 64] |= 1 << (cell % 64);
        let is_small = |id: &u32| piece(*id).bounds().half().largest() <= small;
        let is_crowded = members.len() > CROWDED && members.clone().filter(is_small).count() > CROWDED;
        if is_crowded {
            let finer = lay_out(&members.clone().filter(is_small).collect::<Vec<_>>(), piece, links, slack);
            cells.entries.push(entry(NESTED + cells.nested.len() as u32, [0, 0], finer.extent));
            cells.nested.push(finer);
        }
        cells.entries.extend(
            members.filter(|id| !(is_crowded && is_small(id))).map(|id| entry(id, links(id), piece(id).bounds())),
        );
    }
    cells.starts.resize(count + 1, cells.entries.len() as u32);
    cells
}

/// Cells are a whole number of typical pieces wide and line up with one, so that tiles fill them evenly. Other pieces
/// straddle their cells, and get wider ones, since half as many entries means fewer waits for memory.
fn empty_cells<'a>(ids: &[u32], piece: Pieces<'a>, slack: f64) -> Cells {
    let nothing = Aabb::of([V::ZERO]);
    let extent = ids.iter().map(|&id| piece(id).bounds()).reduce(Aabb::join).unwrap_or(nothing);
    let width = |bounds: &Aabb| 2.0 * min(bounds.half().x, bounds.half().y);
    let mut sample: Vec<Aabb> = ids.iter().step_by(ids.len() / 64 + 1).map(|&id| piece(id).bounds()).collect();
    sample.order_by(|a, b| width(a).total_cmp(&width(b)));
    let typical = sample.get(sample.len() / 2).copied().unwrap_or(nothing);

    let (span, count) = (extent.max - extent.min, ids.len() as f64 + 1.0);
    let most = max(CELLS_A_PIECE * count, min(FINE_CELLS_A_PIECE * count, CACHED_CELLS));
    let least = max((span.x * span.y / most).sqrt(), max(span.x / most, span.y / min(most, MAX_ROWS)));
    let unit = max(width(&typical), LEAST_CELL * slack);
    let are_tiles = 2 * sample.iter().filter(|it| it.half() == V::splat(0.5 * unit)).count() > sample.len();
    let mut size = unit * max((least / unit).ceil(), if are_tiles { 1.0 } else { 2.0 });
    let (length, area) =
        ids.iter().map(|&id| length_and_area(&piece(id))).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    while length / size + area / (size * size) > ENTRIES_A_PIECE * count + 1024.0 {
        size *= 2.0;
    }

    let before = (typical.min - extent.min) / size;
    let origin = (typical.min - V::new(before.x.ceil(), before.y.ceil()) * size).min(extent.min);
    let (per_cell, last) = (1.0 / size, (extent.max - origin) * (1.0 / size));
    let (last, margin) = (V::new(last.x.floor(), last.y.floor()), 0.25 * slack * per_cell + 1e-6);
    let (starts, occupied, entries, nested) = Default::default();
    Cells {
        extent,
        origin,
        size,
        per_cell,
        margin,
        last,
        columns: last.x as usize + 1,
        rows: last.y as u32 + 1,
        starts,
        occupied,
        entries,
        nested,
    }
}

/// The width plus the height, and about the area. Together they say how many cells a piece crosses.
fn length_and_area(piece: &Piece) -> (f64, f64) {
    let span = piece.bounds().half() * 2.0;
    let Some(&first) = piece.corners.first() else { return (span.x + span.y, span.x * span.y) };
    let sides = Core { points: piece.corners, radius: 0.0 }.sides();
    let core: f64 = sides.map(|(a, b)| (a - first).cross(b - first) * 0.5).sum();
    (span.x + span.y, core + 2.0 * piece.radius * (span.x + span.y))
}

fn each_cell(cells: &Cells, piece: &Piece, mut visit: impl FnMut(usize)) {
    let (bounds, margin) = (piece.bounds(), V::splat(cells.margin));
    let (low, high) = (cells.locate(bounds.min) + margin, cells.locate(bounds.max) - margin);
    let ([left, top], [right, bottom]) = (cells.cell(low.min(high)), cells.cell(high));
    for row in top..=bottom {
        let mut columns = [left, right];
        if !piece.corners.is_empty() && left < right && top < bottom {
            let reach = piece.radius * cells.per_cell + cells.margin;
            let [low, high] = span_between(cells, piece.corners, row as f64 - reach, row as f64 + 1.0 + reach);
            columns = [low - reach, high + reach].both(|x| cells.cell(V::new(x, 0.0))[0].clamp(left, right));
        }
        (columns[0]..=columns[1]).for_each(|column| visit(row * cells.columns + column));
    }
}

/// The least and greatest x of a convex polygon between two values of y. All is in units of cells.
fn span_between(cells: &Cells, corners: &[V], top: f64, bottom: f64) -> [f64; 2] {
    let mut span = [f64::INFINITY, f64::NEG_INFINITY];
    for (a, b) in (Core { points: corners, radius: 0.0 }).sides() {
        let (a, b) = (cells.locate(a), cells.locate(b));
        if min(a.y, b.y) <= bottom && max(a.y, b.y) >= top {
            for end in [a, b] {
                let y = max(top, min(end.y, bottom));
                let x = if y == end.y { end.x } else { a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)) };
                span = [min(span[0], x), max(span[1], x)];
            }
        }
    }
    span
}
