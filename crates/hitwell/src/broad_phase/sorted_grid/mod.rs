//! Finds every pair of boxes that meet, in bulk.
//!
//! Boxes are sorted into levels by whom they can meet and by size. Each level is cut into strips as high as its tallest
//! box, and a counting sort lays its boxes out strip by strip, left to right. A box's neighbours are then in a short
//! run of its own strip and a short run of the next, and a vector tests eight of them at once.

mod join;
mod level;
mod neighbours;
mod pair_list;
mod scanner;

pub use neighbours::Lists;
pub use pair_list::PairList;

use super::aabb::typical;
use super::groups::MAX_GROUPS;
use super::lanes::{Aabb32x8, Picks, columns, eight};
use super::{Aabb32, CollisionMatrix, Scratch};
use crate::broad_phase::simd::{Simd, dispatch, mask32x8, u32x8};
use crate::math::Both;
use level::{Level, Tally};

/// Sizes go in classes, each eight times the one before.
const CLASSES: u32 = 16;
/// The usual class ends at this many times the typical size.
const USUAL_UP_TO: f32 = 2.5;
/// The exponent, over three, of the first class. The usual class is in the middle.
const FIRST_CLASS: u32 = 35;
/// Sizes in the first class and the last, which take all beyond them too.
const LEAST_SIZE: f32 = f32::from_bits((3 * FIRST_CLASS) << 23);
const MOST_SIZE: f32 = f32::from_bits((3 * (FIRST_CLASS + CLASSES - 1)) << 23);
/// In place of a box's level or cell, if it is left out.
const NOWHERE: u32 = u32::MAX - 2;
const ABSENT: Aabb32 = Aabb32 { min: [f32::NAN; 2], max: [f32::NAN; 2] };

#[derive(Clone, Default)]
pub struct SortedGrid {
    levels: Vec<Level>,
    /// For each cell of each level, where its boxes start below.
    starts: Vec<u32>,
    /// These run on for a vector's width past the last box.
    min: [Vec<f32>; 2],
    max: [Vec<f32>; 2],
    ids: Vec<u32>,
    /// All ids are under this.
    end_id: u32,
    /// Each box's level, and then its cell.
    places: Scratch<Vec<u32>>,
}

impl SortedGrid {
    /// Lays out boxes, which it pads by the tolerance. Their ids count up from `first_id`, and NaN ones are left out.
    pub fn build(&mut self, boxes: &[Aabb32], groups: &[u8], first_id: u32, matrix: &CollisionMatrix, slack: f32) {
        self.end_id = first_id + boxes.len() as u32;
        self.places.0.resize(boxes.len().next_multiple_of(8), NOWHERE);
        let size = |nth: usize| Some(boxes[nth].padded(slack).longest_side()).filter(|size| !size.is_nan());
        let per_unit = 1.0 / (USUAL_UP_TO * typical(boxes.len(), size).unwrap_or(1.0));
        dispatch!(simd => {
            self.pick_levels(simd, boxes, groups, matrix, per_unit, slack);
            self.find_cells(simd, boxes, slack);
            let count = self.sort_by_cell();
            self.copy_in(simd, boxes, count, first_id, slack);
        });
    }

    /// Picks each box's level, and lays the levels out.
    #[inline(always)]
    fn pick_levels<S: Simd>(
        &mut self,
        simd: S,
        boxes: &[Aabb32],
        groups: &[u8],
        matrix: &CollisionMatrix,
        per_unit: f32,
        slack: f32,
    ) {
        let teams = teams(matrix);
        let mut level_of = [u16::MAX; MAX_GROUPS * CLASSES as usize];
        let (mut tallies, mut spare) = (smallvec::SmallVec::<[_; 16]>::new(), ([ABSENT; 8], [0; 8]));
        for (at, places) in (0..).step_by(8).zip(self.places.0.as_chunks_mut().0) {
            let rects = Aabb32x8::new(columns(simd, eight(boxes, at, &mut spare.0))).padded(slack);
            let groups = eight(groups, at, &mut spare.1);
            let team = u32x8::from_fn(simd, |lane| teams[usize::from(groups[lane]) % MAX_GROUPS]);
            let exponent =
                (rects.size(0).max(rects.size(1)) * per_unit).max(LEAST_SIZE).min(MOST_SIZE).bitcast::<u32>() >> 23;
            let class = (((exponent + 2) * 0x5556) >> 16) - FIRST_CLASS;
            let present = rects.min[0].simd_eq(rects.min[0]) & team.simd_lt(NOWHERE);
            let mut levels = u32x8::splat(simd, NOWHERE);
            for (key, alike) in (Alike { values: team * CLASSES + class, left: present }) {
                let level = &mut level_of[key as usize];
                if *level == u16::MAX {
                    *level = tallies.len() as u16;
                    tallies.push(Tally::new(simd, (key / CLASSES) as usize));
                }
                tallies[usize::from(*level)].add(rects, alike);
                levels = alike.select(u32x8::splat(simd, u32::from(*level)), levels);
            }
            *places = levels.to_array();
        }
        self.levels.clear();
        for tally in &tallies {
            self.levels.push(tally.lay_out(matrix, self.levels.last()));
        }
    }

    /// Turns each box's level into its cell.
    #[inline(always)]
    fn find_cells<S: Simd>(&mut self, simd: S, boxes: &[Aabb32], slack: f32) {
        let mut spare = [ABSENT; 8];
        for (at, places) in (0..).step_by(8).zip(self.places.0.as_chunks_mut().0) {
            let rects = Aabb32x8::new(columns(simd, eight(boxes, at, &mut spare))).padded(slack);
            let mut cells = u32x8::from_array(simd, *places);
            for (level, alike) in (Alike { values: cells, left: cells.simd_lt(NOWHERE) }) {
                let level = &self.levels[level as usize];
                let number = level.number(level.strip(rects.min[1]), level.column(rects.min[0]));
                cells = alike.select(number + level.first_cell, cells);
            }
            *places = cells.to_array();
        }
    }

    /// A counting sort of the boxes' places in the input. Returns how many there are.
    fn sort_by_cell(&mut self) -> usize {
        self.starts.clear();
        self.starts.resize(self.levels.last().map_or(0, |last| last.first_cell + last.cells) as usize + 2, 0);
        // Counts go two cells on, so that handing out the places leaves each cell's start in its own.
        let counts = &mut self.starts[2..];
        for &cell in &self.places.0 {
            if let Some(count) = counts.get_mut(cell as usize) {
                *count += 1;
            }
        }
        let mut sum = 0;
        for count in counts {
            sum += *count;
            *count = sum;
        }
        self.ids.truncate(sum as usize);
        self.ids.resize(sum as usize + 8, 0);
        let (nexts, ids) = (&mut self.starts[1..], &mut self.ids[..]);
        for (&cell, nth) in self.places.0.iter().zip(0..) {
            if let Some(next) = nexts.get_mut(cell as usize) {
                let place = std::mem::replace(next, *next + 1);
                ids[place as usize] = nth;
            }
        }
        self.ids[sum as usize..].fill(0);
        sum as usize
    }

    #[inline(always)]
    fn copy_in<S: Simd>(&mut self, simd: S, boxes: &[Aabb32], count: usize, first_id: u32, slack: f32) {
        let [[min_x, min_y], [max_x, max_y]] = [&mut self.min, &mut self.max].both(|corner| {
            corner.each_mut().both(|column| {
                column.resize(count + 8, 0.0);
                &mut column.as_chunks_mut().0[..count.div_ceil(8)]
            })
        });
        let picks = Picks::new(simd, boxes, &self.ids.as_chunks().0[..count.div_ceil(8)]);
        for nth in 0..count.div_ceil(8) {
            let Aabb32x8 { min, max } = Aabb32x8::new(picks.columns(simd, nth)).padded(slack);
            (min_x[nth], min_y[nth]) = (min[0].to_array(), min[1].to_array());
            (max_x[nth], max_y[nth]) = (max[0].to_array(), max[1].to_array());
        }
        self.ids.iter_mut().for_each(|id| *id += first_id);
    }
}

/// For each group, the first that meets the same groups. Those are alike here, and share their levels.
fn teams(matrix: &CollisionMatrix) -> [u32; MAX_GROUPS] {
    let mut teams = [NOWHERE; MAX_GROUPS];
    for (team, &meets) in teams.iter_mut().zip(matrix).filter(|(_, meets)| **meets != 0) {
        *team = matrix.iter().take_while(|&&other| other != meets).count() as u32;
    }
    teams
}

/// Each value that a vector has in some picked lanes, with the picked lanes that have it. Mostly there is just one.
struct Alike<S: Simd> {
    values: u32x8<S>,
    left: mask32x8<S>,
}

impl<S: Simd> Iterator for Alike<S> {
    type Item = (u32, mask32x8<S>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let value = *self.values.to_array().get(self.left.to_bitmask().trailing_zeros() as usize)?;
        let alike = self.values.simd_eq(value) & self.left;
        self.left = self.left & !alike;
        Some((value, alike))
    }
}
