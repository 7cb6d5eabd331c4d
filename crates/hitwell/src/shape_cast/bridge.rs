//! A wall of no thickness could slip down a seam between two parts of the body, and be deep in neither. So a body that
//! comes near one gains a part that lies across each seam, wholly inside those two.
//!
//! ```text
//!   +-------+-------+
//!   |     / : \     |
//!   |  a |  :  | b  |
//!   |     \ : /     |
//!   +-------+-------+
//! ```

use crate::math::{Tolerance, V, max, min};
use crate::shape::Core;

/// The corners of the bridge between two pieces, if they share more than `slack` of a side, to within that.
pub(super) fn bridge(a: Core<'_>, b: Core<'_>, slack: f64) -> Option<[V; 6]> {
    a.sides().filter(|&(from, to)| (to - from).length() > slack).find_map(|(from, to)| {
        let length = (to - from).length();
        let along = (to - from) / length;
        let (out, from) = (-along.perp(), from - along.perp() * a.radius);
        let on_side = b.points.iter().filter(|&&point| ((point - from).dot(out) - b.radius).abs() <= slack);
        let places = on_side.map(|&point| (point - from).dot(along));
        let (start, end) = (max(places.clone().reduce(min)?, 0.0), min(places.reduce(max)?, length));
        // Its ends are as blunt as the pieces allow.
        let wing = |core: Core<'_>, way: V| {
            let inset = min((end - start) * 0.25, core.half_thickness());
            let feet = [start + inset, end - inset].map(|place| from + along * place);
            let height = feet.iter().map(|&foot| depth(core, foot, way)).fold(inset, min);
            (height > slack).then(|| feet.map(|foot| foot + way * height))
        };
        let ([a0, a1], [b0, b1]) = (wing(a, -out)?, wing(b, out)?);
        Some([from + along * start, b0, b1, from + along * end, a1, a0])
    })
}

/// How far a piece goes on along a unit vector, from a point on its surface.
fn depth(core: Core<'_>, from: V, way: V) -> f64 {
    let exits = core.sides().filter(|&(a, b)| way.cross(b - a) > Tolerance::ASKEW * (b - a).length());
    exits.map(|(a, b)| (a - from).cross(b - a) / way.cross(b - a)).reduce(min).unwrap_or(0.0)
}
