//! The edges of a piece that may stop rays from the eye. An arc becomes chords, which end at its exact tangents.

use super::eye::Eye;
use crate::collide::one_way;
use crate::math::{Aabb, Both, MAX_BULGE, Tolerance, V, min};
use crate::shape::{Piece, Placed};
use crate::store::ColliderView;

impl Eye {
    /// Visits each edge's ends, relative to the eye. Those of an edge that faces it turn from +x toward +y.
    #[inline]
    pub fn edges(&self, collider: ColliderView<'_>, placed: &Placed, piece: &Piece, visit: &mut impl FnMut(V, V)) {
        let spare = &mut [V::ZERO; 4];
        let (core, up) = (piece.to_core(spare), collider.one_way_up(piece.one_way));
        let is_inside = || one_way::is_point_inside(self.at, placed, piece, self.tol);
        if self.is_on_line(core) || (up.is_some() && is_inside()) {
            return;
        }
        let mut before = V::ZERO;
        if let [.., a, b] = *core.points {
            before = b - a;
        }
        for (a, b) in core.sides() {
            let (along, a, b) = (b - a, a - self.at, b - self.at);
            let normal = || -along.perp() / along.length();
            if along != V::ZERO && up.is_none_or(|up| one_way::blocks(up, normal())) {
                let out = if core.radius > 0.0 { normal() * core.radius } else { V::ZERO };
                visit(b + out, a + out);
            }
            if core.radius > 0.0 {
                // A corner's arc runs from the normal of one side to that of the next.
                let corner = facing(a, core.radius).and_then(|arc| clip(arc, [before, -along]));
                let top = up.map(|up| cone(up, Tolerance::ONE_WAY)).map(|[from, to]| [from.perp(), -to.perp()]);
                if let Some(arc) = corner.and_then(|arc| clip(arc, top.unwrap_or_default())) {
                    self.chords(a, core.radius, arc, visit);
                }
            }
            before = along;
        }
    }

    /// Halves an arc until its chords are close enough. What is out of reach is left whole.
    fn chords(&self, center: V, radius: f64, [from, to]: [V; 2], visit: &mut impl FnMut(V, V)) {
        let ends = [from, to].both(|normal| center + normal * radius);
        let bulge = radius * (1.0 - (from + to).length() * 0.5);
        if bulge <= min(radius, self.radius) * MAX_BULGE + self.tol * Tolerance::LEVEL
            || Aabb::of(ends).distance(Aabb::of([V::ZERO])) > self.radius + bulge
        {
            return visit(ends[1], ends[0]);
        }
        let middle = (from - to).perp() / (from - to).length();
        self.chords(center, radius, [from, middle], visit);
        self.chords(center, radius, [middle, to], visit);
    }
}

/// The normals at the ends of the arc of a circle that faces the origin, unless that is inside it.
fn facing(center: V, radius: f64) -> Option<[V; 2]> {
    let distance = center.length();
    (distance > radius).then(|| cone(-center / distance, radius / distance))
}

/// The two unit vectors that have this cosine with another.
fn cone(middle: V, cos: f64) -> [V; 2] {
    let aside = middle.perp() * (1.0 - cos * cos).sqrt();
    [middle * cos - aside, middle * cos + aside]
}

/// The part of an arc, of less than half a turn, whose normals point against neither of two vectors.
fn clip(arc: [V; 2], ways: [V; 2]) -> Option<[V; 2]> {
    ways.into_iter().try_fold(arc, |[from, to], way| match (from.dot(way) < 0.0, to.dot(way) < 0.0) {
        (true, true) => None,
        (true, false) => Some([-way.perp() / way.length(), to]),
        (false, true) => Some([from, way.perp() / way.length()]),
        (false, false) => Some([from, to]),
    })
}
