//! The text of one step, and what to say when it is not JSON.

use super::{Json, Keys};
use crate::refusal::{Result, excerpt};
use serde::de::IgnoredAny;
use std::ops::Range;
use std::sync::Arc;

/// A step as it was written, which is valid JSON. The steps inside a `repeat` share its text.
#[derive(Clone, Debug)]
pub(crate) struct StepText {
    line: u64,
    whole: Arc<String>,
    span: Range<u32>,
}

impl StepText {
    pub(super) fn new(line: u64, bytes: Vec<u8>) -> std::result::Result<StepText, String> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            let line = line + good.iter().filter(|&&byte| byte == b'\n').count() as u64;
            format!("line {line} is not valid Unicode (byte 0x{:02X}); save the scene as UTF-8", bad[0])
        })?;
        serde_json::from_str::<IgnoredAny>(&text).map_err(|error| explain(line, &text, &error))?;
        Ok(StepText { line, span: 0..text.len() as u32, whole: Arc::new(text) })
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn as_str(&self) -> &str {
        &self.whole[self.span.start as usize..self.span.end as usize]
    }

    pub fn keys(&self) -> Result<Keys<'_>> {
        Json::new(self.as_str()).keys()
    }

    /// Where a value that was read from this text lies.
    pub fn span_of(&self, value: Json) -> Range<u32> {
        let start = value.as_str().as_ptr().addr() - self.whole.as_ptr().addr();
        start as u32..(start + value.as_str().len()) as u32
    }

    pub fn part(&self, span: Range<u32>) -> StepText {
        StepText { span, ..self.clone() }
    }
}

fn explain(first_line: u64, text: &str, error: &serde_json::Error) -> String {
    let row = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let at = row.floor_char_boundary(error.column().saturating_sub(1));
    let start = row[..at].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "+-.\\".contains(c)).len();
    let (before, rest) = row.split_at(start);
    // The parser's own position counts from the start of the step, and not of the file.
    let message = error.to_string();
    let cause = hint(before, rest).or(message.split(" at line ").next()).unwrap_or_default();
    let line = first_line + error.line().saturating_sub(1) as u64;
    format!("not valid JSON on line {line}, at `{}`: {cause}", excerpt(rest.trim_end()))
}

/// The slips that people make, which the parser's own words would not point to.
fn hint(before: &str, rest: &str) -> Option<&'static str> {
    let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    Some(match rest.chars().next()? {
        '\'' | '‘' | '’' | '“' | '”' | '„' | '«' => "text goes in plain double quotes",
        '\\' => "a backslash in text is written twice; in a path, use /",
        '−' | '–' => "a minus sign is a plain -",
        '}' | ']' if before.trim_end().ends_with(',') => "there is a comma too many before this",
        _ if starts(&["NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"]) => "numbers must be finite",
        _ if starts(&["True", "False", "TRUE", "FALSE"]) => "true and false are in lower case",
        _ if starts(&["/*"]) => "comments start with # or //",
        '.' | '+' | '-' | '0'..='9' if before.trim_end().ends_with([':', '[', ',']) => {
            "numbers are written like 12, -0.5 or 1e3"
        }
        letter if letter.is_alphabetic() => "keys and text go in double quotes",
        _ => return None,
    })
}
