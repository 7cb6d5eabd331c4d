//! The index that queries and moves search: a hashed grid on several levels, current after every write.
//!
//! A box is kept once, in the cell that holds its least corner, on the level whose cells are two to eight times its
//! size. Cell sizes come from the boxes themselves, so pixels and metres are equally quick. Over each level's cells
//! stands a tree that says which of them are occupied, so a long ray through an empty world costs next to nothing.

mod block;
mod search;
mod tree;

pub(crate) use search::Segment;

use super::blob::{larger, typical, whole};
use super::{QuickHash, Rect};
use block::{Block, LANES};
use std::collections::HashMap;

const NO_BLOCK: u32 = u32::MAX;

/// Added to cell numbers to make them positive. Its bits alternate so that the origin, where games cluster, is not on
/// a border of the tree's large nodes.
const BIAS: i32 = 0x5_5555;

/// A cell (tier 0) or a node of the tree above the cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Key(u64);

impl Key {
    #[inline]
    fn new(class: i8, tier: u32, [x, y]: [u32; 2]) -> Key {
        Key(u64::from(class as u8) << 56 | u64::from(tier) << 48 | u64::from(y) << 24 | u64::from(x))
    }

    fn class(self) -> i8 {
        (self.0 >> 56) as i8
    }

    fn place(self) -> [u32; 2] {
        [self.0 as u32 & 0xFF_FFFF, (self.0 >> 24) as u32 & 0xFF_FFFF]
    }
}

/// The boxes of one class of size.
#[derive(Clone)]
struct Level {
    class: i8,
    boxes: u32,
    cell: f32,
    per_cell: f32,
    /// No box has been larger than this.
    reach: [f32; 2],
    /// No box has been outside this.
    extent: Rect,
}

impl Level {
    /// The cell that a coordinate inside `extent` falls in.
    #[inline]
    fn cell_of(&self, coordinate: f32) -> u32 {
        (whole(coordinate * self.per_cell) + BIAS) as u32
    }
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    /// One over the size of a typical box.
    per_unit: f32,
    levels: Vec<Level>,
    /// Each occupied cell's first block. Only that one may be partly filled.
    cells: HashMap<Key, u32, QuickHash>,
    /// For each node of the tree, which of its 4 × 4 children are occupied.
    nodes: HashMap<Key, u16, QuickHash>,
    blocks: Vec<Block>,
    free_blocks: Vec<u32>,
    /// The block and lane of each id.
    spots: Vec<u32>,
    boxes: usize,
    built_for: usize,
}

impl Grid {
    pub fn new(boxes: &[(u32, Rect)]) -> Grid {
        let unit = typical(boxes.len(), |nth| Some(boxes[nth].1.longest_side())).unwrap_or(1.0);
        let mut grid = Grid { per_unit: 1.0 / unit, built_for: boxes.len(), ..Grid::default() };
        for &(id, rect) in boxes {
            grid.insert(id, rect);
        }
        grid
    }

    /// Whether it holds so many more boxes than it was built for that its cell sizes may no longer suit them.
    pub fn is_outgrown(&self) -> bool {
        self.boxes > 4 * self.built_for + 16
    }

    pub fn insert(&mut self, id: u32, rect: Rect) {
        if id as usize >= self.spots.len() {
            self.spots.resize(id as usize + 1, 0);
        }
        let key = self.admit(rect);
        self.put(key, id, rect);
    }

    pub fn remove(&mut self, id: u32) {
        self.take(self.spots[id as usize]);
    }

    #[inline]
    pub fn update(&mut self, id: u32, rect: Rect) {
        let (key, spot) = (self.admit(rect), self.spots[id as usize]);
        let block = &mut self.blocks[spot as usize / LANES];
        if block.key == key {
            block.set(spot as usize % LANES, id, rect);
        } else {
            // In this order the tree above a lone box stays standing.
            self.put(key, id, rect);
            self.take(spot);
        }
    }

    /// Finds a box's cell, and lets its level know of it.
    #[inline]
    fn admit(&mut self, rect: Rect) -> Key {
        let octave = ((rect.longest_side() * self.per_unit).to_bits() >> 23) as i32 - 127;
        let class = ((octave + 1) >> 1) as i8;
        let place = self.levels.iter().position(|level| level.class == class).unwrap_or_else(|| self.add_level(class));
        let level = &mut self.levels[place];
        level.reach = [0, 1].map(|axis| larger(level.reach[axis], rect.size()[axis]));
        level.extent = level.extent.join(rect);
        Key::new(class, 0, rect.min.map(|coordinate| level.cell_of(coordinate)))
    }

    #[cold]
    fn add_level(&mut self, class: i8) -> usize {
        let cell = libm::ldexpf(4.0 / self.per_unit, 2 * i32::from(class));
        self.levels.push(Level { class, boxes: 0, cell, per_cell: 1.0 / cell, reach: [0.0; 2], extent: Rect::EMPTY });
        self.levels.len() - 1
    }

    fn put(&mut self, key: Key, id: u32, rect: Rect) {
        let head = self.cells.entry(key).or_insert(NO_BLOCK);
        let was_empty = *head == NO_BLOCK;
        if was_empty || self.blocks[*head as usize].is_full() {
            let block = Block::new(key, *head);
            *head = self.free_blocks.pop().unwrap_or(self.blocks.len() as u32);
            match self.blocks.get_mut(*head as usize) {
                Some(free) => *free = block,
                None => self.blocks.push(block),
            }
        }
        self.spots[id as usize] = *head * LANES as u32 + self.blocks[*head as usize].push(id, rect);
        if was_empty {
            self.mark_occupied(key);
        }
        self.boxes += 1;
        self.levels.iter_mut().filter(|level| level.class == key.class()).for_each(|level| level.boxes += 1);
    }

    /// Empties a spot, filling it with the cell's last box.
    fn take(&mut self, spot: u32) {
        let key = self.blocks[spot as usize / LANES].key;
        let head = self.cells[&key];
        let (lane, last, rect) = self.blocks[head as usize].pop();
        if head * LANES as u32 + lane != spot {
            self.blocks[spot as usize / LANES].set(spot as usize % LANES, last, rect);
            self.spots[last as usize] = spot;
        }
        if lane == 0 {
            self.free_blocks.push(head);
            match self.blocks[head as usize].next {
                NO_BLOCK => {
                    self.cells.remove(&key);
                    self.mark_empty(key);
                }
                next => _ = self.cells.insert(key, next),
            }
        }
        self.boxes -= 1;
        self.levels.retain_mut(|level| {
            level.boxes -= u32::from(level.class == key.class());
            level.boxes > 0
        });
    }

    #[inline]
    fn blocks_of(&self, key: Key) -> impl Iterator<Item = &Block> {
        let first = self.cells.get(&key).and_then(|&head| self.blocks.get(head as usize));
        std::iter::successors(first, |block| self.blocks.get(block.next as usize))
    }
}
