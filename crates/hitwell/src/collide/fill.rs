//! Paints a shape into a grid, a convex piece at a time.

use super::Line;
use crate::Tiles;
use crate::error::Result;
use crate::math::{Aabb, Rot, Tolerance, V};
use crate::shape::{Convex, Placed};

/// Where a grid is in the world.
pub(crate) struct GridPlace {
    pub at: V,
    pub rot: Rot,
    pub bounds: Aabb,
}

/// Sets the cells whose centres are in the brush, and counts those that changed.
pub(crate) fn fill(tiles: &mut Tiles, place: GridPlace, brush: &Placed, tol: Tolerance, symbol: char) -> Result<u32> {
    let (number, mut changed) = (tiles.number_of(symbol)?, 0);
    brush.each_piece(tol.around(place.bounds), &mut |piece| {
        // A centre that touches the shape is in it, as it is for a point query.
        let radius = piece.radius + tol.least_within(piece.bounds().clip(place.bounds)) * Tolerance::TOUCH;
        let points = piece.convex().points.iter().map(|&point| place.rot.undo(point - place.at)).collect();
        let convex = Convex { points, radius };
        let span = |y: f64| Line { from: V::new(0.0, y), way: V::new(1.0, 0.0) }.span(convex.core(), 0.0);
        changed += tiles.fill(convex.bounds(), brush.y_up, number, |y| span(y).map(|span| [span.enter, span.leave]));
    });
    Ok(changed)
}
