//! Writes a world's outlines as a PNG or SVG picture.

mod png;
mod svg;

use hitwell::{Camera, ColliderId, Drawing, World};
use std::path::Path;

/// The most pixels on a side. The largest picture then takes about half a gibibyte to encode.
const MAX_SIDE: f32 = 8192.0;
const LINE_WIDTH: f32 = 2.0;

pub enum Format {
    Png,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Result<Format, String> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(Format::Png),
            Some(extension) if extension == "svg" => Ok(Format::Svg),
            _ => Err(format!("cannot draw to \"{}\": a picture's name ends in .png or .svg", path.display())),
        }
    }
}

/// A size that a picture can have.
pub fn pixels(size @ [width, height]: [f32; 2]) -> Result<[u32; 2], String> {
    if size.iter().all(|side| (1.0..=MAX_SIDE).contains(side) && side.fract() == 0.0) {
        return Ok(size.map(|side| side as u32));
    }
    Err(format!("a picture's side is a whole number of pixels from 1 to {MAX_SIDE}, but this is {width} by {height}"))
}

/// Draws what the camera sees, at the camera's size. In an SVG, each outline has its collider's `name` as a title.
pub fn write(
    path: &Path,
    world: &World,
    camera: &Camera,
    drawing: Drawing,
    name: impl Fn(ColliderId) -> Option<String>,
) -> Result<(), String> {
    let format = Format::of(path)?;
    let size = pixels(camera.size().into())?;
    let outlines = world.outlines_with(camera, drawing).map_err(|error| error.to_string())?;
    let bytes = match format {
        Format::Png => png::encode(size, &outlines)?,
        Format::Svg => svg::encode(size, &outlines, name).into_bytes(),
    };
    std::fs::write(path, bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

pub fn css_color([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
