//! What a custom property or field can hold, whichever editor it came from.

/// The value of a custom property in Tiled, or of a field in LDtk.
///
/// ```
/// # use hitwell_levels::{Map, Options};
/// # let mut world = hitwell::World::new();
/// use hitwell_levels::Value;
///
/// let map = Map::load(&mut world, "tests/maps/rooms.ldtk", &Options::new().guess(true))?;
/// let music = map.levels()[0].property("music").and_then(Value::as_text);
/// assert_eq!(music, Some("drip.ogg"));
/// # Ok::<(), hitwell_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A field that is not set.
    Null,
    /// True or false.
    Bool(bool),
    /// An integer, a float, or the id of a Tiled object.
    Number(f64),
    /// A string, a colour, a file's path or the name of an enum's value.
    Text(String),
    /// A list or array.
    List(Vec<Value>),
    /// Named values: a Tiled class, or an LDtk point (`cx`, `cy`) or reference (`entityIid`).
    Members(Vec<(String, Value)>),
}

impl Value {
    /// True or false, also where it was typed as the text `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Value::Bool(value) => Some(*value),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// A number, also where it was typed as text.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    /// The member of that name, if it has members.
    pub fn member(&self, name: &str) -> Option<&Value> {
        let Value::Members(members) = self else { return None };
        members.iter().find(|(each, _)| each == name).map(|(_, value)| value)
    }

    /// About how many steps it takes to copy it or to search it.
    pub(crate) fn weight(&self) -> usize {
        2 + match self {
            Value::Text(text) => text.len() / 8,
            Value::List(items) => items.iter().map(Value::weight).sum(),
            Value::Members(members) => members.iter().map(|(name, value)| 2 + name.len() / 8 + value.weight()).sum(),
            _ => 0,
        }
    }
}
