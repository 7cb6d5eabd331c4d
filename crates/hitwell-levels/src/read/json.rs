//! JSON to a tree. Arrays of cells stay as text, and what only pictures need is passed over.

use super::tree::{Fields, MAX_NESTING, Node, too_nested};
use crate::budget::{Budget, OBJECT_VALUES};
use crate::error::{Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

const CELL_KEYS: [&str; 5] = ["data", "intGridCsv", "autoLayerTiles", "gridTiles", "tileIds"];
const PICTURE_KEYS: [&str; 4] = ["autoRuleGroups", "cachedPixelData", "wangsets", "animation"];
/// Below these the keys are the author's own, and mean nothing to us.
const PROPERTY_KEYS: [&str; 4] = ["properties", "propertyTypes", "tileproperties", "fieldInstances"];
const MAX_OUTER_KEYS: usize = 1000;
/// How serde_json hands over a number when some other crate has turned on its `arbitrary_precision`.
const EXACT_NUMBER: &str = "$serde_json::private::Number";

/// `mended` is room for a copy of the source, should it need one.
pub(super) fn parse<'a>(source: &'a str, mended: &'a mut Option<String>, budget: &mut Budget) -> Result<Node<'a>> {
    let before = budget.clone();
    let mut parsed = tree(source, budget);
    // JSON has no NaN, but programs write it, and no parser reads on past it. As text it gets as far as the layer or
    // object that holds it, which the error must name.
    if parsed.as_ref().is_err_and(|error| !error.is_data()) {
        *mended = quote_non_numbers(source);
    }
    if let Some(mended) = mended {
        *budget = before;
        parsed = tree(mended, budget);
    }
    parsed.map_err(|error| match error.is_data() {
        true => Error::too_large(error.to_string()),
        false => Error::bad_file(format!("the JSON is damaged: {error}")),
    })
}

/// The keys of the first object, as far as it can be read. No limit applies, since no value is kept.
pub(super) fn outer_keys(source: &str) -> Node<'_> {
    struct Keys<'a, 'k>(&'k mut Fields<'a>);

    impl<'a> Visitor<'a> for Keys<'a, '_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut source: A) -> std::result::Result<(), A::Error> {
            while let Some(key) = source.next_key::<&str>()?.filter(|_| self.0.len() < MAX_OUTER_KEYS) {
                self.0.push((key.into(), Node::Null));
                source.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut keys = Vec::new();
    let _ = serde_json::Deserializer::from_str(source).deserialize_map(Keys(&mut keys));
    Node::Fields(keys)
}

fn tree<'a>(source: &'a str, budget: &mut Budget) -> serde_json::Result<Node<'a>> {
    let mut parser = serde_json::Deserializer::from_str(source);
    // `Branch` keeps a limit of its own, which leaves room for the deepest groups.
    parser.disable_recursion_limit();
    let root = Branch { budget, depth: 0, groups: 0, in_properties: false }.deserialize(&mut parser)?;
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

struct Branch<'b> {
    budget: &'b mut Budget,
    depth: usize,
    /// How many lists of layers it is in.
    groups: usize,
    in_properties: bool,
}

impl Branch<'_> {
    fn check_depth<E: de::Error>(&self) -> std::result::Result<(), E> {
        if self.depth == MAX_NESTING { Err(E::custom(too_nested(self.groups.saturating_sub(1)))) } else { Ok(()) }
    }

    fn child(&mut self) -> Branch<'_> {
        Branch { budget: self.budget, depth: self.depth + 1, groups: self.groups, in_properties: self.in_properties }
    }
}

impl<'a> DeserializeSeed<'a> for Branch<'_> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> std::result::Result<Node<'a>, D::Error> {
        self.budget.spend_values(1).map_err(de::Error::custom)?;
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

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut source: A) -> std::result::Result<Node<'a>, A::Error> {
        self.check_depth()?;
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(self.child())? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut source: A) -> std::result::Result<Node<'a>, A::Error> {
        self.budget.spend_values(OBJECT_VALUES - 1).map_err(de::Error::custom)?;
        self.check_depth()?;
        let mut fields = Vec::new();
        while let Some(Node::Text(key)) = source.next_key_seed(self.child())? {
            let is_among = |keys: &[&str]| !self.in_properties && keys.contains(&key.as_ref());
            if key == EXACT_NUMBER {
                self.budget.refund_values(OBJECT_VALUES);
                return Ok(source.next_value::<String>()?.parse().map_or(Node::Null, Node::Number));
            } else if is_among(&PICTURE_KEYS) {
                source.next_value::<IgnoredAny>()?;
            } else if is_among(&CELL_KEYS) {
                fields.push((key, cells(source.next_value::<&RawValue>()?.get())));
            } else {
                // A key and its value count as one.
                self.budget.refund_values(1);
                let in_properties = self.in_properties || is_among(&PROPERTY_KEYS);
                let groups = self.groups + usize::from(is_among(&["layers"]));
                fields.push((key, source.next_value_seed(Branch { in_properties, groups, ..self.child() })?));
            }
        }
        fields.shrink_to_fit();
        Ok(Node::Fields(fields))
    }
}

fn cells(raw: &str) -> Node<'_> {
    match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(numbers) => Node::Cells(numbers),
        None if raw.starts_with('"') => tree(raw, &mut Budget::new()).unwrap_or(Node::Null),
        None => Node::Null,
    }
}
