//! Where a map's cells are, for every kind of grid.
//!
//! A grid collider has upright rows and columns, but its shapes may stick out of their cells. So a
//! diamond or a hexagon takes every other **slot** of a finer grid, and costs no more than a square:
//!
//! ```text
//!    / \ / \        o . o .
//!   | o | o |
//!    \ / \ / \      . o . o
//!     | o | o |
//!      \ / \ /
//! ```
//!
//! The rows of an oblique map share no columns, so each is a **band** with grids of its own.

use super::{Affine, Figure, Part, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    Orthogonal,
    Isometric {
        rows: f64,
    },
    /// Diamonds or hexagons. Every other line along `axis` (0 for x) is shifted by half a cell.
    Staggered {
        axis: usize,
        shifts_even: bool,
        side: f64,
        is_hexagonal: bool,
    },
    Oblique {
        skew: Point,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub layout: Layout,
    /// The size of a cell, as the map declares it.
    pub cell: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub band: i64,
    pub at: [i64; 2],
}

impl Lattice {
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Staggered { is_hexagonal: true, .. })
    }

    #[inline]
    pub fn slot_of(&self, cell: [i32; 2]) -> Slot {
        let [x, y] = cell.map(i64::from);
        match self.layout {
            Layout::Orthogonal => Slot { band: 0, at: [x, y] },
            Layout::Isometric { .. } => Slot { band: 0, at: [x - y, x + y] },
            Layout::Staggered { axis: 0, shifts_even, .. } => {
                Slot { band: 0, at: [x, 2 * y + ((x & 1) ^ i64::from(shifts_even))] }
            }
            Layout::Staggered { shifts_even, .. } => {
                Slot { band: 0, at: [2 * x + ((y & 1) ^ i64::from(shifts_even)), y] }
            }
            Layout::Oblique { .. } => Slot { band: y, at: [x, 0] },
        }
    }

    pub fn cell_in(&self, Slot { band, at: [u, v] }: Slot) -> [i32; 2] {
        let cell = match self.layout {
            Layout::Orthogonal => [u, v],
            Layout::Isometric { .. } => [(u + v) >> 1, (v - u) >> 1],
            Layout::Staggered { axis: 0, .. } => [u, v >> 1],
            Layout::Staggered { .. } => [u >> 1, v],
            Layout::Oblique { .. } => [u, band],
        };
        cell.map(|value| value as i32)
    }

    /// The size of a slot.
    pub fn step(&self) -> Point {
        let size = self.cell_box();
        match self.layout {
            Layout::Orthogonal => size,
            Layout::Isometric { .. } => size.map(|side| side / 2.0),
            Layout::Staggered { axis, side, .. } => {
                [0, 1].map(|each| (size[each] + if each == axis { side } else { 0.0 }) / 2.0)
            }
            Layout::Oblique { skew } => [(size[0] * size[0] + skew[1] * skew[1]).sqrt(), size[1]],
        }
    }

    /// The direction of the rows of slots, in degrees.
    pub fn slant(&self) -> f64 {
        match self.layout {
            Layout::Oblique { skew } => libm::atan2(skew[1], self.cell[0]).to_degrees(),
            _ => 0.0,
        }
    }

    pub fn center(&self, slot: Slot) -> Point {
        let ([u, v], step, size) = (slot.at.map(|value| value as f64), self.step(), self.cell_box());
        match self.layout {
            Layout::Isometric { rows } => [(u + rows) * step[0], (v + 1.0) * step[1]],
            Layout::Oblique { .. } => {
                self.projection().point([(u + 0.5) * size[0], (slot.band as f64 + 0.5) * size[1]])
            }
            _ => [u * step[0] + size[0] / 2.0, v * step[1] + size[1] / 2.0],
        }
    }

    /// Where the points of objects are drawn.
    pub fn projection(&self) -> Affine {
        match self.layout {
            Layout::Isometric { rows } => Affine::isometric(self.cell, rows),
            Layout::Oblique { skew } => Affine::linear([1.0, skew[1] / self.cell[0]], [skew[0] / self.cell[1], 1.0]),
            _ => Affine::SAME,
        }
    }

    /// A whole cell, about its centre.
    pub fn full_cell(&self) -> Part {
        let size = self.cell_box();
        let [x, y] = size.map(|side| side / 2.0);
        let outline = match self.layout {
            Layout::Orthogonal | Layout::Oblique { .. } => {
                return Part { figure: Figure::Rect(size), transform: Affine::shift([-x, -y]).then(self.projection()) };
            }
            Layout::Staggered { axis, side, .. } if side > 0.0 => {
                let flat = side / 2.0;
                match axis {
                    0 => vec![[-x, 0.0], [-flat, -y], [flat, -y], [x, 0.0], [flat, y], [-flat, y]],
                    _ => vec![[0.0, -y], [x, -flat], [x, flat], [0.0, y], [-x, flat], [-x, -flat]],
                }
            }
            _ => vec![[0.0, -y], [x, 0.0], [0.0, y], [-x, 0.0]],
        };
        Part { figure: Figure::Polygon(outline.into()), transform: Affine::SAME }
    }

    /// Where the bottom-left corner of a tile's picture sits, from its cell's centre.
    pub fn picture_corner(&self) -> Point {
        let [width, height] = self.cell_box();
        let corner = [-width / 2.0, height / 2.0];
        if matches!(self.layout, Layout::Oblique { .. }) { self.projection().vector(corner) } else { corner }
    }

    /// The top-left corner and size of the box round a finite map of so many cells.
    pub fn extent(&self, cells: [u32; 2]) -> (Point, Point) {
        let (count, step, size) = (cells.map(f64::from), self.step(), self.cell_box());
        let whole = [count[0] * size[0], count[1] * size[1]];
        match self.layout {
            Layout::Orthogonal => ([0.0; 2], whole),
            Layout::Isometric { .. } => ([0.0; 2], step.map(|side| side * (count[0] + count[1]))),
            Layout::Staggered { axis, .. } => {
                let along = (count[axis] - 1.0) * step[axis] + size[axis];
                ([0.0; 2], [0, 1].map(|each| if each == axis { along } else { whole[each] + step[each] }))
            }
            Layout::Oblique { .. } => {
                let (center, size) = Part { figure: Figure::Rect(whole), transform: self.projection() }.bounds();
                ([0, 1].map(|axis| center[axis] - size[axis] / 2.0), size)
            }
        }
    }

    /// The size of a cell as it is drawn. Tiled keeps the corners of a staggered cell on whole pixels.
    fn cell_box(&self) -> Point {
        let Layout::Staggered { axis, side, .. } = self.layout else { return self.cell };
        [0, 1].map(|each| {
            let flat = if each == axis { side } else { 0.0 };
            2.0 * ((self.cell[each] - flat) / 2.0).floor() + flat
        })
    }
}
