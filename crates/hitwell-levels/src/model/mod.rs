//! One description of a map, whichever editor it came from.

mod cells;
mod layer;
mod properties;
mod tiles;

pub(crate) use cells::{Cells, CellsWriter, Patch, STRIP};
pub(crate) use layer::LayerData;
pub use layer::{Layer, Level};
pub use properties::Value;
pub(crate) use properties::{Label, Properties, composed, fold};
pub(crate) use tiles::{Catalog, FLIP_BITS, Tile, TileKind, Tileset};

use crate::error::quoted;
use crate::plane::{Affine, Part};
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

/// How messages name an object.
pub(crate) fn describe_object(id: &str, name: &str) -> String {
    let id = quoted(id);
    let name = if name.is_empty() { String::new() } else { quoted(name) };
    let words = ["object", id.trim_matches('"'), &name];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
