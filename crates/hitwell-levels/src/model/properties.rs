//! Names, classes and custom properties. What is inherited is shared, never copied.

use super::{Value, fold};
use std::collections::BTreeSet;
use std::sync::Arc;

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
