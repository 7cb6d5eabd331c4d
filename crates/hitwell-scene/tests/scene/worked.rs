//! Every file in `tests/scenes` must hold as it is written, and again mirrored into a y-up world.
//!
//! To keep a fault from coming back, add its scene there: one step a line, starting with a `world`.

use crate::replies;
use hitwell_scene::Reply;
use serde_json::{Value, json};
use std::fs;

const POINTS: &[&str] =
    &["at", "by", "from", "to", "offset", "along", "point", "normal", "on_a", "on_b", "velocity", "camera", "keep"];
const POINT_LISTS: &[&str] = &["segment", "polygon", "polyline"];

fn mirror(value: &mut Value, key: &str) {
    match value {
        Value::Object(entries) => {
            entries.iter_mut().for_each(|(key, value)| mirror(value, key));
            // What is seen turns from +x toward +y on either axis. An empty polygon has no first corner.
            if let Some(Value::Array(corners)) = entries.get_mut("polygon").filter(|_| key == "expect") {
                corners.get_mut(1..).unwrap_or_default().reverse();
            }
            if entries.get("op").is_some_and(|op| op == "world") {
                let was_up = entries.get("y_axis").is_some_and(|axis| axis == "up");
                entries.insert("y_axis".into(), json!(if was_up { "down" } else { "up" }));
            }
        }
        Value::Array(items) if POINTS.contains(&key) => items[1] = json!(-items[1].as_f64().unwrap()),
        Value::Array(items) => {
            items.iter_mut().for_each(|item| mirror(item, if POINT_LISTS.contains(&key) { "point" } else { "" }));
        }
        Value::Number(angle) if ["angle", "toward", "by"].contains(&key) => *value = json!(-angle.as_f64().unwrap()),
        _ => {}
    }
}

fn mirrored(line: &str) -> String {
    if !line.starts_with('{') {
        return line.into();
    }
    let mut step = serde_json::from_str(line).unwrap();
    mirror(&mut step, "");
    step.to_string()
}

fn all_hold(rewrite: fn(&str) -> String) {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes")).unwrap().collect();
    assert!(!files.is_empty());
    let mut faults = Vec::new();
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replies = replies(fs::read_to_string(&path).unwrap().lines().map(rewrite).collect::<Vec<_>>().join("\n"));
        assert!(replies.iter().any(Reply::has_expectation), "{} expects nothing", path.display());
        let fault = |reply: &Reply| Some(format!("{}:{}: {}", path.display(), reply.line(), reply.problem()?));
        faults.extend(replies.iter().filter_map(fault));
    }
    faults.dedup();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_worked_scenes_hold() {
    all_hold(str::to_owned);
}

#[test]
fn the_worked_scenes_hold_upside_down() {
    all_hold(mirrored);
}
