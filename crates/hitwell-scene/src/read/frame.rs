//! Cuts the input into steps by counting brackets, and leaves the rest of JSON to the parser.
//!
//! A step is handed on at its closing brace, so a pipe is never kept waiting, and only one step is held at a time.
//! After a broken step, reading starts again at the next line that is indented no deeper, so that one slip is one
//! message and no part of the broken step runs.

use super::decode::Decoder;
use super::text::StepText;
use crate::refusal::quoted;
use std::io::Read;

const MAX_STEP_BYTES: usize = 64 << 20;
const MAX_NESTING: usize = 32;
/// How much of a line that is no step is read for the message.
const STRAY_BYTES: usize = 200;

/// Input that cannot be cut into a step.
pub(crate) struct Fault {
    pub line: u64,
    pub cause: String,
}

pub(crate) struct Steps<R> {
    decoder: Decoder<R>,
    text: Vec<u8>,
    at: usize,
    is_open: bool,
    read_error: Option<std::io::Error>,
    line: u64,
    /// The blanks before the first mark on this line, and whether that mark has come.
    indent: usize,
    is_line_begun: bool,
    /// The line where a list of steps was opened.
    list: Option<u64>,
    /// The indent of a broken step whose remains are still to be passed over.
    remains: Option<usize>,
    /// Whether anything was passed over, which may have held the list's bracket.
    has_skipped: bool,
}

impl<R: Read> Steps<R> {
    pub fn new(input: R) -> Steps<R> {
        Steps {
            decoder: Decoder::new(input),
            text: Vec::new(),
            at: 0,
            is_open: true,
            read_error: None,
            line: 1,
            indent: 0,
            is_line_begun: false,
            list: None,
            remains: None,
            has_skipped: false,
        }
    }

    pub fn next(&mut self) -> Option<Result<StepText, Fault>> {
        if let Some(indent) = self.remains.take() {
            self.skip_remains(indent);
        }
        let result = self.next_step()?;
        let line = self.line;
        // A failed read looks like the end of the input, which would be the wrong cause to give.
        Some(match self.read_error.take() {
            Some(error) => Err(Fault { line, cause: format!("cannot read the scene: {error}") }),
            None => result,
        })
    }

    fn next_step(&mut self) -> Option<Result<StepText, Fault>> {
        while let Some(byte) = self.next_mark() {
            let line = self.line;
            match byte {
                b'{' => {
                    let indent = self.indent;
                    let bytes = self.step().inspect_err(|_| self.remains = Some(indent));
                    return Some(
                        bytes.and_then(|bytes| StepText::new(line, bytes)).map_err(|cause| Fault { line, cause }),
                    );
                }
                b',' => {}
                b'[' if self.list.is_none() || self.has_skipped => self.list = Some(line),
                b']' if self.list.is_some() || self.has_skipped => self.list = None,
                _ => return Some(Err(Fault { line, cause: self.stray() })),
            }
            self.take_mark();
        }
        let unclosed = self.list.take().filter(|_| !self.has_skipped);
        let line = unclosed.or(self.read_error.as_ref().map(|_| self.line))?;
        Some(Err(Fault { line, cause: "the list of steps that opens here has no closing \"]\"".into() }))
    }

    /// The bytes from here to the matching brace, less comments.
    fn step(&mut self) -> Result<Vec<u8>, String> {
        let (indent, mut line) = (self.indent, self.line);
        let (mut bytes, mut closers) = (Vec::with_capacity(128), Vec::new());
        loop {
            let Some(byte) = self.next_mark_into(&mut bytes, &mut line)? else {
                return Err(format!("the input ends in the middle of this step, which {}", lacking(&closers)));
            };
            if byte == b'{' && !self.is_line_begun && self.indent <= indent && !wants_value(&bytes, &closers) {
                return Err(format!(
                    "this step is still open when the next begins on line {line}: it {}",
                    lacking(&closers)
                ));
            }
            self.take_mark();
            bytes.push(byte);
            match byte {
                b'{' | b'[' if closers.len() == MAX_NESTING => {
                    return Err(format!("this step is nested past the limit of {MAX_NESTING} levels"));
                }
                b'{' => closers.push(b'}'),
                b'[' => closers.push(b']'),
                b'}' | b']' => match closers.pop() {
                    Some(due) if due != byte => {
                        return Err(format!(
                            "found \"{}\" on line {line} where \"{}\" is due",
                            byte as char, due as char
                        ));
                    }
                    _ if closers.is_empty() => return check_size(&bytes).map(|()| bytes),
                    _ => {}
                },
                b'"' => self.string(&mut bytes)?,
                _ => {}
            }
            self.copy(&mut bytes, plain_length(&self.text[self.at..], &mut closers));
        }
    }

    /// Like `next_mark`, but keeps the blanks and line ends, so that the parser's positions are true.
    #[inline]
    fn next_mark_into(&mut self, bytes: &mut Vec<u8>, line: &mut u64) -> Result<Option<u8>, String> {
        loop {
            check_size(bytes)?;
            let Some(byte) = self.peek(0) else { return Ok(None) };
            if !self.skip_blank(byte) {
                return Ok(Some(byte));
            }
            bytes.push(if *line < self.line { b'\n' } else { b' ' });
            *line = self.line;
        }
    }

    /// Copies the rest of a string, whose opening quote has been taken.
    fn string(&mut self, bytes: &mut Vec<u8>) -> Result<(), String> {
        let mut is_escaped = false;
        loop {
            if !is_escaped {
                self.copy(bytes, self.ready_while(|byte| !interrupts_string(byte)));
            }
            check_size(bytes)?;
            let byte = match self.peek(0) {
                None => return Err("the input ends in the middle of this step, inside quotes".into()),
                Some(b'\n') => return Err(format!("a quotation mark is missing or left over on line {}", self.line)),
                Some(byte) => byte,
            };
            self.at += 1;
            bytes.push(byte);
            if byte == b'"' && !is_escaped {
                return Ok(());
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
    }

    /// Says what is wrong with a line that does not start a step.
    fn stray(&mut self) -> String {
        let mut start = Vec::new();
        while let Some(byte) = self.peek(start.len()).filter(|&byte| byte != b'\n' && start.len() < STRAY_BYTES) {
            start.push(byte);
        }
        self.take_mark();
        self.remains = Some(usize::MAX);
        let shown = String::from_utf8_lossy(&start);
        if start.contains(&0) || shown.starts_with(char::REPLACEMENT_CHARACTER) {
            return "this is not a scene's text: it is a binary file, or mixes two encodings".into();
        }
        format!(
            "expected a step, such as {{\"op\":\"tick\"}}, or a comment after #, but found {}",
            quoted(shown.trim_end())
        )
    }

    fn skip_remains(&mut self, indent: usize) {
        self.has_skipped = true;
        if self.is_line_begun {
            self.skip_line();
        }
        while self.next_mark().is_some_and(|byte| self.indent > indent || matches!(byte, b'}' | b']')) {
            self.skip_line();
        }
    }

    /// Passes over blanks and comments, and shows the byte after them.
    fn next_mark(&mut self) -> Option<u8> {
        loop {
            let byte = self.peek(0)?;
            if !self.skip_blank(byte) {
                return Some(byte);
            }
        }
    }

    #[inline]
    fn take_mark(&mut self) {
        self.at += 1;
        self.is_line_begun = true;
    }

    /// Passes over the blank, line end or comment that starts with the next byte, if one does.
    #[inline]
    fn skip_blank(&mut self, byte: u8) -> bool {
        match byte {
            b'\n' => {
                self.at += 1;
                (self.line, self.indent, self.is_line_begun) = (self.line + 1, 0, false);
            }
            // 0x1a is the end-of-file mark that some Windows tools still add.
            b' ' | b'\t' | 0x0c | 0x1a => self.skip_space(1),
            b'#' => self.skip_line(),
            b'/' if self.peek(1) == Some(b'/') => self.skip_line(),
            0xc2.. => match self.wide_character(byte) {
                Some('\u{feff}' | '\u{200b}') => self.at += 3,
                Some(space) if space.is_whitespace() => self.skip_space(space.len_utf8()),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    fn skip_space(&mut self, bytes: usize) {
        self.at += bytes;
        self.indent = self.indent.saturating_add(usize::from(!self.is_line_begun));
    }

    /// The next character, if it is one of two or three bytes.
    fn wide_character(&mut self, first: u8) -> Option<char> {
        let length = if first < 0xe0 { 2 } else { 3 };
        self.peek(1).filter(|&second| second >= 0x80)?;
        self.peek(length - 1)?;
        str::from_utf8(&self.text[self.at..self.at + length]).ok()?.chars().next()
    }

    /// Stops before the line's end.
    fn skip_line(&mut self) {
        while self.peek(0).is_some_and(|byte| byte != b'\n') {
            self.at += self.ready_while(|byte| byte != b'\n');
        }
    }

    #[inline]
    fn copy(&mut self, bytes: &mut Vec<u8>, count: usize) {
        bytes.extend_from_slice(&self.text[self.at..self.at + count]);
        self.at += count;
    }

    /// How many of the bytes already read pass the test.
    #[inline]
    fn ready_while(&self, goes_on: impl Fn(u8) -> bool) -> usize {
        let ready = &self.text[self.at..];
        ready.iter().position(|&byte| !goes_on(byte)).unwrap_or(ready.len())
    }

    #[inline]
    fn peek(&mut self, ahead: usize) -> Option<u8> {
        self.text.get(self.at + ahead).copied().or_else(|| self.wait_for(ahead))
    }

    #[cold]
    fn wait_for(&mut self, ahead: usize) -> Option<u8> {
        self.text.drain(..self.at);
        self.at = 0;
        while self.is_open && ahead >= self.text.len() {
            self.is_open = self.decoder.read(&mut self.text).unwrap_or_else(|error| {
                self.read_error = Some(error);
                false
            });
        }
        self.text.get(ahead).copied()
    }
}

/// How many of these bytes, from inside a line of a step, need no closer look. That is nearly all of most steps.
fn plain_length(bytes: &[u8], closers: &mut Vec<u8>) -> usize {
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'0'..=b'9' | b'a'..=b'z' | b'.' | b',' | b'-' | b':' | b' ' => {}
            b'[' if closers.len() < MAX_NESTING => closers.push(b']'),
            b']' if closers.pop_if(|due| *due == b']').is_some() => {}
            b'"' => match bytes[at + 1..].iter().position(|&inner| interrupts_string(inner)) {
                Some(length) if bytes[at + 1 + length] == b'"' => at += 1 + length,
                _ => break,
            },
            _ => break,
        }
        at += 1;
    }
    at
}

fn interrupts_string(byte: u8) -> bool {
    matches!(byte, b'"' | b'\\' | b'\n')
}

#[inline]
fn check_size(bytes: &[u8]) -> Result<(), String> {
    match bytes.len() {
        ..=MAX_STEP_BYTES => Ok(()),
        _ => Err(format!("this step is longer than the limit of {} MiB", MAX_STEP_BYTES >> 20)),
    }
}

/// Whether JSON allows a value after these bytes.
fn wants_value(bytes: &[u8], closers: &[u8]) -> bool {
    match bytes.trim_ascii_end().last() {
        None | Some(b':' | b'[') => true,
        Some(b',') => closers.last() == Some(&b']'),
        Some(_) => false,
    }
}

fn lacking(closers: &[u8]) -> String {
    format!("lacks \"{}\"", closers.iter().rev().map(|&closer| closer as char).collect::<String>())
}
