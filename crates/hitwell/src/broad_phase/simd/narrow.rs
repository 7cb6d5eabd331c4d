//! Eight lanes in two registers of four, which every target has in some form.

use super::registers::{self, Four};
use super::{PICKS, Simd, for_each_operation};

#[derive(Clone, Copy)]
pub(crate) struct Narrow;

macro_rules! on_both_halves {
    ($($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, a: [Four; 2], b: [Four; 2]) -> [Four; 2] {
            [registers::$name(a[0], b[0]), registers::$name(a[1], b[1])]
        }
    )*};
}

impl Simd for Narrow {
    type Register = [Four; 2];

    /// Kept apart, so that it does not weigh on the code that chooses it.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, bits: u32) -> [Four; 2] {
        [registers::load([bits; 4]); 2]
    }

    #[inline(always)]
    fn load(self, [a, b, c, d, e, f, g, h]: [u32; 8]) -> [Four; 2] {
        [registers::load([a, b, c, d]), registers::load([e, f, g, h])]
    }

    #[inline(always)]
    fn load_halves(self, low: [f32; 4], high: [f32; 4]) -> [Four; 2] {
        [registers::load(bytemuck::must_cast(low)), registers::load(bytemuck::must_cast(high))]
    }

    #[inline(always)]
    fn store(self, [low, high]: [Four; 2]) -> [u32; 8] {
        bytemuck::must_cast([registers::store(low), registers::store(high)])
    }

    #[inline(always)]
    fn shift_right(self, [low, high]: [Four; 2], by: u32) -> [Four; 2] {
        [registers::shift_right(low, by), registers::shift_right(high, by)]
    }

    #[inline(always)]
    fn signs(self, [low, high]: [Four; 2]) -> u8 {
        registers::signs(low) | registers::signs(high) << 4
    }

    #[inline(always)]
    fn compress(self, register: [Four; 2], picked: u8) -> [u32; 8] {
        let (lanes, picks) = (self.store(register), PICKS[usize::from(picked)]);
        let pick = |nth: u32| lanes[(picks >> (8 * nth)) as usize % 8];
        [pick(0), pick(1), pick(2), pick(3), pick(4), pick(5), pick(6), pick(7)]
    }

    for_each_operation!(on_both_halves);
}
