//! Eight lanes in one register of an x86-64 processor.
//!
//! Every `unsafe` here rests on the same two facts: an `Avx2` only exists where the processor has the instructions, and
//! any 256 bits are a valid value of each type that is transmuted.
#![allow(unsafe_code, clippy::missing_transmute_annotations, clippy::useless_transmute)]

use super::{PICKS, Simd};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        let has_all =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
        has_all.then_some(Avx2(()))
    }
}

macro_rules! operations {
    ($($name:ident = $intrinsic:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            unsafe { transmute($intrinsic(transmute(a), transmute(b))) }
        }
    )*};
}

impl Simd for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { run(work) }
    }

    #[inline(always)]
    fn splat(self, bits: u32) -> __m256i {
        unsafe { _mm256_set1_epi32(bits as i32) }
    }

    #[inline(always)]
    fn load(self, bits: [u32; 8]) -> __m256i {
        unsafe { transmute(bits) }
    }

    #[inline(always)]
    fn load_halves(self, low: [f32; 4], high: [f32; 4]) -> __m256i {
        unsafe { _mm256_set_m128i(transmute(high), transmute(low)) }
    }

    #[inline(always)]
    fn store(self, register: __m256i) -> [u32; 8] {
        unsafe { transmute(register) }
    }

    #[inline(always)]
    fn shift_right(self, register: __m256i, by: u32) -> __m256i {
        unsafe { _mm256_srlv_epi32(register, self.splat(by)) }
    }

    #[inline(always)]
    fn signs(self, register: __m256i) -> u8 {
        unsafe { _mm256_movemask_ps(transmute(register)) as u8 }
    }

    #[inline(always)]
    fn compress(self, register: __m256i, picked: u8) -> [u32; 8] {
        let picks = PICKS[usize::from(picked)] as i64;
        self.store(unsafe { _mm256_permutevar8x32_epi32(register, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(picks))) })
    }

    operations! {
        float_add = _mm256_add_ps,
        float_sub = _mm256_sub_ps,
        float_mul = _mm256_mul_ps,
        float_div = _mm256_div_ps,
        float_min = _mm256_min_ps,
        float_max = _mm256_max_ps,
        float_eq = _mm256_cmp_ps::<_CMP_EQ_OQ>,
        float_le = _mm256_cmp_ps::<_CMP_LE_OQ>,
        float_lt = _mm256_cmp_ps::<_CMP_LT_OQ>,
        add = _mm256_add_epi32,
        sub = _mm256_sub_epi32,
        mul = _mm256_mullo_epi32,
        eq = _mm256_cmpeq_epi32,
        signed_gt = _mm256_cmpgt_epi32,
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        zip_low = _mm256_unpacklo_ps,
        zip_high = _mm256_unpackhi_ps,
    }
}
