//! A grid's cells as small numbers, of which zero is an empty cell.
//!
//! Cells lie in chunks and chunks in pages, so that any cell is two pointers away. An empty chunk or page takes no
//! memory. A clone shares every page, and a write copies only the chunk that it changes and that chunk's page.

use super::Block;
use crate::math::{Both, ones};
use std::sync::Arc;

/// A chunk has 2^10 cells, 64 by 16 unless the grid is too thin for that.
const CHUNK_BITS: u32 = 10;
const CHUNK_CELLS: usize = 1 << CHUNK_BITS;
const CHUNK_WORDS: usize = CHUNK_CELLS / WORD as usize;

/// A page has up to 2^8 chunks.
const PAGE_BITS: u32 = 8;

/// The most cells of a row that are read at once, as the bits of a word.
pub(super) const WORD: u32 = u64::BITS;

#[derive(Clone)]
struct Chunk {
    /// A bit for each cell that is not empty. At least one is set.
    filled: [u64; CHUNK_WORDS],
    low_bytes: [u8; CHUNK_CELLS],
    /// Few grids have more than 255 characters.
    high_bytes: Option<Box<[u8; CHUNK_CELLS]>>,
}

impl Chunk {
    const EMPTY: Chunk = Chunk { filled: [0; _], low_bytes: [0; _], high_bytes: None };

    #[inline]
    fn get(&self, place: usize) -> u16 {
        let place = place % CHUNK_CELLS;
        u16::from_le_bytes([self.low_bytes[place], self.high_bytes.as_ref().map_or(0, |bytes| bytes[place])])
    }

    #[inline]
    fn set(&mut self, place: usize, number: u16) {
        let (place, [low, high]) = (place % CHUNK_CELLS, number.to_le_bytes());
        self.low_bytes[place] = low;
        if high != 0 || self.high_bytes.is_some() {
            self.high_bytes.get_or_insert_with(|| Box::new([0; _]))[place] = high;
        }
        let (word, bit) = (&mut self.filled[place / 64], place % 64);
        *word = *word & !(1 << bit) | u64::from(number != 0) << bit;
    }
}

type Page = Arc<[Option<Arc<Chunk>>]>;

/// Cuts a grid into parts whose sides are powers of two.
#[derive(Clone, Copy)]
struct Cut {
    bits: [u32; 2],
    masks: [u32; 2],
}

impl Cut {
    fn new(bits: [u32; 2]) -> Cut {
        Cut { bits, masks: bits.both(|bits| (1 << bits) - 1) }
    }

    /// The column and row of the part that holds a cell.
    #[inline]
    fn part(self, [column, row]: [u32; 2]) -> [u32; 2] {
        [column >> self.bits[0], row >> self.bits[1]]
    }

    /// The parts that a block reaches into.
    #[inline]
    fn parts(self, block: Block) -> Block {
        Block { min: self.part(block.min), max: self.part([0, 1].both(|axis| block.max[axis] + self.masks[axis])) }
    }

    /// The place of a cell in its part, row by row.
    #[inline]
    fn place(self, [column, row]: [u32; 2]) -> usize {
        ((row & self.masks[1]) << self.bits[0] | column & self.masks[0]) as usize
    }

    /// The cell at a place of a part.
    fn cell(self, [column, row]: [u32; 2], place: u32) -> [u32; 2] {
        [column << self.bits[0] | place & self.masks[0], row << self.bits[1] | place >> self.bits[0]]
    }
}

#[derive(Clone)]
pub(super) struct Cells {
    into_chunks: Cut,
    /// This cuts the grid of chunks.
    into_pages: Cut,
    all_pages: Block,
    /// Row by row, as far as the last that was ever written.
    pages: Vec<Option<Page>>,
}

impl Cells {
    pub fn new(size: [u32; 2]) -> Cells {
        // Chunks at the edge stick out of the grid. So little of that is allowed that a cell takes under two bytes.
        let fitting = |side: u32, most: u32| {
            (0..=most).rev().find(|bits| side.next_multiple_of(1 << bits) * 3 <= side * 5).unwrap_or(0)
        };
        let across = match fitting(size[0], 6) {
            6 => CHUNK_BITS - fitting(size[1], 4),
            narrow => narrow,
        };
        let into_chunks = Cut::new([across, CHUNK_BITS - across]);
        let chunks = into_chunks.parts(Block { min: [0, 0], max: size });
        let needed = chunks.max.both(|side| side.next_power_of_two().ilog2());
        let across = needed[0].min(PAGE_BITS - needed[1].min(5));
        let into_pages = Cut::new([across, needed[1].min(PAGE_BITS - across)]);
        Cells { into_chunks, into_pages, all_pages: into_pages.parts(chunks), pages: Vec::new() }
    }

    #[inline]
    fn page(&self, [column, row]: [u32; 2]) -> Option<&Page> {
        self.pages.get((row * self.all_pages.max[0] + column) as usize)?.as_ref()
    }

    #[inline]
    fn chunk(&self, chunk: [u32; 2]) -> Option<&Chunk> {
        self.page(self.into_pages.part(chunk))?[self.into_pages.place(chunk)].as_deref()
    }

    #[inline]
    pub fn get(&self, cell: [u32; 2]) -> u16 {
        self.chunk(self.into_chunks.part(cell)).map_or(0, |chunk| chunk.get(self.into_chunks.place(cell)))
    }

    /// Which cells of a row are filled, from `start` up to `end`: a bit each, and at most a [`WORD`] of them.
    #[inline(always)]
    pub fn filled_in_row(&self, row: u32, start: u32, end: u32) -> u64 {
        let last_in_word = self.into_chunks.masks[0] % WORD;
        let next = (start | last_in_word) + 1;
        let bits = self.chunk(self.into_chunks.part([start, row])).map_or(0, |chunk| {
            let place = self.into_chunks.place([start, row]) % CHUNK_CELLS;
            chunk.filled[place / 64] >> (place % 64)
        });
        match end > next {
            true => bits & lowest(next - start) | self.filled_in_rest(row, next, end) << (next - start),
            false => bits & lowest(end.saturating_sub(start)),
        }
    }

    /// Whether a filled cell of a block passes a test, which is given its number too. It goes a chunk at a time.
    #[inline(always)]
    pub fn any_filled(&self, block: Block, mut test: impl FnMut([u32; 2], u16) -> bool) -> bool {
        let (cut, [mut left, mut top]) = (self.into_chunks, block.min);
        while left < block.max[0] && top < block.max[1] {
            let right = block.max[0].min((left | (cut.masks[0] % WORD)) + 1);
            let bottom = block.max[1].min((top | cut.masks[1]) + 1);
            if let Some(chunk) = self.chunk(cut.part([left, top])) {
                let (mut place, wanted) = (cut.place([left, top]), lowest(right - left));
                for row in top..bottom {
                    let mut filled = ones(chunk.filled[place % CHUNK_CELLS / 64] >> (place % 64) & wanted);
                    if filled.any(|bit| test([left + bit, row], chunk.get(place + bit as usize))) {
                        return true;
                    }
                    place += cut.masks[0] as usize + 1;
                }
            }
            [left, top] = if right < block.max[0] { [right, top] } else { [block.min[0], bottom] };
        }
        false
    }

    #[cold]
    fn filled_in_rest(&self, row: u32, start: u32, end: u32) -> u64 {
        self.filled_in_row(row, start, end)
    }

    /// Sets cells, quickest if those of one chunk follow each other. `changed` hears a cell's old and new numbers.
    pub fn write(&mut self, cells: impl Iterator<Item = ([u32; 2], u16)>, mut changed: impl FnMut([u32; 2], [u16; 2])) {
        let (into_chunks, into_pages, mut cells) = (self.into_chunks, self.into_pages, cells.peekable());
        while let Some(first) = cells.find(|&(cell, number)| self.get(cell) != number) {
            let part = into_chunks.part(first.0);
            let place = self.all_pages.place_of(into_pages.part(part));
            self.pages.resize(self.pages.len().max(place + 1), None);
            let new_page = || std::iter::repeat_n(None, 1 << (into_pages.bits[0] + into_pages.bits[1])).collect();
            let page = Arc::make_mut(self.pages[place].get_or_insert_with(new_page));
            let slot = &mut page[into_pages.place(part)];
            let chunk = Arc::make_mut(slot.get_or_insert_with(|| Arc::new(Chunk::EMPTY)));
            let mut next = Some(first);
            while let Some((cell, number)) = next {
                let old = chunk.get(into_chunks.place(cell));
                if old != number {
                    chunk.set(into_chunks.place(cell), number);
                    changed(cell, [old, number]);
                }
                next = cells.next_if(|&(cell, _)| into_chunks.part(cell) == part);
            }
            if chunk.filled.iter().all(|&word| word == 0) {
                *slot = None;
                if page.iter().all(Option::is_none) {
                    self.pages[place] = None;
                }
            }
        }
    }

    /// A quick test that is true of any block with a filled cell, and of some others near one.
    #[inline]
    pub fn may_have_any(&self, block: Block) -> bool {
        let chunks = self.into_chunks.parts(block);
        match chunks.count() > 1 << PAGE_BITS {
            true => self.into_pages.parts(chunks).cells().any(|page| self.page(page).is_some()),
            false => chunks.cells().any(|chunk| self.chunk(chunk).is_some()),
        }
    }

    /// Whether any cell is filled, of a block no wider than a [`WORD`].
    pub fn has_any(&self, block: Block) -> bool {
        (block.min[1]..block.max[1]).any(|row| self.filled_in_row(row, block.min[0], block.max[0]) != 0)
    }

    /// The cells that are not empty, in an order that depends only on the size of the grid.
    pub fn filled(&self) -> impl Iterator<Item = ([u32; 2], u16)> {
        let (chunks, mut words, mut word) = (self.chunks(), 0, 0_u64);
        std::iter::from_fn(move || {
            while word == 0 {
                word = chunks.get(words / CHUNK_WORDS)?.1.filled[words % CHUNK_WORDS];
                words += 1;
            }
            let ((at, chunk), first) = (chunks[(words - 1) / CHUNK_WORDS], ((words - 1) % CHUNK_WORDS) as u32 * WORD);
            let place = first + word.trailing_zeros();
            word &= word - 1;
            Some((self.into_chunks.cell(at, place), chunk.get(place as usize)))
        })
    }

    /// Those that are not empty, each with its column and row.
    fn chunks(&self) -> Vec<([u32; 2], &Chunk)> {
        let (mut chunks, across) = (Vec::new(), self.all_pages.max[0]);
        for (page, nth) in self.pages.iter().zip(0..) {
            for (chunk, place) in page.as_deref().unwrap_or_default().iter().zip(0..) {
                if let Some(chunk) = chunk {
                    chunks.push((self.into_pages.cell([nth % across, nth / across], place), &**chunk));
                }
            }
        }
        chunks
    }
}

/// A word with so many of its lowest bits set.
#[inline(always)]
fn lowest(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}
