//! The index of boxes that come, go and move: a hashed grid on several levels.
//!
//! A box is kept once, in the cell that holds its least corner, on the level whose cells are one to eight times its
//! size. Cell sizes come from the boxes themselves, so pixels and metres are equally quick. Cells are hashed in patches
//! of 4 × 4, which hold the bounds of each cell's boxes, so a search reads only the cells that it really meets. Over
//! the patches stands a tree that says which of them are occupied, so a long ray through an empty world costs next to
//! nothing.

mod block;
mod cells;
mod search;
mod tree;

pub use search::Found;

use super::Aabb32;
use super::aabb::{SAMPLES, larger, typical, whole};
use super::aabb_x16::LANES;
use crate::math::Both;
use block::Block;
use rustc_hash::FxHashMap;
use tree::Seeker;

/// No block, or no spot.
const NONE: u32 = u32::MAX;

/// Added to cell numbers to make them positive. Its bits alternate so that the origin, where games cluster, is not on
/// a border of the tree's large nodes.
const BIAS: i32 = 0x15_5554;

/// A patch (tier 0) or a node of the tree above the patches.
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

#[derive(Clone, Copy)]
struct Cell {
    patch: Key,
    lane: usize,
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
    extent: Aabb32,
}

impl Level {
    /// The cell that a coordinate inside `extent` falls in.
    #[inline]
    fn cell_of(&self, coordinate: f32) -> u32 {
        (whole(coordinate * self.per_cell) + BIAS) as u32
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    /// One over the size of a typical box.
    per_unit: f32,
    levels: Vec<Level>,
    /// Each occupied patch's block.
    patches: FxHashMap<Key, u32>,
    /// For each node of the tree, which of its 4 × 4 children are occupied.
    nodes: FxHashMap<Key, u32>,
    blocks: Vec<Block>,
    free_blocks: Vec<u32>,
    /// Each id's spot: its block times the lanes, plus its lane.
    spots: Vec<u32>,
    boxes: usize,
    built_for: usize,
}

/// Visits boxes with their ids, the same ones each time.
type EachBox<'a> = &'a dyn Fn(&mut dyn FnMut(u32, Aabb32));

impl Grid {
    pub fn new(boxes: &[(u32, Aabb32)]) -> Grid {
        let mut grid = Grid::default();
        grid.build(&|visit| boxes.iter().for_each(|&(id, rect)| visit(id, rect)));
        grid
    }

    /// Holds these boxes in place of what it held, in the same memory.
    pub fn build(&mut self, each_box: EachBox<'_>) {
        let (mut count, mut nth, mut sizes) = (0_usize, 0, [None; SAMPLES + 1]);
        each_box(&mut |_, _| count += 1);
        let stride = count.div_ceil(SAMPLES) | 1;
        each_box(&mut |_, rect| {
            sizes[nth / stride].get_or_insert(rect.longest_side());
            nth += 1;
        });
        let unit = typical(count.div_ceil(stride), |nth| sizes[nth]).unwrap_or(1.0);
        (self.per_unit, self.built_for, self.boxes) = (1.0 / unit, count, 0);
        self.levels.clear();
        self.patches.clear();
        self.nodes.clear();
        self.blocks.clear();
        self.free_blocks.clear();
        each_box(&mut |id, rect| self.insert(id, rect));
    }

    /// Whether it holds so many more boxes than it was built for that its cell sizes may no longer suit them.
    pub fn is_outgrown(&self) -> bool {
        self.boxes > 4 * self.built_for + 16
    }

    pub fn insert(&mut self, id: u32, rect: Aabb32) {
        if id as usize >= self.spots.len() {
            self.spots.resize(id as usize + 1, 0);
        }
        let cell = self.admit(rect);
        self.put(cell, id, rect);
        self.count(cell.patch, 1);
    }

    pub fn remove(&mut self, id: u32) {
        let patch = self.take(id);
        self.drop_if_empty(patch);
        self.count(self.blocks[patch as usize].key, -1);
    }

    #[inline]
    pub fn update(&mut self, id: u32, rect: Aabb32) {
        let (cell, spot) = (self.admit(rect), self.spots[id as usize]);
        let block = &mut self.blocks[spot as usize / LANES];
        let seat = if block.is_patch() { spot } else { block.seat } as usize;
        if block.key != cell.patch || seat % LANES != cell.lane {
            return self.transfer(id, cell, rect);
        }
        block.set(spot as usize % LANES, id, rect);
        self.blocks[seat / LANES].widen(cell.lane, rect);
    }

    fn transfer(&mut self, id: u32, to: Cell, rect: Aabb32) {
        // In this order the tree above a lone box stays standing.
        let from = self.take(id);
        self.put(to, id, rect);
        self.drop_if_empty(from);
        self.count(to.patch, 1);
        self.count(self.blocks[from as usize].key, -1);
    }

    /// Finds a box's cell, and lets its level know of it.
    #[inline]
    fn admit(&mut self, rect: Aabb32) -> Cell {
        let octave = ((rect.longest_side() * self.per_unit).to_bits() >> 23) as i32 - 127;
        // The usual class is an octave wider, so that the fat AABBs of typical movers are all on one level.
        let class = ((octave + i32::from(octave <= 0)) >> 1) as i8;
        let place = self.levels.iter().position(|level| level.class == class).unwrap_or_else(|| self.add_level(class));
        let level = &mut self.levels[place];
        level.reach = [0, 1].both(|axis| larger(level.reach[axis], rect.size()[axis]));
        level.extent = level.extent.join(rect);
        let [x, y] = rect.min.both(|coordinate| level.cell_of(coordinate));
        Cell { patch: Key::new(class, 0, [x >> 2, y >> 2]), lane: ((y & 3) * 4 + (x & 3)) as usize }
    }

    #[cold]
    fn add_level(&mut self, class: i8) -> usize {
        let four_to_the_class = f64::from_bits(((1023 + 2 * i64::from(class)) as u64) << 52);
        let cell = (f64::from(4.0 / self.per_unit) * four_to_the_class) as f32;
        self.levels.push(Level { class, boxes: 0, cell, per_cell: 1.0 / cell, reach: [0.0; 2], extent: Aabb32::EMPTY });
        self.levels.len() - 1
    }

    /// Counts a box into or out of a patch's level, which goes when it is empty.
    fn count(&mut self, patch: Key, more: i32) {
        self.boxes = self.boxes.wrapping_add_signed(more as isize);
        self.levels.retain_mut(|level| {
            level.boxes = level.boxes.wrapping_add_signed(if level.class == patch.class() { more } else { 0 });
            level.boxes > 0
        });
    }

    #[inline]
    fn visit_patch(&self, level: &Level, place: [u32; 2], seeker: &mut (impl Seeker + ?Sized)) {
        if let Some(&patch) = self.patches.get(&Key::new(level.class, 0, place)) {
            seeker.visit(self, &self.blocks[patch as usize]);
        }
    }
}
