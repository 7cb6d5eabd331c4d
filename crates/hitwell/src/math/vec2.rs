//! The point type that results come back in. It is our own, so that no maths crate's version is part of the API.

use super::{Angle, Rot, V};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A point or a vector.
///
/// Calls take anything that converts into `[f32; 2]`, such as a glam, nalgebra or mint vector, and give back this.
///
/// ```
/// let at = hitwell::Vec2::new(3.0, 4.0);
/// assert_eq!(at.length(), 5.0);
/// let mine: [f32; 2] = at.to(); // or a glam::Vec2
/// assert_eq!(mine, [3.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f32,
    /// Downwards, or upwards in a y-up world.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    /// A vector from its parts.
    pub const fn new(x: f32, y: f32) -> Vec2 {
        Vec2 { x, y }
    }

    /// The same vector in your own type.
    pub fn to<T: From<[f32; 2]>>(self) -> T {
        [self.x, self.y].into()
    }

    /// Its length.
    pub fn length(self) -> f32 {
        V::from(self).length() as f32
    }

    /// The dot product.
    pub fn dot(self, other: impl Into<[f32; 2]>) -> f32 {
        let [x, y] = other.into();
        self.x * x + self.y * y
    }

    /// The distance to another point.
    pub fn distance(self, other: impl Into<[f32; 2]>) -> f32 {
        (V::from(self) - V::from(other.into())).length() as f32
    }

    /// The unit vector in the same direction. Zero stays zero, so a stick at rest needs no test.
    ///
    /// ```
    /// use hitwell::Vec2;
    /// assert_eq!(Vec2::new(3.0, 4.0).normalize(), Vec2::new(0.6, 0.8));
    /// assert_eq!(Vec2::ZERO.normalize(), Vec2::ZERO);
    /// ```
    #[must_use]
    pub fn normalize(self) -> Vec2 {
        if self == Vec2::ZERO { Vec2::ZERO } else { (V::from(self) / V::from(self).length()).round() }
    }

    /// The same vector after a quarter turn from +x toward +y. Where y points down, that takes up to right.
    #[must_use]
    pub fn perp(self) -> Vec2 {
        V::from(self).perp().round()
    }

    /// The same vector turned by an angle, with the same bits on every target.
    ///
    /// ```
    /// use hitwell::{Angle, Vec2};
    /// let aim = Vec2::new(3.0, 4.0);
    /// assert_eq!(aim.rotate(Angle::degrees(90.0)), aim.perp());
    /// ```
    #[must_use]
    pub fn rotate(self, angle: Angle) -> Vec2 {
        Rot::new(angle).apply(self.into()).round()
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Vec2 {
        Vec2 { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(v: Vec2) -> [f32; 2] {
        [v.x, v.y]
    }
}

impl<T: Into<[f32; 2]>> Add<T> for Vec2 {
    type Output = Vec2;
    fn add(self, other: T) -> Vec2 {
        let [x, y] = other.into();
        Vec2::new(self.x + x, self.y + y)
    }
}

impl<T: Into<[f32; 2]>> Sub<T> for Vec2 {
    type Output = Vec2;
    fn sub(self, other: T) -> Vec2 {
        let [x, y] = other.into();
        Vec2::new(self.x - x, self.y - y)
    }
}

impl<T: Into<[f32; 2]>> AddAssign<T> for Vec2 {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<[f32; 2]>> SubAssign<T> for Vec2 {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f32) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Vec2;
    fn div(self, divisor: f32) -> Vec2 {
        Vec2::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;
    fn neg(self) -> Vec2 {
        Vec2::new(-self.x, -self.y)
    }
}
