//! Follows the edges between solid and empty pixels, with the solid ones on the right.

use crate::math::{Both, V};
use rustc_hash::FxHashMap;

pub(super) struct Ring {
    /// The patch that it bounds. A patch's first ring is its outline, and the rest are holes.
    pub patch: usize,
    /// Where it turns, starting with the top one on the left.
    pub corners: Vec<V>,
}

struct Tracer<'a> {
    size: [u32; 2],
    solid: &'a [bool],
    /// The patch of each upright edge that has been followed, by the pixel to its right.
    patches: FxHashMap<u32, u32>,
}

/// `solid` is row by row.
pub(super) fn rings(size: [u32; 2], solid: &[bool]) -> Vec<Ring> {
    let mut tracer = Tracer { size, solid, patches: FxHashMap::default() };
    let (mut rings, mut patches, mut patch) = (Vec::new(), 0, 0);
    for y in 0..size[1] as i32 {
        for x in 0..size[0] as i32 {
            let is_solid = tracer.is_solid([x, y]);
            if is_solid == tracer.is_solid([x - 1, y]) {
                continue;
            }
            if let Some(&known) = tracer.patches.get(&tracer.number([x, y])) {
                patch = known;
                continue;
            }
            // A new edge into the solid starts a new patch. One out of it starts a hole in the patch just crossed.
            if is_solid {
                (patch, patches) = (patches, patches + 1);
            }
            let corners = tracer.follow([x, y], if is_solid { [1, 0] } else { [0, 1] }, patch);
            rings.push(Ring { patch: patch as usize, corners });
        }
    }
    rings
}

impl Tracer<'_> {
    fn is_solid(&self, pixel: [i32; 2]) -> bool {
        let ([x, y], [columns, rows]) = (pixel.both(i32::cast_unsigned), self.size);
        x < columns && y < rows && self.solid[(y * columns + x) as usize]
    }

    /// Counts pixels row by row, with one more at the end of each.
    fn number(&self, [x, y]: [i32; 2]) -> u32 {
        y as u32 * (self.size[0] + 1) + x as u32
    }

    fn follow(&mut self, start: [i32; 2], first_way: [i32; 2], patch: u32) -> Vec<V> {
        let ([mut x, mut y], mut way) = (start, first_way);
        let mut corners = vec![V::new(x.into(), y.into())];
        loop {
            let [dx, dy] = way;
            if dx == 0 {
                self.patches.insert(self.number([x, y.min(y + dy)]), patch);
            }
            (x, y) = (x + dx, y + dy);
            let is_solid_ahead = |side: i32| self.is_solid([x + ((dx - dy * side) >> 1), y + ((dy + dx * side) >> 1)]);
            // Turning left first keeps pixels that share only a corner in one patch.
            way = match (is_solid_ahead(-1), is_solid_ahead(1)) {
                (true, _) => [dy, -dx],
                (false, true) => continue,
                (false, false) => [-dy, dx],
            };
            if ([x, y], way) == (start, first_way) {
                return corners;
            }
            corners.push(V::new(x.into(), y.into()));
        }
    }
}
