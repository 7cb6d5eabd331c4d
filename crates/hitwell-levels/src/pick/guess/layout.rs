//! What the layout of a map says: whether some tiles are the art of other solids, a floor seen from above, or
//! ground seen from the side.
//!
//! Everything is drawn onto one coarse grid. A map that is too large for that is guessed from its names alone.

use super::Item;
use crate::model::{Cells, Content, Draft, DraftObject, Layer};
use crate::pick::Sort;
use crate::plane::{self, Point};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

const MAX_SPOTS_A_FOOTPRINT: usize = 1 << 18;
const MAX_SPOTS: usize = 1 << 21;
/// The side of a spot in a map of objects alone, in pixels.
const USUAL_SPOT: f64 = 16.0;

/// A square of the coarse grid.
type Spot = [i64; 2];

pub(super) struct Layout<'a> {
    draft: &'a Draft,
    side: f64,
    /// Where the player, enemies and the like start.
    residents: Vec<Spot>,
    spots_left: Cell<usize>,
}

/// The spots that some things cover. They are only ever counted, so their order cannot show.
#[derive(Default)]
pub(super) struct Footprint {
    spots: HashSet<Spot>,
    /// Those in the top row of their layer, which have no air above them.
    roofed: HashSet<Spot>,
    /// How many cells are in the bottom row of their layers, and how long those rows are.
    bottom: [u64; 2],
    is_slanted: bool,
}

impl<'a> Layout<'a> {
    pub fn new<'r>(draft: &'a Draft, residents: impl Iterator<Item = &'r Item<'r>>) -> Layout<'a> {
        let grids = draft.layers.iter().filter(|(_, content)| matches!(content, Content::Cells(..)));
        let side = grids.map(|(layer, _)| layer.0.lattice.cell[1]).reduce(f64::min).unwrap_or(USUAL_SPOT);
        let mut layout = Layout { draft, side, residents: Vec::new(), spots_left: Cell::new(MAX_SPOTS) };
        for item in residents {
            let (layer, Content::Objects(objects)) = &draft.layers[item.content] else { continue };
            let ([x, y], size) = objects[item.place].outline.bounds();
            // A point at a creature's feet is on the very edge of the ground.
            if size[0].max(size[1]) <= 4.0 * side {
                layout.residents.push(layout.spot(layer, [x, y - side / 8.0]));
            }
        }
        layout
    }

    /// `None` if it would be too much work.
    pub fn footprint<'i>(&self, items: impl Iterator<Item = &'i Item<'i>>) -> Option<Footprint> {
        let (mut places, mut footprint) = (BTreeMap::<usize, BTreeSet<usize>>::new(), Footprint::default());
        let mut cells = 0;
        for item in items {
            self.spend(1)?;
            cells += item.cells;
            places.entry(item.content).or_default().insert(item.place);
        }
        if cells > MAX_SPOTS_A_FOOTPRINT as u64 {
            return None;
        }
        for (content, places) in places {
            match &self.draft.layers[content] {
                (layer, Content::Cells(cells, _)) => self.draw_cells(layer, cells, &places, &mut footprint)?,
                (layer, Content::Objects(objects)) => {
                    places.iter().try_for_each(|place| self.draw_object(layer, &objects[*place], &mut footprint))?;
                }
                (_, Content::Nothing) => {}
            }
        }
        Some(footprint)
    }

    /// The share of its layers that these cells fill, and how many cells those layers have room for.
    pub fn fill<'i>(&self, items: impl Iterator<Item = &'i Item<'i>>) -> (f64, u64) {
        let (mut filled, mut room, mut layers, mut places) = (0, 0, BTreeSet::new(), BTreeSet::new());
        for item in items.filter(|item| places.insert((item.content, item.place))) {
            filled += item.cells;
            if let (_, Content::Cells(cells, _)) = &self.draft.layers[item.content]
                && layers.insert(item.content)
            {
                // The further patches of LDtk's tiles lie on the first.
                let patches = if item.thing.sort == Sort::Art { &cells.patches[..1] } else { &cells.patches };
                room += patches.iter().map(|patch| patch.cell_count() as u64).sum::<u64>();
            }
        }
        (filled as f64 / room.max(1) as f64, room)
    }

    /// Whether most creatures start inside it, which they would not if it were solid.
    pub fn is_inhabited(&self, footprint: &Footprint) -> bool {
        // One that is placed carelessly dips into the ground, so the spot above must be inside too.
        let is_inside = |&&[x, y]: &&Spot| footprint.has([x, y]) && footprint.has([x, y - 1]);
        !self.residents.is_empty()
            && self.spend(self.residents.len() / 4).is_some()
            && 2 * self.residents.iter().filter(is_inside).count() >= self.residents.len()
    }

    /// Whether it looks like ground seen from the side: it has open air above it, and it lines the bottom of the
    /// level or has creatures standing on it.
    pub fn is_stood_on(&self, footprint: &Footprint, solid: &Footprint) -> bool {
        let open = footprint.tops().filter(|&[x, y]| !solid.has([x, y - 1])).count();
        let stands = |&&[x, y]: &&Spot| !footprint.has([x, y]) && (1..=3).any(|down| footprint.has([x, y + down]));
        let carries = || {
            self.spend(self.residents.len() / 4).is_some()
                && 2 * self.residents.iter().filter(stands).count() > self.residents.len()
        };
        !footprint.is_slanted
            && open >= 6
            && 2 * open >= footprint.tops().count()
            && (footprint.lines_bottom() || carries())
    }

    fn draw_cells(
        &self,
        layer: &Layer,
        cells: &Cells,
        entries: &BTreeSet<usize>,
        footprint: &mut Footprint,
    ) -> Option<()> {
        self.spend(8 * cells.strips.len() + cells.palette.len() / 32)?;
        let wanted: Vec<bool> = (0..cells.palette.len()).map(|entry| entries.contains(&entry)).collect();
        let (lattice, whole) = (layer.0.lattice, cells.patches.first()?);
        let is_bounded = cells.patches.iter().all(|patch| {
            (0..2).all(|axis| {
                let start = i64::from(patch.corner[axis]) - i64::from(whole.corner[axis]);
                start >= 0 && start + i64::from(patch.size[axis]) <= i64::from(whole.size[axis])
            })
        });
        footprint.is_slanted |= lattice.layout != plane::Layout::Orthogonal;
        footprint.bottom[1] += u64::from(whole.size[0]);
        for (cell, _) in
            cells.strips.iter().flat_map(|strip| cells.wanted_in(strip, |entry| wanted[usize::from(entry)]))
        {
            let row = Some(i64::from(cell[1]) - i64::from(whole.corner[1])).filter(|_| is_bounded);
            footprint.bottom[0] += u64::from(row == Some(i64::from(whole.size[1]) - 1));
            self.draw_box(layer, (lattice.center(lattice.slot_of(cell)), lattice.cell), row == Some(0), footprint)?;
        }
        Some(())
    }

    /// Of a polygon only the edges are drawn, since it may run round the whole level.
    fn draw_object(&self, layer: &Layer, object: &DraftObject, footprint: &mut Footprint) -> Option<()> {
        let points: Vec<Point> =
            object.outline.figure.points().iter().map(|point| object.outline.transform.point(*point)).collect();
        if points.is_empty() {
            return self.draw_box(layer, object.outline.bounds(), false, footprint);
        }
        for edge in points.windows(2) {
            let along = [0, 1].map(|axis| edge[1][axis] - edge[0][axis]);
            let steps = (along[0].abs().max(along[1].abs()) / self.side).min(MAX_SPOTS as f64) as usize + 1;
            self.spend(steps)?;
            let at = |step: usize| [0, 1].map(|axis| edge[0][axis] + along[axis] * step as f64 / steps as f64);
            footprint.spots.extend((0..steps).map(|step| self.spot(layer, at(step))));
        }
        Some(())
    }

    fn draw_box(
        &self,
        layer: &Layer,
        (center, size): (Point, Point),
        is_roofed: bool,
        footprint: &mut Footprint,
    ) -> Option<()> {
        // A box that only grazes a spot does not cover it.
        let reach = size.map(|side| (side / 2.0 - self.side / 4.0).max(0.0));
        let [low, high] =
            [-1.0, 1.0].map(|sign| self.spot(layer, [0, 1].map(|axis| center[axis] + sign * reach[axis])));
        let count = (high[0] - low[0] + 1).checked_mul(high[1] - low[1] + 1)?;
        self.spend(usize::try_from(count).ok().filter(|count| *count <= MAX_SPOTS_A_FOOTPRINT)?)?;
        footprint.spots.extend((low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| [x, y])));
        if is_roofed {
            footprint.roofed.extend((low[0]..=high[0]).map(|x| [x, low[1]]));
        }
        Some(())
    }

    fn spot(&self, layer: &Layer, pixel: Point) -> Spot {
        [0, 1].map(|axis| i64::from(((layer.0.offset[axis] + pixel[axis]) / self.side).floor() as i32))
    }

    fn spend(&self, spots: usize) -> Option<()> {
        self.spots_left.get().checked_sub(spots).map(|left| self.spots_left.set(left))
    }
}

impl Footprint {
    /// The share of it that is in another.
    pub fn share_in(&self, other: &Footprint) -> f64 {
        self.spots.intersection(&other.spots).count() as f64 / self.spots.len().max(1) as f64
    }

    /// Whether other solids already trace it, in its bulk or along its top, so that it is their picture.
    pub fn is_art_of(&self, solid: &Footprint) -> bool {
        let traced = self.tops().filter(|spot| solid.has(*spot)).count();
        self.share_in(solid) >= 0.25 || 2 * traced > self.tops().count()
    }

    /// Whether it is wide, is mostly no more than two spots thick, and floats above the bottom of the level.
    pub fn is_thin(&self) -> bool {
        let stacked = self.spots.iter().filter(|&&[x, y]| self.has([x, y - 1]) && self.has([x, y + 1])).count();
        let is_wide = self.spots.iter().any(|&[x, y]| self.has([x + 1, y]));
        is_wide && !self.is_slanted && !self.lines_bottom() && 10 * stacked <= self.spots.len()
    }

    fn lines_bottom(&self) -> bool {
        self.bottom[0] > 0 && 10 * self.bottom[0] >= 3 * self.bottom[1]
    }

    fn has(&self, spot: Spot) -> bool {
        self.spots.contains(&spot)
    }

    fn tops(&self) -> impl Iterator<Item = Spot> {
        self.spots.iter().copied().filter(|&[x, y]| !self.has([x, y - 1]) && !self.roofed.contains(&[x, y]))
    }
}
