//! What the characters of a grid stand for.

use crate::error::{Error, Result, check_point};
use crate::math::{Aabb, V, Vec2};
use crate::shape::{Shape, ShapeView};
use crate::sort::Sort;
use rustc_hash::FxHashMap;

/// A shape that a character of a grid stands for, placed at the centre of its cell. It may stick out of the cell.
///
/// ```
/// use hitwell::{Shape, Tile, Tiles};
/// let plank = Tile::new(Shape::rect([16.0, 4.0])).offset([0.0, -6.0]).one_way(true);
/// let map = Tiles::from_rows([16.0, 16.0], ["#==#"]).legend('=', plank);
/// assert_eq!(map.get([1, 0]), Some('='));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    shape: Shape,
    offset: Vec2,
    one_way: bool,
}

impl Tile {
    /// A tile of any shape but a grid. The shape is in the world's axes: a y-up world does not flip it.
    pub fn new(shape: Shape) -> Tile {
        Tile { shape, offset: Vec2::ZERO, one_way: false }
    }

    /// Moves the shape from the centre of its cell.
    #[must_use]
    pub fn offset(self, offset: impl Into<[f32; 2]>) -> Tile {
        Tile { offset: offset.into().into(), ..self }
    }

    /// Makes it block only from above.
    #[must_use]
    pub fn one_way(self, one_way: bool) -> Tile {
        Tile { one_way, ..self }
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How far the shape is from the centre of its cell.
    #[inline]
    pub fn shape_offset(&self) -> Vec2 {
        self.offset
    }

    /// Whether it blocks only from above.
    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    fn check(&self, symbol: char) -> Result<()> {
        if matches!(symbol, '.' | ' ') {
            return Err(Error::BadLegend { symbol, reason: "it always stands for an empty cell" });
        }
        if matches!(self.shape.view(), ShapeView::Tiles(_)) {
            return Err(Error::BadLegend { symbol, reason: "a tile cannot be a grid" });
        }
        check_point("a tile's offset", self.offset.into())?;
        self.shape.check()
    }
}

impl From<Shape> for Tile {
    fn from(shape: Shape) -> Tile {
        Tile::new(shape)
    }
}

/// How many characters a [`Numbering`] remembers.
const RECENT: usize = 1024;

/// Numbers the characters, and holds the tiles of each. Number 0 is the empty cell and 1 is `#`.
#[derive(Clone)]
pub(super) struct Legend {
    entries: Vec<(char, Vec<Tile>)>,
    /// By code point.
    numbers: FxHashMap<u32, u32>,
    /// The first cell of each character that is in the grid but has no tile yet.
    unknown: FxHashMap<char, [u32; 2]>,
    /// What a full cell holds, unless `#` was given tiles.
    full: [Tile; 1],
    /// How far any tile reaches from the centre of its cell.
    pub reach: Aabb,
    /// Whether every character stands for a plain full cell.
    pub is_all_full: bool,
    fault: Option<Error>,
}

impl Legend {
    pub fn new(cell_size: Vec2) -> Legend {
        let mut numbers = FxHashMap::default();
        for (symbol, number) in [('.', 0), (' ', 0), ('#', 1)] {
            numbers.insert(symbol.into(), number);
        }
        Legend {
            entries: vec![('.', Vec::new()), ('#', Vec::new())],
            numbers,
            unknown: FxHashMap::default(),
            full: [Shape::rect(cell_size).into()],
            reach: Aabb::around(V::ZERO, V::from(cell_size) * 0.5),
            is_all_full: true,
            fault: None,
        }
    }

    pub fn number(&self, symbol: char) -> Option<u16> {
        self.numbers.get(&symbol.into()).map(|&number| number as u16)
    }

    pub fn symbol(&self, number: u16) -> char {
        self.entries[usize::from(number)].0
    }

    /// The tiles of a cell that is not empty.
    #[inline]
    pub fn tiles(&self, number: u16) -> &[Tile] {
        let given = &self.entries[usize::from(number)].1;
        if given.is_empty() { &self.full } else { given }
    }

    /// Whether this stands for a plain full cell.
    pub fn is_full(&self, number: u16) -> bool {
        number != 0 && self.tiles(number) == self.full
    }

    /// The number of a character found in a cell, whose tiles may be given later.
    #[cold]
    fn meet(&mut self, symbol: char, cell: [u32; 2]) -> u16 {
        self.number(symbol).unwrap_or_else(|| {
            let number = self.enter(symbol);
            if number != 0 {
                self.unknown.insert(symbol, cell);
            }
            number
        })
    }

    fn enter(&mut self, symbol: char) -> u16 {
        let Ok(number) = u16::try_from(self.entries.len()) else {
            let limit = u16::MAX.into();
            self.refuse(Error::TooMany { name: "different tiles", count: limit + 1, limit });
            return 0;
        };
        self.entries.push((symbol, Vec::new()));
        self.numbers.insert(symbol.into(), number.into());
        number
    }

    pub fn add(&mut self, symbol: char, tile: Tile) {
        if let Err(fault) = tile.check(symbol) {
            return self.refuse(fault);
        }
        let number = self.number(symbol).unwrap_or_else(|| self.enter(symbol));
        self.unknown.remove(&symbol);
        self.reach = self.reach.join(tile.shape.own_bounds(false).shifted(tile.offset.into()));
        self.entries[usize::from(number)].1.push(tile);
        self.is_all_full &= self.is_full(number);
    }

    /// By character, and for each in the order given.
    pub fn given(&self) -> Vec<(char, &Tile)> {
        let mut given = Vec::new();
        for (symbol, tiles) in &self.entries {
            tiles.iter().for_each(|tile| given.push((*symbol, tile)));
        }
        given.order_by_key(|entry| entry.0);
        given
    }

    pub fn refuse(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    pub fn check(&self) -> Result<()> {
        let unknown = self.unknown.iter().min().map(|(&symbol, &cell)| Error::UnknownTile { symbol, cell });
        self.fault.clone().or(unknown).map_or(Ok(()), Err)
    }
}

/// Numbers the characters of a new grid, with a cache before the legend.
pub(super) struct Numbering<'a> {
    pub legend: &'a mut Legend,
    recent: [(char, u16); RECENT],
}

impl Numbering<'_> {
    pub fn new(legend: &mut Legend) -> Numbering<'_> {
        Numbering { legend, recent: [('.', 0); RECENT] }
    }

    #[inline]
    pub fn of(&mut self, symbol: char, cell: [u32; 2]) -> u16 {
        let line = &mut self.recent[symbol as usize % RECENT];
        if line.0 != symbol {
            *line = (symbol, self.legend.meet(symbol, cell));
        }
        line.1
    }
}
