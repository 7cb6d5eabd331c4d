//! Opens a scene from a file, from standard input or from the command itself.

use crate::console::Console;
use crate::failure::Failure;
use crate::picture;
use hitwell_scene::{Picture, Reply, Run};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub const BUILT_IN: &str = include_str!("built_in.jsonl");

/// The most of a file that is read to tell a map from a scene. No map may be longer.
const LONGEST_MAP: u64 = 256 << 20;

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

/// A message about a step of the scene that has this name, in the form that editors can follow.
pub fn located(name: &str, reply: &Reply, message: impl Display) -> String {
    format!("{name}:{}: {message}", reply.line())
}

/// Anything but a plain file, such as a pipe, can be read only once, and is taken for a scene.
pub fn is_map(path: &Path) -> Result<bool, Failure> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(LONGEST_MAP).read_to_end(&mut bytes));
        read.map_err(|error| Failure::file("read", path, error))?;
    } else if path != Path::new("-") {
        fs::metadata(path).map_err(|error| Failure::file("read", path, error))?;
    }
    Ok(hitwell_levels::is_map(&bytes))
}

/// What to try instead, if a file that was refused after so many steps is no scene at all.
pub fn advice(path: Option<&Path>, steps: u64) -> Option<String> {
    let path = path.filter(|path| steps == 1 && matches!(is_map(path), Ok(true)))?;
    Some(format!("That looks like a map, not a scene. Try: hitwell map {}", path.display()))
}

fn paint(asked: &Picture) -> io::Result<()> {
    let name = |collider| asked.collider_name(collider).map(String::from);
    picture::write(asked.path(), asked.world(), asked.camera(), asked.drawing(), name).map_err(io::Error::other)
}
