//! The values that steps' keys hold. A doc comment here, as on a step, is also its description in the schema.

use super::{Json, Kind};
use crate::limits::{MAX_COORDINATE, MAX_TURN};
use crate::refusal::{Refusal, Result};
use hitwell::Angle;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;

/// Declares a value that has rules of its own: its schema, the type that it stands for, and how that is read.
macro_rules! values {
    ($($(#[$attribute:meta])* $name:ident($inner:ty) = |$json:ident| $read:expr;)*) => {$(
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(try_from = "crate::read::Json")]
        $(#[$attribute])*
        pub(crate) struct $name(pub $inner);

        impl TryFrom<$crate::read::Json<'_>> for $name {
            type Error = $crate::refusal::Refusal;

            fn try_from($json: $crate::read::Json) -> $crate::refusal::Result<$name> {
                Ok($name($read))
            }
        }

        impl From<$name> for $inner {
            fn from(value: $name) -> $inner {
                value.0
            }
        }
    )*};
}
pub(crate) use values;

values! {
    /// An actor's name.
    #[schemars(with = "String", extend("pattern" = "^[^/]*$"))]
    ActorName(String) = |json| json.read()?;

    /// `actor/name`
    #[schemars(with = "String", extend("pattern" = "/"))]
    ColliderName(String) = |json| json.read()?;

    /// `[column, row]`
    #[schemars(with = "[u32; 2]")]
    Cell([u32; 2]) = |json| json.pair("[column, row]", Json::read)?;

    /// In degrees.
    #[schemars(with = "f32")]
    Degrees(Angle) = |json| Angle::degrees(json.number()?);

    /// In degrees.
    #[schemars(with = "f32", extend("minimum" = -MAX_TURN, "maximum" = MAX_TURN))]
    TurnBy(Angle) = |json| json.read::<Degrees>()?.0;

    // It is the library that refuses a negative length, and it says of what.
    #[schemars(with = "f32", extend("minimum" = 0, "maximum" = MAX_COORDINATE))]
    Length(f32) = |json| coordinate(json)?;

    /// `[x, y]`
    #[schemars(with = "[f32; 2]")]
    #[schemars(extend("items" = {"type": "number", "minimum": -MAX_COORDINATE, "maximum": MAX_COORDINATE}))]
    Point([f32; 2]) = |json| json.pair("[x, y]", coordinate)?;

    /// `[x, y]`, of any length but 0.
    #[schemars(with = "Point", extend("not" = {"const": [0, 0]}))]
    Direction([f32; 2]) = |json| json.read::<Point>()?.0;

    /// `[width, height]`
    #[schemars(with = "[Length; 2]")]
    Size([f32; 2]) = |json| json.pair("[width, height]", coordinate)?;

    /// A number of 64 bits, or its digits as text, for languages whose numbers have fewer.
    #[schemars(with = "u64", extend("type" = ["integer", "string"], "pattern" = "^[0-9]+$"))]
    Tag(u64) = |json| json.0.trim_matches('"').parse().or_else(|_| json.read())?;

    /// A list of layers.
    #[schemars(with = "Vec<u64>", extend("items" = {"type": "integer", "minimum": 0, "maximum": 63}))]
    Layers(u64) = |json| layers(json)?;
}

fn coordinate(json: Json) -> Result<f32> {
    match json.number()? {
        number if number.abs() <= MAX_COORDINATE => Ok(number),
        _ => Err(Refusal::new(format!("{} is past the limit of {MAX_COORDINATE:e} either way", json.excerpt()))),
    }
}

fn layers(json: Json) -> Result<u64> {
    if json.kind() != Kind::List {
        return Err(json.is_not("a list of layers, such as [0, 5]"));
    }
    let mut bits = 0;
    json.each(|layer| layer.whole(63).map(|layer| bits |= 1 << layer))?;
    Ok(bits)
}

// It is checked when its step is read, but kept as text: a step may list millions of colliders, and as a `Vec` they
// would take up to a hundred times the room.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Json", bound = "T: DeserializeOwned")]
#[schemars(inline, with = "Vec<T>", bound = "T: JsonSchema")]
pub(crate) struct List<T>(Box<str>, PhantomData<T>);

impl<T: DeserializeOwned> List<T> {
    pub fn iter(&self) -> impl Iterator<Item = T> {
        Json(&self.0).items().into_iter().flatten().flat_map(Json::read)
    }
}

impl<T: DeserializeOwned> TryFrom<Json<'_>> for List<T> {
    type Error = Refusal;

    fn try_from(json: Json) -> Result<List<T>> {
        json.each(|item| item.read::<T>().map(drop))?;
        Ok(List(json.0.into(), PhantomData))
    }
}

// A list, or its only item with no brackets.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Json", bound = "T: DeserializeOwned")]
#[schemars(inline, with = "Json", bound = "T: JsonSchema")]
#[schemars(extend("anyOf" = [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]))]
pub(crate) struct OneOrMany<T>(pub List<T>);

impl<T: DeserializeOwned> TryFrom<Json<'_>> for OneOrMany<T> {
    type Error = Refusal;

    fn try_from(json: Json) -> Result<OneOrMany<T>> {
        match json.kind() {
            Kind::List => json.try_into().map(OneOrMany),
            _ => json.read::<T>().map(|_| OneOrMany(List(format!("[{}]", json.0).into(), PhantomData))),
        }
    }
}

/// Hands a step's optional keys to one of the library's builders, which has the defaults.
pub(crate) trait Builder: Sized {
    fn given<T>(self, value: Option<impl Into<T>>, set: impl Fn(Self, T) -> Self) -> Self {
        value.into_iter().map(Into::into).fold(self, set)
    }
}

impl<B> Builder for B {}
