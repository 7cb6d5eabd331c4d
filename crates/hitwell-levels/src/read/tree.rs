//! The tree that XML and JSON are both read into, and checked ways to take values from it.

use crate::budget::{MAX_GROUP_DEPTH, MAX_NAME_BYTES};
use crate::error::{Error, Result, quoted};
use crate::model::Value;
use std::borrow::Cow;
use std::sync::Arc;

/// Enough for the deepest groups in JSON, which nests twice for each, and for properties inside those.
pub(super) const MAX_NESTING: usize = 160;
/// The key under which an XML element keeps its text.
pub(super) const TEXT: &str = "#text";
const LARGEST: f64 = 1e9;

pub(super) type Fields<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

pub(super) enum Node<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// What is between the brackets of a JSON array of cells or of LDtk's tiles, which is too long to make nodes of.
    Cells(&'a str),
    List(Vec<Node<'a>>),
    /// A JSON object, or an XML element's attributes and then its children under their tags.
    Fields(Fields<'a>),
}

impl<'a> Node<'a> {
    /// A number in JSON that was left as text, in quotes or not.
    pub fn of_raw(json: &'a str) -> Node<'a> {
        Node::Text(json.trim().trim_matches('"').into())
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Node<'a>)> {
        let fields = if let Node::Fields(fields) = self { fields.as_slice() } else { &[] };
        fields.iter().map(|(key, node)| (key.as_ref(), node))
    }

    /// How many nodes it is made of.
    pub fn count(&self) -> usize {
        match self {
            Node::List(items) => 1 + items.iter().map(Node::count).sum::<usize>(),
            _ => 1 + self.fields().map(|(_, node)| node.count()).sum::<usize>(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.fields().find(|(each, _)| *each == key).map(|(_, node)| node)
    }

    /// The children under any of these keys, in order, each with its key. XML repeats a tag where JSON has a list.
    pub fn children(&self, keys: &[&str]) -> Result<Vec<(&str, &Node<'a>)>> {
        let mut children = Vec::new();
        for (key, node) in self.fields().filter(|(key, _)| keys.contains(key)) {
            let items = match node {
                Node::Null => &[],
                Node::List(items) => items.as_slice(),
                _ => std::slice::from_ref(node),
            };
            for item in items {
                if !matches!(item, Node::Fields(_)) {
                    return Err(Error::bad_file(format!("{key} holds {}, but must hold objects", item.describe())));
                }
                children.push((key, item));
            }
        }
        Ok(children)
    }

    /// The texts in a list of names, such as tags.
    pub fn names(&self, key: &str) -> Result<Vec<Arc<str>>> {
        let Some(Node::List(items)) = self.get(key) else { return Ok(Vec::new()) };
        items.iter().filter_map(Node::as_text).map(|name| Ok(checked_name(name)?.into())).collect()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Node::Text(text) = self { Some(text) } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn required_text(&self, key: &str) -> Result<&str> {
        let node = self.get(key).ok_or_else(|| missing(key))?;
        node.as_text().ok_or_else(|| wrong(key, node, "text"))
    }

    /// A name, class or id, if it is there and not empty.
    pub fn name(&self, key: &str) -> Result<Option<Arc<str>>> {
        match self.get(key) {
            Some(Node::Text(text)) if !text.is_empty() => Ok(Some(checked_name(text)?.into())),
            Some(Node::Number(number)) => Ok(Some(number.to_string().into())),
            _ => Ok(None),
        }
    }

    pub fn as_number(&self, name: &str) -> Result<f64> {
        self.any_number()
            .filter(|number| number.abs() <= LARGEST)
            .ok_or_else(|| wrong(name, self, "a number from -1e9 to 1e9"))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(|node| node.as_number(key)).transpose()
    }

    /// Two numbers, each with its own default.
    pub fn pair(&self, keys: [&str; 2], default: [f64; 2]) -> Result<[f64; 2]> {
        Ok([self.number(keys[0])?.unwrap_or(default[0]), self.number(keys[1])?.unwrap_or(default[1])])
    }

    pub fn required_pair(&self, keys: [&str; 2]) -> Result<[f64; 2]> {
        let [x, y] = keys.map(|key| self.number(key)?.ok_or_else(|| missing(key)));
        Ok([x?, y?])
    }

    pub fn as_whole(&self, name: &str) -> Result<u32> {
        let whole = self.any_number().filter(|number| f64::from(*number as u32) == *number);
        whole.map(|number| number as u32).ok_or_else(|| wrong(name, self, "a whole number from 0 to 4294967295"))
    }

    /// A count or an id.
    pub fn whole(&self, key: &str) -> Result<Option<u32>> {
        self.get(key).map(|node| node.as_whole(key)).transpose()
    }

    pub fn required_whole(&self, key: &str) -> Result<u32> {
        self.whole(key)?.ok_or_else(|| missing(key))
    }

    /// The meaning of a word that must be one of a few.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(node) = self.get(key).filter(|node| !matches!(node, Node::Null) && node.as_text() != Some("")) else {
            return Ok(None);
        };
        let chosen =
            choices.iter().find(|(word, _)| node.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case(word)));
        chosen.map(|(_, meaning)| Some(*meaning)).ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
            wrong(key, node, &format!("one of {}", words.join(", ")))
        })
    }

    /// As a property's value, with no type to go by.
    pub fn to_value(&self) -> Value {
        match self {
            Node::Null | Node::Cells(_) => Value::Null,
            Node::Bool(value) => Value::Bool(*value),
            Node::Number(number) => Value::Number(*number),
            Node::Text(text) => Value::Text(text.to_string()),
            Node::List(items) => Value::List(items.iter().map(Node::to_value).collect()),
            Node::Fields(_) => {
                Value::Members(self.fields().map(|(key, node)| (key.to_owned(), node.to_value())).collect())
            }
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Node::Null => "null".to_owned(),
            Node::Bool(value) => value.to_string(),
            Node::Number(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
            Node::Text(text) => quoted(text),
            Node::Cells(_) | Node::List(_) => "a list".to_owned(),
            Node::Fields(_) => "an object".to_owned(),
        }
    }

    fn any_number(&self) -> Option<f64> {
        match self {
            Node::Number(number) => Some(*number),
            Node::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

pub(super) fn checked_name(name: &str) -> Result<&str> {
    if name.len() > MAX_NAME_BYTES {
        return Err(Error::too_large(format!("the name {} is longer than {MAX_NAME_BYTES} bytes", quoted(name))));
    }
    Ok(name)
}

pub(super) fn missing(key: &str) -> Error {
    Error::bad_file(format!("{key} is missing"))
}

pub(super) fn wrong(name: &str, node: &Node, allowed: &str) -> Error {
    Error::bad_file(format!("{name} is {}, but must be {allowed}", node.describe()))
}

/// The error for a file that is nested past [`MAX_NESTING`], at a place inside so many groups.
pub(super) fn too_nested(groups: usize) -> Error {
    if groups > MAX_GROUP_DEPTH {
        return too_many_groups();
    }
    Error::too_large(format!("it nests too deeply: the limit is {MAX_NESTING} levels"))
}

pub(super) fn too_many_groups() -> Error {
    Error::too_large(format!("it is past the limit of {MAX_GROUP_DEPTH} levels of groups"))
}
