//! What the numbers in a layer's cells stand for, and how Tiled places a tile's picture.

use super::{Label, Properties};
use crate::error::{Error, Result, named};
use crate::plane::{Affine, Lattice, Part, Point};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) const FLIPPED_X: u32 = 0x8000_0000;
pub(crate) const FLIPPED_Y: u32 = 0x4000_0000;
/// On hexagonal maps, a turn of 60°.
const FLIPPED_DIAGONALLY: u32 = 0x2000_0000;
const TURNED_120: u32 = 0x1000_0000;
pub(crate) const FLIP_BITS: u32 = FLIPPED_X | FLIPPED_Y | FLIPPED_DIAGONALLY | TURNED_120;

#[derive(Debug)]
pub(crate) enum Catalog {
    /// Each with its first global id, in the order of those.
    Tilesets(Vec<(u32, Arc<Tileset>)>),
    /// The IntGrid values that are defined. An identifier stands as their class.
    Values { named: BTreeMap<u32, Label>, unnamed: Label },
}

#[derive(Debug, Default)]
pub(crate) struct Tileset {
    pub name: String,
    /// Its folded name.
    pub key: String,
    /// How many tiles its file says that it has, besides those that it describes.
    pub count: u32,
    pub described: BTreeMap<u32, TileKind>,
    pub plain: TileKind,
    pub offset: Point,
    /// Where in its box a tile object's position is, in shares of its size.
    pub anchor: Option<Point>,
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// Whether it is LDtk's, whose tiles are only pictures unless they are picked by tag or id.
    pub is_art: bool,
}

#[derive(Debug, Default)]
pub(crate) struct TileKind {
    pub label: Label,
    /// Its properties without the defaults of its class, for an object that has another class.
    pub own_properties: Properties,
    pub size: Point,
    /// Why `size` is only that of its tileset, if its own could not be found.
    pub unknown_size: Option<String>,
    pub shapes: Vec<TileShape>,
    /// Whether any of its shapes has a class or properties of its own.
    pub has_labelled_shapes: bool,
}

/// One of a tile's collision shapes.
#[derive(Debug)]
pub(crate) struct TileShape {
    /// From the top-left corner of the picture.
    pub part: Part,
    pub label: Label,
}

/// A tile with its flips, or an IntGrid value.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'a> {
    pub code: u32,
    /// Its id within its tileset, or its value.
    pub id: u32,
    pub label: &'a Label,
    /// What an IntGrid value does not have.
    pub art: Option<(&'a Tileset, &'a TileKind)>,
}

impl Catalog {
    /// The one form of a cell's number: 0 if it is empty, and without bits that mean nothing here.
    pub fn tidy(&self, code: u32, lattice: &Lattice) -> u32 {
        match self {
            Catalog::Values { .. } => code,
            Catalog::Tilesets(_) if code & !FLIP_BITS == 0 => 0,
            Catalog::Tilesets(_) if lattice.is_hexagonal() => code,
            Catalog::Tilesets(_) => code & !TURNED_120,
        }
    }

    pub fn tile(&self, code: u32) -> Result<Tile<'_>> {
        let tilesets = match self {
            Catalog::Tilesets(tilesets) => tilesets,
            Catalog::Values { named, unnamed } => {
                return Ok(Tile { code, id: code, label: named.get(&code).unwrap_or(unnamed), art: None });
            }
        };
        let id = code & !FLIP_BITS;
        let Some((first, tileset)) = tilesets[..tilesets.partition_point(|(first, _)| *first <= id)].last() else {
            return Err(Error::bad_file(format!("tile id {id} is outside every tileset")));
        };
        let kind = tileset.described.get(&(id - first)).unwrap_or(&tileset.plain);
        Ok(Tile { code, id: id - first, label: &kind.label, art: Some((tileset, kind)) })
    }
}

impl<'a> Tile<'a> {
    pub fn shapes(&self) -> &'a [TileShape] {
        self.art.map_or(&[], |(_, kind)| &kind.shapes)
    }

    pub fn has_labelled_shapes(&self) -> bool {
        self.art.is_some_and(|(_, kind)| kind.has_labelled_shapes)
    }

    /// Whether its tileset's file does not count it, as when the image has grown since that was saved.
    pub fn is_uncounted(&self) -> bool {
        self.art.is_some_and(|(tileset, _)| self.id >= tileset.count && !tileset.described.contains_key(&self.id))
    }

    /// How messages name it.
    pub fn describe(&self) -> String {
        match self.art {
            Some((tileset, _)) => format!("tile id {} ({})", self.code & !FLIP_BITS, named("tileset", &tileset.name)),
            None => format!("value {}", self.code),
        }
    }

    /// What it covers in a cell, about the cell's centre.
    pub fn parts_in_cell(&self, lattice: &Lattice) -> Vec<Part> {
        let Some((tileset, kind)) = self.art.filter(|_| !self.shapes().is_empty()) else {
            return vec![lattice.full_cell()];
        };
        let size = if tileset.fits_grid { lattice.cell } else { kind.size };
        let [left, bottom] = lattice.picture_corner();
        let transform = tileset.draw(kind, self.code, size, lattice).shifted([left, bottom - size[1]]);
        kind.shapes.iter().map(|shape| shape.part.then(transform)).collect()
    }
}

impl Tileset {
    /// Takes a tile's picture into a box of this size whose top-left corner is the origin.
    pub fn draw(&self, kind: &TileKind, code: u32, size: Point, lattice: &Lattice) -> Affine {
        let has = |bit: u32| code & bit != 0;
        let mut scale = [0, 1].map(|axis| if kind.size[axis] > 0.0 { size[axis] / kind.size[axis] } else { 1.0 });
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let centered = Affine::SAME.shifted_back(kind.size.map(|side| side / 2.0)).scaled(scale);
        let flips = [FLIPPED_X, FLIPPED_Y].map(|bit| if has(bit) { -1.0 } else { 1.0 });
        let [width, height] = size;
        let in_box = if lattice.is_hexagonal() {
            let degrees = 60.0 * f64::from(has(FLIPPED_DIAGONALLY)) + 120.0 * f64::from(has(TURNED_120));
            centered.scaled(flips).turned(degrees).shifted([width / 2.0, height / 2.0])
        } else if has(FLIPPED_DIAGONALLY) {
            // Width and height swap, and the bottom-left corner stays where it is.
            let swapped = centered.then(Affine::linear([0.0, 1.0], [1.0, 0.0]));
            swapped.scaled(flips).shifted([height / 2.0, height - width / 2.0])
        } else {
            centered.scaled(flips).shifted([width / 2.0, height / 2.0])
        };
        in_box.shifted([0, 1].map(|axis| self.offset[axis] * scale[axis]))
    }
}
