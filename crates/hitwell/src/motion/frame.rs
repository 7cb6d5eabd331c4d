//! Which way is up for one move, and so which surfaces are floors, walls and ceilings.
//!
//! A vector has a `side`, at right angles to up, and a `rise`. With up along an axis, both are exact.

use super::Move;
use crate::Angle;
use crate::math::{Tolerance, V, min};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Facing {
    Floor,
    Wall,
    Ceiling,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub up: V,
    /// Of the steepest floor.
    pub cos: f64,
    pub sin: f64,
    pub tan: f64,
}

impl Frame {
    /// The sine and cosine for the default limit, which most moves have.
    const USUAL: (f64, f64) = (0.766156619052685, 0.6426538999195127);

    #[inline]
    pub fn new(how: &Move, y_up: bool) -> Frame {
        let with_tan = |(sin, cos): (f64, f64)| (sin, cos, sin / cos);
        let (sin, cos, tan) = match how.max_slope {
            usual if usual == Move::MAX_SLOPE => with_tan(Frame::USUAL),
            other => with_tan(Frame::sin_cos(other)),
        };
        Frame { up: how.up.map(V::from).map_or(V::up(y_up), |up| up / up.length()), cos, sin, tan }
    }

    /// The limit itself is a floor, but a plumb wall never is.
    fn sin_cos(max_slope: Angle) -> (f64, f64) {
        let degrees = min(f64::from(max_slope.to_degrees()) + Tolerance::SLANT, 90.0 - Tolerance::SLANT);
        libm::sincos(degrees.to_radians())
    }

    #[inline]
    pub fn is_along_an_axis(&self) -> bool {
        (self.up.x == 0.0) | (self.up.y == 0.0)
    }

    #[inline]
    pub fn side(&self, v: V) -> f64 {
        self.up.cross(v)
    }

    #[inline]
    pub fn rise(&self, v: V) -> f64 {
        self.up.dot(v)
    }

    #[inline]
    pub fn vector(&self, side: f64, rise: f64) -> V {
        self.up.perp() * side + self.up * rise
    }

    /// The side and rise of a vector that a game gave. A part that only comes of turning it in 32 bits is zero.
    #[inline]
    pub fn split(&self, v: V) -> (f64, f64) {
        let noise = if self.is_along_an_axis() { 0.0 } else { Tolerance::PARALLEL * v.largest() };
        let clean = |part: f64| if part.abs() <= noise { 0.0 } else { part };
        (clean(self.side(v)), clean(self.rise(v)))
    }

    #[inline]
    pub fn facing(&self, normal: V) -> Facing {
        match self.rise(normal) {
            rise if rise >= self.cos => Facing::Floor,
            rise if rise <= -self.cos => Facing::Ceiling,
            _ => Facing::Wall,
        }
    }

    /// The normal of the steepest floor that rises along a level unit vector.
    #[inline]
    pub fn steepest(&self, ahead: V) -> V {
        self.up * self.cos - ahead * self.sin
    }

    /// The step along a floor or ceiling that has this side.
    #[inline]
    pub fn keep_side(&self, side: f64, normal: V) -> V {
        self.vector(side, -side * self.side(normal) / self.rise(normal))
    }

    /// The step along a wall that has this rise.
    #[inline]
    pub fn keep_rise(&self, rise: f64, normal: V) -> V {
        self.vector(-rise * self.rise(normal) / self.side(normal), rise)
    }
}

/// What is left of a vector without its part along a normal.
#[inline]
pub(super) fn project(v: V, normal: V) -> V {
    let along = normal.perp();
    along * v.dot(along)
}

#[test]
fn the_usual_limit_is_the_default_one() {
    assert_eq!(Frame::USUAL, Frame::sin_cos(Move::MAX_SLOPE));
}
