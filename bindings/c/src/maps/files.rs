//! A map's files, from memory.

use crate::arguments::*;
use crate::status::Result;
use hitwell_levels::Files;
use std::ffi::{c_char, c_void};
use std::io;
use std::path::{Component, Path};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_file {
    /// As a map's references lead to it: "maps/cave.tmx" with "../tiles/rock.tsx" asks for "tiles/rock.tsx".
    pub path: *const c_char,
    pub bytes: *const c_void,
    pub count: usize,
}

pub(super) struct InMemory<'a>(Vec<(&'a Path, &'a [u8])>);

impl<'a> InMemory<'a> {
    pub(super) fn new(files: &'a [hw_file]) -> Result<InMemory<'a>> {
        read_each(files, |file| unsafe {
            Ok((Path::new(text(file.path, "path")?), array(file.bytes.cast(), file.count, "bytes")?))
        })
        .map(InMemory)
    }
}

fn same(a: &Path, b: &Path) -> bool {
    let counts = |part: &Component<'_>| *part != Component::CurDir;
    a.components().filter(counts).eq(b.components().filter(counts))
}

impl Files for InMemory<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.0.iter().find(|file| same(file.0, path));
        found.map(|file| file.1.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        let inside = self.0.iter().filter(|file| file.0.parent().is_some_and(|parent| same(parent, folder)));
        Ok(inside.filter_map(|file| Some(file.0.file_name()?.to_str()?.to_owned())).collect())
    }
}
