//! The text that has been read but not yet used, and the line and indent at which it starts.

use super::blank::Start;
use super::decode::Decoder;
use super::scan::{indent_of, line_ends};
use std::io::{self, Read};

pub(super) struct Input<R> {
    decoder: Decoder<R>,
    text: Vec<u8>,
    at: usize,
    is_open: bool,
    /// What ended the input, if it was not its end.
    pub error: Option<io::Error>,
    pub line: u64,
    /// The blanks before the first mark on this line, and whether that mark has come.
    pub indent: usize,
    pub is_line_begun: bool,
}

impl<R: Read> Input<R> {
    pub fn new(input: R) -> Input<R> {
        let decoder = Decoder::new(input);
        Input { decoder, text: Vec::new(), at: 0, is_open: true, error: None, line: 1, indent: 0, is_line_begun: false }
    }

    pub fn ready(&mut self) -> &mut [u8] {
        &mut self.text[self.at..]
    }

    /// Waits until more is ready. Returns false at the end.
    pub fn read_more(&mut self) -> bool {
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while self.is_open && self.text.len() == before {
            self.is_open = self.decoder.read(&mut self.text).unwrap_or_else(|error| {
                self.error = Some(error);
                false
            });
        }
        self.text.len() > before
    }

    /// Passes over blanks and comments, and shows the byte after them.
    pub fn next_mark(&mut self) -> Option<u8> {
        loop {
            match Start::of(self.ready()) {
                Start::LineEnd => {
                    self.at += 1;
                    (self.line, self.indent, self.is_line_begun) = (self.line + 1, 0, false);
                }
                Start::Space(length) => {
                    self.at += length;
                    self.indent = self.indent.saturating_add(usize::from(!self.is_line_begun));
                }
                Start::Invisible(length) => self.at += length,
                Start::Comment => self.skip_line(),
                Start::Unknown if self.read_more() => {}
                Start::Unknown | Start::Mark => return self.ready().first().copied(),
            }
        }
    }

    pub fn skip_mark(&mut self) {
        self.at += 1;
        self.is_line_begun = true;
    }

    /// Stops before the line's end.
    pub fn skip_line(&mut self) {
        loop {
            let end = self.ready().iter().position(|&byte| byte == b'\n');
            self.at = end.map_or(self.text.len(), |end| self.at + end);
            if end.is_some() || !self.read_more() {
                return;
            }
        }
    }

    /// Shows the rest of the line, up to `most` bytes of it.
    pub fn rest_of_line(&mut self, most: usize) -> &[u8] {
        let length = |ready: &[u8]| ready.iter().take(most).take_while(|&&byte| byte != b'\n').count();
        while length(self.ready()) == self.ready().len() && self.ready().len() < most && self.read_more() {}
        let ready = self.ready();
        &ready[..length(ready)]
    }

    /// Takes so many bytes that have been scanned as a step.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        // A long step is nearly all of the text, so it is the rest that is copied.
        let step = if self.at == 0 && length > self.text.len() / 2 {
            let rest = self.text.split_off(length);
            std::mem::replace(&mut self.text, rest)
        } else {
            self.at += length;
            self.text[self.at - length..self.at].to_vec()
        };
        self.is_line_begun = true;
        if let ends @ 1.. = line_ends(&step) {
            self.line += ends;
            (self.indent, self.is_line_begun) = indent_of(step.rsplit(|&byte| byte == b'\n').next().unwrap_or(&[]));
        }
        step
    }
}
