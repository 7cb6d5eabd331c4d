//! Says what the slip is in a step that is not JSON.

use crate::refusal::excerpt;
use serde::de::IgnoredAny;

/// `line` is where the step starts.
pub(super) fn check(line: u64, text: &str) -> Result<(), String> {
    serde_json::from_str::<IgnoredAny>(text).map(drop).map_err(|error| explain(line, text, &error))
}

fn explain(first_line: u64, text: &str, error: &serde_json::Error) -> String {
    let starts = text.bytes().enumerate().filter(|&(_, byte)| byte == b'\n').map(|(end, _)| end + 1);
    let row =
        text[starts.take(error.line().saturating_sub(1)).last().unwrap_or(0)..].lines().next().unwrap_or_default();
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
