//! A step's values, read only when asked for and straight from their text.
//!
//! No tree is built, so a huge step costs little more memory than its text, and a number is rounded once, from its
//! digits to the nearest 32-bit float. A step may hold tens of millions of values, which is why so much here is inlined.

use super::escapes::characters;
use super::keys::Keys;
use super::scan::Span;
use crate::limits::{MAX_COORDINATE, MAX_KEYS};
use crate::refusal::{Refusal, Result, excerpt, unknown};
use crate::value::Value;
use hitwell::Angle;
use std::borrow::Cow;

/// The text of one JSON value, whose syntax has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    /// Where it starts in its step.
    start: u32,
    /// The long lists and objects inside it.
    spans: &'a [Span],
}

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
    /// The value that starts so far into a step, which has these spans.
    pub(super) fn at(step: &'a str, spans: &'a [Span], start: u32) -> Json<'a> {
        let mut spans = &spans[spans.partition_point(|span| span.start < start)..];
        Json::first(&step[start as usize..], start, &mut spans)
    }

    /// The value that `text` starts with, which takes its own spans off the front of `spans`.
    #[inline(always)]
    fn first(text: &'a str, start: u32, spans: &mut &'a [Span]) -> Json<'a> {
        let (length, inner) = match *spans {
            [own, rest @ ..] if own.start == start => {
                let inner;
                (inner, *spans) = rest.split_at(own.inner as usize);
                ((own.end - start) as usize, inner)
            }
            _ => (first_value_length(text.as_bytes()), &[][..]),
        };
        Json { text: &text[..length], start, spans: inner }
    }

    /// Where the next item of its list starts, given the whole step.
    pub(super) fn next_start(self, step: &str) -> u32 {
        let end = self.start as usize + self.text.len();
        (end + step[end..].bytes().take_while(|&byte| is_between_values(byte)).count()) as u32
    }

    pub fn start(self) -> u32 {
        self.start
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    pub fn excerpt(self) -> String {
        excerpt(self.text)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.text.as_bytes()[0] {
            b'{' => Kind::Object,
            b'[' => Kind::List,
            b'"' => Kind::Text,
            b't' | b'f' => Kind::Flag,
            b'n' => Kind::Null,
            _ => Kind::Number,
        }
    }

    #[cold]
    pub fn is_not(self, wanted: &str) -> Refusal {
        Refusal::new(format!("expected {wanted}, found {}", self.excerpt()))
    }

    pub fn flag(self) -> Result<bool> {
        self.text.parse().map_err(|_| self.is_not("true or false"))
    }

    #[inline(always)]
    pub fn number(self) -> Result<f32> {
        self.small_whole().map_or_else(|| self.any_number(), |whole| Ok(whole as f32))
    }

    fn any_number(self) -> Result<f32> {
        match self.text.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(Refusal::new(format!("{} is too large for a 32-bit float", self.excerpt()))),
            Err(_) => Err(self.is_not("a number")),
        }
    }

    /// The numbers that a step has room for the most of, which are quick to read and exact in a float.
    #[inline(always)]
    fn small_whole(self) -> Option<u32> {
        let digits = Some(self.text).filter(|text| text.len() <= f32::DIGITS as usize)?;
        digits.bytes().try_fold(0, |whole, digit| Some(whole * 10 + char::from(digit).to_digit(10)?))
    }

    /// A coordinate, size or displacement.
    #[inline(always)]
    pub fn length(self) -> Result<f32> {
        match self.number()? {
            length if length.abs() <= MAX_COORDINATE => Ok(length),
            _ => Err(Refusal::new(format!("{} is past the limit of {MAX_COORDINATE:e} either way", self.excerpt()))),
        }
    }

    pub fn angle(self) -> Result<Angle> {
        self.number().map(Angle::degrees)
    }

    /// A whole number from 0 to `most`, which may be written as 3.0 or 1e6 while a double holds it exactly.
    #[inline(always)]
    pub fn whole(self, most: u64) -> Result<u64> {
        self.small_whole().map(u64::from).filter(|&whole| whole <= most).map_or_else(|| self.any_whole(most), Ok)
    }

    fn any_whole(self, most: u64) -> Result<u64> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let roundabout = || self.text.parse().ok().filter(|n: &f64| (0.0..EXACT).contains(n) && *n as i64 as f64 == *n);
        let whole = self.text.parse().ok().or_else(|| roundabout().map(|number| number as u64));
        whole.filter(|&whole| whole <= most).ok_or_else(|| self.is_not(&format!("a whole number from 0 to {most}")))
    }

    /// A tag may come as text too, from languages whose numbers cannot hold 64 bits.
    pub fn tag(self) -> Result<u64> {
        self.text.trim_matches('"').parse().or_else(|_| self.whole(u64::MAX))
    }

    #[inline(always)]
    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.inside_quotes()? {
            plain if plain.bytes().all(|byte| byte != b'\\') => Ok(plain.into()),
            escaped => characters(escaped).collect::<Option<_>>().ok_or_else(|| self.is_not_unicode()),
        }
    }

    /// How many characters its text has.
    #[inline]
    pub fn text_length(self) -> Result<u32> {
        let count = characters(self.inside_quotes()?).try_fold(0, |count, character| character.map(|_| count + 1));
        count.ok_or_else(|| self.is_not_unicode())
    }

    /// The characters of its text, as far as it is text.
    #[inline]
    pub fn characters(self) -> impl Iterator<Item = char> {
        characters(self.inside_quotes().unwrap_or_default()).map_while(|character| character)
    }

    /// Whether it is text that spells this word, with or without escapes.
    #[inline(always)]
    pub fn is_word(self, word: &str) -> bool {
        // An escaped letter takes five bytes more than a plain one.
        let spells =
            |own: &str| own == word || own.len() >= word.len() + 5 && characters(own).eq(word.chars().map(Some));
        self.kind() == Kind::Text && self.inside_quotes().is_ok_and(spells)
    }

    #[inline(always)]
    fn inside_quotes(self) -> Result<&'a str> {
        match self.kind() {
            Kind::Text => Ok(&self.text[1..self.text.len() - 1]),
            _ => Err(self.is_not("text in quotes")),
        }
    }

    #[cold]
    fn is_not_unicode(self) -> Refusal {
        Refusal::new(format!("{} holds half of a surrogate pair", self.excerpt()))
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
    #[inline]
    pub fn pair<T>(self, wanted: &str, read: impl Fn(Json<'a>) -> Result<T>) -> Result<[T; 2]> {
        let mut parts = self.parts();
        let (Kind::List, Some(a), Some(b), None) = (self.kind(), parts.next(), parts.next(), parts.next()) else {
            return Err(self.is_not(wanted));
        };
        Ok([read(a).map_err(|why| why.item(0))?, read(b).map_err(|why| why.item(1))?])
    }

    #[inline]
    pub fn point(self) -> Result<[f32; 2]> {
        self.pair("[x, y]", Json::length)
    }

    pub fn size(self) -> Result<[f32; 2]> {
        self.pair("[width, height]", Json::length)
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

    /// The items of a list.
    pub fn items(self) -> impl Iterator<Item = Json<'a>> {
        self.parts()
    }

    /// The keys and values of an object, as they are written.
    #[inline]
    pub fn entries(self) -> Result<impl Iterator<Item = (Json<'a>, Json<'a>)>> {
        if self.kind() != Kind::Object {
            return Err(self.is_not("an object in { }"));
        }
        let mut parts = self.parts();
        Ok(std::iter::from_fn(move || Some((parts.next()?, parts.next()?))))
    }

    pub fn keys(self) -> Result<Keys<'a>> {
        let mut entries = Vec::with_capacity(8);
        for (key, value) in self.entries()? {
            if entries.len() == MAX_KEYS {
                return Err(Refusal::new(format!("an object has more than {MAX_KEYS} keys")));
            }
            entries.push((key.text()?, value));
        }
        Keys::new(entries)
    }

    /// The whole value as a tree.
    pub fn value(self) -> Result<Value> {
        Ok(match self.kind() {
            Kind::Null => Value::Null,
            Kind::Flag => self.flag()?.into(),
            Kind::Number => self.text.parse().map(Value::Integer).or_else(|_| self.number().map(Value::Number))?,
            Kind::Text => self.text()?.into_owned().into(),
            Kind::List => Value::List(self.list(Json::value)?),
            Kind::Object => {
                let entry = |(key, value): (&str, Json)| Ok((key.to_owned().into(), value.value()?));
                Value::Object(self.keys()?.iter().map(entry).collect::<Result<_>>()?)
            }
        })
    }

    /// The items of a list, or the keys and values of an object in turn. Anything else has none.
    #[inline]
    fn parts(self) -> Parts<'a> {
        let end = if matches!(self.kind(), Kind::List | Kind::Object) { 1 } else { self.text.len() };
        Parts { rest: self, end }
    }
}

struct Parts<'a> {
    /// The whole list or object, less the spans of the parts that have been given.
    rest: Json<'a>,
    /// Where in it the last part ended.
    end: usize,
}

impl<'a> Iterator for Parts<'a> {
    type Item = Json<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Json<'a>> {
        let Json { text, start, spans } = &mut self.rest;
        let at = self.end + text.as_bytes()[self.end..].iter().position(|&byte| !is_between_values(byte))?;
        // The last byte is the closing bracket.
        if at + 1 == text.len() {
            return None;
        }
        let part = Json::first(&text[at..], *start + at as u32, spans);
        self.end = at + part.text.len();
        Some(part)
    }
}

#[inline]
fn is_between_values(byte: u8) -> bool {
    matches!(byte, b',' | b':' | ..=b' ')
}

#[inline(always)]
fn first_value_length(bytes: &[u8]) -> usize {
    match bytes[0] {
        b'"' => text_end(bytes, 0),
        b'[' | b'{' => short_list_length(bytes),
        _ => {
            bytes.iter().position(|&byte| is_between_values(byte) || matches!(byte, b']' | b'}')).unwrap_or(bytes.len())
        }
    }
}

/// An object will do as well.
#[inline]
fn short_list_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (1, 1_u32);
    while depth > 0 {
        let byte = bytes[at];
        depth = depth + u32::from(matches!(byte, b'[' | b'{')) - u32::from(matches!(byte, b']' | b'}'));
        at = if byte == b'"' { text_end(bytes, at) } else { at + 1 };
    }
    at
}

/// Just past the quote that closes the one at `start`.
#[inline(always)]
fn text_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        match bytes[at] {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}
