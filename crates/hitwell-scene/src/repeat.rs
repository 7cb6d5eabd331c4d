//! Plays out a `repeat` one step at a time, in memory that follows its text and not its count.

use crate::limits::MAX_REPEATED_STEPS;
use crate::read::Json;
use crate::refusal::{Refusal, Result, Under};
use schemars::JsonSchema;
use serde::Deserialize;
use std::ops::Range;

pub(crate) const OP: &str = "repeat";

/// Runs its steps a number of times. Each of them replies.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct RepeatKeys<'a> {
    #[serde(borrow)]
    #[schemars(with = "u64", extend("maximum" = MAX_REPEATED_STEPS))]
    times: Json<'a>,
    #[schemars(with = "Vec<bool>", extend("items" = {"$ref": "#/$defs/step"}))]
    steps: Json<'a>,
}

/// Nested repeats, laid out flat. Every loop runs at least one step, so finding the next is quick.
enum Item {
    /// Where its text is in the repeat's.
    Step(Range<u32>),
    Open {
        times: u32,
    },
    Close,
}

pub(crate) struct Repeat {
    pub line: u64,
    text: String,
    items: Vec<Item>,
    next: usize,
    /// For each loop that has begun: where its body starts, and how many more times it runs.
    loops: Vec<(usize, u32)>,
}

impl Repeat {
    pub fn new(line: u64, text: String) -> Result<Repeat> {
        let mut items = Vec::new();
        add_step(&mut items, &text, Json(&text))?;
        Ok(Repeat { line, text, items, next: 0, loops: Vec::new() })
    }
}

pub(crate) fn is_repeat(step: Json) -> Result<bool> {
    Ok(step.entries()?.any(|(key, value)| key.is_word("op") && value.is_word(OP)))
}

/// Lays out a step that is part of `text`, and says how many steps it runs.
fn add_step(items: &mut Vec<Item>, text: &str, step: Json) -> Result<u64> {
    // There may be millions, so the keys of a step that is no repeat are left until it runs.
    if !is_repeat(step)? {
        let start = step.0.as_ptr().addr() - text.as_ptr().addr();
        items.push(Item::Step(start as u32..(start + step.0.len()) as u32));
        return Ok(1);
    }
    let mut keys = step.keys()?;
    if let Some(key) = ["expect", "expect_within"].into_iter().find(|key| keys.find(key).is_some()) {
        return Err(Refusal::new("a repeat has no reply of its own; put this on the steps inside it").under(key));
    }
    keys.take("op", Json::text)?;
    keys.take("note", Json::text)?;
    let RepeatKeys { times, steps } = keys.rest()?;
    let times = times.whole(MAX_REPEATED_STEPS).under("times")?;
    let (start, mut count) = (items.len(), 0);
    items.push(Item::Open { times: times as u32 });
    let add = |inner| {
        count += times * add_step(items, text, inner)?;
        if count > MAX_REPEATED_STEPS {
            return Err(Refusal::new(format!("this repeat is past the limit of {MAX_REPEATED_STEPS} steps")));
        }
        Ok(())
    };
    steps.each(add).under("steps")?;
    match count {
        0 => items.truncate(start),
        _ => items.push(Item::Close),
    }
    Ok(count)
}

impl Iterator for Repeat {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        loop {
            let item = self.items.get(self.next)?;
            self.next += 1;
            match item {
                Item::Step(range) => return Some(self.text[range.start as usize..range.end as usize].into()),
                Item::Open { times } => self.loops.push((self.next, times - 1)),
                Item::Close => {
                    if let Some((body, left @ 1..)) = self.loops.pop() {
                        self.loops.push((body, left - 1));
                        self.next = body;
                    }
                }
            }
        }
    }
}
