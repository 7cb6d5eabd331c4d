//! Custom properties, which come out the same from XML, JSON and the JSON of old versions, and the custom types of
//! a project, which fill in what a file leaves at its default.

use crate::budget::Budget;
use crate::error::{Result, named};
use crate::model::{Properties, Property, Value, fold};
use crate::read::Reading;
use crate::read::tree::{MAX_NESTING, Node, TEXT, checked_name, too_nested};
use std::collections::BTreeMap;
use std::sync::Arc;

/// As many as a number has bits. Tiled allows fewer.
const MAX_FLAGS: usize = 64;

/// A project's classes and enums, by name.
#[derive(Default)]
pub(super) struct Types {
    classes: BTreeMap<String, Class>,
    enums: BTreeMap<String, Enum>,
}

struct Class {
    /// Each with the name of its own custom type, or `""`.
    members: BTreeMap<String, (Property, String)>,
    defaults: Properties,
    /// What it can be the class of, such as `tile` or `object`, if the project says.
    uses: Option<Vec<Arc<str>>>,
}

struct Enum {
    values: Vec<Arc<str>>,
    has_flags: bool,
}

/// What it takes to read a value.
struct Reader<'a> {
    types: &'a Types,
    budget: &'a mut Budget,
}

pub(super) fn read(reading: &mut Reading, owner: &Node) -> Result<Properties> {
    owner.get("properties").map_or(Ok(Properties::default()), |table| read_table(reading, table))
}

pub(super) fn read_table(reading: &mut Reading, table: &Node) -> Result<Properties> {
    Reader { types: &reading.tiled.types, budget: reading.budget }.table(table, None).map(Properties::new)
}

impl Types {
    pub fn read(project: &Node, budget: &mut Budget) -> Result<Types> {
        let (mut types, mut classes) = (Types::default(), BTreeMap::new());
        for (_, node) in project.children(&["propertyTypes"])? {
            let name = node.text("name").unwrap_or_default();
            if node.text("type") == Some("class") {
                classes.insert(name, node);
            } else {
                let has_flags = matches!(node.get("valuesAsFlags"), Some(Node::Bool(true)));
                types.enums.insert(name.to_owned(), Enum { values: node.names("values")?, has_flags });
            }
        }
        while let Some((name, node)) = classes.pop_first() {
            types.add_class(name, node, &mut classes, budget, 0)?;
        }
        Ok(types)
    }

    /// Adds the classes of its members first. In a circle of classes, the member that closes it has no defaults.
    fn add_class(
        &mut self,
        name: &str,
        node: &Node,
        waiting: &mut BTreeMap<&str, &Node>,
        budget: &mut Budget,
        depth: usize,
    ) -> Result<()> {
        let mut members = BTreeMap::new();
        for (_, member) in node.children(&["members"])? {
            let custom = custom_type(member);
            if let Some(inner) = waiting.remove(custom) {
                if depth == MAX_NESTING {
                    return Err(too_nested(0));
                }
                self.add_class(custom, inner, waiting, budget, depth + 1)?;
            }
            let property =
                Reader { types: self, budget }.typed(member).map_err(|error| error.within(named("class", name)))?;
            if nesting(&property.value) > MAX_NESTING {
                return Err(too_nested(0));
            }
            members.insert(property.name.clone(), (property, custom.to_owned()));
        }
        let defaults = Properties::new(members.values().map(|(property, _)| property.clone()).collect());
        let uses = node.get("useAs").map(|_| node.names("useAs")).transpose()?;
        self.classes.insert(name.to_owned(), Class { members, defaults, uses });
        Ok(())
    }

    /// Adds the defaults of a class, if it is one that can be used as `usage`.
    pub fn add_defaults(&self, properties: &mut Properties, class: &str, usage: &str) {
        let fits = |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.iter().any(|each| **each == *usage));
        if let Some(class) = self.classes.get(class).filter(fits) {
            properties.add_defaults(&class.defaults);
        }
    }
}

impl Reader<'_> {
    /// The properties of an owner, or the members of a value of this class.
    fn table(&mut self, table: &Node, class: Option<&Class>) -> Result<Vec<Property>> {
        if let Node::List(properties) = table {
            return properties.iter().map(|property| self.typed(property)).collect();
        }
        let read = |(key, node): (&str, &Node)| match node {
            Node::Fields(_) if key == "property" => self.typed(node),
            // Old JSON has each value under its name, and so have the members of a class.
            _ => {
                let custom = class.and_then(|class| class.members.get(key)).map_or("", |(_, custom)| custom);
                self.untyped(checked_name(key)?, node, custom)
            }
        };
        table.fields().map(read).collect()
    }

    /// A property, a member in XML or an item of a list, each of which says its type.
    fn typed(&mut self, property: &Node) -> Result<Property> {
        let (name, custom) = (checked_name(property.text("name").unwrap_or_default())?, custom_type(property));
        let value = match (property.text("type").unwrap_or("string"), property.get("value")) {
            ("list", None) => return self.list(name, property.children(&["item"])?.into_iter().map(|(_, item)| item)),
            ("class", None) => return self.class(name, property.get("properties").unwrap_or(&Node::Null), custom),
            ("bool", Some(Node::Text(text))) => {
                Value::Bool(text.trim() == "1" || text.trim().eq_ignore_ascii_case("true"))
            }
            ("int" | "float" | "object", Some(node)) => {
                let value = node.to_value();
                value.as_number().map_or(value, Value::Number)
            }
            (_, Some(node)) => return self.untyped(name, node, custom),
            // XML keeps text of several lines inside the element.
            (_, None) => Value::Text(property.text(TEXT).unwrap_or_default().replace("\r\n", "\n")),
        };
        self.single(name, value, custom)
    }

    fn untyped(&mut self, name: &str, node: &Node, custom: &str) -> Result<Property> {
        let is_typed = |item: &Node| item.text("type").is_some() && item.get("value").is_some();
        match node {
            Node::List(items)
                if items
                    .iter()
                    .all(|item| is_typed(item) || item.fields().count() == 1 && item.get("value").is_some()) =>
            {
                self.list(name, items.iter())
            }
            Node::Fields(_) => self.class(name, node, custom),
            _ => self.single(name, node.to_value(), custom),
        }
    }

    fn list<'n>(&mut self, name: &str, items: impl Iterator<Item = &'n Node<'n>>) -> Result<Property> {
        let (mut values, mut flags) = (Vec::new(), Vec::new());
        for item in items {
            let item = self.typed(item)?;
            values.push(item.value);
            flags.extend(item.flags);
        }
        Ok(Property { name: name.to_owned(), value: Value::List(values), flags })
    }

    /// A file holds only the members that differ from their defaults.
    fn class(&mut self, name: &str, written: &Node, custom: &str) -> Result<Property> {
        let class = self.types.classes.get(custom);
        let mut members = self.table(written, class)?;
        if let Some(class) = class {
            let mut all: BTreeMap<_, _> = members.drain(..).map(|member| (member.name.clone(), member)).collect();
            for (name, (default, _)) in &class.members {
                self.budget.spend_points(default.weight())?;
                all.entry(name.clone()).or_insert_with(|| default.clone());
            }
            members.extend(all.into_values());
        }
        let (mut values, mut flags) = (Vec::new(), Vec::new());
        for member in members {
            let key = fold(&member.name);
            self.budget.spend_points(member.flags.iter().map(|(path, _)| (key.len() + path.len()) / 16).sum())?;
            flags.extend(member.flags.into_iter().map(|(path, flag)| (format!(".{key}{path}"), flag)));
            values.push((member.name, member.value));
        }
        Ok(Property { name: name.to_owned(), value: Value::Members(values), flags })
    }

    /// An enum is saved as names between commas, or as a number that only the project can explain.
    fn single(&mut self, name: &str, value: Value, custom: &str) -> Result<Property> {
        let names: Vec<&str> = match (&value, self.types.enums.get(custom)) {
            (Value::Text(text), _) if !custom.is_empty() && text.contains(',') => {
                text.split(',').take(MAX_FLAGS).collect()
            }
            (&Value::Number(bits), Some(Enum { values, has_flags: true })) => {
                let set = values.iter().take(MAX_FLAGS).enumerate().filter(|(bit, _)| bits as i64 >> bit & 1 == 1);
                set.map(|(_, name)| &**name).collect()
            }
            (&Value::Number(index @ 0.0..), Some(Enum { values, .. })) => {
                values.get(index as usize).map(|name| &**name).into_iter().collect()
            }
            _ => Vec::new(),
        };
        self.budget.spend_points(names.iter().map(|name| 1 + name.len() / 16).sum())?;
        let flags = names.into_iter().map(|name| (String::new(), fold(name))).collect();
        Ok(Property { name: name.to_owned(), value, flags })
    }
}

/// Maps spell the key one way, and projects another.
fn custom_type<'n>(property: &'n Node) -> &'n str {
    property.text("propertytype").or(property.text("propertyType")).unwrap_or_default()
}

fn nesting(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(nesting).max().unwrap_or(0),
        Value::Members(members) => 1 + members.iter().map(|(_, value)| nesting(value)).max().unwrap_or(0),
        _ => 0,
    }
}
