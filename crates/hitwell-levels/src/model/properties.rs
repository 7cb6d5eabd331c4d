//! Names, classes and custom properties. What is inherited is shared, never copied.

use super::{Value, fold};
use crate::budget::MAX_NAME_BYTES;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: String,
    pub value: Value,
    /// The flags and enum values that are set in it, which its value shows only joined or as a number. Each is folded,
    /// and comes after the path to its member, such as `.surface`, or after `""` if it is the property's own.
    pub flags: Vec<(String, String)>,
}

#[derive(Debug)]
struct Table {
    /// Sorted by folded name.
    entries: Box<[(String, Property)]>,
    weight: usize,
}

/// The first table overrides the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<Arc<Table>>);

impl Property {
    pub fn plain(name: &str, value: Value) -> Property {
        Property { name: name.to_owned(), value, flags: Vec::new() }
    }

    /// About how many steps it takes to copy it or to search it.
    pub fn weight(&self) -> usize {
        self.name.len() / 8
            + self.value.weight()
            + self.flags.iter().map(|(path, flag)| 4 + (path.len() + flag.len()) / 8).sum::<usize>()
    }
}

impl Properties {
    pub fn new(properties: Vec<Property>) -> Properties {
        let mut entries: Box<[_]> = properties.into_iter().map(|property| (fold(&property.name), property)).collect();
        entries.sort_by(|a, b| (&a.0, &a.1.name).cmp(&(&b.0, &b.1.name)));
        let is_compound = |property: &&Property| {
            matches!(property.value, Value::List(_) | Value::Members(_)) || !property.flags.is_empty()
        };
        let weight = entries.iter().map(|(_, property)| property).filter(is_compound).map(Property::weight).sum();
        Properties(if entries.is_empty() { Vec::new() } else { vec![Arc::new(Table { entries, weight })] })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// About how many steps it takes to search its lists, flags and members.
    pub fn weight(&self) -> usize {
        self.0.iter().map(|table| table.weight).sum()
    }

    /// Each of its tables by itself, with a number that is the same wherever that table is shared.
    pub fn tables(&self) -> impl Iterator<Item = (usize, Properties)> {
        self.0.iter().map(|table| (Arc::as_ptr(table).addr(), Properties(vec![table.clone()])))
    }

    pub fn inherit(&mut self, from: &Properties) {
        self.0.extend_from_slice(&from.0);
    }

    /// By name in any letter case, the exact one first.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let key = fold(name);
        let exact = self.0.iter().find_map(|table| {
            let found =
                table.entries.binary_search_by(|(own, property)| (own, property.name.as_str()).cmp(&(&key, name)));
            found.ok().map(|index| &table.entries[index].1)
        });
        exact.or_else(|| self.find(&key)).map(|property| &property.value)
    }

    /// By its folded name.
    pub fn find(&self, key: &str) -> Option<&Property> {
        self.0.iter().find_map(|table| {
            let (own, property) = table.entries.get(table.entries.partition_point(|(own, _)| own.as_str() < key))?;
            (own == key).then_some(property)
        })
    }

    /// Every property, the overridden ones too.
    pub fn all(&self) -> impl Iterator<Item = &Property> {
        self.0.iter().flat_map(|table| &table.entries).map(|(_, property)| property)
    }

    /// The name and value of every property and of every member of one, such as `physics.solid`, the overridden ones too.
    pub fn leaves(&self) -> Vec<(String, &Value)> {
        let mut open: Vec<_> = self.all().map(|property| (property.name.clone(), &property.value)).collect();
        let mut leaves = Vec::new();
        open.reverse();
        while let Some((path, value)) = open.pop() {
            match value {
                Value::Members(_) if path.len() > MAX_NAME_BYTES => {}
                Value::Members(members) => {
                    open.extend(members.iter().rev().map(|(name, value)| (format!("{path}.{name}"), value)))
                }
                _ => leaves.push((path, value)),
            }
        }
        leaves
    }

    /// The entries of all these, without those that an earlier one overrides.
    pub fn merged<'a>(all: impl IntoIterator<Item = &'a Properties>) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let mut seen = BTreeSet::new();
        let entries =
            all.into_iter().flat_map(Properties::all).map(|property| (property.name.as_str(), &property.value));
        entries.filter(move |(name, _)| seen.insert(*name))
    }
}

/// What the map's author said about a layer, a tile or an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub properties: Properties,
    /// In LDtk: an entity's tags, a tile's enum tags, or the group of an IntGrid value.
    pub tags: Vec<Arc<str>>,
}
