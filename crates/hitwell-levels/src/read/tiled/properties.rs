//! Custom properties, which come out the same from XML, JSON and the JSON of old versions.

use crate::error::Result;
use crate::model::{Properties, Value};
use crate::read::tree::{Node, TEXT, checked_name};

pub(super) fn read(owner: &Node) -> Result<Properties> {
    owner.get("properties").map_or(Ok(Properties::default()), |table| Ok(Properties::new(read_table(table)?)))
}

pub(super) fn read_table(table: &Node) -> Result<Vec<(String, Value)>> {
    let named = |name: &str, value: Value| Ok((checked_name(name)?.to_owned(), value));
    let listed = |property: &Node| named(property.text("name").unwrap_or_default(), read_value(property)?);
    match table {
        Node::List(properties) => properties.iter().map(listed).collect(),
        _ => table
            .fields()
            .map(|(key, node)| match node {
                Node::Fields(_) if key == "property" => listed(node),
                // Old JSON has each value under its name.
                _ => named(key, node.to_value()),
            })
            .collect(),
    }
}

/// Of a property or of an item in a list.
fn read_value(property: &Node) -> Result<Value> {
    let written = property.get("value");
    Ok(match (property.text("type").unwrap_or("string"), written) {
        ("list", Some(Node::List(items))) => Value::List(items.iter().map(read_value).collect::<Result<_>>()?),
        ("list", None) => {
            Value::List(property.children(&["item"])?.iter().map(|(_, item)| read_value(item)).collect::<Result<_>>()?)
        }
        ("class", None) => Value::Members(property.get("properties").map_or(Ok(Vec::new()), read_table)?),
        ("bool", Some(Node::Text(text))) => Value::Bool(text.trim() == "1" || text.trim().eq_ignore_ascii_case("true")),
        ("int" | "float" | "object", Some(node)) => {
            let value = node.to_value();
            value.as_number().map_or(value, Value::Number)
        }
        (_, Some(node)) => node.to_value(),
        // XML keeps text of several lines inside the element.
        (_, None) => Value::Text(property.text(TEXT).unwrap_or_default().replace("\r\n", "\n")),
    })
}
