//! Small pieces of what is printed for people.

use std::borrow::Cow;

/// The text with its control characters spelt out, so that a name cannot steer a terminal or fake a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

/// "1 step", "2 steps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
