//! The last frame, as a PNG file.

use crate::failure::Failure;
use macroquad::prelude::get_screen_data;
use std::path::Path;
use tiny_skia::{IntSize, Pixmap};

pub fn screenshot(path: &Path) -> Result<(), Failure> {
    let screen = get_screen_data();
    let size = IntSize::from_wh(screen.width.into(), screen.height.into());
    let picture = size.and_then(|size| {
        // OpenGL's rows run from the bottom up, and its alpha is only what blending left behind.
        let pixels = screen.bytes.as_chunks().0.rchunks(size.width() as usize).flatten();
        Pixmap::from_vec(pixels.flat_map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]).collect(), size)
    });
    let picture = picture.ok_or_else(|| Failure::file("write", path, "the window has no pixels"))?;
    picture.save_png(path).map_err(|error| Failure::file("write", path, error))
}
