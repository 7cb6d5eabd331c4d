//! A step's values, read only when asked for and straight from their text.
//!
//! No tree is built, so a huge step costs little more memory than its text, and a number is rounded once, from its
//! digits to the nearest 32-bit float.

use super::keys::Keys;
use crate::refusal::{Refusal, Result, Under, excerpt};
use crate::value::Value;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt::Display;

/// The text of one JSON value, whose syntax has been checked.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline, description = "", with = "serde_json::Value")]
pub(crate) struct Json<'a>(pub &'a str);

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
    pub fn excerpt(self) -> String {
        excerpt(self.0)
    }

    pub fn kind(self) -> Kind {
        match self.0.as_bytes()[0] {
            b'{' => Kind::Object,
            b'[' => Kind::List,
            b'"' => Kind::Text,
            b't' | b'f' => Kind::Flag,
            b'n' => Kind::Null,
            _ => Kind::Number,
        }
    }

    pub fn is_not(self, wanted: impl Display) -> Refusal {
        Refusal::new(format!("expected {wanted}, found {}", self.excerpt()))
    }

    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        T::deserialize(self)
    }

    pub fn number(self) -> Result<f32> {
        match self.0.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(Refusal::new(format!("{} is too large for a 32-bit float", self.excerpt()))),
            Err(_) => Err(self.is_not("a number")),
        }
    }

    /// A whole number from 0 to `most`, which may be written as 3.0 or 1e6 while a double holds it exactly.
    pub fn whole(self, most: u64) -> Result<u64> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let as_double =
            || self.0.parse().ok().filter(|number: &f64| (0.0..EXACT).contains(number) && number.fract() == 0.0);
        let whole = self.0.parse().ok().or_else(|| as_double().map(|number| number as u64));
        whole.filter(|&whole| whole <= most).ok_or_else(|| self.is_not(format!("a whole number from 0 to {most}")))
    }

    pub fn text(self) -> Result<Cow<'a, str>> {
        if self.kind() != Kind::Text {
            return Err(self.is_not("text in quotes"));
        }
        if !self.0.contains('\\') {
            return Ok(self.0[1..self.0.len() - 1].into());
        }
        let half = |_| Refusal::new(format!("{} holds half of a surrogate pair", self.excerpt()));
        serde_json::from_str(self.0).map(Cow::Owned).map_err(half)
    }

    /// Whether it is text that spells this word, with or without escapes.
    pub fn is_word(self, word: &str) -> bool {
        self.kind() == Kind::Text && self.text().is_ok_and(|text| text == word)
    }

    /// A list of exactly two.
    pub fn pair<T>(self, wanted: &str, read: impl Fn(Json<'a>) -> Result<T>) -> Result<[T; 2]> {
        let mut items = self.items().into_iter().flatten();
        let (Some(a), Some(b), None) = (items.next(), items.next(), items.next()) else {
            return Err(self.is_not(wanted));
        };
        Ok([read(a).under("[0]")?, read(b).under("[1]")?])
    }

    /// Visits a list's items until one is refused, and counts them.
    pub fn each(self, mut visit: impl FnMut(Json<'a>) -> Result<()>) -> Result<usize> {
        self.items()?
            .try_fold(0, |nth, item| visit(item).map(|()| nth + 1).map_err(|why| why.under(&format!("[{nth}]"))))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Json<'a>>> {
        if self.kind() == Kind::List { Ok(self.parts()) } else { Err(self.is_not("a list")) }
    }

    /// The keys and values of an object, as they are written.
    pub fn entries(self) -> Result<impl Iterator<Item = (Json<'a>, Json<'a>)>> {
        if self.kind() != Kind::Object {
            return Err(self.is_not("an object in { }"));
        }
        let mut parts = self.parts();
        Ok(std::iter::from_fn(move || Some((parts.next()?, parts.next()?))))
    }

    pub fn keys(self) -> Result<Keys<'a>> {
        Keys::of(self)
    }

    /// The whole value as a tree.
    pub fn value(self) -> Result<Value> {
        Ok(match self.kind() {
            Kind::Null => Value::Null,
            Kind::Flag => self.read::<bool>()?.into(),
            Kind::Number => self.0.parse().map(Value::Integer).or_else(|_| self.number().map(Value::Number))?,
            Kind::Text => self.text()?.into_owned().into(),
            Kind::List => Value::List(self.parts().map(Json::value).collect::<Result<_>>()?),
            Kind::Object => {
                let entry = |(key, value): (&str, Json)| Ok((key.to_owned().into(), value.value()?));
                Value::Object(self.keys()?.iter().map(entry).collect::<Result<_>>()?)
            }
        })
    }

    /// The items of a list, or the keys and values of an object in turn.
    fn parts(self) -> impl Iterator<Item = Json<'a>> {
        let mut rest = &self.0[1..self.0.len() - 1];
        std::iter::from_fn(move || {
            rest = Some(rest.trim_start_matches([',', ':', ' ', '\n'])).filter(|rest| !rest.is_empty())?;
            let part = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get();
            rest = &rest[part.len()..];
            Some(Json(part))
        })
    }
}
