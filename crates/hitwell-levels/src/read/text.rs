//! Bytes to text. The editors write UTF-8, but a file that has been through another program may not be.

use crate::error::{Error, Result};
use std::borrow::Cow;

/// What Windows-1252 has where Latin-1 has control codes.
const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ if declares_latin(bytes) => Ok(bytes.iter().map(|byte| windows_1252(*byte)).collect()),
        _ => utf8(bytes),
    }
}

/// The line that a byte is on, from 1.
pub(super) fn line_at(bytes: &[u8], position: usize) -> usize {
    1 + bytes.iter().take(position).filter(|byte| **byte == b'\n').count()
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let line = line_at(bytes, error.valid_up_to());
        Error::bad_file(format!("line {line} is not UTF-8 text: if this is a map, save it as UTF-8"))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>> {
    let text: Option<String> =
        char::decode_utf16(bytes.as_chunks().0.iter().map(|pair| unit(*pair))).map(|letter| letter.ok()).collect();
    text.map(Cow::Owned).ok_or_else(|| Error::bad_file("it is neither UTF-8 nor UTF-16 text"))
}

fn declares_latin(bytes: &[u8]) -> bool {
    let start = bytes[..bytes.len().min(100)].split(|byte| *byte == b'>').next().unwrap_or_default();
    let start = String::from_utf8_lossy(start).to_ascii_lowercase().replace('\'', "\"");
    start.starts_with("<?xml")
        && ["iso-8859-1\"", "latin1\"", "latin-1\"", "1252\""].iter().any(|name| start.contains(name))
}

fn windows_1252(byte: u8) -> char {
    let extra = byte.checked_sub(0x80).and_then(|index| WINDOWS_EXTRAS.chars().nth(index.into()));
    extra.unwrap_or(char::from(byte))
}
