//! Counts how a scene's steps went, for the last line and the exit status.

use crate::failure::{BAD_INPUT, EXPECTATION_FAILED};
use crate::text::counted;
use hitwell_scene::for_cli::answer;
use hitwell_scene::{Outcome, Reply};
use std::fmt;
use std::process::ExitCode;

/// How the steps so far went.
#[derive(Default)]
pub struct Tally {
    pub steps: u64,
    pub ticks: u64,
    held: u64,
    failed: u64,
    refused: u64,
    first_failed_line: Option<u64>,
}

impl Tally {
    pub fn count(&mut self, reply: &Reply) {
        self.steps += 1;
        self.ticks += u64::from(reply.op() == Some("tick") && answer(reply).get("events").is_some());
        match reply.outcome() {
            Outcome::Done => self.held += u64::from(reply.has_expectation()),
            Outcome::Failed => {
                self.failed += 1;
                self.first_failed_line.get_or_insert(reply.line());
            }
            _ => self.refused += 1,
        }
    }

    pub fn status(&self) -> ExitCode {
        match (self.refused, self.failed) {
            (0, 0) => ExitCode::SUCCESS,
            (0, _) => EXPECTATION_FAILED.into(),
            _ => BAD_INPUT.into(),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", counted(self.steps, "step"), counted(self.ticks, "tick"))?;
        if self.refused > 0 {
            write!(f, ", {} refused", self.refused)?;
        }
        let expectations = counted(self.held + self.failed, "expectation");
        match self.first_failed_line {
            Some(line) => write!(f, ". {} of {expectations} failed, first on line {line}.", self.failed),
            None if self.held > 0 => write!(f, ". {expectations} held."),
            None => write!(f, "."),
        }
    }
}
