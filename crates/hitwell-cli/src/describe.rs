//! Says in a sentence what a step did.

use hitwell_scene::Reply;
use hitwell_scene::for_cli::{self, Value, answer};
use std::fmt::{self, Display};

/// The keys of a step that its sentence, or a viewer, may use.
const ASKED: &[&str] = &[
    "note", "actor", "collider", "a", "b", "at", "angle", "by", "from", "to", "mode", "preview", "kind", "tag", "cell",
    "name", "file", "y_axis",
];
/// The most items of a list that a sentence spells out.
const LISTED: usize = 12;

/// A value without JSON's punctuation.
struct Plain<'a>(&'a Value);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Null => f.write_str("nothing"),
            Value::Text(text) => f.write_str(text),
            Value::Number(0.0) => f.write_str("0"),
            Value::List(items) => match &items[..] {
                [] => f.write_str("nothing"),
                [x @ (Value::Number(_) | Value::Integer(_)), y] => write!(f, "({}, {})", Plain(x), Plain(y)),
                _ => f.write_str(&listed(items, ", ", |item| Plain(item).to_string())),
            },
            Value::Object(_) => match self.0.get("name") {
                Some(name) => Plain(name).fmt(f),
                None => self.0.fmt(f),
            },
            other => other.fmt(f),
        }
    }
}

/// An object's keys, for use in a sentence.
#[derive(Clone, Copy)]
struct Words<'a>(&'a Value);

impl<'a> Words<'a> {
    fn get(self, key: &str) -> Plain<'a> {
        Plain(self.0.get(key).unwrap_or(&Value::Null))
    }

    fn is(self, key: &str) -> bool {
        self.0.get(key) == Some(&Value::Bool(true))
    }

    /// The value behind a lead-in, or no text if there is nothing under the key.
    fn after(self, lead: &str, key: &str) -> String {
        match self.get(key).0 {
            Value::Null => String::new(),
            Value::List(items) if items.is_empty() => String::new(),
            value => format!("{lead}{}", Plain(value)),
        }
    }

    fn when(self, key: &str, text: &'static str) -> &'static str {
        if self.is(key) { text } else { "" }
    }
}

/// The keys of the step that a reply answers.
pub fn asked(reply: &Reply) -> Value {
    for_cli::asked(reply, ASKED)
}

/// `asked` holds the step's own keys, and `ticks` counts the ticks up to and with this step.
pub fn describe(reply: &Reply, asked: &Value, ticks: u64) -> String {
    let (step, got) = (Words(asked), Words(answer(reply)));
    let (op, actor) = (reply.op().unwrap_or("step"), step.get("actor"));
    if let Some(error) = answer(reply).get("error") {
        return format!("{op} refused: {}", Plain(error));
    }
    let pose = || format!("{}{}", step.after(" at ", "at"), step.after(" turned to ", "angle"));
    match op {
        "world" => format!("new world{}", step.after(", y pointing ", "y_axis")),
        "spawn" => format!("spawn {actor}{}{}", pose(), step.after(", ", "kind")),
        "place" => format!("place {actor}{}", pose()),
        "attach" => format!("attach a collider{} to {actor}", Words(step.get("collider").0).after(" called ", "name")),
        "set_tile" => format!("set_tile {} {} to '{}'", step.get("collider"), step.get("cell"), step.get("to")),
        "get" => {
            let overlaps = got.get("overlaps");
            format!("{actor} is at {}, angle {}, and overlaps {overlaps}", got.get("at"), got.get("angle"))
        }
        "tick" if got.get("events").0.items().is_empty() => format!("tick {ticks}: no events"),
        "tick" => format!("tick {ticks}"),
        "move" => describe_move(step, got),
        "move_platform" => {
            let others = got.after("; moves ", "moved") + &got.after("; crushes ", "crushed");
            format!("move platform {actor} by {} to {}{others}", step.get("by"), got.get("at"))
        }
        "push_out" if got.is("stuck") => format!("push {actor} out: stuck at {}", got.get("at")),
        "push_out" => format!("push {actor} out by {} to {}", got.get("by"), got.get("at")),
        "ray" | "cast" => {
            let met = hits(answer(reply));
            let met = if met.is_empty() { "nothing".into() } else { listed(met, "; ", describe_hit) };
            format!("{op} from {} to {} hits {met}", step.get("from"), step.get("to"))
        }
        "point" | "region" => format!("{op} at {} overlaps {}", step.get("at"), got.get("colliders")),
        "nearest" => {
            let place = got.after(" at ", "point") + &got.after(", distance ", "distance");
            format!("nearest to {} is {}{place}", step.get("at"), got.get("collider"))
        }
        "draw" => format!("draw {}", step.get("to")),
        _ => {
            let subjects = ["actor", "collider", "a", "b", "kind", "tag", "name", "file"];
            let subjects: String = subjects.map(|key| step.after(" ", key)).concat();
            let keys = answer(reply).entries().filter(|&(key, _)| key != "failed");
            let keys: Vec<_> = keys.map(|(key, value)| format!("{key} {}", Plain(value))).collect();
            format!("{op}{subjects}{}{}", if keys.is_empty() { "" } else { ": " }, keys.join("; "))
        }
    }
}

/// The hits in a reply, whether it has a list of them or at most one.
pub fn hits(answer: &Value) -> &[Value] {
    match answer.get("hit") {
        Some(hit @ Value::Object(_)) => std::slice::from_ref(hit),
        _ => answer.get("hits").map_or(&[], Value::items),
    }
}

/// The type and the two colliders of each event in a reply.
pub fn events(answer: &Value) -> impl Iterator<Item = [&str; 3]> {
    let events = answer.get("events").map_or(&[][..], Value::items);
    events.iter().map(|event| ["type", "a", "b"].map(|key| event.get(key).and_then(Value::as_text).unwrap_or_default()))
}

fn describe_move(step: Words, got: Words) -> String {
    let mut text = format!(
        "{}{} {} by {} to {}",
        step.when("preview", "preview: "),
        step.0.get("mode").and_then(Value::as_text).unwrap_or("slide"),
        step.get("actor"),
        step.get("by"),
        got.get("at"),
    );
    text += got.when("stuck", ", stuck");
    text += got.when("floor", ", on a floor");
    text += got.when("wall", ", against a wall");
    text += got.when("ceiling", ", under a ceiling");
    if let met @ [_, ..] = hits(got.0) {
        text += &format!("; hits {}", listed(met, "; ", describe_hit));
    }
    text + &got.after("; shoves ", "moved")
}

fn describe_hit(hit: &Value) -> String {
    let hit = Words(hit);
    let (cell, distance) = (hit.after(" cell ", "cell"), hit.after(", distance ", "distance"));
    format!("{}{cell} at {}, normal {}{distance}", hit.get("collider"), hit.get("point"), hit.get("normal"))
}

fn listed(items: &[Value], separator: &str, say: impl Fn(&Value) -> String) -> String {
    let shown = items.iter().take(LISTED).map(say).collect::<Vec<_>>().join(separator);
    match items.len().saturating_sub(LISTED) {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}
