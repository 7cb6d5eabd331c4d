//! Sorts pairs: into buckets by their first index, which mostly leaves little for an insertion sort to do.

use super::Pair;

/// Up to this many are sorted by insertion.
const FEW: u32 = 16;

pub(super) fn sort(pairs: &mut Vec<Pair>, spare: &mut Vec<Pair>) {
    if pairs.len() <= 2 * FEW as usize {
        return pairs.sort_unstable();
    }
    let first = |pair: &Pair| pair.indices()[0];
    let (least, most) = pairs.iter().map(first).fold((u32::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
    let shift = ((most - least) / (4 * pairs.len()).min(1 << 30) as u32).checked_ilog2().map_or(0, |log| log + 1);
    let bucket = |pair: &Pair| ((first(pair) - least) >> shift) as usize;
    let mut nexts = vec![0_u32; ((most - least) >> shift) as usize + 1];
    pairs.iter().for_each(|pair| nexts[bucket(pair)] += 1);
    let has_long_bucket = nexts.iter().copied().max() > Some(FEW);
    let mut sum = 0;
    for next in &mut nexts {
        sum += std::mem::replace(next, sum);
    }
    spare.resize(pairs.len(), Pair::default());
    for pair in &*pairs {
        let next = &mut nexts[bucket(pair)];
        spare[std::mem::replace(next, *next + 1) as usize] = *pair;
    }
    std::mem::swap(pairs, spare);
    if has_long_bucket {
        let buckets = pairs.chunk_by_mut(|a, b| bucket(a) == bucket(b));
        buckets.filter(|bucket| bucket.len() > FEW as usize).for_each(<[Pair]>::sort_unstable);
    }
    insertion_sort(pairs);
}

fn insertion_sort(pairs: &mut [Pair]) {
    // Swapping two neighbours takes no branch, and is nearly always enough.
    let mut largest = pairs[0];
    for nth in 1..pairs.len() {
        let smaller = largest.min(pairs[nth]);
        largest = largest.max(pairs[nth]);
        let mut at = nth - 1;
        while at > 0 && pairs[at - 1] > smaller {
            pairs[at] = pairs[at - 1];
            at -= 1;
        }
        pairs[at] = smaller;
    }
    pairs[pairs.len() - 1] = largest;
}
