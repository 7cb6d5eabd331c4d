//! Plays out a `repeat` one step at a time, in memory that follows its text and not its count.

use crate::limits::MAX_REPEATED_STEPS;
use crate::read::{Json, Keys, StepText};
use crate::refusal::{Refusal, Result};
use std::mem;

pub(crate) const OP: &str = "repeat";
pub(crate) const KEYS: &[&str] = &["op", "times", "steps", "note"];

/// Nested repeats, laid out flat. Every loop runs at least one step, so finding the next is quick.
enum Item {
    /// So many steps in a row, none of them a repeat, from this place in the text.
    Steps {
        start: u32,
        count: u32,
    },
    Open {
        times: u32,
    },
    Close,
}

pub(crate) struct Repeat {
    text: StepText,
    items: Vec<Item>,
    next: usize,
    /// Where the next of the steps in a row starts, and how many are left.
    row: (u32, u32),
    /// For each loop that has begun: where its body starts, and how many more times it runs.
    loops: Vec<(usize, u32)>,
}

impl Repeat {
    pub fn is_asked_by(step: &Keys) -> bool {
        matches!(step.get("op", Ok), Ok(Some(op)) if op.is_word(OP))
    }

    /// `step` holds the keys of `text`.
    pub fn new(text: &StepText, step: &Keys) -> Result<Repeat> {
        let mut repeat = Repeat { text: text.clone(), items: Vec::new(), next: 0, row: (0, 0), loops: Vec::new() };
        repeat.lay_out(step)?;
        Ok(repeat)
    }

    /// Adds a loop, and says how many steps it runs.
    fn lay_out(&mut self, step: &Keys) -> Result<u64> {
        step.only(&[KEYS]).map_err(|why| match ["expect", "expect_within"].into_iter().find(|key| step.has(key)) {
            Some(key) => Refusal::new("a repeat has no reply of its own; put this on the steps inside it").under(key),
            None => why,
        })?;
        step.get("note", Json::text)?;
        let times = step.need("times", |json| json.whole(MAX_REPEATED_STEPS))?;
        let start = self.items.len();
        self.items.push(Item::Open { times: times as u32 });
        let (mut count, mut is_in_row) = (0, false);
        step.need("steps", |steps| {
            steps.each(|inner| {
                count += self.add(inner, &mut is_in_row)?;
                if count * times > MAX_REPEATED_STEPS {
                    return Err(Refusal::new(format!("this repeat is past the limit of {MAX_REPEATED_STEPS} steps")));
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

    /// `is_in_row` is whether the step before it in its list is no repeat.
    #[inline]
    fn add(&mut self, inner: Json, is_in_row: &mut bool) -> Result<u64> {
        // There may be millions, so the keys of any other step are left until it runs.
        let (mut entries, may_repeat) = (inner.entries()?, inner.as_str().len() >= r#"{"op":"repeat"}"#.len());
        if may_repeat && entries.any(|(key, value)| key.is_word("op") && value.is_word(OP)) {
            *is_in_row = false;
            return self.lay_out(&inner.keys()?);
        }
        match (mem::replace(is_in_row, true), self.items.last_mut()) {
            (true, Some(Item::Steps { count, .. })) => *count += 1,
            _ => self.items.push(Item::Steps { start: inner.start(), count: 1 }),
        }
        Ok(1)
    }
}

impl Iterator for Repeat {
    type Item = StepText;

    fn next(&mut self) -> Option<StepText> {
        while self.row.1 == 0 {
            let item = self.items.get(self.next)?;
            self.next += 1;
            match *item {
                Item::Steps { start, count } => self.row = (start, count),
                Item::Open { times } => self.loops.push((self.next, times - 1)),
                Item::Close => {
                    if let Some((body, left @ 1..)) = self.loops.pop() {
                        self.loops.push((body, left - 1));
                        self.next = body;
                    }
                }
            }
        }
        let step = self.text.part(self.row.0);
        self.row = (step.next_start(), self.row.1 - 1);
        Some(step)
    }
}
