//! `hitwell play`: opens a window on the playground, a map or a scene.

use crate::failure::Failure;
use crate::map::{self, Loading};
use crate::pair::pair;
use crate::play::{self, Game, Place, Plan, Start};
use crate::source::{Source, is_map, located};
use crate::text::printable;
use hitwell::World;
use hitwell_scene::Outcome;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Keys:
  Arrows or WASD  move            P  pause           C  change shape    - +  zoom
  Space           jump            N  step one tick   T  top-down        Esc  quit
  Down            drop through    R  restart         G  flip gravity

Examples:
  hitwell play                                   The built-in playground
  hitwell play cave.tmx --solid layer:Ground     Run about on a map (see `hitwell help map`)
  hitwell play --record game.jsonl               Then `hitwell run game.jsonl` replays it
  hitwell play --frames 60 --screenshot shot.png

Exit status: 0, or 2 after bad input or with no display.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled or LDtk map, or a scene, which is run to its end first [default: the playground]
    file: Option<PathBuf>,
    /// Write the game as a scene
    #[arg(long, value_name = "SCENE")]
    record: Option<PathBuf>,
    /// Quit after this many frames. Each is then one tick, however slow the machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Save the last frame
    #[arg(long, value_name = "PICTURE.png")]
    screenshot: Option<PathBuf>,
    /// Start without gravity
    #[arg(long)]
    top_down: bool,
    /// Where the player starts [default: at a marker such as "Player" or "Start", or else on some floor]
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    start: Option<[f32; 2]>,
    /// The player's height, which also sets its speed [default: to suit the map]
    #[arg(long, value_name = "LENGTH", value_parser = height, allow_negative_numbers = true)]
    height: Option<f32>,
    #[command(flatten, next_help_heading = "For a map")]
    loading: Option<Loading>,
}

fn height(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|height| (1e-6..=1e6).contains(height)).ok_or("write a number from 1e-6 to 1e6")
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    check_outputs(&args)?;
    let place = match (args.file.as_deref(), args.loading) {
        (Some(path), options) if is_map(path)? => load(path, &options.unwrap_or_default())?,
        (_, Some(_)) => return Err(Failure::new("the options for a map need a Tiled or LDtk file")),
        (Some(path), None) => scene(path)?,
        (None, None) => Place::playground().map_err(Failure::new)?,
    };
    let start = Start { at: args.start, height: args.height, is_top_down: args.top_down };
    let game = Game::new(place, &start).map_err(|why| Failure::new(format!("cannot start the player: {why}")))?;
    play::open(game, Plan { record: args.record, frames: args.frames, screenshot: args.screenshot })?;
    Ok(ExitCode::SUCCESS)
}

/// Finds out now what would otherwise go wrong only after the game.
fn check_outputs(args: &Args) -> Result<(), Failure> {
    let mut taken: Vec<_> = args.file.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    for path in [&args.record, &args.screenshot].into_iter().flatten() {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let whole = fs::canonicalize(path)
            .or_else(|_| fs::canonicalize(folder).map(|folder| folder.join(path.file_name().unwrap_or_default())))
            .map_err(|error| Failure::file("write", path, error))?;
        if whole.is_dir() {
            return Err(Failure::file("write", path, "it is a folder"));
        }
        if taken.contains(&whole) {
            return Err(Failure::file("write", path, "the command already uses that file for something else"));
        }
        taken.push(whole);
    }
    match &args.screenshot {
        Some(path) if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) => {
            Err(Failure::file("write", path, "a screenshot's name ends in .png"))
        }
        _ => Ok(()),
    }
}

fn load(path: &Path, options: &Loading) -> Result<Place, Failure> {
    let mut world = World::new();
    let map = options.load(&mut world, path).map_err(map::failure)?;
    for line in map::report(path, &map, &world) {
        let _ = writeln!(io::stdout(), "{}", printable(&line));
    }
    Ok(Place::of_map(title(path), world, &map))
}

fn scene(path: &Path) -> Result<Place, Failure> {
    let Source { name, mut scene, mut console } = Source::open(Some(path))?;
    for (count, reply) in (1..).zip(scene.by_ref()) {
        match (reply.outcome(), reply.problem()) {
            (Outcome::Refused, Some(problem)) => return Err(Failure::new(located(&name, &reply, problem))),
            (_, Some(problem)) => console.warn(located(&name, &reply, problem))?,
            _ => console.step_done(count)?,
        }
    }
    Ok(Place::of_scene(title(path), &scene))
}

fn title(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
