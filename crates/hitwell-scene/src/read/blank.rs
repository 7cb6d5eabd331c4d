//! What means nothing outside quotes: more than JSON allows, since scenes are typed and pasted by hand.

/// What some bytes start with.
pub(super) enum Start {
    LineEnd,
    /// One character of so many bytes that takes up a column.
    Space(usize),
    /// One that takes up none, such as a byte order mark.
    Invisible(usize),
    /// It runs to the end of the line.
    Comment,
    /// Anything that means something.
    Mark,
    /// It takes more bytes to tell.
    Unknown,
}

impl Start {
    #[inline]
    pub fn of(bytes: &[u8]) -> Start {
        let low = |byte: u8| u32::from(byte & 0x3f);
        match *bytes {
            [b'\n', ..] => Start::LineEnd,
            // 0x1a is the end-of-file mark that some Windows tools still add.
            [b' ' | b'\t' | 0x0c | 0x1a, ..] => Start::Space(1),
            [b'#', ..] | [b'/', b'/', ..] => Start::Comment,
            // Every other blank is one of these in UTF-8.
            [0xc2, last @ 0x80..0xc0, ..] => Start::of_character(last.into(), 2),
            [first @ 0xe1..0xf0, middle @ 0x80..0xc0, last @ 0x80..0xc0, ..] => {
                Start::of_character(u32::from(first & 0xf) << 12 | low(middle) << 6 | low(last), 3)
            }
            [] | [b'/' | 0xc2 | 0xe1..0xf0] | [0xe1..0xf0, 0x80..0xc0] => Start::Unknown,
            _ => Start::Mark,
        }
    }

    #[inline]
    fn of_character(code: u32, length: usize) -> Start {
        match char::from_u32(code) {
            Some('\u{feff}' | '\u{200b}') => Start::Invisible(length),
            Some(space) if space.is_whitespace() => Start::Space(length),
            _ => Start::Mark,
        }
    }
}
