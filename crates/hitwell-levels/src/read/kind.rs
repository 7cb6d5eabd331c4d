//! Tells what a file holds by its content, since a name such as `level.json` could be anything.

use super::tree::Node;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Map,
    Tileset,
    Template,
    World,
    TiledProject,
    LdtkProject,
    LdtkLevel,
    Other,
}

impl Kind {
    pub fn of_xml(tag: &str) -> Kind {
        match tag {
            "map" => Kind::Map,
            "tileset" => Kind::Tileset,
            "template" => Kind::Template,
            _ => Kind::Other,
        }
    }

    /// Old files do not say their type, so this goes by their keys.
    pub fn of_json(root: &Node) -> Kind {
        let has = |key: &str| root.get(key).is_some();
        match root.text("type") {
            Some("map") => Kind::Map,
            Some("tileset") => Kind::Tileset,
            Some("template") => Kind::Template,
            Some("world") => Kind::World,
            _ if has("defs") || has("jsonVersion") => Kind::LdtkProject,
            _ if has("layerInstances") => Kind::LdtkLevel,
            _ if has("propertyTypes") || has("folders") => Kind::TiledProject,
            _ if has("maps") || has("patterns") => Kind::World,
            _ if has("layers") && has("tilewidth") => Kind::Map,
            _ if has("tilewidth") => Kind::Tileset,
            _ if has("object") => Kind::Template,
            _ => Kind::Other,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Kind::Map => "a Tiled map",
            Kind::Tileset => "a Tiled tileset",
            Kind::Template => "a Tiled template",
            Kind::World => "a Tiled world",
            Kind::TiledProject => "a Tiled project",
            Kind::LdtkProject => "an LDtk project",
            Kind::LdtkLevel => "an LDtk level",
            Kind::Other => "some other kind of file",
        }
    }

    pub fn instead_of(self, wanted: &str) -> Error {
        Error::bad_file(format!("it is {}, not {wanted}", self.words()))
    }

    pub fn must_be(self, wanted: Kind) -> Result<()> {
        if self == wanted { Ok(()) } else { Err(self.instead_of(wanted.words())) }
    }
}
