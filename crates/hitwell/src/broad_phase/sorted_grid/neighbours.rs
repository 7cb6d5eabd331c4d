//! Lists the neighbours of each box in turn, for work that goes box by box and not pair by pair.

use super::{Aabb32, Level, SortedGrid};
use crate::broad_phase::lanes::Aabb32x8;
use crate::broad_phase::simd::{Simd, dispatch, i32x8, mask32x8, prefetch, u32x8};
use std::ops::Range;

/// Boxes are fetched so many places before their turn, since by then the strip before has read them.
const FETCHED_AHEAD: usize = 1024;

/// Lists of ids, side by side.
#[derive(Default)]
pub struct Lists {
    /// It runs on past the last list, so that eight can always be stored at once.
    ids: Vec<u32>,
    ends: Vec<usize>,
}

impl Lists {
    #[inline]
    pub fn all(&self) -> &[u32] {
        &self.ids[..self.ends.last().map_or(0, |&end| end)]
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
        lists.ends.clear();
        for place in places.clone().step_by(64 / size_of::<f32>()).map(|place| place + FETCHED_AHEAD) {
            self.min.iter().chain(&self.max).filter_map(|column| column.get(place)).for_each(prefetch);
            self.ids.get(place).into_iter().for_each(prefetch);
        }
        dispatch!(simd => self.list_with(simd, places, lists));
    }

    #[inline(always)]
    fn list_with<S: Simd>(&self, simd: S, places: Range<usize>, lists: &mut Lists) {
        // Cut to one length, they need one check of bounds between them.
        let (ids, count, mut len) = (&self.ids[..], self.ids.len(), 0);
        let columns = [&self.min[0][..count], &self.min[1][..count], &self.max[0][..count], &self.max[1][..count]];
        for own in &self.levels {
            for place in places.start.max(own.boxes().start)..places.end.min(own.boxes().end) {
                let rect =
                    Aabb32 { min: [columns[0][place], columns[1][place]], max: [columns[2][place], columns[3][place]] };
                for level in self.levels.iter().filter(|level| own.meets(level)) {
                    self.each_run(
                        level,
                        rect,
                        #[inline(always)]
                        |mut run, strip| loop {
                            let (rects, others) = (
                                Aabb32x8::from_columns(simd, columns, run.start),
                                u32x8::from_slice(simd, ids, run.start),
                            );
                            let mut met =
                                first_meeting(simd, rects, run.end - run.start, rect) & !others.simd_eq(ids[place]);
                            if let Some(strip) = strip {
                                met = met & level.strip(rects.min[1]).simd_eq(strip);
                            }
                            if lists.ids.len() < len + 8 {
                                lists.ids.resize(2 * (len + 8), 0);
                            }
                            others.compress_into(met.to_bitmask(), &mut lists.ids, len);
                            len += met.to_bitmask().count_ones() as usize;
                            run.start += 8;
                            if run.is_empty() {
                                break;
                            }
                        },
                    );
                }
                lists.ends.push(len);
            }
        }
    }

    /// Visits the runs of a level's boxes that may meet a box. Two wrapped strips may share cells, so a run of one comes
    /// with the strip that it must keep to.
    #[inline(always)]
    fn each_run(&self, level: &Level, rect: Aabb32, mut visit: impl FnMut(Range<usize>, Option<i32>)) {
        let ([first, top], [last, bottom]) = level.cells_reaching(rect);
        let (cells, starts) = ((last - first + 1) as u32, &self.starts[level.first_cell as usize..]);
        let start = |cell: u32| starts[cell as usize] as usize;
        if !level.is_wrapped() & (bottom - top < 4) {
            for strip in top..bottom + 1 {
                let cell = level.number_of(strip, first);
                visit(start(cell)..start(cell + cells), None);
            }
            return;
        }
        let is_vast = cells > level.cells / 2 || bottom - top >= level.count as i32 / 16;
        let (mut strip, mut has_wrapped) = (top, false);
        loop {
            let cell = level.number_of(strip, first);
            let run = match (is_vast, has_wrapped) {
                (true, _) => level.boxes(),
                (_, true) => start(0)..start(cell + cells - level.cells),
                _ => start(cell)..start(level.cells.min(cell + cells)),
            };
            visit(run, (!is_vast).then_some(strip));
            has_wrapped = !has_wrapped & (cell + cells > level.cells);
            strip += i32::from(!has_wrapped);
            if is_vast | (strip > bottom) {
                return;
            }
        }
    }
}

/// Which of the first `count` of eight boxes meet another.
#[inline(always)]
fn first_meeting<S: Simd>(simd: S, Aabb32x8 { min, max }: Aabb32x8<S>, count: usize, rect: Aabb32) -> mask32x8<S> {
    i32x8::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(count as i32)
        & min[0].simd_le(rect.max[0])
        & max[0].simd_ge(rect.min[0])
        & min[1].simd_le(rect.max[1])
        & max[1].simd_ge(rect.min[1])
}
