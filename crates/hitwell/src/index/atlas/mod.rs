//! Finds every pair of boxes that meet, in bulk.
//!
//! Boxes are dealt onto sheets by whom they can meet and by size. Each sheet is cut into strips as high as its tallest
//! box, and a counting sort lays its boxes out strip by strip, left to right. A box's neighbours are then in a short
//! run of its own strip and a short run of the next, and a vector tests eight of them at once.

mod candidates;
mod join;
mod sheet;

pub(crate) use candidates::Candidates;

use super::groups::MAX_GROUPS;
use super::{Meetings, Rect, Scratch, typical};
use sheet::Sheet;

/// Sizes go in classes, each eight times the one before.
const CLASSES: usize = 15;
/// The usual class ends at this many times the typical size.
const USUAL_UP_TO: f32 = 2.5;
const NO_SHEET: u8 = u8::MAX;

#[derive(Clone, Default)]
pub(crate) struct Atlas {
    sheets: Vec<Sheet>,
    /// For each cell of each sheet, where its boxes start below.
    starts: Vec<u32>,
    /// These run on for a vector's width past the last box.
    min: [Vec<f32>; 2],
    max: [Vec<f32>; 2],
    ids: Vec<u32>,
    /// Each box's sheet, and then its cell.
    places: Scratch<Vec<u32>>,
}

impl Atlas {
    /// Lays out boxes, which it pads by the tolerance. Their ids count up from `first_id`, and NaN ones are left out.
    pub fn build(&mut self, boxes: &[Rect], groups: &[u8], first_id: u32, meetings: &Meetings, slack: f32) {
        self.deal(boxes, groups, meetings, slack);
        let count = self.count_cells(boxes, slack);
        self.ids.resize(count + 8, 0);
        for (&cell, nth) in self.places.0.iter().zip(0..) {
            // Counts were put two cells on, so that this leaves each cell's start in its own place.
            if let Some(next) = self.starts.get_mut(cell as usize + 1) {
                self.ids[*next as usize] = nth;
                *next += 1;
            }
        }
        let [[min_x, min_y], [max_x, max_y]] = [&mut self.min, &mut self.max].map(|corner| {
            corner.each_mut().map(|column| {
                column.resize(count + 8, 0.0);
                &mut column[..count]
            })
        });
        for (nth, id) in self.ids[..count].iter_mut().enumerate() {
            let rect = boxes[*id as usize].padded(slack);
            ([min_x[nth], min_y[nth]], [max_x[nth], max_y[nth]]) = (rect.min, rect.max);
            *id += first_id;
        }
    }

    /// Picks each box's sheet.
    fn deal(&mut self, boxes: &[Rect], groups: &[u8], meetings: &Meetings, slack: f32) {
        let size = |nth: usize| Some(boxes[nth].padded(slack).longest_side()).filter(|size| !size.is_nan());
        let per_unit = 1.0 / (USUAL_UP_TO * typical(boxes.len(), size).unwrap_or(1.0));
        let mut sheet_of = [[NO_SHEET; CLASSES]; MAX_GROUPS];
        self.sheets.clear();
        self.places.0.resize(boxes.len(), 0);
        for ((rect, &group), place) in boxes.iter().zip(groups).zip(&mut self.places.0) {
            let (rect, group) = (rect.padded(slack), usize::from(group) % MAX_GROUPS);
            if rect.min[0].is_nan() || meetings[group] == 0 {
                *place = NO_SHEET.into();
                continue;
            }
            let exponent = (rect.longest_side() * per_unit).to_bits() >> 23;
            let class = ((exponent + 2) / 3).clamp(35, 35 + CLASSES as u32 - 1) as usize - 35;
            if sheet_of[group][class] == NO_SHEET {
                // Groups that meet the same groups are alike to us, and share their sheets.
                let alike = (0..MAX_GROUPS).filter(|&other| meetings[other] == meetings[group]);
                alike.for_each(|other| sheet_of[other][class] = self.sheets.len() as u8);
                self.sheets.push(Sheet::new(group, meetings[group]));
            }
            *place = sheet_of[group][class].into();
            self.sheets[*place as usize].admit(rect);
        }
    }

    /// Picks each box's cell and adds up how many come before it. Returns how many there are in all.
    fn count_cells(&mut self, boxes: &[Rect], slack: f32) -> usize {
        let (mut cells, mut count) = (0, 0);
        for sheet in &mut self.sheets {
            (cells, count) = sheet.lay_out(cells, count);
        }
        self.starts.clear();
        self.starts.resize(cells as usize + 2, 0);
        for (rect, place) in boxes.iter().zip(&mut self.places.0) {
            *place = self.sheets.get(*place as usize).map_or(u32::MAX - 1, |sheet| sheet.cell_of(rect.padded(slack)));
            if let Some(count) = self.starts.get_mut((*place as usize).saturating_add(2)) {
                *count += 1;
            }
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        count as usize
    }

    #[inline(always)]
    fn rect(&self, nth: usize) -> Rect {
        Rect { min: [self.min[0][nth], self.min[1][nth]], max: [self.max[0][nth], self.max[1][nth]] }
    }
}
