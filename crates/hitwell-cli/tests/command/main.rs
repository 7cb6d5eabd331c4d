//! The `hitwell` command, run as its users run it.

mod map;
mod pictures;
mod run;
mod view;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A working folder, which goes away with the test.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    /// One that holds this scene, as `scene.jsonl`.
    fn with(scene: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::write(folder.path("scene.jsonl"), scene).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitwell"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CARGO_PKG_NAME");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn hitwell(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
