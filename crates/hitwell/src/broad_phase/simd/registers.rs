//! One register of four lanes, on each kind of target.
//!
//! Every `unsafe` here rests on the same two facts: the whole build may count on these instructions, and any 128 bits
//! are a valid value of each type that is transmuted.
#![allow(unsafe_code, unused_unsafe, clippy::missing_transmute_annotations, clippy::useless_transmute)]

use std::mem::transmute;
pub(super) use target::*;

macro_rules! operations {
    ($($name:ident = $operation:expr,)*) => {$(
        #[inline(always)]
        pub fn $name(a: Four, b: Four) -> Four {
            unsafe { transmute($operation(transmute(a), transmute(b))) }
        }
    )*};
}

#[inline(always)]
pub(super) fn load(bits: [u32; 4]) -> Four {
    unsafe { transmute(bits) }
}

#[inline(always)]
pub(super) fn store(register: Four) -> [u32; 4] {
    unsafe { transmute(register) }
}

#[inline(always)]
pub(super) fn shift_right(register: Four, by: u32) -> Four {
    let [a, b, c, d] = store(register);
    load([a >> by, b >> by, c >> by, d >> by])
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod target {
    use super::transmute;
    use std::arch::x86_64::*;

    pub type Four = __m128i;

    #[inline(always)]
    pub fn signs(register: Four) -> u8 {
        unsafe { _mm_movemask_ps(transmute(register)) as u8 }
    }

    /// SSE2 has no instruction for it.
    #[inline(always)]
    fn product(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
        [a[0].wrapping_mul(b[0]), a[1].wrapping_mul(b[1]), a[2].wrapping_mul(b[2]), a[3].wrapping_mul(b[3])]
    }

    operations! {
        float_add = _mm_add_ps,
        float_sub = _mm_sub_ps,
        float_mul = _mm_mul_ps,
        float_div = _mm_div_ps,
        float_min = _mm_min_ps,
        float_max = _mm_max_ps,
        float_eq = _mm_cmpeq_ps,
        float_le = _mm_cmple_ps,
        float_lt = _mm_cmplt_ps,
        add = _mm_add_epi32,
        sub = _mm_sub_epi32,
        mul = product,
        eq = _mm_cmpeq_epi32,
        signed_gt = _mm_cmpgt_epi32,
        and = _mm_and_si128,
        or = _mm_or_si128,
        xor = _mm_xor_si128,
        zip_low = _mm_unpacklo_ps,
        zip_high = _mm_unpackhi_ps,
    }
}

#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
mod target {
    use super::{load, transmute};
    use std::arch::aarch64::*;

    pub type Four = uint32x4_t;

    #[inline(always)]
    pub fn signs(register: Four) -> u8 {
        unsafe { vaddvq_u32(vandq_u32(vcltzq_s32(transmute(register)), load([1, 2, 4, 8]))) as u8 }
    }

    operations! {
        float_add = vaddq_f32,
        float_sub = vsubq_f32,
        float_mul = vmulq_f32,
        float_div = vdivq_f32,
        float_min = |a, b| vbslq_f32(vcltq_f32(a, b), a, b),
        float_max = |a, b| vbslq_f32(vcgtq_f32(a, b), a, b),
        float_eq = vceqq_f32,
        float_le = vcleq_f32,
        float_lt = vcltq_f32,
        add = vaddq_u32,
        sub = vsubq_u32,
        mul = vmulq_u32,
        eq = vceqq_u32,
        signed_gt = vcgtq_s32,
        and = vandq_u32,
        or = vorrq_u32,
        xor = veorq_u32,
        zip_low = vzip1q_u32,
        zip_high = vzip2q_u32,
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod target {
    use super::transmute;
    use std::arch::wasm32::*;

    pub type Four = v128;

    #[inline(always)]
    pub fn signs(register: Four) -> u8 {
        i32x4_bitmask(register)
    }

    operations! {
        float_add = f32x4_add,
        float_sub = f32x4_sub,
        float_mul = f32x4_mul,
        float_div = f32x4_div,
        float_min = |a, b| f32x4_pmin(b, a),
        float_max = |a, b| f32x4_pmax(b, a),
        float_eq = f32x4_eq,
        float_le = f32x4_le,
        float_lt = f32x4_lt,
        add = i32x4_add,
        sub = i32x4_sub,
        mul = i32x4_mul,
        eq = i32x4_eq,
        signed_gt = i32x4_gt,
        and = v128_and,
        or = v128_or,
        xor = v128_xor,
        zip_low = i32x4_shuffle::<0, 4, 1, 5>,
        zip_high = i32x4_shuffle::<2, 6, 3, 7>,
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
mod target {
    use super::transmute;
    use crate::broad_phase::aabb::{larger, smaller};

    pub type Four = [u32; 4];

    #[inline(always)]
    pub fn signs([a, b, c, d]: Four) -> u8 {
        (a >> 31 | b >> 31 << 1 | c >> 31 << 2 | d >> 31 << 3) as u8
    }

    #[inline(always)]
    fn each<T: Copy, U>(lane: impl Fn(T, T) -> U) -> impl Fn([T; 4], [T; 4]) -> [U; 4] {
        move |a, b| [lane(a[0], b[0]), lane(a[1], b[1]), lane(a[2], b[2]), lane(a[3], b[3])]
    }

    operations! {
        float_add = each(|a: f32, b| a + b),
        float_sub = each(|a: f32, b| a - b),
        float_mul = each(|a: f32, b| a * b),
        float_div = each(|a: f32, b| a / b),
        float_min = each(smaller::<f32>),
        float_max = each(larger::<f32>),
        float_eq = each(|a: f32, b| -i32::from(a == b)),
        float_le = each(|a: f32, b| -i32::from(a <= b)),
        float_lt = each(|a: f32, b| -i32::from(a < b)),
        add = each(u32::wrapping_add),
        sub = each(u32::wrapping_sub),
        mul = each(u32::wrapping_mul),
        eq = each(|a: u32, b| -i32::from(a == b)),
        signed_gt = each(|a: i32, b| -i32::from(a > b)),
        and = each(|a: u32, b| a & b),
        or = each(|a: u32, b| a | b),
        xor = each(|a: u32, b| a ^ b),
        zip_low = |a: Four, b: Four| [a[0], b[0], a[1], b[1]],
        zip_high = |a: Four, b: Four| [a[2], b[2], a[3], b[3]],
    }
}

/// Starts fetching a value from memory, on targets that have a way to ask.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_at(value);
}

/// The same for any address, since the instruction never faults.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

/// The same for what is about to be written.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch_to_write<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_ET0 }>(address.cast());
    }
}
