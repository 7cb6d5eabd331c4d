//! Each set of instructions that this machine has, against plain arithmetic.

use super::*;
use crate::broad_phase::aabb::{larger, smaller};
use std::array::from_fn;

fn check<S: Simd>(simd: S) {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut number =
            |_| [0.0, -0.0, 1.0, f32::NAN, f32::INFINITY, rng.f32() - 0.5, rng.f32() * 1e9][rng.usize(..7)];
        let [x, y]: [[f32; 8]; 2] = [from_fn(&mut number), from_fn(&mut number)];
        let (a, b) = (f32x8::from_array(simd, x), f32x8::from_array(simd, y));
        let floats = |got: f32x8<S>, want: &dyn Fn(f32, f32) -> f32| {
            let bits = |value: f32| (!value.is_nan()).then_some(value.to_bits());
            assert_eq!(got.to_array().map(bits), from_fn(|nth| bits(want(x[nth], y[nth]))), "{x:?} {y:?}");
        };
        floats((a + b) * a - b / -a.abs(), &|x, y| (x + y) * x - y / -x.abs());
        floats(a.min(b), &smaller);
        floats(a.max(b), &larger);
        floats((a.simd_le(b) & !a.simd_eq(b)).select(a, b), &|x, y| if x < y { x } else { y });
        floats((a.simd_gt(1.0) | a.simd_ge(b)).select(7.0, b), &|x, y| if x > 1.0 || x >= y { 7.0 } else { y });
        if !x.iter().any(|x| x.is_nan()) {
            assert_eq!(a.reduce_min(), x.into_iter().fold(f32::INFINITY, f32::min));
            assert_eq!(a.reduce_max(), x.into_iter().fold(f32::NEG_INFINITY, f32::max));
        }

        let (x, y): ([u32; 8], [u32; 8]) = (from_fn(|_| rng.u32(..)), from_fn(|_| rng.u32(..)));
        let (a, b) = (u32x8::from_array(simd, x), u32x8::from_array(simd, y));
        let want = from_fn(|nth| x[nth].wrapping_mul(y[nth]).wrapping_add(x[nth] >> 7).wrapping_sub(y[nth] & 99));
        assert_eq!((a * b + (a >> 7) - (b & 99)).to_array(), want);
        let (picked, mut packed) = (a.simd_gt(b), [0; 8]);
        a.compress_into(picked.to_bitmask(), &mut packed, 0);
        let want: Vec<u32> = x.into_iter().zip(y).filter(|(x, y)| x > y).map(|(x, _)| x).collect();
        assert_eq!(packed[..picked.to_bitmask().count_ones() as usize], want);
    }
    let a = f32x8::from_halves(simd, [0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0]);
    assert_eq!(a.zip_low(a + 10.0).to_array(), [0.0, 10.0, 1.0, 11.0, 4.0, 14.0, 5.0, 15.0]);
    assert_eq!(a.zip_high(a + 10.0).to_array(), [2.0, 12.0, 3.0, 13.0, 6.0, 16.0, 7.0, 17.0]);
}

#[test]
fn vectors_do_what_plain_arithmetic_does() {
    check(Narrow);
    dispatch!(simd => check(simd));
}
