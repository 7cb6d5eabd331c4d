//! The `load` and `unload` steps: levels from Tiled and LDtk, and names for the actors that they bring.

use crate::read::{Json, Keys, Kind};
use crate::refusal::{Refusal, Result, quoted};
use crate::stage::Stage;
use crate::value::Value;
use hitwell::ActorId;
use hitwell_levels::{Map, Object, Options, Pick, Role, Selector, Source};
use std::collections::BTreeMap;

pub(super) const LOAD: &[&str] = &["file", "solid", "one_way", "sensor", "guess", "level", "at", "scale", "name"];

pub(super) fn load(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let path = keys.need("file", |file| stage.path(&file.text()?))?;
    let name = keys.get("name", Json::text)?;
    let options = read_options(keys)?;
    let map =
        Map::load(&mut stage.world, path, &options).map_err(|error| Refusal::new(on_one_line(&error.to_string())))?;
    let actors = name_actors(stage, &map, name.as_deref())?;
    Ok(Value::object([
        ("actors", Value::sorted(actors.iter().map(String::as_str))),
        ("markers", Value::list(map.markers().map(marker))),
        ("warnings", Value::list(map.warnings().iter().map(String::as_str))),
        ("picks", Value::list(map.picks().iter().map(pick))),
    ]))
}

/// It goes by names alone, so it needs nothing that a save would have to hold.
pub(super) fn unload(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let prefix = format!("{}:", without_slashes(&keys.need("name", Json::text)?));
    let all = stage.world.actors().map(|actor| actor.id());
    let actors: Vec<ActorId> = all.filter(|actor| stage.names().of_actor(*actor).starts_with(&prefix)).collect();
    if actors.is_empty() {
        return Err(Refusal::new(format!("no actor's name starts with {}", quoted(&prefix))).under("name"));
    }
    let names = Value::sorted(actors.iter().map(|actor| stage.names().of_actor(*actor)));
    actors.into_iter().try_for_each(|actor| stage.despawn(actor))?;
    Ok(Value::object([("actors", names)]))
}

fn read_options(keys: &Keys) -> Result<Options> {
    let [solid, one_way, sensor] =
        ["solid", "one_way", "sensor"].map(|key| keys.get(key, selectors).map(Option::unwrap_or_default));
    let (solid, one_way, sensor) = (solid?, one_way?, sensor?);
    let options = Options::new().guess(solid.len() + one_way.len() + sensor.len() == 0);
    let options = solid.into_iter().fold(options, Options::solid);
    let options = one_way.into_iter().fold(options, Options::one_way);
    let options = sensor.into_iter().fold(options, Options::sensor);
    let options = keys.apply(options, "guess", Json::flag, Options::guess)?;
    let options = keys.apply(options, "level", Json::text, Options::level)?;
    let options = keys.apply(options, "at", Json::point, Options::at)?;
    keys.apply(options, "scale", Json::number, Options::scale)
}

fn selectors(json: Json) -> Result<Vec<Selector>> {
    if let Kind::List = json.kind() { json.list(selector) } else { Ok(vec![selector(json)?]) }
}

fn selector(json: Json) -> Result<Selector> {
    let Kind::Object = json.kind() else { return Ok(Selector::new(json.text()?)) };
    let keys = json.keys()?;
    keys.only(&[&["selector", "layers", "mask"]])?;
    let selector = Selector::new(keys.need("selector", Json::text)?);
    keys.apply(keys.apply(selector, "layers", Json::layers, Selector::layers)?, "mask", Json::layers, Selector::mask)
}

/// Layers are `level:Layer` and objects `level:Name#id`. A name that is taken gains `~2`, `~3` and so on.
fn name_actors(stage: &mut Stage, map: &Map, prefix: Option<&str>) -> Result<Vec<String>> {
    let (mut names, mut repeats) = (Vec::new(), BTreeMap::new());
    for (actor, source) in map.actors().filter_map(|actor| Some((actor, map.actor_source(actor)?))) {
        let wanted =
            without_slashes(&format!("{}:{}", prefix.unwrap_or(source.layer().level().name()), own_name(source)));
        let name = first_free(wanted, &mut repeats, |name| stage.names().find_actor(name).is_none());
        stage.names_mut().add_actor(&name, actor);
        names.push(name);

        let mut repeats = BTreeMap::new();
        for collider in stage.world.actor(actor)?.colliders().collect::<Vec<_>>() {
            // An object's colliders are numbered, and a layer's grids are named for what they hold.
            let name = match map.source(collider).map_or("", |grid| grid.class()) {
                _ if source.object().is_some() => None,
                "" if stage.world.collider(collider)?.is_sensor() => Some("sensor"),
                "" => Some("solid"),
                class => Some(class),
            };
            let is_free = |name: &str| stage.names().check_new_collider(actor, Some(name)).is_ok();
            let name = name.map(|name| first_free(without_slashes(name), &mut repeats, is_free));
            stage.names_mut().add_collider(actor, name.as_deref(), collider);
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
