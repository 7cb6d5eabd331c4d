//! `hitwell view`: runs a scene, and writes one web page that replays it.

use crate::failure::Failure;
use crate::source::{Source, advice, located};
use crate::tally::Tally;
use crate::viewer::Film;
use hitwell_scene::Outcome;
use hitwell_scene::for_cli::watch;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  hitwell view --out scene.html                    View the built-in scene
  hitwell view recording.jsonl --out replay.html   View a recorded game

The page is written even if the scene has faults, so that they can be looked at.
Exit status: 0, or 1 if an expectation failed, or 2 after bad input.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scene, or - for standard input [default: the built-in scene]
    file: Option<PathBuf>,
    /// The page to write. It needs no other file and no network
    #[arg(long, short, value_name = "PAGE.html")]
    out: PathBuf,
    /// Go on after a bad step
    #[arg(long)]
    keep_going: bool,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    if let (Some(Ok(scene)), Ok(out)) = (args.file.as_ref().map(fs::canonicalize), fs::canonicalize(&args.out))
        && scene == out
    {
        return Err(Failure::file("write", &args.out, "it is the scene itself"));
    }
    let Source { name, mut scene, mut console } = Source::open(args.file.as_deref())?;
    watch(&mut scene);
    let (mut film, mut tally) = (Film::default(), Tally::default());
    while let Some(reply) = scene.next() {
        tally.count(&reply);
        film.add(&scene, &reply, tally.ticks).map_err(|why| Failure::new(located(&name, &reply, why)))?;
        if let (Outcome::Refused, Some(problem)) = (reply.outcome(), reply.problem()) {
            console.warn(located(&name, &reply, problem))?;
            if !args.keep_going {
                let usual = "No step after it was run. To go on after a bad step, add --keep-going.";
                console.warn(advice(args.file.as_deref(), tally.steps).as_deref().unwrap_or(usual))?;
                film.is_cut_short = true;
                break;
            }
        }
        console.step_done(tally.steps)?;
    }

    // The page may be passed on, so it holds the scene's name and not the folders that lead to it.
    let title = args.file.as_ref().and_then(|path| path.file_name()).filter(|&name| name != "-");
    let title = title.map_or(name, |name| name.to_string_lossy().into_owned());
    film.write_page(&args.out, &title, &tally.to_string()).map_err(|error| Failure::file("write", &args.out, error))?;
    console.print(format_args!("{tally}\nWrote {}. Open it in a browser.", args.out.display()))?;
    console.flush()?;
    Ok(tally.status())
}
