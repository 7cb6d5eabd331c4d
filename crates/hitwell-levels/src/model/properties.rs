//! Names, classes and custom properties. What is inherited is shared, never copied.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// The value of a custom property in Tiled, or of a field in LDtk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A field that is not set.
    Null,
    /// True or false.
    Bool(bool),
    /// An integer, a float, or the id of a Tiled object.
    Number(f64),
    /// A string, a colour, a file's path or the name of an enum's value.
    Text(String),
    /// A list or array.
    List(Vec<Value>),
    /// Named values: a Tiled class, or an LDtk point (`cx`, `cy`) or reference (`entityIid`).
    Members(Vec<(String, Value)>),
}

impl Value {
    /// True or false, also where it was typed as the text `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Value::Bool(value) => Some(*value),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// A number, also where it was typed as text.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// The member of that name, if it has members.
    pub fn member(&self, name: &str) -> Option<&Value> {
        let Value::Members(members) = self else { return None };
        members.iter().find(|(each, _)| each == name).map(|(_, value)| value)
    }
}

/// The form in which names are compared.
pub(crate) fn fold(name: &str) -> String {
    composed(name).trim().to_lowercase()
}

/// The same letters in one spelling: é can be one character or two, depending on where it was typed.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfkc().collect() }
}

#[derive(Debug)]
struct Entry {
    key: String,
    name: String,
    value: Value,
}

/// Tables sorted by folded name. The first overrides the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<Arc<[Entry]>>);

impl Properties {
    pub fn new(values: Vec<(String, Value)>) -> Properties {
        let mut table: Vec<_> =
            values.into_iter().map(|(name, value)| Entry { key: fold(&name), name, value }).collect();
        table.sort_by(|a, b| (&a.key, &a.name).cmp(&(&b.key, &b.name)));
        Properties(if table.is_empty() { Vec::new() } else { vec![table.into()] })
    }

    pub fn inherit(&mut self, from: &Properties) {
        self.0.extend_from_slice(&from.0);
    }

    /// By name in any letter case, the exact one first.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let key = fold(name);
        let exact = self.0.iter().find_map(|table| {
            let found = table.binary_search_by(|entry| (&entry.key, entry.name.as_str()).cmp(&(&key, name)));
            found.ok().map(|index| &table[index].value)
        });
        exact.or_else(|| self.find(&key).map(|(_, value)| value))
    }

    /// The name as written, and the value.
    pub fn find(&self, key: &str) -> Option<(&str, &Value)> {
        self.0.iter().find_map(|table| {
            let entry = table.get(table.partition_point(|entry| entry.key.as_str() < key))?;
            (entry.key == key).then_some((entry.name.as_str(), &entry.value))
        })
    }

    /// Every entry, the overridden ones too.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|table| table.iter()).map(|entry| (entry.name.as_str(), &entry.value))
    }

    /// The entries of all these, without those that an earlier one overrides.
    pub fn merged<'a>(all: impl IntoIterator<Item = &'a Properties>) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let mut seen = BTreeSet::new();
        all.into_iter().flat_map(Properties::entries).filter(move |(name, _)| seen.insert(*name))
    }
}

/// What the map's author said about a layer, a tile or an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub properties: Properties,
}
