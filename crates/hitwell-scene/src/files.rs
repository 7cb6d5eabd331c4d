//! Reads and writes saved worlds' files. Whatever happens, a file is either as it was or wholly new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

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
    // Unlike a usual temporary file, this one has the permissions of any new file.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().prefix(".hitwell-").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// A device or a pipe might never end, and must not be replaced.
fn check_ordinary(metadata: &fs::Metadata) -> io::Result<()> {
    match metadata.is_file() {
        true => Ok(()),
        false => Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" })),
    }
}
