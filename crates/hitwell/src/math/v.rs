//! The 64-bit vector that geometry is worked out in.

use super::Vec2;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct V {
    pub x: f64,
    pub y: f64,
}

/// Unlike `f64::min`, this is one instruction and picks the same zero on every target. It gives `b` if either is NaN.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The same for `f64::max`.
#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

impl V {
    pub const ZERO: V = V::new(0.0, 0.0);

    /// Up on a y-down world.
    pub const UP: V = V::new(0.0, -1.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> V {
        V { x, y }
    }

    #[inline]
    pub const fn up(y_up: bool) -> V {
        V::new(0.0, if y_up { 1.0 } else { -1.0 })
    }

    #[inline]
    pub const fn splat(both: f64) -> V {
        V::new(both, both)
    }

    #[inline]
    pub fn dot(self, other: V) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: V) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn from +x toward +y.
    #[inline]
    pub fn perp(self) -> V {
        V::new(-self.y, self.x)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn abs(self) -> V {
        V::new(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub fn min(self, other: V) -> V {
        V::new(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline]
    pub fn max(self, other: V) -> V {
        V::new(max(self.x, other.x), max(self.y, other.y))
    }

    /// The larger coordinate, ignoring signs.
    #[inline]
    pub fn largest(self) -> f64 {
        max(self.x.abs(), self.y.abs())
    }

    /// For coordinates from 0 to 2^32. Adding so large a number leaves the nearest whole one in the low bits.
    #[inline]
    pub fn nearest_whole(self) -> [u32; 2] {
        let V { x, y } = self + V::splat((1_u64 << 52) as f64);
        [x.to_bits() as u32, y.to_bits() as u32]
    }

    /// Rounds to what callers get, with no negative zero.
    #[inline]
    pub fn round(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }
}

impl From<[f32; 2]> for V {
    #[inline]
    fn from([x, y]: [f32; 2]) -> V {
        V::new(x.into(), y.into())
    }
}

impl From<Vec2> for V {
    #[inline]
    fn from(v: Vec2) -> V {
        V::new(v.x.into(), v.y.into())
    }
}

impl Add for V {
    type Output = V;
    #[inline]
    fn add(self, other: V) -> V {
        V::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for V {
    type Output = V;
    #[inline]
    fn sub(self, other: V) -> V {
        V::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for V {
    #[inline]
    fn add_assign(&mut self, other: V) {
        *self = *self + other;
    }
}

impl SubAssign for V {
    #[inline]
    fn sub_assign(&mut self, other: V) {
        *self = *self - other;
    }
}

impl Mul<f64> for V {
    type Output = V;
    #[inline]
    fn mul(self, factor: f64) -> V {
        V::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for V {
    type Output = V;
    #[inline]
    fn div(self, divisor: f64) -> V {
        V::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for V {
    type Output = V;
    #[inline]
    fn neg(self) -> V {
        V::new(-self.x, -self.y)
    }
}
