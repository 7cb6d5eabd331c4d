//! A rigid motion: a turn about a pivot, and then a shift.

use super::{Aabb, Rot, V};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rigid {
    pub pivot: V,
    pub rot: Rot,
    pub shift: V,
}

impl Rigid {
    pub fn shift(shift: V) -> Rigid {
        Rigid { pivot: V::ZERO, rot: Rot::NONE, shift }
    }

    /// The motion from one position and rotation to another.
    pub fn between(from: (V, Rot), to: (V, Rot)) -> Rigid {
        let rot = if from.1 == to.1 { Rot::NONE } else { Rot { sin: -from.1.sin, ..from.1 }.then(to.1) };
        Rigid { pivot: from.0, rot, shift: to.0 - from.0 }
    }

    pub fn inverse(&self) -> Rigid {
        Rigid { pivot: self.pivot + self.shift, rot: Rot { sin: -self.rot.sin, ..self.rot }, shift: -self.shift }
    }

    pub fn turns(&self) -> bool {
        self.rot != Rot::NONE
    }

    pub fn apply(&self, point: V) -> V {
        if self.turns() { self.rot.apply(point - self.pivot) + self.pivot + self.shift } else { point + self.shift }
    }

    /// How far the turn can take a point of some bounds around the pivot.
    pub fn swing(&self, bounds: Aabb) -> f64 {
        bounds.min.abs().max(bounds.max.abs()).length() * V::new(self.rot.cos - 1.0, self.rot.sin).length()
    }
}
