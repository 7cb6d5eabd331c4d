//! Gives a scene's bytes as UTF-8 with plain line ends, however it was saved, without reading ahead of a pipe.

use std::io::{self, ErrorKind, Read};

const CHUNK: usize = 64 << 10;
/// So many code units are narrowed at once, if all are ASCII.
const BLOCK: usize = 64;
/// Stands for a broken UTF-16 character. It is never part of UTF-8, so the step that holds it is refused.
const BROKEN: u8 = 0xff;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
    Utf32Little,
    Utf32Big,
}

impl Encoding {
    /// A scene starts with a byte order mark or with ASCII, so its first four bytes tell.
    fn of(start: &[u8]) -> Encoding {
        match start {
            [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => Encoding::Utf32Little,
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => Encoding::Utf32Big,
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        }
    }
}

pub(super) struct Decoder<R> {
    input: R,
    encoding: Option<Encoding>,
    /// Read, but not yet decoded.
    raw: Vec<u8>,
    chunk: Box<[u8]>,
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Decoder<R> {
        Decoder { input, encoding: None, raw: Vec::new(), chunk: vec![0; CHUNK].into(), after_return: false }
    }

    /// Adds what the input has ready to `text`, and says whether more may follow.
    pub fn read(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let count = loop {
            match self.input.read(&mut self.chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.raw.extend_from_slice(&self.chunk[..count]);
        let is_open = count > 0;
        let is_plain = matches!(self.raw[..], [1..0x80, 1..=0xff, ..]);
        if self.encoding.is_none() && self.raw.len() < 4 && is_open && !is_plain {
            return Ok(true);
        }
        let start = text.len();
        match *self.encoding.get_or_insert_with(|| Encoding::of(&self.raw)) {
            Encoding::Utf8 => text.append(&mut self.raw),
            Encoding::Utf16Little => narrow(&mut self.raw, text, |unit| u16::from_le_bytes(unit).into()),
            Encoding::Utf16Big => narrow(&mut self.raw, text, |unit| u16::from_be_bytes(unit).into()),
            Encoding::Utf32Little => narrow(&mut self.raw, text, u32::from_le_bytes),
            Encoding::Utf32Big => narrow(&mut self.raw, text, u32::from_be_bytes),
        }
        if !is_open && !self.raw.is_empty() {
            text.push(BROKEN);
        }
        self.unify_line_ends(text, start);
        Ok(is_open)
    }

    fn unify_line_ends(&mut self, text: &mut Vec<u8>, start: usize) {
        let new = &mut text[start..];
        if !self.after_return && !new.contains(&b'\r') {
            return;
        }
        // It has no branches, since a line may be as short as its end.
        let (mut kept, mut after_return) = (0, self.after_return);
        for at in 0..new.len() {
            let byte = new[at];
            new[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(after_return & (byte == b'\n')));
            after_return = byte == b'\r';
        }
        self.after_return = after_return;
        text.truncate(start + kept);
    }
}

/// Moves the whole characters in `raw`, whose code units have `WIDTH` bytes, to `text`.
fn narrow<const WIDTH: usize>(raw: &mut Vec<u8>, text: &mut Vec<u8>, value: impl Fn([u8; WIDTH]) -> u32) {
    let mut units = raw.as_chunks().0;
    // Half of a pair waits for the other half.
    if let [whole @ .., last] = units
        && let 0xd800..0xdc00 = value(*last)
    {
        units = whole;
    }
    let mut at = 0;
    while at < units.len() {
        let block = &units[at..units.len().min(at + BLOCK)];
        if block.iter().fold(0, |bits, &unit| bits | value(unit)) < 0x80 {
            text.extend(block.iter().map(|&unit| value(unit) as u8));
            at += block.len();
            continue;
        }
        let end = at + block.len();
        while at < end {
            let unit = value(units[at]);
            let pair = units.get(at + 1).and_then(|&low| joined(unit, value(low)));
            push(text, pair.unwrap_or(unit));
            at += 1 + usize::from(pair.is_some());
        }
    }
    raw.drain(..at * WIDTH);
}

#[inline]
fn push(text: &mut Vec<u8>, code: u32) {
    match char::from_u32(code) {
        Some(ascii @ '\0'..='\x7f') => text.push(ascii as u8),
        Some(character) => character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| text.push(byte)),
        None => text.push(BROKEN),
    }
}

/// The code of the character that a pair of UTF-16 surrogates stands for, if that is what these are.
pub(super) fn joined(high: u32, low: u32) -> Option<u32> {
    matches!((high, low), (0xd800..0xdc00, 0xdc00..0xe000)).then(|| 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00))
}
