//! A layer's cells, held in about a byte each and in nothing where they are empty or all alike.
//!
//! A cell holds its place in the layer's palette, so that whatever is decided about a tile is decided
//! once, however often the tile is used.

use super::Catalog;
use crate::error::{Error, Result};
use crate::plane::Lattice;
use std::collections::BTreeMap;

/// How many cells are read and stored together.
pub(crate) const STRIP: usize = 256;
const MAX_DIFFERENT_TILES: usize = 60_000;
const RECENT_BITS: u32 = 11;

pub(crate) struct Cells {
    /// Each different number and how many cells hold it. The first is 0, the empty cell.
    pub palette: Vec<(u32, u64)>,
    pub patches: Vec<Patch>,
    pub strips: Vec<Strip>,
}

/// A finite layer, or one chunk of an infinite one.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl Patch {
    pub fn cell_count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }
}

/// Cells that follow each other in a patch, row after row.
pub(crate) struct Strip {
    pub patch: usize,
    start: u32,
    entries: Entries,
}

enum Entries {
    Same(u16, u16),
    Narrow(Box<[u8]>),
    Wide(Box<[u16]>),
}

impl Strip {
    /// The place in the palette of each cell.
    pub fn entries<'a>(&self, room: &'a mut [u16; STRIP]) -> &'a [u16] {
        let len = match &self.entries {
            Entries::Same(entry, len) => {
                room.fill(*entry);
                usize::from(*len)
            }
            Entries::Narrow(entries) => {
                room.iter_mut().zip(entries).for_each(|(to, from)| *to = u16::from(*from));
                entries.len()
            }
            Entries::Wide(entries) => {
                room[..entries.len()].copy_from_slice(entries);
                entries.len()
            }
        };
        &room[..len]
    }
}

impl Cells {
    /// Gives the palette entry of each cell of a layer of one patch. They must all be asked for, row after row.
    pub fn reader(&self) -> impl FnMut([u32; 2]) -> u16 {
        let (mut strips, mut room, width) = (self.strips.iter().peekable(), [0; STRIP], self.patches[0].size[0]);
        move |[column, row]| {
            let place = row * width + column;
            let offset = place as usize % STRIP;
            if offset == 0 {
                unpack(strips.next_if(|strip| strip.start == place), &mut room);
            }
            room[offset]
        }
    }

    /// The cells of a strip whose palette entries are `wanted`, with those entries.
    pub fn wanted_in(&self, strip: &Strip, wanted: impl Fn(u16) -> bool) -> impl Iterator<Item = ([i32; 2], u16)> {
        // Gathered without a branch, because no processor can foresee which cells of a map are walls.
        let (mut room, mut kept, mut count) = ([0; STRIP], [(0, 0); STRIP], 0);
        for (offset, &entry) in strip.entries(&mut room).iter().enumerate() {
            kept[count % STRIP] = (offset as u16, entry);
            count += usize::from(wanted(entry));
        }
        let Patch { corner, size: [width, _] } = self.patches[strip.patch];
        let (start, mut row) = (strip.start, strip.start / width);
        (0..count).map(move |index| {
            let (offset, entry) = kept[index % STRIP];
            let place = start + u32::from(offset);
            while place - row * width >= width {
                row += 1;
            }
            ([corner[0] + (place - row * width) as i32, corner[1] + row as i32], entry)
        })
    }
}

/// A strip that is not stored is empty.
#[cold]
fn unpack(strip: Option<&Strip>, room: &mut [u16; STRIP]) {
    match strip {
        Some(strip) => _ = strip.entries(room),
        None => room.fill(0),
    }
}

/// Takes a layer's numbers as they are decoded, and checks each different one against the catalog.
pub(crate) struct CellsWriter<'a> {
    cells: Cells,
    catalog: &'a Catalog,
    lattice: &'a Lattice,
    known: BTreeMap<u32, u16>,
    /// A cache before `known`. It starts out right, since the number 0 is entry 0.
    recent: Box<[(u32, u16); 1 << RECENT_BITS]>,
    written: u32,
}

impl<'a> CellsWriter<'a> {
    pub fn new(catalog: &'a Catalog, lattice: &'a Lattice) -> CellsWriter<'a> {
        let cells = Cells { palette: vec![(0, 0)], patches: Vec::new(), strips: Vec::new() };
        let (known, recent) = (BTreeMap::from([(0, 0)]), Box::new([(0, 0); 1 << RECENT_BITS]));
        CellsWriter { cells, catalog, lattice, known, recent, written: 0 }
    }

    pub fn begin(&mut self, patch: Patch) {
        self.cells.patches.push(patch);
        self.written = 0;
    }

    /// The next [`STRIP`] cells of the patch, or its last few.
    pub fn write(&mut self, codes: &[u32]) -> Result<()> {
        let Some(&first) = codes.first() else { return Ok(()) };
        let entries = if codes.iter().fold(true, |same, code| same & (*code == first)) {
            let entry = self.entry(first, 0)?;
            self.cells.palette[usize::from(entry)].1 += codes.len() as u64;
            Entries::Same(entry, codes.len() as u16)
        } else {
            let mut room = [0; STRIP];
            let entries = &mut room[..codes.len()];
            for (offset, (entry, code)) in entries.iter_mut().zip(codes).enumerate() {
                *entry = self.entry(*code, offset)?;
                self.cells.palette[usize::from(*entry)].1 += 1;
            }
            match entries.iter().fold(0, |bits, entry| bits | entry) {
                0..=255 => Entries::Narrow(entries.iter().map(|entry| *entry as u8).collect()),
                _ => Entries::Wide((*entries).into()),
            }
        };
        if !matches!(entries, Entries::Same(0, _)) {
            self.cells.strips.push(Strip { patch: self.cells.patches.len() - 1, start: self.written, entries });
        }
        self.written += codes.len() as u32;
        Ok(())
    }

    pub fn finish(self) -> Cells {
        self.cells
    }

    #[inline]
    fn entry(&mut self, code: u32, offset: usize) -> Result<u16> {
        let line = (code.wrapping_mul(0x9E37_79B1) >> (32 - RECENT_BITS)) as usize;
        if self.recent[line].0 != code {
            self.recent[line] = (code, self.look_up(code, offset)?);
        }
        Ok(self.recent[line].1)
    }

    #[cold]
    fn look_up(&mut self, code: u32, offset: usize) -> Result<u16> {
        let code = self.catalog.tidy(code, self.lattice);
        if let Some(entry) = self.known.get(&code) {
            return Ok(*entry);
        }
        self.catalog.tile(code).map_err(|error| {
            let Patch { corner, size: [width, _] } = self.cells.patches[self.cells.patches.len() - 1];
            let place = self.written + offset as u32;
            error.within(format!(
                "cell [{}, {}]",
                corner[0] + (place % width) as i32,
                corner[1] + (place / width) as i32
            ))
        })?;
        if self.cells.palette.len() > MAX_DIFFERENT_TILES {
            return Err(Error::too_large(format!(
                "it has more than {MAX_DIFFERENT_TILES} different tiles, counting flips"
            )));
        }
        let entry = self.cells.palette.len() as u16;
        self.cells.palette.push((code, 0));
        self.known.insert(code, entry);
        Ok(entry)
    }
}
