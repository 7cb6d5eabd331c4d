//! Which cells of a block are solid, and the borders between those and the rest, found 64 cells at a time.

use crate::math::ones;
use crate::shape::Block;
use crate::sort::Sort;

pub(super) struct Bitmap {
    block: Block,
    /// Words in a row. There is an empty column after the last, and an empty row before the first and after the last.
    width: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn new(block: Block) -> Bitmap {
        let width = block.side(0) as usize / 64 + 1;
        Bitmap { block, width, words: vec![0; width * (block.side(1) as usize + 2)] }
    }

    fn place(&self, [column, row]: [u32; 2]) -> usize {
        (row - self.block.min[1] + 1) as usize * self.width * 64 + (column - self.block.min[0]) as usize
    }

    pub fn get(&self, cell: [u32; 2]) -> bool {
        self.words[self.place(cell) / 64] >> (self.place(cell) % 64) & 1 != 0
    }

    /// Makes the cells of a row solid, from one column to another that is at most 63 farther.
    pub fn set(&mut self, row: u32, first: u32, last: u32) {
        let place = self.place([first, row]);
        let bits = u128::from(u64::MAX >> (63 - (last - first))) << (place % 64);
        self.words[place / 64] |= bits as u64;
        self.words[place / 64 + 1] |= (bits >> 64) as u64;
    }

    /// Visits the corners at the ends of each straight run of edges between solid and empty cells.
    pub fn each_border(&self, mut visit: impl FnMut([[u32; 2]; 2])) {
        // Each edge is the line that it lies on, and its place along that.
        let (mut level, mut upright) = (Vec::new(), Vec::new());
        let rows = self.words.chunks(self.width);
        for ((above, words), row) in rows.clone().zip(rows.skip(1)).zip(self.block.min[1]..) {
            let mut before = 0;
            for ((&above, &word), first) in above.iter().zip(words).zip((self.block.min[0]..).step_by(64)) {
                level.extend(ones(word ^ above).map(|bit| [row, first + bit]));
                upright.extend(ones(word ^ (word << 1 | before >> 63)).map(|bit| [first + bit, row]));
                before = word;
            }
        }
        upright.order();
        let goes_on = |a: &[u32; 2], b: &[u32; 2]| [a[0], a[1] + 1] == *b;
        for run in level.chunk_by(goes_on) {
            let [row, start] = run[0];
            visit([[start, row], [start + run.len() as u32, row]]);
        }
        for run in upright.chunk_by(goes_on) {
            let [column, start] = run[0];
            visit([[column, start], [column, start + run.len() as u32]]);
        }
    }
}
