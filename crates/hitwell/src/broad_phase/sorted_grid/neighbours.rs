//! Lists the neighbours of each box in turn, for work that goes box by box and not pair by pair.

use super::{Level, Rect, SortedGrid};
use crate::broad_phase::lanes::Rects;
use crate::broad_phase::simd::{Simd, dispatch, i32x8, u32x8};
use std::ops::Range;

/// Lists of ids, side by side.
#[derive(Default)]
pub struct Lists {
    /// It runs on past `len`, so that eight can always be stored at once.
    ids: Vec<u32>,
    len: usize,
    ends: Vec<usize>,
}

impl Lists {
    #[inline]
    pub fn all(&self) -> &[u32] {
        &self.ids[..self.len]
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.ids[std::mem::replace(start, end)..end]))
    }
}

impl SortedGrid {
    /// The ids of its boxes, cell by cell.
    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..self.levels.last().map_or(0, |last| last.boxes().end)]
    }

    /// For each of these places among the [`ids`](Self::ids), lists the other boxes that meet it, in no defined order.
    pub fn list_neighbours(&self, places: Range<usize>, lists: &mut Lists) {
        lists.len = 0;
        lists.ends.clear();
        dispatch!(simd => {
            for own in &self.levels {
                for place in places.start.max(own.boxes().start)..places.end.min(own.boxes().end) {
                    let (min, max) = ([self.min[0][place], self.min[1][place]], [self.max[0][place], self.max[1][place]]);
                    for level in self.levels.iter().filter(|level| own.meets(level)) {
                        self.list_on(simd, level, (self.ids[place], Rect { min, max }), lists);
                    }
                    lists.ends.push(lists.len);
                }
            }
        });
    }

    #[inline(always)]
    fn list_on<S: Simd>(&self, simd: S, level: &Level, (id, rect): (u32, Rect), lists: &mut Lists) {
        let ([first, top], [last, bottom]) = level.cells_reaching(rect);
        let (cells, starts) = ((last - first + 1) as u32, &self.starts[level.first_cell as usize..]);
        let start = |cell: u32| starts[cell.min(level.cells) as usize] as usize;
        let is_vast = cells > level.cells / 2 || bottom - top >= level.count as i32 / 16;
        let (mut strip, mut has_wrapped) = (top, false);
        loop {
            let cell = level.number_of(strip, first);
            let run = match (is_vast, has_wrapped) {
                (true, _) => level.boxes(),
                (_, true) => start(0)..start(cell + cells - level.cells),
                _ => start(cell)..start(cell + cells),
            };
            // Two wrapped strips may share cells, so each run must keep to its own.
            self.list_run(simd, run, (id, rect), (!is_vast).then_some((level, strip)), lists);
            has_wrapped = !has_wrapped & (cell + cells > level.cells);
            strip += i32::from(!has_wrapped);
            if is_vast | (strip > bottom) {
                return;
            }
        }
    }

    #[inline(always)]
    fn list_run<S: Simd>(
        &self,
        simd: S,
        mut run: Range<usize>,
        (id, rect): (u32, Rect),
        strip: Option<(&Level, i32)>,
        lists: &mut Lists,
    ) {
        if lists.ids.len() < lists.len + run.len() + 8 {
            lists.ids.resize(2 * (lists.len + run.len() + 8), 0);
        }
        loop {
            let (Rects { min, max }, ids) =
                (self.rects(simd, run.start), u32x8::from_slice(simd, &self.ids, run.start));
            let mut met = i32x8::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(run.len() as i32)
                & !ids.simd_eq(id)
                & min[0].simd_le(rect.max[0])
                & max[0].simd_ge(rect.min[0])
                & min[1].simd_le(rect.max[1])
                & max[1].simd_ge(rect.min[1]);
            if let Some((level, strip)) = strip {
                met = met & level.strip(min[1]).simd_eq(strip);
            }
            ids.compress_into(met.to_bitmask(), &mut lists.ids, lists.len);
            lists.len += met.to_bitmask().count_ones() as usize;
            run.start += 8;
            if run.is_empty() {
                return;
            }
        }
    }
}
