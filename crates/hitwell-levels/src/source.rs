//! The way back from a collider, an actor or a cell to what the editor showed.

use crate::model::{Label, Layer, Properties, Tile, Value};
use crate::object::Object;

/// What an actor, a collider or a cell was made from: an object, a tile, or a whole layer of cells.
///
/// [`Map::source`](crate::Map::source) has an example.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    layer: &'a Layer,
    object: Option<&'a Object>,
    label: Option<&'a Label>,
    /// Of the shape of a tile, if that has a class or properties of its own.
    shape: Option<&'a Label>,
    class: &'a str,
    cell: Option<[i32; 2]>,
    tile: Option<u32>,
}

impl<'a> Source<'a> {
    pub(crate) fn of_object(object: &'a Object) -> Source<'a> {
        let whole = Source::of_grid(object.layer(), object.class());
        Source { object: Some(object), label: Some(&object.label), tile: object.tile(), ..whole }
    }

    pub(crate) fn of_grid(layer: &'a Layer, class: &'a str) -> Source<'a> {
        Source { layer, object: None, label: None, shape: None, class, cell: None, tile: None }
    }

    pub(crate) fn of_cell(layer: &'a Layer, cell: [i32; 2], tile: Option<Tile<'a>>) -> Source<'a> {
        let whole = Source::of_grid(layer, tile.map_or("", |tile| &tile.label.class));
        Source { label: tile.map(|tile| tile.label), cell: Some(cell), tile: tile.map(|tile| tile.code), ..whole }
    }

    /// Narrows it to one shape of its tile.
    pub(crate) fn in_shape(self, shape: &'a Label, has_its_class: bool) -> Source<'a> {
        let class = if has_its_class || self.class.is_empty() { &shape.class } else { self.class };
        Source { shape: Some(shape), class, ..self }
    }

    /// The layer that it is in.
    pub fn layer(&self) -> &'a Layer {
        self.layer
    }

    /// The object or entity, unless it is made of cells.
    pub fn object(&self) -> Option<&'a Object> {
        self.object
    }

    /// The cell as the editor counts it, which on an infinite map may be negative.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.cell
    }

    /// Tiled's global tile id with its flip bits, or the IntGrid value. For a tile of LDtk, its id plus 1.
    pub fn tile(&self) -> Option<u32> {
        self.tile
    }

    /// The object's name, or `""`.
    pub fn name(&self) -> &'a str {
        self.label.map_or("", |label| &label.name)
    }

    /// The class of the object or tile, or the identifier of the IntGrid value, or `""`.
    /// A tile's shape gives its own class if the tile has none, or if the shape was picked apart from the tile.
    /// Without a cell, a grid of sensors gives the class that its tiles, or the shapes picked apart from them, share.
    pub fn class(&self) -> &'a str {
        self.class
    }

    /// In LDtk: the entity's tags, the tile's enum tags, or the group of the IntGrid value.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.label.into_iter().flat_map(|label| &label.tags).map(|tag| &**tag)
    }

    /// A custom property, by its name in any letter case: of the tile's shape, of the object or tile, or else of its layer or groups.
    /// The default of a class counts only if none of those states it.
    pub fn property(&self, name: &str) -> Option<&'a Value> {
        Properties::get(self.tables(), name)
    }

    /// All its properties, with those of its layer and groups.
    pub fn properties(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        Properties::merged(self.tables())
    }

    fn tables(&self) -> impl Iterator<Item = &'a Properties> + Clone + use<'a> {
        self.shape.into_iter().chain(self.label).map(|label| &label.properties).chain(self.layer.property_tables())
    }
}
