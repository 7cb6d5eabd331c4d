//! The levels of a map and their layers, as a game sees them after the load.

use super::{Label, Properties, Value};
use crate::error::{Error, named};
use crate::plane::{Lattice, Placement, Point};
use hitwell::Vec2;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One level of a [`Map`](crate::Map): a level of an LDtk project, or a Tiled map, alone or in a world.
///
/// ```
/// # use hitwell_levels::{Map, Options};
/// # let mut world = hitwell::World::new();
/// let map = Map::load(&mut world, "tests/maps/cave.tmx", &Options::new().solid("layer:Ground"))?;
/// let level = &map.levels()[0];
///
/// // Where a camera should stop.
/// let (low, high) = (level.center() - level.size() / 2.0, level.center() + level.size() / 2.0);
/// assert_eq!((level.name(), low, high), ("cave", hitwell::Vec2::ZERO, level.size()));
/// # Ok::<(), hitwell_levels::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level(Arc<LevelData>);

#[derive(Debug)]
struct LevelData {
    /// Its place among the levels that were read.
    index: usize,
    label: Label,
    file: PathBuf,
    center: Vec2,
    size: Vec2,
}

impl Level {
    pub(crate) fn new(
        index: usize,
        label: Label,
        file: &Path,
        corner: Point,
        size: Point,
        placement: &Placement,
    ) -> Level {
        let center = placement.point([0, 1].map(|axis| corner[axis] + size[axis] / 2.0));
        Level(Arc::new(LevelData { index, label, file: file.to_owned(), center, size: placement.size(size).into() }))
    }

    pub(crate) fn index(&self) -> usize {
        self.0.index
    }

    /// An LDtk level's identifier, or a Tiled map's file name without folder or extension.
    pub fn name(&self) -> &str {
        &self.0.label.name
    }

    /// Its class, or `""`.
    pub fn class(&self) -> &str {
        &self.0.label.class
    }

    /// The centre of its box in the world.
    pub fn center(&self) -> Vec2 {
        self.0.center
    }

    /// The size that it declares, in the world's units. An infinite map can reach beyond that.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// A custom property or field, by its name in any letter case.
    pub fn property(&self, name: &str) -> Option<&Value> {
        Properties::get(once(&self.0.label.properties), name)
    }

    /// All its properties.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        Properties::merged(once(&self.0.label.properties))
    }
}

/// A layer of the editor, or a group of them.
#[derive(Clone, Debug)]
pub struct Layer(pub(crate) Arc<LayerData>);

#[derive(Debug)]
pub(crate) struct LayerData {
    /// It grows from each layer of the map to the next.
    pub index: usize,
    pub label: Label,
    /// Its folded name.
    pub key: String,
    pub level: Level,
    pub group: Option<Layer>,
    /// Its origin in the editor's pixels, after the offsets of its groups and its level.
    pub offset: Point,
    pub has_parallax: bool,
    pub is_hidden: bool,
    pub lattice: Lattice,
    pub placement: Placement,
}

impl Layer {
    /// Its name in the editor.
    pub fn name(&self) -> &str {
        &self.0.label.name
    }

    /// Its class, or `""`.
    pub fn class(&self) -> &str {
        &self.0.label.class
    }

    /// The group that it is in.
    pub fn group(&self) -> Option<&Layer> {
        self.0.group.as_ref()
    }

    /// The level that it is in.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// A custom property of its own or of its groups, by its name in any letter case.
    pub fn property(&self, name: &str) -> Option<&Value> {
        Properties::get(self.property_tables(), name)
    }

    /// All its properties, with those of its groups.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        Properties::merged(self.property_tables())
    }

    /// The centre in the world of one of the editor's cells.
    pub fn center_of(&self, cell: [i32; 2]) -> Vec2 {
        self.to_world(self.0.lattice.center(self.0.lattice.slot_of(cell)))
    }

    pub(crate) fn to_world(&self, pixel: Point) -> Vec2 {
        self.0.placement.point([0, 1].map(|axis| self.0.offset[axis] + pixel[axis]))
    }

    /// This layer, and then its groups from the inside out.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &Layer> + Clone {
        std::iter::successors(Some(self), |layer| layer.group())
    }

    pub(crate) fn property_tables(&self) -> impl Iterator<Item = &Properties> + Clone {
        self.lineage().map(|layer| &layer.0.label.properties)
    }

    /// How messages name it.
    pub(crate) fn describe(&self) -> String {
        named("layer", self.name())
    }

    pub(crate) fn describe_in_level(&self) -> String {
        format!("{}: {}", named("level", self.level().name()), self.describe())
    }

    /// Says that a fault found after reading is in this layer.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let file = &self.level().0.file;
        let is_named_by_file = file.file_stem().is_some_and(|stem| stem == self.level().name());
        error.within(if is_named_by_file { self.describe() } else { self.describe_in_level() }).in_file(file)
    }
}

/// Layers are equal if they are the same layer of the same load.
impl PartialEq for Layer {
    fn eq(&self, other: &Layer) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Layer {}
