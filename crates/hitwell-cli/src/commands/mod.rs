//! The subcommands, one a file.

mod example;
mod map;
mod play;
mod run;
mod view;

use crate::failure::Failure;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run a scene, and print what each step did
    Run(run::Args),
    /// Write one web page that replays a scene
    View(view::Args),
    /// Load a Tiled or LDtk map, and show what in it is solid
    Map(map::Args),
    /// Open a window, and run about in the playground, a map or a scene
    Play(play::Args),
    /// Print the built-in scene, as a start for your own
    #[command(after_help = example::EXAMPLES)]
    Example,
}

impl Default for Command {
    fn default() -> Command {
        Command::Run(run::Args::default())
    }
}

impl Command {
    pub fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Command::Run(args) => run::run(args),
            Command::View(args) => view::run(args),
            Command::Map(args) => map::run(args),
            Command::Play(args) => play::run(args),
            Command::Example => example::run(),
        }
    }
}
