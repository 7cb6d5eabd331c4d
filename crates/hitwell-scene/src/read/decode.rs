//! Gives a scene's bytes as UTF-8 with plain line ends, however it was saved, without reading ahead of a pipe.

use std::io::{self, ErrorKind, Read};

const CHUNK: usize = 64 << 10;
/// Stands for a broken UTF-16 character. It is never part of UTF-8, so the step that holds it is refused.
const BROKEN: u8 = 0xff;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// UTF-16 or UTF-32, by the bytes in a code unit.
    Wide {
        width: usize,
        is_big_endian: bool,
    },
}

impl Encoding {
    /// A scene starts with a byte order mark or with ASCII, so its first four bytes tell.
    fn of(start: &[u8]) -> Encoding {
        let (width, is_big_endian) = match start {
            [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => (4, true),
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => (2, true),
            _ => return Encoding::Utf8,
        };
        Encoding::Wide { width, is_big_endian }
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
            Encoding::Wide { width, is_big_endian } => self.narrow(width, is_big_endian, text),
        }
        if !is_open && !self.raw.is_empty() {
            text.push(BROKEN);
        }
        self.unify_line_ends(text, start);
        Ok(is_open)
    }

    /// Decodes the whole characters in `raw`.
    fn narrow(&mut self, width: usize, is_big_endian: bool, text: &mut Vec<u8>) {
        let unit = |at: usize| {
            let bytes = self.raw.get(at..at + width)?.iter();
            let join = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
            Some(if is_big_endian { bytes.fold(0, join) } else { bytes.rfold(0, join) })
        };
        let mut at = 0;
        while let Some(mut code) = unit(at) {
            if let 0xd800..0xdc00 = code {
                let Some(low) = unit(at + width) else { break };
                if let 0xdc00..0xe000 = low {
                    code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
                    at += width;
                }
            }
            at += width;
            match char::from_u32(code) {
                Some(character) => text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
                None => text.push(BROKEN),
            }
        }
        self.raw.drain(..at);
    }

    fn unify_line_ends(&mut self, text: &mut Vec<u8>, start: usize) {
        if !self.after_return && !text[start..].contains(&b'\r') {
            return;
        }
        for byte in text.split_off(start) {
            match byte {
                b'\n' if self.after_return => {}
                b'\r' => text.push(b'\n'),
                _ => text.push(byte),
            }
            self.after_return = byte == b'\r';
        }
    }
}
