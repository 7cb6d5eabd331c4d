//! Levels, layers, objects and sources. They have so much in common that C has one struct for all four.

use super::lists::{hw_part_list, hw_text_list};
use super::{Loaded, hw_map};
use crate::arguments::*;
use crate::handles::*;
use crate::lists::{hw_point_list, list};
use crate::math::*;
use crate::queries::hw_hit;
use crate::status::*;
use crate::world::hw_world;
use hitwell_levels::{Layer, Level, Object, Source};
use std::ffi::c_char;
use std::mem::MaybeUninit;

pub type hw_part_kind = u32;

/// There is no such part.
pub const HW_NO_PART: hw_part_kind = 0;
pub const HW_LEVEL: hw_part_kind = 1;
/// A layer, or a group of layers.
pub const HW_LAYER: hw_part_kind = 2;
/// A Tiled object or an LDtk entity.
pub const HW_OBJECT: hw_part_kind = 3;
/// Only to ask for: the objects that got no collider, such as spawn points.
pub const HW_MARKER: hw_part_kind = 4;
/// What an actor, a collider or a cell was made from.
pub const HW_SOURCE: hw_part_kind = 5;

/// A cell as the editor counts it, which on an infinite map may be negative.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_map_cell {
    pub column: i32,
    pub row: i32,
}

/// A level, layer, object or source. It needs no freeing. What its kind does not have is zero, or "".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_part {
    pub kind: hw_part_kind,
    /// Of an object.
    pub angle: hw_angle,
    pub map: hw_map,
    pub name: *const c_char,
    pub class_name: *const c_char,
    /// An object's id in Tiled, or its iid in LDtk.
    pub id: *const c_char,
    /// The centre of an object's or a level's box in the world.
    pub at: hw_vec2,
    pub size: hw_vec2,
    /// An object's actor, unless it is a marker.
    pub actor: hw_actor,
    /// A source's cell, if `has_cell`.
    pub cell: hw_map_cell,
    /// If `has_tile`: Tiled's global tile id with its flip bits, the IntGrid value, or an LDtk tile's id plus 1.
    pub tile: u32,
    pub has_cell: bool,
    pub has_tile: bool,
    pub internal: [MaybeUninit<u64>; 16],
    pub reserved: [u64; 4],
}

/// What `internal` holds. It borrows from the map, so it is only read once the map is known to be there still.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Level(&'static Level),
    Layer(&'static Layer),
    Object(&'static Object),
    Source(Source<'static>),
}

const _: () = assert!(size_of::<Part>() <= size_of::<[u64; 16]>() && align_of::<Part>() <= align_of::<u64>());

impl hw_part {
    fn new(map: hw_map, loaded: &Loaded, part: Option<Part>) -> hw_part {
        let mut it = hw_part {
            kind: HW_NO_PART,
            angle: hw_angle::default(),
            map,
            name: c"".as_ptr(),
            class_name: c"".as_ptr(),
            id: c"".as_ptr(),
            at: hw_vec2::default(),
            size: hw_vec2::default(),
            actor: hw_actor::default(),
            cell: hw_map_cell::default(),
            tile: 0,
            has_cell: false,
            has_tile: false,
            internal: [MaybeUninit::new(0); _],
            reserved: [0; _],
        };
        let Some(part) = part else { return it };
        // SAFETY: it fits, as asserted above.
        unsafe { it.internal.as_mut_ptr().cast::<Part>().write(part) };
        let (kind, name, class, tile) = match part {
            Part::Level(level) => {
                (it.at, it.size) = (level.center().into(), level.size().into());
                (HW_LEVEL, level.name(), level.class(), None)
            }
            Part::Layer(layer) => (HW_LAYER, layer.name(), layer.class(), None),
            Part::Object(object) => {
                (it.at, it.size, it.angle) = (object.at().into(), object.size().into(), object.angle().into());
                it.id = loaded.text(object.id());
                it.actor = object.actor().map(|actor| loaded.family.name_actor(actor)).unwrap_or_default();
                (HW_OBJECT, object.name(), object.class(), object.tile())
            }
            Part::Source(source) => {
                let [column, row] = source.cell().unwrap_or_default();
                (it.cell, it.has_cell) = (hw_map_cell { column, row }, source.cell().is_some());
                (HW_SOURCE, source.name(), source.class(), source.tile())
            }
        };
        let (name, class_name) = (loaded.text(name), loaded.text(class));
        hw_part { kind, name, class_name, tile: tile.unwrap_or(0), has_tile: tile.is_some(), ..it }
    }

    pub(super) fn read(part: Option<&hw_part>) -> Result<(hw_map, &'static Loaded, Part)> {
        let part = need(part, "part")?;
        if part.kind == HW_NO_PART {
            return Err(refuse(HW_BAD_INPUT, "there is no part: its kind is HW_NO_PART"));
        }
        // SAFETY: `new` wrote it, and its map has not been freed.
        Ok((part.map, part.map.read()?, unsafe { part.internal.as_ptr().cast::<Part>().read() }))
    }
}

fn read_layer(layer: Option<&hw_part>) -> Result<(&'static Loaded, &'static Layer)> {
    match hw_part::read(layer)? {
        (_, loaded, Part::Layer(layer)) => Ok((loaded, layer)),
        _ => Err(refuse(HW_BAD_INPUT, "the part is not a layer")),
    }
}

fn source(
    map: hw_map,
    source: Option<&mut hw_part>,
    find: impl FnOnce(&'static Loaded) -> Result<Option<Source<'static>>>,
) -> hw_status {
    answer(source, "source", || {
        let loaded = map.read()?;
        Ok(hw_part::new(map, loaded, find(loaded)?.map(Part::Source)))
    })
}

fn in_cell(
    loaded: &'static Loaded,
    world: hw_world,
    grid: hw_collider,
    cell: hw_cell,
) -> Result<Option<Source<'static>>> {
    let (world, family) = world.read()?;
    family.check_map(loaded.family)?;
    Ok(loaded.map.cell_source(world, family.collider(grid)?, cell.into()))
}

/// Every HW_LEVEL, HW_LAYER, HW_OBJECT or HW_MARKER, in the order of the file.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_parts(map: hw_map, kind: hw_part_kind, parts: Option<&mut hw_part_list>) -> hw_status {
    list(parts, "parts", || {
        let loaded = map.read()?;
        let parts: Vec<Part> = match kind {
            HW_LEVEL => loaded.map.levels().iter().map(Part::Level).collect(),
            HW_LAYER => loaded.map.layers().iter().map(Part::Layer).collect(),
            HW_OBJECT => loaded.map.objects().map(Part::Object).collect(),
            HW_MARKER => loaded.map.markers().map(Part::Object).collect(),
            _ => return Err(unknown("hw_part_kind that can be listed", kind)),
        };
        Ok(parts.into_iter().map(move |part| hw_part::new(map, loaded, Some(part))))
    })
}

/// The first HW_LAYER, HW_OBJECT or HW_MARKER of a name, in any letter case. An object or marker may also be named by its
/// class. If there is none, the message of HW_NOT_FOUND lists those that there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_map_find(
    map: hw_map,
    kind: hw_part_kind,
    name: *const c_char,
    part: Option<&mut hw_part>,
) -> hw_status {
    answer(part, "part", || {
        let (loaded, name) = (map.read()?, unsafe { text(name, "name") }?);
        let found = match kind {
            HW_LAYER => Part::Layer(loaded.map.layer(name)?),
            HW_OBJECT => Part::Object(loaded.map.object(name)?),
            HW_MARKER => Part::Object(loaded.map.marker(name)?),
            _ => return Err(unknown("hw_part_kind that can be found by name", kind)),
        };
        Ok(hw_part::new(map, loaded, Some(found)))
    })
}

/// What a collider was made from, or HW_NO_PART if it is not of this map. It still answers after a despawn.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_source(map: hw_map, collider: hw_collider, source: Option<&mut hw_part>) -> hw_status {
    self::source(map, source, |loaded| Ok(loaded.map.source(loaded.family.collider(collider)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_map_actor_source(map: hw_map, actor: hw_actor, source: Option<&mut hw_part>) -> hw_status {
    self::source(map, source, |loaded| Ok(loaded.map.actor_source(loaded.family.actor(actor)?)))
}

/// What is now in a cell of one of its grids. `cell` is as the collider counts it, as from hw_cells.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_cell_source(
    map: hw_map,
    world: hw_world,
    grid: hw_collider,
    cell: hw_cell,
    source: Option<&mut hw_part>,
) -> hw_status {
    self::source(map, source, |loaded| in_cell(loaded, world, grid, cell))
}

/// The object or the cell that a ray, a cast or a move hit.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_hit_source(
    map: hw_map,
    world: hw_world,
    hit: Option<&hw_hit>,
    source: Option<&mut hw_part>,
) -> hw_status {
    self::source(map, source, |loaded| {
        let hit = need(hit, "hit")?;
        let cell = in_cell(loaded, world, hit.collider, hit.cell)?.filter(|_| hit.in_grid);
        Ok(cell.or(loaded.map.source(loaded.family.collider(hit.collider)?)))
    })
}

/// The part of a kind that this one is in, or HW_NO_PART: a source's HW_OBJECT, the HW_LAYER of a source or an object, the
/// group (HW_LAYER) of a layer, or the HW_LEVEL of any of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_part_parent(part: *const hw_part, kind: hw_part_kind, parent: *mut hw_part) -> hw_status {
    // Pointers and a copy, since C may well pass one struct for both.
    let part = unsafe { part.as_ref() }.copied();
    answer(unsafe { parent.as_mut() }, "parent", || {
        let (map, loaded, part) = hw_part::read(part.as_ref())?;
        let (object, layer, level) = match part {
            Part::Level(_) => (None, None, None),
            Part::Layer(layer) => (None, layer.group(), Some(layer.level())),
            Part::Object(object) => (None, Some(object.layer()), Some(object.layer().level())),
            Part::Source(source) => (source.object(), Some(source.layer()), Some(source.layer().level())),
        };
        let found = match kind {
            HW_OBJECT => object.map(Part::Object),
            HW_LAYER => layer.map(Part::Layer),
            HW_LEVEL => level.map(Part::Level),
            _ => return Err(unknown("hw_part_kind that can be a parent", kind)),
        };
        Ok(hw_part::new(map, loaded, found))
    })
}

/// The LDtk tags of an object or a source.
#[unsafe(no_mangle)]
pub extern "C" fn hw_part_tags(part: Option<&hw_part>, tags: Option<&mut hw_text_list>) -> hw_status {
    list(tags, "tags", || {
        let (_, loaded, part) = hw_part::read(part)?;
        Ok(match part {
            Part::Object(object) => object.tags().map(|tag| loaded.text(tag)).collect(),
            Part::Source(source) => source.tags().map(|tag| loaded.text(tag)).collect(),
            _ => Vec::new(),
        })
    })
}

/// The points in the world of an object that is a polygon or a polyline.
#[unsafe(no_mangle)]
pub extern "C" fn hw_part_points(part: Option<&hw_part>, points: Option<&mut hw_point_list>) -> hw_status {
    list(points, "points", || {
        let points = if let Part::Object(object) = hw_part::read(part)?.2 { object.points() } else { &[] };
        Ok(points.iter().map(|&point| point.into()))
    })
}

/// The centre in the world of one of the editor's cells.
#[unsafe(no_mangle)]
pub extern "C" fn hw_layer_center_of(
    layer: Option<&hw_part>,
    cell: hw_map_cell,
    center: Option<&mut hw_vec2>,
) -> hw_status {
    answer(center, "center", || Ok(read_layer(layer)?.1.center_of([cell.column, cell.row]).into()))
}

/// Changes one of the editor's cells in play. A `tile` of 0 empties it. The selectors of the load decide what it becomes.
#[unsafe(no_mangle)]
pub extern "C" fn hw_map_set_tile(
    map: hw_map,
    world: hw_world,
    layer: Option<&hw_part>,
    cell: hw_map_cell,
    tile: u32,
) -> hw_status {
    run(|| {
        let (loaded, (_, layer)) = (map.read()?, read_layer(layer)?);
        Ok(loaded.map.set_tile(loaded.world_mut(world)?, layer, [cell.column, cell.row], tile)?)
    })
}
