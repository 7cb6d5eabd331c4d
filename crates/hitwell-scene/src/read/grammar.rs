//! JSON's grammar as a table, so that a byte takes one look-up whatever the text around it is like.
//!
//! The table cannot count, so it stops at brackets. It only tells good text from bad, and after a slip it still follows
//! the quotes, so that the end of the step can be found. The words for a slip come from a real parser.

/// A place and a phase, added together.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct State(u8);

// What the text is part of.
const LIST: u8 = 0;
const OBJECT: u8 = 32;
const KEY: u8 = 64;
const BROKEN: u8 = 96;
const PLACES: u8 = 96;

// What has just been read.
const OPENER: u8 = 0;
const SEPARATOR: u8 = 1;
const VALUE: u8 = 2;
const MINUS: u8 = 3;
const ZERO: u8 = 4;
const WHOLE: u8 = 5;
const POINT: u8 = 6;
const FRACTION: u8 = 7;
const E: u8 = 8;
const E_SIGN: u8 = 9;
const EXPONENT: u8 = 10;
/// This and those up to `TEXT` count through `WORDS`.
const WORD: u8 = 11;
const TEXT: u8 = WORD + WORDS.len() as u8;
const BACKSLASH: u8 = TEXT + 1;
/// This and the next three count the digits after `\u`.
const HEX: u8 = TEXT + 2;
const LAST_HEX: u8 = HEX + 3;

/// What must follow the first letter of each of `true`, `false` and `null`.
const WORDS: &[u8] = b"rue alse ull ";

// The table's entries that are not states.
const BRACKET: u8 = 128;
const MISPLACED_BRACKET: u8 = 129;
const OTHER: u8 = 130;

/// Why the table stopped at a byte.
pub(super) enum Stop {
    Bracket {
        is_in_place: bool,
    },
    /// Inside quotes a line end; outside them what may start a comment or an unusual blank.
    Other,
}

static TABLE: [[u8; BRACKET as usize]; 256] = {
    let (mut table, mut nth) = ([[0; BRACKET as usize]; 256], 0);
    while nth < 256 * BRACKET as usize {
        let (byte, state) = (nth as u8, (nth / 256) as u8);
        table[byte as usize][state as usize] = entry(state & PLACES, state & !PLACES, byte);
        nth += 1;
    }
    table
};

impl State {
    pub const START: State = State(LIST + OPENER);
    /// After a slip, and outside quotes.
    pub const BROKEN: State = State(BROKEN + VALUE);

    /// Just inside the list or object that has this closing bracket.
    #[inline]
    pub fn opened(closer: u8) -> State {
        State(if closer == b']' { LIST } else { KEY } + OPENER)
    }

    /// After a value in the list or object that has this closing bracket.
    #[inline]
    pub fn after_value(closer: u8) -> State {
        State(if closer == b']' { LIST } else { OBJECT } + VALUE)
    }

    pub fn is_in_quotes(self) -> bool {
        self.0 & !PLACES >= TEXT
    }

    /// Follows `text` from `at` on, which it moves up to the first byte that it cannot take.
    #[inline(always)]
    pub fn follow(&mut self, text: &[u8], at: &mut usize) -> Option<Stop> {
        loop {
            match TABLE[usize::from(*text.get(*at)?)][usize::from(self.0)] {
                next @ ..BRACKET => self.0 = next,
                OTHER => return Some(Stop::Other),
                bracket => return Some(Stop::Bracket { is_in_place: bracket == BRACKET }),
            }
            *at += 1;
        }
    }
}

const fn entry(place: u8, phase: u8, byte: u8) -> u8 {
    if phase >= TEXT {
        return in_quotes(place, phase, byte);
    }
    let wants_value = matches!((place, phase), (LIST | OBJECT, OPENER | SEPARATOR));
    let has_value = matches!((place, phase), (LIST | OBJECT, VALUE | ZERO | WHOLE | FRACTION | EXPONENT));
    let is_empty = phase == OPENER;
    match (phase, byte) {
        (_, b'#' | b'/' | 0x0c | 0x1a | 0x80..) => OTHER,
        (_, b'[' | b'{') if wants_value => BRACKET,
        (_, b']' | b'}') if has_value || is_empty => BRACKET,
        (_, b'[' | b'{' | b']' | b'}') => MISPLACED_BRACKET,
        (OPENER | SEPARATOR, b'"') => place + TEXT,
        (_, b'"') => BROKEN + TEXT,
        (OPENER | SEPARATOR | VALUE, b' ' | b'\t' | b'\n' | b'\r') => place + phase,
        (_, b' ' | b'\t' | b'\n' | b'\r') if has_value => place + VALUE,
        (_, b',') if has_value => SEPARATOR + if place == LIST { LIST } else { KEY },
        (VALUE, b':') if place == KEY => OBJECT + SEPARATOR,
        _ => match in_number_or_word(phase, byte) {
            Some(next) if matches!(place, LIST | OBJECT) => place + next,
            _ => BROKEN + VALUE,
        },
    }
}

const fn in_quotes(place: u8, phase: u8, byte: u8) -> u8 {
    match (phase, byte) {
        (_, b'\n') => OTHER,
        (TEXT, b'"') => place + VALUE,
        (TEXT, b'\\') => place + BACKSLASH,
        (TEXT, b' '..) | (BACKSLASH, b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't') => place + TEXT,
        (BACKSLASH, b'u') => place + HEX,
        (HEX..LAST_HEX, _) if byte.is_ascii_hexdigit() => place + phase + 1,
        (LAST_HEX, _) if byte.is_ascii_hexdigit() => place + TEXT,
        (HEX.., _) => in_quotes(BROKEN, TEXT, byte),
        _ => BROKEN + TEXT,
    }
}

const fn in_number_or_word(phase: u8, byte: u8) -> Option<u8> {
    Some(match (phase, byte) {
        (OPENER | SEPARATOR, b'-') => MINUS,
        (OPENER | SEPARATOR | MINUS, b'0') => ZERO,
        (OPENER | SEPARATOR | MINUS | WHOLE, b'0'..=b'9') => WHOLE,
        (ZERO | WHOLE, b'.') => POINT,
        (POINT | FRACTION, b'0'..=b'9') => FRACTION,
        (ZERO | WHOLE | FRACTION, b'e' | b'E') => E,
        (E, b'+' | b'-') => E_SIGN,
        (E | E_SIGN | EXPONENT, b'0'..=b'9') => EXPONENT,
        (OPENER | SEPARATOR, b't') => WORD,
        (OPENER | SEPARATOR, b'f') => WORD + "rue ".len() as u8,
        (OPENER | SEPARATOR, b'n') => WORD + "rue alse ".len() as u8,
        (WORD.., b'a'..) if byte == WORDS[(phase - WORD) as usize] => match WORDS[(phase - WORD) as usize + 1] {
            b' ' => VALUE,
            _ => phase + 1,
        },
        _ => return None,
    })
}
