//! The answer to one step.

use crate::value::{Value, write_json};
use serde::Serializer;
use std::fmt;

/// How a step went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It ran, or was refused as it expected to be, and its expectation held if it had one.
    Done,
    /// Its reply is not what it expected. [`Reply::problem`] says how.
    Failed,
    /// It is bad input, and changed nothing. [`Reply::problem`] says why.
    Refused,
}

/// The answer to one step.
///
/// It displays as the line of JSON that `hitwell run --json` prints, which holds all of its keys.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) line: u64,
    pub(crate) op: Option<&'static str>,
    /// The step's text, as JSON.
    pub(crate) step: Option<String>,
    /// An object: the keys of the step's reply, or `error`; and `failed` if an expectation did.
    pub(crate) answer: Value,
    pub(crate) outcome: Outcome,
    pub(crate) has_expectation: bool,
}

impl Reply {
    /// The reply to what could not be made out as a step.
    pub(crate) fn unreadable(line: u64, cause: String) -> Reply {
        let answer = Value::object([("error", cause.into())]);
        Reply { line, op: None, step: None, answer, outcome: Outcome::Refused, has_expectation: false }
    }

    /// The line where the step starts, from 1. Inside a `repeat`, it is the line of that.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The step's `op`, unless it has none that is known.
    pub fn op(&self) -> Option<&str> {
        self.op
    }

    /// How it went.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether the step carried an `expect`.
    pub fn has_expectation(&self) -> bool {
        self.has_expectation
    }

    /// Why the step was refused or how its expectation failed, unless it is [`Outcome::Done`].
    pub fn problem(&self) -> Option<&str> {
        match self.outcome {
            Outcome::Done => None,
            Outcome::Failed => self.answer.get("failed")?.as_text(),
            Outcome::Refused => self.answer.get("error")?.as_text(),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = Value::Integer(self.line);
        write_json(f, |serializer| serializer.collect_map([("line", &line)].into_iter().chain(self.answer.entries())))
    }
}
