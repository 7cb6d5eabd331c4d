//! `hitwell example`: prints the built-in scene.

use crate::failure::Failure;
use crate::source::BUILT_IN;
use std::io::{self, Write};
use std::process::ExitCode;

pub const EXAMPLES: &str = "\
Examples:
  hitwell example > mine.jsonl    Then change it, and `hitwell run mine.jsonl`";

pub fn run() -> Result<ExitCode, Failure> {
    io::stdout().write_all(BUILT_IN.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
