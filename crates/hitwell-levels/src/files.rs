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
/// `maps/cave.tmx` with `..\tiles\rock.tsx` asks for `tiles/rock.tsx`. An image is asked for only if a
/// tileset leaves out the size of a tile, and may be refused.
///
/// [`Map::load_with`](crate::Map::load_with) has an example.
pub trait Files {
    /// The whole of a file.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder. It is needed to find a Tiled project, and for a Tiled world that finds its
    /// maps by pattern.
    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let _ = folder;
        Err(io::Error::new(io::ErrorKind::Unsupported, "this source of files cannot list a folder"))
    }

    /// The whole path of a folder, from the top. A Tiled project is sought in each folder along it.
    fn full_path(&mut self, folder: &Path) -> PathBuf {
        folder.to_owned()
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
        fs::read_dir(Path::new(".").join(folder))?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect()
    }

    fn full_path(&mut self, folder: &Path) -> PathBuf {
        fs::canonicalize(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned())
    }
}
