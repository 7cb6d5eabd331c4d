//! Says in a sentence what a step did. The sentence is made from its keys and its reply's, so few steps need their own code.

use crate::text::counted;
use hitwell_scene::Reply;
use hitwell_scene::for_cli::{self, Value, answer};
use std::fmt::{self, Display};

/// The keys of a step that are too long to be worth reading again.
const UNREAD: &[&str] = &["op", "expect", "expect_within", "colliders", "tiles", "data"];
/// Keys that say what a step acts on, and so need no label.
const SUBJECTS: &[&str] = &["actor", "collider", "a", "b", "name", "file"];
/// Keys that need no comma before them.
const PREPOSITIONS: &[&str] = &["at", "by", "from", "to", "on", "along", "within"];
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
                [Value::Object(_), ..] => f.write_str(&listed(items.iter().map(Plain), "; ")),
                _ => f.write_str(&listed(items.iter().map(Plain), ", ")),
            },
            Value::Object(_) => match self.0.get("name") {
                Some(name) => Plain(name).fmt(f),
                None => f.write_str(phrase(self.0).trim_start_matches([',', ' '])),
            },
            other => other.fmt(f),
        }
    }
}

/// The keys of the step that a reply answers.
pub fn asked(reply: &Reply) -> Value {
    let keys = for_cli::keys(reply);
    for_cli::asked(reply, &keys.iter().map(String::as_str).filter(|key| !UNREAD.contains(key)).collect::<Vec<_>>())
}

/// `asked` holds the step's own keys, and `ticks` counts the ticks up to and with this step.
pub fn describe(reply: &Reply, asked: &Value, ticks: u64) -> String {
    let (op, answer) = (reply.op().unwrap_or("step"), answer(reply));
    if let Some(error) = answer.get("error") {
        return format!("{op} refused: {}", Plain(error));
    }
    let [actor, at, by] =
        [asked.get("actor"), answer.get("at"), answer.get("by")].map(|value| Plain(value.unwrap_or(&Value::Null)));
    match op {
        "tick" if events(answer).next().is_none() => format!("tick {ticks}: no events"),
        "tick" => format!("tick {ticks}"),
        "push_out" if answer.get("stuck") == Some(&Value::Bool(false)) => format!("push {actor} out by {by} to {at}"),
        "load" => format!("load {}: {}", Plain(asked.get("file").unwrap_or(&Value::Null)), loaded(answer)),
        "move_all" => moved_together(items(asked, "moves"), items(answer, "moves")),
        _ if answer.entries().all(|(key, _)| key == "failed") => format!("{op}{}", phrase(asked)),
        _ => format!("{op}{}: {}", phrase(asked), results(answer)),
    }
}

/// `2 actors and 1 marker; layer:Ground is solid (31 cells)`, and any warnings.
fn loaded(answer: &Value) -> String {
    let [actors, markers] = ["actors", "markers"].map(|key| items(answer, key).len() as u64);
    let picks = items(answer, "picks").iter().map(|pick| {
        let text = |key| pick.get(key).and_then(Value::as_text);
        let role = match text("role") {
            Some("one_way") => "one-way",
            Some("sensor") => "a sensor",
            _ => "solid",
        };
        let amount = |(key, noun)| match pick.get(key) {
            Some(&Value::Integer(count @ 1..)) => Some(counted(count, noun)),
            _ => None,
        };
        let amounts: Vec<_> = [("cells", "cell"), ("objects", "object")].into_iter().filter_map(amount).collect();
        let amounts = if amounts.is_empty() { String::new() } else { format!(" ({})", amounts.join(", ")) };
        let verb = if text("reason").is_some() { "is guessed to be" } else { "is" };
        format!("{} {verb} {role}{amounts}", text("selector").unwrap_or_default())
    });
    let warnings = items(answer, "warnings").iter().map(|warning| format!("warning: {}", Plain(warning)));
    let counts = format!("{} and {}", counted(actors, "actor"), counted(markers, "marker"));
    listed([counts].into_iter().chain(picks).chain(warnings).collect::<Vec<_>>().iter(), "; ")
}

/// `move 2 actors together: ball to (15, 0), meeting wall/0; bat to (3, 4)`.
fn moved_together(moves: &[Value], replies: &[Value]) -> String {
    let each = moves.iter().zip(replies).map(|(asked, answer)| {
        let [actor, at] = [asked.get("actor"), answer.get("at")].map(|value| Plain(value.unwrap_or(&Value::Null)));
        let met = hits(answer).iter().filter_map(|hit| hit.get("collider")?.as_text()).collect::<Vec<_>>();
        format!("{actor} to {at}{}{}", if met.is_empty() { "" } else { ", meeting " }, listed(met.iter(), ", "))
    });
    let colon = if moves.is_empty() { "" } else { ": " };
    format!("move {} together{colon}{}", counted(replies.len() as u64, "actor"), listed(each, "; "))
}

/// The list under a key, or an empty one.
pub fn items<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object.get(key).map_or(&[], Value::items)
}

/// An object's keys as words to follow a verb: ` hero by (3, 0), mode walk`.
fn phrase(object: &Value) -> String {
    let words = |(key, value)| match key {
        "note" => String::new(),
        _ if SUBJECTS.contains(&key) => format!(" {}", Plain(value)),
        _ if PREPOSITIONS.contains(&key) => format!(" {}", labelled(key, value)),
        _ => format!(", {}", labelled(key, value)),
    };
    let (close, rest): (Vec<_>, Vec<_>) = object.entries().map(words).partition(|words| words.starts_with(' '));
    close.concat() + &rest.concat()
}

/// The keys of a reply that have something to say.
fn results(answer: &Value) -> String {
    let is_blank =
        |value: &Value| matches!(value, Value::Null | Value::Bool(false)) || *value == Value::List(Vec::new());
    let told = answer.entries().filter(|&(key, value)| key != "failed" && !is_blank(value));
    let told: Vec<_> = told.map(|(key, value)| labelled(key, value)).collect();
    if told.is_empty() { "nothing".into() } else { told.join("; ") }
}

fn labelled(key: &str, value: &Value) -> String {
    if *value == Value::Bool(true) { key.into() } else { format!("{key} {}", Plain(value)) }
}

/// The hits in a reply, whether it has a list of them or at most one.
pub fn hits(answer: &Value) -> &[Value] {
    match answer.get("hit") {
        Some(hit @ Value::Object(_)) => std::slice::from_ref(hit),
        _ => items(answer, "hits"),
    }
}

/// The type and the two colliders of each event in a reply.
pub fn events(answer: &Value) -> impl Iterator<Item = [&str; 3]> {
    items(answer, "events")
        .iter()
        .map(|event| ["type", "a", "b"].map(|key| event.get(key).and_then(Value::as_text).unwrap_or_default()))
}

fn listed(mut items: impl ExactSizeIterator<Item: Display>, separator: &str) -> String {
    let shown = items.by_ref().take(LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(separator);
    match items.len() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}
