//! One description of a map, whichever editor it came from.

mod cells;
mod layer;
mod names;
mod properties;
mod tiles;
mod value;
mod warnings;

pub(crate) use cells::{Cells, CellsWriter, Patch, STRIP};
pub(crate) use layer::LayerData;
pub use layer::{Layer, Level};
pub(crate) use names::{composed, fold, same_name};
pub(crate) use properties::{Label, Properties, Property};
pub(crate) use tiles::{Catalog, FLIP_BITS, FLIPPED_X, FLIPPED_Y, Tile, TileKind, TileShape, Tileset};
pub use value::Value;
pub(crate) use warnings::Warnings;

use crate::error::quoted;
use crate::plane::{Affine, Part, Point};
use std::sync::Arc;

/// All that was read: every layer in the order of its file, a group before what is in it.
#[derive(Default)]
pub(crate) struct Draft {
    pub levels: Vec<Level>,
    /// An IntGrid layer that has auto tiles comes twice: with its values, and then with its tiles.
    pub layers: Vec<(Layer, Content)>,
    pub warnings: Warnings,
}

pub(crate) enum Content {
    /// A group, or a layer of pictures.
    Nothing,
    Cells(Cells, Arc<Catalog>),
    Objects(Vec<DraftObject>),
}

/// An object or entity, placed in its layer's pixels.
pub(crate) struct DraftObject {
    pub id: String,
    pub label: Label,
    /// Its figure, or the box of its picture.
    pub outline: Part,
    /// The turn that `outline` includes, in degrees.
    pub rotation: f64,
    /// A tile object's id with its flips, and the tilesets that it is from. `outline` places the tile's shapes too.
    pub tile: Option<(u32, Arc<Catalog>)>,
}

impl DraftObject {
    pub fn tile(&self) -> Option<Tile<'_>> {
        self.tile.as_ref().and_then(|(code, catalog)| catalog.tile(*code).ok())
    }

    /// The centre and size of its box, with its turn taken back about the layer's origin.
    pub fn upright_bounds(&self) -> (Point, Point) {
        self.outline.then(Affine::turn(-self.rotation)).bounds()
    }

    pub fn describe(&self) -> String {
        describe_object(&self.id, &self.label.name)
    }
}

/// How messages name an object.
pub(crate) fn describe_object(id: &str, name: &str) -> String {
    let id = quoted(id);
    let name = if name.is_empty() { String::new() } else { quoted(name) };
    let words = ["object", id.trim_matches('"'), &name];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
