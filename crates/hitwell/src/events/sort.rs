//! Sorts pairs: a radix sort over only the bits that their indices use.

use crate::store::Pair;

/// Below this many, comparing is quicker.
const FEW: usize = 128;

pub(super) fn sort(pairs: &mut Vec<Pair>, spare: &mut Vec<Pair>) {
    if pairs.len() < FEW {
        return pairs.sort_unstable();
    }
    let used = pairs.iter().fold(0, |used, pair| used | pair.0);
    let [high, low] = Pair(used).indices().map(|index| u32::BITS - index.leading_zeros());
    let passes = (high + low).div_ceil(pairs.len().ilog2().min(11) + 1);
    let bits = (high + low).div_ceil(passes);
    let mut starts = vec![0_u32; 1 << bits];
    spare.resize(pairs.len(), Pair::default());
    for pass in 0..passes {
        let digit =
            |pair: Pair| (((pair.0 >> 32) << low | pair.0 & 0xFFFF_FFFF) >> (pass * bits)) as usize % (1 << bits);
        starts.fill(0);
        pairs.iter().for_each(|&pair| starts[digit(pair)] += 1);
        let mut sum = 0;
        for start in &mut starts {
            sum += std::mem::replace(start, sum);
        }
        for &pair in &*pairs {
            let next = &mut starts[digit(pair)];
            spare[*next as usize] = pair;
            *next += 1;
        }
        std::mem::swap(pairs, spare);
    }
}
