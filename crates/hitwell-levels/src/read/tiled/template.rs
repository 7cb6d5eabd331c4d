//! An object as its file and its template describe it, whether it is on a map or is one of a tile's shapes.

use super::properties;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Catalog, FLIP_BITS, Properties, describe_object};
use crate::plane::{Affine, Figure, Part, Point};
use crate::read::tree::{Node, missing, wrong};
use crate::read::{Kind, MAX_OPEN_FILES, Reading, too_deep};
use std::sync::Arc;

/// What a file says about an object. The rest comes from its template, and then from defaults.
#[derive(Clone, Default)]
pub(super) struct Written {
    pub name: Option<Arc<str>>,
    pub class: Option<Arc<str>>,
    pub properties: Properties,
    pub size: [Option<f64>; 2],
    pub rotation: Option<f64>,
    form: Option<Form>,
    /// With the tilesets of the file that the id was written in.
    pub tile: Option<(u32, Arc<Catalog>)>,
    /// How many templates stand behind it.
    depth: usize,
}

#[derive(Clone)]
enum Form {
    Point,
    Sized(fn(Point) -> Figure),
    Outline(Figure),
}

/// Where an object's tile comes from. A tile's own shapes have no tiles.
#[derive(Clone, Copy)]
pub(super) struct TileSource<'a> {
    /// The tilesets of the file being read.
    pub catalog: &'a Arc<Catalog>,
    /// Reads those of a template.
    pub read_catalog: fn(&mut Reading, &Node) -> Result<Arc<Catalog>>,
}

/// Of an object or a tile: Tiled 1.9 wrote `class`, and every other version `type`.
pub(super) fn read_class(node: &Node) -> Result<Option<Arc<str>>> {
    Ok(node.name("type")?.or(node.name("class")?))
}

pub(super) fn each_object<T>(group: &Node, mut read: impl FnMut(&str, &Node) -> Result<T>) -> Result<Vec<T>> {
    let objects = group.children(&["object", "objects"])?.into_iter().map(|(_, node)| {
        let id = node.name("id")?.unwrap_or_default();
        read(&id, node).map_err(|error| error.within(describe_object(&id, node.text("name").unwrap_or_default())))
    });
    objects.collect()
}

pub(super) fn read_written(reading: &mut Reading, node: &Node, tiles: Option<TileSource>) -> Result<Written> {
    let template = match node.text("template") {
        Some(source) => read_template(reading, source, tiles).map_err(|error| error.within("template"))?,
        None => Written::default(),
    };
    let mut properties = properties::read(reading, node)?;
    properties.inherit(&template.properties);
    let tile = node.whole("gid")?.filter(|code| code & !FLIP_BITS != 0).zip(tiles.map(|tiles| tiles.catalog.clone()));
    let form = read_form(node, reading.budget)?.or(template.form);
    if let Some(Form::Outline(figure)) = &form {
        reading.budget.spend_points(figure.points().len())?;
    }
    Ok(Written {
        name: node.name("name")?.or(template.name),
        class: read_class(node)?.or(template.class),
        properties,
        size: [node.number("width")?.or(template.size[0]), node.number("height")?.or(template.size[1])],
        rotation: node.number("rotation")?.or(template.rotation),
        form,
        tile: tile.or(template.tile),
        depth: template.depth + 1,
    })
}

fn read_template(reading: &mut Reading, source: &str, tiles: Option<TileSource>) -> Result<Written> {
    let key = (reading.resolve(source)?, tiles.is_some());
    if let Some(template) = reading.tiled.templates.get(&key) {
        return Ok(template.clone());
    }
    let template = reading.inside(&key.0, |reading, kind, root| {
        kind.must_be(Kind::Template)?;
        let catalog = tiles.map(|tiles| (tiles.read_catalog)(reading, root)).transpose()?;
        let tiles = tiles.zip(catalog.as_ref()).map(|(tiles, catalog)| TileSource { catalog, ..tiles });
        let template = read_written(reading, root.get("object").ok_or_else(|| missing("object"))?, tiles)?;
        if template.depth > MAX_OPEN_FILES { Err(too_deep()) } else { Ok(template) }
    })?;
    reading.tiled.templates.insert(key, template.clone());
    Ok(template)
}

fn read_form(node: &Node, budget: &mut Budget) -> Result<Option<Form>> {
    for (key, value) in node.fields().filter(|(_, value)| !matches!(value, Node::Bool(false) | Node::Null)) {
        let mut points = || read_points(value, budget).map_err(|error| error.within(key));
        return Ok(Some(match key {
            "point" => Form::Point,
            "text" => Form::Sized(Figure::Mark),
            "ellipse" => Form::Sized(Figure::Ellipse),
            "capsule" => Form::Sized(Figure::Capsule),
            "polygon" => Form::Outline(Figure::Polygon(points()?)),
            "polyline" => Form::Outline(Figure::Polyline(points()?)),
            _ => continue,
        }));
    }
    Ok(None)
}

fn read_points(outline: &Node, budget: &mut Budget) -> Result<Arc<[Point]>> {
    if let Node::List(points) = outline {
        return points.iter().map(|point| point.required_pair(["x", "y"])).collect();
    }
    let read_point = |text: &str| {
        budget.spend_values(1)?;
        let (x, y) =
            text.split_once(',').ok_or_else(|| wrong("a point", &Node::Text(text.into()), "written as x,y"))?;
        Ok::<Point, Error>([Node::Text(x.into()).as_number("x")?, Node::Text(y.into()).as_number("y")?])
    };
    outline.required_text("points")?.split_whitespace().map(read_point).collect()
}

impl Written {
    /// Projected first, and then turned about its position.
    pub fn plain_outline(&self, at: Point, projection: Affine) -> Part {
        let size = self.size.map(|side| side.unwrap_or(0.0));
        let figure = match &self.form {
            None => Figure::Rect(size),
            Some(Form::Point) => Figure::Mark([0.0; 2]),
            Some(Form::Sized(figure)) => figure(size),
            Some(Form::Outline(figure)) => figure.clone(),
        };
        let projected =
            if let Figure::Mark(_) = figure { Affine::SAME } else { Affine::linear(projection.x, projection.y) };
        Part { figure, transform: projected.turned(self.rotation.unwrap_or(0.0)).shifted(projection.point(at)) }
    }
}
