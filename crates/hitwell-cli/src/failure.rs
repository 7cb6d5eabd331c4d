//! What ends a command early, and the exit statuses.

use crate::text::printable;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

pub const EXPECTATION_FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;

#[derive(Debug)]
pub enum Failure {
    /// Whoever was reading the output has stopped, as `head` does. That is no fault.
    ClosedPipe,
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure::Message(message.to_string())
    }

    /// `verb` is what could not be done to the file, such as "read".
    pub fn file(verb: &str, path: &Path, cause: impl Display) -> Failure {
        Failure::Message(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let Failure::Message(message) = self else { return ExitCode::SUCCESS };
        let lines: Vec<_> = message.lines().map(printable).collect();
        let _ = writeln!(io::stderr(), "hitwell: {}", lines.join("\n"));
        BAD_INPUT.into()
    }
}

/// For errors from writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format!("cannot write the output: {error}")),
        }
    }
}
