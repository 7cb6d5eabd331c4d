//! Decides what each tile and object becomes.
//!
//! A guess only writes selectors, which are then applied like any others. So pasting them gives the same map.

mod guess;
mod inventory;
mod rules;
mod term;
mod words;

pub use rules::Pick;
pub(crate) use rules::{Rules, Verdict};

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::model::{Content, Draft, DraftObject, Label, Layer, Tile, Value, fold};
use crate::options::{Options, Role};

/// An object, or all the cells of a layer that hold one tile.
pub(crate) struct Thing<'a> {
    layer: &'a Layer,
    label: &'a Label,
    /// Its name and class, folded.
    name: String,
    class: String,
    sort: Sort,
    has_shapes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Tile,
    Value(u32),
    Object,
    /// An object that can have no collider.
    Point,
}

impl<'a> Thing<'a> {
    pub fn tile(layer: &'a Layer, tile: Tile<'a>) -> Thing<'a> {
        let sort = if tile.art.is_some() { Sort::Tile } else { Sort::Value(tile.code) };
        Thing::new(layer, tile.label, sort, !tile.shapes().is_empty())
    }

    pub fn object(layer: &'a Layer, object: &'a DraftObject) -> Thing<'a> {
        let sort = if object.outline.figure.has_size() { Sort::Object } else { Sort::Point };
        Thing::new(layer, &object.label, sort, object.shapes.is_some())
    }

    fn new(layer: &'a Layer, label: &'a Label, sort: Sort, has_shapes: bool) -> Thing<'a> {
        Thing { layer, label, name: fold(&label.name), class: fold(&label.class), sort, has_shapes }
    }

    /// Its own label, and then those of its layer and groups.
    fn labels(&self) -> impl Iterator<Item = &'a Label> + use<'a> {
        std::iter::once(self.label).chain(self.layer.lineage().map(|layer| &layer.0.label))
    }

    /// The nearest property with this folded name.
    fn property(&self, key: &str) -> Option<&'a Value> {
        self.labels().find_map(|label| label.properties.find(key)).map(|(_, value)| value)
    }

    /// About how many steps it takes to look at its names, and to look one property up.
    fn cost(&self) -> usize {
        (self.name.len() + self.class.len()) / 4 + self.labels().count()
    }
}

fn things(draft: &Draft) -> impl Iterator<Item = Thing<'_>> {
    draft.layers.iter().flat_map(|(layer, content)| things_in(layer, content))
}

fn things_in<'a>(layer: &'a Layer, content: &'a Content) -> Box<dyn Iterator<Item = Thing<'a>> + 'a> {
    match content {
        Content::Nothing => Box::new(std::iter::empty()),
        Content::Objects(objects) => Box::new(objects.iter().map(|object| Thing::object(layer, object))),
        Content::Cells(cells, catalog) => {
            let tiles = cells.palette[1..].iter().filter_map(|(code, _)| catalog.tile(*code).ok());
            Box::new(tiles.map(|tile| Thing::tile(layer, tile)))
        }
    }
}

/// The selectors that were given, before any file is read.
pub(crate) fn given(options: &Options) -> Result<Rules> {
    let mut rules = Rules::default();
    for (role, selector) in &options.selectors {
        rules.add(*role, term::parse(&selector.text)?, selector.clone(), None);
    }
    Ok(rules)
}

/// Checks that each given selector picks something, and adds the guessed ones.
pub(crate) fn complete(rules: &mut Rules, draft: &Draft, options: &Options, budget: &mut Budget) -> Result<()> {
    let mut has_picked = vec![false; options.selectors.len()];
    for thing in things(draft) {
        budget.spend_steps(rules.cost(&thing))?;
        rules.matching(&thing).into_iter().for_each(|index| has_picked[index] = true);
    }
    if let Some(index) = has_picked.iter().position(|picked| !picked) {
        let selector = quoted(&options.selectors[index].1.text);
        return Err(Error::bad_option(format!("the selector {selector} picks nothing.\n{}", inventory::of(draft))));
    }
    if options.guess {
        guess::add_rules(rules, draft, budget)?;
    }
    if options.selectors.is_empty() && rules.picks().iter().all(|pick| pick.role() == Role::Sensor) {
        let cause = if options.guess {
            "nothing in it is marked solid"
        } else {
            "no selector was given, nor a guess asked for"
        };
        let advice = match inventory::likely_selector(draft) {
            Some(selector) => format!("Say what is solid with a selector, such as {}", quoted(&selector)),
            None => "It has no tiles, IntGrid cells or objects with a size".to_owned(),
        };
        return Err(Error::new(ErrorKind::NothingSolid, format!("{cause}. {advice}.\n{}", inventory::of(draft))));
    }
    Ok(())
}
