//! Bytes to text. The editors write UTF-8, but a file that has been through another program may not be.

use crate::error::{Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::events::Event;
use std::borrow::Cow;

/// A byte order mark decides, and then what XML declares.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let unmarked = match bytes {
        // Release 0.1 reads UTF-16 that has no mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => declared(bytes).unwrap_or(UTF_8),
    };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    if is_damaged {
        let line = line_at(text.as_bytes(), text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        let cause = format!("line {line} is not {} text: if this is a map, save it as UTF-8", encoding.name());
        return Err(Error::bad_file(cause));
    }
    Ok(text)
}

/// The line that a byte is on, from 1.
pub(super) fn line_at(bytes: &[u8], position: usize) -> usize {
    1 + bytes.iter().take(position).filter(|byte| **byte == b'\n').count()
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(&bytes[..bytes.len().min(200)]);
    let Event::Decl(declaration) = reader.read_event().ok()? else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}
