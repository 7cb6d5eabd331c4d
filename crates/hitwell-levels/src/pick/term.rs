//! The conditions that a selector is made of: their text, and what they hold for.

use super::{Sort, Thing};
use crate::error::{Error, Result, quoted};
use crate::model::{Value, fold};
use std::fmt;

const AND: &str = " & ";
const FIELDS: [Field; 6] = [Field::Layer, Field::Class, Field::Name, Field::Property, Field::Value, Field::Shapes];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Layer,
    Class,
    Name,
    Property,
    Value,
    Shapes,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub field: Field,
    written: String,
    /// What was written, folded.
    pub key: String,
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
            Field::Shapes => "shapes",
        }
    }
}

impl Term {
    pub fn new(field: Field, written: &str) -> Term {
        Term { field, written: written.trim().to_owned(), key: fold(written), is_wanted: true }
    }

    pub fn negated(self) -> Term {
        Term { is_wanted: !self.is_wanted, ..self }
    }

    pub fn holds(&self, thing: &Thing) -> bool {
        let is_so = match (self.field, thing.sort) {
            (Field::Layer, _) => thing.layer.lineage().any(|layer| layer.0.key == self.key),
            (Field::Value, Sort::Value(number)) => thing.class == self.key || number.to_string() == self.key,
            (Field::Value, _) | (Field::Class, Sort::Value(_)) => false,
            (Field::Class, _) => thing.class == self.key,
            (Field::Name, sort) => matches!(sort, Sort::Object | Sort::Point) && thing.name == self.key,
            (Field::Shapes, _) => thing.has_shapes,
            (Field::Property, _) => {
                let is = |key: &str, wanted: &str| thing.property(key).is_some_and(|value| reads_as(value, wanted));
                is(&self.key, "true")
                    || self.key.split_once('=').is_some_and(|(key, value)| is(key.trim(), value.trim()))
            }
        };
        is_so == self.is_wanted
    }

    fn read(text: &str) -> Option<Term> {
        let text = text.trim();
        let plain = text.strip_prefix('!').unwrap_or(text);
        let (word, written) = plain.split_once(':').map_or((plain, None), |(word, written)| (word, Some(written)));
        let field = FIELDS.into_iter().find(|field| word.trim().eq_ignore_ascii_case(field.word()))?;
        let term = Term { is_wanted: plain.len() == text.len(), ..Term::new(field, written.unwrap_or_default()) };
        (written.is_none() == (field == Field::Shapes)).then_some(term)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, colon) = (if self.is_wanted { "" } else { "!" }, if self.field == Field::Shapes { "" } else { ":" });
        write!(f, "{sign}{}{colon}{}", self.field.word(), self.written)
    }
}

pub(super) fn reads_as(value: &Value, folded: &str) -> bool {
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
        let forms = "layer:NAME, class:NAME, name:NAME, property:NAME, value:NAME or shapes";
        let hint =
            if text.contains(':') { String::new() } else { format!(", such as {}", quoted(&format!("layer:{text}"))) };
        Error::bad_option(format!("{} is not a selector: write {forms}{hint}", quoted(text)))
    })
}

pub(super) fn write(terms: &[Term]) -> String {
    terms.iter().map(Term::to_string).collect::<Vec<_>>().join(AND)
}
