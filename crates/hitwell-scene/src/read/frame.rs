//! Cuts the input into steps, by matching brackets, and drops their comments.
//!
//! A step is handed on at its closing brace, so a pipe is never kept waiting, and only one step is held at a time.
//! After a broken step, reading starts again at the next line that is indented no deeper, so that one slip is one
//! message and no part of the broken step runs. Neither `serde_json`'s stream reader nor `json_comments` can go on
//! after a slip, which `--keep-going` needs.

use super::input::{Input, is_blank};
use super::syntax;
use crate::limits::{MAX_NESTING, MAX_STEP_BYTES};
use crate::refusal::quoted;
use std::io::Read;

/// How many characters of a line that is no step are read for the message.
const SHOWN: usize = 200;

/// The line where a step starts, and its text as JSON, or else why there is none.
pub(crate) type Framed = (u64, Result<String, String>);

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Brackets,
    Quotes,
    Escape,
    Comment,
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

    pub fn next(&mut self) -> Option<Framed> {
        if let Some(indent) = self.remains.take() {
            self.skip_remains(indent);
        }
        let result = self.next_step();
        // A failed read looks like the end of the input, which would be the wrong cause to give.
        match self.input.error.take() {
            Some(error) => Some((self.input.line, Err(format!("cannot read the scene: {error}")))),
            None => result,
        }
    }

    fn next_step(&mut self) -> Option<Framed> {
        while let Some(character) = self.skip_blanks() {
            let line = self.input.line;
            match character {
                '{' => return Some((line, self.step())),
                ',' => {}
                '[' if self.list.is_none() || self.has_skipped => self.list = Some(line),
                ']' if self.list.is_some() || self.has_skipped => self.list = None,
                _ => return Some((line, Err(self.not_a_step()))),
            }
            self.input.advance();
        }
        let line = self.list.take().filter(|_| !self.has_skipped)?;
        Some((line, Err("the list of steps that opens here has no closing \"]\"".into())))
    }

    fn step(&mut self) -> Result<String, String> {
        let (line, indent) = (self.input.line, self.input.indent);
        let (text, not_unicode) = self.read_to_closing_brace().inspect_err(|_| self.remains = Some(indent))?;
        if let Some(line) = not_unicode {
            return Err(format!("line {line} is not valid Unicode; save the scene as UTF-8"));
        }
        syntax::check(line, &text).map(|()| text)
    }

    /// Gives the text with plain blanks and no comments, and the first line of it that is not Unicode.
    fn read_to_closing_brace(&mut self) -> Result<(String, Option<u64>), String> {
        let (input, mut within) = (&mut self.input, Within::Brackets);
        let (indent, mut length, mut not_unicode) = (input.indent, 0, None);
        let (mut text, mut closers) = (String::with_capacity(256), Vec::new());
        let lacking = |closers: &[char]| closers.iter().rev().collect::<String>();
        while let Some(character) = input.peek() {
            let line = input.line;
            length += character.len_utf8();
            if length > MAX_STEP_BYTES {
                return Err(format!("this step is longer than the limit of {} MiB", MAX_STEP_BYTES >> 20));
            }
            let is_at_margin = !input.is_line_begun && input.indent <= indent;
            within = match (within, character) {
                (Within::Quotes | Within::Escape, '\n') => {
                    return Err(format!("a quotation mark is missing or left over on line {line}"));
                }
                (Within::Quotes, '\\') => Within::Escape,
                (Within::Quotes, '"') | (Within::Comment, '\n') => Within::Brackets,
                (Within::Brackets, '"') | (Within::Escape, _) => Within::Quotes,
                (Within::Brackets, '#' | '/') if input.is_at_comment() => Within::Comment,
                (Within::Brackets, '{') if is_at_margin && !wants_value(&text, &closers) => {
                    let lacking = lacking(&closers);
                    return Err(format!("this step lacks \"{lacking}\" when the next begins on line {line}"));
                }
                _ => within,
            };
            if !input.advance() && within != Within::Comment {
                not_unicode.get_or_insert(line);
            }
            match within {
                Within::Comment => {}
                Within::Brackets if character != '\n' && is_blank(character) => text.push(' '),
                _ => text.push(character),
            }
            if within == Within::Brackets {
                match_bracket(&mut closers, character, line)?;
                if closers.is_empty() {
                    return Ok((text, not_unicode));
                }
            }
            let plain = input.take_plain(if within == Within::Escape { 0 } else { MAX_STEP_BYTES - length });
            length += plain.len();
            text.push_str(if within == Within::Comment { "" } else { plain });
        }
        Err(match within {
            Within::Quotes | Within::Escape => "the input ends in the middle of this step, inside quotes".into(),
            _ => format!("the input ends in the middle of this step, which lacks \"{}\"", lacking(&closers)),
        })
    }

    /// Says what is wrong with a line that does not start a step.
    fn not_a_step(&mut self) -> String {
        let mut shown = String::new();
        while let Some(character) = self.input.peek().filter(|&character| character != '\n' && shown.len() < SHOWN) {
            shown.push(character);
            self.input.advance();
        }
        self.remains = Some(usize::MAX);
        if shown.contains('\0') || shown.starts_with(char::REPLACEMENT_CHARACTER) {
            return "this is not a scene's text: it is a binary file, or mixes two encodings".into();
        }
        let found = quoted(shown.trim_end());
        format!("expected a step, such as {{\"op\":\"tick\"}}, or a comment after #, but found {found}")
    }

    fn skip_remains(&mut self, indent: usize) {
        self.has_skipped = true;
        if self.input.is_line_begun {
            self.skip_line();
        }
        while self.skip_blanks().is_some_and(|first| self.input.indent > indent || matches!(first, '}' | ']')) {
            self.skip_line();
        }
    }

    /// Passes over blanks and comments, and shows the character after them.
    fn skip_blanks(&mut self) -> Option<char> {
        loop {
            let character = self.input.peek()?;
            if self.input.is_at_comment() {
                self.skip_line();
            } else if is_blank(character) {
                self.input.advance();
            } else {
                return Some(character);
            }
        }
    }

    /// Stops before the line's end.
    fn skip_line(&mut self) {
        while self.input.peek().is_some_and(|character| character != '\n') {
            self.input.advance();
        }
    }
}

/// Keeps the stack of closing brackets that are due.
#[inline]
fn match_bracket(closers: &mut Vec<char>, character: char, line: u64) -> Result<(), String> {
    match character {
        '{' | '[' if closers.len() == MAX_NESTING => {
            return Err(format!("this step is nested past the limit of {MAX_NESTING} levels"));
        }
        '{' => closers.push('}'),
        '[' => closers.push(']'),
        '}' | ']' => {
            if let Some(due) = closers.pop().filter(|&due| due != character) {
                return Err(format!("found \"{character}\" on line {line} where \"{due}\" is due"));
            }
        }
        _ => {}
    }
    Ok(())
}

/// Whether JSON allows a value after this text.
fn wants_value(text: &str, closers: &[char]) -> bool {
    match text.trim_ascii_end().chars().next_back() {
        None | Some(':' | '[') => true,
        Some(',') => closers.last() == Some(&']'),
        Some(_) => false,
    }
}
