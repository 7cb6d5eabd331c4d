//! Where a map's files come from.

use crate::budget::MAX_FILE_BYTES;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// A source of files, so that maps can live in an archive, in the program or in a browser.
///
/// Any closure from a `&Path` to bytes is one. It is asked first for the path given to
/// [`Map::load_with`](crate::Map::load_with), and then for what that file names, joined to its folder:
/// `maps/cave.tmx` with `..\tiles\rock.tsx` asks for `tiles/rock.tsx`. Images are never asked for.
///
/// [`Map::load_with`](crate::Map::load_with) has an example.
pub trait Files {
    /// The whole of a file.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder. Only a Tiled world that finds its maps by pattern needs it.
    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let _ = folder;
        Err(io::Error::new(io::ErrorKind::Unsupported, "this source of files cannot list a folder"))
    }
}

impl<F: FnMut(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // macOS takes both spellings of é in a name as the same, so a map made there may have one of each.
        let respelt = path.to_str().into_iter().flat_map(|text| [text.nfc().collect::<String>(), text.nfd().collect()]);
        let path = &[path.into()]
            .into_iter()
            .chain(respelt.map(PathBuf::from))
            .find(|path| path.exists())
            .unwrap_or(path.into());
        // Asked before opening, because opening a pipe waits for its other end.
        let about = fs::metadata(path)?;
        if !about.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if about.len() > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        fs::File::open(path)?.take(about.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }
}
