//! Why a call was refused.

use bevy_ecs::entity::Entity;
use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The entity is not an actor: it is gone or disabled, or has no [`Actor`](crate::Actor).
    NoActor(Entity),
    /// The entity is gone or disabled, or has no valid [`Collider`](crate::Collider).
    NoCollider(Entity),
    /// hitwell refused the call.
    Refused(hitwell::Error),
}

impl From<hitwell::Error> for Error {
    fn from(error: hitwell::Error) -> Error {
        Error::Refused(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::NoActor(entity) => write!(f, "entity {entity} has no Actor"),
            Error::NoCollider(entity) => write!(f, "entity {entity} has no valid Collider"),
            Error::Refused(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
