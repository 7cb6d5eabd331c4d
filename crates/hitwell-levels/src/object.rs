//! Tiled's objects and LDtk's entities, as a game sees them after the load.

use crate::model::{DraftObject, Label, Layer, Properties, Value, describe_object};
use crate::plane::Affine;
use hitwell::{ActorId, Angle, Vec2};
use std::iter::once;

/// A Tiled object or an LDtk entity. It has an actor if it was picked, and is a **marker** if it has none:
/// a spawn point, a patrol route, a door.
///
/// Positions and sizes are in the world's units and axes, as they were when the map was loaded.
///
/// ```
/// # use hitwell_levels::{Map, Options};
/// # let mut world = hitwell::World::new();
/// let map = Map::load(&mut world, "tests/maps/cave.tmx", &Options::new().solid("layer:Ground"))?;
/// for marker in map.markers() {
///     println!("{} {} is at {:?}", marker.class(), marker.name(), marker.at());
/// }
/// assert_eq!(map.marker("Start")?.actor(), None);
/// # Ok::<(), hitwell_levels::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    id: String,
    pub(crate) label: Label,
    layer: Layer,
    at: Vec2,
    size: Vec2,
    angle: Angle,
    points: Vec<Vec2>,
    tile: Option<u32>,
    pub(crate) actor: Option<ActorId>,
}

impl Object {
    pub(crate) fn new(layer: &Layer, draft: &DraftObject) -> Object {
        let (middle, size) = draft.upright_bounds();
        let points =
            draft.outline.figure.points().iter().map(|point| layer.to_world(draft.outline.transform.point(*point)));
        Object {
            id: draft.id.clone(),
            label: draft.label.clone(),
            layer: layer.clone(),
            at: layer.to_world(Affine::turn(draft.rotation).point(middle)),
            size: layer.0.placement.size(size).into(),
            angle: layer.0.placement.angle(draft.rotation),
            points: points.collect(),
            tile: draft.tile.as_ref().map(|(code, _)| *code),
            actor: None,
        }
    }

    /// Its id in Tiled, such as `"12"`, or its iid in LDtk.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, or `""`. LDtk's entities have none.
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// Its class, which may come from its template or its tile, or `""`. In LDtk, the entity's identifier.
    pub fn class(&self) -> &str {
        &self.label.class
    }

    /// An LDtk entity's tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.label.tags.iter().map(|tag| &**tag)
    }

    /// The layer that it is in.
    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// The centre of its box, where its actor stands if it has one. For a point, the point.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// The size of its box before it is turned.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far it is turned.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The points of a polygon or polyline, in the world. Other objects have none.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// A tile object's global tile id, with its flip bits.
    pub fn tile(&self) -> Option<u32> {
        self.tile
    }

    /// Its actor, or `None` for a marker.
    pub fn actor(&self) -> Option<ActorId> {
        self.actor
    }

    /// A custom property or field, by its name in any letter case. It may come from its template, its tile or its class.
    pub fn property(&self, name: &str) -> Option<&Value> {
        Properties::get(once(&self.label.properties), name)
    }

    /// All its properties, with those of its template, its tile and its class.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        Properties::merged(once(&self.label.properties))
    }

    pub(crate) fn describe(&self) -> String {
        describe_object(&self.id, self.name())
    }
}
