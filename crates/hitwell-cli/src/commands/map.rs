//! `hitwell map`: says what in a Tiled or LDtk level became solid and why, and draws it.

use crate::console::printable;
use crate::failure::Failure;
use crate::picture;
use hitwell::{Camera, ColliderId, Drawing, Vec2, World};
use hitwell_levels::{Level, Object, Options, Pick, Role, Value};
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Selectors:
  layer:Walls          everything in that layer or group
  class:Spike          tiles, objects and entities of that class
  name:Gate            objects of that name
  property:collides    whatever has that property true (property:kind=rock for another value)
  value:dirt           IntGrid cells, by identifier or number
  shapes               tiles and tile objects that have collision shapes
  A & !B               what A picks and B does not

Examples:
  hitwell map cave.tmx --out cave.png       Guess what is solid, and draw it
  hitwell map cave.tmx --solid layer:Ground --sensor class:Spike
  hitwell map game.ldtk --level Cellar --solid value:dirt --json";

/// The picture is this many pixels wide and high at most, unless a size is given.
const PICTURE: f32 = 1600.0;
const THINNEST_PICTURE: f32 = 400.0;
const MOST_MARKERS_SHOWN: usize = 12;
/// Markers that share a template share its properties, so writing them all could take far more than the file.
const MOST_PROPERTY_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project
    file: PathBuf,
    #[command(flatten)]
    level: LevelArgs,
    /// Draw the colliders to this .png or .svg file
    #[arg(long, short, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// The size of that picture in pixels [default: to suit the level]
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = pair, requires = "out")]
    size: Option<[f32; 2]>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The options of every command that loads a level.
#[derive(Default, clap::Args)]
pub struct LevelArgs {
    /// Make what this selector picks solid. With no selector at all, they are guessed
    #[arg(long, value_name = "SELECTOR")]
    solid: Vec<String>,
    /// Make what this selector picks block only from above
    #[arg(long, alias = "one_way", value_name = "SELECTOR")]
    one_way: Vec<String>,
    /// Make sensors of what this selector picks
    #[arg(long, value_name = "SELECTOR")]
    sensor: Vec<String>,
    /// Guess more selectors besides those given
    #[arg(long)]
    guess: bool,
    /// Load only this level of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Where the level's origin lands [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    at: Option<[f32; 2]>,
    /// The length of one of the editor's pixels [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<f32>,
}

impl LevelArgs {
    pub fn load(&self, world: &mut World, path: &Path) -> Result<Level, hitwell_levels::Error> {
        let has_selectors = self.solid.len() + self.one_way.len() + self.sensor.len() > 0;
        let options = Options::new().guess(self.guess || !has_selectors);
        let options = self.solid.iter().cloned().fold(options, Options::solid);
        let options = self.one_way.iter().cloned().fold(options, Options::one_way);
        let options = self.sensor.iter().cloned().fold(options, Options::sensor);
        let options = self.level.iter().fold(options, Options::level);
        Level::load(world, path, &options.at(self.at.unwrap_or_default()).scale(self.scale.unwrap_or(1.0)))
    }
}

pub fn failure(error: hitwell_levels::Error) -> Failure {
    let wants_selector = error.kind() == hitwell_levels::ErrorKind::NothingSolid;
    Failure::new(format!("{error}{}", if wants_selector { "\nPass one with --solid." } else { "" }))
}

pub fn pair(text: &str) -> Result<[f32; 2], String> {
    let numbers =
        text.trim_matches(['[', ']']).split_once([',', 'x']).map(|(x, y)| [x, y].map(|part| part.trim().parse()));
    let Some([Ok(x), Ok(y)]) = numbers else { return Err("write two numbers, such as 640,360".into()) };
    Ok([x, y])
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    args.out.as_deref().map(picture::Format::of).transpose().map_err(Failure::new)?;
    let mut world = World::new();
    let level = match args.level.load(&mut world, &args.file) {
        Ok(level) => level,
        Err(error) => {
            if args.json {
                writeln!(io::stdout(), "{}", json!({ "error": error.to_string() }))?;
            }
            return Err(failure(error));
        }
    };
    if let Some(out) = &args.out {
        let camera = Camera::fit(&world, args.size.unwrap_or_else(|| picture_size(&level)));
        picture::write(out, &world, &camera, Drawing::new(), |collider| title(&level, collider))
            .map_err(Failure::new)?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", report_json(&level, &world)?)?;
    } else {
        let mut lines = report(&args.file, &level, &world);
        lines.extend(args.out.iter().flat_map(|out| [String::new(), format!("Drew {}", out.display())]));
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn picture_size(level: &Level) -> [f32; 2] {
    let corners = || level.maps().iter().flat_map(|map| [map.at() - map.size() / 2.0, map.at() + map.size() / 2.0]);
    let span = |axis: fn(Vec2) -> f32| {
        corners().map(axis).fold(f32::MIN, f32::max) - corners().map(axis).fold(f32::MAX, f32::min)
    };
    let size = [span(|corner| corner.x), span(|corner| corner.y)];
    size.map(|side| (PICTURE * side / size[0].max(size[1])).round().max(THINNEST_PICTURE))
}

fn title(level: &Level, collider: ColliderId) -> Option<String> {
    let source = level.source(collider)?;
    let id = source.object().map(|object| format!("#{}", object.id())).unwrap_or_default();
    let words = [source.layer().name(), source.name(), source.class(), &id];
    Some(words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// What was loaded and why, for people.
pub fn report(file: &Path, level: &Level, world: &World) -> Vec<String> {
    let counts = [
        counted(level.maps().len() as u64, "level"),
        counted(level.layers().len() as u64, "layer"),
        counted(level.actors().count() as u64, "actor"),
        counted(world.colliders().count() as u64, "collider"),
        counted(level.markers().count() as u64, "marker"),
    ];
    let mut lines = vec![format!("{}: {}", file.display(), counts.join(", ")), String::new()];
    let width = level.picks().iter().map(|pick| pick.selector().chars().count()).max().unwrap_or(0).min(40);
    for pick in level.picks() {
        let why = pick.reason().map(|reason| format!("  (guessed: {reason})")).unwrap_or_default();
        lines.push(format!("{:<7}  {:<width$}  {}{why}", flag(pick.role()), pick.selector(), amount(pick)));
    }
    if level.picks().iter().any(|pick| pick.reason().is_some()) {
        let flags = level.picks().iter().map(|pick| format!(" --{} {}", flag(pick.role()), for_shell(pick.selector())));
        lines.extend([
            String::new(),
            "To keep this guess, or to correct it:".into(),
            format!(" {}", flags.collect::<String>()),
        ]);
    }
    lines.extend(markers(level));
    if !level.warnings().is_empty() {
        lines.push(String::new());
        lines.extend(level.warnings().iter().map(|warning| format!("warning: {warning}")));
    }
    lines
}

/// One line for each name, the rarest first, since a spawn point is usually alone.
fn markers(level: &Level) -> Vec<String> {
    let mut by_name: BTreeMap<&str, (u64, Vec2)> = BTreeMap::new();
    for marker in level.markers() {
        if let Some(name) = [marker.name(), marker.class()].into_iter().find(|name| !name.is_empty()) {
            by_name.entry(name).or_insert((0, marker.at())).0 += 1;
        }
    }
    let mut named: Vec<_> = by_name.into_iter().collect();
    named.sort_by_key(|(_, (count, _))| *count);
    let mut lines = if named.is_empty() { Vec::new() } else { vec![String::new(), "Markers:".into()] };
    for (name, (count, at)) in named.iter().take(MOST_MARKERS_SHOWN) {
        let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        lines.push(format!("  {name} at [{}, {}]{more}", at.x, at.y));
    }
    if named.len() > MOST_MARKERS_SHOWN {
        lines.push("  and others, which --json lists".into());
    }
    lines
}

fn flag(role: Role) -> &'static str {
    match role {
        Role::OneWay => "one-way",
        Role::Sensor => "sensor",
        _ => "solid",
    }
}

fn amount(pick: &Pick) -> String {
    match (pick.cells(), pick.objects()) {
        (0, 0) => "nothing of its own".into(),
        (cells, 0) => counted(cells, "cell"),
        (0, objects) => counted(objects, "object"),
        (cells, objects) => format!("{}, {}", counted(cells, "cell"), counted(objects, "object")),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Quoted so that a name in a map cannot become a command when it is pasted.
fn for_shell(text: &str) -> String {
    if text.chars().all(|letter| letter.is_alphanumeric() || ":_-.=".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn report_json(level: &Level, world: &World) -> Result<serde_json::Value, Failure> {
    let picks = level.picks().iter().map(|pick| {
        let (role, cells, objects) = (flag(pick.role()).replace('-', "_"), pick.cells(), pick.objects());
        json!({ "role": role, "selector": pick.selector(), "reason": pick.reason(), "cells": cells, "objects": objects })
    });
    let levels =
        level.maps().iter().map(|map| json!({ "name": map.name(), "at": point(map.at()), "size": point(map.size()) }));
    let mut written = 0;
    let markers = level.markers().map(|marker| {
        let marker = marker_json(marker);
        written += marker["properties"].to_string().len();
        let too_much = || Failure::new("the properties of its markers are past the limit of 64 MiB for --json");
        if written <= MOST_PROPERTY_BYTES { Ok(marker) } else { Err(too_much()) }
    });
    Ok(json!({
        "levels": levels.collect::<Vec<_>>(),
        "picks": picks.collect::<Vec<_>>(),
        "actors": level.actors().count(),
        "colliders": world.colliders().count(),
        "markers": markers.collect::<Result<Vec<_>, _>>()?,
        "warnings": level.warnings(),
    }))
}

fn marker_json(marker: &Object) -> serde_json::Value {
    json!({
        "name": marker.name(),
        "class": marker.class(),
        "id": marker.id(),
        "layer": marker.layer().name(),
        "level": marker.layer().map().name(),
        "at": point(marker.at()),
        "size": point(marker.size()),
        "angle": number(marker.angle().to_degrees()),
        "points": marker.points().iter().copied().map(point).collect::<Vec<_>>(),
        "properties": marker.properties().map(|(name, value)| (name, property(value))).collect::<serde_json::Value>(),
    })
}

fn property(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(property).collect(),
        Value::Members(members) => members.iter().map(|(name, value)| (name, property(value))).collect(),
        _ => serde_json::Value::Null,
    }
}

fn point(point: Vec2) -> serde_json::Value {
    json!([number(point.x), number(point.y)])
}

/// With the shortest digits that read back as the same 32-bit float.
fn number(number: f32) -> serde_json::Value {
    json!(number.to_string().parse::<f64>().ok())
}
