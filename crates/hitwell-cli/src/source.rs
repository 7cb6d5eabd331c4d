//! Opens a scene from a file, from standard input or from the command itself, and counts how its steps went.

use crate::console::Console;
use crate::failure::{BAD_INPUT, EXPECTATION_FAILED, Failure};
use crate::picture;
use hitwell_scene::{Outcome, Picture, Reply, Run};
use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

pub const BUILT_IN: &str = include_str!("built_in.jsonl");

pub type Scene = Run<Box<dyn Read>>;

pub struct Source {
    /// What messages call it.
    pub name: String,
    pub scene: Scene,
    pub console: Console,
}

impl Source {
    /// No path means the built-in scene, and `-` standard input.
    pub fn open(path: Option<&Path>) -> Result<Source, Failure> {
        let Some(path) = path else {
            return Ok(Source::new("built-in scene".into(), BUILT_IN.as_bytes(), Path::new(""), Console::quiet()));
        };
        if path == Path::new("-") {
            let console = if io::stdin().is_terminal() { Console::quiet() } else { Console::with_progress(None) };
            return Ok(Source::new("<stdin>".into(), io::stdin(), Path::new(""), console.eager(true)));
        }
        let unreadable = |error| Failure::file("read", path, error);
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(Failure::file("read", path, "it is a folder"));
        }
        // A named pipe has no length, and someone at its other end who may be waiting for answers.
        let console = Console::with_progress(metadata.is_file().then_some(metadata.len())).eager(!metadata.is_file());
        let folder = path.parent().filter(|_| metadata.is_file()).unwrap_or(Path::new(""));
        Ok(Source::new(path.display().to_string(), file, folder, console))
    }

    fn new(name: String, input: impl Read + 'static, folder: &Path, console: Console) -> Source {
        let input: Box<dyn Read> = Box::new(console.watch(input));
        Source { name, scene: Run::new(input).folder(folder).painter(paint), console }
    }
}

fn paint(asked: &Picture) -> Result<(), String> {
    let name = |collider| Some(asked.collider_name(collider).to_owned());
    picture::write(asked.path(), asked.world(), asked.camera(), asked.drawing(), name)
}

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
        self.ticks += u64::from(reply.op() == Some("tick") && reply.answer().get("events").is_some());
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
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "{}, {}", count(self.steps, "step"), count(self.ticks, "tick"))?;
        if self.refused > 0 {
            write!(f, ", {} refused", self.refused)?;
        }
        let expectations = count(self.held + self.failed, "expectation");
        match self.first_failed_line {
            Some(line) => write!(f, ". {} of {expectations} failed, first on line {line}.", self.failed),
            None if self.held > 0 => write!(f, ". {expectations} held."),
            None => write!(f, "."),
        }
    }
}
