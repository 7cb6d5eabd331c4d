//! Cuts the input into steps.
//!
//! A step is handed on at its closing brace, so a pipe is never kept waiting, and only one step is held at a time.
//! After a broken step, reading starts again at the next line that is indented no deeper, so that one slip is one
//! message and no part of the broken step runs.

use super::input::Input;
use super::scan::Scan;
use super::syntax;
use super::text::StepText;
use crate::refusal::quoted;
use std::io::Read;

/// How much of a line that is no step is read for the message.
const STRAY_BYTES: usize = 200;

/// Input that cannot be cut into a step.
pub(crate) struct Fault {
    pub line: u64,
    pub cause: String,
}

pub(crate) struct Steps<R> {
    input: Input<R>,
    /// The line where a list of steps was opened.
    list: Option<u64>,
    /// The indent of a broken step whose remains are still to be passed over.
    remains: Option<usize>,
    /// Whether anything was passed over, which may have held the list's bracket.
    has_skipped: bool,
}

impl<R: Read> Steps<R> {
    pub fn new(input: R) -> Steps<R> {
        Steps { input: Input::new(input), list: None, remains: None, has_skipped: false }
    }

    pub fn next(&mut self) -> Option<Result<StepText, Fault>> {
        if let Some(indent) = self.remains.take() {
            self.skip_remains(indent);
        }
        let result = self.next_step();
        // A failed read looks like the end of the input, which would be the wrong cause to give.
        match self.input.error.take() {
            Some(error) => Some(Err(Fault { line: self.input.line, cause: format!("cannot read the scene: {error}") })),
            None => result,
        }
    }

    fn next_step(&mut self) -> Option<Result<StepText, Fault>> {
        while let Some(byte) = self.input.next_mark() {
            let line = self.input.line;
            match byte {
                b'{' => return Some(self.step().map_err(|cause| Fault { line, cause })),
                b',' => {}
                b'[' if self.list.is_none() || self.has_skipped => self.list = Some(line),
                b']' if self.list.is_some() || self.has_skipped => self.list = None,
                _ => return Some(Err(Fault { line, cause: self.stray() })),
            }
            self.input.skip_mark();
        }
        let line = self.list.take().filter(|_| !self.has_skipped)?;
        Some(Err(Fault { line, cause: "the list of steps that opens here has no closing \"]\"".into() }))
    }

    /// From here to the matching brace.
    fn step(&mut self) -> Result<StepText, String> {
        let (line, indent) = (self.input.line, self.input.indent);
        let mut scan = Scan::new(line, indent);
        let (length, cause) = loop {
            match scan.advance(self.input.ready()) {
                Ok(true) => {
                    let text = syntax::check(line, self.input.take(scan.length), scan.is_json())?;
                    return Ok(StepText::new(line, text, scan.spans));
                }
                Ok(false) if self.input.read_more() => {}
                Ok(false) => break (self.input.ready().len(), scan.cut_short()),
                Err(cause) => break (scan.length, cause),
            }
        };
        self.input.take(length);
        self.input.is_line_begun |= scan.is_in_comment;
        self.remains = Some(indent);
        Err(cause)
    }

    /// Says what is wrong with a line that does not start a step.
    fn stray(&mut self) -> String {
        let shown = String::from_utf8_lossy(self.input.rest_of_line(STRAY_BYTES)).into_owned();
        self.input.skip_mark();
        self.remains = Some(usize::MAX);
        if shown.contains('\0') || shown.starts_with(char::REPLACEMENT_CHARACTER) {
            return "this is not a scene's text: it is a binary file, or mixes two encodings".into();
        }
        format!(
            "expected a step, such as {{\"op\":\"tick\"}}, or a comment after #, but found {}",
            quoted(shown.trim_end())
        )
    }

    fn skip_remains(&mut self, indent: usize) {
        self.has_skipped = true;
        if self.input.is_line_begun {
            self.input.skip_line();
        }
        while self.input.next_mark().is_some_and(|byte| self.input.indent > indent || matches!(byte, b'}' | b']')) {
            self.input.skip_line();
        }
    }
}
