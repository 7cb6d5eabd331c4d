//! JSON to a tree. Arrays of cells stay as text, and what only pictures need is passed over.

use super::room::{OBJECT, Room};
use super::tree::{MAX_NESTING, Node, too_nested};
use crate::error::{Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

const CELL_KEYS: [&str; 2] = ["data", "intGridCsv"];
const PICTURE_KEYS: [&str; 6] =
    ["autoLayerTiles", "gridTiles", "autoRuleGroups", "cachedPixelData", "wangsets", "animation"];
/// Below these the keys are the author's own, and mean nothing to us.
const PROPERTY_KEYS: [&str; 3] = ["properties", "tileproperties", "fieldInstances"];
/// How serde_json hands over a number when some other crate has turned on its `arbitrary_precision`.
const EXACT_NUMBER: &str = "$serde_json::private::Number";

pub(super) fn parse<T>(source: &str, room: &Room, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
    let before = room.clone();
    let error = match tree(source, room) {
        Ok(root) => return read(&root),
        Err(error) if error.is_data() => return Err(Error::too_large(error.to_string())),
        Err(error) => error,
    };
    // JSON has no NaN, but programs write it. As text it gets as far as the layer or object that holds it.
    room.rewind(&before);
    if let Some(Ok(root)) = quote_non_numbers(source).as_deref().map(|mended| tree(mended, room)) {
        return read(&root);
    }
    Err(Error::bad_file(format!("the JSON is damaged: {error}")))
}

fn tree<'a>(source: &'a str, room: &Room) -> serde_json::Result<Node<'a>> {
    let mut parser = serde_json::Deserializer::from_str(source);
    // `Branch` keeps a limit of its own, which leaves room for the deepest groups.
    parser.disable_recursion_limit();
    let root = Branch { room, depth: 0, in_properties: false }.deserialize(&mut parser)?;
    parser.end().map(|()| root)
}

fn quote_non_numbers(source: &str) -> Option<String> {
    let (mut mended, mut copied, mut position, mut in_string) = (String::new(), 0, 0, false);
    let bytes = source.as_bytes();
    while let Some(byte) = bytes.get(position) {
        let mut length = 1;
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => length = 2,
            b'N' | b'n' | b'I' | b'i' | b'-' if !in_string => {
                let words = ["NaN", "nan", "-nan", "Infinity", "-Infinity", "inf", "-inf"];
                if let Some(word) = words.into_iter().find(|word| bytes[position..].starts_with(word.as_bytes())) {
                    mended.extend([&source[copied..position], "\"", word, "\""]);
                    length = word.len();
                    copied = position + length;
                }
            }
            _ => {}
        }
        position += length;
    }
    (copied > 0).then(|| mended + &source[copied..])
}

#[derive(Clone, Copy)]
struct Branch<'r> {
    room: &'r Room,
    depth: usize,
    in_properties: bool,
}

impl Branch<'_> {
    fn deeper<E: de::Error>(self) -> std::result::Result<Self, E> {
        if self.depth == MAX_NESTING {
            return Err(E::custom(too_nested()));
        }
        Ok(Branch { depth: self.depth + 1, ..self })
    }
}

impl<'a> DeserializeSeed<'a> for Branch<'_> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> std::result::Result<Node<'a>, D::Error> {
        self.room.take(1).map_err(de::Error::custom)?;
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Branch<'_> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Node<'a>, E> {
        Ok(Node::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut source: A) -> std::result::Result<Node<'a>, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = source.next_element_seed(inner)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut source: A) -> std::result::Result<Node<'a>, A::Error> {
        self.room.take(OBJECT - 1).map_err(de::Error::custom)?;
        let (inner, mut fields) = (self.deeper()?, Vec::new());
        while let Some(Node::Text(key)) = source.next_key_seed(inner)? {
            let is_among = |keys: &[&str]| !self.in_properties && keys.contains(&key.as_ref());
            if key == EXACT_NUMBER {
                self.room.give_back(OBJECT);
                return Ok(source.next_value::<String>()?.parse().map_or(Node::Null, Node::Number));
            } else if is_among(&PICTURE_KEYS) {
                source.next_value::<IgnoredAny>()?;
            } else if is_among(&CELL_KEYS) {
                fields.push((key, cells(source.next_value::<&RawValue>()?.get())));
            } else {
                // A key and its value count as one.
                self.room.give_back(1);
                let in_properties = self.in_properties || is_among(&PROPERTY_KEYS);
                fields.push((key, source.next_value_seed(Branch { in_properties, ..inner })?));
            }
        }
        fields.shrink_to_fit();
        Ok(Node::Fields(fields))
    }
}

fn cells(raw: &str) -> Node<'_> {
    match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(numbers) => Node::Cells(numbers),
        None if raw.starts_with('"') => tree(raw, &Room::default()).unwrap_or(Node::Null),
        None => Node::Null,
    }
}
