//! The outline of each kind of shape, without the seams inside it.

use super::Role;
use super::bitmap::Bitmap;
use super::pen::Pen;
use crate::math::{Aabb, Both, V};
use crate::shape::{Block, Convex, Placed};
use crate::{ShapeView, Tiles, Vec2};
use smallvec::SmallVec;

/// Cells smaller than this many pixels are drawn in groups.
const SMALLEST_CELL: f64 = 2.0;

/// So are cells of which there are more than this in view.
const MOST_CELLS: u64 = 1 << 18;

pub(super) fn draw(pen: &mut Pen, placed: &Placed) {
    let bounds = placed.bounds();
    if bounds.half().largest() * pen.lens.scale < 0.5 {
        return pen.dot(bounds.center());
    }
    let in_world = |&point: &Vec2| placed.in_world(point.into());
    match placed.shape.view() {
        ShapeView::Segment(ends) => pen.path(ends.iter().map(in_world)),
        ShapeView::Polyline(points) => pen.path(points.iter().map(in_world)),
        ShapeView::Polygon(points) => pen.path(points.iter().chain(points.first()).map(in_world)),
        ShapeView::Tiles(tiles) => grid(pen, placed, tiles),
        _ => placed.each_piece(Aabb::EVERYWHERE, &mut |piece| rounded(pen, &piece.convex())),
    }
}

/// A rectangle, a circle or a capsule.
fn rounded(pen: &mut Pen, Convex { points: core, radius }: &Convex) {
    if *radius == 0.0 {
        return pen.path(core.iter().chain(core.first().filter(|_| core.len() > 2)).copied());
    }
    let (first, last) = (core[0], core[core.len() - 1]);
    let along = if first == last { V::new(1.0, 0.0) } else { (last - first) / (last - first).length() };
    let mut points = SmallVec::new();
    for (center, out) in [(last, along), (first, -along)] {
        points.push(center - out.perp() * *radius);
        pen.arc(center, *radius, [-out.perp(), out], &mut points);
        pen.arc(center, *radius, [out, out.perp()], &mut points);
    }
    pen.path(points.iter().chain(points.first()).copied());
}

fn grid(pen: &mut Pen, placed: &Placed, tiles: &Tiles) {
    let seen = tiles.cells_reaching(placed.bounds_in_shape(pen.lens.view()), placed.y_up);
    if seen.count() == 0 {
        return;
    }
    let cell = V::from(tiles.cell_size());
    let mut stride = [cell.x, cell.y].both(|size| {
        let is_small = size * pen.lens.scale < SMALLEST_CELL;
        if is_small { ((SMALLEST_CELL / (size * pen.lens.scale)).ceil() as u32).min(1 << 28) } else { 1 }
    });
    // One more group all round, so that the edge of the view is not taken for an edge of the tiles.
    let groups = |stride: [u32; 2]| Block {
        min: [0, 1].both(|axis| (seen.min[axis] / stride[axis]).saturating_sub(1)),
        max: [0, 1].both(|axis| seen.max[axis].div_ceil(stride[axis]) + 1),
    };
    while groups(stride).count() > MOST_CELLS {
        stride[usize::from(groups(stride).side(1) > groups(stride).side(0))] *= 2;
    }
    let groups = groups(stride);
    let first_cell =
        |group: [u32; 2]| [(group[0] * stride[0]).min(tiles.columns()), (group[1] * stride[1]).min(tiles.rows())];
    let mut solid = Bitmap::new(groups);
    if stride == [1, 1] {
        groups.cells().filter(|&cell| tiles.is_full(cell)).for_each(|[column, row]| solid.set(row, column, column));
    } else {
        tiles.each_stretch(Block { min: first_cell(groups.min), max: first_cell(groups.max) }, |row, columns| {
            solid.set(row / stride[1], columns.start / stride[0], (columns.end - 1) / stride[0]);
        });
    }
    let down = if placed.y_up { -cell.y } else { cell.y };
    let corner = |group| {
        placed.in_world(V::new(f64::from(first_cell(group)[0]) * cell.x, f64::from(first_cell(group)[1]) * down))
    };
    solid.each_border(|ends| pen.path(ends.both(corner)));
    if stride == [1, 1] {
        shaped_tiles(pen, placed, tiles, seen.cells().filter(|&cell| !solid.get(cell)));
    }
}

fn shaped_tiles(pen: &mut Pen, placed: &Placed, tiles: &Tiles, cells: impl Iterator<Item = [u32; 2]>) {
    let role = pen.role;
    for cell in cells {
        for tile in tiles.tiles_at(cell) {
            let at = placed.in_world(tiles.center(cell, placed.y_up) + tile.shape_offset().into());
            pen.role = if tile.is_one_way() && role != Role::Sensor { Role::OneWay } else { role };
            draw(pen, &Placed { shape: tile.shape(), at, ..*placed });
        }
    }
}
