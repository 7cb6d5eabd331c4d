//! Pairs of colliders, and how one tick's differ from the last's.

/// Two colliders' indices, the lower first. Pairs sort as their handles do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair(pub u64);

impl Pair {
    #[inline]
    pub fn new(a: u32, b: u32) -> Pair {
        Pair(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline]
    pub fn indices(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }

    /// The collider that is paired with this one, if this one is in the pair.
    #[inline]
    pub fn other(self, collider: u32) -> Option<u32> {
        let [a, b] = self.indices();
        (a == collider || b == collider).then_some(a ^ b ^ collider)
    }
}

/// Pairs that overlapped and pairs that do. A pair may be in both, and more than once, until they are settled.
#[derive(Default)]
pub(crate) struct Difference {
    pub lost: Vec<Pair>,
    pub found: Vec<Pair>,
}

impl Difference {
    /// Sorts both lists, and leaves only the pairs that are in just one.
    pub(super) fn settle(&mut self) {
        let Difference { lost, found } = self;
        for pairs in [&mut *lost, &mut *found] {
            pairs.sort_unstable();
            pairs.dedup();
        }
        let (mut read, mut kept) = ([0, 0], [0, 0]);
        while read[0] < lost.len() && read[1] < found.len() {
            let (old, new) = (lost[read[0]], found[read[1]]);
            (lost[kept[0]], found[kept[1]]) = (old, new);
            kept = [kept[0] + usize::from(old < new), kept[1] + usize::from(new < old)];
            read = [read[0] + usize::from(old <= new), read[1] + usize::from(new <= old)];
        }
        lost.drain(kept[0]..read[0]);
        found.drain(kept[1]..read[1]);
    }
}
