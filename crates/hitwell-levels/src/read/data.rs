//! Decodes a layer's cells a strip at a time, so that nothing is inflated past the size it declares and
//! that size is never an allocation.

use crate::error::{Error, Result, quoted};
use crate::model::{CellsWriter, STRIP};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::read::DecoderReader;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::borrow::Cow;
use std::io::Read;

/// The window that every zstd decoder is asked to support, whatever the size of the data.
const USUAL_ZSTD_WINDOW: u64 = 8 << 20;
const LARGEST_ZSTD_WINDOW: u64 = 128 << 20;
const STRIPS_A_READ: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

/// Whole numbers between commas or spaces.
pub(super) fn read_numbers(text: &str, count: usize, out: &mut CellsWriter) -> Result<()> {
    let bytes = text.as_bytes();
    let (mut strip, mut done, mut position) = ([0; STRIP], 0, 0);
    loop {
        while bytes.get(position).is_some_and(u8::is_ascii_whitespace) {
            position += 1;
        }
        if position == bytes.len() {
            break;
        }
        let (code, length) = number(&bytes[position..]).ok_or_else(|| not_a_cell(&text[position..], done))?;
        if done == count {
            return Err(too_long(count));
        }
        position += length;
        strip[done % STRIP] = code;
        done += 1;
        if done % STRIP == 0 {
            out.write(&strip)?;
        }
    }
    if done < count {
        return Err(too_short(done, count));
    }
    out.write(&strip[..done % STRIP])
}

/// The number at the start, and how far it is to the other side of its comma.
#[inline]
fn number(bytes: &[u8]) -> Option<(u32, usize)> {
    let (mut value, mut length) = (0_u64, 0);
    while let Some(digit @ b'0'..=b'9') = bytes.get(length).filter(|_| length < 16) {
        value = 10 * value + u64::from(digit - b'0');
        length += 1;
    }
    let value = u32::try_from(value).ok().filter(|_| length > 0)?;
    if bytes.get(length) == Some(&b',') {
        return Some((value, length + 1));
    }
    // A program that holds every number as a float writes 7 as 7.0.
    let rest = bytes[length..].strip_prefix(b".0").unwrap_or(&bytes[length..]);
    match rest.trim_ascii_start() {
        [b',', after @ ..] => Some((value, bytes.len() - after.len())),
        after if after.is_empty() || after.len() < rest.len() => Some((value, bytes.len() - after.len())),
        _ => None,
    }
}

pub(super) fn read_base64(
    text: &str,
    compression: Option<Compression>,
    count: usize,
    out: &mut CellsWriter,
) -> Result<()> {
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let engine = GeneralPurpose::new(&base64::alphabet::STANDARD, config);
    let text = without_spaces(text.trim());
    let Some(compression) = compression else {
        return read_words(&mut DecoderReader::new(text.as_bytes(), &engine), "base64", count, out);
    };
    let bytes = &engine.decode(text.as_bytes()).map_err(|error| damaged("base64", error))?[..];
    match compression {
        Compression::Zlib => read_words(&mut ZlibDecoder::new(bytes), "zlib", count, out),
        Compression::Gzip => read_words(&mut GzDecoder::new(bytes), "gzip", count, out),
        Compression::Zstd => read_zstd(bytes, count, out),
    }
}

fn without_spaces(text: &str) -> Cow<'_, str> {
    // The least byte is found a vector at a time, which a search that may stop early is not.
    let may_have_spaces = text.bytes().fold(u8::MAX, u8::min) <= b' ';
    if may_have_spaces { text.split_ascii_whitespace().collect() } else { text.into() }
}

fn read_zstd(bytes: &[u8], count: usize, out: &mut CellsWriter) -> Result<()> {
    // The decoder fills its window before it gives anything out.
    let window = (4 * count as u64).next_power_of_two().clamp(USUAL_ZSTD_WINDOW, LARGEST_ZSTD_WINDOW);
    let mut stream =
        StreamingDecoder::new_with_max_window_size(bytes, window).map_err(|error| damaged("zstd", error))?;
    read_words(&mut stream, "zstd", count, out)?;
    let frame = stream.into_frame_decoder();
    match frame.get_checksum_from_data() {
        Some(stored) if Some(stored) != frame.get_calculated_checksum() => {
            Err(damaged("zstd", "its checksum is wrong"))
        }
        _ => Ok(()),
    }
}

fn read_words(source: &mut dyn Read, format: &str, count: usize, out: &mut CellsWriter) -> Result<()> {
    let (mut bytes, mut strip, mut done) = (Vec::new(), [0; STRIP], 0);
    loop {
        // One byte past the end shows data that is too long, and makes the decoder test its checksum.
        let wanted = (count - done).min(STRIP * STRIPS_A_READ);
        bytes.clear();
        bytes.reserve(4 * wanted);
        source.take((4 * wanted as u64).max(1)).read_to_end(&mut bytes).map_err(|error| damaged(format, error))?;
        if wanted == 0 {
            return if bytes.is_empty() { Ok(()) } else { Err(too_long(count)) };
        }
        if bytes.len() < 4 * wanted {
            return Err(too_short(done + bytes.len() / 4, count));
        }
        for words in bytes.as_chunks().0.chunks(STRIP) {
            strip.iter_mut().zip(words).for_each(|(code, word)| *code = u32::from_le_bytes(*word));
            out.write(&strip[..words.len()])?;
        }
        done += wanted;
    }
}

fn not_a_cell(text: &str, before: usize) -> Error {
    let word = quoted(text.split([',', '\n', '\r']).next().unwrap_or_default());
    Error::bad_file(format!(
        "number {} of the data is {word}, but must be a whole number from 0 to 4294967295",
        before + 1
    ))
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::bad_file(format!("the {format} data cannot be decoded: {cause}"))
}

fn too_short(found: usize, count: usize) -> Error {
    Error::bad_file(format!("the data ends after {found} of {count} cells"))
}

fn too_long(count: usize) -> Error {
    Error::bad_file(format!("the data goes on past the {count} cells that are declared"))
}
