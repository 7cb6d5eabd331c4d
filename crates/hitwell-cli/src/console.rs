//! Output in large writes, with a line of progress on a terminal once a run has lasted long enough to need one.

use crate::text::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

const BUFFER: usize = 64 << 10;
const REFRESH: Duration = Duration::from_millis(200);

pub struct Console {
    pending: Vec<u8>,
    /// Whether each step's output goes out at once.
    is_eager: bool,
    bar: ProgressBar,
    /// Whether the bar is to be shown when it is next due.
    is_bar_waiting: bool,
    refreshed: Instant,
}

impl Console {
    /// One that shows no progress.
    pub fn quiet() -> Console {
        let bar = ProgressBar::hidden();
        Console { pending: Vec::new(), is_eager: false, bar, is_bar_waiting: false, refreshed: Instant::now() }
    }

    /// `length` is that of the input in bytes, if it is known.
    pub fn with_progress(length: Option<u64>) -> Console {
        let template = if length.is_some() { "{bar:30} {percent}% read, {msg}" } else { "{msg}" };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style);
        Console { bar, is_bar_waiting: true, ..Console::quiet() }
    }

    pub fn eager(self, is_eager: bool) -> Console {
        Console { is_eager, ..self }
    }

    /// The same input, moving the bar as it is read.
    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        self.bar.wrap_read(input)
    }

    pub fn print(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.pending, "{line}")
    }

    /// Writes a line to standard error, after all that was printed before it.
    pub fn warn(&mut self, line: impl Display) -> io::Result<()> {
        let flushed = self.flush();
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{}", printable(&line.to_string())));
        flushed
    }

    /// Called after each step, with how many there have been.
    pub fn step_done(&mut self, steps: u64) -> io::Result<()> {
        let is_due = self.refreshed.elapsed() >= REFRESH;
        if is_due {
            if std::mem::take(&mut self.is_bar_waiting) {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(format!("{steps} steps"));
            self.refreshed = Instant::now();
        }
        if is_due || self.is_eager || self.pending.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let mut write = || out.write_all(&self.pending).and_then(|()| out.flush());
        // Only output that shares the bar's terminal has to make room.
        let shares_terminal = !self.bar.is_hidden() && io::stdout().is_terminal();
        let written = if shares_terminal && !self.pending.is_empty() { self.bar.suspend(write) } else { write() };
        self.pending.clear();
        written
    }
}
