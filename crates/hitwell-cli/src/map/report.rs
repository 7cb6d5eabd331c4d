//! What was loaded and why, for people.

use super::flag;
use crate::text::counted;
use hitwell::{Vec2, World};
use hitwell_levels::{Map, Pick};
use std::collections::BTreeMap;
use std::path::Path;

const MOST_MARKERS_SHOWN: usize = 12;

pub fn report(file: &Path, map: &Map, world: &World) -> Vec<String> {
    let counts = [
        counted(map.levels().len() as u64, "level"),
        counted(map.layers().len() as u64, "layer"),
        counted(map.actors().count() as u64, "actor"),
        counted(world.colliders().count() as u64, "collider"),
        counted(map.markers().count() as u64, "marker"),
    ];
    let mut lines = vec![format!("{}: {}", file.display(), counts.join(", ")), String::new()];
    let width = map.picks().iter().map(|pick| pick.selector().chars().count()).max().unwrap_or(0).min(40);
    for pick in map.picks() {
        let why = pick.reason().map(|reason| format!("  (guessed: {reason})")).unwrap_or_default();
        lines.push(format!("{:<7}  {:<width$}  {}{why}", flag(pick.role()), pick.selector(), amount(pick)));
    }
    if map.picks().iter().any(|pick| pick.reason().is_some()) {
        let flags = map.picks().iter().map(|pick| format!(" --{} {}", flag(pick.role()), for_shell(pick.selector())));
        lines.extend([
            String::new(),
            "To keep this guess, or to correct it:".into(),
            format!(" {}", flags.collect::<String>()),
        ]);
    }
    lines.extend(alternatives(map));
    lines.extend(markers(map));
    if !map.warnings().is_empty() {
        lines.push(String::new());
        lines.extend(map.warnings().iter().map(|warning| format!("warning: {warning}")));
    }
    lines
}

fn alternatives(map: &Map) -> Vec<String> {
    let line = |pick: &Pick| {
        let (selector, why) = (for_shell(pick.selector()), pick.reason().unwrap_or_default());
        format!("  --{} {selector}  {}  ({why})", flag(pick.role()), amount(pick))
    };
    let heading = match map.alternatives() {
        [] => return Vec::new(),
        _ if map.picks().iter().any(Pick::is_weak) => {
            "Some of the guess is weak. These might be meant instead, or as well:"
        }
        _ => "These were left out, and might be meant as well:",
    };
    [String::new(), heading.into()].into_iter().chain(map.alternatives().iter().map(line)).collect()
}

/// One line for each name, the rarest first, since a spawn point is usually alone.
fn markers(map: &Map) -> Vec<String> {
    let mut by_name: BTreeMap<&str, (u64, Vec2)> = BTreeMap::new();
    for marker in map.markers() {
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

fn amount(pick: &Pick) -> String {
    match (pick.cells(), pick.objects()) {
        (0, 0) => "nothing of its own".into(),
        (cells, 0) => counted(cells, "cell"),
        (0, objects) => counted(objects, "object"),
        (cells, objects) => format!("{}, {}", counted(cells, "cell"), counted(objects, "object")),
    }
}

/// Quoted so that a name in a map cannot become a command when it is pasted.
fn for_shell(text: &str) -> String {
    if text.chars().all(|letter| letter.is_alphanumeric() || ":_-.=/".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
