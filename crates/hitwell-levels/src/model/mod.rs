//! One description of a map, whichever editor it came from.

mod cells;
mod layer;
mod names;
mod properties;
mod tiles;
mod value;

pub(crate) use cells::{Cells, CellsWriter, Patch, STRIP};
pub(crate) use layer::LayerData;
pub use layer::{Layer, Level};
pub(crate) use names::{composed, fold, same_name};
pub(crate) use properties::{Label, Properties};
pub(crate) use tiles::{Catalog, FLIP_BITS, Tile, TileKind, Tileset};
pub use value::Value;

use crate::error::quoted;
use crate::plane::{Affine, Part, Point};
use std::sync::Arc;

/// All that was read: every layer in the order of its file, a group before what is in it.
#[derive(Default)]
pub(crate) struct Draft {
    pub levels: Vec<Level>,
    pub layers: Vec<(Layer, Content)>,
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
    /// The collision shapes of a tile object's tile, and where they go.
    pub shapes: Option<(Arc<[Part]>, Affine)>,
    pub tile: Option<u32>,
}

impl DraftObject {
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
