//! Finds where one step ends, and whether it is JSON.
//!
//! It looks at each byte once, however the step is laid out and however it arrives. On the way it overwrites comments and
//! odd blanks with blanks that JSON allows, and notes where long lists and objects end, so that no reader has to search.

use super::blank::Start;
use super::grammar::{State, Stop};
use crate::limits::{MAX_NESTING, MAX_STEP_BYTES};

/// A blank that takes up no column. The decoder leaves none in the text.
const FILLER: u8 = b'\r';
/// A list or object of fewer bytes is searched for its end.
const LONG: u32 = 32;

/// Where a long list or object lies in its step. Spans are kept in the order in which they start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    /// How many of the spans after it lie inside it.
    pub inner: u32,
}

/// A list or object that has begun.
#[derive(Clone, Copy, Default)]
struct Open {
    closer: u8,
    start: u32,
    /// How many long ones had ended by then.
    earlier: u32,
}

pub(super) struct Scan {
    /// Those of the step's first brace.
    line: u64,
    indent: usize,
    /// How many bytes belong to the step so far.
    pub length: usize,
    pub spans: Vec<Span>,
    state: State,
    pub is_in_comment: bool,
    open: [Open; MAX_NESTING],
    depth: usize,
    /// How many long lists and objects have ended.
    ended: u32,
}

impl Scan {
    pub fn new(line: u64, indent: usize) -> Scan {
        let (spans, open) = Default::default();
        Scan { line, indent, length: 0, spans, state: State::START, is_in_comment: false, open, depth: 0, ended: 0 }
    }

    /// Goes on through `text`, which starts with the step's brace. Returns whether the step is whole.
    pub fn advance(&mut self, text: &mut [u8]) -> Result<bool, String> {
        let allowed = text.len().min(MAX_STEP_BYTES);
        let is_whole = self.advance_within_limit(&mut text[..allowed])?;
        if !is_whole && allowed == MAX_STEP_BYTES {
            return Err(format!("this step is longer than the limit of {} MiB", MAX_STEP_BYTES >> 20));
        }
        Ok(is_whole)
    }

    /// Whether the step, which is whole, has no slip.
    pub fn is_json(&self) -> bool {
        self.state != State::BROKEN
    }

    /// What to say if no more text comes.
    pub fn cut_short(&self) -> String {
        match self.state.is_in_quotes() {
            true => "the input ends in the middle of this step, inside quotes".into(),
            false => format!("the input ends in the middle of this step, which lacks \"{}\"", self.closers()),
        }
    }

    fn advance_within_limit(&mut self, text: &mut [u8]) -> Result<bool, String> {
        let (mut at, mut state) = (self.length, self.state);
        if self.is_in_comment {
            self.blank_comment(text, at);
        }
        let is_whole = loop {
            match state.follow(text, &mut at) {
                None => break Ok(false),
                Some(Stop::Bracket { is_in_place }) => {
                    let byte = text[at];
                    if !is_in_place && byte == b'{' && self.is_next_step(&text[..at]) {
                        break Err(self.still_open(&text[..at]));
                    }
                    at += 1;
                    let next = match byte {
                        b'{' | b'[' if self.depth == MAX_NESTING => break Err(too_deep()),
                        b'{' | b'[' => self.open(if byte == b'{' { b'}' } else { b']' }, at as u32 - 1),
                        _ if byte == self.closer() => self.close(at as u32),
                        _ => break Err(self.mismatched(&text[..at], byte)),
                    };
                    state = if is_in_place { next } else { State::BROKEN };
                    if self.depth == 0 {
                        break Ok(true);
                    }
                }
                Some(Stop::Other) => match Start::of(&text[at..]) {
                    Start::LineEnd => break Err(self.unquoted(&text[..at])),
                    Start::Space(length) => blank_character(&mut text[at..at + length], b' '),
                    Start::Invisible(length) => blank_character(&mut text[at..at + length], FILLER),
                    Start::Comment => self.blank_comment(text, at),
                    Start::Mark => (state, at) = (State::BROKEN, at + 1),
                    Start::Unknown => break Ok(false),
                },
            }
        };
        (self.length, self.state) = (at, state);
        is_whole
    }

    #[inline]
    fn blank_comment(&mut self, text: &mut [u8], mut at: usize) {
        while let Some(byte) = text.get_mut(at).filter(|byte| **byte != b'\n') {
            *byte = FILLER;
            at += 1;
        }
        self.is_in_comment = at == text.len();
    }

    #[inline]
    fn open(&mut self, closer: u8, start: u32) -> State {
        self.open[self.depth] = Open { closer, start, earlier: self.ended };
        self.depth += 1;
        State::opened(closer)
    }

    #[inline]
    fn close(&mut self, end: u32) -> State {
        self.depth -= 1;
        let Open { start, earlier, .. } = self.open[self.depth];
        if end - start >= LONG {
            // Before it come those that had ended, and those that hold it, which are longer still.
            self.spans.resize(self.ended as usize + self.depth + 1, Span::default());
            self.spans[earlier as usize + self.depth] = Span { start, end, inner: self.ended - earlier };
            self.ended += 1;
        }
        State::after_value(self.closer())
    }

    /// The bracket that is due next.
    #[inline]
    fn closer(&self) -> u8 {
        self.open[self.depth.saturating_sub(1)].closer
    }

    /// Whether a brace after this text starts a line no deeper than the step's own, where JSON allows no value.
    fn is_next_step(&self, before: &[u8]) -> bool {
        let marks = before.trim_ascii_end();
        let wants_value = match marks.last() {
            None | Some(b':' | b'[') => true,
            Some(b',') => self.closer() == b']',
            Some(_) => false,
        };
        let blanks = &before[marks.len()..];
        let line_start = || blanks.iter().rposition(|&byte| byte == b'\n');
        !wants_value && line_start().is_some_and(|end| indent_of(&blanks[end + 1..]).0 <= self.indent)
    }

    #[cold]
    fn still_open(&self, text: &[u8]) -> String {
        let (line, closers) = (self.line_after(text), self.closers());
        format!("this step is still open when the next begins on line {line}: it lacks \"{closers}\"")
    }

    #[cold]
    fn mismatched(&self, text: &[u8], found: u8) -> String {
        let (line, due) = (self.line_after(text), self.closer());
        format!("found \"{}\" on line {line} where \"{}\" is due", found as char, due as char)
    }

    #[cold]
    fn unquoted(&self, text: &[u8]) -> String {
        format!("a quotation mark is missing or left over on line {}", self.line_after(text))
    }

    fn line_after(&self, text: &[u8]) -> u64 {
        self.line + line_ends(text)
    }

    fn closers(&self) -> String {
        self.open[..self.depth].iter().rev().map(|open| open.closer as char).collect()
    }
}

#[cold]
fn too_deep() -> String {
    format!("this step is nested past the limit of {MAX_NESTING} levels")
}

#[inline]
fn blank_character(bytes: &mut [u8], blank: u8) {
    // It has at most three.
    bytes[bytes.len() - 1] = FILLER;
    bytes[bytes.len() / 2] = FILLER;
    bytes[0] = blank;
}

pub(super) fn line_ends(text: &[u8]) -> u64 {
    // Sums that fit a byte are taken many at a time.
    let in_part = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).fold(0, u8::wrapping_add);
    text.chunks(128).map(|part| u64::from(in_part(part))).sum()
}

/// The columns before the first mark of a scanned line, and whether it has a mark.
pub(super) fn indent_of(line: &[u8]) -> (usize, bool) {
    let blanks = &line[..line.len() - line.trim_ascii_start().len()];
    (blanks.iter().filter(|&&byte| byte != FILLER).count(), blanks.len() < line.len())
}
