//! A scene's characters, with the line and indent of each, read without getting ahead of a pipe.
//!
//! Scenes may be UTF-32, or UTF-16 with no byte order mark, which `encoding_rs_io` does not read. So `std` decodes them.

use std::io::{self, ErrorKind, Read};

const CHUNK: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
    Utf32(fn([u8; 4]) -> u32),
}

/// A character, or `None` for bytes that are not Unicode, and how many bytes that is.
type Decoded = (Option<char>, usize);

pub(super) struct Input<R> {
    reader: R,
    /// The bytes from `start` to `end` are read but not yet used.
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    is_open: bool,
    encoding: Option<Encoding>,
    /// The character that `peek` has shown.
    next: Option<Decoded>,
    is_after_return: bool,
    /// What ended the input, if it was not its end.
    pub error: Option<io::Error>,
    pub line: u64,
    /// How many blanks this line starts with, and whether anything else has come.
    pub indent: usize,
    pub is_line_begun: bool,
}

impl<R: Read> Input<R> {
    pub fn new(reader: R) -> Input<R> {
        Input {
            reader,
            buffer: vec![0; CHUNK].into(),
            start: 0,
            end: 0,
            is_open: true,
            encoding: None,
            next: None,
            is_after_return: false,
            error: None,
            line: 1,
            indent: 0,
            is_line_begun: false,
        }
    }

    /// The next character. Any line end is one `\n`, and what is not Unicode is U+FFFD.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        while self.next.is_none() {
            match self.decode(0)? {
                (Some('\n'), length) if self.is_after_return => {
                    self.start += length;
                    self.is_after_return = false;
                }
                (character, length) => {
                    self.is_after_return = character == Some('\r');
                    self.next = Some((if self.is_after_return { Some('\n') } else { character }, length));
                }
            }
        }
        self.next.map(|(character, _)| character.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Moves past the character that `peek` showed. Returns whether it was Unicode.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let Some((character, length)) = self.next.take() else { return true };
        self.start += length;
        match character {
            Some('\n') => (self.line, self.indent, self.is_line_begun) = (self.line + 1, 0, false),
            _ if self.is_line_begun => {}
            Some(blank) if is_blank(blank) => self.indent += usize::from(!INVISIBLE.contains(&blank)),
            _ => self.is_line_begun = true,
        }
        character.is_some()
    }

    /// Takes at once the ASCII that is ready, up to the next character that could end or begin something.
    pub fn take_plain(&mut self, most: usize) -> &str {
        let is_usable = self.is_line_begun && self.next.is_none() && matches!(self.encoding, Some(Encoding::Utf8));
        let plain = plain_start(&self.buffer[self.start..self.end.min(self.start + if is_usable { most } else { 0 })]);
        self.start += plain.len();
        plain
    }

    /// Whether the character that `peek` showed starts a comment.
    pub fn is_at_comment(&mut self) -> bool {
        match self.next {
            Some((Some('/'), length)) => matches!(self.decode(length), Some((Some('/'), _))),
            next => matches!(next, Some((Some('#'), _))),
        }
    }

    /// The character that starts so many bytes ahead.
    #[inline]
    fn decode(&mut self, ahead: usize) -> Option<Decoded> {
        let first = *self.bytes(ahead + 1).get(ahead)?;
        let decoded = match self.encoding.unwrap_or_else(|| self.detect()) {
            Encoding::Utf8 if first.is_ascii() => Some((Some(first.into()), 1)),
            Encoding::Utf8 => (2..=4).find_map(|length| match str::from_utf8(&self.bytes(ahead + length)[ahead..]) {
                Ok(text) => Some((text.chars().next(), length)),
                Err(error) => error.error_len().map(|length| (None, length)),
            }),
            Encoding::Utf16(unit) => {
                let units = (0..2).map_while(|nth| self.unit(ahead + 2 * nth).map(unit));
                char::decode_utf16(units).next().map(Result::ok).map(|own| (own, 2 * own.map_or(1, char::len_utf16)))
            }
            Encoding::Utf32(unit) => self.unit(ahead).map(|bytes| (char::from_u32(unit(bytes)), 4)),
        };
        decoded.or(Some((None, 1)))
    }

    /// A scene starts with a byte order mark or with ASCII, so its first four bytes tell. A pipe may have sent only two.
    fn detect(&mut self) -> Encoding {
        let is_plain = matches!(self.bytes(2), [1..0x80, 1..=0xff]);
        let encoding = match self.bytes(if is_plain { 2 } else { 4 }) {
            [0xff, 0xfe, 0, 0] | [1..=0xff, 0, 0, 0] => Encoding::Utf32(u32::from_le_bytes),
            [0, 0, 0xfe, 0xff] | [0, 0, 0, 1..=0xff] => Encoding::Utf32(u32::from_be_bytes),
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        *self.encoding.insert(encoding)
    }

    fn unit<const WIDTH: usize>(&mut self, ahead: usize) -> Option<[u8; WIDTH]> {
        self.bytes(ahead + WIDTH).get(ahead..)?.try_into().ok()
    }

    /// The next `count` bytes, or fewer at the end of the input.
    #[inline]
    fn bytes(&mut self, count: usize) -> &[u8] {
        while self.end - self.start < count && self.is_open {
            self.read_more();
        }
        &self.buffer[self.start..self.end.min(self.start + count)]
    }

    fn read_more(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.is_open) = (self.end + count, count > 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.error, self.is_open) = (Some(error), false),
        }
    }
}

fn plain_start(bytes: &[u8]) -> &str {
    let is_special = |byte| matches!(byte, ..b' ' | 0x80.. | b'"' | b'\\' | b'#' | b'/' | b'{' | b'}' | b'[' | b']');
    str::from_utf8(&bytes[..bytes.iter().copied().position(is_special).unwrap_or(bytes.len())]).unwrap_or_default()
}

/// Blanks that take up no column: the byte order mark and the zero-width space.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

/// More than JSON allows, since scenes are typed and pasted. 0x1a is the end-of-file mark of some Windows tools.
#[inline]
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\x1a' || INVISIBLE.contains(&character)
}
