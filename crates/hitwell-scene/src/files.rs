//! Reads and writes saved worlds' files. Whatever happens, a file is either as it was or wholly new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) fn open(path: &Path) -> io::Result<File> {
    check_ordinary(&fs::metadata(path)?)?;
    File::open(path)
}

/// Writes beside the file, and renames that over it once it is on the disk.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and its target is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        check_ordinary(old)?;
        // Renaming would get round a file's being read-only.
        File::options().append(true).open(&path)?;
    }
    let (draft, mut file) = create_beside(&path)?;
    let written = file.write_all(bytes).and_then(|()| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    });
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut nth = 0_u64;
    loop {
        let draft = path.with_file_name(format!(".hitwell-{}-{nth}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => nth += 1,
            created => return Ok((draft, created?)),
        }
    }
}

/// A device or a pipe might never end, and must not be replaced.
fn check_ordinary(metadata: &fs::Metadata) -> io::Result<()> {
    match metadata.is_file() {
        true => Ok(()),
        false => Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" })),
    }
}
