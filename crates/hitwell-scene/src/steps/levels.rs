//! The `load` and `unload` steps: levels from Tiled and LDtk, and names for the actors that they bring.

use crate::limits::MAX_COORDINATE;
use crate::read::{Builder, Kind, Layers, OneOrMany, Point, values};
use crate::refusal::{Refusal, Result, Under, quoted};
use crate::state::State;
use crate::value::Value;
use hitwell::ActorId;
use hitwell_levels::{Map, Object, Options, Pick, Role, Selector, Source};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Load {
    file: String,
    solid: Option<OneOrMany<AnySelector>>,
    one_way: Option<OneOrMany<AnySelector>>,
    sensor: Option<OneOrMany<AnySelector>>,
    /// Guess more selectors besides those given.
    guess: Option<bool>,
    /// One level of an LDtk project, or one map of a Tiled world.
    level: Option<String>,
    /// The Tiled project with the defaults of classes. The default is the nearest to the map.
    project: Option<String>,
    at: Option<Point>,
    #[schemars(extend("exclusiveMinimum" = 0, "maximum" = MAX_COORDINATE))]
    scale: Option<f32>,
    /// What its actors' names start with. The default is the level's name.
    name: Option<String>,
}

values! {
    /// Such as `layer:Walls`, `class:Spike`, `name:Gate`, `property:collides`, `value:dirt`, `tile:7`, `tag:solid` or `shapes`.
    #[schemars(with = "SelectorKeys", extend("type" = ["string", "object"]))]
    AnySelector(Selector) = |json| if json.kind() == Kind::Object {
        let SelectorKeys { selector, layers, mask } = json.read()?;
        Selector::new(selector).given(layers, Selector::layers).given(mask, Selector::mask)
    } else {
        Selector::new(json.text()?)
    };
}

#[derive(Deserialize, JsonSchema)]
struct SelectorKeys {
    selector: String,
    layers: Option<Layers>,
    mask: Option<Layers>,
}

pub(super) fn load(state: &mut State, step: Load) -> Result<Value> {
    let path = state.path(&step.file).under("file")?;
    let project = step.project.map(|project| state.path(&project)).transpose().under("project")?;
    let [solid, one_way, sensor] = [step.solid, step.one_way, step.sensor]
        .map(|given| given.iter().flat_map(|given| given.0.iter()).map(Selector::from).collect::<Vec<_>>());
    let options = Options::new()
        .guess(step.guess.unwrap_or(solid.len() + one_way.len() + sensor.len() == 0))
        .given::<String>(step.level, Options::level)
        .given::<Point>(step.at, Options::at)
        .given(step.scale, Options::scale);
    let options = project.into_iter().fold(options, Options::project);
    let options = solid.into_iter().fold(options, Options::solid);
    let options = one_way.into_iter().fold(options, Options::one_way);
    let options = sensor.into_iter().fold(options, Options::sensor);
    let map = Map::load(&mut state.world, path, &options).map_err(|why| Refusal::new(on_one_line(&why.to_string())))?;
    let answer = Value::object([
        ("actors", Value::sorted(name_actors(state, &map, step.name.as_deref())?)),
        ("markers", Value::list(map.markers().map(marker))),
        ("warnings", Value::list(map.warnings().iter().map(String::as_str))),
        ("picks", Value::list(map.picks().iter().map(pick))),
        ("alternatives", Value::list(map.alternatives().iter().map(pick))),
    ]);
    if let Some(watched) = &mut state.watched {
        watched.map = Some(map);
    }
    Ok(answer)
}

/// It goes by names alone, so it needs nothing that a save would have to hold.
pub(super) fn unload(state: &mut State, name: &str) -> Result<Value> {
    let prefix = format!("{}:", without_slashes(name));
    let all = state.world.actors().map(|actor| actor.id());
    let actors: Vec<ActorId> = all.filter(|actor| state.names.of_actor(*actor).starts_with(&prefix)).collect();
    if actors.is_empty() {
        return Err(Refusal::new(format!("no actor's name starts with {}", quoted(&prefix))).under("name"));
    }
    let names = state.names.of_actors(&actors);
    actors.into_iter().try_for_each(|actor| state.despawn(actor))?;
    Ok(Value::object([("actors", names)]))
}

/// Layers are `level:Layer` and objects `level:Name#id`. A name that is taken gains `~2`, `~3` and so on.
fn name_actors(state: &mut State, map: &Map, prefix: Option<&str>) -> Result<Vec<String>> {
    let (mut names, mut repeats) = (Vec::new(), BTreeMap::new());
    for (actor, source) in map.actors().filter_map(|actor| Some((actor, map.actor_source(actor)?))) {
        let wanted =
            without_slashes(&format!("{}:{}", prefix.unwrap_or(source.layer().level().name()), own_name(source)));
        let name = first_free(wanted, &mut repeats, |name| state.names.find_actor(name).is_none());
        state.names_mut().add_actor(&name, actor);
        names.push(name);

        let mut repeats = BTreeMap::new();
        for collider in state.world.actor(actor)?.colliders().collect::<Vec<_>>() {
            // An object's colliders are numbered, and a layer's grids are named for what they hold.
            let name = match map.source(collider).map_or("", |grid| grid.class()) {
                _ if source.object().is_some() => None,
                "" if state.world.collider(collider)?.is_sensor() => Some("sensor"),
                "" => Some("solid"),
                class => Some(class),
            };
            let is_free = |name: &str| state.names.check_new_collider(actor, Some(name)).is_ok();
            let name = name.map(|name| first_free(without_slashes(name), &mut repeats, is_free));
            state.names_mut().add_collider(actor, name.as_deref(), collider);
        }
    }
    Ok(names)
}

fn own_name(source: Source) -> String {
    let Some(object) = source.object() else { return source.layer().name().to_owned() };
    let name = [object.name(), object.class(), source.layer().name()].into_iter().find(|name| !name.is_empty());
    format!("{}#{}", name.unwrap_or_default(), object.id())
}

fn first_free(wanted: String, repeats: &mut BTreeMap<String, u64>, is_free: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.clone();
    while !is_free(&name) {
        let count = repeats.entry(wanted.clone()).or_insert(1);
        *count += 1;
        name = format!("{wanted}~{count}");
    }
    name
}

fn without_slashes(name: &str) -> String {
    name.replace('/', "_")
}

fn on_one_line(message: &str) -> String {
    message.replacen(":\n  ", " ", 1).replace("\n  ", "; ").replace('\n', " ")
}

fn marker(marker: &Object) -> Value {
    let value = Value::object([
        ("name", marker.name().into()),
        ("class", marker.class().into()),
        ("at", marker.at().into()),
        ("size", marker.size().into()),
        ("angle", marker.angle().to_degrees().into()),
        ("id", marker.id().into()),
        ("layer", marker.layer().name().into()),
        ("level", marker.layer().level().name().into()),
    ]);
    if marker.points().is_empty() { value } else { value.with("points", Value::list(marker.points().iter().copied())) }
}

fn pick(pick: &Pick) -> Value {
    let role = match pick.role() {
        Role::OneWay => "one_way",
        Role::Sensor => "sensor",
        _ => "solid",
    };
    Value::object([
        ("role", role.into()),
        ("selector", pick.selector().into()),
        ("reason", pick.reason().into()),
        ("cells", pick.cells().into()),
        ("objects", pick.objects().into()),
    ])
}
