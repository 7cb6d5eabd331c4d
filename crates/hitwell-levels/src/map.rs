//! A loaded map: its actors, its markers, and the way from the one back to the editor.

use crate::budget::Budget;
use crate::build::{self, Built, GridLayer, Origin};
use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::files::{Disk, Files};
use crate::model::{Label, Layer, Level, fold};
use crate::object::Object;
use crate::options::Options;
use crate::pick::{self, Pick, Rules};
use crate::read;
use crate::source::Source;
use hitwell::{Actor, ActorId, ColliderId, Hit, World};
use std::collections::BTreeMap;
use std::path::Path;

/// A Tiled map or world, or an LDtk project, as one load put it into a world.
///
/// It does not change after the load: whatever changes in play is kept in the world. So it stays true when that
/// world is cloned, or rolled back to any moment after the load.
///
/// ```
/// use hitwell::{Actor, Collider, Move, World};
/// use hitwell_levels::{Map, Options};
///
/// let mut world = World::new();
/// let map = Map::load(&mut world, "tests/maps/cave.tmx", &Options::new().solid("layer:Ground"))?;
/// let start = map.marker("Start")?.at();
/// let player = world.spawn(Actor::mobile(start).with(Collider::rect([12.0, 24.0])))?;
///
/// assert!(world.move_by(player, [0.0, 100.0], Move::walk())?.on_floor());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    levels: Vec<Level>,
    layers: Vec<Layer>,
    objects: Vec<Object>,
    grid_layers: Vec<GridLayer>,
    shapes: BTreeMap<usize, Vec<(Label, bool)>>,
    rules: Rules,
    alternatives: Vec<Pick>,
    warnings: Vec<String>,
    spawned: Vec<ActorId>,
    actors: BTreeMap<ActorId, Origin>,
    /// Each with its place among its actor's colliders.
    colliders: BTreeMap<ColliderId, (Origin, usize)>,
}

impl Map {
    /// Loads a Tiled map or world, or an LDtk project, from the disk. Every actor that it spawns is fixed.
    ///
    /// A load that fails leaves the world as it was.
    pub fn load(world: &mut World, path: impl AsRef<Path>, options: &Options) -> Result<Map> {
        Map::load_with(world, path, options, &mut Disk)
    }

    /// As [`load`](Map::load), with every file taken from `files`.
    ///
    /// ```
    /// # use hitwell_levels::{Map, Options};
    /// # use std::{io, path::Path};
    /// # let mut world = hitwell::World::new();
    /// let mut built_in = |path: &Path| match path.to_str() {
    ///     Some("cave.tmx") => Ok(include_bytes!("../tests/maps/cave.tmx").to_vec()),
    ///     Some("rock.tsx") => Ok(include_bytes!("../tests/maps/rock.tsx").to_vec()),
    ///     _ => Err(io::Error::from(io::ErrorKind::NotFound)),
    /// };
    /// let map = Map::load_with(&mut world, "cave.tmx", &Options::new().guess(true), &mut built_in)?;
    /// assert_eq!(map.picks()[0].selector(), "class:Rock");
    /// # Ok::<(), hitwell_levels::Error>(())
    /// ```
    pub fn load_with(
        world: &mut World,
        path: impl AsRef<Path>,
        options: &Options,
        files: &mut impl Files,
    ) -> Result<Map> {
        Map::load_from(world, path.as_ref(), options, files)
    }

    fn load_from(world: &mut World, path: &Path, options: &Options, files: &mut dyn Files) -> Result<Map> {
        let (placement, mut rules, mut budget) =
            (options.placement(world.is_y_up())?, pick::given(options)?, Budget::new());
        let wants_art = options.guess || rules.can_pick_art();
        let mut draft = read::read(path, options, placement, wants_art, files, &mut budget)?;
        let alternatives =
            pick::complete(&mut rules, &mut draft, options, &mut budget).map_err(|error| error.in_file(path))?;

        let (levels, mut layers): (_, Vec<_>) =
            (draft.levels.clone(), draft.layers.iter().map(|(layer, _)| layer.clone()).collect());
        layers.dedup();
        let Built { actors: made, objects, grid_layers, shapes, warnings } =
            build::build(draft, &mut rules, &mut budget)?;
        let ((spawned, actors, colliders), warnings) = (Default::default(), warnings.list);
        let mut map = Map {
            levels,
            layers,
            objects,
            grid_layers,
            shapes,
            rules,
            alternatives,
            warnings,
            spawned,
            actors,
            colliders,
        };

        // Despawning after a failure would still show in the handles that come next.
        let before = world.save();
        made.into_iter()
            .try_for_each(|(actor, origin)| map.spawn(world, actor, origin))
            .inspect_err(|_| world.restore(&before))?;
        Ok(map)
    }

    fn spawn(&mut self, world: &mut World, actor: Actor, origin: Origin) -> Result<()> {
        let actor = world.spawn(actor).map_err(|error| match origin {
            Origin::Object(index) => {
                self.objects[index].layer().blame(Error::from(error).within(self.objects[index].describe()))
            }
            Origin::Cells(index) => self.grid_layers[index].layer.blame(error.into()),
        })?;
        let colliders: Vec<ColliderId> = world.actor(actor)?.colliders().collect();
        self.spawned.push(actor);
        self.actors.insert(actor, origin);
        self.colliders.extend(colliders.iter().enumerate().map(|(place, collider)| (*collider, (origin, place))));
        match origin {
            Origin::Object(index) => self.objects[index].actor = Some(actor),
            Origin::Cells(index) => self.grid_layers[index].colliders = colliders,
        }
        Ok(())
    }

    /// Despawns those of its actors that are still there. It can still name them, for the `end` events that follow.
    pub fn unload(&self, world: &mut World) -> Result<()> {
        for actor in self.actors() {
            world.despawn(actor)?;
        }
        Ok(())
    }

    /// Its actors, in the order of the file: one for each picked object, and one for each layer with picked cells.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.spawned.iter().copied()
    }

    /// The levels that were loaded. A lone Tiled map is one level.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Every layer and group of every level, picked or not.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The first layer of that name, in any letter case. The error lists the layers that there are.
    pub fn layer(&self, name: &str) -> Result<&Layer> {
        let key = fold(name);
        let found = self.layers.iter().find(|layer| layer.0.key == key);
        found.ok_or_else(|| not_found("layer", name, self.layers.iter().map(Layer::name)))
    }

    /// Every object and entity, in the order of the file.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter()
    }

    /// The objects and entities that got no collider.
    pub fn markers(&self) -> impl Iterator<Item = &Object> {
        self.objects().filter(|object| object.actor().is_none())
    }

    /// The first marker with that name, or else with that class, in any letter case.
    /// The error lists the markers that there are.
    pub fn marker(&self, name: &str) -> Result<&Object> {
        self.find("marker", name, |object| object.actor().is_none())
    }

    /// As [`marker`](Map::marker), among all objects, with a collider or without.
    pub fn object(&self, name: &str) -> Result<&Object> {
        self.find("object", name, |_| true)
    }

    fn find(&self, what: &str, name: &str, is_among: fn(&&Object) -> bool) -> Result<&Object> {
        let (key, all) = (fold(name), || self.objects().filter(is_among));
        let by = |text: fn(&Object) -> &str| all().find(|object| fold(text(object)) == key);
        by(Object::name).or_else(|| by(Object::class)).ok_or_else(|| {
            let names = all().flat_map(|object| [object.name(), object.class()]);
            not_found(what, name, names.filter(|name| !name.is_empty()))
        })
    }

    /// The selectors that were given and then those that were guessed, with what each decided.
    pub fn picks(&self) -> &[Pick] {
        self.rules.picks()
    }

    /// What else the guess weighed and left out, as selectors with its reasons and with how much each would add.
    /// Look here if a guessed pick [is weak](Pick::is_weak), or if a wall is missing.
    pub fn alternatives(&self) -> &[Pick] {
        &self.alternatives
    }

    /// What was odd but could be loaded, such as a polygon that crosses itself, in words for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What a collider was made from, or `None` if it is not of this map. It still answers after a despawn.
    ///
    /// ```
    /// # use hitwell::{Actor, Collider, Filter, World};
    /// # use hitwell_levels::{Map, Options};
    /// # let mut world = World::new();
    /// let options = Options::new().solid("layer:Ground").sensor("class:Spike");
    /// let map = Map::load(&mut world, "tests/maps/cave.tmx", &options)?;
    ///
    /// world.spawn(Actor::mobile([168.0, 74.0]).with(Collider::circle(4.0)))?;
    /// let event = world.tick()[0];
    /// let met = [event.a(), event.b()].into_iter().find_map(|side| map.source(side.collider())).unwrap();
    /// assert_eq!((met.layer().name(), met.class()), ("Ground", "Spike"));
    ///
    /// let hit = world.ray([24.0, 40.0], [24.0, 200.0], Filter::new())?.unwrap();
    /// let below = map.hit_source(&world, &hit).unwrap();
    /// assert_eq!(below.cell(), Some([1, 5]));
    /// assert_eq!(below.property("friction").and_then(|value| value.as_number()), Some(0.8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn source(&self, collider: ColliderId) -> Option<Source<'_>> {
        Some(match *self.colliders.get(&collider)? {
            (Origin::Object(index), place) => {
                let whole = Source::of_object(&self.objects[index]);
                let shape = self.shapes.get(&index).and_then(|shapes| shapes.get(place));
                shape.map_or(whole, |(shape, gives_class)| whole.in_shape(shape, *gives_class))
            }
            (Origin::Cells(index), grid) => {
                Source::of_grid(&self.grid_layers[index].layer, self.grid_layers[index].class_of(grid))
            }
        })
    }

    /// What an actor was made from, or `None` if it is not of this map.
    pub fn actor_source(&self, actor: ActorId) -> Option<Source<'_>> {
        Some(match *self.actors.get(&actor)? {
            Origin::Object(index) => Source::of_object(&self.objects[index]),
            Origin::Cells(index) => Source::of_grid(&self.grid_layers[index].layer, ""),
        })
    }

    /// The object or the cell that a ray, a cast or a move hit, or `None` if it is not of this map.
    pub fn hit_source(&self, world: &World, hit: &Hit) -> Option<Source<'_>> {
        hit.cell()
            .and_then(|cell| self.cell_source(world, hit.collider(), cell))
            .or_else(|| self.source(hit.collider()))
    }

    /// What is now in a cell of one of its grids. `cell` is as the collider counts it, as from [`World::cells`].
    pub fn cell_source(&self, world: &World, collider: ColliderId, cell: [u32; 2]) -> Option<Source<'_>> {
        let (Origin::Cells(index), grid) = *self.colliders.get(&collider)? else { return None };
        self.grid_layers[index].look(world, &self.rules, grid, cell)
    }

    /// Changes one of the editor's cells in play. `tile` is a global tile id with any flip bits, an IntGrid
    /// value or the id of an LDtk tile plus 1, and 0 empties the cell. The selectors of the load decide what it becomes.
    ///
    /// The layer must already have a collider for it: a solid needs a layer that was loaded with some solid or
    /// one-way tile, and a sensor one that was loaded with a sensor of its class.
    ///
    /// ```
    /// # use hitwell::{Filter, World};
    /// # use hitwell_levels::{Map, Options};
    /// # let mut world = World::new();
    /// # let map = Map::load(&mut world, "tests/maps/cave.tmx", &Options::new().solid("layer:Ground"))?;
    /// let ground = map.layer("Ground")?;
    /// map.set_tile(&mut world, ground, [1, 5], 0)?;
    /// assert!(world.point(ground.center_of([1, 5]), Filter::new())?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tile(&self, world: &mut World, layer: &Layer, cell: [i32; 2], tile: u32) -> Result<()> {
        let found = self.grid_layers.partition_point(|grids| grids.layer.0.index < layer.0.index);
        let set = match self.grid_layers.get(found).filter(|grids| grids.layer == *layer) {
            Some(grids) => grids.set_tile(world, &self.rules, cell, tile),
            None => Err(Error::bad_option("this map made no grid collider of it")),
        };
        set.map_err(|error| error.within(layer.describe()))
    }
}

fn not_found<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::new(ErrorKind::NotFound, format!("the map has no {what} {}. Its {what}s: {}", quoted(name), listed(known)))
}
