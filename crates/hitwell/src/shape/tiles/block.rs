//! A rectangle of cells.

/// The cells from `min` up to, but without, `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub min: [u32; 2],
    pub max: [u32; 2],
}

impl Block {
    #[inline]
    pub fn side(self, axis: usize) -> u32 {
        self.max[axis].saturating_sub(self.min[axis])
    }

    #[inline]
    pub fn count(self) -> u64 {
        u64::from(self.side(0)) * u64::from(self.side(1))
    }

    #[inline]
    pub fn clip(self, to: Block) -> Block {
        Block {
            min: [self.min[0].max(to.min[0]), self.min[1].max(to.min[1])],
            max: [self.max[0].min(to.max[0]), self.max[1].min(to.max[1])],
        }
    }

    #[inline]
    pub fn halves(self) -> [Block; 2] {
        let Block { min, max } = self;
        if self.side(0) >= self.side(1) {
            let middle = min[0] + self.side(0) / 2;
            return [Block { min, max: [middle, max[1]] }, Block { min: [middle, min[1]], max }];
        }
        let middle = min[1] + self.side(1) / 2;
        [Block { min, max: [max[0], middle] }, Block { min: [min[0], middle], max }]
    }

    /// Row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = [u32; 2]> {
        let Block { min, max } = self;
        (min[1]..max[1]).flat_map(move |row| (min[0]..max[0]).map(move |column| [column, row]))
    }

    #[inline]
    pub fn place_of(self, [column, row]: [u32; 2]) -> usize {
        ((row - self.min[1]) * self.side(0) + column - self.min[0]) as usize
    }
}
