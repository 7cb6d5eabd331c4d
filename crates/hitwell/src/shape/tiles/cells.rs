//! A grid's cells as small numbers, in a tree that halves the grid until the parts are small.
//!
//! An empty part takes no memory and is skipped at once. A clone shares everything, and a write copies only the path to
//! the leaf that it changes.

use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

const LEAF_CELLS: u64 = 512;

/// The cells from `min` up to, but without, `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub min: [u32; 2],
    pub max: [u32; 2],
}

impl Block {
    pub fn cell([column, row]: [u32; 2]) -> Block {
        Block { min: [column, row], max: [column + 1, row + 1] }
    }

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
        (self.min[1]..self.max[1]).flat_map(move |row| (self.min[0]..self.max[0]).map(move |column| [column, row]))
    }

    /// The places of each of its rows among the cells of a block that holds it.
    fn rows_in(self, outer: Block) -> impl Iterator<Item = Range<usize>> {
        let starts = (self.min[1]..self.max[1]).map(move |row| outer.place_of([self.min[0], row]));
        starts.map(move |start| start..start + self.side(0) as usize)
    }

    #[inline]
    pub fn holds(self, cell: [u32; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..self.max[axis]).contains(&cell[axis]))
    }

    #[inline]
    pub fn place_of(self, [column, row]: [u32; 2]) -> usize {
        ((row - self.min[1]) * self.side(0) + column - self.min[0]) as usize
    }
}

/// The cells of some block, which the caller keeps track of. Zero is an empty cell.
#[derive(Clone, Default)]
pub(super) enum Cells {
    #[default]
    Empty,
    Halves(Arc<[Cells; 2]>),
    Bytes(Arc<[u8]>),
    Words(Arc<[u16]>),
}

impl Cells {
    fn leaf(values: &[u16]) -> Cells {
        match values.iter().fold(0, |bits, value| bits | value) {
            0 => Cells::Empty,
            1..=0xff => Cells::Bytes(values.iter().map(|&value| value as u8).collect()),
            _ => Cells::Words(values.into()),
        }
    }

    #[inline]
    pub fn get(&self, mut block: Block, cell: [u32; 2]) -> u16 {
        let mut node = self;
        loop {
            match node {
                Cells::Empty => return 0,
                Cells::Bytes(values) => return values[block.place_of(cell)].into(),
                Cells::Words(values) => return values[block.place_of(cell)],
                Cells::Halves(halves) => {
                    let [first, second] = block.halves();
                    let in_first = cell[0] < first.max[0] && cell[1] < first.max[1];
                    (node, block) = if in_first { (&halves[0], first) } else { (&halves[1], second) };
                }
            }
        }
    }

    /// Gives the cells of `part` these values, which come row by row.
    pub fn write(&mut self, block: Block, part: Block, values: &[u16]) {
        let shared = block.clip(part);
        let is_blank = |row: Range<usize>| values[row].iter().fold(0, |bits, value| bits | value) == 0;
        if shared.count() == 0 || self.is_empty() && shared.rows_in(part).all(is_blank) {
            return;
        }
        if block.count() <= LEAF_CELLS {
            let mut all: Vec<u16> = match self {
                Cells::Bytes(old) => old.iter().map(|&value| value.into()).collect(),
                Cells::Words(old) => old.to_vec(),
                _ => vec![0; block.count() as usize],
            };
            for (to, from) in shared.rows_in(block).zip(shared.rows_in(part)) {
                all[to].copy_from_slice(&values[from]);
            }
            *self = Cells::leaf(&all);
            return;
        }
        let mut halves = match std::mem::take(self) {
            Cells::Halves(halves) => halves,
            _ => Arc::default(),
        };
        for (half, block) in Arc::make_mut(&mut halves).iter_mut().zip(block.halves()) {
            half.write(block, part, values);
        }
        if !halves.iter().all(Cells::is_empty) {
            *self = Cells::Halves(halves);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Cells::Empty)
    }

    /// Whether any cell of `part` is filled.
    pub fn has_any(&self, block: Block, part: Block) -> bool {
        match self {
            Cells::Empty => false,
            _ if block.clip(part).count() == 0 => false,
            _ if block.clip(part) == block => true,
            Cells::Halves(halves) => halves.iter().zip(block.halves()).any(|(half, block)| half.has_any(block, part)),
            _ => block.clip(part).cells().any(|cell| self.get(block, cell) != 0),
        }
    }

    /// Whether both have the same cells filled, and `same` holds for each.
    pub fn matches(&self, other: &Cells, block: Block, same: &impl Fn(u16, u16) -> bool) -> bool {
        match (self, other) {
            (Cells::Halves(a), Cells::Halves(b)) => (0..2).all(|i| a[i].matches(&b[i], block.halves()[i], same)),
            (Cells::Empty, _) | (_, Cells::Empty) => self.is_empty() == other.is_empty(),
            _ => block.cells().all(|cell| same(self.get(block, cell), other.get(block, cell))),
        }
    }

    /// The cells that are not empty, in an order that depends only on the size of the block.
    pub fn filled(&self, block: Block) -> impl Iterator<Item = ([u32; 2], u16)> {
        let mut stack = vec![(self, block)];
        let leaves = std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    (Cells::Empty, _) => {}
                    (Cells::Halves(halves), block) => stack.extend(halves.iter().zip(block.halves()).rev()),
                    leaf => return Some(leaf),
                }
            }
        });
        leaves
            .flat_map(|(leaf, block)| block.cells().map(move |cell| (cell, leaf.get(block, cell))))
            .filter(|&(_, value)| value != 0)
    }
}

/// Gathers cells that come in any order, leaf by leaf.
pub(super) struct Draft {
    whole: Block,
    leaves: Vec<Leaf>,
    by_corner: FxHashMap<[u32; 2], usize>,
    last: usize,
}

struct Leaf {
    block: Block,
    values: Vec<u16>,
    /// The leaf that was turned to after this one. Row after row, the same leaves follow each other.
    next: usize,
}

impl Draft {
    pub fn new(whole: Block) -> Draft {
        Draft { whole, leaves: Vec::new(), by_corner: FxHashMap::default(), last: 0 }
    }

    #[inline]
    pub fn set(&mut self, cell: [u32; 2], value: u16) {
        match self.leaves.get(self.last) {
            Some(leaf) if leaf.block.holds(cell) => {}
            Some(leaf) if self.leaves[leaf.next].block.holds(cell) => self.last = leaf.next,
            _ => self.turn_to(cell),
        }
        let leaf = &mut self.leaves[self.last];
        leaf.values[leaf.block.place_of(cell)] = value;
    }

    #[cold]
    fn turn_to(&mut self, cell: [u32; 2]) {
        let mut block = self.whole;
        while block.count() > LEAF_CELLS {
            let [first, second] = block.halves();
            block = if first.holds(cell) { first } else { second };
        }
        let found = *self.by_corner.entry(block.min).or_insert(self.leaves.len());
        if found == self.leaves.len() {
            self.leaves.push(Leaf { block, values: vec![0; block.count() as usize], next: 0 });
        }
        self.leaves[self.last].next = found;
        self.last = found;
    }

    pub fn finish(self) -> Cells {
        let mut cells = Cells::Empty;
        self.leaves.into_iter().for_each(|leaf| cells.write(self.whole, leaf.block, &leaf.values));
        cells
    }
}
