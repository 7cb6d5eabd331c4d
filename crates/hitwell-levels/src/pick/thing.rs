//! What selectors are tried on.

use crate::model::{Content, Draft, DraftObject, Label, Layer, Tile, fold};

/// An object, or all the cells of a layer that hold one tile, or one shape of the tile of either.
#[derive(Clone)]
pub(crate) struct Thing<'a> {
    pub(super) layer: &'a Layer,
    pub(super) label: &'a Label,
    pub(super) tile: Option<Tile<'a>>,
    /// The place and the label of its one shape.
    pub(super) shape: Option<(usize, &'a Label)>,
    /// Its name, its class, its shape's class and its tags, folded.
    pub(super) name: String,
    pub(super) class: String,
    pub(super) shape_class: String,
    pub(super) tags: Vec<String>,
    pub(super) sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Tile,
    /// A tile of LDtk, which only its tag or its id can pick.
    Art,
    Value(u32),
    Object,
    /// An object that can have no collider.
    Point,
}

impl<'a> Thing<'a> {
    pub fn tile(layer: &'a Layer, tile: Tile<'a>) -> Thing<'a> {
        match tile.art {
            Some((tileset, _)) => {
                Thing::new(layer, tile.label, Some(tile), if tileset.is_art { Sort::Art } else { Sort::Tile })
            }
            None => Thing::new(layer, tile.label, None, Sort::Value(tile.code)),
        }
    }

    pub fn object(layer: &'a Layer, object: &'a DraftObject) -> Thing<'a> {
        let sort = if object.outline.figure.has_size() { Sort::Object } else { Sort::Point };
        Thing::new(layer, &object.label, object.tile(), sort)
    }

    fn new(layer: &'a Layer, label: &'a Label, tile: Option<Tile<'a>>, sort: Sort) -> Thing<'a> {
        let class = if sort == Sort::Art { String::new() } else { fold(&label.class) };
        let (name, tags) = (fold(&label.name), label.tags.iter().map(|tag| fold(tag)).collect());
        Thing { layer, label, tile, shape: None, name, class, shape_class: String::new(), tags, sort }
    }

    /// Each of its tile's shapes if they can be told apart, and otherwise itself.
    pub fn pieces(&self) -> impl Iterator<Item = Thing<'a>> + use<'a> {
        let (whole, shapes) =
            (self.clone(), self.tile.filter(Tile::has_labelled_shapes).map_or(&[][..], |tile| tile.shapes()));
        (0..shapes.len().max(1)).map(move |index| match shapes.get(index) {
            Some(shape) => {
                Thing { shape: Some((index, &shape.label)), shape_class: fold(&shape.label.class), ..whole.clone() }
            }
            None => whole.clone(),
        })
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.tile.is_some_and(|tile| !tile.shapes().is_empty())
    }

    /// The label of its shape, its own, and then those of its layer and groups.
    pub(super) fn labels(&self) -> impl Iterator<Item = &'a Label> + Clone + use<'a> {
        let own = self.shape.map(|(_, label)| label).into_iter().chain([self.label]);
        own.chain(self.layer.lineage().map(|layer| &layer.0.label))
    }

    /// About how many steps it takes to look at its names, and to look one property up.
    pub(super) fn cost(&self) -> usize {
        let names = [&self.name, &self.class, &self.shape_class].into_iter().chain(&self.tags);
        names.map(String::len).sum::<usize>() / 4 + self.tags.len() + self.labels().count()
    }

    /// About how many steps it takes to search inside its properties.
    pub(super) fn property_cost(&self) -> usize {
        self.labels().map(|label| label.properties.weight()).sum()
    }
}

pub(super) fn things(draft: &Draft) -> impl Iterator<Item = Thing<'_>> {
    draft.layers.iter().flat_map(|(layer, content)| things_in(layer, content)).map(|(_, thing)| thing)
}

/// Each with its place in the layer's palette or among its objects.
pub(super) fn things_in<'a>(layer: &'a Layer, content: &'a Content) -> impl Iterator<Item = (usize, Thing<'a>)> {
    let wholes: Box<dyn Iterator<Item = (usize, Thing<'a>)>> = match content {
        Content::Nothing => Box::new(std::iter::empty()),
        Content::Objects(objects) => Box::new(objects.iter().map(|object| Thing::object(layer, object)).enumerate()),
        Content::Cells(cells, catalog) => {
            let tiles = cells.palette.iter().enumerate().skip(1);
            Box::new(
                tiles.filter_map(|(entry, (code, _))| Some((entry, Thing::tile(layer, catalog.tile(*code).ok()?)))),
            )
        }
    };
    wholes.flat_map(|(place, whole)| whole.pieces().map(move |piece| (place, piece)))
}
