//! Gives back the depth that grazing, rounding or being thin has left a body with, or it would snag on seams.

use super::{Caster, Contacts};
use crate::math::{Tolerance, V, min};

/// How many surfaces are backed out of in turn.
const MAX_ROUNDS: usize = 4;

impl Caster<'_> {
    /// The position nearby that is least deep in anything, if that is no more than a touch. `contacts` are those
    /// at `from`, and are left undefined.
    ///
    /// Floors and ceilings steeper than `plumb`, a cosine, are left along their normals; the rest straight up or down.
    pub fn least_deep_position(&mut self, from: V, contacts: &mut Contacts, up: V, plumb: f64) -> V {
        let tol = self.tol(from);
        let (mut at, mut best) = (from, (from, contacts.depth()));
        for round in 1..=MAX_ROUNDS {
            if contacts.depth() <= Tolerance::LEVEL * tol {
                break;
            }
            // By the last round the body is wedged, so it backs out half way and the two surfaces share the depth.
            let (depth, normal) =
                (contacts.depth() * if round < MAX_ROUNDS { 1.0 } else { 0.5 }, contacts.deepest.normal);
            at += if normal.dot(up).abs() >= plumb { up * (depth / normal.dot(up)) } else { normal * depth };
            if self.sinks_into_one_way(from, at) {
                break;
            }
            self.contacts(at, contacts);
            if contacts.depth() < min(best.1 - Tolerance::LEVEL * tol, Tolerance::TOUCH * tol) {
                best = (at, contacts.depth());
            }
        }
        best.0
    }
}
