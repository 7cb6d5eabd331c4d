//! Fills a type that derives `Deserialize` from a value, by the scene format's rules where those are not `serde_json`'s.
//!
//! `null` is no way to leave a key out, a list is no object, a whole number may be written as 1e6, and a refusal quotes
//! the value as it was written, with the path to it.

use super::Json;
use super::keys::Words;
use crate::refusal::{Refusal, Result, choose};
use serde::de::value::{BorrowedStrDeserializer, StrDeserializer};
use serde::de::{Deserializer, Expected, Visitor};

impl<'a> Deserializer<'a> for Json<'a> {
    type Error = Refusal;

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.parse().map_err(|_| self.is_not("true or false"))?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.whole(u32::MAX.into())?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(self.number()?)
    }

    fn deserialize_char<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_char(self.text()?.parse().map_err(|_| self.is_not("one character"))?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?.into_owned())
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    /// A type that reads itself, as those of `values!` do, gets the value as it is written.
    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &str, visitor: V) -> Result<V::Value> {
        match name {
            "Json" => visitor.visit_newtype_struct(BorrowedStrDeserializer::new(self.0)),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, name: &'static str, fields: Words, visitor: V) -> Result<V::Value> {
        self.keys()?.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, name: &str, words: Words, visitor: V) -> Result<V::Value> {
        let chosen = choose(&name.to_lowercase(), &self.text()?, words.iter().copied())?;
        visitor.visit_enum(StrDeserializer::new(words[chosen]))
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        Err(self.is_not(&visitor as &dyn Expected))
    }

    // No step has these. A list is a `List`.
    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 f64 str bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}
