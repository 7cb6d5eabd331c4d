//! A register with a type for its lanes, and operators. Whole numbers wrap. The names are those of `std::simd`.
#![allow(non_camel_case_types)]

use super::Simd;
use bytemuck::{Pod, must_cast};
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shr, Sub};

pub(crate) type f32x8<S> = Vector<S, f32>;
pub(crate) type i32x8<S> = Vector<S, i32>;
pub(crate) type u32x8<S> = Vector<S, u32>;
pub(crate) type mask32x8<S> = Vector<S, bool>;

const SIGN: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd, T> {
    simd: S,
    register: S::Register,
    lane: PhantomData<T>,
}

/// A vector, or one number for all its lanes.
pub(crate) trait Operand<S: Simd, T> {
    fn register(self, simd: S) -> S::Register;
}

impl<S: Simd, T> Operand<S, T> for Vector<S, T> {
    #[inline(always)]
    fn register(self, _: S) -> S::Register {
        self.register
    }
}

impl<S: Simd, T: Pod> Operand<S, T> for T {
    #[inline(always)]
    fn register(self, simd: S) -> S::Register {
        simd.splat(must_cast(self))
    }
}

impl<S: Simd, T> Vector<S, T> {
    #[inline(always)]
    fn new(simd: S, register: S::Register) -> Self {
        Vector { simd, register, lane: PhantomData }
    }

    /// The same bits as lanes of another type.
    #[inline(always)]
    pub fn bitcast<U>(self) -> Vector<S, U> {
        Vector::new(self.simd, self.register)
    }
}

impl<S: Simd, T: Pod> Vector<S, T> {
    #[inline(always)]
    pub fn splat(simd: S, value: T) -> Self {
        Vector::new(simd, value.register(simd))
    }

    #[inline(always)]
    pub fn from_array(simd: S, lanes: [T; 8]) -> Self {
        Vector::new(simd, simd.load(must_cast(lanes)))
    }

    /// The eight from `at` on.
    #[inline(always)]
    pub fn from_slice(simd: S, values: &[T], at: usize) -> Self {
        Vector::from_array(simd, *values[at..at + 8].first_chunk().expect("eight were taken"))
    }

    #[inline(always)]
    pub fn from_fn(simd: S, lane: impl Fn(usize) -> T) -> Self {
        Vector::from_array(simd, [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)])
    }

    #[inline(always)]
    pub fn to_array(self) -> [T; 8] {
        must_cast(self.simd.store(self.register))
    }
}

/// Methods that are one operation of the instruction set, some with their operands swapped.
macro_rules! methods {
    ($lane:ty: $($name:ident($a:ident, $b:ident) -> $out:ty = $operation:ident($first:ident, $second:ident);)*) => {
        impl<S: Simd> Vector<S, $lane> {$(
            #[inline(always)]
            pub fn $name(self, other: impl Operand<S, $lane>) -> Vector<S, $out> {
                let ($a, $b) = (self.register, other.register(self.simd));
                Vector::new(self.simd, self.simd.$operation($first, $second))
            }
        )*}
    };
}

methods! { f32:
    min(a, b) -> f32 = float_min(a, b);
    max(a, b) -> f32 = float_max(a, b);
    zip_low(a, b) -> f32 = zip_low(a, b);
    zip_high(a, b) -> f32 = zip_high(a, b);
    simd_eq(a, b) -> bool = float_eq(a, b);
    simd_le(a, b) -> bool = float_le(a, b);
    simd_ge(a, b) -> bool = float_le(b, a);
    simd_gt(a, b) -> bool = float_lt(b, a);
}

methods! { i32:
    simd_eq(a, b) -> bool = eq(a, b);
    simd_gt(a, b) -> bool = signed_gt(a, b);
    simd_lt(a, b) -> bool = signed_gt(b, a);
}

methods! { u32:
    simd_eq(a, b) -> bool = eq(a, b);
}

macro_rules! operators {
    ($lane:ty: $($trait:ident $name:ident = $operation:ident),*) => {$(
        impl<S: Simd, R: Operand<S, $lane>> $trait<R> for Vector<S, $lane> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: R) -> Self {
                Vector::new(self.simd, self.simd.$operation(self.register, other.register(self.simd)))
            }
        }
    )*};
}

operators!(f32: Add add = float_add, Sub sub = float_sub, Mul mul = float_mul, Div div = float_div);
operators!(i32: Add add = add, Sub sub = sub, BitOr bitor = or);
operators!(u32: Add add = add, Sub sub = sub, Mul mul = mul, BitAnd bitand = and, BitXor bitxor = xor);
operators!(bool: BitAnd bitand = and, BitOr bitor = or);

impl<S: Simd> f32x8<S> {
    #[inline(always)]
    pub fn from_halves(simd: S, low: [f32; 4], high: [f32; 4]) -> Self {
        Vector::new(simd, simd.load_halves(low, high))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        (self.bitcast::<u32>() & !SIGN).bitcast()
    }

    #[inline(always)]
    pub fn reduce_min(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.to_array();
        let four = f32x8::from_halves(self.simd, [a, b, c, d], [a, b, c, d]);
        let four = four.min(f32x8::from_halves(self.simd, [e, f, g, h], [e, f, g, h]));
        let two = four.zip_low(four).min(four.zip_high(four));
        two.zip_low(two).min(two.zip_high(two)).to_array()[0]
    }

    #[inline(always)]
    pub fn reduce_max(self) -> f32 {
        -(-self).reduce_min()
    }
}

impl<S: Simd> Neg for f32x8<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        (self.bitcast::<u32>() ^ SIGN).bitcast()
    }
}

impl<S: Simd> u32x8<S> {
    #[inline(always)]
    pub fn simd_gt(self, other: impl Operand<S, u32>) -> mask32x8<S> {
        let other = u32x8::new(self.simd, other.register(self.simd));
        (self ^ SIGN).bitcast::<i32>().simd_gt((other ^ SIGN).bitcast::<i32>())
    }

    #[inline(always)]
    pub fn simd_lt(self, other: u32) -> mask32x8<S> {
        u32x8::splat(self.simd, other).simd_gt(self)
    }

    /// Writes eight from `at` on, of which the first are the lanes whose bits are set.
    #[inline(always)]
    pub fn compress_into(self, picked: u8, out: &mut [u32], at: usize) {
        out[at..at + 8].copy_from_slice(&self.simd.compress(self.register, picked));
    }
}

impl<S: Simd> Shr<u32> for u32x8<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        Vector::new(self.simd, self.simd.shift_right(self.register, by))
    }
}

impl<S: Simd> mask32x8<S> {
    #[inline(always)]
    pub fn to_bitmask(self) -> u8 {
        self.simd.signs(self.register)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.to_bitmask() != 0
    }

    #[inline(always)]
    pub fn select<T>(self, picked: impl Operand<S, T>, rest: Vector<S, T>) -> Vector<S, T> {
        let simd = self.simd;
        let changes = simd.and(simd.xor(picked.register(simd), rest.register), self.register);
        Vector::new(simd, simd.xor(rest.register, changes))
    }
}

impl<S: Simd> Not for mask32x8<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        (self.bitcast::<u32>() ^ u32::MAX).bitcast()
    }
}
