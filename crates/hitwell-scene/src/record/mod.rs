//! Writes a world's journal as a scene, on a thread of its own so that the game has nothing to call.

mod settings;
mod steps;

use hitwell::{Change, Journal, World};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, Weak, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// It names the release, since only that one is sure to give the very same results.
const HEADING: &str = concat!(
    "# Recorded by hitwell ",
    env!("CARGO_PKG_VERSION"),
    ". `hitwell run` replays it and checks every result; `hitwell view` shows it.\n"
);

/// The pause after each write. It gathers a frame's changes, and is about the most that a crash can lose.
const PAUSE: Duration = Duration::from_millis(1);

/// A game being recorded as a scene, which `hitwell run` replays exactly.
///
/// The scene opens with the world as it stood. Every call that changes the world is then a step, with its result as
/// the step's `expect`. Queries are left out. Actors and colliders are named after their handles: `a7`, `a7/c12`.
///
/// ```no_run
/// # let mut world = hitwell::World::new();
/// hitwell_scene::Recording::start(&mut world, "bug.jsonl")?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// That is all it takes. The recording goes on until the world is dropped, which waits for the last step to be
/// written. After a crash the file plays up to where it was cut. Keep the `Recording` only to
/// [`finish`](Self::finish) sooner, or to hear whether writing has failed.
#[derive(Debug)]
pub struct Recording {
    journal: Weak<Journal>,
    writer: JoinHandle<io::Result<()>>,
}

impl Recording {
    /// Starts recording to a file, which is replaced. The world's earlier recording, if it has one, ends.
    pub fn start(world: &mut World, path: impl AsRef<Path>) -> io::Result<Recording> {
        let path = path.as_ref();
        let name = |why: io::Error| io::Error::new(why.kind(), format!("cannot record to {}: {why}", path.display()));
        // An earlier recording may be writing to this very file, so it is only emptied once that has ended.
        let file = File::options().create(true).append(true).open(path).map_err(name)?;
        let journal = world.start_journal();
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return File::create(path).and_then(|file| Recording::follow(journal, file)).map_err(name);
        }
        Recording::follow(journal, file).map_err(name)
    }

    /// Starts recording to anything that can be written to. It needs no buffering.
    pub fn start_to(world: &mut World, output: impl Write + Send + 'static) -> io::Result<Recording> {
        Recording::follow(world.start_journal(), output)
    }

    /// Ends the recording, and returns once all of it is written. The error is that of the write that ended it early.
    pub fn finish(self) -> io::Result<()> {
        if let Some(journal) = self.journal.upgrade() {
            journal.stop();
        }
        self.writer.join().unwrap_or_else(|_| Err(io::Error::other("the recording's output panicked")))
    }

    /// Returns once the opening is written.
    fn follow(journal: Journal, output: impl Write + Send + 'static) -> io::Result<Recording> {
        let (journal, (opened, has_opened)) = (Arc::new(journal), mpsc::channel());
        let handle = Arc::downgrade(&journal);
        let writer = thread::Builder::new().name("hitwell recording".into()).spawn(move || {
            let (mut output, mut opened) = (BufWriter::with_capacity(1 << 16, output), Some(opened));
            output.write_all(HEADING.as_bytes())?;
            while let Some(changes) = journal.wait() {
                write(&mut output, changes)?;
                opened.take().map(|opened| opened.send(()));
                thread::sleep(PAUSE);
            }
            Ok(())
        })?;
        let recording = Recording { journal: handle, writer };
        match has_opened.recv() {
            Ok(()) => Ok(recording),
            Err(_) => Err(recording.finish().err().unwrap_or_else(|| io::ErrorKind::UnexpectedEof.into())),
        }
    }
}

/// Each step goes out whole, so that a file cut between two writes still ends on a step.
fn write(output: &mut impl Write, changes: Vec<Change>) -> io::Result<()> {
    for change in changes {
        match steps::text(change) {
            Ok(text) => output.write_all(text.as_bytes())?,
            Err(why) => {
                writeln!(output, "# The recording ends here: {why}.")?;
                output.flush()?;
                return Err(io::Error::other(why));
            }
        }
    }
    output.flush()
}
