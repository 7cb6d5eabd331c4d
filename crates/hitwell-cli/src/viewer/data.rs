//! Makes the JSON that the page reads.

use hitwell_scene::for_cli::Value;

/// JSON that cannot end the element it is in, whatever its text holds.
pub fn inert(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// An object without the keys that would say nothing: those that are null, or an empty list.
pub fn object(entries: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let says_something = |value: &Value| !matches!(value, Value::Null) && *value != Value::List(Vec::new());
    let entries = entries.into_iter().filter(|(_, value)| says_something(value));
    Value::Object(entries.map(|(key, value)| (key.into(), value)).collect())
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    Value::List(items.into_iter().map(Into::into).collect())
}
