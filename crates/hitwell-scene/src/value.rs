//! What replies are made of: JSON whose numbers are the library's own 32-bit floats, or exact integers.

use hitwell::Vec2;
use std::borrow::Cow;
use std::fmt::{self, Write};

/// A part of a reply. It displays as JSON on one line.
#[derive(Clone, Debug, PartialEq)]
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
    Object(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    /// The answer of a step that has nothing to say.
    pub(crate) const NOTHING: Value = Value::Object(Vec::new());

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
    pub(crate) fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
        let mut names: Vec<&str> = names.into_iter().collect();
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

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => f.write_str("null"),
            Value::Bool(flag) => write!(f, "{flag}"),
            Value::Number(number) => write_number(f, *number),
            Value::Integer(integer) => write!(f, "{integer}"),
            Value::Text(text) => write_text(f, text),
            Value::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index > 0 { "," } else { "" })?;
                }
                f.write_char(']')
            }
            Value::Object(_) => write_object(f, self.entries()),
        }
    }
}

pub(crate) fn write_object<'a>(
    f: &mut fmt::Formatter<'_>,
    entries: impl Iterator<Item = (&'a str, &'a Value)>,
) -> fmt::Result {
    f.write_char('{')?;
    for (index, (key, value)) in entries.enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        write_text(f, key)?;
        write!(f, ":{value}")?;
    }
    f.write_char('}')
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

fn write_number(f: &mut fmt::Formatter<'_>, number: f32) -> fmt::Result {
    match number.abs() {
        // Many readers take "-0" for the integer zero.
        0.0 => f.write_str(if number.is_sign_negative() { "-0.0" } else { "0" }),
        // The shortest digits of 7.038531e-26 round to its neighbour in a reader that goes by way of a 64-bit float.
        ..1e-20 => write!(f, "{:e}", f64::from(number)),
        ..1e-5 => write!(f, "{number:e}"),
        ..1e7 => write!(f, "{number}"),
        // These are whole, and their shortest digits would end in zeros that look exact.
        ..1e15 => write!(f, "{number:.0}"),
        ..f32::INFINITY => write!(f, "{number:e}"),
        _ => f.write_str("null"),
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
