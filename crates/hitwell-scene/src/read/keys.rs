//! An object's keys as a struct's fields: none twice, none unknown, and each named in the refusal of its value.
//!
//! A field whose name ends in `_keys` is a group: a struct of keys that several steps share, read from the same object.
//! `#[serde(flatten)]` would round their numbers twice, let unknown keys through and lose the path to a bad value.

use super::Json;
use crate::limits::MAX_KEYS;
use crate::refusal::{Refusal, Result, Under, choose, quoted};
use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};
use std::borrow::Cow;
use std::{mem, slice};

pub(super) type Words = &'static [&'static str];

const GROUP: &str = "_keys";

#[derive(Default)]
pub(crate) struct Keys<'a> {
    /// In the order written.
    entries: Vec<(Cow<'a, str>, Json<'a>)>,
    /// Those that have been asked for, given or not.
    known: Vec<&'static str>,
    /// Whether a struct is being filled, so that any other is one of its groups.
    is_in_struct: bool,
    /// The variant that `op` names, once it has been found.
    pub op: Option<&'static str>,
}

impl<'a> Keys<'a> {
    pub(super) fn of(object: Json<'a>) -> Result<Keys<'a>> {
        let entries = object.entries()?.take(MAX_KEYS + 1).map(|(key, value)| Ok((key.text()?, value)));
        let keys = Keys { entries: entries.collect::<Result<_>>()?, ..Keys::default() };
        if keys.entries.len() > MAX_KEYS {
            return Err(Refusal::new(format!("an object has more than {MAX_KEYS} keys")));
        }
        let mut sorted: Vec<&str> = keys.iter().map(|(key, _)| key).collect();
        sorted.sort_unstable();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Refusal::new(format!("the key {} is given twice", quoted(pair[0])))),
            None => Ok(keys),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Json<'a>)> {
        self.entries.iter().map(|(key, value)| (key.as_ref(), *value))
    }

    pub fn find(&self, key: &str) -> Option<Json<'a>> {
        self.iter().find(|&(own, _)| own == key).map(|(_, value)| value)
    }

    /// Reads one key, which `rest` then leaves alone.
    pub fn take<T>(&mut self, key: &'static str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<Option<T>> {
        self.known.push(key);
        self.find(key).map(read).transpose().under(key)
    }

    /// Reads one group, whatever other keys there are.
    pub fn group<T: Deserialize<'a>>(mut self) -> Result<T> {
        self.is_in_struct = true;
        self.rest()
    }

    /// Reads the keys that have not been taken, as a struct, or as the variant of an enum that `op` names.
    pub fn rest<T: Deserialize<'a>>(&mut self) -> Result<T> {
        T::deserialize(self)
    }
}

impl<'a> Deserializer<'a> for &mut Keys<'a> {
    type Error = Refusal;

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, fields: Words, visitor: V) -> Result<V::Value> {
        self.struct_variant(fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, ops: Words, visitor: V) -> Result<V::Value> {
        let Some(op) = self.take("op", Json::text)? else {
            let miswritten = self.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case("op"));
            let help = miswritten.map(|(key, _)| format!("; {} is not the same", quoted(key))).unwrap_or_default();
            return Err(Refusal::new(format!("the key \"op\" is missing{help}")));
        };
        self.op = ops.get(choose("op", &op, ops.iter().copied().chain([crate::repeat::OP]))?).copied();
        visitor.visit_enum(self)
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.struct_variant(&[], visitor)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'a> EnumAccess<'a> for &mut Keys<'a> {
    type Error = Refusal;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'a>>(self, seed: V) -> Result<(V::Value, Self)> {
        seed.deserialize(StrDeserializer::new(self.op.unwrap_or_default())).map(|variant| (variant, self))
    }
}

impl<'a> VariantAccess<'a> for &mut Keys<'a> {
    type Error = Refusal;

    /// Refuses any key that has not been asked for.
    fn unit_variant(self) -> Result<()> {
        self.iter().try_for_each(|(key, _)| choose("key", key, self.known.iter().copied()).map(drop))
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: Words, visitor: V) -> Result<V::Value> {
        self.known.extend(fields.iter().filter(|field| !field.ends_with(GROUP)));
        let must_check = !mem::replace(&mut self.is_in_struct, true);
        visitor.visit_map(Fields { keys: self, groups: fields.iter(), own: fields.iter(), must_check, value: None })
    }
}

/// Gives a struct its groups first. All keys are known by then, so a misspelt one is found before it is missed.
struct Fields<'k, 'a> {
    keys: &'k mut Keys<'a>,
    groups: slice::Iter<'static, &'static str>,
    own: slice::Iter<'static, &'static str>,
    must_check: bool,
    /// The field that was given last, unless that was a group.
    value: Option<(&'static str, Json<'a>)>,
}

impl<'a> MapAccess<'a> for Fields<'_, 'a> {
    type Error = Refusal;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if let Some(group) = self.groups.find(|field| field.ends_with(GROUP)) {
            return seed.deserialize(StrDeserializer::new(group)).map(Some);
        }
        if mem::take(&mut self.must_check) {
            self.keys.unit_variant()?;
        }
        self.value = self.own.find_map(|&key| Some((key, self.keys.find(key)?)));
        self.value.map(|(key, _)| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        match self.value {
            Some((key, value)) => seed.deserialize(value).under(key),
            None => seed.deserialize(&mut *self.keys),
        }
    }
}
