//! What replies are made of: JSON whose numbers are the library's own 32-bit floats, or exact integers.

use hitwell::Vec2;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

/// A part of a reply. It displays as JSON on one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// Nothing, such as the hit of a ray that missed.
    Null,
    /// True or false.
    Bool(bool),
    /// A measure. It is written so that it reads back as the same float.
    Number(f32),
    /// A count, an index or a tag.
    Integer(u64),
    /// Text, such as a name.
    Text(String),
    /// A list. A point is a list of two numbers.
    List(Vec<Value>),
    /// Keys and their values, in order.
    #[serde(serialize_with = "as_map")]
    Object(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    pub(crate) fn object(entries: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
        Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// The object with one more key.
    pub(crate) fn with(mut self, key: &'static str, value: Value) -> Value {
        if let Value::Object(entries) = &mut self {
            entries.push((key.into(), value));
        }
        self
    }

    pub(crate) fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    /// Names, sorted by bytes.
    pub(crate) fn sorted(names: impl IntoIterator<Item = String>) -> Value {
        let mut names: Vec<String> = names.into_iter().collect();
        names.sort_unstable();
        Value::list(names)
    }

    /// The value under `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().find(|&(own, _)| own == key).map(|(_, value)| value)
    }

    /// The keys and values of an object. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value)> + Clone {
        let entries = if let Value::Object(entries) = self { entries.as_slice() } else { &[] };
        entries.iter().map(|(key, value)| (key.as_ref(), value))
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    /// The text, if this is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }
}

fn as_map<S: Serializer>(entries: &[(Cow<'static, str>, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(f, |serializer| self.serialize(serializer))
    }
}

pub(crate) fn write_json(
    f: &mut fmt::Formatter<'_>,
    write: impl FnOnce(&mut serde_json::Serializer<Vec<u8>, ExactFloats>) -> serde_json::Result<()>,
) -> fmt::Result {
    let mut serializer = serde_json::Serializer::with_formatter(Vec::with_capacity(256), ExactFloats);
    write(&mut serializer).map_err(|_| fmt::Error)?;
    f.write_str(str::from_utf8(&serializer.into_inner()).map_err(|_| fmt::Error)?)
}

/// Writes floats briefly, and so that any reader gets the same bits back.
pub(crate) struct ExactFloats;

impl Formatter for ExactFloats {
    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, number: f32) -> io::Result<()> {
        match number.abs() {
            // Many readers take "-0" for the integer zero.
            0.0 => out.write_all(if number.is_sign_negative() { b"-0.0" } else { b"0" }),
            // The shortest digits of 7.038531e-26 round to its neighbour in a reader that goes by way of a double.
            ..1e-20 => write!(out, "{:e}", f64::from(number)),
            1e-5..1e7 => write!(out, "{number}"),
            // These are whole, and their shortest digits would end in zeros that look exact.
            1e7..1e15 => write!(out, "{number:.0}"),
            _ => write!(out, "{number:e}"),
        }
    }
}

macro_rules! values_from {
    ($($from:ty => |$it:ident| $value:expr,)*) => {$(
        impl From<$from> for Value {
            fn from($it: $from) -> Value {
                $value
            }
        }
    )*};
}

values_from! {
    // The answer of a step that has nothing to say.
    () => |_nothing| Value::Object(Vec::new()),
    bool => |flag| Value::Bool(flag),
    f32 => |number| Value::Number(number),
    u32 => |integer| Value::Integer(integer.into()),
    u64 => |integer| Value::Integer(integer),
    &str => |text| Value::Text(text.to_owned()),
    String => |text| Value::Text(text),
    Vec2 => |point| Value::list([point.x, point.y]),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back_the_same_directly_or_through_a_double() {
        let awkward = [7.038531e-26, -0.0, f32::MAX, f32::MIN_POSITIVE, 1e-45, 123456792.0];
        let spread = (0..u32::MAX).step_by(20_011).map(f32::from_bits).filter(|number| number.is_finite());
        for number in spread.chain(awkward) {
            let text = Value::Number(number).to_string();
            assert!(serde_json::from_str::<f64>(&text).is_ok(), "{text}");
            assert_eq!(text.parse::<f32>().unwrap().to_bits(), number.to_bits(), "{text}");
            assert_eq!((text.parse::<f64>().unwrap() as f32).to_bits(), number.to_bits(), "{text}");
        }
    }

    #[test]
    fn ordinary_numbers_are_short() {
        assert_eq!(Value::list([0.3_f32, 88.0, -1e9]).to_string(), "[0.3,88,-1000000000]");
    }
}
