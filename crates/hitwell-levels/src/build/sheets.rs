//! Shares a layer's cells out among grid colliders.
//!
//! One grid, or **sheet**, spans the whole layer wherever it can, so that a pool of water is one overlap and any
//! cell can be filled in play. Only a layer too wide for one grid is cut into pages.

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Cells, STRIP};
use crate::plane::{Lattice, Layout, Slot};
use std::collections::{BTreeMap, BTreeSet};

const MAX_CELLS_A_GRID: i64 = 1 << 28;
const PAGE: i64 = 1 << 14;
/// About the side of the blocks in which a grid keeps its cells. A thinner patch leaves them mostly empty.
const BLOCK: u32 = 32;
/// What a grid takes besides its cells, in points of shapes.
const GRID_POINTS: usize = 32;

/// The slots that one grid covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sheet {
    pub first: Slot,
    pub size: [u32; 2],
}

/// What goes into one grid.
#[derive(Default)]
pub(super) struct Share {
    pub strips: Vec<usize>,
    pub entries: BTreeSet<u16>,
}

impl Sheet {
    /// The grid's cell at a slot, if it covers the slot.
    #[inline]
    pub fn cell_at(&self, slot: Slot) -> Option<[u32; 2]> {
        let [column, row] = [slot.at[0] - self.first.at[0], slot.at[1] - self.first.at[1]];
        let is_inside = (0..self.size[0].into()).contains(&column) && (0..self.size[1].into()).contains(&row);
        (is_inside && slot.band == self.first.band).then_some([column as u32, row as u32])
    }

    pub fn slot_of(&self, cell: [u32; 2]) -> Slot {
        Slot { at: [0, 1].map(|axis| self.first.at[axis] + i64::from(cell[axis])), ..self.first }
    }
}

/// The grids that are needed, by group and sheet. `groups` has the groups of each entry of the palette: more than one
/// if the shapes of its tile become different things.
pub(super) fn share_out(
    cells: &Cells,
    lattice: &Lattice,
    groups: &[Vec<usize>],
    budget: &mut Budget,
) -> Result<BTreeMap<(usize, Sheet), Share>> {
    let (low, size) = span(cells, lattice);
    let page = if size[0].saturating_mul(size[1]) <= MAX_CELLS_A_GRID { size } else { size.map(|side| side.min(PAGE)) };
    let sheet_at = |slot: Slot| {
        let at = [0, 1].map(|axis| slot.at[axis] - (slot.at[axis] - low[axis]) % page[axis]);
        Sheet {
            first: Slot { at, ..slot },
            size: [0, 1].map(|axis| page[axis].min(low[axis] + size[axis] - at[axis]) as u32),
        }
    };
    let is_one_sheet = page == size && !matches!(lattice.layout, Layout::Oblique { .. });
    let only_sheet = is_one_sheet.then(|| sheet_at(Slot { band: 0, at: low }));

    let mut shares: BTreeMap<(usize, Sheet), Share> = BTreeMap::new();
    let mut note = |group: usize, sheet: Sheet, strip: usize, entry: u16| -> Result<()> {
        let share = shares.entry((group, sheet)).or_default();
        if share.strips.is_empty() {
            budget.spend_points(GRID_POINTS)?;
        }
        if share.strips.last() != Some(&strip) {
            let [width, height] = cells.patches[cells.strips[strip].patch].size;
            let spread = if lattice.layout == Layout::Orthogonal { 1 } else { 2 };
            budget.spend_grid_cells(STRIP as u64 * u64::from(spread * (BLOCK / width.min(height)).max(1)))?;
            share.strips.push(strip);
        }
        if share.entries.insert(entry) { budget.spend_points(1) } else { Ok(()) }
    };
    let Some(sheet) = only_sheet else {
        for (index, strip) in cells.strips.iter().enumerate() {
            for (cell, entry) in cells.wanted_in(strip, |entry| !groups[usize::from(entry)].is_empty()) {
                let sheet = sheet_at(lattice.slot_of(cell));
                groups[usize::from(entry)].iter().try_for_each(|group| note(*group, sheet, index, entry))?;
            }
        }
        return Ok(shares);
    };

    // With one sheet, a strip need only be noted once for all the entries that have the same groups.
    let mut firsts = BTreeMap::new();
    let lines: Vec<usize> = groups.iter().enumerate().map(|(entry, own)| *firsts.entry(own).or_insert(entry)).collect();
    let (mut last_strip, mut room) = (vec![usize::MAX; groups.len()], [0; STRIP]);
    for (index, strip) in cells.strips.iter().enumerate() {
        for &entry in strip.entries(&mut room) {
            let last = &mut last_strip[lines[usize::from(entry)]];
            if *last != index {
                *last = index;
                groups[usize::from(entry)].iter().try_for_each(|group| note(*group, sheet, index, entry))?;
            }
        }
    }
    for (entry, group) in (0..).zip(groups).flat_map(|(entry, own)| own.iter().map(move |group| (entry, *group))) {
        if let Some(share) = shares.get_mut(&(group, sheet)) {
            share.entries.insert(entry);
        }
    }
    Ok(shares)
}

/// The first slot of the box round all the patches, and its size.
fn span(cells: &Cells, lattice: &Lattice) -> ([i64; 2], [i64; 2]) {
    let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
    for patch in cells.patches.iter().filter(|patch| !patch.size.contains(&0)) {
        // On a staggered grid the second line can reach farther than the first.
        let ends = |axis: usize| {
            let last = patch.size[axis] as i32 - 1;
            [0, last.min(1), last].map(|offset| patch.corner[axis] + offset)
        };
        for slot in ends(0).into_iter().flat_map(|x| ends(1).map(|y| lattice.slot_of([x, y]))) {
            low = [0, 1].map(|axis| low[axis].min(slot.at[axis]));
            high = [0, 1].map(|axis| high[axis].max(slot.at[axis]));
        }
    }
    if low > high { ([0; 2], [1; 2]) } else { (low, [0, 1].map(|axis| high[axis] - low[axis] + 1)) }
}
