//! A `.world` file: maps placed by hand, or by numbers in their file names.
//!
//! Tiled opens a world that has a bad map or pattern, so that is a warning unless no map is left.

use super::read_map;
use crate::error::{Error, ErrorKind, Result, named, quoted};
use crate::model::{fold, same_name};
use crate::plane::Point;
use crate::read::tree::Node;
use crate::read::{Kind, Reading, no_such_level, stem};
use regex_lite::RegexBuilder;
use std::path::{Path, PathBuf};

/// The memory that one compiled pattern may take, which also bounds the time that a match takes.
const PATTERN_BYTES: usize = 1 << 14;

pub(in crate::read) fn read_world(reading: &mut Reading, root: &Node, level: Option<&str>) -> Result<()> {
    let (mut maps, mut faults) = (Vec::new(), Vec::new());
    for (_, map) in root.children(&["maps"])? {
        match read_entry(reading, map) {
            Ok(map) => maps.push(map),
            Err(error) => faults.push(("a map", error)),
        }
    }
    let patterns = root.children(&["patterns"])?;
    if !patterns.is_empty() {
        let unlisted =
            |error| Error::new(ErrorKind::Unreadable, format!("they need the world's folder listed: {error}"));
        let mut names = reading.files.list(&reading.folder()).map_err(unlisted);
        names.iter_mut().for_each(|names| names.sort());
        for (_, pattern) in patterns {
            let found =
                names.as_ref().map_err(Error::clone).and_then(|names| find_maps(reading, pattern, names, &mut maps));
            faults.extend(found.err().map(|error| ("a pattern", error.within("patterns"))));
        }
    }
    if let Some(level) = level.filter(|_| !maps.is_empty()) {
        let is_named = |path: &Path| {
            let from_root = format!("/{}", path.with_extension("").display()).replace('\\', "/");
            same_name(level, &stem(path)) || fold(&from_root).ends_with(&format!("/{}", fold(level)))
        };
        let chosen = maps.iter().find(|(path, _)| is_named(path));
        let (path, _) = chosen.ok_or_else(|| no_such_level(level, maps.iter().map(|(path, _)| stem(path))))?;
        (maps, faults) = (vec![(path.clone(), [0.0; 2])], Vec::new());
    }
    let mut first_fault = faults.first().map(|(_, error)| error.clone());
    faults.into_iter().try_for_each(|(what, error)| reading.do_without(what, error))?;
    for (path, at) in &maps {
        if let Err(error) = read_whole_map(reading, path, *at) {
            first_fault.get_or_insert_with(|| error.clone());
            reading.do_without("a map", error)?;
        }
    }
    if reading.draft.levels.is_empty() {
        return Err(first_fault.unwrap_or_else(|| Error::bad_file("the world has no maps")));
    }
    Ok(())
}

fn read_entry(reading: &Reading, map: &Node) -> Result<(PathBuf, Point)> {
    let name = map.required_text("fileName").map_err(|error| error.within("maps"))?;
    let at = map.pair(["x", "y"], [0.0; 2]).map_err(|error| error.within(named("map", name)))?;
    Ok((reading.resolve(name)?, at))
}

/// Adds all of a map to the draft, or nothing of it.
fn read_whole_map(reading: &mut Reading, path: &Path, at: Point) -> Result<()> {
    let (levels, layers, compressed) =
        (reading.draft.levels.len(), reading.draft.layers.len(), reading.compressed.len());
    let result = reading.inside(path, |reading, kind, root| {
        kind.must_be(Kind::Map)?;
        read_map(reading, root, at)
    });
    if result.is_err() {
        reading.draft.levels.truncate(levels);
        reading.draft.layers.truncate(layers);
        reading.compressed.truncate(compressed);
    }
    result
}

fn find_maps(reading: &mut Reading, pattern: &Node, names: &[String], maps: &mut Vec<(PathBuf, Point)>) -> Result<()> {
    let text = pattern.required_text("regexp")?;
    let unusable = |cause: &dyn std::fmt::Display| Error::bad_file(format!("regexp {} {cause}", quoted(text)));
    let regex = RegexBuilder::new(text).size_limit(PATTERN_BYTES).build();
    let regex = regex.map_err(|error| unusable(&format_args!("cannot be used: {error}")))?;
    if regex.captures_len() != 3 {
        return Err(unusable(&"must capture two numbers, x and y"));
    }
    let step = pattern.pair(["multiplierX", "multiplierY"], [1.0; 2])?;
    let offset = pattern.pair(["offsetX", "offsetY"], [0.0; 2])?;
    let mut result = Ok(());
    for name in names {
        reading.budget.spend_steps(16 * name.len())?;
        let Some(found) = regex.captures(name) else { continue };
        let number = |axis: usize| found.get(axis + 1).and_then(|text| text.as_str().parse::<i32>().ok());
        let [Some(x), Some(y)] = [0, 1].map(number) else {
            result = Err(unusable(&format_args!("does not capture two numbers from {}", quoted(name))));
            continue;
        };
        reading.budget.spend_points(16)?;
        maps.push((reading.resolve(name)?, [f64::from(x) * step[0] + offset[0], f64::from(y) * step[1] + offset[1]]));
    }
    result
}
