//! Plays out a `repeat` one step at a time, in memory that follows its text and not its count.

use crate::read::{Json, Keys, Kind, StepText};
use crate::refusal::{Refusal, Result};
use std::ops::Range;

const MAX_STEPS: u64 = 100_000_000;
pub(crate) const KEYS: &[&str] = &["op", "times", "steps", "note"];

/// Nested repeats, laid out flat. Every loop runs at least one step, so finding the next is quick.
enum Item {
    Step(Range<u32>),
    Open { times: u32 },
    Close,
}

pub(crate) struct Repeat {
    text: StepText,
    items: Vec<Item>,
    next: usize,
    /// For each loop that has begun: where its body starts, and how many more times it runs.
    loops: Vec<(usize, u32)>,
}

impl Repeat {
    pub fn is_asked_by(step: &Keys) -> bool {
        matches!(step.get("op", Json::text), Ok(Some(op)) if op == "repeat")
    }

    /// `step` holds the keys of `text`.
    pub fn new(text: &StepText, step: &Keys) -> Result<Repeat> {
        let mut repeat = Repeat { text: text.clone(), items: Vec::new(), next: 0, loops: Vec::new() };
        repeat.lay_out(step)?;
        Ok(repeat)
    }

    /// Adds a loop, and says how many steps it runs.
    fn lay_out(&mut self, step: &Keys) -> Result<u64> {
        if let Some(key) = ["expect", "expect_within"].into_iter().find(|key| step.has(key)) {
            return Err(Refusal::new("a repeat has no reply of its own; put this on the steps inside it").under(key));
        }
        step.only(&[KEYS])?;
        step.get("note", Json::text)?;
        let times = step.need("times", |json| json.whole(MAX_STEPS))?;
        let start = self.items.len();
        self.items.push(Item::Open { times: times as u32 });
        let mut count = 0;
        step.need("steps", |steps| {
            steps.each(|inner| {
                count += self.add(inner)?;
                if count * times > MAX_STEPS {
                    return Err(Refusal::new(format!("this repeat is past the limit of {MAX_STEPS} steps")));
                }
                Ok(())
            })
        })?;
        match count * times {
            0 => self.items.truncate(start),
            _ => self.items.push(Item::Close),
        }
        Ok(count * times)
    }

    fn add(&mut self, inner: Json) -> Result<u64> {
        // Most steps can be told from a repeat without reading their keys.
        let may_repeat = inner.as_str().contains("repeat") || inner.as_str().contains('\\');
        if may_repeat || inner.kind() != Kind::Object {
            let keys = inner.keys()?;
            if Repeat::is_asked_by(&keys) {
                return self.lay_out(&keys);
            }
        }
        self.items.push(Item::Step(self.text.span_of(inner)));
        Ok(1)
    }
}

impl Iterator for Repeat {
    type Item = StepText;

    fn next(&mut self) -> Option<StepText> {
        loop {
            let item = self.items.get(self.next)?;
            self.next += 1;
            match item {
                Item::Step(span) => return Some(self.text.part(span.clone())),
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
