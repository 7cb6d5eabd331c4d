//! The conditions that a selector is made of: their text, and what they hold for.

use super::{Sort, Thing};
use crate::error::{Error, Result, quoted};
use crate::model::{Properties, Property, Value, fold};
use std::fmt;
use std::ops::RangeInclusive;

const AND: &str = " & ";
const FIELDS: [Field; 8] =
    [Field::Layer, Field::Class, Field::Name, Field::Property, Field::Value, Field::Tile, Field::Tag, Field::Shapes];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Layer,
    Class,
    Name,
    Property,
    Value,
    Tile,
    Tag,
    Shapes,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub field: Field,
    written: String,
    /// What was written, folded.
    pub key: String,
    /// The ids that a `tile:` term lists.
    ids: Vec<RangeInclusive<u32>>,
    pub is_wanted: bool,
}

impl Field {
    fn word(self) -> &'static str {
        match self {
            Field::Layer => "layer",
            Field::Class => "class",
            Field::Name => "name",
            Field::Property => "property",
            Field::Value => "value",
            Field::Tile => "tile",
            Field::Tag => "tag",
            Field::Shapes => "shapes",
        }
    }
}

impl Term {
    pub fn new(field: Field, written: &str) -> Term {
        let key = fold(written);
        let ids = if field == Field::Tile { read_ids(key.rsplit('/').next().unwrap_or_default()) } else { None };
        Term { field, written: written.trim().to_owned(), key, ids: ids.unwrap_or_default(), is_wanted: true }
    }

    pub fn negated(self) -> Term {
        Term { is_wanted: !self.is_wanted, ..self }
    }

    pub fn holds(&self, thing: &Thing) -> bool {
        let is_so = match (self.field, thing.sort) {
            (Field::Layer, _) => thing.layer.lineage().any(|layer| layer.0.key == self.key),
            (Field::Value, Sort::Value(number)) => thing.class == self.key || number.to_string() == self.key,
            (Field::Value, _) | (Field::Class, Sort::Value(_)) => false,
            // A shape is of its tile's class as well as its own, so that a class picks the whole of a tile.
            (Field::Class, _) => thing.class == self.key || !self.key.is_empty() && thing.shape_class == self.key,
            (Field::Name, sort) => matches!(sort, Sort::Object | Sort::Point) && thing.name == self.key,
            (Field::Shapes, _) => thing.has_shapes(),
            (Field::Tag, _) => thing.tags.contains(&self.key),
            (Field::Tile, _) => thing.tile.is_some_and(|tile| {
                let wanted = self.key.rsplit_once('/').zip(tile.art);
                wanted.is_none_or(|((name, _), (tileset, _))| name.trim() == tileset.key)
                    && self.ids.iter().any(|ids| ids.contains(&tile.id))
            }),
            (Field::Property, _) => {
                has_property(thing, &self.key, None)
                    || self
                        .key
                        .split_once('=')
                        .is_some_and(|(path, value)| has_property(thing, path.trim(), Some(value.trim())))
            }
        };
        is_so == self.is_wanted
    }

    /// About how many steps it takes to try it on a thing.
    pub fn cost(&self, thing: &Thing) -> usize {
        thing.cost() + self.ids.len() / 4 + if self.field == Field::Property { thing.property_cost() / 4 } else { 0 }
    }

    fn read(text: &str) -> Option<Term> {
        let text = text.trim();
        let plain = text.strip_prefix('!').unwrap_or(text);
        let (word, written) = plain.split_once(':').map_or((plain, None), |(word, written)| (word, Some(written)));
        let field = FIELDS.into_iter().find(|field| word.trim().eq_ignore_ascii_case(field.word()))?;
        let term = Term { is_wanted: plain.len() == text.len(), ..Term::new(field, written.unwrap_or_default()) };
        let is_whole = written.is_none() == (field == Field::Shapes) && term.ids.is_empty() != (field == Field::Tile);
        is_whole.then_some(term)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, colon) = (if self.is_wanted { "" } else { "!" }, if self.field == Field::Shapes { "" } else { ":" });
        write!(f, "{sign}{}{colon}{}", self.field.word(), self.written)
    }
}

/// Such as `7`, `7-12` or `7,9-12`.
fn read_ids(text: &str) -> Option<Vec<RangeInclusive<u32>>> {
    let read_range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
    };
    text.split(',').map(read_range).collect()
}

/// Whether the nearest property or member at a folded path has this folded value, or else is true.
fn has_property(thing: &Thing, path: &str, wanted: Option<&str>) -> bool {
    // A name may have dots in it, so each dot may be the one before the members.
    let ends = || [path.len()].into_iter().chain(path.match_indices('.').map(|(at, _)| at));
    let found = ends().find_map(|end| {
        Properties::ranked(thing.labels().map(|label| &label.properties)).find_map(|tables| {
            let property = tables.find(&path[..end])?;
            let values = members_at(&property.value, &path[end..]);
            (!values.is_empty()).then_some((property, &path[end..], values))
        })
    });
    let Some((Property { flags, .. }, inner, values)) = found else { return false };
    let Some(wanted) = wanted else { return values.iter().any(|value| reads_as(value, "true")) };
    // JSON does not say which members are enums, so in a member any text with commas is taken for flags.
    let is_flag = |value: &Value| {
        !inner.is_empty() && value.as_text().is_some_and(|text| text.split(',').any(|flag| fold(flag) == wanted))
    };
    values.iter().any(|value| has_item(value, wanted) || is_flag(value))
        || flags.iter().any(|(own, flag)| own == inner && flag == wanted)
}

/// What a path such as `.body.solid` leads to. Through a list, it leads into each item.
fn members_at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    match value {
        _ if path.is_empty() => vec![value],
        Value::List(items) => items.iter().flat_map(|item| members_at(item, path)).collect(),
        Value::Members(members) => {
            let rest = |name: &str| {
                path[1..].strip_prefix(&fold(name)).filter(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            members.iter().filter_map(|(name, value)| Some(members_at(value, rest(name)?))).flatten().collect()
        }
        _ => Vec::new(),
    }
}

fn has_item(value: &Value, folded: &str) -> bool {
    value.as_list().map_or_else(|| reads_as(value, folded), |items| items.iter().any(|item| has_item(item, folded)))
}

fn reads_as(value: &Value, folded: &str) -> bool {
    match value {
        Value::Bool(value) => folded.parse() == Ok(*value),
        Value::Number(number) => folded.parse() == Ok(*number),
        // Folding shortens no letter by more than this, so long text need not be folded.
        Value::Text(text) => text.len() <= 4 * folded.len() && fold(text) == folded,
        _ => false,
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Term>> {
    // An ampersand joins conditions only where one follows it, so a layer can be called "Walls & Floors".
    let mut written: Vec<String> = Vec::new();
    for part in text.split(AND) {
        match written.last_mut() {
            Some(last) if Term::read(part).is_none() => last.extend([AND, part]),
            _ => written.push(part.to_owned()),
        }
    }
    written.iter().map(|part| Term::read(part)).collect::<Option<_>>().ok_or_else(|| {
        let forms =
            "layer:NAME, class:NAME, name:NAME, property:NAME, value:NAME, tile:TILESET/FIRST-LAST, tag:NAME or shapes";
        let hint =
            if text.contains(':') { String::new() } else { format!(", such as {}", quoted(&format!("layer:{text}"))) };
        Error::bad_option(format!("{} is not a selector: write {forms}{hint}", quoted(text)))
    })
}

pub(super) fn write(terms: &[Term]) -> String {
    terms.iter().map(Term::to_string).collect::<Vec<_>>().join(AND)
}
