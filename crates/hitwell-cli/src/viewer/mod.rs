//! The replay page: a scene's steps and what each changed, as data beside the script that shows them.
//!
//! The page does no collision of its own. `page/types.js` describes the data.

mod changes;
mod data;
mod looks;
mod sources;
mod trails;

use crate::describe::{asked, describe, events};
use crate::picture::css_color;
use crate::source::Scene;
use changes::Shown;
use data::{inert, list, object};
use hitwell::Role;
use hitwell_scene::for_cli::{Value, answer};
use hitwell_scene::{Outcome, Reply};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use trails::trails;

/// Browsers cannot hold much more in one string.
const MAX_DATA: usize = 256 << 20;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each module comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("page/history.js"),
    include_str!("page/shapes.js"),
    include_str!("page/grid.js"),
    include_str!("page/film.js"),
    include_str!("page/dom.js"),
    include_str!("page/camera.js"),
    include_str!("page/gestures.js"),
    include_str!("page/pen.js"),
    include_str!("page/picking.js"),
    include_str!("page/trails.js"),
    include_str!("page/paint.js"),
    include_str!("page/filter.js"),
    include_str!("page/list.js"),
    include_str!("page/inspector.js"),
    include_str!("page/timeline.js"),
    include_str!("page/keys.js"),
    include_str!("page/main.js"),
];

#[derive(Default)]
pub struct Film {
    /// The steps so far as JSON, with commas between them.
    steps: String,
    shown: Shown,
    /// Whether the last step was refused, and so ended the run.
    pub is_cut_short: bool,
}

impl Film {
    /// Adds the step that the scene has just run.
    pub fn add(&mut self, scene: &Scene, reply: &Reply, ticks: u64) -> Result<(), String> {
        let (asked, answer) = (asked(reply), answer(reply));
        let op = reply.op().filter(|_| answer.get("error").is_none());
        let trails = op.and_then(|_| trails(scene, &self.shown, reply, &asked)).unwrap_or_default();
        if op == Some("load") {
            self.shown.sources.add(scene, MAX_DATA - self.steps.len()).ok_or_else(too_large)?;
        }
        let changes = op.map(|op| self.shown.follow(scene, op, &asked, answer)).unwrap_or_default();
        let events = events(answer).map(list).collect();
        let text = match reply.outcome() {
            Outcome::Refused => "refused".into(),
            _ => describe(reply, &asked, ticks),
        };
        let step = object([
            ("line", reply.line().into()),
            ("op", op.into()),
            ("text", text.into()),
            ("note", asked.get("note").and_then(Value::as_text).into()),
            ("problem", reply.problem().into()),
            ("events", Value::List(events)),
            ("trails", Value::List(trails)),
            ("changes", Value::List(changes)),
        ]);
        if !self.steps.is_empty() {
            self.steps.push_str(",\n");
        }
        self.steps.push_str(&inert(&step));
        if self.steps.len() > MAX_DATA { Err(too_large()) } else { Ok(()) }
    }

    pub fn write_page(&self, path: &Path, title: &str, summary: &str) -> io::Result<()> {
        let roles = [Role::Solid, Role::Sensor, Role::OneWay, Role::Overlapping];
        let colors = roles.map(|role| format!("--{}: {};", role.name(), css_color(role.color())));
        let style = format!("{STYLE}:root {{ {} }}", colors.join(" "));
        // In one script the modules need no imports, and could not fetch any.
        let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
        let page = PAGE.replace("/*style*/", &style).replace("/*script*/", &lines.collect::<Vec<_>>().join("\n"));
        let (head, tail) = page.split_once("/*data*/").expect("the page has a place for its data");
        let (title, summary, steps) = (inert(&title.into()), inert(&summary.into()), &self.steps);
        let about = format!(r#""title":{title},"summary":{summary},"is_cut_short":{}"#, self.is_cut_short);
        write!(File::create(path)?, "{head}{{{about},\"steps\":[\n{steps}]}}{tail}")
    }
}

fn too_large() -> String {
    format!("the page would pass its limit of {} MiB; view a shorter scene", MAX_DATA >> 20)
}
