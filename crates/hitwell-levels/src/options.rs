//! What to load, where to put it, and what in it is solid.

use crate::error::{Error, Result};
use crate::plane::Placement;
use std::path::PathBuf;

/// What a picked tile or object becomes. Where selectors disagree, a sensor wins over a one-way
/// collider, and that over a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Blocks nothing, and makes overlap events.
    Sensor,
}

/// Picks tiles, IntGrid cells and objects. Any `&str` or `String` converts to one.
///
/// | Selector | Picks |
/// | --- | --- |
/// | `layer:Walls` | everything in that layer or group |
/// | `class:Spike` | tiles, shapes of tiles, objects and entities of that class |
/// | `name:Gate` | objects of that name |
/// | `property:collides` | whatever has that property true, or takes it from its layer or group |
/// | `property:bodyType=static` | the same, for any value, or one flag or list item of it |
/// | `property:physics.solid` | the same, for a member of a class |
/// | `value:dirt` | IntGrid cells, by identifier or number |
/// | `tile:Terrain/7-12,20` | tiles by their id within a tileset; `tile:7` within any |
/// | `tag:solid` | in LDtk, entities with that tag, tiles with that enum tag and IntGrid cells in that group |
/// | `shapes` | tiles and tile objects that have collision shapes |
///
/// Names match whole, in any letter case. ` & ` joins conditions and `!` turns one round:
/// `layer:Ground & !class:Grass`.
///
/// ```
/// use hitwell_levels::{Options, Selector};
///
/// let options = Options::new().solid("layer:Walls").sensor(Selector::new("class:Spike").layers(0b10));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector {
    pub(crate) text: String,
    pub(crate) layers: Option<u64>,
    pub(crate) mask: Option<u64>,
}

impl Selector {
    /// A selector from its text, which is checked when a map is loaded.
    pub fn new(text: impl Into<String>) -> Selector {
        Selector { text: text.into(), layers: None, mask: None }
    }

    /// Puts the colliders of what is picked on these collision layers.
    #[must_use]
    pub fn layers(self, layers: u64) -> Selector {
        Selector { layers: Some(layers), ..self }
    }

    /// Gives the colliders of what is picked this mask.
    #[must_use]
    pub fn mask(self, mask: u64) -> Selector {
        Selector { mask: Some(mask), ..self }
    }
}

impl From<&str> for Selector {
    fn from(text: &str) -> Selector {
        Selector::new(text)
    }
}

impl From<String> for Selector {
    fn from(text: String) -> Selector {
        Selector::new(text)
    }
}

/// How to load a map. It needs at least one [`Selector`], or [`guess`](Options::guess).
///
/// ```
/// use hitwell_levels::Options;
///
/// // One level of an LDtk project, in metres at 16 pixels each.
/// let options = Options::new().solid("value:dirt").one_way("value:shelf").level("Cellar").scale(1.0 / 16.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub(crate) selectors: Vec<(Role, Selector)>,
    pub(crate) guess: bool,
    pub(crate) level: Option<String>,
    pub(crate) project: Option<PathBuf>,
    at: [f32; 2],
    scale: f32,
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}

impl Options {
    /// Nothing picked yet, at the origin, one unit to a pixel.
    pub fn new() -> Options {
        Options { selectors: Vec::new(), guess: false, level: None, project: None, at: [0.0; 2], scale: 1.0 }
    }

    /// Makes what the selector picks solid. Call it again for more.
    #[must_use]
    pub fn solid(self, selector: impl Into<Selector>) -> Options {
        self.picking(Role::Solid, selector.into())
    }

    /// Makes what the selector picks block only from above. Call it again for more.
    #[must_use]
    pub fn one_way(self, selector: impl Into<Selector>) -> Options {
        self.picking(Role::OneWay, selector.into())
    }

    /// Makes sensors of what the selector picks. Call it again for more.
    #[must_use]
    pub fn sensor(self, selector: impl Into<Selector>) -> Options {
        self.picking(Role::Sensor, selector.into())
    }

    /// Guesses more selectors from the map's properties, names, shapes and layout.
    ///
    /// **The guess is free to improve from one release to the next.** Use it to get going, and then
    /// put the selectors that it chose ([`Map::picks`](crate::Map::picks)) in your game.
    #[must_use]
    pub fn guess(self, guess: bool) -> Options {
        Options { guess, ..self }
    }

    /// Loads one level and puts it at the origin: a level from any world of an LDtk project, or a map of
    /// a Tiled world by its file name without folder or extension.
    ///
    /// Without this, all levels of the first world at depth 0 are loaded where the editor shows them.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Options {
        Options { level: Some(name.into()), ..self }
    }

    /// Takes the defaults of Tiled's classes from this `.tiled-project` file.
    ///
    /// Without this, they come from the one in the map's folder or the nearest above it, if there is one.
    #[must_use]
    pub fn project(self, path: impl Into<PathBuf>) -> Options {
        Options { project: Some(path.into()), ..self }
    }

    /// Where the editor's origin lands in the world. For a lone map or level on a square grid, that is its top-left corner.
    #[must_use]
    pub fn at(self, at: impl Into<[f32; 2]>) -> Options {
        Options { at: at.into(), ..self }
    }

    /// The length of one of the editor's pixels in the world.
    #[must_use]
    pub fn scale(self, scale: f32) -> Options {
        Options { scale, ..self }
    }

    fn picking(mut self, role: Role, selector: Selector) -> Options {
        self.selectors.push((role, selector));
        self
    }

    pub(crate) fn placement(&self, y_up: bool) -> Result<Placement> {
        if !(self.scale > 0.0 && self.scale <= 1e9) {
            return Err(Error::bad_option(format!("scale is {}, but must be above 0 and at most 1e9", self.scale)));
        }
        if !self.at.iter().all(|value| value.abs() <= 1e9) {
            return Err(Error::bad_option(format!("at is {:?}, but must be from -1e9 to 1e9", self.at)));
        }
        Ok(Placement { at: self.at.map(f64::from), scale: self.scale.into(), y_up })
    }
}
