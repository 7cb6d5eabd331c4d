//! Angles and rotations. Whole quarter turns are exact, and the rest are the same bits on every target.

use super::{V, Vec2};
use crate::error::{Error, Result};
use std::ops::{Add, Neg, Sub};

/// An angle. A positive one turns +x toward +y, and whole quarter turns are exact.
///
/// ```
/// use hitwell::Angle;
/// assert_eq!(Angle::radians(std::f32::consts::FRAC_PI_2), Angle::degrees(90.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle {
    degrees: f32,
}

impl Angle {
    /// No turn.
    pub const ZERO: Angle = Angle::degrees(0.0);

    /// An angle in degrees.
    pub const fn degrees(degrees: f32) -> Angle {
        Angle { degrees }
    }

    /// An angle in radians.
    pub const fn radians(radians: f32) -> Angle {
        Angle::degrees((radians as f64).to_degrees() as f32)
    }

    /// The angle from +x to a vector, from -180° to 180°. Unlike `atan2` it is the same on every target.
    ///
    /// ```
    /// use hitwell::{Angle, Vec2};
    /// let aim = Angle::of([0.0, 5.0]);
    /// assert_eq!(aim, Angle::degrees(90.0));
    /// assert_eq!((aim + Angle::degrees(90.0)).direction(), Vec2::new(-1.0, 0.0));
    /// assert_eq!(-aim - aim, Angle::degrees(-180.0));
    /// ```
    pub fn of(vector: impl Into<[f32; 2]>) -> Angle {
        let V { x, y } = vector.into().into();
        Angle::degrees(libm::atan2(y, x).to_degrees() as f32)
    }

    /// The unit vector at this angle from +x. Unlike `sin` and `cos` it is the same on every target.
    pub fn direction(self) -> Vec2 {
        Rot::new(self).apply(V::new(1.0, 0.0)).round()
    }

    /// The angle in degrees.
    pub const fn to_degrees(self) -> f32 {
        self.degrees
    }

    /// The angle in radians.
    pub const fn to_radians(self) -> f32 {
        (self.degrees as f64).to_radians() as f32
    }

    pub(crate) fn check(self, name: &'static str) -> Result<Angle> {
        if self.degrees.is_finite() {
            return Ok(self);
        }
        Err(Error::BadNumber { name, value: self.degrees, allowed: "a finite number" })
    }

    /// The degrees of a swept turn, whose cost grows with its length.
    pub(crate) fn check_turn(self) -> Result<f64> {
        if self.degrees.abs() <= 36_000.0 {
            return Ok(self.degrees.into());
        }
        Err(Error::BadNumber { name: "the turn", value: self.degrees, allowed: "from -36000 to 36000 degrees" })
    }

    /// Where a turn from this angle ends. It is from -180° to 180°, so what spins for ever loses no precision.
    pub(crate) fn turned(self, degrees: f64) -> Angle {
        let wrap = |degrees: f64| if degrees.abs() <= 180.0 { degrees } else { libm::remainder(degrees, 360.0) };
        Angle::degrees(wrap(wrap(self.degrees.into()) + degrees) as f32 + 0.0)
    }
}

impl Add for Angle {
    type Output = Angle;

    fn add(self, other: Angle) -> Angle {
        Angle::degrees(self.degrees + other.degrees)
    }
}

impl Sub for Angle {
    type Output = Angle;

    fn sub(self, other: Angle) -> Angle {
        self + -other
    }
}

impl Neg for Angle {
    type Output = Angle;

    fn neg(self) -> Angle {
        Angle::degrees(-self.degrees)
    }
}

/// The cosine and sine of an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rot {
    pub cos: f64,
    pub sin: f64,
}

impl Default for Rot {
    fn default() -> Rot {
        Rot::NONE
    }
}

impl Rot {
    pub const NONE: Rot = Rot { cos: 1.0, sin: 0.0 };

    pub fn new(angle: Angle) -> Rot {
        let degrees = f64::from(angle.degrees);
        if degrees == 0.0 {
            return Rot::NONE;
        }
        // Quarter turns are taken out exactly, the same way for either sign, so mirrored worlds stay mirrored.
        let size = if degrees.abs() < 1e9 { degrees.abs() } else { libm::fmod(degrees.abs(), 360.0) };
        let quarters = (size / 90.0 + 0.5) as u32;
        let rest = size - 90.0 * f64::from(quarters);
        let (sin, cos) = match rest == -45.0 {
            true => (-std::f64::consts::FRAC_1_SQRT_2, std::f64::consts::FRAC_1_SQRT_2),
            false => libm::sincos(rest.to_radians()),
        };
        let (cos, sin) = [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][quarters as usize % 4];
        Rot { cos, sin: if degrees < 0.0 { -sin } else { sin } }
    }

    pub fn radians(radians: f64) -> Rot {
        let (sin, cos) = libm::sincos(radians);
        Rot { cos, sin }
    }

    #[inline]
    pub fn apply(self, v: V) -> V {
        V::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline]
    pub fn undo(self, v: V) -> V {
        V::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }

    #[inline]
    pub fn then(self, other: Rot) -> Rot {
        let turned = other.apply(V::new(self.cos, self.sin));
        Rot { cos: turned.x, sin: turned.y }
    }

    /// Whether this is a whole number of quarter turns.
    #[inline]
    pub fn is_upright(self) -> bool {
        self.cos == 0.0 || self.sin == 0.0
    }
}
