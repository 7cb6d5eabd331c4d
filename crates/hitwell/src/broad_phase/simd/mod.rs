//! Vectors of eight 32-bit lanes, with just the operations that the index needs.
//!
//! On x86-64 they are AVX2 where the processor has it. Otherwise they are two of the target's four-lane vectors: SSE2,
//! NEON, WebAssembly's, or plain arrays.
//! `fearless_simd` 1.4 would add 18 s of processor time to a release build, all before this crate could start.
//!
//! Code that is generic over [`Simd`] must be `#[inline(always)]` all the way up to [`dispatch`], or it is compiled
//! without the instructions and calls a function for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod narrow;
mod registers;
#[cfg(test)]
mod tests;
mod vector;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use narrow::Narrow;
pub use registers::{prefetch, prefetch_at, prefetch_to_write};
pub(crate) use vector::{f32x8, i32x8, mask32x8, u32x8};

/// For each choice of lanes, their numbers in order, a byte each.
static PICKS: [u64; 256] = {
    let (mut picks, mut picked) = ([0; 256], 1_usize);
    while picked < 256 {
        picks[picked] = picks[picked & (picked - 1)] << 8 | picked.trailing_zeros() as u64;
        picked += 1;
    }
    picks
};

/// Calls a macro with the names of what two registers can be combined by, lane by lane.
///
/// A comparison sets all the bits of a lane or none. The least and the greatest give the second if either is NaN. A zip
/// takes lanes from each in turn: the first two of every four, or the last two.
macro_rules! for_each_operation {
    ($with:ident) => {
        $with!(float_add float_sub float_mul float_div float_min float_max float_eq float_le float_lt);
        $with!(add sub mul eq signed_gt and or xor zip_low zip_high);
    };
}

macro_rules! declare {
    ($($name:ident)*) => {
        $(fn $name(self, a: Self::Register, b: Self::Register) -> Self::Register;)*
    };
}

/// A set of instructions. A value of it is proof that the processor has them.
pub(crate) trait Simd: Copy {
    type Register: Copy;

    /// Calls a function that is compiled with these instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn splat(self, bits: u32) -> Self::Register;
    fn load(self, bits: [u32; 8]) -> Self::Register;
    fn load_halves(self, low: [f32; 4], high: [f32; 4]) -> Self::Register;
    fn store(self, register: Self::Register) -> [u32; 8];
    fn shift_right(self, register: Self::Register, by: u32) -> Self::Register;
    /// The top bit of each lane.
    fn signs(self, register: Self::Register) -> u8;
    /// Puts the picked lanes first, in order. The rest are any of the lanes.
    fn compress(self, register: Self::Register, picked: u8) -> [u32; 8];

    for_each_operation!(declare);
}

/// Evaluates an expression with a name bound to the best instructions that the processor has.
macro_rules! dispatch {
    ($simd:ident => $work:expr) => {
        'done: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = $crate::broad_phase::simd::Avx2::detect() {
                break 'done $crate::broad_phase::simd::Simd::run(
                    $simd,
                    #[inline(always)]
                    || $work,
                );
            }
            let $simd = $crate::broad_phase::simd::Narrow;
            break 'done $crate::broad_phase::simd::Simd::run(
                $simd,
                #[inline(always)]
                || $work,
            );
        }
    };
}

pub(crate) use dispatch;
use for_each_operation;
