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

#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    /// What the map states, and what classes add to it.
    stated: Tables,
    defaults: Tables,
}

/// The first overrides the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables(Vec<Arc<Table>>);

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
        let stated = Tables(if entries.is_empty() { Vec::new() } else { vec![Arc::new(Table { entries, weight })] });
        Properties { stated, defaults: Tables::default() }
    }

    fn each(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.stated.0.iter().chain(&self.defaults.0)
    }

    pub fn is_empty(&self) -> bool {
        self.each().next().is_none()
    }

    /// About how many steps it takes to search its lists, flags and members.
    pub fn weight(&self) -> usize {
        self.each().map(|table| table.weight).sum()
    }

    /// Each of its tables by itself, with a number that is the same wherever that table is shared.
    pub fn tables(&self) -> impl Iterator<Item = (usize, Properties)> {
        let alone = |table: &Arc<Table>| Properties { stated: Tables(vec![table.clone()]), ..Properties::default() };
        self.each().map(move |table| (Arc::as_ptr(table).addr(), alone(table)))
    }

    pub fn inherit(&mut self, from: &Properties) {
        self.stated.0.extend_from_slice(&from.stated.0);
        self.defaults.0.extend_from_slice(&from.defaults.0);
    }

    pub fn add_defaults(&mut self, class: &Properties) {
        self.defaults.0.extend_from_slice(&class.stated.0);
    }

    /// Every property, the overridden ones too.
    pub fn all(&self) -> impl Iterator<Item = &Property> {
        self.each().flat_map(|table| &table.entries).map(|(_, property)| property)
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

    /// The tables of an owner and of those that it is in, in the order that they count. A class gives each of its members
    /// a default whether or not its author meant one, so whatever the map states comes first.
    pub fn ranked<'a>(all: impl Iterator<Item = &'a Properties> + Clone) -> impl Iterator<Item = &'a Tables> {
        all.clone().map(|properties| &properties.stated).chain(all.map(|properties| &properties.defaults))
    }

    /// The value that counts among all these.
    pub fn get<'a>(all: impl Iterator<Item = &'a Properties> + Clone, name: &str) -> Option<&'a Value> {
        Properties::ranked(all).find_map(|tables| tables.get(name))
    }

    /// The entries of all these, without those that are overridden.
    pub fn merged<'a>(all: impl Iterator<Item = &'a Properties> + Clone) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let mut seen = BTreeSet::new();
        let entries = Properties::ranked(all).flat_map(|tables| &tables.0).flat_map(|table| &table.entries);
        entries
            .map(|(_, property)| (property.name.as_str(), &property.value))
            .filter(move |(name, _)| seen.insert(*name))
    }
}

impl Tables {
    /// By name in any letter case, the exact one first.
    fn get(&self, name: &str) -> Option<&Value> {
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
