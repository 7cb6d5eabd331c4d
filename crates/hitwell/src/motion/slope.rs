//! Which surfaces are floors, walls and ceilings.

use super::Move;
use crate::Angle;
use crate::math::{Tolerance, V, min};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Facing {
    Floor,
    Wall,
    Ceiling,
}

/// The steepest floor, and which way is up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub up: V,
    pub cos: f64,
    pub sin: f64,
}

impl Slope {
    /// The sine and cosine for the default limit, which most moves have.
    const USUAL: (f64, f64) = (0.766156619052685, 0.6426538999195127);

    #[inline]
    pub fn new(max_slope: Angle, y_up: bool) -> Slope {
        let (sin, cos) = if max_slope == Move::MAX_SLOPE { Slope::USUAL } else { Slope::sin_cos(max_slope) };
        Slope { up: V::up(y_up), cos, sin }
    }

    /// The limit itself is a floor, but a plumb wall never is.
    fn sin_cos(max_slope: Angle) -> (f64, f64) {
        let degrees = min(f64::from(max_slope.to_degrees()) + Tolerance::SLANT, 90.0 - Tolerance::SLANT);
        libm::sincos(degrees.to_radians())
    }

    /// The upward part of a vector.
    #[inline]
    pub fn rise(&self, v: V) -> f64 {
        v.y * self.up.y
    }

    #[inline]
    pub fn facing(&self, normal: V) -> Facing {
        match self.rise(normal) {
            rise if rise >= self.cos => Facing::Floor,
            rise if rise <= -self.cos => Facing::Ceiling,
            _ => Facing::Wall,
        }
    }
}

/// The step along a floor or ceiling that keeps this x, and lets y give.
#[inline]
pub(super) fn keep_x(x: f64, normal: V) -> V {
    V::new(x, -x * normal.x / normal.y)
}

/// The step along a wall that keeps this y, and lets x give.
#[inline]
pub(super) fn keep_y(y: f64, normal: V) -> V {
    V::new(-y * normal.y / normal.x, y)
}

/// What is left of a vector without its part along a normal.
#[inline]
pub(super) fn project(v: V, normal: V) -> V {
    let along = normal.perp();
    along * v.dot(along)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_limit_is_the_default_one() {
        assert_eq!(Slope::USUAL, Slope::sin_cos(Move::MAX_SLOPE));
    }
}
