//! A `.world` file: maps placed by hand, or by numbers in their file names.

use super::read_map;
use crate::error::{Error, ErrorKind, Result, named, quoted};
use crate::model::same_name;
use crate::plane::Point;
use crate::read::tree::Node;
use crate::read::{Kind, Reading, no_such_level, stem};
use regex_lite::RegexBuilder;
use std::path::{Path, PathBuf};

/// The memory that one compiled pattern may take, which also bounds the time that a match takes.
const PATTERN_BYTES: usize = 1 << 14;

pub(in crate::read) fn read_world(reading: &mut Reading, root: &Node, level: Option<&str>) -> Result<()> {
    let mut maps = Vec::new();
    for (_, map) in root.children(&["maps"])? {
        let name = map.required_text("fileName").map_err(|error| error.within("maps"))?;
        let at = map.pair(["x", "y"], [0.0; 2]).map_err(|error| error.within(named("map", name)))?;
        maps.push((reading.resolve(name)?, at));
    }
    let patterns = root.children(&["patterns"])?;
    if !patterns.is_empty() {
        let folder = reading.file().parent().unwrap_or(Path::new("")).to_owned();
        let unlisted =
            |error| Error::new(ErrorKind::Unreadable, format!("its patterns need its folder listed: {error}"));
        let mut names = reading.files.list(&folder).map_err(unlisted)?;
        names.sort();
        for (_, pattern) in patterns {
            find_maps(reading, pattern, &names, &mut maps).map_err(|error| error.within("patterns"))?;
        }
    }
    if let Some(level) = level {
        let chosen = maps.iter().find(|(path, _)| same_name(level, &stem(path)));
        let (path, _) = chosen.ok_or_else(|| no_such_level(level, maps.iter().map(|(path, _)| stem(path))))?;
        maps = vec![(path.clone(), [0.0; 2])];
    }
    if maps.is_empty() {
        return Err(Error::bad_file("the world has no maps"));
    }
    maps.iter().try_for_each(|(path, at)| {
        reading.inside(path, |reading, kind, root| {
            kind.must_be(Kind::Map)?;
            read_map(reading, root, *at)
        })
    })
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
    for name in names {
        reading.budget.spend_steps(16 * name.len())?;
        let Some(found) = regex.captures(name) else { continue };
        let number = |axis: usize| found.get(axis + 1).and_then(|text| text.as_str().parse::<i32>().ok());
        let [Some(x), Some(y)] = [0, 1].map(number) else {
            return Err(unusable(&format_args!("does not capture two numbers from {}", quoted(name))));
        };
        reading.budget.spend_points(16)?;
        maps.push((reading.resolve(name)?, [f64::from(x) * step[0] + offset[0], f64::from(y) * step[1] + offset[1]]));
    }
    Ok(())
}
