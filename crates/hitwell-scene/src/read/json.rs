//! A step's values, read only when asked for and straight from their text.
//!
//! No tree is built, so a huge step costs little more memory than its text, and a number is rounded once, from its
//! digits to the nearest 32-bit float.

use crate::refusal::{Refusal, Result, excerpt, quoted, unknown};
use crate::value::Value;
use hitwell::Angle;
use std::borrow::Cow;

/// More than any object needs: the largest is a legend, with a key for each kind of tile.
const MAX_KEYS: usize = 1 << 17;

/// The text of one JSON value, whose syntax has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(&'a str);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Null,
    Flag,
    Number,
    Text,
    List,
    Object,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Json<'a> {
        Json(text)
    }

    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn excerpt(self) -> String {
        excerpt(self.0)
    }

    pub fn kind(self) -> Kind {
        match self.0.as_bytes().first() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::List,
            Some(b'"') => Kind::Text,
            Some(b't' | b'f') => Kind::Flag,
            Some(b'n') => Kind::Null,
            _ => Kind::Number,
        }
    }

    pub fn is_not(self, wanted: &str) -> Refusal {
        Refusal::new(format!("expected {wanted}, found {}", self.excerpt()))
    }

    pub fn flag(self) -> Result<bool> {
        self.0.parse().map_err(|_| self.is_not("true or false"))
    }

    pub fn number(self) -> Result<f32> {
        match self.0.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(Refusal::new(format!("{} is too large for a 32-bit float", self.excerpt()))),
            Err(_) => Err(self.is_not("a number")),
        }
    }

    pub fn angle(self) -> Result<Angle> {
        self.number().map(Angle::degrees)
    }

    /// A whole number from 0 to `most`, which may be written as 3.0 or 1e6 while a double holds it exactly.
    pub fn whole(self, most: u64) -> Result<u64> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let roundabout = || self.0.parse().ok().filter(|n: &f64| (0.0..EXACT).contains(n) && n.fract() == 0.0);
        let whole = self.0.parse().ok().or_else(|| roundabout().map(|number| number as u64));
        whole.filter(|&whole| whole <= most).ok_or_else(|| self.is_not(&format!("a whole number from 0 to {most}")))
    }

    /// A tag may come as text too, from languages whose numbers cannot hold 64 bits.
    pub fn tag(self) -> Result<u64> {
        self.0.trim_matches('"').parse().or_else(|_| self.whole(u64::MAX))
    }

    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            None => Err(self.is_not("text in quotes")),
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            Some(_) => serde_json::from_str::<String>(self.0)
                .map(Cow::Owned)
                .map_err(|_| Refusal::new(format!("{} holds half of a surrogate pair", self.excerpt()))),
        }
    }

    /// One of a few words, and what it stands for.
    pub fn choice<T: Clone>(self, what: &str, choices: &[(&'static str, T)]) -> Result<T> {
        let word = self.text()?;
        match choices.iter().find(|(known, _)| *known == word) {
            Some((_, chosen)) => Ok(chosen.clone()),
            None => Err(unknown(what, &word, choices.iter().map(|(known, _)| *known))),
        }
    }

    /// A list of exactly two.
    pub fn pair<T>(self, wanted: &str, read: impl Fn(Json<'a>) -> Result<T>) -> Result<[T; 2]> {
        let mut parts = self.parts();
        let (Kind::List, Some(a), Some(b), None) = (self.kind(), parts.next(), parts.next(), parts.next()) else {
            return Err(self.is_not(wanted));
        };
        Ok([read(a).map_err(|why| why.item(0))?, read(b).map_err(|why| why.item(1))?])
    }

    pub fn point(self) -> Result<[f32; 2]> {
        self.pair("[x, y]", Json::number)
    }

    pub fn size(self) -> Result<[f32; 2]> {
        self.pair("[width, height]", Json::number)
    }

    /// A list of layer numbers, as a set of bits.
    pub fn layers(self) -> Result<u64> {
        if self.kind() != Kind::List {
            return Err(self.is_not("a list of layers, such as [0, 5]"));
        }
        let mut bits = 0;
        self.each(|layer| layer.whole(63).map(|layer| bits |= 1 << layer))?;
        Ok(bits)
    }

    pub fn list<T>(self, mut read: impl FnMut(Json<'a>) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(|item| read(item).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Visits a list's items until one is refused, and counts them.
    pub fn each(self, mut visit: impl FnMut(Json<'a>) -> Result<()>) -> Result<usize> {
        if self.kind() != Kind::List {
            return Err(self.is_not("a list"));
        }
        self.parts().try_fold(0, |nth, item| visit(item).map(|()| nth + 1).map_err(|why| why.item(nth)))
    }

    pub fn keys(self) -> Result<Keys<'a>> {
        if self.kind() != Kind::Object {
            return Err(self.is_not("an object in { }"));
        }
        let (mut entries, mut parts) = (Vec::with_capacity(8), self.parts());
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            if entries.len() == MAX_KEYS {
                return Err(Refusal::new(format!("an object has more than {MAX_KEYS} keys")));
            }
            entries.push((key.text()?, value));
        }
        let mut sorted: Vec<&str> = entries.iter().map(|(key, _)| key.as_ref()).collect();
        sorted.sort_unstable();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Refusal::new(format!("the key {} is given twice", quoted(pair[0])))),
            None => Ok(Keys(entries)),
        }
    }

    /// The whole value as a tree.
    pub fn value(self) -> Result<Value> {
        Ok(match self.kind() {
            Kind::Null => Value::Null,
            Kind::Flag => self.flag()?.into(),
            Kind::Number => self.0.parse().map(Value::Integer).or_else(|_| self.number().map(Value::Number))?,
            Kind::Text => self.text()?.into_owned().into(),
            Kind::List => Value::List(self.list(Json::value)?),
            Kind::Object => {
                let entry = |(key, value): (Cow<str>, Json)| Ok((key.into_owned().into(), value.value()?));
                Value::Object(self.keys()?.0.into_iter().map(entry).collect::<Result<_>>()?)
            }
        })
    }

    /// The items of a list, or the keys and values of an object in turn. Anything else has none.
    ///
    /// A value is passed over once for each level that it is nested at, so this only looks for its end.
    fn parts(self) -> impl Iterator<Item = Json<'a>> {
        let mut end = if matches!(self.kind(), Kind::List | Kind::Object) { 1 } else { self.0.len() };
        std::iter::from_fn(move || {
            let start = end + self.0.as_bytes()[end..].iter().position(|&byte| !is_between_values(byte))?;
            end = start + first_value_length(&self.0.as_bytes()[start..]);
            (end > start).then(|| Json(&self.0[start..end]))
        })
    }
}

fn is_between_values(byte: u8) -> bool {
    matches!(byte, b',' | b':' | b' ' | b'\n')
}

fn first_value_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0_u32);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                at += 1;
                while let Some(&inner) = bytes.get(at).filter(|&&inner| inner != b'"') {
                    at += if inner == b'\\' { 2 } else { 1 };
                }
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 0 => break,
            b']' | b'}' => depth -= 1,
            _ if depth == 0 && is_between_values(byte) => break,
            _ => {}
        }
        at += 1;
    }
    at
}

/// An object's keys, each once, in the order written.
pub(crate) struct Keys<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Keys<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&str, Json<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), *value))
    }

    pub fn has(&self, key: &str) -> bool {
        self.iter().any(|(own, _)| own == key)
    }

    /// Refuses any key that is in none of these groups.
    pub fn only(&self, groups: &[&[&'static str]]) -> Result<()> {
        let known = groups.iter().flat_map(|group| group.iter().copied());
        match self.iter().find(|(key, _)| !known.clone().any(|known| known == *key)) {
            Some((key, _)) => Err(unknown("key", key, known)),
            None => Ok(()),
        }
    }

    pub fn get<T>(&self, key: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<Option<T>> {
        let value = self.iter().find(|&(own, _)| own == key);
        value.map(|(_, value)| read(value).map_err(|why| why.under(key))).transpose()
    }

    pub fn need<T>(&self, key: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| {
            let miswritten = self.iter().find(|(own, _)| own.trim().eq_ignore_ascii_case(key));
            let help = miswritten.map(|(own, _)| format!("; {} is not the same", quoted(own))).unwrap_or_default();
            Refusal::new(format!("the key \"{key}\" is missing{help}"))
        })
    }

    /// Sets one option of a builder, if its key is given.
    pub fn apply<B, T>(
        &self,
        builder: B,
        key: &str,
        read: impl FnOnce(Json<'a>) -> Result<T>,
        set: impl FnOnce(B, T) -> B,
    ) -> Result<B> {
        Ok(match self.get(key, read)? {
            Some(value) => set(builder, value),
            None => builder,
        })
    }
}
