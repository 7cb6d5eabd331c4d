//! `hitwell run`: runs a scene, and prints its replies for people or for programs.

use crate::console::Console;
use crate::describe::{asked, describe, events};
use crate::failure::Failure;
use crate::picture;
use crate::source::{Scene, Source, advice, located};
use crate::tally::Tally;
use crate::text::printable;
use hitwell::{Camera, Drawing};
use hitwell_scene::for_cli::{Value, answer};
use hitwell_scene::{Outcome, Reply};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const PICTURE_SIZE: [f32; 2] = [800.0, 600.0];

const EXAMPLES: &str = r#"Examples:
  hitwell run                               Run the built-in scene
  hitwell run jump.jsonl --draw jump.png    Run a scene, and draw how it ends
  hitwell run recording.jsonl --quiet       Show only where a replay differs
  echo '{"op":"tick"}' | hitwell run - --json

Exit status: 0, or 1 if an expectation failed, or 2 after bad input."#;

#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scene, or - to answer each step on standard input as it arrives [default: the built-in scene]
    file: Option<PathBuf>,
    /// Print one line of JSON for each step
    #[arg(long)]
    json: bool,
    /// Go on after a bad step
    #[arg(long)]
    keep_going: bool,
    /// Print only the steps that failed or were refused
    #[arg(long, short)]
    quiet: bool,
    /// Draw the world as the scene leaves it, to a .png or .svg file
    #[arg(long, value_name = "PICTURE")]
    draw: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    if let Some(path) = &args.draw {
        picture::Format::of(path).map_err(Failure::new)?;
    }
    let mut source = Source::open(args.file.as_deref())?;
    let mut tally = Tally::default();
    match play(&args, &mut source, &mut tally) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(tally.status()),
        result => result?,
    }
    if let Some(path) = &args.draw {
        draw(&source.scene, path)?;
        if !args.json {
            source.console.print(format_args!("Drew {}.", path.display()))?;
            source.console.flush()?;
        }
    }
    Ok(tally.status())
}

fn play(args: &Args, source: &mut Source, tally: &mut Tally) -> io::Result<()> {
    let Source { name, scene, console } = source;
    for reply in scene {
        tally.count(&reply);
        match reply.outcome() {
            Outcome::Done if args.quiet => {}
            _ if args.json => console.print(&reply)?,
            _ => tell(console, name, &reply, tally)?,
        }
        if reply.outcome() == Outcome::Refused && !args.keep_going {
            advice(args.file.as_deref(), tally.steps).map_or(Ok(()), |advice| console.warn(advice))?;
            return console.flush();
        }
        console.step_done(tally.steps)?;
    }
    if !args.json {
        console.print(format_args!("{}{tally}", if args.quiet || tally.steps == 0 { "" } else { "\n" }))?;
        if args.file.is_none() && args.draw.is_none() && !args.quiet {
            console.print(what_next())?;
        }
    }
    console.flush()
}

/// Prints a reply for people.
fn tell(console: &mut Console, file: &str, reply: &Reply, tally: &Tally) -> io::Result<()> {
    if let (Outcome::Refused, Some(problem)) = (reply.outcome(), reply.problem()) {
        return console.warn(located(file, reply, problem));
    }
    let asked = asked(reply);
    if let Some(note) = asked.get("note").and_then(Value::as_text) {
        console.print(format_args!("{}{}", if tally.steps > 1 { "\n" } else { "" }, printable(note)))?;
    }
    console.print(format_args!("{:>5}  {}", reply.line(), printable(&describe(reply, &asked, tally.ticks))))?;
    for [kind, a, b] in events(answer(reply)) {
        for (mine, other) in [(a, b), (b, a)] {
            let (mine, other) = (printable(mine), printable(other));
            console.print(format_args!("         {mine} hears {kind}: overlap with {other}"))?;
        }
    }
    match reply.problem() {
        Some(problem) => console.print(printable(&located(file, reply, format_args!("expectation failed: {problem}")))),
        None => Ok(()),
    }
}

fn draw(scene: &Scene, path: &Path) -> Result<(), Failure> {
    let name = |collider| scene.collider_name(collider).map(String::from);
    let camera = Camera::fit(scene.world(), PICTURE_SIZE);
    picture::write(path, scene.world(), &camera, Drawing::new().contacts(true), name).map_err(Failure::new)
}

fn what_next() -> String {
    let is_in_checkout = std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let hitwell = if is_in_checkout { "cargo run --release --" } else { "hitwell" };
    let ideas = [
        ("play", "run about in the playground"),
        ("run --draw scene.png", "get a picture of it"),
        ("view --out scene.html", "step through it in a browser"),
        ("example > mine.jsonl", "copy it, to change"),
        ("run mine.jsonl", "run your copy"),
        ("--help", "see what else there is"),
    ];
    "\nTry next:".to_owned() + &ideas.map(|(command, why)| format!("\n  {hitwell} {command:<24}# {why}")).concat()
}
