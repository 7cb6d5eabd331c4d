//! Objects: what they take from templates and tiles, and where Tiled draws them.

use super::{properties, tileset};
use crate::error::{Error, Result};
use crate::model::{Catalog, DraftObject, FLIP_BITS, Label, Properties, describe_object};
use crate::plane::{Affine, Figure, Lattice, Layout, Part, Point};
use crate::read::room::Room;
use crate::read::tree::{Node, missing, wrong};
use crate::read::{Kind, MAX_OPEN_FILES, Reading, too_deep};
use std::sync::Arc;

/// What a file says about an object. The rest comes from its template, and then from defaults.
#[derive(Clone, Default)]
pub(super) struct Written {
    name: Option<Arc<str>>,
    class: Option<Arc<str>>,
    properties: Properties,
    size: [Option<f64>; 2],
    rotation: Option<f64>,
    form: Option<Form>,
    /// With the tilesets of the file that the id was written in.
    tile: Option<(u32, Arc<Catalog>)>,
    /// How many templates stand behind it.
    depth: usize,
}

#[derive(Clone)]
enum Form {
    Point,
    Sized(fn(Point) -> Figure),
    Outline(Figure),
}

pub(super) fn read_objects(
    reading: &mut Reading,
    group: &Node,
    catalog: &Arc<Catalog>,
    lattice: &Lattice,
) -> Result<Vec<DraftObject>> {
    each_object(group, |id, node| {
        let written = read_written(reading, node, catalog)?;
        written.place(id, node.pair(["x", "y"], [0.0; 2])?, lattice)
    })
}

/// The collision shapes of a tile. Points and text among them are no shapes.
pub(super) fn read_tile_shapes(reading: &mut Reading, group: &Node, projection: Affine) -> Result<Vec<Part>> {
    let no_tiles = Arc::new(Catalog::Tilesets(Vec::new()));
    let mut parts = each_object(group, |_, node| {
        let written = read_written(reading, node, &no_tiles)?;
        Ok(written.plain_outline(node.pair(["x", "y"], [0.0; 2])?, projection))
    })?;
    parts.retain(|part| part.figure.has_size());
    Ok(parts)
}

/// Of an object or a tile: Tiled 1.9 wrote `class`, and every other version `type`.
pub(super) fn read_class(node: &Node) -> Result<Option<Arc<str>>> {
    Ok(node.name("type")?.or(node.name("class")?))
}

fn each_object<T>(group: &Node, mut read: impl FnMut(&str, &Node) -> Result<T>) -> Result<Vec<T>> {
    let objects = group.children(&["object", "objects"])?.into_iter().map(|(_, node)| {
        let id = node.name("id")?.unwrap_or_default();
        read(&id, node).map_err(|error| error.within(describe_object(&id, node.text("name").unwrap_or_default())))
    });
    objects.collect()
}

fn read_written(reading: &mut Reading, node: &Node, catalog: &Arc<Catalog>) -> Result<Written> {
    let template = match node.text("template") {
        Some(source) => read_template(reading, source).map_err(|error| error.within("template"))?,
        None => Written::default(),
    };
    let mut properties = properties::read(node)?;
    properties.inherit(&template.properties);
    let tile = node.whole("gid")?.filter(|code| code & !FLIP_BITS != 0).map(|code| (code, catalog.clone()));
    let form = read_form(node, &reading.room)?.or(template.form);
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

fn read_template(reading: &mut Reading, source: &str) -> Result<Written> {
    let path = reading.resolve(source)?;
    if let Some(template) = reading.tiled.templates.get(&path) {
        return Ok(template.clone());
    }
    let template = reading.inside(&path, |reading, kind, root| {
        kind.must_be(Kind::Template)?;
        let catalog = tileset::read_catalog(reading, root)?;
        let template = read_written(reading, root.get("object").ok_or_else(|| missing("object"))?, &catalog)?;
        if template.depth > MAX_OPEN_FILES { Err(too_deep()) } else { Ok(template) }
    })?;
    reading.tiled.templates.insert(path, template.clone());
    Ok(template)
}

fn read_form(node: &Node, room: &Room) -> Result<Option<Form>> {
    for (key, value) in node.fields().filter(|(_, value)| !matches!(value, Node::Bool(false) | Node::Null)) {
        let points = || read_points(value, room).map_err(|error| error.within(key));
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

fn read_points(outline: &Node, room: &Room) -> Result<Arc<[Point]>> {
    if let Node::List(points) = outline {
        return points.iter().map(|point| point.required_pair(["x", "y"])).collect();
    }
    let read_point = |text: &str| {
        room.take(1).map_err(Error::too_large)?;
        let (x, y) =
            text.split_once(',').ok_or_else(|| wrong("a point", &Node::Text(text.into()), "written as x,y"))?;
        Ok::<Point, Error>([Node::Text(x.into()).as_number("x")?, Node::Text(y.into()).as_number("y")?])
    };
    outline.required_text("points")?.split_whitespace().map(read_point).collect()
}

impl Written {
    fn place(self, id: &str, at: Point, lattice: &Lattice) -> Result<DraftObject> {
        let rotation = self.rotation.unwrap_or(0.0);
        let outline = self.plain_outline(at, lattice.projection());
        let (name, class) = (self.name.unwrap_or_default(), self.class.unwrap_or_default());
        let label = Label { name, class, properties: self.properties };
        let mut object = DraftObject { id: id.to_owned(), label, outline, rotation, shapes: None, tile: None };

        let Some((code, catalog)) = self.tile else { return Ok(object) };
        let code = catalog.tidy(code, lattice);
        let Some((tileset, kind)) = catalog.tile(code)?.art else { return Ok(object) };
        if object.label.class.is_empty() {
            object.label.class = kind.label.class.clone();
        }
        object.label.properties.inherit(&kind.label.properties);

        // The picture is put at the projected position, but is not itself projected.
        let size = [0, 1].map(|axis| self.size[axis].filter(|side| *side != 0.0).unwrap_or(kind.size[axis]));
        let is_isometric = matches!(lattice.layout, Layout::Isometric { .. });
        let anchor = tileset.anchor.unwrap_or([if is_isometric { 0.5 } else { 0.0 }, 1.0]);
        let anchored = tileset.draw(kind, code, size, lattice).shifted_back([anchor[0] * size[0], anchor[1] * size[1]]);
        let transform = anchored.turned(rotation).shifted(lattice.projection().point(at));
        let picture = if kind.size == [0.0; 2] { size } else { kind.size };
        object.outline = Part { figure: Figure::Rect(picture), transform };
        object.shapes = (!kind.shapes.is_empty()).then(|| (kind.shapes.clone(), transform));
        object.tile = Some(code);
        Ok(object)
    }

    /// Projected first, and then turned about its position.
    fn plain_outline(&self, at: Point, projection: Affine) -> Part {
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
