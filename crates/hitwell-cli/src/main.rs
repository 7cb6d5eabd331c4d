//! The `hitwell` command.

mod area;
mod commands;
mod console;
mod describe;
mod failure;
mod map;
mod pair;
mod picture;
mod play;
mod source;
mod tally;
mod text;
mod viewer;

use clap::Parser;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  hitwell                            Run the built-in scene
  hitwell example > mine.jsonl       Copy it, to start a scene of your own
  hitwell run mine.jsonl             Run that
  hitwell view mine.jsonl --out mine.html
                                     Step through it in a browser
  hitwell play                       Run about in the playground
  hitwell map cave.tmx --out cave.png
                                     See what is solid in a Tiled or LDtk map
  hitwell help run                   More about one command

Exit status: 0, or 1 if an expectation failed, or 2 after bad input.";

/// 2D game collision and movement: play, run, draw and view scenes and maps.
#[derive(Parser)]
#[command(name = "hitwell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    Cli::parse().command.unwrap_or_default().run().unwrap_or_else(failure::Failure::report)
}
